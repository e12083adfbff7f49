# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The built product: three jars, the packs in prepared/, roots.txt from the catalogue, Graal in lib/ and the image builder in svm/."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from rvcrypto import cache, debian, toolchain
from rvcrypto.console import LaunchError, run_quietly, say

HOME = Path(__file__).resolve().parents[2]
TARGET = HOME / "target"
# Only an archive has this folder: the product, with the classes of the demo and of speed.
SHIPPED = HOME / "product"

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

    @property
    def svm_jar(self) -> Path:
        """The native-image back end. SubstrateVM's own jars lie beside it."""
        return self.folder / "svm/rvcrypto-svm.jar"

    @property
    def agent_jar(self) -> Path:
        return self.folder / "agent.jar"

    @property
    def runtime_jar(self) -> Path:
        """All that runs in the application."""
        return self.folder / "runtime.jar"

    @property
    def prepared(self) -> Path:
        return self.folder / "prepared"

    def listed(self, kind: str) -> list[str]:
        """Each "trigger", which is a class whose use installs roots, or each "root" as a CompileCommand pattern."""
        return [name for its_kind, name in map(str.split, (self.folder / "roots.txt").read_text().splitlines()) if its_kind == kind]


def is_archive() -> bool:
    return SHIPPED.is_dir()


def version() -> str:
    return _from_pom("version")


def graal_version() -> str:
    return _from_pom("graal.version")


def _from_pom(element: str) -> str:
    return (HOME / "pom.xml").read_text().partition(f"<{element}>")[2].partition("<")[0]


def current() -> Product:
    """The product that RVCRYPTO_PRODUCT names, or else this archive's, or this checkout's, which Maven builds if it is stale."""
    if chosen := os.environ.get("RVCRYPTO_PRODUCT"):
        if not Path(chosen, "roots.txt").is_file():
            raise LaunchError(f"RVCRYPTO_PRODUCT is {chosen}, which holds no built rvcrypto")
        return Product(Path(chosen).absolute())
    if is_archive():
        return Product(SHIPPED)
    product = Product(TARGET / "product")

    def build() -> None:
        say("building with Maven")
        _package(TARGET, "rvcrypto.jar", "-Dmaven.test.skip")
        assemble(product.folder, TARGET / "rvcrypto.jar", (TARGET / "dependency").glob("*.jar"))

    _build_if_stale(product.folder / "sources.sha256", ["org.rvcrypto.graal"], build)
    return product


def with_image_builder() -> Product:
    """As current(), with svm/. Its jars are large, so they are fetched only for the first image."""
    product = current()

    def build() -> None:
        say("building the native-image back end with Maven")
        _package(TARGET / "svm", product.svm_jar.name, "-Psvm")
        assemble_svm(product, TARGET / "svm" / product.svm_jar.name, (TARGET / "svm/dependency").glob("*.jar"))

    if not (os.environ.get("RVCRYPTO_PRODUCT") or is_archive()):
        _build_if_stale(product.folder / "svm-sources.sha256", ["org.rvcrypto.graal", "org.rvcrypto.svm/src"], build)
    elif not product.svm_jar.is_file():
        raise LaunchError(f"the product in {product.folder} was built without the native-image back end")
    return product


def _build_if_stale(stamp: Path, source_folders: list[str], build: Callable[[], None]) -> None:
    sources = _fingerprint(source_folders)

    def fresh() -> bool:
        return stamp.is_file() and stamp.read_text() == sources

    if not fresh():
        with cache.locked(TARGET / "build.lock"):
            if not fresh():
                stamp.unlink(missing_ok=True)
                build()
                stamp.write_text(sources)


def _package(output: Path, jar_name: str, option: str) -> None:
    # Maven would keep a resource whose source is gone, such as a service file that names a deleted class.
    shutil.rmtree(output / "classes/META-INF", ignore_errors=True)
    (output / jar_name).unlink(missing_ok=True)
    run_quietly("the build", *maven("-q", "package", option))


def maven(*arguments: str, project: Path = HOME) -> tuple[list[str | Path], dict[str, str]]:
    """The command line and the environment for a Maven run in this checkout."""
    options = " ".join([*_MAVEN_JVM_OPTIONS, os.environ.get("MAVEN_OPTS", "")])
    env = {**os.environ, "JAVA_HOME": str(toolchain.build_jdk()), "MAVEN_OPTS": options}
    return [debian.program("mvn", "maven"), "-B", "--no-transfer-progress", "-f", project / "pom.xml", *arguments], env


def assemble(folder: Path, jar: Path, libraries: Iterable[Path]) -> Product:
    """Lays out what either build has made."""
    from rvcrypto import preparation  # noqa: PLC0415 - its imports would slow every start

    product = Product(folder)
    _replace_files(folder / "lib", {folder / "lib" / library.name: library for library in libraries})
    preparation.run(product, jar)
    return product


def assemble_svm(product: Product, jar: Path, libraries: Iterable[Path]) -> None:
    """Adds svm/, without the libraries that lib/ has already."""
    folder = product.svm_jar.parent
    others = {folder / library.name: library for library in libraries if not (product.folder / "lib" / library.name).exists()}
    _replace_files(folder, {product.svm_jar: jar} | others)


def _replace_files(folder: Path, copies: dict[Path, Path]) -> None:
    """Makes the copies, and drops all else from the folder. No file is rewritten, since a running JVM may have it open."""
    folder.mkdir(parents=True, exist_ok=True)
    for outdated in set(folder.iterdir()) - set(copies):
        outdated.unlink()
    partial = folder.parent / "partial"
    for copy, original in copies.items():
        shutil.copyfile(original, partial)
        partial.replace(copy)


def _fingerprint(source_folders: list[str]) -> str:
    files = [str(HOME / "pom.xml")]
    for sources in source_folders:
        files += [os.path.join(folder, name) for folder, _, names in os.walk(HOME / "src" / sources) for name in names]
    states = [(name, state.st_mtime_ns, state.st_size) for name in sorted(files) for state in [os.stat(name)]]
    return hashlib.sha256(repr(states).encode()).hexdigest()
