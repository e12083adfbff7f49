# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Refuses native code that needs more of a CPU than the image says that it does."""

import re
from collections.abc import Iterable
from pathlib import Path

from rvcrypto import toolchain
from rvcrypto.console import LaunchError, run_quietly
from rvcrypto.image import c_tools

DEFAULT_MARCH = "rv64gc"

_RV64GC = "i m a f d c zicsr zifencei zmmul zaamo zalrsc zca zcd zicntr zihpm"
# Hints, and promises that add no instruction.
_HARMLESS = "zihintpause zihintntl zicbop zic64b ziccif ziccrse ziccamoa zicclsm za64rs za128rs zkt zvkt supm"
# What a name brings with it. The last part of a profile's name is left out, as in rva23u64.
_BASES = {
    "compatibility": "",
    "rv64gc": "",
    "rv64imafdc": "",
    "rv64gcv": "v",
    "rv64imafdcv": "v",
    "rva22": "zba zbb zbs zicbom zicboz zfhmin",
    "rva23": "rva22 v zvfhmin zvbb zicond zimop zcmop zcb zfa zawrs",
}
_IMPLIED = _BASES | {
    "v": "zve32x zve32f zve64x zve64f zve64d zvl32b zvl64b zvl128b",
    "zvbb": "zvkb",
    "zbc": "zbkc",
    "zkn": "zbkb zbkc zbkx zknd zkne zknh",
    "zvkn": "zvkb zvkned zvknha zvknhb",
}
# It only names three others, which stand beside it.
_SHORTHAND = "b"


def check(files: Iterable[Path], march: str) -> None:
    """A distribution may build everything for a later profile, as Ubuntu does for RVA23."""
    allowed = _closure([*_RV64GC.split(), *_HARMLESS.split(), _SHORTHAND, *march.lower().replace("u64", "").split("_")])
    for file in sorted(files):
        for tag in re.findall(r'Tag_RISCV_arch: "rv64(.*)"', c_tools.readelf("--arch-specific", file)):
            if beyond := [name for name in re.sub(r"\d+p\d+", "", tag).split("_") if name not in allowed]:
                raise LaunchError(
                    f"{file.name} is built for CPUs with {', '.join(beyond)}, which -march={march} does not promise. "
                    "Use a C compiler and a JDK that are built for less, such as Debian's, or raise -march"
                )


def check_compiler(march: str) -> None:
    """Every image takes the compiler's start-up code, so most refusals need no build."""
    check([Path(run_quietly("asking the C compiler", [toolchain.target_compiler(), "-print-file-name=crt1.o"]).strip())], march)


def of_base(march: str) -> list[str]:
    """The extensions that the first part of -march stands for."""
    base = march.lower().partition("_")[0].removesuffix("u64")
    if base not in _BASES:
        raise LaunchError(f"-march={march} is not known. It takes one of {', '.join(_BASES)}, and then any extensions, as in rv64gc_zba_zbb")
    return sorted(_closure([base]) - set(_BASES))


def _closure(names: list[str]) -> set[str]:
    return {*names, *(implied for name in names if name in _IMPLIED for implied in _closure(_IMPLIED[name].split()))}
