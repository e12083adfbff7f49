# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Compiles the JDK's libraries into static archives for riscv64."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rvcrypto import toolchain
from rvcrypto.console import run_quietly
from rvcrypto.image import c_tools, jdk_sources

# What the JDK's own build says of a release for this platform.
_MACROS = ("STATIC_BUILD", "LINUX", "NDEBUG", "_LITTLE_ENDIAN", "_REENTRANT", "_FILE_OFFSET_BITS=64", 'ARCHPROPNAME="riscv64"')
_OPTIONS = ("-std=gnu11", "-fno-strict-aliasing", "-fstack-protector-strong", "-fvisibility=hidden", "-Werror=implicit-function-declaration")
_SHARED_HEADERS = ("include", "java", "net", "nio")


def build(folder: Path, sources: Path, scratch: Path) -> list[Path]:
    """Returns the archives."""
    compiler = toolchain.target_compiler()
    _write_class_headers(scratch, sources)
    version = f'VERSION_STRING="{toolchain.jdk_version(toolchain.build_jdk())}"'
    options = [*c_tools.FOR_THE_TARGET, *_OPTIONS, *(f"-D{macro}" for macro in (*_MACROS, version))]
    options += [f"-I{place}" for place in (scratch, *(sources / name for name in _SHARED_HEADERS))]

    def compiled(source: Path) -> Path:
        result = scratch / f"{source.parent.name}-{source.stem}.o"
        c_tools.compile_c(compiler, *options, f"-DLIBRARY_NAME={source.parent.name}", "-c", source, "-o", result)
        return result

    archives = {folder / f"lib{name}.a": sorted((sources / name).glob("*.c")) for name in jdk_sources.LIBRARIES}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for archive, files in archives.items():
            c_tools.archive(archive, pool.map(compiled, files))
    return list(archives)


def _write_class_headers(folder: Path, sources: Path) -> None:
    """In the place of javac -h. The constants are those of the classes that an image gets, which are the builder's."""
    text = "".join(file.read_text(errors="replace") for file in sources.glob("*/*.[ch]"))
    names = sorted(set(re.findall(r'# *include *["<]((?:java|jdk|sun|com)_[a-z_0-9]+_[A-Z]\w+)\.h', text)))
    prototypes = re.findall(r"JNIEXPORT\s+\w+\s+JNICALL\s+Java_\w+\s*\([^)]*\)", text)
    for name, constants in zip(names, _constants([name.replace("_", ".") for name in names]), strict=True):
        lines = ["#include <jni.h>", *(f"#define {name}_{constant} {value}" for constant, value in constants.items())]
        lines += [f"{head};" for head in prototypes if f"Java_{name}_" in head]
        (folder / f"{name}.h").write_text("\n".join(lines) + "\n")


def _constants(classes: list[str]) -> list[dict[str, str]]:
    """Those of each class, with the ones that it inherits."""
    if not classes:
        return []
    listing = run_quietly("reading the JDK's constants", [toolchain.build_jdk() / "bin/javap", "-private", "-constants", *classes])
    found = re.findall(r"(?ms)^[\w ]*?(?:class|interface) [\w.$]+(?: extends ([\w.$]+))?(.*?)^}", listing)
    parents = sorted({parent for parent, _ in found if parent})
    inherited = dict(zip(parents, _constants(parents), strict=True))
    return [inherited.get(parent, {}) | dict(re.findall(r"static final (?:byte|short|int|long) (\w+) = (\S+);", body)) for parent, body in found]
