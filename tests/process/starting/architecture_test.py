"""wrong-architecture, in a run and from `doctor`. The stand-in GPU is sm_90."""

import os
import shutil

from building import stand_in
from harness import SIM, TRACED, needs_tracer, output_of
from starting import GCC_DEVICE, SOURCES, StartingTest

WRONG = "error[wrong-architecture]"
FOR_80 = "-gencode=arch=compute_80,code=sm_80"
PTX = ".version {}\n.target {}\n.address_size 64\n.entry {}()\n{{\n{};\n}}\n"
NVCC_FLAGS = r"nvcc -arch=sm_90, or with CMake's -DCMAKE_CUDA_ARCHITECTURES=90"


@needs_tracer
class Runtime(StartingTest):
    def test_machine_code_for_another_gpu(self):
        program = self.with_nvcc(FOR_80)
        words = r"kernel holds machine code for sm_80 only, and no PTX, but GPU 0 \(stand-in\) is sm_90"
        words += f".*number.*{NVCC_FLAGS}"
        self.finds(WRONG, words + ".*and 2 later failures", program, "launch", "attributes", "launch", env=TRACED)
        self.finds(WRONG, words + ".*cudaFuncGetAttributes at", program, "attributes", "launch", env=TRACED)
        self.finds(WRONG, words + ".*cudaGetLastError at", program, "launch", "launch", options=["--tracer=off"])
        self.finds(WRONG, words, program, "launch", env=TRACED, options=["--deep=all"])
        self.is_silent(program, env=TRACED)
        self.doctor_says(1, "error +architecture +" + words, program)
        self.assertNotIn("architecture", self.doctor_says(0, "sm_86", program, {"SIM_CAPABILITY": "86"}))

    def test_a_missing_symbol_counts_only_if_no_kernel_can_run(self):
        """A GPU gives this status for code that was built with -rdc."""
        env = {**TRACED, "SIM_FAIL": "cudaLaunchKernel:500"}
        self.finds(WRONG, "sm_80 only.*1 later", self.with_nvcc(FOR_80), "launch", "launch", env=env)
        self.finds("error[api-error]", "SymbolNotFound", self.with_nvcc("-arch=sm_90"), "launch", env=env)

    def test_a_library_that_is_not_called_explains_no_doubtful_status(self):
        flags = ("-shared", "-Xcompiler=-fPIC", "-DLIBRARY", "-Dnumber=spare", "-Dfirst_number=first_spare")
        library = self.with_nvcc(FOR_80, *flags, name="libspare.so")
        program = self.with_nvcc("-arch=sm_90", "-Xlinker=--no-as-needed", library)
        env = {**TRACED, "SIM_FAIL": "cudaLaunchKernel:500"}
        self.finds("error[api-error]", "SymbolNotFound", program, "launch", env=env)

    def test_ptx_for_a_later_gpu(self):
        program = self.with_nvcc("-arch=sm_90")
        older = {**TRACED, "SIM_CAPABILITY": "80"}
        words = "machine code for sm_90, and PTX for sm_90, but .* is sm_80.*-arch=sm_80"
        self.finds(WRONG, words + ".*cudaMemcpyToSymbol at.*1 later", program, "symbol", "launch", env=older)
        self.doctor_says(1, words, program, older)
        self.is_silent(program, "symbol", "attributes", "launch", env=TRACED)
        self.doctor_says(0, "sm_120", program, {"SIM_CAPABILITY": "120"})

    def test_ptx_that_is_newer_than_the_driver(self):
        program = self.with_nvcc("-arch=sm_80")
        old = {**TRACED, "SIM_DRIVER_VERSION": "11000"}
        words = r"holds PTX \d.\d, which needs a driver for CUDA 1\d.\d, but this one is for CUDA 11.0"
        self.finds(WRONG, rf"{words}.*{NVCC_FLAGS}.*driver updated", program, "launch", "launch", env=old)
        self.doctor_says(1, words, program, old)

    def test_forced_compilation_without_ptx(self):
        program = self.with_nvcc("-gencode=arch=compute_90,code=sm_90")
        self.doctor_says(0, "sm_90", program)
        self.doctor_says(1, "fix: unset CUDA_FORCE_PTX_JIT", program, {"CUDA_FORCE_PTX_JIT": "1"})

    def test_what_the_link_step_adds_does_not_count(self):
        for compiled, linked, status in (("-arch=sm_90", FOR_80, 0), (FOR_80, "-arch=sm_90", 1)):
            self.with_nvcc("-c", compiled, name="part.o")
            output_of(os.environ["NVCC"], linked, "part.o", "-o", "linked", folder=self.folder)
            text = self.doctor_says(status, "static in linked", "./linked")
            self.assertEqual("architecture" in text, status == 1, text)

    def test_one_object_of_several(self):
        self.with_nvcc("-c", FOR_80, "-DLIBRARY", "-Dnumber=spare", "-Dfirst_number=first_spare", name="part.o")
        program = self.with_nvcc("-arch=sm_90", "part.o")
        self.doctor_says(0, "limit +architecture +a part of kernel holds .*sm_80.*cannot run: spare\n", program)
        self.is_silent(program, "launch", env=TRACED)

    def test_relocatable_code_is_linked_by_the_driver(self):
        nvcc = shutil.which(os.environ["NVCC"]) or self.skipTest("needs nvcc")
        program = self.program("kernel.cu", "-arch=sm_80", "-rdc=true", compiler=nvcc)
        self.assertNotIn("architecture", self.doctor_says(0, "sm_90", program))
        self.doctor_says(1, "sm_80 only", self.program("kernel.cu", FOR_80, "-rdc=true", compiler=nvcc))

    def test_a_vendors_own_kernels(self):
        for library, call, words in (
            ("libcublas.so.13", "void* handle; cublasCreate_v2(&handle)", "cuBLAS.*cublasCreate at"),
            ("libcurand.so.10", "generate()", "cuRAND.*cudaLaunchKernel at"),
        ):
            self.with_nvcc(FOR_80, "-DLIBRARY", "-shared", "-Xcompiler=-fPIC", name=library)
            source = f"int cublasCreate_v2(void**), generate(void);\nint main(void) {{ {call}; }}"
            program = self.build("caller", source, self.folder / library)
            self.finds(WRONG, f"{library} holds machine code for sm_80.*use a build of {words}", program, env=TRACED)
            self.doctor_says(1 if "cublas" in library else 0, "This machine", program)


