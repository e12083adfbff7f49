# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto test`: the launcher's unit tests, then the JUnit tests through Maven."""

import contextlib
import fcntl
import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from rvcrypto import debian, jvm, preparation, product, profiles, toolchain
from rvcrypto.console import UsageError, run_quietly, say

_JUNIT_SOURCES = product.HOME / "src/org.rvcrypto.graal.test/src"
# The filter that picks the launcher's own tests.
_LAUNCHER = "launcher"
# The tests that follow --cpu. The others choose their own CPUs.
ON_ONE_CPU = ("kernel.KernelTest", "kernel.TraceTest", "fuzz.FuzzTest", "jvm.api.ChosenCpuTest")


def jvm_options(*, everything: bool, cpu: str | None = None) -> list[str]:
    """Prepares all that the JUnit tests need, and returns the options of the host JVM that runs them."""
    jvm.Jvm(profiles.parse(profiles.DEFAULT), "crypto").flags()
    _clear_scratch()
    for tool in ("curl", "gzip", "openssl"):
        debian.program(tool, tool)
    debian.program("readelf", "binutils")
    if everything:
        debian.program("gdb-multiarch", "gdb-multiarch")
    properties: dict[str, object] = {
        "home": product.HOME,
        "qemu": toolchain.qemu(),
        "sysroot": toolchain.sysroot(),
        "jdk": toolchain.target_jdk(),
        "llvmMc": toolchain.llvm_tool("llvm-mc"),
        "cc": toolchain.target_compiler(),
        "run": os.urandom(4).hex(),
        "objdump": toolchain.target_binutil("objdump"),
        "all": str(everything).lower(),
    }
    for vectors in ("cavp", "wycheproof"):
        if folder := os.environ.get(f"RVCRYPTO_{vectors.upper()}"):
            properties[vectors] = Path(folder).absolute()
    if cpu is not None:
        properties |= {"cpu": cpu, "fuzz.cpus": cpu, "kernels": _kernels_of(cpu)}
    if kernels := os.environ.get("RVCRYPTO_KERNELS"):
        properties["kernels"] = kernels
    return [
        *preparation.cross_compiler_options(product.current().folder / "lib"),
        # As mx does. Surefire's own switch does not reach Graal's module.
        "-ea",
        "-esa",
        "--add-opens=java.base/com.sun.crypto.provider=ALL-UNNAMED",
        "--add-exports=java.base/sun.security.provider=ALL-UNNAMED",
        *(f"-Drvcrypto.test.{name}={value}" for name, value in properties.items()),
    ]


def _kernels_of(cpu: str) -> str:
    """A regular expression for the kernels that this CPU gets."""
    report = run_quietly(f"asking which kernels {cpu} gets", [product.HOME / "bin/rvcrypto", "--cpu", cpu, "doctor", "--json"])
    # The tests pair each CTR kernel with one of GHASH's, which need not be this CPU's.
    chosen = [each for each in json.loads(report)["intrinsics"] if each.get("kernel")]
    kernels = {each["name"]: re.sub(r"\+.*", r"\\+[^/]+", each["kernel"]) for each in chosen}
    return f"^({'|'.join(f'{routine}/{kernel}' for routine, kernel in kernels.items())})(/|$)"


def _clear_scratch() -> None:
    """Removes the files of earlier runs, unless one is still running. Each run holds the lock until its process ends."""
    product.TARGET.mkdir(exist_ok=True)
    lock = os.open(product.TARGET / "test-scratch.lock", os.O_RDWR | os.O_CREAT, 0o666)
    with contextlib.suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(product.TARGET / "test-scratch", ignore_errors=True)
    fcntl.flock(lock, fcntl.LOCK_SH)


def run(*, everything: bool, filters: list[str], cpu: str | None) -> int:
    """Runs every test, or those that the filters pick. The last line gives the totals."""
    if cpu is not None and not filters:
        filters = list(ON_ONE_CPU)
    junit_filters = [each for each in filters if each != _LAUNCHER]
    classes = [name for each in junit_filters for name in junit_classes(each)]
    totals = []
    if not filters or _LAUNCHER in filters:
        totals.append(_run_launcher_tests())
    if not filters or classes:
        totals.append(_run_junit(everything, classes, cpu))
    passed, failed = map(sum, zip(*totals, strict=True))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


def junit_classes(wanted: str) -> list[str]:
    """As for mx, a filter is any part of a qualified class name, and #METHOD may follow. The answers are patterns for Surefire."""
    part, _, method = wanted.partition("#")
    paths = sorted(str(file.relative_to(_JUNIT_SOURCES).with_suffix("")) for file in _JUNIT_SOURCES.rglob("*Test.java"))
    found = [path for path in paths if part in path.replace("/", ".")]
    if not found:
        raise UsageError(f"no test class has '{part}' in its name")
    # A parameter may follow the method's name, and Surefire's plain wildcard stops at a slash in it.
    return [rf"%regex[{path}.class#{method}(\W.*)?]" if method else path for path in found]


def count_results(reports: Path) -> tuple[int, int]:
    """The tests that passed and failed in a folder of Surefire's reports. No test may be skipped, so a skip is a failure too."""
    cases = [case for report in reports.glob("TEST-*.xml") for case in ElementTree.parse(report).iter("testcase")]
    failed = sum(any(child.tag in ("failure", "error", "skipped") for child in case) for case in cases)
    return len(cases) - failed, failed


def _run_junit(everything: bool, classes: list[str], cpu: str | None) -> tuple[int, int]:
    options = jvm_options(everything=everything, cpu=cpu)
    reports = product.TARGET / "surefire-reports"
    shutil.rmtree(reports, ignore_errors=True)
    argfile = product.TARGET / "test-jvm.args"
    argfile.write_text("".join(jvm.as_argfile_line(option) + "\n" for option in options))
    command, env = product.maven("test", f"-DargLine=@{argfile.relative_to(product.HOME)}", *([f"-Dtest={','.join(classes)}"] if classes else []))
    # An edit during the run must not make an emulated JVM rebuild the classes that the tests are using.
    env["RVCRYPTO_PRODUCT"] = str(product.with_image_builder().folder)
    maven_status = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, check=False).returncode
    passed, failed = count_results(reports)
    if not failed and (maven_status != 0 or not passed):
        say("Maven failed outside any test" if maven_status != 0 else "no JUnit test ran")
        failed = 1
    return passed, failed


def _run_launcher_tests() -> tuple[int, int]:
    debian.program("openssl", "openssl")
    result = unittest.TextTestRunner(stream=sys.stdout).run(unittest.defaultTestLoader.discover(str(product.HOME / "launcher/tests")))
    sys.stdout.flush()
    unsuccessful = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors + result.skipped}
    return max(0, result.testsRun - len(unsuccessful)), len(unsuccessful)
