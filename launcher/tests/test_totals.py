# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""No failure is lost on its way to the last line of `rvcrypto test` and of CI."""

import shutil
import subprocess

from rvcrypto import testing
from sandbox import HOME, Sandbox, program, write


class SurefireTest(Sandbox):
    def test_failures_errors_and_skips_all_count_as_failed(self):
        cases = "".join(f"<testcase><{tag}/></testcase>" for tag in ("system-out", "failure", "error", "skipped"))
        write(self.root / "TEST-a.xml", f"<testsuite>{cases}</testsuite>")
        write(self.root / "TEST-b.xml", "<testsuite><testcase/></testsuite>")
        self.assertEqual(testing.count_results(self.root), (2, 3))

    def test_a_filter_is_part_of_a_class_name(self):
        self.assertEqual(testing.junit_classes("kernel.KernelTest"), ["org/rvcrypto/graal/test/kernel/KernelTest"])
        self.assertEqual(testing.junit_classes("BranchTest#a"), [r"%regex[org/rvcrypto/graal/test/asm/BranchTest.class#a(\W.*)?]"])

    def test_a_filter_never_picks_the_checks_of_a_guest(self):
        self.assertEqual(testing.junit_classes("jvm.Runner"), ["org/rvcrypto/graal/test/jvm/RunnerTest"])


class GateTest(Sandbox):
    def test_totals_and_status(self):
        shutil.copytree(HOME / "ci", self.checkout / "ci")
        good = "echo 6 passed, 0 failed"
        for lint, tests, totals, status in [
            (good, "echo 1 passed, 1 failed; echo 10 passed, 0 failed", "16 passed, 0 failed", 0),
            ("echo 5 passed, 1 failed; exit 1", "echo 8 passed, 2 failed; exit 1", "13 passed, 3 failed", 1),
            (good, "echo 10 passed, 0 failed; exit 1", "16 passed, 1 failed", 1),
            (good, "echo no totals", "6 passed, 1 failed", 1),
            ("kill -KILL $$", good, "6 passed, 1 failed", 1),
        ]:
            with self.subTest(lint=lint, tests=tests):
                program(self.checkout / "ci/lint", lint)
                program(self.launcher, tests)
                result = subprocess.run([self.checkout / "ci/gate"], capture_output=True, text=True, check=False)
                self.assertEqual((result.stdout.splitlines()[-1], result.returncode), (totals, status))

    def test_the_matrix_goes_on_after_a_failure_and_counts_it(self):
        shutil.copytree(HOME / "ci", self.checkout / "ci")
        program(self.launcher, "case $2 in gc) exit 1 ;; *) echo 2 passed, 0 failed ;; esac")
        result = subprocess.run([self.checkout / "ci/matrix", "gc", "u74"], capture_output=True, text=True, check=False)
        self.assertEqual((result.stdout.splitlines()[-1], result.returncode), ("2 passed, 1 failed", 1))
        self.assertEqual(subprocess.run([self.checkout / "ci/matrix", "u74", "pentium"], capture_output=True, check=False).returncode, 2)
