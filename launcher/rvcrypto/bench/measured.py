# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`bench --measured`: a board's own figures, from `speed --json`, beside the modelled ones that the repository keeps."""

import json
from collections.abc import Iterator
from pathlib import Path

from rvcrypto.bench import speed, tables
from rvcrypto.bench.operations import MESSAGE_SIZE, REFERENCE_SIZE
from rvcrypto.bench.results import Key, Results
from rvcrypto.bench.subjects import TITLES
from rvcrypto.console import LaunchError

_HEADER = ["Cycles", "Measured", "Modelled", "Measured over modelled", "Counted instructions", "Instructions a measured cycle"]


def table(file: Path, cpu: str, modelled: Results) -> str:
    try:
        report: speed.Report = json.loads(file.read_bytes())
        if report["emulated"]:
            raise LaunchError(f"{file} holds QEMU's times, which say nothing of a board")
        if not report["mhz"]:
            raise LaunchError(f"{file} has no clock rate; run speed again with --mhz")
        rows = [_row(key, report["mhz"] * 1e6 / calls, modelled) for key, calls in _calls_a_second(report, cpu)]
    except (ValueError, KeyError, TypeError, IndexError, ZeroDivisionError) as error:
        raise LaunchError(f"{file} is not the output of rvcrypto speed --json") from error
    return f"One call, of 16 KiB if it has a size, at {report['mhz']:g} MHz. The model is that of {cpu}.\n\n{tables.table(_HEADER, rows)}"


def _calls_a_second(report: speed.Report, cpu: str) -> Iterator[tuple[Key, float]]:
    place = list(report["sizes"]).index(REFERENCE_SIZE)
    for subject, row in speed.by_algorithm(report["rows"], report["openssl_rows"]):
        yield Key(cpu, subject, row["algorithm"]), 1000 * row["kilobytes_per_second"][place] / REFERENCE_SIZE
    for subject, rate in speed.by_algorithm(report["operations"], report["openssl_operations"]):
        yield Key(cpu, subject, rate["algorithm"], MESSAGE_SIZE), rate["operations_per_second"]


def _row(key: Key, cycles: float, modelled: Results) -> list[str]:
    estimate, count = modelled.cost(key, "cycles"), modelled.cost(key)
    against_model = [f"{estimate:,}", f"{cycles / estimate:.2f}"] if estimate else ["", ""]
    against_count = [f"{count:,}", f"{count / cycles:.2f}"] if count else ["", ""]
    return [f"{key.operation}, {TITLES[key.subject]}", f"{cycles:,.0f}", *against_model, *against_count]
