# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""bench and speed without an emulator: the log, the plan, the reports and the refusals. BenchTest runs them for real."""

import json
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from sandbox import HOME, Sandbox, program, write

sys.path.insert(0, str(HOME / "launcher"))

from rvcrypto.bench import command, counting, floors, manual, measured, openssl_speed, qemu_log, speed, throughput
from rvcrypto.bench.results import Results
from rvcrypto.bench.subjects import Subject
from rvcrypto.console import LaunchError

BEGIN, END, ADD = "7ec7a2b7", "7ec7b337", "00a50533"


def translated(address, *words):
    return ["IN: \n", *(f"0x{address + 4 * i:08x}:  {word}  text\n" for i, word in enumerate(words))]


def ran(address, thread=0, host=None):
    return [f"Trace {thread}: 0x{host or address:x} [0/{address:016x}/0/0] \n"]


def run(subject, *figures, cpu="gc", disabled=""):
    return {"subject": subject, "cpu": cpu, "disabled": disabled, "figures": list(figures)}


def figure(instructions, size=16384, operation="CRC32", **more):
    return {"operation": operation, "size": size, "offset": 0, "instructions": instructions, **more}


class LogTest(unittest.TestCase):
    def counts(self, *middle):
        log = [*translated(0x100, BEGIN), *ran(0x100), *(line for part in middle for line in part), *translated(0x200, END), *ran(0x200)]
        return [sum(len(block.instructions) for block in each) for each in qemu_log.LogReader().runs(log)]

    def test_only_the_marked_thread_counts(self):
        self.assertEqual(self.counts(translated(0x300, ADD, ADD), ran(0x300), ran(0x300, thread=1), ran(0x300), ran(0x300, thread=1)), [4])

    def test_a_block_that_was_stopped_does_not_count(self):
        stopped = ["Stopped execution of TB chain before 0x300 [0000000000000300] \n"]
        self.assertEqual(self.counts(translated(0x300, ADD, ADD), ran(0x300), ran(0x300), stopped), [2])

    def test_new_code_at_an_old_address_counts_as_new(self):
        self.assertEqual(self.counts(translated(0x300, ADD), ran(0x300), ran(0x300), translated(0x300, ADD, ADD, ADD), ran(0x300)), [5])

    def test_two_threads_may_translate_one_address_at_once(self):
        twice = translated(0x300, ADD, ADD) * 2
        self.assertEqual(self.counts(twice, ran(0x300, thread=1, host=0x900), ran(0x300)), [2])

    def test_a_block_that_was_never_listed_is_an_error(self):
        self.assertRaisesRegex(LaunchError, "never listed", self.counts, ran(0x300))


class WarmUpTest(unittest.TestCase):
    def test_a_long_call_is_counted_after_its_caller_got_the_intrinsic(self):
        caller, java_loop, kernel = (mock.Mock(instructions=[None] * length) for length in (50, 10_000, 100))
        program = mock.Mock()

        def runs(calls):
            asked = [call.args[0] for call in program.ask.call_args_list]
            size = next(int(line.split()[-1]) for line in reversed(asked) if line.startswith("data "))
            compiled = f"run {counting._CALLS_AGAIN}" in asked
            return [[] if size == 0 else [kernel] if compiled else [caller, java_loop] if size == 16384 else [caller]] * calls

        program.runs = runs
        program.cpu_seconds.return_value = 0
        program.ask.return_value = "0"
        program.code_map().cold_share = lambda blocks: 50 * blocks[caller] / sum(len(block.instructions) for block in blocks)
        job = counting.Job(Subject("graal", "v"), ["CRC32"], [counting.Shape(16), counting.Shape(16384)], with_cycles=False)
        with mock.patch.object(counting, "say"):
            figures = counting._Session(job, program, None).measure("")["figures"]
        self.assertEqual([each["instructions"] for each in figures], [100, 100])


class PlanTest(unittest.TestCase):
    def plan(self, *arguments, cpu=None):
        return [(*job.subject, job.operations) for job in command.plan(cpu, command.parse(list(arguments)))]

    def test_a_peer_runs_only_what_it_has_and_where_it_differs(self):
        self.assertEqual(
            self.plan("crc", "--subjects", "stock-zvk,c", "--profiles", "gc,vcrypto"),
            [("c", "gc", "", ["CRC32"]), ("stock-zvk", "vcrypto", "", ["CRC32", "CRC32C"]), ("c", "vcrypto", "", ["CRC32"])],
        )

    def test_a_whole_name_picks_one_operation(self):
        self.assertEqual(self.plan("crc32", "--subjects", "crypto", cpu="v,vlen=512"), [("crypto", "v,vlen=512", "", ["CRC32"])])

    def test_ablation_skips_the_groups_that_a_workload_never_reaches(self):
        disabled = [job[2].partition("_")[0] for job in self.plan("--ablate", "AES+DES")]
        self.assertEqual(disabled, ["", "cipherBlockChaining", "pcbc", "all"])

    def test_ablation_gives_each_workload_its_own_jvm(self):
        self.assertEqual([job[3] for job in self.plan("--ablate")], [["AES+DES"]] * 4 + [["TLS"]] * 6)


