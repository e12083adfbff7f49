# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The built product: one folder with rvcrypto.jar, Graal's jars in lib/, and roots.txt from the catalogue."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rvcrypto import cache, debian, toolchain
from rvcrypto.console import LaunchError, run_quietly, say

HOME = Path(__file__).resolve().parents[2]
TARGET = HOME / "target"

# What lets a JVM of any architecture run the assembler from the class path.
HOST_JVM_OPTIONS = (
    "--add-modules=jdk.internal.vm.ci",
    *(f"--add-exports=jdk.internal.vm.ci/jdk.vm.ci.{package}=ALL-UNNAMED" for package in ("code", "meta", "riscv64")),
)

_MAVEN_JVM_OPTIONS = (
    # Surefire loads the test classes in Maven's own JVM, to see which hold tests.
    *HOST_JVM_OPTIONS,
    "-XX:TieredStopAtLevel=1",
    # Without these, Debian's Maven prints warnings and escape codes.
    "--sun-misc-unsafe-memory-access=allow",
    "--enable-native-access=ALL-UNNAMED",
    "-Djansi.noreset=true",
)


class Product(NamedTuple):
    folder: Path

    @property
    def jar(self) -> Path:
        return self.folder / "rvcrypto.jar"

    def roots(self) -> list[tuple[str, str]]:
        """For each method that Graal compiles, the class whose loading brings that about, and its CompileCommand pattern."""
        return [(trigger, pattern) for trigger, pattern in map(str.split, (self.folder / "roots.txt").read_text().splitlines())]


def current() -> Product:
    """The product that RVCRYPTO_PRODUCT names, or else this checkout's, which Maven builds if it is stale."""
    if chosen := os.environ.get("RVCRYPTO_PRODUCT"):
        if not Path(chosen, "roots.txt").is_file():
            raise LaunchError(f"RVCRYPTO_PRODUCT is {chosen}, which holds no built rvcrypto")
        return Product(Path(chosen).absolute())
    product = Product(TARGET / "product")
    stamp = product.folder / "sources.sha256"
    sources = _fingerprint_of_sources()

    def fresh() -> bool:
        return stamp.is_file() and stamp.read_text() == sources

    if not fresh():
        with cache.locked(TARGET / "build.lock"):
            if not fresh():
                stamp.unlink(missing_ok=True)
                say("building with Maven")
                # Maven would keep a resource whose source is gone, such as a service file that names a deleted class.
                shutil.rmtree(TARGET / "classes/META-INF", ignore_errors=True)
                (TARGET / "rvcrypto.jar").unlink(missing_ok=True)
                command, env = maven("-q", "package", "-Dmaven.test.skip")
                run_quietly("the build", command, env)
                assemble(product.folder, TARGET / "rvcrypto.jar", (TARGET / "dependency").glob("*.jar"))
                stamp.write_text(sources)
    return product


def maven(*arguments: str) -> tuple[list[str | Path], dict[str, str]]:
    """The command line and the environment for a Maven run in this checkout."""
    options = " ".join([*_MAVEN_JVM_OPTIONS, os.environ.get("MAVEN_OPTS", "")])
    env = {**os.environ, "JAVA_HOME": str(toolchain.build_jdk()), "MAVEN_OPTS": options}
    return [debian.program("mvn", "maven"), "-B", "--no-transfer-progress", "-f", HOME / "pom.xml", *arguments], env


def assemble(folder: Path, jar: Path, libraries: Iterable[Path]) -> Product:
    """Lays out what either build has made. Files are replaced and never rewritten, since a running JVM may have them open."""
    product = Product(folder)
    (folder / "lib").mkdir(parents=True, exist_ok=True)
    copies = {product.jar: jar} | {folder / "lib" / library.name: library for library in libraries}
    for outdated in set((folder / "lib").iterdir()) - set(copies):
        outdated.unlink()
    partial = folder / "partial"
    for copy, original in copies.items():
        shutil.copyfile(original, partial)
        partial.replace(copy)
    class_path = os.pathsep.join(map(str, copies))
    tool = [*HOST_JVM_OPTIONS, "-XX:+DisplayVMOutputToStderr", "-cp", class_path, "org.rvcrypto.graal.tools.LaunchData"]
    partial.write_text(run_quietly("reading the catalogue", [toolchain.build_jdk() / "bin/java", *tool], env={}))
    partial.replace(folder / "roots.txt")
    return product


def _fingerprint_of_sources() -> str:
    files = [str(HOME / "pom.xml")]
    for folder, _, names in os.walk(HOME / "src/org.rvcrypto.graal"):
        files += [os.path.join(folder, name) for name in names]
    states = [(name, state.st_mtime_ns, state.st_size) for name in sorted(files) for state in [os.stat(name)]]
    return hashlib.sha256(repr(states).encode()).hexdigest()
