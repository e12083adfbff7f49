# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto bench`: picks the jobs, and writes their results."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from rvcrypto import jvm, product, profiles
from rvcrypto.bench import charts, counting, cycles, jmh, manual, measured, operations, processes, results, speed, tables
from rvcrypto.bench.arguments import Parser, some_of
from rvcrypto.bench.counting import Job, Run, Shape
from rvcrypto.bench.on_board import JOBS
from rvcrypto.bench.operations import GROUPS, HUGE_SIZE, ODD_OFFSET, OPERATIONS, REFERENCE_SIZE, SIZES, WORKLOAD_SIZES, WORKLOADS
from rvcrypto.bench.subjects import LIBRARIES, OURS, PEERS, TITLES, Subject
from rvcrypto.console import UsageError, say


def run(machine: jvm.Jvm, launcher_options: dict[str, str], words: list[str]) -> int:
    match words:
        case ["speed", *arguments]:
            return speed.run(machine, arguments)
        case ["bench", "--jmh", *arguments]:
            return jmh.run(machine, arguments)
    options = parse(words[1:])
    if "--jit" in launcher_options and not options.subjects:
        options.subjects = [name for name in OURS if name == machine.jit] + ([] if options.ablate and machine.jit != "off" else list(PEERS))
    if options.measured:
        if "--cpu" not in launcher_options:
            raise UsageError("--measured needs the profile that is like the board, as in rvcrypto --cpu u74 bench --measured FILE")
        print(measured.table(options.measured, profiles.parse(launcher_options["--cpu"]).name, manual.kept()), end="")
        return 0
    if options.processes:
        return _whole_processes(launcher_options.get("--cpu"), options)
    return _count(launcher_options.get("--cpu"), options)


def _whole_processes(cpu: str | None, options: argparse.Namespace) -> int:
    jits = [name for name in options.subjects or ["crypto"] if name in jvm.JITS]
    if not jits or options.ablate or options.sizes or options.report or options.listings or (cpu is not None and options.profiles):
        raise UsageError("--processes takes names of jobs, --cpu or --profiles, the subjects crypto and graal, and --output")
    costs = processes.run([cpu] if cpu is not None else options.profiles or [profiles.DEFAULT], jits, options.filters, options.output)
    if options.manual:
        manual.update([], costs)
    say(f"wrote processes.json and processes.md in {options.output}")
    return 0


def _count(cpu: str | None, options: argparse.Namespace) -> int:
    jobs = [] if options.report else plan(cpu, options)
    runs = [each for file in options.report or [] for each in results.read(file)]
    listings = options.output / "listings" if options.listings else None
    (listings or options.output).mkdir(parents=True, exist_ok=True)
    if any(job.with_cycles for job in jobs):
        cycles.tools()
    for number, job in enumerate(jobs, 1):
        say(f"run {number} of {len(jobs)}")
        runs.append(counting.run(job, fresh=options.fresh or options.listings, listings=listings))
    print(_write(runs, options.output), end="")
    if options.manual:
        manual.update(runs, {})
    say(f"wrote results.json, tables.md and the charts in {options.output}")
    return 0


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="rvcrypto bench",
        description="Counts the instructions of one call under QEMU, and models its cycles. A finished run is kept until its code changes.",
        epilog="rvcrypto [--cpu PROFILE] [--jit MODE] bench --jmh [JMH_ARGS...] runs the JMH benchmarks instead.",
    )
    parser.add_argument("filters", nargs="*", metavar="OPERATION", help=f"part of a name among {', '.join(each.name for each in OPERATIONS)}")
    parser.add_argument("--profiles", type=some_of(profiles.NAMES), metavar="NAME,...", help="default: that of --cpu, or else all")
    parser.add_argument("--subjects", type=some_of(TITLES), metavar="NAME,...", help=f"of {', '.join(TITLES)} (default: all that --jit allows)")
    parser.add_argument("--sizes", type=_sizes, metavar="BYTES,...", help=f"default: {', '.join(map(str, SIZES))}, and 2 MiB for rvcrypto")
    parser.add_argument("--ablate", action="store_true", help=f"run the workloads {' and '.join(WORKLOADS)} without each group of intrinsics")
    parser.add_argument("--processes", action="store_true", help=f"count whole processes on an emulated board: {', '.join(JOBS)}")
    parser.add_argument("--no-cycles", action="store_true", help="only count, which needs no LLVM")
    parser.add_argument("--fresh", action="store_true", help="measure again what has not changed")
    parser.add_argument("--listings", action="store_true", help="also write where each call in Java spent its instructions")
    parser.add_argument("--report", nargs="+", type=Path, metavar="JSON", help="measure nothing, and join these earlier results")
    parser.add_argument("--measured", type=Path, metavar="JSON", help="print a board's speed --json beside the manual's figures for --cpu")
    parser.add_argument("--manual", action="store_true", help="also keep the figures in bench/figures, and write the manual's tables from there")
    parser.add_argument("--output", type=Path, default=product.TARGET / "bench", metavar="FOLDER", help="default: target/bench")
    return parser.parse_intermixed_args(arguments)


