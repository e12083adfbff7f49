# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""What `native-image` makes of its arguments, its argfiles and the class path's own options."""

import contextlib
import io
import os
import re
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock

from rvcrypto import argfile
from rvcrypto.console import LaunchError
from rvcrypto.image import request
from sandbox import write

METADATA = "META-INF/native-image/group/name"


def jar(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def builder_options(*arguments):
    """Without their origins."""
    return [re.sub(r"@[^=]*", "", option, count=1) for option in request.parse(list(arguments)).builder_options]


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a b=c%"))).resolve()
        self.enterContext(contextlib.chdir(self.root))
        self.app = jar(self.root / "App-1.0.jar", {"META-INF/MANIFEST.MF": "Manifest-Version: 1.0\r\nMain-Class: a.Ma\r\n in\r\n"})

    def assert_refused(self, arguments, pattern):
        with self.subTest(arguments), self.assertRaisesRegex(LaunchError, pattern):
            request.parse(arguments)


class OptionsTest(InAFolder):
    def test_the_main_class_and_the_executable(self):
        cases = {
            "a.b.Hello": ("a.b.Hello", "a.b.hello"),
            "Hello hi": ("Hello", "hi"),
            "-o out/hi Hello": ("Hello", "out/hi"),
            "-jar App-1.0.jar": ("a.Main", "App-1.0"),
            "-jar App-1.0.jar app": ("a.Main", "app"),
            "-jar App-1.0.jar -H:Class=Other -o app": ("Other", "app"),
            "-H:Name=hi -H:Path=out -H:Class=Hello": ("Hello", "out/hi"),
        }
        for line, (main_class, executable) in cases.items():
            wanted = request.parse(line.split())
            self.assertEqual((wanted.main_class, wanted.image), (main_class, self.root / executable), line)

    def test_the_builders_forms(self):
        cases = {
            "-O3": "-H:Optimize=3",
            "--no-fallback": "-H:FallbackThreshold=0",
            "--features=a.B,c.D": "-H:Features=a.B,c.D",
            "--initialize-at-build-time=a,b.C": "-H:ClassInitialization=a:build_time,b.C:build_time",
            "--initialize-at-build-time": "-H:ClassInitialization=:build_time",
            "--initialize-at-run-time=a,": "-H:ClassInitialization=a:run_time",
            "--enable-url-protocols=http,https": "-H:EnableURLProtocols=http,https",
            "--add-opens java.base/java.lang=ALL-UNNAMED": "-H:AddOpens=java.base/java.lang=ALL-UNNAMED",
            "-ea:a...": "-H:RuntimeAssertions=+a...",
            "-Xmx1g": "-R:MaxHeapSize=1g",
            "-H:IncludeResources=a@b=.*": "-H:IncludeResources=a@b=.*",
            "-H:-StaticExecutable": "-H:-StaticExecutable",
            "-g": "-H:GenerateDebugInfo=2",
            "--initialize-at-build-time=": "-H:ClassInitialization=:build_time",
            "--rerun-class-initialization-at-runtime=a": "-H:ClassInitialization=a:run_time",
            "--native-image-info": "-H:+DumpTargetInfo",
            "--enable-sbom=false --expert-options": "-H:PrintFlags=User,Expert",
            "--list-modules": "-H:+ListModules",
        }
        for line, option in cases.items():
            self.assertEqual(builder_options("Main", *line.split()), [option])

    def test_options_of_the_builders_jvm(self):
        wanted = request.parse(["-Da=b c", "-J-Xmx6g", "-march=rva22", "Main"])
        march = ["-Drvcrypto.march=rva22", "-Drvcrypto.march.implied=zba,zbb,zbs,zfhmin,zicbom,zicboz"]
        self.assertEqual((wanted.jvm_options, wanted.builder_options), (["-Da=b c", "-Xmx6g", *march], []))

    def test_a_library_or_a_question_needs_no_main_class(self):
        cases = {"--shared -o libx": "libx.so", "--shared -o libx.so": "libx.so", "--shared -H:-SharedLibrary Main": "main"}
        for line, image in cases.items():
            self.assertEqual(request.parse(line.split()).image.name, image)
        self.assertEqual(request.parse(["--list-modules"]).main_class, "")

    def test_options_from_the_environment_come_first(self):
        with mock.patch.dict(os.environ, NATIVE_IMAGE_OPTIONS="-Ob '-H:IncludeResources=a b'"):
            self.assertEqual(builder_options("-O3", "Main"), ["-H:Optimize=b", "-H:IncludeResources=a b", "-H:Optimize=3"])

    def test_what_cannot_work_is_refused_with_the_reason(self):
        for option in ("--static", "--static-nolibc", "-H:+StaticExecutable"):
            self.assert_refused([option, "Main"], f"^{re.escape(option)} cannot work: .*C library and zlib")
        for option in ("--pgo", "--enable-sbom", "--enable-sbom=embed"):
            self.assert_refused([option, "Main"], "cannot work: only Oracle GraalVM")
        for option in ("--libc=musl", "--gc=G1", "--target=linux-amd64", "--force-fallback", "--enable-monitoring", "-O7"):
            self.assert_refused([option, "Main"], f"^{option} cannot work: ")
        self.assert_refused(["-H:CodeAlignment=2", "Main"], "cannot work: kernels keep constants")

    def test_mistakes(self):
        write(self.root / "text.jar", "no zip")
        jar(self.root / "library.jar", {})
        cases = {
            "": "name a main class",
            "Main --no-fallbak": "--no-fallbak is unknown",
            "Main --features": "--features needs =VALUE",
            "Main -ENEVER_SET": "names a variable that is not set",
            "Main -o": "-o needs a value",
            "-cp -o x Main": "-cp needs a value",
            "Main \N{EN DASH}o x": "begin with a plain -",
            "Main one two": "cannot make sense of 'two'",
            "App-1.0.jar": "a jar follows -jar",
            "-jar none.jar": "none.jar is not a file",
            "-jar text.jar": "text.jar is not a jar",
            "-jar library.jar": "no Main-Class",
            "-jar App-1.0.jar -o App-1.0.jar": "is on the class path",
            "-jar App-1.0.jar -o ..": "is a folder",
            "Main --exclude-config ( x": "two regular expressions",
        }
        for line, pattern in cases.items():
            self.assert_refused(line.split(), pattern)


class ClassPathTest(InAFolder):
    def test_wildcards_manifests_and_missing_entries(self):
        first = jar(self.root / "lib/a.jar", {"META-INF/MANIFEST.MF": "Class-Path: ../more/c%20d.jar gone.jar b.jar\n"})
        second = jar(self.root / "lib/b.jar", {"META-INF/MANIFEST.MF": "Class-Path: a.jar\n"})
        linked = jar(self.root / "more/c d.jar", {})
        with contextlib.redirect_stderr(io.StringIO()) as messages:
            wanted = request.parse(["-cp", "lib/*:typo", "--class-path=more", "-jar", self.app.name])
        self.assertEqual(wanted.class_path, [self.app, first, linked, second, self.root / "more"])
        self.assertRegex(messages.getvalue(), r"\Arvcrypto: .*typo.*\n\Z")

    def test_metadata_of_jars_and_folders_comes_before_the_users_options(self):
        properties = "# a \\\nImageName = tool\r\nJavaArgs=-Da=b\r\nArgs = -O1 \\\r\n   -H:JNIConfigurationResources=${.}/own\\u002ejson\r\n"
        jar(self.root / "tool.jar", {f"{METADATA}/native-image.properties": properties, f"{METADATA}/reflect-config.json": ""})
        for name in ("reachability-metadata.json", "reflect-config.json", "notes.txt"):
            write(self.root / "classes" / METADATA / name)
        arguments = ["-cp", "tool.jar:classes", "-O3", "-Da=c", "Main"]
        expected = [
            f"-H:ReflectionConfigurationResources={METADATA}/reflect-config.json",
            f"-H:ReachabilityMetadataResources={METADATA}/reachability-metadata.json",
            "-H:Optimize=1",
            f"-H:JNIConfigurationResources={METADATA}/own.json",
            "-H:Optimize=3",
        ]
        self.assertEqual(builder_options(*arguments), expected)
        wanted = request.parse(arguments)
        self.assertEqual((wanted.image.name, wanted.jvm_options), ("tool", ["-Da=b", "-Da=c"]))
        self.assertEqual(request.parse([*arguments, "mine"]).image.name, "mine")

    def test_what_a_manifest_opens(self):
        attributes = "Add-Opens: java.base/java.lang java.base/java.io\nadd-exports: java.base/sun.nio.ch\nEnable-Native-Access: ALL-UNNAMED\n"
        jar(self.root / "open.jar", {"META-INF/MANIFEST.MF": attributes})
        expected = ["AddExports=java.base/sun.nio.ch", "AddOpens=java.base/java.lang", "AddOpens=java.base/java.io", "EnableNativeAccess"]
        self.assertEqual(builder_options("-cp", "open.jar", "Main"), [f"-H:{each}=ALL-UNNAMED" for each in expected])

    def test_the_module_path(self):
        packed = jar(self.root / "modules/a.jar", {f"{METADATA}/native-image.properties": "Args = -O1 --add-modules=c"})
        exploded = write(self.root / "modules/b/module-info.class").parent
        write(self.root / "modules/notes.txt")
        wanted = request.parse(["-p", "modules", "--add-modules", "b,java.sql", "--module=a.App"])
        self.assertEqual((wanted.module_path, wanted.class_path, wanted.added_modules), ([packed, exploded], [], ["c", "b", "java.sql"]))
        self.assertEqual((wanted.main_module, wanted.main_class, wanted.image.name, len(wanted.builder_options)), ("a.App", "", "a.app", 1))
        wanted = request.parse(["--module-path", "modules/b", "-m", "b/b.Main", "tool"])
        self.assertEqual((wanted.module_path, wanted.main_module, wanted.main_class, wanted.image.name), ([exploded], "b", "b.Main", "tool"))

    def test_only_a_single_backslash_continues_a_property(self):
        text = "a = one\\\\\nb = two \\\\\\\n   # three\n# four \\\nc = \\\\u0041\\\\\\u0041 \\ \n five"
        self.assertEqual(argfile.properties(text.encode()), {"a": "one\\", "b": "two \\# three", "c": "\\u0041\\A five"})

    def test_a_refusal_names_the_jar_which_can_then_be_excluded(self):
        library = jar(self.root / "a+b.jar", {f"{METADATA}/native-image.properties": "Args: --static"})
        self.assert_refused(["-cp", library.name, "Main"], r"native-image.properties in .*a\+b.jar: --static cannot work")
        self.assertEqual(builder_options("-cp", library.name, "--exclude-config", rf"\Q{library}\E", "^/META-INF/native-image/", "Main"), [])


class ArgfileTest(InAFolder):
    def words(self, text, encoding="utf-8"):
        (self.root / "args").write_bytes(text.encode(encoding))
        return argfile.expand(["first", "@args", "@@last"])[1:-1]

    def test_javas_syntax(self):
        text = '# it\'s\n-a -b\t"c d" e\'"f\'g # end\n"" "h\\\\i\\n#" j\\k "long\\\n    line"'
        self.assertEqual(self.words(text), ["-a", "-b", "c d", 'e"fg', "", "h\\i\n#", "j\\k", "longline"])
        self.assertEqual(argfile.expand(["@@a", "@"]), ["@a", "@"])

    def test_as_editors_and_shells_leave_it(self):
        text = "-cp größe \\\n  -o app\\\n\n\N{NO-BREAK SPACE}Main \\ "
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            for ending in ("\n", "\r\n", "\r"):
                self.assertEqual(self.words(text.replace("\n", ending), encoding), ["-cp", "größe", "-o", "app", "Main"])

    def test_an_open_quote(self):
        with self.assertRaisesRegex(LaunchError, 'args, line 2: the quote " is not closed'):
            self.words('-a\n-o "app\nMain')
