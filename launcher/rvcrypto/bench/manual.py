# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`bench --manual`: the manual's tables and charts, from the figures that the repository keeps."""

import csv
import json
import re
from collections.abc import Iterable
from pathlib import Path

from rvcrypto import product, profiles
from rvcrypto.bench import charts, floors, processes, tables
from rvcrypto.bench.counting import Figure, Run
from rvcrypto.bench.operations import MESSAGE_SIZE, OPERATIONS, REFERENCE_SIZE, SIZELESS
from rvcrypto.bench.results import Key, Results
from rvcrypto.bench.subjects import LIBRARIES, OURS, STOCK, TITLES

_CALLS = product.HOME / "bench/figures/calls.csv"
_JOBS = product.HOME / "bench/figures/processes.json"
_COLUMNS = ("cpu", "subject", "operation", "size", "instructions", "cycles")
_SIZES = (16, MESSAGE_SIZE, 64, 1024, REFERENCE_SIZE)
_PAGES = ("README.md", "docs/performance.md", "docs/public-keys.md", "docs/floors.md")
_HEADLINES = ("AES-128-GCM", "AES-128-CTR", "ChaCha20-Poly1305", "SHA-256", "CRC32")
_REGION = re.compile(r"(<!-- bench: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def update(runs: Iterable[Run], jobs: processes.Costs) -> None:
    """New figures take the place of those for the same call, or the same profile's jobs."""
    figures = sorted((key, figure) for key, figure in Results([*_kept_runs(), *runs]).figures.items() if _is_kept(key))
    with _CALLS.open("w", newline="") as file:
        rows = ([*key[:4], figure["instructions"], figure.get("cycles")] for key, figure in figures)
        csv.writer(file, lineterminator="\n").writerows([_COLUMNS, *rows])
    _JOBS.write_text(json.dumps(json.loads(_JOBS.read_text()) | jobs, indent=1) + "\n")
    for page, text in pages().items():
        page.write_text(text)


def pages() -> dict[Path, str]:
    """What each file should hold."""
    results = kept()
    jobs = json.loads(_JOBS.read_text())
    warm = tables.Tables(results, OURS[0])
    with_peer = [each.name for each in OPERATIONS if each.library]
    regions = {
        "jobs": processes.table(jobs),
        "speed-ups": warm.speed_ups(results.operations),
        "best-peer": warm.over_best_peer([name for name in with_peer if name not in SIZELESS]),
        "key-speed-ups": warm.speed_ups(SIZELESS),
        "key-best-peer": warm.over_best_peer([name for name in with_peer if name in SIZELESS]),
        "losses": warm.losses(),
        "floors": floors.table(),
        "headlines": _headlines(results),
    }
    texts = {
        page: _REGION.sub(lambda found: found[1] + regions[found[2]] + found[3], page.read_text())
        for page in (product.HOME / name for name in _PAGES)
    }
    folder = product.HOME / "docs/charts"
    return texts | {folder / "jobs.svg": charts.of_jobs(jobs), folder / f"{profiles.DEFAULT}.svg": charts.of_calls(results, profiles.DEFAULT) or ""}


def kept() -> Results:
    return Results(_kept_runs())


def _is_kept(key: Key) -> bool:
    return key.size in _SIZES and not key.offset and not key.disabled


def _headlines(results: Results) -> str:
    subjects = (OURS[0], STOCK, LIBRARIES)
    keys = {name: [Key(profiles.DEFAULT, subject, name) for subject in subjects] for name in _HEADLINES}
    rows = ([name, *(f"{(results.cost(key) or 0) / key.size:.3g}" for key in row)] for name, row in keys.items())
    return tables.table(["", "rvcrypto", *(TITLES[subject] for subject in subjects[1:])], rows)


def _kept_runs() -> list[Run]:
    with _CALLS.open(newline="") as file:
        return [_run(row) for row in csv.DictReader(file)]


def _run(row: dict[str, str]) -> Run:
    cycles = int(row["cycles"]) if row["cycles"] else None
    figure = Figure(operation=row["operation"], size=int(row["size"]), offset=0, instructions=int(row["instructions"]), cycles=cycles)
    return Run(subject=row["subject"], cpu=row["cpu"], disabled="", model="", version="", kernels="", figures=[figure])
