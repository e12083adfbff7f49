# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The kinds of board that QEMU can stand in for."""

from pathlib import Path
from typing import NamedTuple

from rvcrypto.console import UsageError

DEFAULT = "vcrypto"
# No profile: the CPU of a riscv64 machine itself.
HOST = "host"

# QEMU's plain rv64 has more than RV64GC, so every profile starts from the bare rv64i.
_GC = "m a f d c zicsr zifencei zicntr"


class _Kind(NamedTuple):
    """A row of profiles.txt."""

    name: str
    extensions: str
    vlen: str
    misaligned: str
    model: str
    core: str
    boards: str


_ROWS = [line.split("|") for line in Path(__file__).with_suffix(".txt").read_text().splitlines() if not line.startswith("#")]
_KINDS = {kind.name: kind for kind in (_Kind(*map(str.strip, row)) for row in _ROWS)}

NAMES = tuple(_KINDS)


class Profile(NamedTuple):
    name: str
    qemu_cpu: str

    @property
    def misaligned_access_is_slow(self) -> bool:
        """QEMU always reports it as fast, which these boards would not."""
        return _KINDS[self.name].misaligned == "slow"

    @property
    def model(self) -> str:
        """Empty if llvm-mca has none."""
        return _KINDS[self.name].model

    @property
    def core(self) -> str:
        return _KINDS[self.name].core


def parse(text: str) -> Profile:
    """Reads a name that QEMU's CPU options may follow, as in vcrypto,vlen=512."""
    name, *qemu_options = text.split(",")
    if name not in _KINDS:
        raise UsageError(f"unknown CPU profile '{name}'; choose one of {', '.join(NAMES)}")
    kind = _KINDS[name]
    options = [f"{extension}=true" for extension in f"{_GC} {kind.extensions}".split()]
    if int(kind.vlen):
        options += ["vext_spec=v1.0", f"vlen={kind.vlen}"]
    return Profile(name, ",".join(["rv64i", *options, *qemu_options]))
