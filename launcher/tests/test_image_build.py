# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`native-image` around a fake builder, and `run`."""

import json
import os
import shutil
import signal
from pathlib import Path

from sandbox import HOME, Sandbox, program, wait_until, write

TOOLS = {name: shutil.which(name) for name in ("sed", "tr")}

# Each fake library or executable lists the libraries that it needs.
READELF = """
[ "$2" = --arch-specific ] && [ "${3##*/}" = "$FAKE_LATER" ] && echo 'Tag_RISCV_arch: "rv64i2p1_m2p0_c2p0_b1p0_v1p0_zba1p0_zcb1p0_zvl128b1p0"'
[ "$2" = --dynamic ] || exit 0
shift 2; for file; do while read -r name; do echo "(NEEDED) [$name]"; done <"$file"; done
"""
COMPILER = """
case $1 in -print-*-name=*) echo "${1#*=}"; exit ;; esac
for argument; do [ "$previous" = -o ] && : >"$argument"; previous=$argument; done
exit 0
"""
BUILDER = """
for argument; do case $argument in --image-args-file=*) arguments=${argument#*=} ;; esac; done
[ "$arguments" ] || exit 0
out=$(tr '\\0' '\\n' <"$arguments" | sed -n 's/^-H:Path@driver=//p')
printf 'libc.so.6\\n' >"$out/app"
eval "$FAKE_BUILDER"
"""
RISCV_HEADER = b"\x7fELF\x02" + bytes(13) + b"\xf3\x00"


