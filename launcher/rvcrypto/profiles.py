# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The kinds of board that QEMU can stand in for."""

from typing import NamedTuple

from rvcrypto.console import UsageError

DEFAULT = "vcrypto"
# No profile: the CPU of a riscv64 machine itself.
HOST = "host"

# QEMU's plain rv64 has more than RV64GC, so every profile starts from the bare rv64i.
_GC = "m a f d c zicsr zifencei zicntr"
_U74 = f"{_GC} zba zbb"
_EXTENSIONS = {
    "gc": _GC,
    "u74": _U74,
    "scalar": f"{_U74} zbs zbc zbkb zkn",
    "v": f"{_U74} zbs zbc v",
    "rva23": f"{_U74} zbs zicond v zvkb zvbb",
    "vcrypto": f"{_U74} zbs zbc v zvkb zvbb zvbc zvkg zvkned zvknhb",
}
_VLEN = {"v": 256, "rva23": 128, "vcrypto": 128}

NAMES = tuple(_EXTENSIONS)


class Profile(NamedTuple):
    name: str
    qemu_cpu: str

    @property
    def misaligned_access_is_slow(self) -> bool:
        """QEMU always reports it as fast, which these boards would not."""
        return self.name in ("gc", "u74")


def parse(text: str) -> Profile:
    """Reads a name that QEMU's CPU options may follow, as in vcrypto,vlen=512."""
    name, *qemu_options = text.split(",")
    if name not in _EXTENSIONS:
        raise UsageError(f"unknown CPU profile '{name}'; choose one of {', '.join(NAMES)}")
    options = [f"{extension}=true" for extension in _EXTENSIONS[name].split()]
    if name in _VLEN:
        options += ["vext_spec=v1.0", f"vlen={_VLEN[name]}"]
    return Profile(name, ",".join(["rv64i", *options, *qemu_options]))
