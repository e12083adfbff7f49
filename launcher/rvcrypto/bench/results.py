# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The figures of some runs, by what was measured."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from rvcrypto import profiles
from rvcrypto.bench.counting import Figure, Run
from rvcrypto.bench.operations import OPERATIONS, REFERENCE_SIZE, SIZELESS
from rvcrypto.bench.subjects import PEERS
from rvcrypto.console import LaunchError

Measure = Literal["instructions", "cycles", "least_cycles", "allocated_bytes"]


class Key(NamedTuple):
    cpu: str
    subject: str
    operation: str
    size: int = REFERENCE_SIZE
    offset: int = 0
    disabled: str = ""


class Results:
    def __init__(self, runs: Iterable[Run]) -> None:
        """Where two runs measured the same call, the later counts."""
        self.figures: dict[Key, Figure] = {
            Key(run["cpu"], run["subject"], each["operation"], each["size"], each["offset"], run["disabled"]): each
            for run in runs
            for each in run["figures"]
        }
        self.cpus = sorted({key.cpu for key in self.figures}, key=lambda cpu: (profiles.NAMES.index(cpu.split(",")[0]), cpu))
        measured = {key.operation for key in self.figures}
        self.operations = [each.name for each in OPERATIONS if each.name in measured and each.name not in SIZELESS]

    def cost(self, key: Key, measure: Measure = "instructions") -> int | None:
        return self.figures[key].get(measure) if key in self.figures else None

    def ratio(self, top: Key, bottom: Key, measure: Measure = "instructions") -> float | None:
        """Of the costs of a byte."""
        above, below = self.cost(top, measure), self.cost(bottom, measure)
        return above * bottom.size / (below * top.size) if above and below else None

    def over_best_peer(self, key: Key, measure: Measure) -> float | None:
        """None if a peer that was run has no figure, since it may be the best."""
        ratios = [self.ratio(key, peer, measure) for peer in (key._replace(subject=name) for name in PEERS) if peer in self.figures]
        return max(filter(None, ratios)) if ratios and all(ratios) else None

    def sizes(self, key: Key) -> list[int]:
        return sorted(each.size for each in self.figures if each._replace(size=key.size) == key)


def read(file: Path) -> list[Run]:
    try:
        runs: list[Run] = json.loads(file.read_text())["runs"]
        if not all(isinstance(figure["instructions"], int) for figure in Results(runs).figures.values()):
            raise TypeError
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LaunchError(f"{file} is not a results.json of rvcrypto bench") from error
    return runs
