# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`java` behaves as the JVM itself would, and `flags` tells what it adds."""

import signal
import subprocess

from rvcrypto import toolchain
from sandbox import Sandbox, write

ECHO = 'void main(String[] arguments) { for (String each : arguments) { System.out.print(each + "\\0"); } }'


class PassThroughTest(Sandbox):
    def test_arguments_come_last_and_unchanged(self):
        arguments = ["--cpu", "gc", "--help", "", "two words", "*", "$HOME", "'\"\\", "line\nbreak", "@file", "\udcff"]
        self.assertEqual(self.java_arguments("--jit", "off", "java", *arguments), arguments)
        self.assertEqual(self.java_arguments("java", *arguments), self.java_arguments("java") + arguments)

    def test_streams(self):
        self.output("flags")
        result = self.finish(self.start("java", FAKE_JAVA='read -r line; printf "out %s" "$line"; printf "err" >&2'), "in\udcff\n")
        self.assertEqual((result.stdout, result.stderr), ("out in\udcff", "err"))

    def test_first_use_leaves_the_input_to_the_jvm_and_reports_on_standard_error(self):
        write(self.jdk / "bin/while-dumping", "read -r stolen; echo noise")
        result = self.finish(self.start("java", FAKE_JAVA='read -r line; echo "$line"'), "mine\n")
        self.assertEqual(result.stdout, "mine\n")
        self.assertRegex(result.stderr, r"\Arvcrypto: preparing .*\n\Z")

    def test_exit_status(self):
        for status in (0, 1, 2, 130, 255):
            self.assertEqual(self.launch("java", FAKE_JAVA=f"exit {status}").returncode, status)

    def test_a_signal_reaches_the_jvm(self):
        process = self.start("java", FAKE_JAVA='trap "exit 42" TERM; echo ready; while :; do :; done')
        process.stdout.readline()
        process.terminate()
        self.assertEqual(self.finish(process).returncode, 42)

    def test_death_by_a_signal_that_python_ignores(self):
        for number in (signal.SIGPIPE, signal.SIGXFSZ):
            self.assertEqual(self.launch("java", FAKE_JAVA=f"ulimit -c 0; kill -{int(number)} $$").returncode, -number)

    def test_the_environment_gains_nothing_from_python(self):
        self.assertEqual(self.output("java", FAKE_JAVA='echo "$MINE ${LC_CTYPE-unset}"', MINE="a=b"), "a=b unset\n")

    def test_from_any_directory_and_through_a_link(self):
        (self.path / "link").symlink_to(self.launcher)
        self.launcher = "path/link"
        self.assertEqual(self.output("java", cwd=self.root, FAKE_JAVA="pwd -P"), f"{self.root}\n")

    def test_the_profile_and_its_options_reach_qemu(self):
        cpu = self.output("--cpu", "v,vlen=512", "java", FAKE_JAVA="printf %s $FAKE_CPU").split(",")
        self.assertEqual((cpu[0], cpu[-1], "v=true" in cpu, "zvkned=true" in cpu), ("rv64i", "vlen=512", True, False))


class FlagsTest(Sandbox):
    def test_a_real_java_reads_them_as_the_options_that_the_launcher_adds(self):
        added = self.java_arguments("java")
        self.assertIn(str(self.root), " ".join(added))
        # After the name of a program, the rest of an argfile becomes that program's arguments.
        write(self.root / "Echo.java", ECHO)
        write(self.root / "argfile", "Echo.java\n" + self.output("flags"))
        read = subprocess.run([toolchain.build_jdk() / "bin/java", "@argfile"], cwd=self.root, capture_output=True, text=True, check=True)
        self.assertEqual(read.stdout.split("\0")[:-1], added)

    def test_none_is_a_path_that_the_application_would_replace(self):
        names = {option.partition("=")[0] for option in self.java_arguments("java")}
        self.assertEqual(names & {"-p", "--module-path", "-cp", "-classpath", "--class-path"}, set())

    def test_the_first_tells_an_old_jvm_what_is_wrong(self):
        for jit in ("crypto", "graal"):
            self.assertRegex(self.output("--jit", jit, "flags"), r"\A-XX:\w+=rvcrypto-needs-JDK-25\n")

    def test_the_stock_jvm_has_none(self):
        self.assertEqual(self.output("--jit", "off", "flags"), "")

    def test_only_the_boards_with_slow_misaligned_access_say_so(self):
        profiles = ("gc", "u74", "scalar", "v", "rva23", "vcrypto")
        self.assertEqual([name for name in profiles if "-Drvcrypto.misaligned=slow\n" in self.output("--cpu", name, "flags")], ["gc", "u74"])

    def test_relative_settings_give_absolute_paths(self):
        relative = {name: value.relative_to(self.root) for name, value in self.env.items() if name.startswith("RVCRYPTO_")}
        self.assertEqual(self.output("flags", cwd=self.root, **relative), self.output("flags"))
