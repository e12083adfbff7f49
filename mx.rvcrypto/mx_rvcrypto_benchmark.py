# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto bench` and `rvcrypto speed` for `mx benchmark SUITE[:OPERATION] -- [--cpu PROFILE] [--jit MODE] -- [their own options]`."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

import mx
import mx_benchmark

from rvcrypto.bench import operations, results, speed

DataPoint = dict[str, object]

_COUNT: DataPoint = {"metric.unit": "#", "metric.better": "lower"}
_RATE: DataPoint = {"metric.unit": "kB/s", "metric.better": "higher"}


class _Suite(mx_benchmark.BenchmarkSuite):  # type: ignore[misc]
    def __init__(self, launcher: Callable[[], list[str]]) -> None:
        super().__init__()
        self._launcher = launcher

    def group(self) -> str:
        return "Graal"

    def subgroup(self) -> str:
        return "rvcrypto"

    def vmArgs(self, arguments: list[str]) -> list[str]:
        return list(mx_benchmark.splitArgs(arguments, "--")[0])

    def runArgs(self, arguments: list[str]) -> list[str]:
        return list(mx_benchmark.splitArgs(arguments, "--")[1])

    def benchmarkList(self, arguments: list[str]) -> list[str]:
        """To mx a colon ends the suite's name, so AES-128-GCM:decrypt is AES-128-GCM.decrypt here."""
        return [_for_mx(name) for name in self.operations()]

    def operations(self) -> list[str]:
        raise NotImplementedError

    def command(self, name: str, benchmarks: list[str] | None, arguments: list[str]) -> list[str]:
        return [*self._launcher(), *self.vmArgs(arguments), name, *self.runArgs(arguments), *(each.replace(".", ":") for each in benchmarks or [])]


class Instructions(_Suite):
    def name(self) -> str:
        return "instructions"

    def operations(self) -> list[str]:
        return [each.name for each in operations.OPERATIONS]

    def run(self, benchmarks: list[str] | None, arguments: list[str]) -> list[DataPoint]:
        with tempfile.TemporaryDirectory() as folder:
            mx.run([*self.command("bench", benchmarks, arguments), "--output", folder])
            measured = results.Results(results.read(Path(folder, "results.json")))
        measures: dict[results.Measure, str] = {"instructions": "counted-instructions", "cycles": "modelled-cycles"}
        return [
            _point(key.operation, key.size, metric, value, _COUNT)
            | {"config.name": key.subject, "extra.cpu": key.cpu, "extra.offset": key.offset, "extra.disabled": key.disabled}
            for key in measured.figures
            for measure, metric in measures.items()
            if (value := measured.cost(key, measure)) is not None
        ]


class Speed(_Suite):
    def name(self) -> str:
        return "speed"

    def operations(self) -> list[str]:
        # Every name has the empty filter in it.
        return speed.algorithms([""])

    def run(self, benchmarks: list[str] | None, arguments: list[str]) -> list[DataPoint]:
        output = mx.OutputCapture()
        mx.run([*self.command("speed", benchmarks, arguments), "--json"], out=output)
        report: speed.Report = json.loads(output.data)
        mx.log(speed.text(report))
        return [
            _point(row["algorithm"], size, "throughput", rate, _RATE)
            | {"config.name": "rvcrypto" if row["kernels"] else "stock", "extra.emulated": report["emulated"]}
            for row in report["rows"]
            for size, rate in zip(report["sizes"], row["kilobytes_per_second"], strict=True)
        ]


def _for_mx(operation: str) -> str:
    return operation.replace(":", ".")


def _point(operation: str, size: int, metric: str, value: float, unit: DataPoint) -> DataPoint:
    return {
        "benchmark": _for_mx(operation),
        "extra.bytes": size,
        "metric.name": metric,
        "metric.value": value,
        **unit,
        "metric.type": "numeric",
        "metric.iteration": 0,
    }
