# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Brings each operation to its steady state in one process, and counts the instructions of one call."""

import hashlib
import json
import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict

from rvcrypto import cache
from rvcrypto.bench import cycles, guest, programs, throughput
from rvcrypto.bench.operations import HUGE_SIZE, MESSAGE_SIZE, OPERATIONS, REFERENCE_SIZE, SIZELESS
from rvcrypto.bench.qemu_log import Block, instruction_count
from rvcrypto.bench.subjects import LIBRARIES, OURS, TITLES, Subject
from rvcrypto.console import LaunchError, say

# Raise it when a change here or in cycles.py moves the figures, so that the cache forgets the old ones.
_METHOD = 3
_OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "OPENSSL_riscvcap", "RVCRYPTO_LLVM")
_FIRST_ROUNDS = 4
_BYTES_A_ROUND, _MOST_CALLS_A_ROUND = 64 << 10, 1000
_CALLS_AGAIN = 2500
# For each attempt at a call that is still cold. Short calls are cheap, but GCM takes another path beyond 24 KiB.
_LARGEST_AGAIN = [1024] * 8 + [25 << 10] * 5
_MOST_COLD_SHARE = 0.01
_BY_BLOCKS = {each.name for each in OPERATIONS if each.by_blocks}
# Only calls this short can lose to HotSpot's, and then their cycles are a second opinion.
_CHEAP_TO_MODEL = 1800


class Shape(NamedTuple):
    size: int
    offset: int = 0


class Job(NamedTuple):
    subject: Subject
    operations: list[str]
    shapes: list[Shape]
    with_cycles: bool


class Figure(TypedDict):
    """One call. The cost of an empty call between the markers is taken off."""

    operation: str
    size: int
    offset: int
    instructions: int
    cycles: NotRequired[int | None]
    least_cycles: NotRequired[int]
    allocated_bytes: NotRequired[int]


class Run(TypedDict):
    subject: str
    cpu: str
    disabled: str
    model: str
    version: str
    kernels: str
    figures: list[Figure]


def run(job: Job, *, fresh: bool, listings: Path | None) -> Run:
    """A job is measured once for given code, and then read from the cache."""
    command = job.subject.command()
    settings = command + [os.environ[name] for name in _OPTION_VARIABLES if name in os.environ]
    key = hashlib.sha256(repr((_METHOD, settings, job[1:], programs.fingerprint(job.subject.code()))).encode()).hexdigest()[:16]
    saved = cache.directory() / f"bench-results/{key}.json"
    title = f"{job.subject.cpu}, {TITLES[job.subject.name]}" + (f" without {job.subject.disabled}" if job.subject.disabled else "")
    if saved.is_file() and not fresh:
        say(f"{title}: unchanged since it was last measured")
        known: Run = json.loads(saved.read_text())
        return known
    say(f"{title}: starting")
    with tempfile.TemporaryDirectory(prefix="rvcrypto-bench-") as folder, guest.start(command, Path(folder)) as program:
        result = _Session(job, program, listings).measure(title)
    saved.parent.mkdir(exist_ok=True)
    partial = saved.with_suffix(f".{time.time_ns()}")
    partial.write_text(json.dumps(result))
    partial.replace(saved)
    return result


