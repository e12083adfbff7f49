# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Says whose code lies at an address of the JVM, and where an iteration spent its instructions."""

import bisect
import re
from collections import Counter
from typing import NamedTuple

from rvcrypto.bench.qemu_log import Block, instruction_count

_NMETHOD = re.compile(r"^(\d+) (\d) \d+ ([^\s(]+).*\[0x\w+, (0x\w+) - (0x\w+)\]$", re.MULTILINE)
_BLOB = re.compile(r"^(0x\w+) (0x\w+) (.*)$", re.MULTILINE)
_TOP_TIER = "4"
_PROFILED_TIERS = ("2", "3")
_LISTED_SHARE = 0.95


class Code(NamedTuple):
    start: int
    end: int
    name: str
    # Tier 1 is not cold: trivial methods stay there under either JIT.
    cold: bool = False


_NATIVE = Code(0, 0, "native code")


def top_tier_compilations(code_list: str) -> set[str]:
    return {number for number, tier, *_ in _NMETHOD.findall(code_list) if tier == _TOP_TIER}


class CodeMap:
    def __init__(self, code_list: str, perf_map: str) -> None:
        """Takes the output of Compiler.codelist, which has the tiers, and of Compiler.perfmap, which has the stubs."""
        by_start: dict[int, Code] = {}
        for start, size, name in _BLOB.findall(perf_map):
            by_start[int(start, 16)] = Code(int(start, 16), int(start, 16) + int(size, 16), name, name == "Interpreter")
        for _, tier, name, start, end in _NMETHOD.findall(code_list):
            by_start[int(start, 16)] = Code(int(start, 16), int(end, 16), f"{name} (tier {tier})", tier in _PROFILED_TIERS)
        self._codes = sorted(by_start.values())

    def owner(self, block: Block) -> Code:
        code = self._codes[bisect.bisect_right(self._codes, block.address, key=lambda code: code.start) - 1]
        return code if code.start <= block.address < code.end else _NATIVE

    def by_owner(self, executions: Counter[Block]) -> Counter[Code]:
        counts: Counter[Code] = Counter()
        for block, times in executions.items():
            counts[self.owner(block)] += times * len(block.instructions)
        return counts

    def cold_share(self, executions: Counter[Block]) -> float:
        return sum(count for code, count in self.by_owner(executions).items() if code.cold) / instruction_count(executions)

    def listing(self, executions: Counter[Block], share: float = _LISTED_SHARE) -> list[str]:
        """Each method's share, then the hottest blocks of each in the order of their addresses."""
        total = instruction_count(executions)
        hottest, covered = [], 0
        for block in sorted(executions, key=lambda block: -executions[block] * len(block.instructions)):
            if covered < share * total:
                hottest.append(block)
                covered += executions[block] * len(block.instructions)
        owners = self.by_owner(executions).most_common()
        lines = [f"{count:9} {count / total:6.1%}  {code.name}" for code, count in owners]
        blocks: dict[Code, list[Block]] = {code: [] for code, _ in owners}
        for block in sorted(hottest, key=lambda block: block.address):
            blocks[self.owner(block)].append(block)
        for code, own in blocks.items():
            for block in own:
                times, length = executions[block], len(block.instructions)
                lines += ["", f"{code.name} +{block.address - code.start:#x}: {times} times {length}, {times * length / total:.1%}"]
                lines += [f"    {instruction.address:x}  {instruction.text}" for instruction in block.instructions]
        return lines
