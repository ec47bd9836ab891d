"""What the tests of a program's start share."""

import os
import shutil
from pathlib import Path

from building import BuildingTest, stand_in
from harness import INCLUDE, SIM, TRACED

SOURCES = Path(__file__).resolve().parent / "programs"
# GCC's own plug-in, on the stand-in driver.
GCC_DEVICE = {**TRACED, "SIM_LINKER": "1", "GOMP_OPENACC_DIM": "4"}


class StartingTest(BuildingTest):
    def program(self, source, *flags, name=None, **how):
        stem, ending = source.split(".")
        text = (SOURCES / source).read_text()
        return self.build(name or stem, text, "-g", f"-I{INCLUDE}", *flags, ending=ending, **how)

    def with_nvcc(self, *flags, **how):
        """The stand-in runtime cannot unpack compressed code."""
        nvcc = shutil.which(os.environ["NVCC"]) or self.skipTest("needs nvcc")
        runtime = ["-cudart=none", f"-L{SIM}", f"-l:{stand_in('libcudart').name}", "-Xfatbin=-compress=false"]
        return self.program("kernel.cu", "-w", *runtime, *flags, compiler=nvcc, **how)

    def with_device_code(self, model):
        if not os.environ["OFFLOAD_FLAGS"]:
            self.skipTest("needs GCC's offload compiler for nvptx")
        return self.program("regions.c", model, "-no-pie", *os.environ["OFFLOAD_FLAGS"].split("|"))

    def machine_with(self, gpus):
        """The variables that give a process the device files of so many GPUs, whatever this machine has."""
        if not (self.folder / "device_files.so").exists():
            self.program("device_files.c", "-shared", "-fPIC", name="device_files.so")
        return {"LD_PRELOAD": str(self.folder / "device_files.so"), "GPU_FILES": str(gpus)}

    def kinds(self, *command, env=None, options=()):
        """Gives each finding's rule and severity, for a program that must do what it does alone."""
        alone = self.plain(*command, env=env)
        (self.folder / "findings.json").unlink(missing_ok=True)
        run = self.launched("--json=findings.json", *options, *command, env=env)
        self.assertEqual((run.returncode, run.stdout), (alone.returncode, alone.stdout), run.stderr)
        self.text = run.stderr
        return [f"{finding['severity']}[{finding['rule']}]" for finding in self.findings()]

    def finds(self, kinds, words, *command, **how):
        self.assertEqual(self.kinds(*command, **how), kinds.split(), self.text)
        self.assertRegex(self.text, f"(?s){words}")

    def is_silent(self, *command, **how):
        self.finds("", r"\A\Z", *command, **how)

    def doctor_says(self, status, words, program, env=None):
        run = self.launched("doctor", program, env=env)
        self.assertEqual(run.returncode, status, run.stdout)
        self.assertRegex(run.stdout, f"(?s){words}")
        return run.stdout
