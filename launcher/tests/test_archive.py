# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`dist` packs what a board needs, and the launcher in the archive builds nothing."""

import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from rvcrypto import argfile
from sandbox import HOME, Sandbox, program, write

JAVAC = """
for argument; do [ "$previous" = -d ] && echo compiled >"$argument/Main.class"; previous=$argument; done
exit 0
"""
SOURCES = {
    "compiler": "jdk/graal/compiler/core/GraalCompiler.java",
    "collections": "org/graalvm/collections/EconomicMap.java",
    "svm": "com/oracle/svm/shaded/org/objectweb/asm/ClassReader.java",
    "runtime": "org/capnproto/MessageReader.java",
}
# Finds the class that the JVM was asked to run, and answers as Speed.java would.
SHOW_CLASSES = """
for argument; do [ "$previous" = -cp ] && read -r state <"$argument/Main.class"; previous=$argument; done
echo "$state"; [ "$state" ] && for size in 1 2 3 4 5 6; do echo "speed CRC32 $size 1000"; done
"""


class Packing(Sandbox):
    def setUp(self):
        super().setUp()
        shutil.copytree(HOME / "packaging", self.checkout / "packaging")
        write(self.cache / "jdk-sources-25.0.1/java/System.c")
        write(self.cache / "metadata-schema-1.1.18/schema.json", "the schema")
        for tool in ("dpkg-deb", "tar", "rm", "sh", "env", "dirname", "readlink", "mkdir", "mv", "find"):
            (self.path / tool).symlink_to(shutil.which(tool))
        (self.path / "python3").symlink_to(sys.executable)
        for name in (
            "README.md",
            "CHANGELOG.md",
            "LICENSE",
            "docs/usage.md",
            "examples/Demo.java",
            "bench/src/Speed.java",
            "src/org.rvcrypto.graal/Main.java",
        ):
            write(self.checkout / name).chmod(0o600)
        write(self.checkout / "src/org.rvcrypto.svm/native/jvm.c")
        write(self.checkout / "pom.xml", "<version>1.2</version><graal.version>25</graal.version>")
        for name in ("agent.jar", "prepared/kernels", "svm/rvcrypto-svm.jar", "svm/svm.jar"):
            write(self.root / "product" / name)
        program(self.env["RVCRYPTO_BUILD_JDK"] / "bin/javac", JAVAC)
        (fetched := self.cache / "graal-sources-25").mkdir(parents=True)
        for artifact, member in SOURCES.items():
            with zipfile.ZipFile(fetched / f"{artifact}-sources.jar", "w") as jar:
                jar.writestr(member, f"/*\n * The terms of {artifact}\n */\npackage org;\n")


class ArchiveTest(Packing):
    def unpacked(self):
        """Leaves the archive on a board that has a JRE and nothing else."""
        with tarfile.open(self.output("dist").splitlines()[-1]) as archive:
            self.assertEqual({(entry.uid, entry.mode) for entry in archive}, {(0, 0o644), (0, 0o755)})
            shutil.unpack_archive(archive.name, self.root / "opt")
        for folder in (self.checkout, self.cache, self.root / "product", self.env["RVCRYPTO_BUILD_JDK"]):
            shutil.rmtree(folder)
        (self.jdk / "bin/javac").unlink()
        self.env = {"PATH": self.path, "HOME": write(self.root / "no home"), "JAVA_HOME": self.jdk, **self.on_machine("riscv64")}
        self.launcher = self.root / "opt/rvcrypto-1.2/bin/rvcrypto"
        return self.launcher.parents[1]

    def test_a_board_with_a_jre_runs_it(self):
        home = self.unpacked()
        self.assertTrue(os.access(self.launcher, os.X_OK))
        self.assertTrue((home / "product/prepared/kernels").is_file())
        self.assertIn(f"-javaagent:{home}/product/agent.jar=java.util.zip.CRC32", self.java_arguments("java"))
        self.assertIn(f"-javaagent:{home}/product/agent.jar", self.java_arguments("doctor"))
        self.assertIn("/opt/rvcrypto-1.2/product/agent.jar", self.output("flags"))
        self.assertRegex(self.output("demo", FAKE_JAVA=SHOW_CLASSES), "^compiled\n")
        self.assertIn("CRC32 (rvcrypto)", self.output("speed", "CRC32", FAKE_JAVA=SHOW_CLASSES))

    def test_it_is_a_graalvm_home(self):
        home = self.unpacked()
        program(self.jdk / "bin/javac", 'echo "javac $1"')
        env = self.env | {"JAVA_HOME": home, "RVCRYPTO_BUILD_JDK": self.jdk, "FAKE_JAVA": 'echo "java $*"'}
        for tool, pattern in {"native-image": "^native-image 25 ", "java": "^java --version\n", "javac": "^javac --version\n"}.items():
            self.assertRegex(subprocess.check_output([home / "bin" / tool, "--version"], env=env, text=True), pattern)
        self.assertEqual((home / "lib/svm/schemas/reachability-metadata-schema.json").read_text(), "the schema")
        self.assertTrue((home / "third-party/openjdk/java/System.c").is_file())

    def test_what_needs_a_checkout_says_so(self):
        self.unpacked()
        for command in ("test", "bench", "dist"):
            self.assert_refused(self.launch(command), 1, f"{command} needs a checkout")

    def test_each_jar_has_its_licence_and_source(self):
        folder = self.unpacked() / "third-party"
        self.assertRegex((folder / "README.txt").read_text(), r"\nlib/compiler.jar\n +Licence: GPL.*\n +Source: compiler-sources.jar\n")
        self.assertEqual((folder / "UPL-1.0.txt").read_text(), "The terms of collections\n")
        self.assertEqual(sorted(each.name for each in folder.glob("*.jar")), ["compiler-sources.jar", "svm-sources.jar"])

    def test_a_jar_of_unknown_licence_is_not_packed(self):
        write(self.root / "product/lib/stranger.jar")
        self.assert_refused(self.launch("dist"), 1, "the licence of lib/stranger.jar is not known")
        self.assertEqual(list(self.checkout.glob("target/dist/*")), [])


