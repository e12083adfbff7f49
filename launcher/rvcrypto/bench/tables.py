# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The Markdown tables of warm calls. A table appears if the results hold what it needs."""

from collections.abc import Callable, Iterable, Iterator

from rvcrypto.bench.operations import DIRECT, GROUPS, HUGE_SIZE, MESSAGE_SIZE, ODD_OFFSET, REFERENCE_SIZE, SIZELESS, WORKLOADS
from rvcrypto.bench.results import Key, Measure, Results
from rvcrypto.bench.subjects import OURS, STOCK, TITLES

_JIT = OURS[0]
_MEASURES: tuple[Measure, ...] = ("instructions", "cycles")
_BOTH = "counted instructions / modelled cycles"
_SPEED_UP_SIZES = (64, 256, REFERENCE_SIZE)


def markdown(results: Results) -> str:
    titled = [(subject, *each) for subject in OURS for each in Tables(results, subject).all()]
    titled += [(name, f"{_BOTH} a byte at 16 KiB", Tables(results, name).cost_of_a_byte()) for name in TITLES if name not in OURS]
    return "\n".join(f"### {TITLES[subject]}: {title}\n\n{text}" for subject, title, text in titled if text)


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    filled = [row for row in rows if any(row[1:])]
    lines = [f"| {' | '.join(header)} |", "|---" + "|--:" * (len(header) - 1) + "|", *(f"| {' | '.join(row)} |" for row in filled)]
    return "\n".join(lines) + "\n" if filled else ""


def _digits(value: float | None) -> str:
    return "" if value is None else f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def _ratio(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}"


def _both(figure: Callable[[Measure], str]) -> str:
    return " / ".join(filter(None, map(figure, _MEASURES)))


class Tables:
    """Those of one subject. Each has a row for an operation, and a column for a profile."""

    def __init__(self, results: Results, subject: str) -> None:
        self._results = results
        self._subject = subject

    def all(self) -> Iterator[tuple[str, str]]:
        """With their titles."""
        ratio = self._results.ratio
        yield f"cost over the best peer's, {_BOTH}", self.over_best_peer(self._with_sizeless())
        yield f"speed-up over the stock JVM, {_BOTH}", self.speed_ups(self._with_sizeless())
        yield f"{_BOTH} a byte at 16 KiB", self.cost_of_a_byte()
        yield "least cycles of a call by a real core's throughputs (over the best peer's)", self._grid(self._least_cycles, self._with_sizeless())
        yield "counted instructions of one call, in thousands", self._grid(self._thousands, SIZELESS)
        yield f"cost on direct buffers over that on arrays at 16 KiB, {_BOTH}", self._grid(self._over_arrays)
        yield f"cost over that of {TITLES[_JIT]}, counted instructions", self.over_the_jit() if self._subject != _JIT else ""
        yield "speed-up over the stock JVM at 64 B / 256 B / 16 KiB, counted instructions", self._grid(self._speed_ups_by_size)
        yield "sizes that cost more than on the stock JVM, counted instructions (modelled cycles)", self.losses()
        yield (
            f"cost at offset {ODD_OFFSET} over aligned data at 16 KiB, counted instructions",
            self._grid(lambda key: _ratio(ratio(key._replace(offset=ODD_OFFSET), key))),
        )
        yield (
            "cost of a byte at 2 MiB over that at 16 KiB, counted instructions",
            self._grid(lambda key: _ratio(ratio(key._replace(size=HUGE_SIZE), key))),
        )
        yield "bytes allocated by a call of 16 KiB (on the stock JVM)", self._grid(self._allocated)
        yield "modelled kB/s per MHz at 16 KiB", self._grid(self._per_megahertz)
        for cpu in self._results.cpus:
            yield f"workloads on {cpu}, counted instructions (speed against all intrinsics)", self._ablation(cpu)

    def over_best_peer(self, names: Iterable[str]) -> str:
        return self._grid(lambda key: _both(lambda measure: _ratio(self._results.over_best_peer(key, measure))), names)

    def speed_ups(self, names: Iterable[str]) -> str:
        ratio = self._results.ratio
        return self._grid(lambda key: _both(lambda measure: _digits(ratio(key._replace(subject=STOCK), key, measure))), names)

    def over_the_jit(self) -> str:
        return self._grid(lambda key: _ratio(self._results.ratio(key, key._replace(subject=_JIT))), self._with_sizeless())

    def cost_of_a_byte(self) -> str:
        return self._grid(lambda key: _both(lambda measure: _digits(cost / key.size) if (cost := self._results.cost(key, measure)) else ""))

    def losses(self) -> str:
        return self._grid(lambda key: ", ".join(filter(None, (self._loss(key._replace(size=size)) for size in self._results.sizes(key)))))

    def _with_sizeless(self) -> list[str]:
        return [*self._results.operations, *SIZELESS]

    def _grid(self, cell: Callable[[Key], str], names: Iterable[str] | None = None) -> str:
        """At 16 KiB, or for one call of an operation that has no size."""
        cpus = [cpu for cpu in self._results.cpus if any(key[:2] == (cpu, self._subject) for key in self._results.figures)]
        sizes = {name: MESSAGE_SIZE if name in SIZELESS else REFERENCE_SIZE for name in names or self._results.operations}
        return table(["", *cpus], ([name, *(cell(Key(cpu, self._subject, name, size)) for cpu in cpus)] for name, size in sizes.items()))

    def _thousands(self, key: Key) -> str:
        cost = self._results.cost(key)
        return f"{cost / 1000:,.0f}" if cost else ""

    def _least_cycles(self, key: Key) -> str:
        least, ratio = self._results.cost(key, "least_cycles"), self._results.over_best_peer(key, "least_cycles")
        return "" if not least else f"{least:,}" + (f" ({ratio:.2f})" if ratio else "")

    def _over_arrays(self, key: Key) -> str:
        arrays = key._replace(operation=key.operation.removesuffix(DIRECT))
        return _both(lambda measure: _ratio(self._results.ratio(key, arrays, measure))) if arrays != key else ""

    def _speed_ups_by_size(self, key: Key) -> str:
        ratios = [self._results.ratio(key._replace(subject=STOCK, size=size), key._replace(size=size)) for size in _SPEED_UP_SIZES]
        return " / ".join(_digits(each) or "-" for each in ratios) if any(ratios) else ""

    def _loss(self, key: Key) -> str:
        instructions, cycles = (self._results.ratio(key, key._replace(subject=STOCK), measure) for measure in _MEASURES)
        if not instructions or round(instructions, 2) <= 1:
            return ""
        return f"{key.size} B: {instructions:.2f}" + (f" ({cycles:.2f})" if cycles else "")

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
            return "" if share is None else f"{self._results.cost(whole._replace(disabled=disabled)):,} ({share:.1%})"

        cases = {"All intrinsics": "", **{f"Without {group}": names for group, names in GROUPS.items()}, "None": "all"}
        return table(
            ["", *(f"{key.operation}, {key.size} B" for key in columns)],
            ([title, *(cell(key, disabled) for key in columns)] for title, disabled in cases.items()),
        )
