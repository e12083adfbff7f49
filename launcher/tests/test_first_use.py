# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The cache and the build are made once, whole, however launchers overlap or die."""

import os
import shlex
import shutil
import signal
import zipfile

from sandbox import Sandbox, program, wait_until, write

SHOW_ARCHIVE = 'read -r state <"$archive"; echo "$state"'


class CacheTest(Sandbox):
    def dumps(self):
        log = self.jdk / "bin/dumps"
        return log.read_text().split() if log.exists() else []

    def start_and_hold_in_the_dump(self):
        """Returns the launcher, and a function that lets its dump go on."""
        gate = self.jdk / "bin/gate"
        os.mkfifo(gate)
        write(self.jdk / "bin/while-dumping", 'read -r _ <"${0%/*}/gate"')
        process = self.start("java", FAKE_JAVA=SHOW_ARCHIVE)
        wait_until(self.dumps)
        # Opening a FIFO waits for its reader, so the script has been read when it is emptied.
        writer = self.enterContext(gate.open("w"))
        write(self.jdk / "bin/while-dumping")
        return process, writer.close

    def assert_whole_after(self, dumps):
        self.assertEqual(self.output("java", FAKE_JAVA=SHOW_ARCHIVE), "whole\n")
        self.assertEqual((len(self.dumps()), list(self.cache.glob("*partial*"))), (dumps, []))

    def test_a_second_run_prepares_nothing(self):
        self.output("java")
        self.assertEqual(self.launch("java").stderr, "")
        self.assert_whole_after(dumps=1)

    def test_two_first_runs_at_once(self):
        first, release = self.start_and_hold_in_the_dump()
        second = self.start("java", FAKE_JAVA=SHOW_ARCHIVE)
        self.assertIn("waiting for another rvcrypto", second.stderr.readline())
        release()
        self.assertEqual([self.finish(each).stdout for each in (first, second)], ["whole\n"] * 2)
        self.assert_whole_after(dumps=1)

    def test_a_killed_launcher_whose_helper_lives_on(self):
        process, _ = self.start_and_hold_in_the_dump()
        process.kill()
        process.wait()
        self.assert_whole_after(dumps=2)

    def test_an_interrupted_launcher_ends_quietly(self):
        # A shell's background job ignores SIGINT, and the launcher would inherit that.
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        process, _ = self.start_and_hold_in_the_dump()
        process.send_signal(signal.SIGINT)
        result = self.finish(process)
        self.assertEqual((result.returncode, len(result.stderr.splitlines())), (130, 1), result.stderr)
        self.assert_whole_after(dumps=2)

    def test_a_failed_step_shows_its_output_leaves_nothing_and_is_tried_again(self):
        write(self.jdk / "bin/while-dumping", "echo no space left; exit 3")
        result = self.launch("java", FAKE_JAVA='echo "ran ${archive-without}"')
        self.assertEqual((result.returncode, result.stdout, list(self.cache.glob("*partial*"))), (0, "ran without\n", []))
        self.assertRegex(result.stderr, r"no space left\nrvcrypto: .* ended with status 3\n\Z")
        write(self.jdk / "bin/while-dumping")
        self.assert_whole_after(dumps=2)

    def test_a_service_without_a_home_starts_without_the_archive(self):
        result = self.launch("java", FAKE_JAVA='echo "ran ${archive-without}"', RVCRYPTO_CACHE=None, HOME=write(self.root / "file"))
        self.assertEqual((result.returncode, result.stdout), (0, "ran without\n"))
        self.assertRegex(result.stderr, r"\Arvcrypto: .*more slowly.*RVCRYPTO_CACHE: cannot write in .*\n\Z")

    def test_an_updated_jdk_gets_a_new_archive_in_place_of_the_old(self):
        self.output("java")
        write(self.jdk / "lib/modules", "updated")
        self.assert_whole_after(dumps=2)
        self.assertEqual(len(list(self.cache.glob("cds-*/classes.jsa"))), 1)

    def test_a_deleted_cache_is_made_again(self):
        self.output("java")
        shutil.rmtree(self.cache)
        self.assert_whole_after(dumps=2)

    def test_a_damaged_archive_gets_one_line_and_is_made_again(self):
        self.output("java")
        [archive] = self.cache.glob("cds-*/classes.jsa")
        archive.unlink()
        archive.write_text("whale\n")
        result = self.launch("java", FAKE_JAVA=SHOW_ARCHIVE)
        self.assertEqual(result.stdout, "whole\n")
        self.assertRegex(result.stderr, r"\Arvcrypto: .*classes.jsa is damaged, and is not used\nrvcrypto: preparing .*\n\Z")

    def test_an_archive_that_another_user_can_replace_is_not_used(self):
        self.output("java")
        [archive] = self.cache.glob("cds-*/classes.jsa")
        for place in (self.cache, archive.parent, archive):
            with self.subTest(place):
                mode = place.stat().st_mode
                place.chmod(mode | 0o002)
                result = self.launch("java", FAKE_JAVA='echo "ran ${archive-without}"')
                place.chmod(mode)
                self.assertEqual(result.stdout, "ran without\n")
                self.assertEqual(result.stderr.rpartition(": ")[2], f"another user can write {place}\n")


class BuildTest(Sandbox):
    def setUp(self):
        super().setUp()
        del self.env["RVCRYPTO_PRODUCT"]
        write(self.checkout / "pom.xml")
        self.source = write(self.checkout / "src/org.rvcrypto.graal/src/Main.java", "first")
        self.target = self.checkout / "target"
        self.builds = write(self.target / "builds")
        zipfile.ZipFile(write(self.target / "dependency/compiler.jar"), "w").close()
        copy = f"{shutil.which('cp')} src/*/src/Main.java target/rvcrypto.jar"
        program(self.path / "mvn", f'cd {shlex.quote(str(self.checkout))}; echo >>target/builds; eval "$FAKE_MAVEN"; {copy}')

    def assert_built(self, content, times):
        self.output("flags")
        self.assertEqual(((self.target / "product/rvcrypto.jar").read_text(), len(self.builds.read_text())), (content, times))

    def test_it_builds_only_what_is_stale(self):
        self.assert_built("first", times=1)
        self.assert_built("first", times=1)
        self.source.write_text("second")
        self.assert_built("second", times=2)

    def test_a_service_file_of_an_earlier_build_is_gone_before_the_next(self):
        service = write(self.target / "classes/META-INF/services/Removed")
        self.assert_built("first", times=1)
        self.assertFalse(service.exists())

    def test_a_failed_build_never_leaves_the_old_product_in_use(self):
        self.assert_built("first", times=1)
        self.source.write_text("second")
        result = self.launch("java", FAKE_MAVEN="echo cannot find symbol; exit 1", FAKE_JAVA="echo ran")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("cannot find symbol", result.stderr)
        self.assert_built("second", times=3)

    def test_two_first_builds_at_once(self):
        os.mkfifo(self.target / "gate")
        first = self.start("flags", FAKE_MAVEN="read -r _ <target/gate")
        wait_until(self.builds.read_text)
        with (self.target / "gate").open("w"):
            second = self.start("flags")
            self.assertIn("waiting for another rvcrypto", second.stderr.readline())
        self.assertEqual([self.finish(each).returncode for each in (first, second)], [0, 0])
        self.assert_built("first", times=1)
