"""OpenACC and OpenMP programs that run on the host."""

import os
import shutil

from building import stand_in
from harness import INCLUDE, needs_tracer
from starting import GCC_DEVICE, StartingTest

MODELS = {"-fopenacc": "OpenACC", "-fopenmp": "OpenMP target"}
ON_HOST = {"-fopenacc": {"ACC_DEVICE_TYPE": "HOST"}, "-fopenmp": {"OMP_TARGET_OFFLOAD": "disabled"}}
ON_DEVICE = {"-fopenacc": {"ACC_DEVICE_TYPE": "nvidia"}, "-fopenmp": {"OMP_TARGET_OFFLOAD": "MANDATORY"}}
WARNING = "warning[api-error]"
REFUSING_RUNTIME = """int cuInit(unsigned);
void __tgt_register_lib(void) { cuInit(0); }
void __tgt_unregister_lib(void) {}
void __tgt_register_requires(void) {}
int __tgt_target_mapper(void) { return -1; }
int __tgt_target_kernel(void) { return -1; }"""


class Fallback(StartingTest):
    def regions(self, model, *flags):
        return self.program("regions.c", model, "-foffload=disable", *flags)

    def test_without_a_gpu_it_is_a_note(self):
        for model, name in MODELS.items():
            words = rf"{name} runs on the host, since no GPU is usable: %s.*regions.c:\d+"
            program = self.regions(model)
            self.finds("note[api-error]", words % "no NVIDIA GPU", program, env=self.machine_with(0))
            hidden = {**self.machine_with(1), "CUDA_VISIBLE_DEVICES": ""}
            self.finds("note[api-error]", words % "CUDA_VISIBLE_DEVICES is empty", program, env=hidden)

    def test_a_libgomp_without_its_plug_in(self):
        (self.folder / "libgomp-plugin-nvptx.so.1").write_text("This hides the system's.")
        env = {**self.machine_with(1), "LD_LIBRARY_PATH": self.folder}
        for model, name in MODELS.items():
            words = f"{name} runs on the host, though there is a GPU: libgomp has no plug-in.*no GPU code either"
            self.finds(WARNING, words, self.regions(model), env=env)
        self.finds(WARNING, "no plug-in", self.regions("-fopenacc"), "init-default", env=env)

    def test_the_user_has_chosen_the_host(self):
        env = self.machine_with(1)
        for model in MODELS:
            program = self.regions(model)
            self.is_silent(program, env={**env, **ON_HOST[model]})
            for choice in ["if"] + ["set-host", "set-number", "init-host"] * (model == "-fopenacc"):
                self.is_silent(program, choice, env=env)
                self.is_silent(program, choice, env={**env, **GCC_DEVICE})
        program = self.regions("-fopenmp", "-DASKS_FOR_HOST")
        self.is_silent(program, env=env)
        self.is_silent(program, env={**env, **GCC_DEVICE})

    def test_the_user_has_demanded_a_gpu(self):
        env = {**self.machine_with(1), "CUDA_VISIBLE_DEVICES": ""}
        words = "is told to use a GPU, and finds none: CUDA_VISIBLE_DEVICES is empty"
        for model in MODELS:
            self.finds("error[api-error]", words, self.regions(model), env={**env, **ON_DEVICE[model]})
        self.finds("error[api-error]", words, self.regions("-fopenacc"), "init-nvidia", env=env)

    @needs_tracer
    def test_a_program_without_device_code(self):
        if not os.environ["OFFLOAD_FLAGS"]:
            self.skipTest("needs GCC's offload compiler for nvptx")
        env = {**self.machine_with(1), **GCC_DEVICE}
        for model, severity, outcome in (
            ("-fopenacc", "error", "cannot run"),
            ("-fopenmp", "warning", "runs on the host"),
        ):
            words = f"regions holds no GPU code, so this {MODELS[model]} region {outcome}.*-foffload=nvptx-none"
            program = self.regions(model)
            self.finds(f"{severity}[wrong-architecture]", words, program, env=env)
            mark = "error" if severity == "error" else "limit"
            self.doctor_says(int(mark == "error"), f"{mark} +architecture +regions: no GPU code", program, env)
            self.doctor_says(0, "limit +architecture", program, {**env, "ACC_DEVICE_TYPE": "host"})
            self.is_silent(self.with_device_code(model), env=env)


class Llvm(StartingTest):
    """The program is clang's own. Its runtime is a stand-in, which starts the driver and refuses each region."""

    def regions(self, architecture, *flags):
        clang = shutil.which("clang") or self.skipTest("needs clang")
        runtime = self.build("libomptarget.so", REFUSING_RUNTIME, "-shared", "-fPIC", stand_in("libcuda"))
        target = ["-fopenmp-targets=nvptx64-nvidia-cuda", "-Xopenmp-target", f"-march={architecture}"]
        flags = [*target, f"--cuda-path={INCLUDE.parent}", "-Wl,--no-as-needed", runtime, *flags]
        return self.program("regions.c", "-fopenmp", *flags, compiler=clang, may_skip=True)

    def test_each_cause(self):
        program, gpu = self.regions("sm_80"), self.machine_with(1)
        words = (
            "regions holds machine code for sm_80 only.*sm_90.*regions.c:.*on the host.*-fopenmp --offload-arch=sm_90"
        )
        self.finds("warning[wrong-architecture]", words, program, env=gpu)
        self.finds(WARNING, "though there is a GPU: .* driver finds none", program, env={**gpu, "SIM_DEVICES": "0"})
        self.finds("note[api-error]", "on the host.* is empty", program, env={**gpu, "CUDA_VISIBLE_DEVICES": ""})
        self.is_silent(program, env={**gpu, **ON_HOST["-fopenmp"]})
        self.is_silent(program, "if", env=gpu)
        self.is_silent(program, env={**gpu, "SIM_CAPABILITY": "80"})
        self.doctor_says(1, "architecture +regions holds machine code for sm_80", program)
        self.is_silent(self.regions("sm_80", "-DASKS_FOR_HOST"), env=gpu)
