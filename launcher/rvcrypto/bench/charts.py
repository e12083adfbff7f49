# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The SVG charts of whole jobs, and of a profile's warm calls."""

import math
from collections.abc import Iterator
from html import escape

from rvcrypto.bench import processes
from rvcrypto.bench.on_board import JOBS
from rvcrypto.bench.results import Key, Results
from rvcrypto.bench.subjects import OURS, STOCK, TITLES

_COLOURS = dict(zip(TITLES, ("#0072b2", "#56b4e9", "#009e73", "#d55e00", "#e69f00", "#555555"), strict=True))
_COLUMNS = 3
_WIDTH, _HEIGHT, _HEADING = 300, 200, 56
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 280, 26, 170

Curves = dict[str, list[tuple[int, float]]]


def of_jobs(costs: processes.Costs) -> str:
    """A pair of bars for each job, on one scale."""
    pairs = processes.pairs(costs)
    longest = max(each["instructions"] for _, *pair in pairs for each in pair)
    parts = _opening("Whole processes: millions of counted instructions (lower is better)", _HEADING + 34 * len(pairs), [STOCK, OURS[0]])
    for place, (cpu, ours, stock) in enumerate(pairs):
        top = _HEADING + 34 * place
        parts.append(f'<text x="{_LEFT}" y="{top + 17}">{escape(JOBS[ours["job"]].title)}, {escape(cpu)}</text>')
        for y, subject, cost in ((top, STOCK, stock["instructions"]), (top + 13, ours["jit"], ours["instructions"])):
            width = 520 * cost / longest
            parts.append(f'<rect x="{_WIDTH}" y="{y}" width="{width:.0f}" height="12" fill="{_COLOURS[subject]}"/>')
            parts.append(f'<text x="{_WIDTH + width + 4:.0f}" y="{y + 10}">{cost / 1e6:,.0f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def _opening(title: str, height: int, subjects: list[str]) -> list[str]:
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_COLUMNS * _WIDTH}" height="{height}" font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{_LEFT}" y="20" font-size="14">{escape(title)}</text>',
        *(f'<text x="{_LEFT + 145 * i}" y="42" fill="{_COLOURS[name]}" font-weight="bold">{TITLES[name]}</text>' for i, name in enumerate(subjects)),
    ]


def of_calls(results: Results, cpu: str) -> str | None:
    """The instructions of a byte against the size of a call, a panel an operation, on logarithmic axes. None if no operation has two sizes."""
    panels = {name: curves for name in results.operations if (curves := _curves(results, cpu, name))}
    if not panels:
        return None
    subjects = [name for name in TITLES if any(name in curves for curves in panels.values())]
    height = _HEADING + _HEIGHT * math.ceil(len(panels) / _COLUMNS)
    parts = _opening(f"{cpu}: counted instructions a byte, by the bytes of a call (lower is better)", height, subjects)
    for place, (name, curves) in enumerate(panels.items()):
        parts += [f'<g transform="translate({place % _COLUMNS * _WIDTH} {_HEADING + place // _COLUMNS * _HEIGHT})">', *_panel(name, curves), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _curves(results: Results, cpu: str, operation: str) -> Curves:
    curves = {
        key.subject: [(size, cost / size) for size in results.sizes(key) if (cost := results.cost(key._replace(size=size)))]
        for key in (Key(cpu, subject, operation) for subject in TITLES)
    }
    return {subject: points for subject, points in curves.items() if len(points) > 1}


def _panel(name: str, curves: Curves) -> Iterator[str]:
    sizes, costs = zip(*(point for points in curves.values() for point in points), strict=True)
    low, high = math.floor(math.log10(min(costs))), math.floor(math.log10(max(costs))) + 1

    def x(size: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * math.log(size / min(sizes)) / math.log(max(sizes) / min(sizes)):.0f}"

    def y(cost: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (math.log10(cost) - low) / (high - low):.1f}"

    yield f'<text x="{_LEFT}" y="16" font-weight="bold">{escape(name)}</text>'
    for cost in (10.0**power for power in range(low, high + 1)):
        yield f'<path d="M{_LEFT} {y(cost)}H{_RIGHT}" stroke="#ddd"/><text x="{_LEFT - 4}" y="{y(cost)}" dy="4" text-anchor="end">{cost:g}</text>'
    for size, label in ((16, "16"), (256, "256"), (4 << 10, "4 Ki"), (64 << 10, "64 Ki"), (1 << 20, "1 Mi")):
        if min(sizes) <= size <= max(sizes):
            yield f'<path d="M{x(size)} {_TOP}V{_BOTTOM}" stroke="#ddd"/><text x="{x(size)}" y="{_BOTTOM + 14}" text-anchor="middle">{label}</text>'
    for subject, points in curves.items():
        style = f'fill="none" stroke="{_COLOURS[subject]}" ' + (
            'stroke-width="2"' if subject in OURS else 'stroke-width="1.5" stroke-dasharray="5 2"'
        )
        yield f'<polyline points="{" ".join(f"{x(size)},{y(cost)}" for size, cost in points)}" {style}/>'