class ReportTest(Sandbox):
    def report(self, *runs):
        return self.output("bench", "--report", write(self.root / "in.json", json.dumps({"runs": runs})), "--output", self.root / "out")

    def test_each_measure_has_its_own_best_peer(self):
        text = self.report(run("crypto", figure(600, cycles=100)), run("stock", figure(1000, cycles=800)), run("c", figure(2000, cycles=400)))
        self.assertRegex(text, r"best peer's, counted.*\n\n.*\n.*\n\| CRC32 \| 0.60 / 0.25 \|")
        self.assertEqual(text, (self.root / "out/tables.md").read_text())

    def test_a_peer_without_a_model_leaves_no_ratio_of_cycles(self):
        text = self.report(run("crypto", figure(1, cycles=100)), run("stock", figure(9, cycles=800)), run("c", figure(9, cycles=None)))
        self.assertRegex(text, r"best peer's, counted.*\n\n.*\n.*\n\| CRC32 \| 0.11 \|")

    def test_losses_and_the_chart(self):
        text = self.report(run("crypto", figure(160, 16), figure(261, 64), figure(9)), run("stock", figure(100, 16), figure(200, 64), figure(10)))
        self.assertIn("| CRC32 | 16 B: 1.60, 64 B: 1.30 |", text)
        curves = ElementTree.parse(self.root / "out/gc.svg").iter("{http://www.w3.org/2000/svg}polyline")
        self.assertEqual([len(curve.get("points").split()) for curve in curves], [3, 3])

    def test_an_ablation_gives_each_groups_share(self):
        costs = {"": 1000, "ghash_processBlocks": 800, "all": 4000}
        text = self.report(*(run("crypto", figure(cost, 100, "TLS"), disabled=names) for names, cost in costs.items()))
        self.assertIn("| All intrinsics | 1,000 (100.0%) |\n| Without GHASH | 800 (125.0%) |\n| None | 4,000 (25.0%) |", text)

    def test_the_manuals_tables_and_charts_are_not_stale(self):
        pages = manual.pages()
        stale = [page.name for page, text in pages.items() if page.read_text() != text]
        self.assertEqual(stale, [], "bin/rvcrypto bench --manual writes them")
        self.assertRegex(pages[HOME / "docs/performance.md"], r"<!-- bench: speed-ups -->\n\|  \| gc ")

    def test_no_floor_lies_above_its_kernel(self):
        self.assertEqual([floor.kernel for floor, ratio in floors.ratios() if ratio < 1], [])

    def test_what_is_no_result_is_refused(self):
        for content in ("", "[]", '{"runs": [{}]}', json.dumps({"runs": [run("c", figure("many"))]})):
            with self.subTest(content):
                self.assert_refused(self.launch("bench", "--report", write(self.root / "in.json", content)), 1, "is not a results.json")


