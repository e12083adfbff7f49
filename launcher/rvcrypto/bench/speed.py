# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto speed`: wall-clock throughput with and without the kernels, laid out as `openssl speed` does."""

import json
import re
import subprocess
from pathlib import Path
from typing import TypedDict

from rvcrypto import jvm
from rvcrypto.bench import operations, programs
from rvcrypto.bench.arguments import Parser, positive
from rvcrypto.console import LaunchError, UsageError, say

SIZES = (16, 64, 256, 1024, 8192, 16384)

_USUAL = ["AES-128-GCM", "AES-128-CTR", "AES-256-CBC", "AES-256-CBC:decrypt", "CRC32", "CRC32C", "Adler32", "Poly1305"]
_USUAL += ["X25519:agree", "P-256", "P-256:verify", "RSA-2048"]
# Kernels are named after their extensions.
_AES_INSTRUCTIONS = ("zvkned", "zkne", "zknd")
_CLOCK_KILOHERTZ = Path("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq")
_EMULATED = "These times are QEMU's, and mean nothing for hardware. rvcrypto bench counts instructions instead."


class Row(TypedDict):
    algorithm: str
    kernels: bool
    kilobytes_per_second: list[float]
    kilobytes_per_second_per_mhz: float | None


class Rate(TypedDict):
    algorithm: str
    kernels: bool
    operations_per_second: float


class Report(TypedDict):
    emulated: bool
    mhz: float | None
    aes_instructions: bool
    kernels: dict[str, str]
    sizes: tuple[int, ...]
    rows: list[Row]
    operations: list[Rate]


def run(machine: jvm.Jvm, arguments: list[str]) -> int:
    parser = Parser(prog="rvcrypto speed", description="Times the JDK's API with and without the kernels.")
    parser.add_argument("algorithms", nargs="*", metavar="ALGORITHM", help=f"default: {', '.join(_USUAL)}. AES takes 128, 192 and 256.")
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument("--seconds", type=positive, default=1.0, help="for each figure (default: 1)")
    parser.add_argument("--mhz", type=positive, help="the board's clock (default: the highest that Linux reports)")
    options = parser.parse_intermixed_args(arguments)
    names = algorithms(options.algorithms)
    if machine.jit == "off":
        raise UsageError("speed compares the kernels with the stock JVM, so it takes --jit crypto or graal")
    if machine.profile and options.mhz:
        raise UsageError("--mhz is for a board: QEMU has no clock rate")
    if machine.profile:
        say(_EMULATED)
    mhz = options.mhz or (int(_CLOCK_KILOHERTZ.read_text()) / 1000 if not machine.profile and _CLOCK_KILOHERTZ.exists() else None)
    outputs = [_time(each, names, options.seconds) for each in (machine, machine._replace(jit="off"))]
    result = report(*outputs, emulated=machine.profile is not None, mhz=mhz)
    print(json.dumps(result, indent=1) if options.json else text(result))
    return 0


def algorithms(words: list[str]) -> list[str]:
    """Those of bench, with every key size of AES."""
    known = dict.fromkeys(re.sub(r"AES-\d+", f"AES-{bits}", each.name) for each in operations.OPERATIONS for bits in (128, 192, 256))
    return operations.matching(words, known) if words else _USUAL


def report(with_kernels: str, without: str, *, emulated: bool, mhz: float | None) -> Report:
    """Takes what Speed.java printed on each side."""
    rates: dict[str, dict[bool, list[float]]] = {}
    sizeless: dict[str, list[Rate]] = {}
    for side, output in ((True, with_kernels), (False, without)):
        for name, rate in re.findall(r"^rate (\S+) (\S+)$", output, re.MULTILINE):
            sizeless.setdefault(name, []).append(Rate(algorithm=name, kernels=side, operations_per_second=round(float(rate), 2)))
        for name, rate in re.findall(r"^speed (\S+) \d+ (\S+)$", output, re.MULTILINE):
            rates.setdefault(name, {}).setdefault(side, []).append(round(float(rate) / 1000, 2))
    rows = [
        Row(algorithm=name, kernels=side, kilobytes_per_second=each, kilobytes_per_second_per_mhz=round(each[-1] / mhz, 1) if mhz else None)
        for name, sides in rates.items()
        for side, each in sides.items()
    ]
    kernels = dict(re.findall(r"(\w+)=([^,\s]+)", with_kernels.rpartition("\nkernels ")[2]))
    in_hardware = any(kernel.startswith(_AES_INSTRUCTIONS) for kernel in kernels.values())
    pairs = [each for pair in sizeless.values() for each in pair]
    return Report(emulated=emulated, mhz=mhz, aes_instructions=in_hardware, kernels=kernels, sizes=SIZES, rows=rows, operations=pairs)


def text(result: Report) -> str:
    if not result["kernels"]:
        acceleration = "none: no kernel was installed, and rvcrypto doctor says why"
    elif result["aes_instructions"]:
        acceleration = "present: the kernels use the CPU's AES instructions"
    else:
        acceleration = "absent: no AES instructions are in use, so the kernels use general ones"
    lines = [f"Crypto acceleration is {acceleration}."]
    width = max(len(_title(each)) for each in result["rows"] + result["operations"])
    clock = f", at {result['mhz']:g} MHz:" if result["mhz"] else ":"
    if result["rows"]:
        lines.append(f"Thousands of bytes a second{clock}")
        lines.append("type".ljust(width) + "".join(f"{size:>7} bytes" for size in result["sizes"]) + ("   kB/s per MHz" if result["mhz"] else ""))
    for row in result["rows"]:
        per_megahertz = f"{row['kilobytes_per_second_per_mhz']:15.1f}" if result["mhz"] else ""
        lines.append(_title(row).ljust(width) + "".join(f" {rate:11.2f}k" for rate in row["kilobytes_per_second"]) + per_megahertz)
    if result["operations"]:
        lines.append(f"Operations a second{clock}")
    lines += [f"{_title(each).ljust(width)} {each['operations_per_second']:12.2f}" for each in result["operations"]]
    return "\n".join(lines + [_EMULATED] * result["emulated"])


def _title(row: Row | Rate) -> str:
    return f"{row['algorithm']} ({'rvcrypto' if row['kernels'] else 'stock'})"


def _time(machine: jvm.Jvm, names: list[str], seconds: float) -> str:
    side = "without" if machine.jit == "off" else "with"
    with_keys = [programs.tls_option()] if any(name.startswith("TLS") for name in names) else []
    command = [*machine.stock_command(), *machine.flags(), programs.OPEN_POLY1305, *with_keys, "-cp", str(programs.classes())]
    command += [f"{programs.PACKAGE}.Speed", str(seconds), ",".join(map(str, SIZES))]
    command += [f"{name}={operations.SIZELESS[name]}" if name in operations.SIZELESS else name for name in names]
    say(f"starting a JVM {side} the kernels")
    lines = []
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            lines.append(line)
            if done := re.match(rf"(?:rate|speed(?= \S+ {SIZES[-1]} )) (\S+) ", line):
                say(f"timed {done[1]} {side} the kernels")
    if process.returncode != 0:
        raise LaunchError(f"the JVM {side} the kernels ended with status {process.returncode}")
    return "".join(lines)
