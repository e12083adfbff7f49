# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The C compiler and the tools that go with it."""

import os
from collections.abc import Iterable
from pathlib import Path

from rvcrypto import toolchain
from rvcrypto.console import run_quietly

# Code for every board, of which the linker can drop what an image never calls.
FOR_THE_TARGET = ("-march=rv64gc", "-mabi=lp64d", "-ffunction-sections", "-fdata-sections")
OWN_CODE = ("-std=gnu2x", "-Wall", "-Wextra", "-Werror")


def compile_c(compiler: Path, *arguments: str | Path) -> None:
    jni = toolchain.build_jdk() / "include"
    run_quietly("compiling the C runtime", [compiler, "-D_GNU_SOURCE", "-O2", "-fPIC", f"-I{jni}", f"-I{jni / 'linux'}", *arguments])


def archive(file: Path, objects: Iterable[Path]) -> None:
    run_quietly("making an archive", [toolchain.target_binutil("ar"), "rcs", file, *objects])


def readelf(*arguments: str | Path) -> str:
    return run_quietly("reading a library", [toolchain.target_binutil("readelf"), "--wide", *arguments], {**os.environ, "LC_ALL": "C"})
