# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Whose code is counted: rvcrypto in its three ways to run, and the peers."""

from pathlib import Path
from typing import NamedTuple

from rvcrypto import jvm, process, product, profiles, toolchain
from rvcrypto.bench import guest, programs

OURS = ("crypto", "graal", "image")
STOCK, STOCK_ZVK, LIBRARIES = "stock", "stock-zvk", "c"
PEERS = (STOCK, STOCK_ZVK, LIBRARIES)
TITLES = {
    "crypto": "--jit crypto",
    "graal": "--jit graal",
    "image": "native image",
    STOCK: "stock JVM",
    STOCK_ZVK: "stock JVM, Zvk flags",
    LIBRARIES: "OpenSSL or zlib",
}

_ZVK_FLAGS = ("-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-XX:+UseZvkn", "-XX:+UseZvbb", "-XX:+UseZvbc")


class Subject(NamedTuple):
    name: str
    # As for --cpu.
    cpu: str
    # As for -Drvcrypto.disable.
    disabled: str = ""

    @property
    def profile(self) -> profiles.Profile:
        return profiles.parse(self.cpu)

    @property
    def is_jvm(self) -> bool:
        return self.name not in ("image", LIBRARIES)

    @property
    def applies(self) -> bool:
        """HotSpot ignores the Zvk flags on a CPU without vector AES."""
        return self.name != STOCK_ZVK or "zvkned=true" in self.profile.qemu_cpu

    def command(self) -> list[str]:
        """QEMU comes first."""
        if self.name == LIBRARIES:
            return [str(toolchain.qemu()), "-L", str(programs.peer_sysroot()), "-cpu", self.profile.qemu_cpu, str(programs.peers())]
        properties = [programs.tls_option(), *([f"-Drvcrypto.disable={self.disabled}"] if self.disabled else [])]
        if self.name == "image":
            return [*process.image_command(self.profile, str(programs.image())), *properties]
        machine = jvm.Jvm(self.profile, self.name if self.name in jvm.JITS else "off")
        options = [*guest.JVM_OPTIONS, f"-XX:CompileCommand=dontinline,{programs.PACKAGE}.Counted::mark*", programs.OPEN_POLY1305, *properties]
        options += _ZVK_FLAGS if self.name == STOCK_ZVK else []
        return [*machine.stock_command(), *machine.flags(), *options, "-cp", str(programs.classes()), f"{programs.PACKAGE}.CountedOnHotSpot"]

    def code(self) -> list[Path]:
        """The files whose change can move the figures, and which the command does not already name by their contents."""
        if self.name == LIBRARIES:
            return sorted((programs.peer_sysroot() / "usr/lib/riscv64-linux-gnu").glob("lib[cz]*.so.[13]"))
        return [toolchain.target_jdk() / "release", *([product.current().runtime_jar] if self.name in OURS else [])]
