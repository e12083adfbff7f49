# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The C side of an image, which Maven does not ship: compiled on first use, and laid out as the builder's library folder."""

import hashlib
import re
import shutil
import tempfile
from pathlib import Path

from rvcrypto import cache, product, toolchain
from rvcrypto.console import run_quietly
from rvcrypto.image import c_tools, jdk_libraries, jdk_sources

SOURCES = product.HOME / "src/org.rvcrypto.svm/native"

_ZLIB = "libz.so.1"


def libraries(built: product.Product) -> Path:
    """Headers, and static archives: the JDK's libraries, and ours."""
    compiler, sources = toolchain.target_compiler(), jdk_sources.folder()
    recipes = [Path(each) for each in (__file__, c_tools.__file__, jdk_libraries.__file__)]
    key = fingerprint(compiler, toolchain.build_jdk() / "release", sources / "README.txt", *recipes, *sorted(SOURCES.rglob("*.*")))

    def build(folder: Path) -> None:
        _write_headers(folder / "include", built.svm_jar.with_name("svm.jar"))
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            _build_own(folder, jdk_libraries.build(folder, sources, Path(scratch)), Path(scratch))
        _offer_system_libraries(folder)

    return cache.entry(f"image-runtime-{key}", "the C runtime of images", build)


def fingerprint(*files: Path) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _write_headers(include: Path, svm: Path) -> None:
    # The sources may be read-only, and their copies must not be.
    include.mkdir()
    for header in (SOURCES / "include").iterdir():
        shutil.copyfile(header, include / header.name)
    for architecture in ("AMD64", "AArch64", "RISCV64"):
        (include / f"{architecture.lower()}cpufeatures.h").write_text(_cpu_features(architecture, svm))


def _build_own(folder: Path, jdk_archives: list[Path], scratch: Path) -> None:
    imports = set(re.findall(r" UND (JVM_\w+)", c_tools.readelf("--syms", *jdk_archives)))
    imports -= set(re.findall(r"(JVM_\w+)\(", "".join(source.read_text() for source in SOURCES.glob("jvm/*.c"))))
    (scratch / "jvm_imports.h").write_text("".join(f"IMPORTED({name})\n" for name in sorted(imports)))
    options = [*c_tools.OWN_CODE, *c_tools.FOR_THE_TARGET, f"-I{folder / 'include'}", f"-I{scratch}"]
    for part, name in {"jvm": "libjvm.a", "image": "liblibchelper.a"}.items():
        c_tools.compile_c(toolchain.target_compiler(), *options, "-r", *sorted(SOURCES.glob(f"{part}/*.c")), "-o", scratch / f"{part}.o")
        c_tools.archive(folder / name, [scratch / f"{part}.o"])
    (folder / "libsvm_container.a").symlink_to("libjvm.a")


def _offer_system_libraries(folder: Path) -> None:
    # The builder always asks for it, and an image never calls it.
    c_tools.archive(folder / "libatomic.a", [])
    # The plain name is in a package for developers, which a board need not have.
    (folder / "libz.so").write_text(f"INPUT(-l:{_ZLIB})\n")
    if not toolchain.host_is_riscv64():
        shutil.copyfile(toolchain.sysroot() / "usr/lib/riscv64-linux-gnu" / _ZLIB, folder / _ZLIB)


def _cpu_features(architecture: str, svm: Path) -> str:
    """The builder asks for this struct of every architecture, whatever the target. Its Java side has a method for each field."""
    java_side = f"com.oracle.svm.core.{architecture.lower()}.{architecture}LibCHelper$CPUFeatures"
    listing = run_quietly("reading the builder's classes", [toolchain.build_jdk() / "bin/javap", "-cp", svm, java_side])
    return "typedef struct {\n" + "".join(f"    char {name};\n" for name in re.findall(r"boolean (f\w+)\(\)", listing)) + "} CPUFeatures;\n"
