# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""An emulated program that takes requests on standard input, and whose instructions can be traced."""

import os
import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from rvcrypto import toolchain
from rvcrypto.bench import programs, qemu_log
from rvcrypto.bench.code_map import CodeMap
from rvcrypto.console import LaunchError, run_quietly

JVM_OPTIONS = (
    # The program waits for each compilation, which saves CPU time and makes their order repeatable.
    "-Xbatch",
    programs.EAGER,
    "-XX:+UseG1GC",
    "-Xms256m",
    "-Xmx1g",
    "-Xmn64m",
    "-XX:-UsePerfData",
    "-XX:CompileCommand=quiet",
    "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED",
)


class Guest:
    def __init__(self, process: "subprocess.Popen[str]", log: TextIO, folder: Path) -> None:
        self._process = process
        self._log = log
        self._folder = folder
        self._reader = qemu_log.LogReader()
        self.ask("vm VM.version")
        self._switch = qemu_log.LogSwitch(process.pid)

    def ask(self, request: str) -> str:
        assert self._process.stdin and self._process.stdout
        print(request, file=self._process.stdin, flush=True)
        answer: list[str] = []
        for line in self._process.stdout:
            if line == "@@done\n":
                return "".join(answer)
            answer.append(line)
        raise LaunchError(f"the program ended with status {self._process.wait()} during '{request}'\n{''.join(answer)}".strip())

    def wait_for_compilers(self) -> None:
        """The answer names each method that is queued or being compiled."""
        while "::" in self.ask("vm Compiler.queue"):
            time.sleep(1)

    def trace(self, iterations: int) -> list[Counter[qemu_log.Block]]:
        return [Counter(run) for run in self.runs(iterations)]

    def runs(self, iterations: int) -> list[list[qemu_log.Block]]:
        self._switch.turn(on=True)
        self.ask(f"run {iterations}")
        self._switch.turn(on=False)
        traced = list(self._reader.runs(self._log))
        if len(traced) != iterations:
            raise LaunchError(f"the log shows {len(traced)} of {iterations} iterations: a marker is not compiled to one lui")
        return traced

    def code_map(self) -> CodeMap:
        perf_map = self._folder / "perf.map"
        self.ask(f"vm Compiler.perfmap {perf_map}")
        return CodeMap(self.ask("vm Compiler.codelist"), perf_map.read_text())

    def symbol_map(self, image: Path) -> CodeMap:
        """For a native image that has kept its symbols."""
        mappings = Path(f"/proc/{self._process.pid}/maps").read_text().splitlines()
        base = next(int(line.partition("-")[0], 16) for line in mappings if line.endswith(str(image)))
        listed = run_quietly("reading the image's symbols", [toolchain.target_binutil("nm"), "--print-size", "--defined-only", image])
        symbols = (line.split(" ", 3) for line in listed.splitlines())
        return CodeMap("", "".join(f"{base + int(each[0], 16):#x} 0x{each[1]} {each[3]}\n" for each in symbols if each[2] in ("t", "T")))

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_mebibytes(self) -> int:
        return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())[0]) // 1024


@contextmanager
def start(command: list[str], folder: Path) -> Iterator[Guest]:
    """The command starts with QEMU."""
    log = folder / "qemu.log"
    log.write_text("")
    logging = [command[0], "-d", qemu_log.IDLE_ITEMS, "-D", str(log), *command[1:]]
    with log.open() as lines, subprocess.Popen(logging, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Guest(process, lines, folder)
        finally:
            process.kill()
