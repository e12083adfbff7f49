# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Modelled cycles: llvm-mca's estimate for one pass over the instructions that a call executed."""

import bisect
import itertools
import os
import re
import shutil
import subprocess
from pathlib import Path

from rvcrypto import cache
from rvcrypto.bench.qemu_log import Block
from rvcrypto.console import LaunchError, run_quietly

_LLVM = "22"
_DECODED = "m a f d c v zba zbb zbs zbc zbkb zbkx zknd zkne zknh zicond zcb zfa zfh zvbb zvbc zvkg zvkned zvknhb"
_FEATURES = "-mattr=" + ",".join(f"+{name}" for name in _DECODED.split())
# llvm-mca takes time in the square of the number of vsetvli, so it gets pieces. Each is charged what it adds to the code that leads to it.
_PIECE, _LEAD_IN = 2000, 300
_MOST_PIECES = 40
# A few pieces would miss or overrate vector code that comes in bursts among scalar code.
_MOST_PIECES_WITH_BURSTS = 250
# HotSpot writes this illegal instruction over the entry of code that it has dropped.
_TRAP, _NOP = 0xFFFFFFFF, 0x13


def tools() -> Path:
    """The folder of llvm-mc and llvm-mca. Debian's LLVM is too old for the models."""
    if chosen := os.environ.get("RVCRYPTO_LLVM"):
        if not all(shutil.which(name, path=chosen) for name in ("llvm-mc", "llvm-mca")):
            raise LaunchError(f"RVCRYPTO_LLVM is {chosen}, which lacks llvm-mc or llvm-mca")
        return Path(chosen).absolute()

    def install(folder: Path) -> None:
        conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not conda:
            raise LaunchError(f"modelled cycles need LLVM {_LLVM}: install micromamba, name LLVM's bin folder in RVCRYPTO_LLVM, or give --no-cycles")
        run_quietly("fetching LLVM", [conda, "create", "-q", "-y", "-p", folder / "env", "-c", "conda-forge", f"llvm-tools={_LLVM}"])

    return cache.entry(f"llvm-{_LLVM}", f"LLVM {_LLVM}", install) / "env/bin"


def of_run(run: list[Block], model: str) -> int | None:
    """None if there is no model, or it lacks an instruction. A long run is estimated from pieces at even distances."""
    if not model:
        return None
    listing = listing_of(run, model)
    distinct = set(listing)
    # The model cannot see the register group that a vsetvl chooses.
    if any(line.startswith("vsetvl ") for line in distinct):
        return None
    vtypes = [at for at, line in enumerate(listing) if line[:4] == "vset"] if any(line[:4] == "vset" for line in distinct) else []
    starts = list(range(0, len(listing), _PIECE))
    vector_share = sum(line[0] == "v" for line in listing) / len(listing) if vtypes else 0
    most = _MOST_PIECES_WITH_BURSTS if 0.02 < vector_share < 0.2 else _MOST_PIECES
    if len(starts) > most:
        starts = [(2 * i + 1) * (len(listing) - _PIECE) // (2 * most) for i in range(most)]
    regions = []
    for start in starts:
        first = max(0, start - _LEAD_IN)
        vtype = [listing[at] for at in vtypes[: bisect.bisect_left(vtypes, first)][-1:]]
        lead = ["nop", *vtype, *listing[first:start]]
        regions += [lead, lead + listing[start : start + _PIECE]]
    totals = _mca(regions, model)
    if totals is None:
        return None
    modelled = sum(map(len, regions[1::2])) - sum(map(len, regions[::2]))
    return round((sum(totals[1::2]) - sum(totals[::2])) * len(listing) / modelled)


def listing_of(run: list[Block], model: str = "") -> list[str]:
    """A line for each instruction that ran."""
    text = _disassemble({each.word for block in set(run) for each in block.instructions}, model)
    lines = {block: [text[each.word] for each in block.instructions] for block in set(run)}
    return list(itertools.chain.from_iterable(map(lines.__getitem__, run)))


def _mca(regions: list[list[str]], model: str) -> list[int] | None:
    source = "".join("\n".join(["# LLVM-MCA-BEGIN", *region, "# LLVM-MCA-END\n"]) for region in regions)
    options = ["-mtriple=riscv64", f"-mcpu={model}", _FEATURES, "-iterations=1", "-call-latency=1", "-all-views=false", "-summary-view"]
    done = subprocess.run([tools() / "llvm-mca", *options], input=source, capture_output=True, text=True, check=False)
    if "note: instruction:" in done.stderr:
        return None
    counts = re.findall(r"Instructions:\s+(\d+)\s+Total Cycles:\s+(\d+)", done.stdout)
    if done.returncode != 0 or [int(count) for count, _ in counts] != [len(region) for region in regions]:
        raise LaunchError(f"llvm-mca failed for {model}: {done.stderr[:300]}")
    return [int(total) for _, total in counts]


def _disassemble(words: set[int], model: str) -> dict[int, str]:
    legal = (_NOP if word == _TRAP else word for word in words)
    source = "\n".join(" ".join(map(hex, word.to_bytes(4 if word & 3 == 3 else 2, "little"))) for word in legal)
    command: list[str | Path] = [tools() / "llvm-mc", "--disassemble", "-triple=riscv64", _FEATURES]
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines() if ".text" not in line]
    if done.stderr or len(lines) != len(words):
        raise LaunchError(f"llvm-mc cannot decode the trace: {done.stderr[:300]}")
    return {word: _stand_in(line, model) for word, line in zip(words, lines, strict=True)}


def _stand_in(line: str, model: str) -> str:
    """No model has fences. The P670 has no Zbc, which the few steps after a vector CRC use, so its multiplier stands in."""
    if line.startswith("fence"):
        return "nop"
    return re.sub(r"^clmul[hr]? ", "mul ", line) if model == "sifive-p670" else line
