# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""A second estimate of cycles: the least that a real core's throughput allows. It knows no latencies, so a chain of dependent steps takes longer."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Core(NamedTuple):
    """Cycles an instruction. Those of vectors are at LMUL 1, and grow with it."""

    # Measured, by camel-cdr/rvv-bench-results. A gather's cost grows with the square of LMUL.
    gather: int
    multiply_64: int
    # Measured for vghsh and vclmul, and assumed for the other vector crypto.
    crypto: int
    # Assumed, as is one cycle for every other vector instruction.
    issue: float


CORES = {"X60": Core(gather=4, multiply_64=4, crypto=2, issue=1 / 2), "X100": Core(gather=2, multiply_64=4, crypto=2, issue=1 / 4)}


def least_cycles(listing: Iterable[str], core: Core) -> int:
    """The busier of the front end and the vector unit sets the pace."""
    instructions = vector_cycles = 0
    width, group = 8, 1
    for line in listing:
        instructions += 1
        if not line.startswith("v"):
            continue
        if vtype := re.match(r"vseti?vli .* e(\d+), m(f?)(\d)", line):
            width, group = int(vtype[1]), 1 if vtype[2] else int(vtype[3])
        elif not line.startswith("vsetvl "):
            vector_cycles += _vector_cycles(line.partition(" ")[0], width, group, core)
    return round(max(instructions * core.issue, vector_cycles))


def _vector_cycles(name: str, width: int, group: int, core: Core) -> int:
    if whole_registers := re.match(r"v(?:mv|l|s)(\d)r", name):
        return int(whole_registers[1])
    if name in ("vrgather.vv", "vrgatherei16.vv"):
        return core.gather * group * group
    if name.startswith(("vghsh", "vgmul", "vclmul", "vaes", "vsha2")):
        return core.crypto * group
    if name.startswith(("vmul", "vmacc", "vmadd", "vnms")) and width == 64:
        return core.multiply_64 * group
    return group * (2 if name.startswith(("vw", "vnsr")) else 1)
