# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Brings each program to its steady state under one JIT, and counts the instructions of one iteration."""

import tempfile
from pathlib import Path
from typing import TypedDict

from rvcrypto import jvm, profiles, toolchain
from rvcrypto.bench import guest
from rvcrypto.bench.code_map import top_tier_compilations
from rvcrypto.bench.programs import SOURCES
from rvcrypto.bench.qemu_log import instruction_count
from rvcrypto.console import LaunchError, run_quietly, say

PROGRAMS = ("Sieve", "Matrix", "Trees", "Maps", "Sorting", "Regex", "Formatting", "Streams")

_BATCH = 250
# HotSpot sends no method to the top tier before 600 profiled calls, however long it loops.
_LEAST_ITERATIONS = 1000
_MOST_ITERATIONS = 12_000
_MOST_COLD_SHARE = 0.01
_TRACED_ITERATIONS = 3


class Measurement(TypedDict):
    instructions: int
    samples: list[int]
    cold_share: float
    warm_up_iterations: int
    warm_up_cpu_seconds: float
    listing: list[str]


class Side(TypedDict):
    jit: str
    cpu: str
    options: list[str]
    start_cpu_seconds: float
    peak_mebibytes: int
    programs: dict[str, Measurement]


def side(jit: str, cpu: str, programs: list[str], options: list[str]) -> Side:
    if jit not in jvm.JITS:
        raise LaunchError(f"the launcher has no --jit {jit}")
    with tempfile.TemporaryDirectory(prefix="rvcrypto-jit-") as folder, guest.start(_command(jit, cpu, options, folder), Path(folder)) as vm:
        vm.wait_for_compilers()
        start = vm.cpu_seconds()
        measured = {}
        for name in programs:
            measured[name] = result = _steady_state(vm, name)
            say(f"--jit {jit}, {name}: {result['instructions']} instructions, after {result['warm_up_cpu_seconds']} s of warm-up")
        return Side(jit=jit, cpu=cpu, options=options, start_cpu_seconds=start, peak_mebibytes=vm.peak_mebibytes(), programs=measured)


def _command(jit: str, cpu: str, options: list[str], folder: str) -> list[str]:
    machine = jvm.Jvm(profiles.parse(cpu), jit)
    sources = sorted((Path(__file__).parent / "programs").glob("*.java"))
    javac = toolchain.build_jdk() / "bin/javac"
    run_quietly("compiling the programs", [javac, "-Xlint:all", "-Werror", "-sourcepath", SOURCES, "-d", folder, *sources])
    interpreted = [f"-XX:CompileCommand=exclude,Driver::{name}" for name in ("iterate", "main")]
    return [*machine.stock_command(), *machine.flags(), *guest.JVM_OPTIONS, *interpreted, *options, "-cp", folder, "Driver"]


def _steady_state(vm: guest.Guest, name: str) -> Measurement:
    start = vm.cpu_seconds()
    vm.ask(f"load {name}")
    compiled: set[str] = set()
    detail = "the top tier is still compiling"
    next_trace = _LEAST_ITERATIONS
    for iterations in range(_BATCH, _MOST_ITERATIONS + 1, _BATCH):
        vm.ask(f"run {_BATCH}")
        vm.wait_for_compilers()
        if iterations + _BATCH < next_trace:
            continue
        before, compiled = compiled, top_tier_compilations(vm.ask("vm Compiler.codelist"))
        if iterations < next_trace or compiled - before:
            continue
        warm = vm.cpu_seconds()
        traced = sorted(vm.trace(_TRACED_ITERATIONS), key=instruction_count)
        median, code = traced[len(traced) // 2], vm.code_map()
        if (cold := code.cold_share(median)) <= _MOST_COLD_SHARE:
            return Measurement(
                instructions=instruction_count(median),
                samples=[instruction_count(each) for each in traced],
                cold_share=round(cold, 4),
                warm_up_iterations=iterations,
                warm_up_cpu_seconds=round(warm - start, 1),
                listing=code.listing(median),
            )
        hottest = next(owner for owner, _ in code.by_owner(median).most_common() if owner.cold)
        detail = f"{cold:.1%} of its instructions are below the top tier, most in {hottest.name}"
        # Tracing is not warm-up.
        start += vm.cpu_seconds() - warm
        next_trace = iterations * 3 // 2
    raise LaunchError(f"{name} has no steady state after {_MOST_ITERATIONS} iterations: {detail}")
