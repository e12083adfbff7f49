# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The options that the launcher adds fit the application's own."""

import shutil

from sandbox import Sandbox, write

OUR_ARCHIVE = "/classes.jsa"


class FitTest(Sandbox):
    def flags(self, *options, jit="crypto", **env):
        return self.output("--jit", jit, "flags", *options, **env)

    def archive(self, *options, **env):
        return next((line for line in self.flags(*options, **env).splitlines() if OUR_ARCHIVE in line), None)

    def test_flags_prints_what_java_would_add(self):
        for options in (["-XX:AOTCache=app.aot"], ["-Xmx1g", "-XX:+UseCompactObjectHeaders"], ["-XX:+UseZGC", "-jar", "app.jar"]):
            with self.subTest(options):
                self.assertEqual(len(self.flags(*options).splitlines()), len(self.java_arguments("java", *options)) - len(options))

    def test_an_application_with_class_data_of_its_own_gets_no_archive_of_ours(self):
        for option in ("AOTCache=a", "AOTMode=record", "AOTCacheOutput=a", "ArchiveClassesAtExit=a", "SharedArchiveFile=a"):
            with self.subTest(option):
                flags = self.flags(f"-XX:{option}")
                self.assertNotIn(OUR_ARCHIVE, flags)
                self.assertIn("-javaagent:", flags)
        for option in ("-Xshare:on", "-Xshare:off"):
            self.assertIsNone(self.archive(option))

    def test_each_layout_has_an_archive(self):
        layouts = ([], ["-XX:+UseCompactObjectHeaders"], ["-XX:-UseCompressedOops"], ["-XX:ObjectAlignmentInBytes=16"])
        archives = [self.archive(*layout) for layout in layouts]
        self.assertEqual(len(set(archives) - {None}), len(layouts))
        self.assertEqual([self.archive("-Xmx31g"), self.archive("-Xmx32G")], [archives[0], archives[2]])

    def test_options_count_wherever_the_jvm_reads_them(self):
        file = write(self.root / "options", "# mine\r\n-Xshare:off\r\n")
        self.assertIsNone(self.archive(f"@{file}"))
        self.assertIsNone(self.archive(f"-XX:VMOptionsFile={write(self.root / 'vm', '-Xshare:off')}"))
        for variable in ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"):
            self.assertIsNone(self.archive(**{variable: "-Dgreeting='good day' -Xshare:off"}))
        self.assertIsNotNone(self.archive("-Xshare:auto", JAVA_TOOL_OPTIONS="-Xshare:off"))

    def test_the_arguments_of_the_program_do_not_count(self):
        for program in (["Main"], ["-jar", "app.jar"], ["-cp", "classes", "Main"], ["-m", "app/app.Main"], ["--module=app/app.Main"]):
            with self.subTest(program):
                self.assertIsNotNone(self.archive(*program, "-Xshare:off"))
        self.assertIsNone(self.archive("-cp", "classes", "-Xshare:off", "Main"))

    def test_a_jvm_that_graal_cannot_serve_keeps_c2(self):
        self.assertIn("-XX:+UseJVMCICompiler", self.flags(jit="graal"))
        for option in ("-XX:+UseZGC", "-XX:+UseShenandoahGC", "-Xint", "-XX:AOTCache=a", "-Xshare:on"):
            with self.subTest(option):
                self.assertNotIn("-XX:+UseJVMCICompiler", self.flags(option, jit="graal"))

    def test_the_products_folder_reaches_the_runtime_in_ascii(self):
        product = shutil.copytree(self.root / "product", self.root / "caf\u00e9")
        self.assertRegex(self.flags(RVCRYPTO_PRODUCT=product), r"-Drvcrypto.product=file:.*/caf%C3%A9\n")

    def test_a_folder_that_java_cannot_name_is_refused(self):
        for separator in ":=":
            product = shutil.copytree(self.root / "product", self.root / f"a{separator}b")
            self.assert_refused(self.launch("flags", RVCRYPTO_PRODUCT=product), 1, f"a path with '{separator}' in it")