def plan(cpu: str | None, options: argparse.Namespace) -> list[Job]:
    if cpu is not None and options.profiles:
        raise UsageError("give --cpu or --profiles, not both")
    cpus = [cpu] if cpu is not None else options.profiles or ([profiles.DEFAULT] if options.ablate else profiles.NAMES)
    names = options.subjects or (["crypto"] if options.ablate else TITLES)
    subjects = [Subject(name, each) for each in cpus for name in names]
    jobs = [job for each in subjects if each.applies for job in (_ablation if options.ablate else _comparison)(each, options) if job.operations]
    if not jobs:
        raise UsageError("none of these subjects runs these operations on these profiles")
    return jobs


def _comparison(subject: Subject, options: argparse.Namespace) -> Iterator[Job]:
    picked = operations.matching(options.filters, (each.name for each in OPERATIONS))
    names = [each.name for each in OPERATIONS if each.name in picked and (each.library or subject.name != LIBRARIES)]
    shapes = [Shape(size) for size in options.sizes or SIZES]
    if subject.name in OURS and not options.sizes:
        shapes += [Shape(REFERENCE_SIZE, ODD_OFFSET), Shape(HUGE_SIZE)]
    yield Job(subject, names, shapes, not options.no_cycles)


def _ablation(subject: Subject, options: argparse.Namespace) -> Iterator[Job]:
    if subject.name not in OURS:
        raise UsageError(f"--ablate takes the subjects {', '.join(OURS)}")
    shapes = [Shape(size) for size in options.sizes or WORKLOAD_SIZES]
    # Each workload has a JVM to itself. One that ran before it would change what the JIT inlines, by more than some groups are worth.
    for workload in operations.matching(options.filters, WORKLOADS):
        for disabled in ("", *(GROUPS[group] for group in WORKLOADS[workload]), "all"):
            yield Job(subject._replace(disabled=disabled), [workload], shapes, with_cycles=False)


def _sizes(text: str) -> list[int]:
    if not all(word.isdecimal() and 0 < int(word) <= HUGE_SIZE and int(word) % 16 == 0 for word in text.split(",")):
        raise argparse.ArgumentTypeError(f"a size is a multiple of 16, from 16 to {HUGE_SIZE}")
    return sorted(set(map(int, text.split(","))))


def _write(runs: list[Run], folder: Path) -> str:
    """Returns the tables."""
    figures = results.Results(runs)
    (folder / "results.json").write_text(json.dumps({"runs": runs}, indent=1) + "\n")
    text = tables.markdown(figures)
    (folder / "tables.md").write_text(text)
    for cpu in figures.cpus:
        if chart := charts.of_calls(figures, cpu):
            (folder / f"{cpu}.svg").write_text(chart)
    return text
