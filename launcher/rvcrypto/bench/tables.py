# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The Markdown tables of docs/performance.md. A table appears if the results hold what it needs, and a missed target is in bold."""

from collections.abc import Callable, Iterable, Iterator

from rvcrypto import profiles
from rvcrypto.bench.operations import (
    DIRECT,
    GROUPS,
    HUGE_SIZE,
    MESSAGE_SIZE,
    ODD_OFFSET,
    OPERATIONS,
    REFERENCE_SIZE,
    SIZELESS,
    WORKLOADS,
)
from rvcrypto.bench.results import Key, Measure, Results
from rvcrypto.bench.subjects import OURS, STOCK, TITLES

# Instructions mislead where a few vector instructions do all the work. Elsewhere the cycles only have to be no worse.
_TARGETS_IN_CYCLES = ("v", "vcrypto")
_MOST_AT_ODD_OFFSET = _MOST_ON_DIRECT_BUFFERS = 1.25
_MOST_OVER_THE_JIT = 1.1
_JIT = OURS[0]
_MEASURES: tuple[Measure, ...] = ("instructions", "cycles")
_SLACK_INSTRUCTIONS = 60
_SPEED_UP_SIZES = (64, 256, REFERENCE_SIZE)


def markdown(results: Results) -> str:
    subjects = [name for name in OURS if any(key.subject == name for key in results.figures)]
    tables = [table for subject in subjects for table in _Tables(results, subject).all()]
    tables += [_Tables(results, name).cost_of_a_byte() for name in TITLES if name not in OURS]
    return "\n".join(filter(None, tables))


def _table(title: str, header: list[str], rows: Iterable[list[str]]) -> str:
    filled = [row for row in rows if any(row[1:])]
    lines = [f"| {' | '.join(header)} |", "|---" + "|--:" * (len(header) - 1) + "|", *(f"| {' | '.join(row)} |" for row in filled)]
    return f"### {title}\n\n" + "\n".join(lines) + "\n" if filled else ""


def _digits(value: float | None) -> str:
    return "" if value is None else f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def _against(ratio: float | None, most: float | None, *, show_target: bool = False) -> str:
    if ratio is None:
        return ""
    missed = most is not None and ratio > most
    # A narrow miss must not be printed as the target itself.
    text = f"{ratio:.3f}" if missed and f"{ratio:.2f}" == f"{most:.2f}" else f"{ratio:.2f}"
    return (f"**{text}**" if missed else text) + (f" ({most:g})" if most and show_target else "")