class PackageTest(Packing):
    """Its scripts, as dpkg calls them for a system in a folder."""

    def setUp(self):
        super().setUp()
        self.package = self.output("dist").splitlines()[-2]
        self.system = self.root / "system"
        subprocess.run(["dpkg-deb", "--raw-extract", self.package, self.system], check=True)
        self.installed_jdk = self.system / "usr/lib/jvm/java-25-openjdk-riscv64"
        shutil.copytree(self.jdk, self.installed_jdk)
        program(self.path / "dpkg", "echo riscv64")
        (self.path / "python3").unlink()
        program(self.path / "python3", f'PYTHONPATH={shlex.quote(str(self.on_machine("riscv64")["PYTHONPATH"]))} exec "{sys.executable}" "$@"')
        self.options = self.system / "var/lib/rvcrypto/java.options"

    def script(self, name, action):
        env = {"PATH": self.path, "DPKG_ROOT": self.system}
        return subprocess.run([self.system / "DEBIAN" / name, action], env=env, check=True, capture_output=True, text=True).stderr

    def class_archive(self):
        (option,) = (each for each in argfile.read(self.options) if each.startswith("-XX:SharedArchiveFile="))
        return Path(option.partition("=")[2])

    def test_it_declares_what_it_needs(self):
        fields = subprocess.check_output(["dpkg-deb", "--field", self.package, "Version", "Depends"], text=True)
        self.assertEqual(fields, "Version: 1.2\nDepends: python3 (>= 3.11), openjdk-25-jre-headless\n")

    def test_the_options_follow_the_jdk(self):
        self.script("postinst", "configure")
        self.assertEqual(self.options.with_name("environment").read_text(), "JDK_JAVA_OPTIONS=@/var/lib/rvcrypto/java.options\n")
        first = self.class_archive()
        write(self.installed_jdk / "lib/modules", "an update")
        self.script("postinst", "triggered")
        self.assertEqual((first.exists(), self.class_archive().exists()), (False, True))

    def test_options_that_cannot_be_made_are_left_empty(self):
        self.script("postinst", "configure")
        write(self.installed_jdk / "release", 'JAVA_VERSION="26"')
        self.assertIn("without the kernels", self.script("postinst", "triggered"))
        self.assertEqual(self.options.read_text(), "")

    def test_removal_leaves_an_empty_options_file_and_a_purge_nothing(self):
        self.script("postinst", "configure")
        self.script("prerm", "remove")
        self.script("postrm", "remove")
        self.assertEqual([(file, file.read_text()) for file in self.system.glob("var/*/*/*")], [(self.options, "")])
        self.assertEqual(list(self.system.rglob("__pycache__")), [])
        self.script("postrm", "purge")
        self.assertEqual(list(self.system.glob("var/*/*")), [])
