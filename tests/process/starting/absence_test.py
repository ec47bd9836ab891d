"""No usable GPU is one finding, with its cause. The real runtimes run here, on a driver that does not start."""

import contextlib
import ctypes
import os
from pathlib import Path

from building import stand_in
from harness import SIM, TRACED
from starting import StartingTest

ERROR, NOTE = "error[api-error]", "note[api-error]"
EMPTY = {"CUDA_VISIBLE_DEVICES": ""}
SLURM = {"SLURM_JOB_ID": "42"}
STARTS_LOUDLY = """#include <stdio.h>
int cuInit(void) { return puts("started"); }
int cuDriverGetVersion(int* version) { *version = 99000; return 0; }"""
OPENS_DRIVER = """#include <dlfcn.h>
#include <pthread.h>
int cudaFree(void*);
static void look(void) { dlclose(dlopen("libcuda.so.1", RTLD_LAZY)); }
int main(int count, char** words) {
  static pthread_once_t once;
  pthread_once(&once, look);
  return count > 1 && cudaFree(0);
}"""


class OnStandIns(StartingTest):
    def setUp(self):
        super().setUp()
        libraries = map(stand_in, ("libcublas", "libcufft", "libcudart"))
        self.careless = self.program("careless.c", "-DWITH_MATH", *libraries)

    def test_all_that_follows_folds(self):
        for steps, first in (("copy queue scale transform", "cudaMalloc"), ("scale copy ask", "cublasCreate")):
            for env in (EMPTY, {**EMPTY, **TRACED}):
                words = (
                    rf"\Acusleuth: no GPU.* {first} failed, since no GPU is usable: .* is empty.*and 1\d later failures"
                )
                self.finds(ERROR, words, self.careless, *steps.split(), env=env)
        self.is_silent(self.careless, "ask", "copy", "queue", "scale", "transform")

    def test_asking_is_only_a_note(self):
        self.finds(NOTE, "cudaSetDevice found no usable GPU", self.careless, "ask", "ask", env=EMPTY)
        self.assertNotIn("summary", self.text)
        self.finds(NOTE, "cudaGetDeviceCount found", self.careless, "count", "give-up", env=EMPTY)
        self.finds(ERROR, "cudaSetDevice failed, since", self.careless, "ask", "give-up", env=EMPTY)
        self.finds(ERROR, "cudaMalloc failed, since", self.careless, "ask", "copy", env=EMPTY)

    def test_trying_is_an_error_only_if_the_program_cannot_do_without(self):
        self.finds(NOTE, "cudaMalloc found no usable GPU", self.careless, "ask", "try", env=EMPTY)
        self.finds(ERROR, "cudaMalloc failed, since", self.careless, "try", "give-up", env=EMPTY)
        for way in ("abort", "crash"):
            self.finds(ERROR, "cudaMalloc failed, since", self.careless, "try", way, env=EMPTY)
        for way in ("end", "exec"):
            self.finds(NOTE, "cudaMalloc found no usable GPU", self.careless, "try", way, env=EMPTY)

    def test_a_call_that_is_wrong_in_itself_keeps_its_finding(self):
        self.finds(f"{ERROR} error[bad-enum]", "77", self.careless, "copy", "bad-size", "bad-kind", env=EMPTY)

    def test_each_cause(self):
        for gpus, setting, words, doctors_status in (
            (2, EMPTY, "CUDA_VISIBLE_DEVICES is empty.*fix: unset CUDA_VISIBLE_DEVICES", 1),
            (2, {"CUDA_VISIBLE_DEVICES": "3"}, "=3 names no GPU that is here: the machine offers 2 GPUs", 1),
            (1, {"CUDA_VISIBLE_DEVICES": "GPU-1234"}, "=GPU-1234 names no GPU", 1),
            (0, SLURM, "Slurm job 42 asked for no GPU.*--gpus=1", 1),
            (2, {**SLURM, "CUDA_VISIBLE_DEVICES": "NoDevFiles"}, "Slurm job 42 asked for no GPU", 1),
            (
                2,
                {**SLURM, **EMPTY, "SLURM_JOB_GPUS": "0"},
                ": CUDA_VISIBLE_DEVICES is empty|  CUDA_VISIBLE_DEVICES is e",
                1,
            ),
            (0, {"PBS_JOBID": "7.head"}, "PBS job 7.head was given no GPU.*ngpus=1", 1),
            (0, {"LSB_JOBID": "8"}, "LSF job 8 was given no GPU.*bsub -gpu", 1),
            (2, {"GPU_FILES_DENIED": "1"}, "may not open the GPUs' files", 1),
            (1, {}, "has a GPU, but the driver finds none", 1),
            (1, {"CUDA_VISIBLE_DEVICES": "0"}, "has a GPU, but the driver finds none", 1),
            (0, {**SLURM, "SLURM_GPUS_PER_NODE": "4"}, "job 42 has GPUs, but this process was given none.*srun", 1),
            (0, {}, "no NVIDIA GPU was found on this machine", 0),
        ):
            with self.subTest(words):
                env = {**self.machine_with(gpus), "SIM_DEVICES": "0", **setting}
                self.finds(ERROR, words, self.careless, "copy", env=env)
                self.doctor_says(doctors_status, words, self.careless, env)

    def test_the_drivers_own_interface(self):
        loader = self.program("loader.c", stand_in("libcuda"))
        self.finds(NOTE, r"cuInit found no usable GPU: .* is empty.*loader.c:\d+", loader, env={**TRACED, **EMPTY})
        self.finds(ERROR, "cuDevicePrimaryCtxRetain failed, since", loader, "data", "none", env=EMPTY)
        self.is_silent(loader, env=TRACED)