class _Session:
    def __init__(self, job: Job, program: guest.Guest, listings: Path | None) -> None:
        self._job = job
        self._subject = job.subject
        self._program = program
        self._listings = listings
        self._model = job.subject.profile.model
        program.ask("load nothing")
        empty = self._trace(Shape(0))
        self._empty_instructions = _length(empty)
        self._empty_cycles = (cycles.of_run(empty, self._model) or 0) if job.with_cycles else 0

    def measure(self, title: str) -> Run:
        subject, names = self._subject, self._job.operations
        usual = [shape for shape in self._job.shapes if shape.size < HUGE_SIZE]
        figures: list[Figure] = []
        for number, name in enumerate(names, 1):
            self._program.ask(f"load {name}")
            traces = self._warmed_trace(name) if name in SIZELESS else self._steady_traces(name, usual)
            figures += [self._figure(name, shape, trace) for shape, trace in traces.items()]
            say(f"{title}: {name} ({number} of {len(names)}, {self._program.cpu_seconds():.0f} CPU seconds so far)")
        # These come last, as their rare paths throw away compiled code. What then runs cold is lost in their size.
        for shape in (shape for shape in self._job.shapes if shape not in usual):
            say(f"{title}: {shape.size} bytes")
            for name in (name for name in names if name not in _BY_BLOCKS and name not in SIZELESS):
                self._program.ask(f"load {name}")
                # A compilation that the traced call set off would fill the log.
                self._call(shape, 4 if subject.is_jvm else 0)
                figures.append(self._figure(name, shape, self._trace(shape, calls=1)))
        kernels = "" if subject.name == LIBRARIES else self._program.ask("kernels").strip()
        if subject.name in OURS and subject.disabled != "all" and not kernels:
            raise LaunchError(f"{title} ran without its kernels")
        version = " ".join(self._program.ask("vm VM.version").split())
        cpu = subject.cpu
        return Run(subject=subject.name, cpu=cpu, disabled=subject.disabled, model=self._model, version=version, kernels=kernels, figures=figures)

    def _warmed_trace(self, name: str) -> dict[Shape, list[Block]]:
        shape = Shape(MESSAGE_SIZE)
        self._call(shape, SIZELESS[name] if self._subject.is_jvm else 1)
        if self._subject.name != LIBRARIES:
            self._program.wait_for_compilers()
        trace = self._trace(shape)
        self._list(name, shape, trace)
        return {shape: trace}

    def _steady_traces(self, name: str, shapes: list[Shape]) -> dict[Shape, list[Block]]:
        if not self._subject.is_jvm:
            traces = {shape: self._trace(shape) for shape in shapes}
            for shape, trace in traces.items():
                self._list(name, shape, trace)
            return traces
        # The sizes take turns, so that the JIT sees the paths of all before it compiles any. Short calls make the callers hot cheaply.
        for _ in range(_FIRST_ROUNDS):
            for shape in [Shape(16), Shape(64), *(shape for shape in shapes if shape.size > 64)]:
                self._call(shape, max(2, min(_MOST_CALLS_A_ROUND, _BYTES_A_ROUND // shape.size)))
        steady: dict[Shape, list[Block]] = {}
        for largest in _LARGEST_AGAIN:
            self._program.wait_for_compilers()
            traces = {shape: self._trace(shape) for shape in shapes if shape not in steady}
            code = self._program.code_map()
            for shape, trace in traces.items():
                if code.cold_share(Counter(trace)) <= _MOST_COLD_SHARE:
                    steady[shape] = trace
                    self._list(name, shape, trace)
            cold = [shape for shape in shapes if shape not in steady]
            if not cold:
                # An intrinsic comes with its compiled caller. Until then a long call spends 99% in the JDK's own hot loop, and passes for warm.
                for shape in (shape for shape in shapes if shape not in traces):
                    if _length(again := self._trace(shape)) < _length(steady[shape]):
                        steady[shape] = again
                        self._list(name, shape, again)
                return {shape: steady[shape] for shape in shapes}
            for size in sorted({min(shape.size, largest) for shape in cold}):
                self._call(Shape(size), _CALLS_AGAIN)
        hottest = next(owner for owner, _ in code.by_owner(Counter(traces[cold[0]])).most_common() if owner.cold)
        raise LaunchError(f"{name} has no steady state at {cold[0].size} bytes: it still runs {hottest.name}")

    def _list(self, name: str, shape: Shape, trace: list[Block]) -> None:
        if self._listings and self._subject.name != LIBRARIES:
            code = self._program.code_map() if self._subject.is_jvm else self._program.symbol_map(programs.image())
            file = f"{self._subject.cpu}-{self._subject.name}-{name}-{shape.size}+{shape.offset}.txt"
            (self._listings / file).write_text("\n".join(code.listing(Counter(trace), share=1)) + "\n")

    def _call(self, shape: Shape, times: int) -> None:
        self._program.ask(f"data {shape.offset} {shape.size}")
        self._program.ask(f"run {times}")

    def _trace(self, shape: Shape, calls: int = 2) -> list[Block]:
        """The shorter of two calls, since one may have to fetch memory for the allocator."""
        self._call(shape, 1)
        return min(self._program.runs(calls), key=_length)

    def _figure(self, name: str, shape: Shape, trace: list[Block]) -> Figure:
        figure = Figure(operation=name, size=shape.size, offset=shape.offset, instructions=_length(trace) - self._empty_instructions)
        is_reference = shape == Shape(REFERENCE_SIZE)
        if self._job.with_cycles and (is_reference or name in SIZELESS or (self._subject.is_jvm and figure["instructions"] < _CHEAP_TO_MODEL)):
            total = cycles.of_run(trace, self._model)
            figure["cycles"] = total and total - self._empty_cycles
        if self._job.with_cycles and (is_reference or name in SIZELESS) and (core := self._subject.profile.core):
            figure["least_cycles"] = throughput.least_cycles(cycles.listing_of(trace), throughput.CORES[core])
        if is_reference and self._subject.is_jvm:
            self._call(shape, 1)
            figure["allocated_bytes"] = min(int(self._program.ask("allocated")) for _ in range(2))
        return figure


def _length(trace: list[Block]) -> int:
    return instruction_count(Counter(trace))
