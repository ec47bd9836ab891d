"""Four ranks under Open MPI's mpirun. CUDA_LIBRARIES names a real toolkit's folder, in place of the stand-ins."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import INCLUDE, LAUNCHER, SIM, ProcessTest, output_of
from job import LONG_REPORTS, SOURCES, whole_long_reports

LIBRARIES = Path(os.environ.get("CUDA_LIBRARIES", SIM))
MPIRUN = ("mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-n", "4")


def has_open_mpi():
    return shutil.which("mpicc") and shutil.which("mpirun") and "Open MPI" in output_of("mpirun", "--version")


def built_with_mpi(test_class, name, libraries):
    """The program lasts as long as the class's tests."""
    folder = tempfile.TemporaryDirectory()
    test_class.addClassCleanup(folder.cleanup)
    program = Path(folder.name) / name
    link = (max(libraries.glob("libcudart.so.??")), f"-Wl,-rpath-link,{libraries}")
    output_of("mpicc", "-g", f"-I{INCLUDE}", SOURCES / f"{name}.c", *link, "-o", program)
    return program


@unittest.skipUnless(has_open_mpi(), "Open MPI is not installed")
class FourRanks(ProcessTest):
    @classmethod
    def setUpClass(cls):
        cls.program = built_with_mpi(cls, "exchange", LIBRARIES)

    def job(self, *command):
        env = {**os.environ, "LD_LIBRARY_PATH": f"{LIBRARIES}:{os.environ.get('LD_LIBRARY_PATH', '')}".rstrip(":")}
        run = self.plain(*command, env=env, stdin=subprocess.DEVNULL)
        self.assertEqual((run.returncode, run.stdout), (0, "sum 6\n"), run.stderr)
        return run.stderr

    def test_a_correct_program_gives_no_finding(self):
        cusleuth = (LAUNCHER, "--leaks", "--json=findings.json")
        for command in ((*MPIRUN, *cusleuth), (*cusleuth, *MPIRUN)):
            self.assertNotRegex(self.job(*command, self.program), r"cusleuth: (error|warning|summary)")
            self.assertEqual(self.findings(), [])

    def test_a_log_for_each_rank(self):
        cusleuth = (LAUNCHER, "--json=logs/%r.jsonl")
        for command in ((*MPIRUN, *cusleuth), (*cusleuth, *MPIRUN)):
            text = self.job(*command, self.program, "free-twice")
            self.assertEqual(len(list(self.folder.glob("logs/*.jsonl"))), 4)
            for rank in range(4):
                found = [(f["rule"], f["rank"], f["ranks"]) for f in self.findings(f"logs/{rank}.jsonl")]
                self.assertEqual(found, [("bad-free", rank, 4)])
                self.assertIn(f"[rank {rank} of 4 on ", text)
            merged = self.plain(LAUNCHER, "report", "logs").stdout
            self.assertEqual(merged.count("error[bad-free]"), 1, merged)
            self.assertIn("ranks 0-3", merged)
            shutil.rmtree(self.folder / "logs")

    def test_long_reports_stay_whole(self):
        text = self.job(*MPIRUN, LAUNCHER, self.program, "long-reports")
        self.assertEqual(whole_long_reports(text), 4 * LONG_REPORTS)
