# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto bench --jmh`: JMH runs on the host's JVM, and each of its forks is `rvcrypto java`."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from rvcrypto import cache, jvm, product, toolchain
from rvcrypto.bench import programs
from rvcrypto.bench.operations import OPERATIONS, SIZELESS, WORKLOADS
from rvcrypto.console import run_quietly

_PROJECT = product.HOME / "bench/jmh"


def run(machine: jvm.Jvm, arguments: list[str]) -> int:
    class_path = os.pathsep.join(map(str, [programs.classes(), _built() / "classes", _built() / "lib/*"]))
    java = [*machine.stock_command(), *machine.flags(), programs.EAGER, programs.OPEN_POLY1305, programs.tls_option()]
    # JMH's own use of Unsafe would print a warning in every fork.
    quiet = "--sun-misc-unsafe-memory-access=allow"
    with tempfile.TemporaryDirectory(prefix="rvcrypto-jmh-") as folder:
        fork = Path(folder, "java")
        fork.write_text(f'#!/bin/sh\nexec {shlex.join(java)} "$@"\n')
        fork.chmod(0o755)
        sized = dict.fromkeys([*(each.name for each in OPERATIONS if each.name not in SIZELESS), *WORKLOADS])
        chosen = {"operation": ",".join(sized), "sizeless": ",".join(SIZELESS)}
        given = [parameter for parameter in chosen if any(f"{parameter}=" in each for each in arguments)]
        # JMH would run the other benchmark too, with its default.
        every_operation = [word for parameter, names in chosen.items() for word in _selection(parameter, names, given)]
        host = [str(toolchain.build_jdk() / "bin/java"), quiet, "-Djmh.blackhole.autoDetect=false", "-cp", class_path, "org.openjdk.jmh.Main"]
        return subprocess.run([*host, *arguments, "-jvm", str(fork), "-foe", "true", *every_operation], check=False).returncode


def _selection(parameter: str, names: str, given: list[str]) -> list[str]:
    if not given:
        return ["-p", f"{parameter}={names}"]
    return [] if parameter in given else ["-e", "SizelessBenchmark" if parameter == "sizeless" else "ApiBenchmark"]


def _built() -> Path:
    sources = sorted(_PROJECT.rglob("*.java"))

    def build(folder: Path) -> None:
        copy = ("-q", "dependency:copy-dependencies", f"-DoutputDirectory={folder / 'lib'}", f"-DmarkersDirectory={folder / 'markers'}")
        run_quietly("fetching JMH", *product.maven(*copy, project=_PROJECT))
        class_path = os.pathsep.join(map(str, [programs.classes(), *(folder / "lib").iterdir()]))
        javac = toolchain.build_jdk() / "bin/javac"
        run_quietly(
            "compiling for JMH", [javac, "-proc:full", "-Xlint:all,-processing", "-Werror", "-cp", class_path, "-d", folder / "classes", *sources]
        )

    return cache.entry(f"bench-jmh-{programs.fingerprint([_PROJECT / 'pom.xml', *sources])}", "the JMH benchmarks", build)
