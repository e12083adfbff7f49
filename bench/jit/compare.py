# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Compares the instructions that Graal's code and C2's execute for eight small programs, under QEMU.

One JVM for each JIT runs all the programs in turn, so a program inherits the JDK's profiles from those before it, and under
--jit graal from Graal itself. A program is warm when the compile queues are empty, 250 iterations have added no top-tier
code, and at most 1% of an iteration runs in the interpreter or in profiling C1 code. The figure is the median of three
iterations, counted from QEMU's log of the program's thread alone. It includes stubs and the VM's own code on that thread.
Warm-up is the CPU time of the whole emulator, compilers included, and memory is the emulator's peak resident size.
"""

import argparse
import json
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "launcher"))

import measure
from measure import PROGRAMS, Side
from rvcrypto.console import LaunchError, UsageError, say

_JITS = {"c2": "off", "graal": "graal"}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help=f"some of {', '.join(PROGRAMS)} (default: all)")
    parser.add_argument("--cpu", default="u74", metavar="PROFILE", help="as for bin/rvcrypto (default: u74)")
    parser.add_argument("--only", choices=_JITS, help="leave the other side out")
    for name in _JITS:
        parser.add_argument(f"--{name}", type=Path, metavar="FILE", help="reuse this side from FILE, or save it there if there is none")
    parser.add_argument("--hot", metavar="PROGRAM", help="print its hottest blocks with their disassembly, in place of the figures")
    parser.add_argument("-J", dest="options", action="append", default=[], metavar="OPTION", help="a JVM option, as in -J-XX:+UseZicond")
    return parser.parse_args()


def _side(jit: str, file: Path | None, programs: list[str], arguments: argparse.Namespace) -> Side:
    if file and file.exists():
        try:
            saved: Side = json.loads(file.read_text())
            fits = (saved["jit"], saved["cpu"]) == (jit, arguments.cpu) and set(programs) <= set(saved["programs"])
        except (ValueError, KeyError, TypeError):
            fits = False
        if not fits:
            raise LaunchError(f"{file} does not hold {', '.join(programs)} for --jit {jit} on {arguments.cpu}")
        return saved
    if file and not file.parent.is_dir():
        raise LaunchError(f"{file.parent} is not a folder")
    side = measure.side(jit, arguments.cpu, programs, arguments.options)
    if file:
        file.write_text(json.dumps(side, indent=1) + "\n")
    return side


def _report(sides: dict[str, Side], programs: list[str]) -> None:
    """Prints one line of JSON, then the same as a table."""
    ratios: dict[str, float] = {}
    if len(sides) == len(_JITS):
        ratios = {name: sides["graal"]["programs"][name]["instructions"] / sides["c2"]["programs"][name]["instructions"] for name in programs}
        ratios["Geometric mean"] = statistics.geometric_mean(ratios.values())
    figures = {
        label: {**side, "programs": {name: {key: value for key, value in side["programs"][name].items() if key != "listing"} for name in programs}}
        for label, side in sides.items()
    }
    print(json.dumps({**figures, "ratios": ratios}), end="\n\n")

    def row(title: str, instructions: list[str], costs: list[str]) -> None:
        blank = [""] * len(sides)
        print("|", " | ".join([title, *(instructions or blank), f"{ratios[title]:.2f}" if title in ratios else "", *(costs or blank)]), "|")

    titles = [label.capitalize() for label in sides]
    print("|", " | ".join(["Program", *(f"{title} instructions" for title in titles), "Ratio", *(f"{title} warm-up" for title in titles)]), "|")
    print("|---" + "|--:" * (2 * len(sides) + 1) + "|")
    row("JVM start", [], [f"{side['start_cpu_seconds']:.1f} s" for side in sides.values()])
    for name in programs:
        results = [side["programs"][name] for side in sides.values()]
        row(name, [f"{result['instructions']:,}" for result in results], [f"{result['warm_up_cpu_seconds']:.1f} s" for result in results])
    if ratios:
        row("Geometric mean", [], [])
    row("Peak memory", [], [f"{side['peak_mebibytes']} MiB" for side in sides.values()])


def main() -> int:
    arguments = _arguments()
    try:
        hot = [arguments.hot] if arguments.hot else []
        if unknown := [name for name in arguments.programs + hot if name not in PROGRAMS]:
            raise UsageError(f"unknown program '{unknown[0]}'; choose from {', '.join(PROGRAMS)}")
        programs = [name for name in PROGRAMS if name in (arguments.programs + hot or PROGRAMS)]
        sides = {label: _side(jit, vars(arguments)[label], programs, arguments) for label, jit in _JITS.items() if arguments.only in (None, label)}
    except LaunchError as error:
        say(str(error))
        return error.status
    if hot:
        for label, side in sides.items():
            print(f"==== {label}", *side["programs"][arguments.hot]["listing"], sep="\n", end="\n\n")
    else:
        _report(sides, programs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
