# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The archive's third-party/: the sources of Graal's jars, and the licence texts, which the jars lack and their sources have."""

import re
import shutil
import zipfile
from pathlib import Path

from rvcrypto import cache, product
from rvcrypto.console import LaunchError, run_quietly

_GPL = "GPL-2.0-only WITH Classpath-exception-2.0 (../LICENSE)"
_UPL = "UPL-1.0 (UPL-1.0.txt)"
# By what their POMs say, and by the packages that they shade.
_LICENCES = {
    "collections": _UPL,
    "compiler": _GPL,
    "espresso-svm": _GPL,
    "native-image-base": _GPL,
    "nativeimage": _UPL,
    "nativeimage-libgraal": _UPL,
    "objectfile": _GPL,
    "pointsto": _GPL,
    "svm": f"{_GPL}; it holds ASM, BSD-3-Clause (ASM.txt)",
    "svm-capnproto-runtime": f"{_GPL}; it holds capnproto-java, MIT (capnproto.txt)",
    "svm-configure": _GPL,
    "truffle-compiler": _UPL,
    "word": _UPL,
}
# Each text is the comment at the top of a source file.
_TEXTS = {
    "GraalVM.txt": ("compiler", "jdk/graal/compiler/core/GraalCompiler.java"),
    "UPL-1.0.txt": ("collections", "org/graalvm/collections/EconomicMap.java"),
    "ASM.txt": ("svm", "com/oracle/svm/shaded/org/objectweb/asm/ClassReader.java"),
    "capnproto.txt": ("runtime", "org/capnproto/MessageReader.java"),
}
_CAPNPROTO = "org.capnproto:runtime:0.1.16:jar:sources"


def write(folder: Path, libraries: list[Path]) -> None:
    """The libraries are named by their places in the product."""
    if unknown := [library for library in libraries if library.stem not in _LICENCES]:
        raise LaunchError(f"the licence of {unknown[0]} is not known; add it to {__file__}")
    sources = _sources()
    for name, (artifact, member) in _TEXTS.items():
        with zipfile.ZipFile(sources / f"{artifact}-sources.jar") as jar:
            (folder / name).write_text(_opening_comment(jar.read(member).decode()))
    lines = [
        f"These jars under ../product are those of GraalVM Community {product.graal_version()}, unchanged. GraalVM.txt is Oracle's notice.",
        "The sources of them all are at https://github.com/oracle/graal, and of most in this folder.",
    ]
    for library in libraries:
        lines += ["", str(library), f"    Licence: {_LICENCES[library.stem]}"]
        if (source := sources / f"{library.stem}-sources.jar").is_file():
            shutil.copyfile(source, folder / source.name)
            lines.append(f"    Source: {source.name}")
    lines += ["", "../lib/svm/schemas is from GraalVM's reachability metadata repository", f"    Licence: {_UPL}"]
    lines += ["", "openjdk/ has sources of OpenJDK and headers of zlib", "    Licence: openjdk/LICENSE; Zlib (openjdk/include/zlib.h)"]
    (folder / "README.txt").write_text("\n".join(lines) + "\n")


def _sources() -> Path:
    def fetch(folder: Path) -> None:
        goals = ["dependency:copy-dependencies", "-Dclassifier=sources", "-DincludeScope=runtime", "dependency:copy", f"-Dartifact={_CAPNPROTO}"]
        places = [f"-DoutputDirectory={folder}", f"-DmarkersDirectory={folder / 'markers'}", "-Dmdep.stripVersion"]
        run_quietly("fetching Graal's sources", *product.maven("-q", "-Psvm", f"-Djvm.jar={product.current().jar}", *goals, *places))

    return cache.entry(f"graal-sources-{product.graal_version()}", "Graal's sources, for their licences", fetch)


def _opening_comment(source: str) -> str:
    return re.sub(r"(?m)^ ?(/\*+|\*/|\*|//) ?(@formatter:off)?", "", re.split(r"(?m)^package ", source)[0]).strip() + "\n"
