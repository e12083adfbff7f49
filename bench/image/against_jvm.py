# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Compares a native image with the JVM under QEMU: the instructions of each intrinsic at 16 KiB, and the start of hello world.

Instructions are the median of five calls through the public API, counted from QEMU's log; the JVM is --jit crypto, warmed up.
Start-up is the least CPU time of five runs of the emulator, against the stock JVM.
"""

import argparse
import resource
import statistics
import subprocess
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[2] / folder) for folder in ("launcher", "bench/jit")]

import qemu_log
from guest import Guest
from rvcrypto import jvm, process, product, profiles, toolchain
from rvcrypto.console import LaunchError, run_quietly, say

# PCBC has no intrinsic of its own, and so measures AES on single blocks with the Java loop round it.
_OPERATIONS = ("CRC32", "CRC32C", "Adler32", "Poly1305", "GHASH", "ECB", "ECB-dec", "CBC", "CBC-dec", "CTR", "GCM", "PCBC", "PCBC-dec")
_MARKERS = ("markBegin", "markEnd")
_RUNS = 5


def _build(program: str, folder: Path) -> None:
    source = Path(__file__).with_name(f"{program}.java")
    run_quietly("compiling the program", [toolchain.build_jdk() / "bin/javac", "-Xlint:all", "-Werror", "-d", folder / "classes", source])
    say(f"building an image of {program}")
    markers = [f"-H:NeverInline=Intrinsics.{name}" for name in _MARKERS]
    command: list[str | Path] = [product.HOME / "bin/rvcrypto", "native-image", *markers, "-cp", folder / "classes", program]
    run_quietly("building the image", [*command, "-o", folder / program.lower()])


def _instructions(command: list[str], folder: Path, *, warm: bool) -> list[int]:
    log = folder / "qemu.log"
    log.write_text("")
    logging = [command[0], "-d", qemu_log.IDLE_ITEMS, "-D", str(log), *command[1:]]
    with log.open() as lines, subprocess.Popen(logging, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as emulator:
        guest = Guest(emulator, lines, folder)
        counts = []
        for operation in _OPERATIONS:
            for request in (f"load {operation}", *(["warm"] if warm else []), "run 1"):
                guest.ask(request)
            counts.append(statistics.median_low(map(qemu_log.instruction_count, guest.trace(_RUNS))))
    log.unlink()
    return counts


def _start_up(command: list[str]) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run_quietly("hello world", command)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(_RUNS))


def _compare_start_up(machine: jvm.Jvm, folder: Path) -> None:
    stock = _start_up([*machine.stock_command(), "-cp", str(folder / "classes"), "Hello"])
    own = _start_up(process.image_command(machine.profile, str(folder / "hello")))
    print(f"hello world takes {own:.3f} s in the image and {stock:.3f} s in the stock JVM, {stock / own:.1f} times as long", flush=True)


def _compare_instructions(machine: jvm.Jvm, folder: Path) -> None:
    markers = [f"-XX:CompileCommand=dontinline,Intrinsics::{name}" for name in _MARKERS]
    java = [*machine.stock_command(), *machine.flags(), "-Xbatch", *markers, "-cp", str(folder / "classes"), "Intrinsics"]
    in_jvm = _instructions(java, folder, warm=True)
    in_image = _instructions(process.image_command(machine.profile, str(folder / "intrinsics")), folder, warm=False)
    print(f"{'':10}{'JVM':>10}{'image':>10}")
    for operation, jit, ahead in zip(_OPERATIONS, in_jvm, in_image, strict=True):
        print(f"{operation:10}{jit:10}{ahead:10}{ahead / jit - 1:+9.1%}", flush=True)


_COMPARISONS = {"start-up": ("Hello", _compare_start_up), "instructions": ("Intrinsics", _compare_instructions)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=_COMPARISONS)
    parser.add_argument("cpus", nargs="*", default=profiles.NAMES, metavar="PROFILE", help="as for bin/rvcrypto (default: all)")
    parser.add_argument("--reuse", action="store_true", help="measure the image of the last run, and build none")
    arguments = parser.parse_args()
    folder = product.TARGET / "bench-image"
    program, compare = _COMPARISONS[arguments.what]
    try:
        machines = {cpu: jvm.Jvm(profiles.parse(cpu), "crypto") for cpu in arguments.cpus}
        if not arguments.reuse:
            _build(program, folder)
        for cpu, machine in machines.items():
            print(cpu)
            compare(machine, folder)
    except LaunchError as error:
        say(str(error))
        return error.status
    return 0


if __name__ == "__main__":
    sys.exit(main())
