# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto test`: the launcher's unit tests, then the JUnit tests through Maven."""

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from rvcrypto import debian, jvm, product, profiles, toolchain
from rvcrypto.console import say

# Debian 12 and 13 both have this version, and it knows vector crypto.
_LLVM = "19"


def jvm_options(*, everything: bool) -> list[str]:
    """Prepares all that the JUnit tests need, and returns the options of the host JVM that runs them."""
    jvm.Jvm(profiles.parse(profiles.DEFAULT), "crypto").flags()
    shutil.rmtree(product.TARGET / "test-scratch", ignore_errors=True)
    debian.program("openssl", "openssl")
    properties: dict[str, object] = {
        "home": product.HOME,
        "qemu": toolchain.qemu(),
        "sysroot": toolchain.sysroot(),
        "jdk": toolchain.target_jdk(),
        "llvmMc": debian.program(f"llvm-mc-{_LLVM}", f"llvm-{_LLVM}"),
        "cc": _cross_compiler(),
        "all": str(everything).lower(),
    }
    if folder := os.environ.get("RVCRYPTO_CAVP"):
        properties["cavp"] = Path(folder).absolute()
    return [
        *product.HOST_JVM_OPTIONS,
        "--add-opens=java.base/com.sun.crypto.provider=ALL-UNNAMED",
        *(f"-Drvcrypto.test.{name}={value}" for name, value in properties.items()),
    ]


def _cross_compiler() -> Path:
    if toolchain.host_is_riscv64():
        return debian.program("gcc", "gcc", "libc6-dev")
    if not Path("/usr/riscv64-linux-gnu/lib/libc.a").exists():
        debian.install("the riscv64 C library", "gcc-riscv64-linux-gnu", "libc6-dev-riscv64-cross")
    return debian.program("riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu")


def run(*, everything: bool, classes: list[str]) -> int:
    """Runs every test, or the JUnit classes that are named."""
    options = jvm_options(everything=everything)
    passed, failed = (0, 0) if classes else _run_launcher_tests()

    reports = product.TARGET / "surefire-reports"
    shutil.rmtree(reports, ignore_errors=True)
    argfile = product.TARGET / "test-jvm.args"
    argfile.write_text("".join(jvm.as_argfile_line(option) + "\n" for option in options))
    command, env = product.maven("test", f"-DargLine=@{argfile.relative_to(product.HOME)}", *([f"-Dtest={','.join(classes)}"] if classes else []))
    maven_status = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, check=False).returncode

    for report in reports.glob("TEST-*.xml"):
        for case in ElementTree.parse(report).iter("testcase"):
            # No test may be skipped, so a skip is a failure too.
            if any(case.find(outcome) is not None for outcome in ("failure", "error", "skipped")):
                failed += 1
            else:
                passed += 1
    if maven_status != 0 and not failed:
        say("Maven failed outside any test")
        failed = 1
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


def _run_launcher_tests() -> tuple[int, int]:
    result = unittest.TextTestRunner(stream=sys.stdout).run(unittest.defaultTestLoader.discover(str(product.HOME / "launcher/tests")))
    sys.stdout.flush()
    unsuccessful = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors + result.skipped}
    return result.testsRun - len(unsuccessful), len(unsuccessful)
