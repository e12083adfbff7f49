# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Whatever the user can put right gets one line and a status."""

from sandbox import Sandbox, jdk, write


class UsageTest(Sandbox):
    def test_a_command_line_that_makes_no_sense_ends_with_status_2(self):
        for arguments, pattern in [
            ([], "no command"),
            (["--cpu", "gc"], "no command"),
            (["jav"], "'jav'"),
            (["--fast", "java"], "unknown option --fast"),
            (["--cpu"], "--cpu needs a value"),
            (["--jit", "c3", "java"], "--jit takes .* not 'c3'"),
            (["doctor", "--xml"], "'doctor --xml'"),
            (["demo", "one", "two"], "'demo one two'"),
            (["test", "--some"], "'test --some'"),
            (["test", "NoSuchTest"], "no test class has 'NoSuchTest'"),
            (["--cpu", "pentium", "java"], "unknown CPU profile 'pentium'; choose one of gc, u74, scalar, v, rva23, vcrypto"),
            (["dist", "here"], "'dist here'"),
            (["--cpu", "gc", "dist"], "'--cpu gc dist'"),
            (["--cpu=", "flags"], "unknown CPU profile ''"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(self.launch(*arguments), 2, pattern)
        self.assertFalse(self.cache.exists())

    def test_help_needs_no_tool(self):
        for command in ([], ["flags"], ["run"], ["doctor"], ["demo"], ["test"], ["dist"], ["speed"], ["bench"], ["native-image"]):
            with self.subTest(command):
                self.assertRegex(self.output(*command, "--help", RVCRYPTO_JDK="/nowhere", RVCRYPTO_QEMU="/nowhere"), "^usage: rvcrypto")

    def test_the_version_is_the_builds(self):
        write(self.checkout / "pom.xml", "<version>3.2.1</version><graal.version>25.9</graal.version><version>7</version>")
        self.assertRegex(self.output("--version", RVCRYPTO_JDK="/nowhere"), r"\Arvcrypto 3\.2\.1 \(Graal 25\.9, .*\n\Z")

    def test_only_a_riscv64_machine_is_its_own_cpu(self):
        self.assert_refused(self.launch("--cpu", "host", "java", **self.on_machine("x86_64")), 2, "--cpu host is for a riscv64 machine")
        for options in ([], ["--cpu", "host"]):
            self.assertEqual(self.output(*options, "java", FAKE_JAVA='echo "${FAKE_CPU-no QEMU}"', **self.on_machine("riscv64")), "no QEMU\n")


class ToolTest(Sandbox):
    def test_a_wrong_jdk(self):
        without_java = jdk(self.root / "empty", "riscv64")
        (without_java / "bin/java").unlink()
        for home, fault in [
            (jdk(self.root / "older", "riscv64", "17.0.15"), "is JDK 17.0.15 for riscv64"),
            (jdk(self.root / "old", "riscv64", "21.0.8"), "is JDK 21.0.8 for riscv64"),
            (jdk(self.root / "new", "riscv64", "250"), "is JDK 250 for riscv64"),
            (jdk(self.root / "arm", "aarch64"), "is JDK 25.0.1 for aarch64"),
            (self.root / "nowhere", "is not a JDK"),
            (without_java, "has no bin/java"),
        ]:
            for command in ("java", "flags"):
                with self.subTest(fault, command=command):
                    self.assert_refused(self.launch(command, RVCRYPTO_JDK=home), 1, f"RVCRYPTO_JDK .* {fault}; rvcrypto needs JDK 25 for riscv64")

    def test_a_wrong_jdk_for_the_build(self):
        write(self.checkout / "pom.xml")
        result = self.launch("flags", RVCRYPTO_PRODUCT=None, RVCRYPTO_BUILD_JDK=jdk(self.root / "old", "x86_64", "17.0.15"))
        self.assert_refused(result, 1, "RVCRYPTO_BUILD_JDK .* is JDK 17.0.15")

    def test_a_jre_cannot_build(self):
        write(self.checkout / "pom.xml")
        (self.env["RVCRYPTO_BUILD_JDK"] / "bin/javac").unlink()
        self.assert_refused(self.launch("flags", RVCRYPTO_PRODUCT=None), 1, "has no bin/javac")

    def test_a_runtime_without_a_module(self):
        write(self.jdk / "release", (self.jdk / "release").read_text() + 'MODULES="java.base java.logging jdk.unsupported"\n')
        self.assert_refused(self.launch("java"), 1, "--add-modules java.instrument,jdk.internal.vm.ci$")

    def test_a_variable_that_names_nothing(self):
        for variable in ("RVCRYPTO_QEMU", "RVCRYPTO_SYSROOT", "RVCRYPTO_PRODUCT"):
            with self.subTest(variable):
                self.assert_refused(self.launch("--cpu=v", "java", **{variable: "/nowhere"}), 1, f"{variable} is /nowhere, which")

    def test_a_missing_tool_is_named_with_its_command(self):
        write(self.checkout / "pom.xml")
        for unset, tool, package in [
            ("RVCRYPTO_PRODUCT", "mvn", "maven"),
            ("RVCRYPTO_QEMU", "mmdebstrap", "mmdebstrap"),
            ("RVCRYPTO_SYSROOT", "mmdebstrap", "mmdebstrap"),
        ]:
            with self.subTest(unset):
                self.assert_refused(self.launch("--cpu=v", "java", **{unset: None}), 1, f"{tool} is missing; .* apt-get install {package}")

    def test_a_qemu_that_cannot_run(self):
        write(self.env["RVCRYPTO_QEMU"], "no program")
        self.assert_refused(self.launch("--cpu=v", "--jit", "off", "java"), 1, "cannot run .*qemu: Exec format error")
        result = self.launch("--cpu=v", "java")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"\nrvcrypto: cannot run .*qemu: Exec format error\n\Z")

    def test_a_cache_that_cannot_be_written(self):
        self.assert_refused(self.launch("--cpu=v", "java", RVCRYPTO_CACHE=write(self.root / "file"), RVCRYPTO_SYSROOT=None), 1, "cannot write in")

    def test_an_incomplete_checkout(self):
        self.assert_refused(self.launch("java", RVCRYPTO_PRODUCT=None), 1, "pom.xml: No such file")

    def test_a_demo_file_that_cannot_be_read(self):
        for file in ("/nowhere", "/"):
            with self.subTest(file):
                self.assert_refused(self.launch("demo", file), 1, f"{file} is not a file that can be read")
