# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`dist` packs what a board needs, and the launcher in the archive builds nothing."""

import os
import shutil
import tarfile
import zipfile

from sandbox import Sandbox, program, write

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


class ArchiveTest(Sandbox):
    def setUp(self):
        super().setUp()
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
