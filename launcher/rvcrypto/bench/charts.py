# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""One SVG for a profile: the instructions of a byte against the size of a call, a panel an operation, both axes logarithmic."""

import math
from collections.abc import Iterator
from html import escape

from rvcrypto.bench.results import Key, Results
from rvcrypto.bench.subjects import OURS, TITLES

_COLOURS = dict(zip(TITLES, ("#0072b2", "#56b4e9", "#009e73", "#d55e00", "#e69f00", "#555555"), strict=True))
_COLUMNS = 3
_WIDTH, _HEIGHT, _HEADING = 300, 200, 56
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 280, 26, 170

Curves = dict[str, list[tuple[int, float]]]


def svg(results: Results, cpu: str) -> str | None:
    """None if no operation was measured at two sizes."""
    panels = {name: curves for name in results.operations if (curves := _curves(results, cpu, name))}
    if not panels:
        return None
    width, height = _COLUMNS * _WIDTH, _HEADING + _HEIGHT * math.ceil(len(panels) / _COLUMNS)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{_LEFT}" y="20" font-size="14">{escape(cpu)}: counted instructions a byte, by the bytes of a call (lower is better)</text>',
    ]
    for place, subject in enumerate(name for name in TITLES if any(name in curves for curves in panels.values())):
        parts.append(f'<text x="{_LEFT + 145 * place}" y="42" fill="{_COLOURS[subject]}" font-weight="bold">{TITLES[subject]}</text>')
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