class OnRealRuntimes(StartingTest):
    def setUp(self):
        super().setUp()
        self.shared, self.static = Path(os.environ["CUDART_SHARED"]), Path(os.environ["CUDART_STATIC"])
        if not self.shared.exists() or not self.static.exists():
            self.skipTest("needs the toolkit's runtime")
        self.programs = [
            self.program("careless.c", self.shared, f"-Wl,-rpath,{self.shared.parent}", name="shared"),
            self.program("careless.c", self.static, "-lstdc++", "-ldl", "-lrt", "-lpthread", name="static"),
        ]
        self.env = {**self.machine_with(0), "LD_LIBRARY_PATH": self.folder}

    def driver(self, version=99000, status=100):
        flags = [f"-DVERSION={version}", f"-DSTATUS={status}", "-shared", "-fPIC"]
        return self.program("failing_driver.c", *flags, name="libcuda.so.1")

    def tells(self, words, rule="api-error", doctors_status=1):
        for program in self.programs:
            with self.subTest(program.name):
                whole = rf"cudaMalloc failed, since no GPU is usable: .*{words}.*\.c:\d+ in copy.*and 7 later failures"
                self.finds(f"error[{rule}]", whole, program, "copy", "queue", "dlerror", env=self.env)
                self.finds(f"note[{rule}]", words, program, "ask", "try", env=self.env)
                self.finds(f"error[{rule}]", words, program, "ask", "copy", "abort", env=self.env)
                self.finds(f"error[{rule}]", words, program, "try", "abort", env=self.env)
                self.is_silent(program, env=self.env)
                # Nothing shows which of a static runtime's functions a program without kernels calls.
                is_unknown = program.name == "static" and rule == "api-error"
                self.doctor_says(0 if is_unknown else doctors_status, words, program, self.env)

    def test_no_driver(self):
        with contextlib.suppress(OSError):
            ctypes.CDLL("libcuda.so.1")
            self.skipTest("needs a machine with no GPU driver")
        self.tells("there is no NVIDIA driver", doctors_status=0)
        self.env |= self.machine_with(1)
        self.tells("has a GPU, but the driver's library, libcuda.so.1, was not found")

    def test_the_stub(self):
        stub = self.shared.parent / "stubs/libcuda.so"
        if not stub.exists():
            self.skipTest("needs the toolkit's stub of the driver")
        (self.folder / "libcuda.so.1").symlink_to(stub)
        self.tells("libcuda.so.1 is the toolkit's stub", doctors_status=0)

    def test_a_driver_that_is_too_old(self):
        self.driver(version=11040)
        self.tells(r"driver is for CUDA 11.4, and so older than the program's CUDA 1\d runtime", "wrong-architecture")

    def test_a_library_that_is_not_the_kernel_modules(self):
        self.driver(status=803)
        self.tells("does not go with the driver's kernel module")

    def test_hidden_devices(self):
        self.driver()
        self.env |= EMPTY
        self.tells("CUDA_VISIBLE_DEVICES is empty")

    def test_a_static_runtime_in_a_library_and_in_a_stripped_program(self):
        self.driver()
        libraries = [self.static, "-lstdc++", "-ldl", "-lrt", "-lpthread"]
        library = self.program("careless.c", "-Dmain=steps", "-shared", "-fPIC", *libraries, name="libsteps.so")
        source = "int steps(int, char**);\nint main(int count, char** words) { steps(count, words); }"
        self.finds(ERROR, "cudaMalloc failed", self.build("caller", source, library), "copy", env=self.env)
        stripped = self.program("careless.c", "-s", *libraries, name="stripped")
        self.finds(NOTE, "a call of the CUDA runtime found no usable GPU", stripped, "copy", env=self.env)

    def test_the_driver_is_still_sought_along_the_programs_run_path(self):
        self.driver(status=803)
        flags = [self.static, "-lstdc++", "-ldl", "-lrt", "-lpthread", "-Wl,--enable-new-dtags,-rpath,$ORIGIN"]
        program = self.program("careless.c", *flags)
        self.finds(ERROR, "kernel module", program, "copy", env={"LD_LIBRARY_PATH": SIM / "none"})

    def test_a_program_that_opens_the_driver_itself_does_not_have_it_started(self):
        self.build("libcuda.so.1", STARTS_LOUDLY, "-shared", "-fPIC")
        program = self.build("opener", OPENS_DRIVER, self.static, "-lstdc++", "-ldl", "-lrt", "-lpthread")
        self.is_silent(program, env={**self.env, **self.machine_with(1)})
