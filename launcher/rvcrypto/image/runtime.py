# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The C side of an image, which Maven does not ship: compiled on first use, and laid out as the builder's library folder."""

import hashlib
import os
import re
import shutil
from pathlib import Path

from rvcrypto import cache, product, toolchain
from rvcrypto.console import run_quietly

SOURCES = product.HOME / "src/org.rvcrypto.svm/native"

# The builder links these as archives. A link of that name to the shared library serves as well.
_LINKED = ("attach", "extnet", "jaas", "java", "jvm", "management_agent", "management_ext", "net", "nio", "prefs", "zip")
# The builder always asks for these two, though the image itself calls neither.
_UNUSED = ("atomic", "z")
_BASELINE = ("-march=rv64gc", "-mabi=lp64d")


def libraries(built: product.Product) -> Path:
    """Headers, archives, and our libjvm.so among copies of the target JDK's libraries."""
    jdk = toolchain.target_jdk()
    compiler = toolchain.target_compiler()
    svm = built.svm_jar.with_name("svm.jar")
    key = fingerprint(compiler, jdk / "lib/libjava.so", Path(__file__), *sorted(SOURCES.rglob("*.*")))
    return cache.entry(f"image-runtime-{key}", "the C runtime of images", lambda folder: _build(folder, jdk, compiler, svm))


def fingerprint(*files: Path) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def compile_c(compiler: Path, *arguments: str | Path) -> None:
    jni = toolchain.build_jdk() / "include"
    options = ["-std=gnu2x", "-D_GNU_SOURCE", "-O2", "-fPIC", "-Wall", "-Wextra", "-Werror", f"-I{jni}", f"-I{jni / 'linux'}"]
    run_quietly("compiling the C runtime", [compiler, *options, *arguments])


def readelf(*arguments: str | Path) -> str:
    return run_quietly("reading a library", [toolchain.target_binutil("readelf"), "--wide", *arguments], {**os.environ, "LC_ALL": "C"})


def _build(folder: Path, jdk: Path, compiler: Path, svm: Path) -> None:
    for library in (jdk / "lib").glob("lib*.so"):
        if library.is_file():
            shutil.copyfile(library, folder / library.name)
    # The sources may be read-only, and their copies must not be.
    include = folder / "include"
    include.mkdir()
    for header in (SOURCES / "include").iterdir():
        shutil.copyfile(header, include / header.name)
    for architecture in ("AMD64", "AArch64", "RISCV64"):
        (include / f"{architecture.lower()}cpufeatures.h").write_text(_cpu_features(architecture, svm))
    imports = set(re.findall(r" UND (JVM_\w+)", readelf("--dyn-syms", *folder.glob("*.so"))))
    (include / "jvm_imports.h").write_text("".join(f"IMPORTED({name})\n" for name in sorted(imports)))

    shared = ["-shared", "-Wl,-soname,libjvm.so", "-Xlinker", f"--version-script={SOURCES / 'jvm/exports.map'}"]
    compile_c(compiler, *_BASELINE, f"-I{include}", *shared, *sorted(SOURCES.glob("jvm/*.c")), "-o", folder / "libjvm.so")
    objects = {folder / f"{source.stem}.o": source for source in sorted(SOURCES.glob("image/*.c"))}
    for compiled, source in objects.items():
        compile_c(compiler, *_BASELINE, f"-I{include}", "-ffunction-sections", "-c", source, "-o", compiled)
    archiver = toolchain.target_binutil("ar")
    run_quietly("making an archive", [archiver, "rcs", folder / "liblibchelper.a", *objects])
    for name in _UNUSED:
        run_quietly("making an archive", [archiver, "rcs", folder / f"lib{name}.a"])
    for name in _LINKED:
        (folder / f"lib{name}.a").symlink_to(f"lib{name}.so")
    (folder / "libsvm_container.a").symlink_to("libjvm.so")


def _cpu_features(architecture: str, svm: Path) -> str:
    """The builder asks for this struct of every architecture, whatever the target. Its Java side has a method for each field."""
    java_side = f"com.oracle.svm.core.{architecture.lower()}.{architecture}LibCHelper$CPUFeatures"
    listing = run_quietly("reading the builder's classes", [toolchain.build_jdk() / "bin/javap", "-cp", svm, java_side])
    return "typedef struct {\n" + "".join(f"    char {name};\n" for name in re.findall(r"boolean (f\w+)\(\)", listing)) + "} CPUFeatures;\n"
