# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto speed`: wall-clock throughput with and without the kernels, laid out as `openssl speed` does."""

import itertools
import json
import re
import subprocess
from pathlib import Path
from typing import TypedDict, TypeVar

from rvcrypto import jvm
from rvcrypto.bench import openssl_speed, operations, programs
from rvcrypto.bench.arguments import Parser, positive
from rvcrypto.bench.subjects import LIBRARIES, OURS, STOCK
from rvcrypto.console import LaunchError, UsageError, say

SIZES = (16, 64, 256, 1024, 8192, 16384)

# At least one of each family.
_USUAL = ["AES-128-GCM", "AES-128-CTR", "AES-256-CBC", "AES-256-CBC:decrypt", "CRC32", "CRC32C", "Adler32", "Poly1305", "ChaCha20-Poly1305"]
_USUAL += ["SHA-256", "SHA-512", "SHA3-256", "Base64", "HMAC-SHA-256", "X25519:agree", "Ed25519", "P-256", "P-256:verify", "RSA-2048"]
_USUAL += ["ML-KEM-768:encapsulate", "ML-DSA-65:verify"]
# Kernels are named after their extensions.
_AES_INSTRUCTIONS = ("zvkned", "zkne", "zknd")
_SIDES = {OURS[0]: "rvcrypto", STOCK: "stock", LIBRARIES: "OpenSSL"}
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


_Figure = TypeVar("_Figure", Row, Rate)


class Report(TypedDict):
    emulated: bool
    mhz: float | None
    aes_instructions: bool
    kernels: dict[str, str]
    sizes: tuple[int, ...]
    rows: list[Row]
    operations: list[Rate]
    # Those of the board's own OpenSSL, if it has one.
    openssl_rows: list[Row]
    openssl_operations: list[Rate]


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
    # Under QEMU, the openssl on the PATH would be the host's.
    if not machine.profile and openssl_speed.is_present():
        say("timing OpenSSL")
        peer = report("", openssl_speed.time(names, SIZES, options.seconds), emulated=False, mhz=mhz)
        result["openssl_rows"], result["openssl_operations"] = peer["rows"], peer["operations"]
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
    return Report(
        emulated=emulated,
        mhz=mhz,
        aes_instructions=in_hardware,
        kernels=kernels,
        sizes=SIZES,
        rows=rows,
        operations=pairs,
        openssl_rows=[],
        openssl_operations=[],
    )


def text(result: Report) -> str:
    if not result["kernels"]:
        acceleration = "none: no kernel was installed, and rvcrypto doctor says why"
    elif result["aes_instructions"]:
        acceleration = "present: the kernels use the CPU's AES instructions"
    else:
        acceleration = "absent: no AES instructions are in use, so the kernels use general ones"
    lines = [f"Crypto acceleration is {acceleration}."]
    rows, rates = _titled(result["rows"], result["openssl_rows"]), _titled(result["operations"], result["openssl_operations"])
    width = max(map(len, [*rows, *rates]))
    clock = f", at {result['mhz']:g} MHz:" if result["mhz"] else ":"
    if result["rows"]:
        lines.append(f"Thousands of bytes a second{clock}")
        lines.append("type".ljust(width) + "".join(f"{size:>7} bytes" for size in result["sizes"]) + ("   kB/s per MHz" if result["mhz"] else ""))
    for title, row in rows.items():
        per_megahertz = f"{row['kilobytes_per_second_per_mhz']:15.1f}" if result["mhz"] else ""
        lines.append(title.ljust(width) + "".join(f" {rate:11.2f}k" for rate in row["kilobytes_per_second"]) + per_megahertz)
    if result["operations"]:
        lines.append(f"Operations a second{clock}")
    lines += [f"{title.ljust(width)} {each['operations_per_second']:12.2f}" for title, each in rates.items()]
    return "\n".join(lines + [_EMULATED] * result["emulated"])


def by_algorithm(in_java: list[_Figure], in_openssl: list[_Figure]) -> list[tuple[str, _Figure]]:
    """Each with its subject, as bench names that."""
    sides: dict[str, list[tuple[str, _Figure]]] = {}
    for each in in_java:
        sides.setdefault(each["algorithm"], []).append((OURS[0] if each["kernels"] else STOCK, each))
    for each in in_openssl:
        sides.get(each["algorithm"], []).append((LIBRARIES, each))
    return list(itertools.chain.from_iterable(sides.values()))


def _titled(in_java: list[_Figure], in_openssl: list[_Figure]) -> dict[str, _Figure]:
    return {f"{each['algorithm']} ({_SIDES[subject]})": each for subject, each in by_algorithm(in_java, in_openssl)}


def _time(machine: jvm.Jvm, names: list[str], seconds: float) -> str:
    side = "without" if machine.jit == "off" else "with"
    with_keys = [programs.tls_option()] if any(name.startswith("TLS") for name in names) else []
    command = [*machine.stock_command(), *machine.flags(), programs.EAGER, programs.OPEN_POLY1305, *with_keys, "-cp", str(programs.classes())]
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
