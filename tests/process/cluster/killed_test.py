"""Four ranks of which one hangs in a kernel are ended by their launcher, and `report` says where each was."""

import json
import re
import shutil
import subprocess
import time
import unittest
from contextlib import contextmanager

from harness import LAUNCHER, SIM, TracedTest
from job import SOURCES
from mpi_test import MPIRUN, built_with_mpi, has_open_mpi

CHECKED = (LAUNCHER, "--json=logs/%r.jsonl")
GLANCE = r"cusleuth: last state: rank 3 in kernel `equilibrate` for (\d+) s{}; ranks 0-2 in `MPI_Allreduce`"


def place_of(text):
    lines = (SOURCES / "equilibrate.c").read_text().splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if text in line]
    return f"equilibrate.c:{number} in main"


@unittest.skipUnless(has_open_mpi(), "Open MPI is not installed")
class HangingJobTest(TracedTest):
    @classmethod
    def setUpClass(cls):
        cls.program = built_with_mpi(cls, "equilibrate", SIM)

    def assert_names_the_stuck_rank(self, after_seconds=""):
        """Gives the seconds for which its kernel had run."""
        report = self.launched("report", "logs")
        self.assertEqual(report.returncode, 2, report.stderr)
        top = report.stdout.split("\n\n")[0]
        glance = re.fullmatch(GLANCE.format(after_seconds), top.splitlines()[0])
        self.assertTrue(glance, report.stdout + report.stderr)
        self.assertEqual(re.findall(r"--> (.*)", top), [place_of("cudaLaunchKernel"), place_of("MPI_Allreduce")])
        self.assertIn("waiting in `cudaDeviceSynchronize`", top)
        self.assertEqual(self.launched("report", "--allow-killed", "logs").returncode, 0)
        return int(glance[1])


class UnderMpirun(HangingJobTest):
    @contextmanager
    def hanging(self, *options):
        """Its body runs while all ranks wait, and then mpirun gets SIGTERM."""
        command = (shutil.which("mpirun"), *MPIRUN[1:], *CHECKED, *options, self.program, "3")
        how = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(command, env=self.environment(), cwd=self.folder, **how) as job:
            try:
                for _ in range(4):
                    self.assertIn("waits", job.stdout.readline())
                yield
            finally:
                job.terminate()
                job.communicate(timeout=60)

    def end_once_all_wait(self):
        with self.hanging():
            # Each has spoken just before its wait.
            time.sleep(1)

    def test_while_it_still_hangs(self):
        with self.hanging("--hang=1"):
            deadline = time.monotonic() + 30
            while not self.has_every_state():
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.2)
            self.assert_names_the_stuck_rank(" or more")

    def has_every_state(self):
        glance = self.launched("report", "logs").stdout.partition("\n")[0]
        return "last state" in glance and "left no" not in glance

    def test_sigterm(self):
        self.end_once_all_wait()
        self.assert_names_the_stuck_rank()

    def test_a_good_run_afterwards_has_no_last_state(self):
        self.end_once_all_wait()
        self.assertEqual(self.plain(*MPIRUN, *CHECKED, self.program, stdin=subprocess.DEVNULL).stdout, "sum 6\n")
        self.assertNotIn("last_states", json.loads(self.launched("report", "--format=json", "logs").stdout))
