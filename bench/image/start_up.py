# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Compares hello world as a native image with the stock JVM: the least CPU time of nine runs of QEMU."""

import argparse
import resource
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "launcher"))

from rvcrypto import jvm, process, product, profiles, toolchain
from rvcrypto.console import LaunchError, run_quietly, say

_FOLDER = product.TARGET / "bench-image"
_RUNS = 9


def _build() -> None:
    source = Path(__file__).with_name("Hello.java")
    run_quietly("compiling the program", [toolchain.build_jdk() / "bin/javac", "-Xlint:all", "-Werror", "-d", _FOLDER / "classes", source])
    say("building an image of hello world")
    run_quietly("building the image", [product.HOME / "bin/rvcrypto", "native-image", "-cp", _FOLDER / "classes", "Hello", "-o", _FOLDER / "hello"])


def _seconds(command: list[str]) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run_quietly("hello world", command)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(_RUNS))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cpus", nargs="*", default=profiles.NAMES, metavar="PROFILE", help="as for bin/rvcrypto (default: all)")
    parser.add_argument("--reuse", action="store_true", help="measure the image of the last run, and build none")
    arguments = parser.parse_args()
    try:
        machines = {cpu: jvm.Jvm(profiles.parse(cpu), "off") for cpu in arguments.cpus}
        if not arguments.reuse:
            _build()
        for cpu, machine in machines.items():
            stock = _seconds([*machine.stock_command(), "-cp", str(_FOLDER / "classes"), "Hello"])
            own = _seconds(process.image_command(machine.profile, str(_FOLDER / "hello")))
            print(f"{cpu}: {own:.3f} s in the image and {stock:.3f} s in the stock JVM, {stock / own:.1f} times as long", flush=True)
    except LaunchError as error:
        say(str(error))
        return error.status
    return 0


if __name__ == "__main__":
    sys.exit(main())
