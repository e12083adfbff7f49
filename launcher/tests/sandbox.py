# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""A copy of the launcher among fake tools. Its PATH has no apt-get, so it can neither install nor download anything."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

HOME = Path(__file__).resolve().parents[2]
PATIENCE = 120

# Takes -tb-size N -r RELEASE -L SYSROOT -cpu CPU, and becomes the program that follows.
QEMU = 'export FAKE_CPU="$8"; shift 8; exec "$@"'

# Runs FAKE_JAVA. For the class-data archive it gets no environment, so a file beside it says what else to do.
JAVA = """
for argument; do
    case $argument in
        -XX:SharedArchiveFile=*) archive=${argument#*=} ;;
        -Xshare:dump) dump=yes ;;
        -XX:DumpLoadedClassList=*) echo "java/lang/Object id: 0" >"${argument#*=}"; exit ;;
    esac
done
if [ "$dump" ]; then
    echo half >"$archive"
    echo $$ >>"${0%/*}/dumps"
    . "${0%/*}/while-dumping"
    echo whole >"$archive"
else
    eval "$FAKE_JAVA"
fi
"""

ROOTS = "trigger java.util.zip.CRC32\nroot java/util/zip/CRC32.updateBytes(I[BII)I\n"
# The steps that follow Maven's.
BUILD_JAVA = f"""
while [ $# -gt 0 ]; do
    case $1 in
        *.Jars) {shutil.which("cp")} "$3" "$2/rvcrypto.jar"; : >"$2/runtime.jar" ;;
        *.LaunchData) printf '{ROOTS}' ;;
    esac
    shift
done
"""


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def program(path, script):
    write(path, f"#!/bin/sh\n{script}\n").chmod(0o755)
    return path


def jdk(folder, architecture, version="25.0.1", java=JAVA):
    write(folder / "release", f'JAVA_VERSION="{version}"\nOS_ARCH="{architecture}"\n')
    write(folder / "bin/while-dumping")
    write(folder / "lib/modules")
    program(folder / "bin/java", java)
    program(folder / "bin/javac", "")
    return folder


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.01)


class Sandbox(unittest.TestCase):
    """Every path in it has characters that a shell or an argfile would trip on."""

    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix='rvcrypto\'s "#1" \\ '))).resolve()
        self.checkout = self.root / "checkout"
        shutil.copytree(HOME / "launcher/rvcrypto", self.checkout / "launcher/rvcrypto")
        shutil.copytree(HOME / "bin", self.checkout / "bin")
        self.launcher = self.checkout / "bin/rvcrypto"
        self.jdk = jdk(self.root / "jdk", "riscv64")
        self.cache = self.root / "cache"
        self.path = self.root / "path"
        self.path.mkdir()
        write(self.root / "sysroot/lib/ld-linux-riscv64-lp64d.so.1")
        write(self.root / "product/roots.txt", ROOTS)
        write(self.root / "product/rvcrypto.jar")
        write(self.root / "product/runtime.jar")
        write(self.root / "product/lib/compiler.jar")
        self.env = {
            "PATH": self.path,
            "HOME": self.root,
            "RVCRYPTO_CACHE": self.cache,
            "RVCRYPTO_JDK": self.jdk,
            "RVCRYPTO_BUILD_JDK": jdk(self.root / "build jdk", os.uname().machine, java=BUILD_JAVA),
            "RVCRYPTO_PRODUCT": self.root / "product",
            "RVCRYPTO_QEMU": program(self.root / "qemu/qemu", QEMU),
            "RVCRYPTO_SYSROOT": self.root / "sysroot",
        }

    def on_machine(self, architecture):
        """The variables with which the launcher takes this for such a machine."""
        uname = f"import os\nos.uname = lambda: os.uname_result(('Linux', '', '', '', '{architecture}'))\n"
        return {"PYTHONPATH": write(self.root / architecture / "sitecustomize.py", uname).parent}

    def start(self, *arguments, cwd="/", **env):
        """A variable that is given as None is unset."""
        env = {name: value for name, value in (self.env | env).items() if value is not None}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([sys.executable, self.launcher, *arguments], cwd=cwd, env=env, text=True, errors="surrogateescape", **pipes)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, stdin=""):
        out, err = process.communicate(stdin, timeout=PATIENCE)
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def launch(self, *arguments, **settings):
        return self.finish(self.start(*arguments, **settings))

    def output(self, *arguments, **settings):
        result = self.launch(*arguments, **settings)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def java_arguments(self, *arguments, **settings):
        return self.output(*arguments, FAKE_JAVA='printf "%s\\0" "$@"', **settings).split("\0")[:-1]

    def assert_refused(self, result, status, pattern):
        """One line says why, beside any that report progress."""
        lines = [line for line in result.stderr.splitlines() if not line.startswith(("rvcrypto: preparing ", "rvcrypto: building "))]
        self.assertEqual((result.returncode, result.stdout, len(lines)), (status, "", 1), result.stderr)
        self.assertRegex(lines[0], f"^rvcrypto: .*{pattern}")
