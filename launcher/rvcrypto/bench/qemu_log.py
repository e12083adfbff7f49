# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Turns QEMU's instruction log on and off, and reads from it what one thread executed between two markers."""

import os
import re
import struct
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rvcrypto.console import LaunchError

# Log items that print next to nothing, and whose mask is easy to find in QEMU's data. QEMU adds bit 15 by itself.
IDLE_ITEMS = "pcall,fpu,vpu,invalid_mem"
_IDLE_MASK = 1 << 6 | 1 << 17 | 1 << 21 | 1 << 23 | 1 << 15
# in_asm, exec and nochain.
_LISTING_MASK = 1 << 1
_TRACE_MASK = _LISTING_MASK | 1 << 5 | 1 << 13
_SETTLING_PAUSES, _PAUSE_SECONDS = 500, 0.002

_BEGIN, _END, _WITHOUT_RD = 0x7EC7A037, 0x7EC7B037, 0xFFFFF07F
_INSTRUCTION = re.compile(r"0x([0-9a-f]+):\s+([0-9a-f]+)\s+(.*)")


class LogSwitch:
    """QEMU's user mode cannot start to log late, and a log of the warm-up would take hours. So this sets the mask as a debugger would."""

    def __init__(self, child: int) -> None:
        self._memory = f"/proc/{child}/mem"
        self._threads = Path(f"/proc/{child}/task")
        needle = re.compile(re.escape(struct.pack("<I", _IDLE_MASK)))
        found: list[int] = []
        with open(self._memory, "rb", buffering=0) as memory:
            for low, high in _data_segments(child):
                found += [low + hit.start() for hit in needle.finditer(os.pread(memory.fileno(), high - low, low)) if hit.start() % 4 == 0]
        if len(found) != 1:
            raise LaunchError("cannot identify the log mask of this QEMU")
        self._address = found[0]

    def turn(self, *, on: bool) -> None:
        if on:
            self._write(_TRACE_MASK)
            return
        # Another thread may be about to translate a block for tracing. Unless that is still listed, a later trace runs it unknown.
        self._write(_LISTING_MASK)
        for _ in range(_SETTLING_PAUSES):
            if not any(map(_is_running, self._threads.iterdir())):
                break
            time.sleep(_PAUSE_SECONDS)
        self._write(_IDLE_MASK)

    def _write(self, mask: int) -> None:
        with open(self._memory, "r+b", buffering=0) as memory:
            os.pwrite(memory.fileno(), struct.pack("<I", mask), self._address)


def _is_running(thread: Path) -> bool:
    try:
        return (thread / "stat").read_text().rpartition(") ")[2].startswith("R")
    except (FileNotFoundError, ProcessLookupError):
        return False


def _data_segments(pid: int) -> Iterator[tuple[int, int]]:
    """The executable's .data, and the .bss that follows it."""
    executable, data_end = os.readlink(f"/proc/{pid}/exe"), None
    for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
        span, permissions, *rest = line.split(maxsplit=5)
        low, high = (int(part, 16) for part in span.split("-"))
        if permissions.startswith("rw") and (rest[-1] == executable or low == data_end):
            yield low, high
            data_end = high if rest[-1] == executable else None


class Instruction(NamedTuple):
    address: int
    word: int
    text: str


@dataclass(eq=False)
class Block:
    """What QEMU translates at once: straight code up to the first jump."""

    instructions: list[Instruction]
    marker: int | None = None

    @property
    def address(self) -> int:
        return self.instructions[0].address


def instruction_count(executions: Counter[Block]) -> int:
    return sum(len(block.instructions) * times for block, times in executions.items())


class LogReader:
    """QEMU lists a block only when it translates it, so one reader must see the whole log."""

    def __init__(self) -> None:
        self._not_yet_run: dict[int, Block] = {}
        self._latest: dict[int, Block] = {}
        self._by_host_address: dict[str, Block] = {}

    def runs(self, lines: Iterable[str]) -> Iterator[list[Block]]:
        """The blocks that ran between a thread's two markers, for each such pair."""
        for thread in self._threads(lines):
            run: list[Block] | None = None
            for block in thread:
                if block and block.marker == _BEGIN:
                    run = []
                elif run is None:
                    continue
                elif block is None:
                    raise LaunchError("a block ran between the markers that QEMU never listed")
                elif block.marker == _END:
                    yield run
                    run = None
                else:
                    run.append(block)

    def _threads(self, lines: Iterable[str]) -> Iterable[list[Block | None]]:
        threads: dict[str, list[Block | None]] = {}
        last_runner: dict[str, list[Block | None]] = {}
        # Nearly every line repeats an earlier one, and means the same until QEMU next translates.
        repeats: dict[str, tuple[list[Block | None], str, Block | None]] = {}
        block = Block([])
        for line in lines:
            if known := repeats.get(line):
                known[0].append(known[2])
                last_runner[known[1]] = known[0]
            elif line.startswith("Trace ") and line.endswith("\n"):
                _, thread, host, state = line.split()[:4]
                address = int(state.split("/")[1], 16)
                if fresh := self._not_yet_run.pop(address, None):
                    self._by_host_address[host] = self._latest[address] = fresh
                elif host not in self._by_host_address and address in self._latest:
                    # Two threads translated this address at once, and the other ran first.
                    self._by_host_address[host] = self._latest[address]
                threads.setdefault(thread, []).append(self._by_host_address.get(host))
                last_runner[host] = threads[thread]
                repeats[line] = threads[thread], host, self._by_host_address.get(host)
            elif line.startswith("IN:"):
                block = Block([])
            elif match := _INSTRUCTION.match(line):
                word = int(match[2], 16)
                block.instructions.append(Instruction(int(match[1], 16), word, " ".join(match[3].split())))
                if word & _WITHOUT_RD in (_BEGIN, _END):
                    block.marker = word & _WITHOUT_RD
                self._not_yet_run[block.address] = block
                repeats.clear()
            elif line.startswith("Stopped execution of TB chain before") and (host := line.split()[6]) in last_runner:
                # It was logged, but did not run.
                last_runner.pop(host).pop()
        return threads.values()
