"""The benchmark's bookkeeping, on workers that make their times up. Nothing is timed here."""

import sys
import tempfile
import unittest
from pathlib import Path

import run
import table
from rows import FIRST_START, KERNELS, LATER_START, Row
from workers import WorkerError

ROW = Row("call", "calls", 100, 1.2)
WORKER = """
import os, sys
print("a banner")
print("ready", os.getpid(), flush=True)
for request in sys.stdin:
    print("seconds", int(request.split()[1]) * float(os.environ.get("EACH", 2e-6)), flush=True)
exec(os.environ.get("AT_END", ""))
"""
KERNEL_ROW = Row("stencil", "loops", 100, 1.5, options=KERNELS)
# The launcher's flaw is in FLAW, which a native worker lacks.
KERNEL_WORKER = """
import json, os, sys, time
flaw, cache = os.environ.get("FLAW"), os.environ.get("CUDA_CACHE_PATH")
def report():
    finding = {"rule": "out-of-bounds", "severity": "error", "message": "", "stack": [{"device": flaw != "red-zone"}]}
    with open(os.environ["CUSLEUTH_JSON"], "a") as log:
        print(json.dumps(finding), file=log)
    print("cusleuth: error", file=sys.stderr)
if flaw and cache and not os.path.exists(cache):
    os.mkdir(cache)
    time.sleep(0.5)
if flaw == "alarm":
    report()
print("ready", os.getpid(), flush=True)
for request in sys.stdin:
    if request.startswith("plant") and flaw != "blind":
        report()
    print(f"digest {flaw == 'bits'}" if request.startswith("digest") else "seconds 1", flush=True)
"""


def measure_kernels(flaw, rows=(KERNEL_ROW,)):
    with tempfile.TemporaryDirectory() as folder:
        launcher = Path(folder, table.CUSLEUTH)
        launcher.symlink_to("/usr/bin/env")
        tools = [run.Tool(table.NATIVE, ()), run.Tool(table.CUSLEUTH, (str(launcher), f"FLAW={flaw}"))]
        doubts = {}
        return run.measure([sys.executable, "-S", "-c", KERNEL_WORKER], list(rows), tools, 1, 2, doubts), doubts


def measure(*settings, name=table.CUSLEUTH, worker=WORKER):
    tools = [run.Tool(table.NATIVE, ()), run.Tool(name, ("env", *settings))]
    return run.measure([sys.executable, "-S", "-c", worker], [ROW], tools, processes=2, turns=3, doubts={})[ROW]


class Harness(unittest.TestCase):
    def test_a_limit_that_is_passed_is_missed(self):
        samples = measure("EACH=3e-6")
        self.assertEqual(len(samples[table.CUSLEUTH]), 6)
        self.assertFalse(table.holds(ROW, samples))
        self.assertRegex(table.render({(ROW, "shared"): samples}, list(samples)), "2.00 us.*3.00 us.*1.50x.*MISSED")

    def test_a_limit_that_is_kept_holds(self):
        self.assertTrue(table.holds(ROW, measure("EACH=2.2e-6")))

    def test_smaller_batches_give_the_same_time_for_one_operation(self):
        samples = measure("EACH=4e-5", name=run.SANITIZER)
        self.assertAlmostEqual(table.ratio(samples, run.SANITIZER), 20)

    def test_a_drift_cancels(self):
        self.assertAlmostEqual(table.ratio({table.NATIVE: [1, 2, 8], "tool": [1.5, 9, 12]}, "tool"), 1.5)

    def test_a_run_with_a_note_from_cusleuth_gives_no_figure(self):
        with self.assertRaisesRegex(WorkerError, "was not silent\ncusleuth: note"):
            measure("AT_END=print('cusleuth: note', file=sys.stderr)")

    def test_a_worker_that_dies_gives_its_reason(self):
        with self.assertRaisesRegex(WorkerError, "ended early\nno device"):
            measure(worker="import sys; sys.exit('no device')")

    def test_a_row_whose_overrun_is_found_is_proven(self):
        self.assertEqual(measure_kernels("none")[1], {})

    def test_each_flaw_leaves_a_row_unproven(self):
        flaws = {"blind": "overrun gave []", "red-zone": "overrun gave", "bits": "other bits", "alarm": "false alarm"}
        for flaw, words in flaws.items():
            results, doubts = measure_kernels(flaw)
            self.assertIn(words, doubts[KERNEL_ROW])
            self.assertIn("UNPROVEN", table.render({(KERNEL_ROW, "static"): results[KERNEL_ROW]}, [], doubts))

    def test_only_the_first_start_has_an_empty_cache(self):
        results, doubts = measure_kernels("none", (FIRST_START, LATER_START))
        self.assertEqual(doubts, {})
        self.assertGreater(results[FIRST_START][table.CUSLEUTH][0], 0.5)
        self.assertLess(min(results[LATER_START][table.CUSLEUTH]), results[FIRST_START][table.CUSLEUTH][0])
