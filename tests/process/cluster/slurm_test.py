"""Under a real Slurm of one node, with four stand-in GPUs. Its shortest time limit is a minute."""

import shutil
import subprocess
import unittest

from killed_test import CHECKED, HangingJobTest
from slurm import GPUS, Slurm


class UnderSlurm(HangingJobTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.slurm = Slurm(cls.addClassCleanup)
        if "pmix" not in cls.slurm.ask("srun", "--mpi=list"):
            raise unittest.SkipTest("this Slurm cannot start Open MPI's ranks, for want of its plug-in for PMIx")

    def srun(self, *options, arguments=()):
        command = ("srun", "--mpi=pmix", "--ntasks=4", *options, *CHECKED, self.program, *arguments)
        env = self.environment({**self.slurm.variables, "SIM_DEVICES": str(GPUS)})
        how = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
        return subprocess.run(command, env=env, cwd=self.folder, timeout=240, check=False, **how)

    def test_a_job_reaches_its_time_limit(self):
        run = self.srun("--gpus-per-task=1", "--time=1", arguments=["3"])
        self.assertIn("DUE TO TIME LIMIT", run.stderr)
        self.assertGreater(self.assert_names_the_stuck_rank(), 30)

    def test_the_advice_for_a_shared_gpu_holds(self):
        self.assertEqual(self.srun(f"--gpus={GPUS}").stdout, "sum 6\n")
        report = self.launched("report", "logs").stdout
        self.assertRegex(report, r"warning\[shared-gpu\]: ranks 0-3 share GPU 0 of \S+, while 3 GPUs")
        self.assertIn("srun --gpus-per-task=1", report)
        shutil.rmtree(self.folder / "logs")
        self.assertEqual(self.srun("--gpus-per-task=1").stdout, "sum 6\n")
        self.assertEqual(
            self.launched("report", "logs").stdout, "cusleuth: summary: 0 errors, 0 warnings, from 4 logs\n"
        )
