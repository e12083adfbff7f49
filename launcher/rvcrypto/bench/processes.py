# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto bench --processes`: what whole jobs cost, from a JVM's first instruction to its last, on an emulated board."""

import json
from pathlib import Path

from rvcrypto import board, product, profiles
from rvcrypto.bench import on_board, operations, programs, tables
from rvcrypto.bench.on_board import JOBS, Cost
from rvcrypto.console import LaunchError, say

# By profile.
Costs = dict[str, list[Cost]]


def run(cpus: list[str], jits: list[str], filters: list[str], output: Path) -> Costs:
    """Writes processes.json and processes.md."""
    jobs = [name for name in JOBS if name in operations.matching(filters, JOBS)]
    costs = {cpu: _measure(cpu, jits, jobs) for cpu in cpus}
    text = f"### Whole processes, in millions of counted instructions\n\n{table(costs)}"
    output.mkdir(parents=True, exist_ok=True)
    (output / "processes.json").write_text(json.dumps(costs, indent=1) + "\n")
    (output / "processes.md").write_text(text)
    print(text, end="")
    return costs


def pairs(costs: Costs) -> list[tuple[str, Cost, Cost]]:
    """Each job's profile, its cost with rvcrypto, and that on the stock JVM."""
    return [
        (cpu, ours, next(stock for stock in measured if (stock["job"], stock["jit"]) == (ours["job"], "off")))
        for cpu, measured in costs.items()
        for ours in measured
        if ours["jit"] != "off"
    ]


def table(costs: Costs) -> str:
    header = ["Job", "Profile", "Stock JVM", "rvcrypto", "Ratio", "Peak memory, stock JVM", "rvcrypto"]
    return tables.table(header, (_row(*pair) for pair in pairs(costs)))


def _measure(cpu: str, jits: list[str], jobs: list[str]) -> list[Cost]:
    profile = profiles.parse(cpu)
    built, classes = product.current().folder, programs.classes()
    options = ["-Drvcrypto.misaligned=slow"] if profile.misaligned_access_is_slow else []
    options.append(programs.tls_option())
    command = ["/usr/bin/env", f"PYTHONPATH={product.HOME / 'launcher'}", f"RVCRYPTO_PRODUCT={built}", "python3", "-m", on_board.__name__]
    command.append(json.dumps({"classes": str(classes), "jits": ["off", *jits], "jobs": jobs, "options": options}))
    costs: list[Cost] = []
    for line in board.run(profile, command, [product.HOME / "launcher", built, classes, programs.tls_keys()], count=True):
        if line.startswith(on_board.RESULT):
            costs.append(json.loads(line.removeprefix(on_board.RESULT)))
            say(f"{cpu}, --jit {costs[-1]['jit']}: {costs[-1]['job']}")
        else:
            say(f"{cpu}: {line.removeprefix('rvcrypto: ')}")
    return costs


def _row(cpu: str, ours: Cost, stock: Cost) -> list[str]:
    if ours["output"] != stock["output"]:
        raise LaunchError(f"{ours['job']} printed {ours['output']!r} on {cpu}, and {stock['output']!r} on the stock JVM")
    title = JOBS[ours["job"]].title + ("" if ours["jit"] == "crypto" else f", `--jit {ours['jit']}`")
    counts = [f"{each['instructions'] / 1e6:,.0f}" for each in (stock, ours)]
    memory = [f"{each['peak_bytes'] / 1e6:.0f} MB" for each in (stock, ours)]
    return [title, cpu, *counts, f"{ours['instructions'] / stock['instructions']:.2f}", *memory]
