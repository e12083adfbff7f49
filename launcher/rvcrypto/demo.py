# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto demo`: examples/Demo.java, on kernels that count their calls."""

import hashlib
import os
from pathlib import Path
from typing import NoReturn

from rvcrypto import cache, jvm, product, toolchain
from rvcrypto.console import LaunchError, run_quietly


def run(machine: jvm.Jvm, file: str = str(product.HOME / "LICENSE")) -> NoReturn:
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        raise LaunchError(f"{file} is not a file that can be read")
    machine.replace_process(["-Drvcrypto.count=true", "-cp", str(classes()), "Demo", file])


def classes() -> Path:
    """The host compiles it, which an emulated javac would take half a minute to do."""
    if product.is_archive():
        return product.SHIPPED / "demo"
    source = product.HOME / "examples/Demo.java"
    return cache.entry(
        f"demo-{hashlib.sha256(source.read_bytes()).hexdigest()[:16]}",
        "the demo",
        lambda folder: run_quietly("compiling the demo", [toolchain.build_jdk() / "bin/javac", "-d", folder, source]),
    )