class RefusalTest(Sandbox):
    def test_bad_options_are_refused_before_anything_is_prepared(self):
        for arguments, pattern in [
            ("bench Rot13", "no operation has 'Rot13'"),
            ("bench --sizes 17", "a size is a multiple of 16"),
            ("bench --profiles pentium", "'pentium' is none of gc"),
            ("bench --subjects c CRC32C", "none of these subjects"),
            ("bench --ablate --subjects stock", "--ablate takes the subjects"),
            ("--cpu gc bench --profiles v", "not both"),
            ("--jit off bench --ablate", "--ablate takes the subjects"),
            ("speed Rot13", "no operation has 'Rot13'"),
            ("speed --seconds 0", "--seconds"),
            ("--cpu gc speed --mhz 1500", "QEMU has no clock rate"),
            ("--jit off speed", "takes --jit crypto or graal"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(self.launch(*arguments.split()), 2, pattern)
        self.assertFalse(self.cache.exists())

    def test_without_llvm_the_ways_to_get_it_are_named(self):
        self.assert_refused(self.launch("bench"), 1, "install micromamba, .* RVCRYPTO_LLVM, or give --no-cycles")
        program(self.root / "llvm/llvm-mc", "")
        self.assert_refused(self.launch("bench", RVCRYPTO_LLVM=self.root / "llvm"), 1, "lacks llvm-mc or llvm-mca")


class ThroughputTest(unittest.TestCase):
    def test_the_busier_unit_sets_the_pace(self):
        x60, x100 = throughput.CORES["X60"], throughput.CORES["X100"]
        gathers = ["vsetvli t0, a0, e8, m4, ta, ma", "vrgather.vv v8, v12, v16", "vsetivli zero, 4, e64, mf2, ta, ma", "vrgather.vv v1, v2, v3"]
        self.assertEqual([throughput.least_cycles(gathers, core) for core in (x60, x100)], [64 + 4, 32 + 2])
        mixed = ["vsetvli t0, a0, e64, m2, ta, ma", "vmul.vv v2, v4, v6", "vclmul.vv v2, v4, v6", "vxor.vv v2, v4, v6", "vl8re8.v v8, (a0)"]
        self.assertEqual(throughput.least_cycles(mixed, x100), 8 + 4 + 2 + 8)
        self.assertEqual(throughput.least_cycles([*mixed, *["add a0, a0, a1"] * 195], x100), 50)


class SpeedTest(unittest.TestCase):
    def text(self, kernels, **board):
        def printed(rate):
            return "".join(f"speed CRC32 {size} {rate * size:E}\n" for size in speed.SIZES)

        return speed.text(speed.report(f"{printed(2000)}kernels {kernels}\n", f"{printed(1000)}kernels \n", **board))

    def test_a_board_gets_its_figure_per_megahertz(self):
        text = self.text("aescrypt_encryptBlock=zvkned,ghash_processBlocks=zvkg", emulated=False, mhz=1600)
        self.assertRegex(text, r"^Crypto acceleration is present")
        self.assertRegex(text, r"\nCRC32 \(rvcrypto\) +32.00k .* 32768.00k +20.5\nCRC32 \(stock\) +16.00k .* 16384.00k +10.2$")

    def test_qemu_gets_a_warning(self):
        self.assertRegex(
            self.text("aescrypt_encryptBlock=bitsliced,sha2_implCompress=zknh", emulated=True, mhz=None),
            r"(?s)is absent.*k\n.*mean nothing for hardware",
        )

    def test_a_jvm_that_refused_the_kernels_is_told_apart(self):
        self.assertIn("no kernel was installed", self.text("", emulated=False, mhz=None))

    def test_an_operation_without_a_size_has_a_table_of_its_own(self):
        self.assertEqual(speed.algorithms(["rsa-2048"]), ["RSA-2048"])
        result = speed.report("rate RSA-2048 95.5\nkernels modPow=mul\n", "rate RSA-2048 4.1E1\nkernels \n", emulated=False, mhz=None)
        self.assertRegex(speed.text(result), r"\nOperations a second:\nRSA-2048 \(rvcrypto\) +95.50\nRSA-2048 \(stock\) +41.00$")

    def test_the_hosts_openssl_is_timed_as_a_boards_would_be(self):
        printed = openssl_speed.time(["CRC32", "SHA-256", "P-256:agree"], (64,), 1)
        self.assertRegex(printed, r"\Aspeed SHA-256 64 [1-9]\d{4}\S*\nrate P-256:agree [1-9]\d\S*\n\Z")

    def board_report(self, **board):
        def printed(rate):
            return "".join(f"speed CRC32 {size} {rate * size}\n" for size in speed.SIZES) + f"rate P-256 {rate}\n"

        report = speed.report(f"{printed(2000)}kernels a=b\n", printed(1000), **board)
        return report | {"openssl_operations": speed.report("", "rate P-256 500\n", **board)["operations"]}

    def test_openssl_stands_with_the_other_two(self):
        text = speed.text(self.board_report(emulated=False, mhz=None))
        self.assertRegex(text, r"P-256 \(rvcrypto\) +2000.00\nP-256 \(stock\) +1000.00\nP-256 \(OpenSSL\) +500.00$")

    def test_a_boards_figures_stand_beside_the_modelled_ones(self):
        file = Path(self.enterContext(tempfile.TemporaryDirectory()), "speed.json")
        figure = {"operation": "CRC32", "size": 16384, "offset": 0, "instructions": 750_000, "cycles": 400_000}
        modelled = Results([{"cpu": "u74", "subject": "crypto", "disabled": "", "figures": [figure]}])
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            file.write_text(json.dumps(self.board_report(emulated=False, mhz=1000)), encoding)
            text = measured.table(file, "u74", modelled)
            self.assertIn("| 500,000 | 400,000 | 1.25 | 750,000 | 1.50 |", text)
            self.assertIn("| P-256, OpenSSL or zlib | 2,000,000 |  |", text)
        refused = {"QEMU's times": self.board_report(emulated=True, mhz=None), "--mhz": self.board_report(emulated=False, mhz=None), "is not": []}
        for message, content in refused.items():
            file.write_text(json.dumps(content))
            with self.assertRaisesRegex(LaunchError, message):
                measured.table(file, "u74", modelled)

    def test_names_are_those_of_openssl_in_either_case(self):
        self.assertEqual(speed.algorithms(["aes-192-gcm", "adler32"]), ["Adler32", "AES-192-GCM"])