@needs_tracer
class Driver(StartingTest):
    def setUp(self):
        super().setUp()
        self.loader = self.program("loader.c", stand_in("libcuda"))

    def code(self, version="7.0", target="sm_80", kernel="work", body="ret"):
        (self.folder / "code").write_text(PTX.format(version, target, kernel, body))
        return "code"

    def test_each_way_to_load_text(self):
        for way, call in (("data", "cuModuleLoadData"), ("link", "cuLinkAddData")):
            words = f"the code that {call} got holds PTX for sm_100 only.*later failure"
            self.finds(WRONG, words, self.loader, way, self.code(target="sm_100"), env=TRACED)
            self.finds(WRONG, "PTX 9.9, which needs .* CUDA 13.9", self.loader, way, self.code("9.9"), env=TRACED)
        self.is_silent(self.loader, "link", self.code(), env=TRACED)

    def test_machine_code(self):
        nvcc = shutil.which(os.environ["NVCC"]) or self.skipTest("needs nvcc")
        for form in ("cubin", "fatbin"):
            output_of(nvcc, f"-{form}", FOR_80, SOURCES / "kernel.cu", "-o", form, folder=self.folder)
            self.finds(WRONG, "got holds machine code for sm_80.*2 later", self.loader, "data", form, env=TRACED)
            env = {**TRACED, "SIM_FAIL": "cuModuleLoad:209"}
            self.finds(WRONG, f": {form} holds machine code for sm_80", self.loader, "file", form, env=env)
        self.finds(WRONG, "sm_90, and the driver finds no code for it", self.loader, "file", "absent", env=env)

    def test_a_syntax_error_is_no_matter_of_architecture(self):
        env = {**TRACED, "SIM_FAIL": "cuModuleLoadData:218"}
        self.finds("error[api-error]", "INVALID_PTX.*1 later", self.loader, "data", self.code(body="rat"), env=env)

    def test_the_flag_is_the_compilers(self):
        for kernel, flag in (
            ("solver_step_12_gpu", "nvfortran -gpu=cc90"),
            ("physics_advance_", "nvfortran -gpu=cc90"),
            ("__omp_offloading_10_2f_main_l4", "-fopenmp --offload-arch=sm_90"),
            ("main$_omp_fn$0", "nvptx-none=-misa=sm_80"),
            ("_Z4workv", NVCC_FLAGS),
        ):
            self.finds(WRONG, flag, self.loader, "data", self.code(target="sm_100", kernel=kernel), env=TRACED)


@needs_tracer
class Libgomp(StartingTest):
    def test_ptx_for_a_later_gpu(self):
        older = {**GCC_DEVICE, "SIM_CAPABILITY": "75"}
        words = "regions holds PTX for sm_80 only, but .* is sm_75.*-foffload-options=nvptx-none=-misa=sm_75"
        for model in ("-fopenacc", "-fopenmp"):
            program = self.with_device_code(model)
            self.finds(WRONG, words + r".*regions.c:\d+", program, env=older)
            self.finds(WRONG, words, program, env={**older, "LD_LIBRARY_PATH": SIM}, options=["--tracer=off"])
            self.doctor_says(1, words, program, older)
            self.is_silent(program, env=GCC_DEVICE)
            self.is_silent(program, env=GCC_DEVICE, options=["--tracer=off"])
            self.doctor_says(0, "sm_90", program)
