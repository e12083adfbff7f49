# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The half of `bench --processes` that runs on the emulated board, where a nanosecond of CPU time is an instruction."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, TypedDict

from rvcrypto import jvm

RESULT = "@@cost "


class Job(NamedTuple):
    title: str
    # A class of the package jobs, and what it takes.
    arguments: tuple[str, ...]
    # The median counts. A long job varies too little to be worth a second run.
    runs: int


JOBS = {
    "hello": Job("Hello world", ("Hello",), 3),
    "short": Job("Seal, hash and checksum 16 KiB", ("Records", "1"), 3),
    "records": Job("The same for 20 MiB, in records", ("Records", "1280"), 1),
    "one-call": Job("One AES-CTR call of 32 MiB", ("OneCall", "32"), 1),
    "handshake": Job("One TLS 1.3 handshake, both sides", ("Handshake",), 1),
}


class Cost(TypedDict):
    job: str
    jit: str
    instructions: int
    peak_bytes: int
    output: str


def _cost(command: list[str], job: str, jit: str) -> Cost:
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode != 0:
        sys.exit(f"{job} failed under --jit {jit}: {text}")
    return Cost(job=job, jit=jit, instructions=round((usage.ru_utime + usage.ru_stime) * 1e9), peak_bytes=usage.ru_maxrss << 10, output=text)


def _measure(classes: str, jits: list[str], jobs: list[str], options: list[str]) -> None:
    for jit in jits:
        machine = jvm.Jvm(None, jit)
        argfile = Path(tempfile.gettempdir(), f"{jit}.args")
        argfile.write_text("".join(jvm.as_argfile_line(flag) + "\n" for flag in machine.flags()))
        java = [*machine.stock_command(), f"@{argfile}", *options, "-cp", classes]
        # The first run brings the files into Linux's cache.
        for name, warming in [("short", True), *((name, False) for name in jobs)]:
            program, *arguments = JOBS[name].arguments
            command = [*java, f"org.rvcrypto.bench.jobs.{program}", *arguments]
            costs = sorted((_cost(command, name, jit) for _ in range(1 if warming else JOBS[name].runs)), key=lambda cost: cost["instructions"])
            if not warming:
                print(RESULT + json.dumps(costs[len(costs) // 2]), flush=True)


if __name__ == "__main__":
    _measure(**json.loads(sys.argv[1]))
