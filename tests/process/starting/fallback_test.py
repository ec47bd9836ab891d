"""OpenACC and OpenMP programs that libgomp runs on the host."""

import os

from harness import needs_tracer
from starting import GCC_DEVICE, StartingTest

MODELS = {"-fopenacc": "OpenACC", "-fopenmp": "OpenMP target"}
ON_HOST = {"-fopenacc": {"ACC_DEVICE_TYPE": "HOST"}, "-fopenmp": {"OMP_TARGET_OFFLOAD": "disabled"}}
ON_DEVICE = {"-fopenacc": {"ACC_DEVICE_TYPE": "nvidia"}, "-fopenmp": {"OMP_TARGET_OFFLOAD": "MANDATORY"}}
WARNING = "warning[api-error]"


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
            self.doctor_says(0, "limit +architecture +regions: no GPU code", program, env)
            self.is_silent(self.with_device_code(model), env=env)