class _Tables:
    def __init__(self, results: Results, subject: str) -> None:
        self._results = results
        self._subject = subject

    def all(self) -> Iterator[str]:
        ratio = self._results.ratio
        yield self._grid("cost over the best peer's at 16 KiB, counted instructions (target)", lambda key: self._over_peer(key, "instructions"))
        yield self._grid("cost over the best peer's at 16 KiB, modelled cycles (target)", lambda key: self._over_peer(key, "cycles"))
        yield self.cost_of_a_byte()
        yield self._grid("counted instructions of one call, in thousands", self._whole_call, SIZELESS)
        yield self._grid("cost of one call over the stock JVM's, counted instructions / modelled cycles (target)", self._whole_ratios, SIZELESS)
        yield self._grid("cost on direct buffers over that on arrays at 16 KiB, counted instructions / modelled cycles", self._over_arrays)
        if self._subject != _JIT:
            yield self._grid(
                f"cost over that of {TITLES[_JIT]} at 16 KiB, counted instructions",
                lambda key: _against(ratio(key, key._replace(subject=_JIT)), _MOST_OVER_THE_JIT),
            )
        yield self._grid("speed-up over the stock JVM at 64 B / 256 B / 16 KiB, counted instructions", self._speed_ups)
        yield self._grid("sizes that cost more than on the stock JVM, counted instructions in excess (ratio of modelled cycles)", self._losses)
        yield self._grid(
            f"cost at offset {ODD_OFFSET} over aligned data at 16 KiB, counted instructions",
            lambda key: _against(ratio(key._replace(offset=ODD_OFFSET), key), _MOST_AT_ODD_OFFSET),
        )
        yield self._grid(
            "cost of a byte at 2 MiB over that at 16 KiB, counted instructions", lambda key: _against(ratio(key._replace(size=HUGE_SIZE), key), 1)
        )
        yield self._grid("bytes allocated by a call of 16 KiB (on the stock JVM)", self._allocated)
        yield self._grid("modelled kB/s per MHz at 16 KiB", self._per_megahertz)
        yield from map(self._ablation, self._results.cpus)

    def cost_of_a_byte(self) -> str:
        def cell(key: Key) -> str:
            costs = [self._results.cost(key, "instructions"), self._results.cost(key, "cycles")]
            return " / ".join(_digits(cost / key.size) for cost in costs if cost)

        return self._grid("counted instructions / modelled cycles a byte at 16 KiB", cell)

    def _grid(self, title: str, cell: Callable[[Key], str], names: Iterable[str] | None = None) -> str:
        cpus = [cpu for cpu in self._results.cpus if any(key[:2] == (cpu, self._subject) for key in self._results.figures)]
        rows = ([name, *(cell(Key(cpu, self._subject, name)) for cpu in cpus)] for name in names or self._results.operations)
        return _table(f"{TITLES[self._subject]}: {title}", ["", *cpus], rows)

    def _over_peer(self, key: Key, measure: Measure) -> str:
        targets = {each.name: dict(zip(profiles.NAMES, each.targets, strict=False)) for each in OPERATIONS}
        target = targets.get(key.operation, {}).get(key.cpu)
        if target and (measure == "cycles") != (key.cpu in _TARGETS_IN_CYCLES):
            target = 1 if measure == "cycles" else None
        return _against(self._results.over_best_peer(key, measure), target, show_target=True)

    def _whole_call(self, key: Key) -> str:
        cost = self._results.cost(key._replace(size=MESSAGE_SIZE))
        return f"{cost / 1000:,.0f}" if cost else ""

    def _whole_ratios(self, key: Key) -> str:
        return " / ".join(filter(None, (self._over_peer(key._replace(size=MESSAGE_SIZE), measure) for measure in _MEASURES)))

    def _over_arrays(self, key: Key) -> str:
        if not key.operation.endswith(DIRECT):
            return ""
        ratios = (self._results.ratio(key, key._replace(operation=key.operation.removesuffix(DIRECT)), measure) for measure in _MEASURES)
        return " / ".join(_against(each, _MOST_ON_DIRECT_BUFFERS) for each in ratios if each)

    def _speed_ups(self, key: Key) -> str:
        ratios = [self._results.ratio(key._replace(subject=STOCK, size=size), key._replace(size=size)) for size in _SPEED_UP_SIZES]
        return " / ".join(_digits(each) or "-" for each in ratios) if any(ratios) else ""

    def _losses(self, key: Key) -> str:
        excess = {
            size: ours - stock
            for size in self._results.sizes(key)
            if (ours := self._results.cost(key._replace(size=size))) and (stock := self._results.cost(key._replace(size=size, subject=STOCK)))
        }
        losses = [self._loss(key._replace(size=size), more) for size, more in excess.items() if more > 0]
        return ", ".join(losses) or ("none" if excess else "")

    def _loss(self, key: Key, excess: int) -> str:
        if excess <= _SLACK_INSTRUCTIONS:
            return f"{key.size} B: {excess}"
        cycles = self._results.ratio(key, key._replace(subject=STOCK), "cycles")
        return f"**{key.size} B: {excess}**" + (f" ({cycles:.2f})" if cycles else "")

    def _allocated(self, key: Key) -> str:
        ours, stock = (self._results.cost(each, "allocated_bytes") for each in (key, key._replace(subject=STOCK)))
        return "" if ours is None else f"{ours}" if stock is None else f"{ours} ({stock})"

    def _per_megahertz(self, key: Key) -> str:
        cycles = self._results.cost(key, "cycles")
        return _digits(1000 * key.size / cycles) if cycles and key.operation.startswith("AES-256-CBC") else ""

    def _ablation(self, cpu: str) -> str:
        ablated = [key for key in self._results.figures if key[:2] == (cpu, self._subject) and key.operation in WORKLOADS and key.disabled]
        columns = list(dict.fromkeys(key._replace(disabled="") for key in sorted(ablated)))

        def cell(whole: Key, disabled: str) -> str:
            share = self._results.ratio(whole, whole._replace(disabled=disabled))
            percent = "" if share is None else f"**{share:.1%}**" if share > 1 else f"{share:.1%}"
            return percent and f"{self._results.cost(whole._replace(disabled=disabled)):,} ({percent})"

        cases = {"All intrinsics": "", **{f"Without {group}": names for group, names in GROUPS.items()}, "None": "all"}
        return _table(
            f"{TITLES[self._subject]}: workloads on {cpu}, counted instructions (speed against all intrinsics)",
            ["", *(f"{key.operation}, {key.size} B" for key in columns)],
            ([title, *(cell(key, disabled) for key in columns)] for title, disabled in cases.items()),
        )