class BuildTest(Sandbox):
    def setUp(self):
        super().setUp()
        shutil.copytree(HOME / "src/org.rvcrypto.svm/native", self.checkout / "src/org.rvcrypto.svm/native")
        shutil.copy(HOME / "pom.xml", self.checkout)
        write(self.root / "product/svm/rvcrypto-svm.jar")
        for name, needs in {"java": "libjvm.so\n", "zip": "libjava.so\n", "awt": "libzip.so\n"}.items():
            write(self.jdk / f"lib/lib{name}.so", needs)
        for name, tool in TOOLS.items():
            (self.path / name).symlink_to(tool)
        program(self.env["RVCRYPTO_BUILD_JDK"] / "bin/java", BUILDER)
        program(self.env["RVCRYPTO_BUILD_JDK"] / "bin/javap", "")
        program(self.path / "readelf", READELF)
        program(self.path / "ar", "")
        program(self.path / "objcopy", "")
        write(self.root / "sysroot/usr/lib/riscv64-linux-gnu/libz.so.1")
        self.sources = write(self.cache / "jdk-sources-25.0.1/README.txt").parent
        self.env["RVCRYPTO_CC"] = program(self.path / "gcc", COMPILER)
        self.env["TMPDIR"] = self.temporary = self.root / "temporary"
        self.temporary.mkdir()
        self.out = self.root / "out"

    def build(self, *arguments, **env):
        env.setdefault("FAKE_BUILDER", "")
        return self.start("native-image", "-cp", self.temporary, "Main", "-o", "out/app", "-EFAKE_BUILDER", *arguments, cwd=self.root, **env)

    def assert_left(self, *names):
        self.assertEqual((sorted(os.listdir(self.out)), os.listdir(self.temporary)), (list(names), []))

    def test_code_for_a_later_cpu_is_refused_unless_march_promises_it(self):
        self.out.mkdir()
        for file, output in {"crt1.o": "", "app": "built\n"}.items():
            result = self.finish(self.build("-march=rv64gcv_zba", FAKE_LATER=file, FAKE_BUILDER="echo built"))
            self.assertEqual((result.returncode, result.stdout), (1, output))
            self.assertIn(f"{file} is built for CPUs with zcb, which -march=rv64gcv_zba does not promise", result.stderr)
            self.assert_left()
        self.assertEqual(self.finish(self.build("-march=rva23u64", FAKE_LATER="crt1.o")).returncode, 0)
        self.assertEqual(self.finish(self.build(FAKE_LATER="libawt.so")).returncode, 0)

    def test_the_executable_is_one_file(self):
        result = self.finish(self.build(FAKE_BUILDER='printf "made %s" "$out/app"'))
        self.assertEqual((result.returncode, result.stdout), (0, f"made {self.out}/app"), result.stderr)
        self.assert_left("app")
        self.assertNotIn("preparing", self.finish(self.build()).stderr)

    def test_a_library_that_the_builder_took_from_the_host_becomes_the_targets(self):
        listing = '{"executables": ["app"], "jdk_libraries": ["libawt.so"], "build_info": ["../../../../elsewhere/report.json"]}'
        script = f"cd \"$out\"; echo host >libawt.so; echo shim >libjava.so; echo '{listing}' >build-artifacts.json"
        self.assertIn("keep libawt.so, libjava.so, libzip.so beside it", self.finish(self.build(FAKE_BUILDER=script)).stderr)
        self.assert_left("app", "build-artifacts.json", "libawt.so", "libjava.so", "libzip.so")
        self.assertEqual([(self.out / name).read_text() for name in ("libawt.so", "libjava.so")], ["libzip.so\n", "shim\n"])
        libraries = ["libawt.so", "libjava.so", "libzip.so"]
        self.assertEqual(
            json.loads((self.out / "build-artifacts.json").read_text()),
            {"executables": ["app"], "jdk_libraries": libraries, "build_info": ["../../elsewhere/report.json"]},
        )

    def test_the_builder_sees_only_the_variables_that_are_named(self):
        script = 'echo "${SECRET-hidden} ${JAVA_TOOL_OPTIONS-hidden} $NAMED $GIVEN"'
        result = self.finish(self.build("-ENAMED", "-EGIVEN=a=b", FAKE_BUILDER=script, SECRET="1", JAVA_TOOL_OPTIONS="-Da=b", NAMED="two words"))
        self.assertEqual(result.stdout, "hidden hidden two words a=b\n")

    def test_the_version_has_the_form_that_build_tools_parse(self):
        first, second, third = self.output("native-image", "--version").splitlines()
        self.assertRegex(first, r"^native-image 25\.0\.\d+ ")
        self.assertRegex(second, r"^rvcrypto Runtime Environment .*\(build 25\.0\.1\S*-jvmci-25\.0\.\d+\S*\)$")
        self.assertRegex(third, r"^Substrate VM rvcrypto .*\(build .*\)$")
        self.assertNotIn("GraalVM", first + second + third)

    def test_a_failed_build_leaves_the_old_executable_and_its_report(self):
        old = write(self.out / "app", "old")
        result = self.finish(self.build(FAKE_BUILDER='echo why >"$out/svm_err_b.md"; exit 1'))
        self.assertEqual((result.returncode, old.read_text()), (1, "old"))
        self.assertRegex(result.stderr, r"status 1, and .*app was not written\n\Z")
        self.assert_left("app", "svm_err_b.md")

    def test_too_little_memory(self):
        self.assertIn("-J-Xmx", self.finish(self.build(FAKE_BUILDER="exit 3")).stderr)

    def test_progress_comes_at_once_and_a_signal_ends_the_builder(self):
        old = write(self.out / "app", "old")
        os.mkfifo(self.root / "never")
        process = self.build(FAKE_BUILDER="echo $$; read -r _ <never")
        builder = Path("/proc", process.stdout.readline().strip())
        process.terminate()
        self.assertEqual((self.finish(process).returncode, old.read_text()), (128 + signal.SIGTERM, "old"))
        wait_until(lambda: not builder.exists())
        self.assert_left("app")

    def test_refusals_come_before_any_preparation(self):
        self.assert_refused(self.finish(self.build("--static")), 2, "--static cannot work")
        self.assert_refused(self.finish(self.build("@none")), 1, "none: No such file")
        self.assert_refused(self.launch("--cpu", "gc", "native-image", "Main"), 2, "serves every CPU")
        write(self.out)
        self.assert_refused(self.finish(self.build()), 1, "out is not a folder")
        self.assertEqual(list(self.cache.iterdir()), [self.sources])

    def test_the_users_jvm_options_win(self):
        command = self.finish(self.build("--dry-run", "-J-Xmx6g", "-J-XX:+UseG1GC")).stdout.split()
        self.assertEqual([word for word in command if word.endswith("GC")], ["-XX:+UseG1GC"])
        self.assertEqual([word for word in command if word.startswith(("-Xmx", "-XX:MaxRAM"))][-1], "-Xmx6g")
        self.assertFalse(self.out.exists())


class RunTest(Sandbox):
    def setUp(self):
        super().setUp()
        program(self.env["RVCRYPTO_QEMU"], 'shift 8; printf "%s\\0" "$@"; exit 9')
        self.image = self.root / "app"
        self.image.write_bytes(RISCV_HEADER)
        self.image.chmod(0o755)

    def test_arguments_and_status_pass_through(self):
        for cpu, added in {"v": [], "u74": ["-Drvcrypto.misaligned=slow"]}.items():
            result = self.launch("--cpu", cpu, "run", "app", "--help", "", "@file", cwd=self.root)
            self.assertEqual((result.returncode, result.stdout.split("\0")[:-1]), (9, [str(self.image), *added, "--help", "", "@file"]))

    def test_what_cannot_run(self):
        self.assert_refused(self.launch("run", "none"), 1, "none: No such file")
        self.assert_refused(self.launch("run", self.launcher), 1, "not a riscv64 executable")
        self.image.chmod(0o644)
        self.assert_refused(self.launch("run", self.image), 1, "chmod")
