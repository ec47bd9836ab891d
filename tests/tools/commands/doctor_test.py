"""`cusleuth doctor`."""

import os
import random
import shutil

from building import ALLOCATES, CALLS_WORK, HELLO, BuildingTest, stand_in
from harness import BUILD, LAUNCHER, SIM, STEPS, output_of

KERNEL = "__global__ void work(void** p) { *p = %s; }\nint main() { work<<<1, 1>>>(nullptr); }\n"


class DoctorTest(BuildingTest):
    def doctor(self, *arguments, status=0, **env):
        run = self.launched("doctor", *arguments, env=env)
        self.assertEqual((run.returncode, run.stderr), (status, ""), run.stdout)
        return run.stdout


class Machine(DoctorTest):
    def test_driver_and_gpus(self):
        text = self.doctor(SIM_DEVICES="2")
        self.assertRegex(text, rf"ok +driver +CUDA {os.environ['CUDA_VERSION']}, {SIM}/libcuda.so.1")
        self.assertRegex(text, r"ok +GPU +0: .*sm_90\n +ok +GPU +1: ")
        self.assertNotIn("pageable", text)
        self.assertIn("reaches pageable memory", self.doctor(SIM_PAGEABLE_ACCESS="1"))
        self.assertRegex(self.doctor(SIM_DEVICES="0"), r"limit +GPU +CUDA_ERROR_NO_DEVICE.*CUDA_VISIBLE_DEVICES")

    def test_drivers_that_do_not_work(self):
        rest = "int cuDeviceGetCount() { return 0; }\nint cuDeviceGetAttribute() { return 0; }\n"
        old = "int cuDriverGetVersion(int* v) { *v = 10020; return 0; }\nint cuInit() { __builtin_trap(); }\n"
        for source, status, words in (
            ("int cuDriverGetVersion() { return 34; }\nint cuInit() { return 34; }\n" + rest, 0, "stubs folder"),
            (old + rest, 1, r"older than the program's CUDA \d+ runtime(?s:.*)driver crashed"),
            ("int nothing;", 0, r"libcuda.so.1 was not found(?s:.*)no +kernel launches"),
        ):
            self.build("libcuda.so.1", source, "-shared", "-fPIC")
            self.assertRegex(self.doctor(STEPS, status=status, LD_LIBRARY_PATH=f"{self.folder}:{SIM}"), words)

    def test_tool_libraries_and_the_choice_between_them(self):
        cupti = self.build(f"libcupti.so.{os.environ['CUDA_VERSION'][:2]}", "int cuptiSubscribe;", "-shared")
        (self.folder / "compute-sanitizer").mkdir()
        probe = self.build("compute-sanitizer/libsanitizer-public.so", "int sanitizerSubscribe;", "-shared")
        env = {"LD_LIBRARY_PATH": f"{self.folder}:{SIM}", "CUDA_HOME": self.folder}
        text = self.doctor(**env)
        if "built without" in text:
            self.skipTest("this build lacks CUPTI or the probe")
        self.assertRegex(text, rf"CUPTI +{cupti}\n +ok +heap probe +{probe}\n +ok +tracer +will use CUPTI")
        self.assertRegex(text, r"yes +kernel launches")
        self.assertRegex(self.doctor("--tracer=sanitizer", **env), r"will use the heap probe(?s:.*)yes +failed alloc")
        self.assertRegex(self.doctor("--tracer=off", **env), r"off, as asked(?s:.*)no +kernel launches")

    def test_foreign_injection(self):
        text = self.doctor(CUDA_INJECTION64_PATH="/tools/other.so")
        self.assertRegex(text, r"names /tools/other.so\n +fix: unset CUDA_INJECTION64_PATH(?s:.*)no +kernel launches")
        self.assertNotIn("steps aside", self.plain(LAUNCHER, LAUNCHER, "doctor").stdout)

    def test_wrong_variable(self):
        self.assertIn("did you mean CUSLEUTH_SYNC?", self.doctor(CUSLEUTH_SINC="1"))

    def test_incomplete_tree(self):
        self.assertRegex(self.doctor(), r"^cusleuth \S+\n(  ok .*\n){4}\n")
        (self.folder / "bin").mkdir()
        run = self.plain(shutil.copy(LAUNCHER, self.folder / "bin"), "doctor")
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stdout, r"error +library .*\n +limit +plug-in .* is missing(?s:.*)no +calls into shared")
        self.assertNotIn(str(BUILD / "lib"), run.stdout)


class Program(DoctorTest):
    def test_shared_runtime(self):
        text = self.doctor(STEPS, "--its-own-flag")
        self.assertRegex(text, rf"CUDA runtime +shared: {stand_in('libcudart')}")
        self.assertRegex(text, r"functions +checked: .*cudaMalloc")
        self.assertRegex(text, r"debug info +own, for steps.c\n +ok +symbols +present\n +ok +compiler +\S.* \d+\.")
        self.assertRegex(text, r"yes +the bounds.*\n +yes +source files")
        self.assertNotIn("static in", text)

    def test_through_a_dependency(self):
        libraries = ["-Wl,--no-as-needed", stand_in("libcublas"), stand_in("libcudart")]
        self.build(
            "libwork.so",
            ALLOCATES + "int cudaOdd(void);\nint odd(void) { return cudaOdd(); }",
            "-shared",
            "-fPIC",
            *libraries,
        )
        program = self.build("program", CALLS_WORK, "-g", "-L.", "-lwork", "-Wl,-rpath,$ORIGIN,--allow-shlib-undefined")
        text = self.doctor(program)
        self.assertRegex(text, r"GPU libraries +cuBLAS")
        self.assertRegex(text, r"checked: cudaMalloc\n.*arguments not checked: cudaOdd\n")
        self.assertRegex(text, r"limit +debug info +libwork.so: none")
        self.assertIn("a shared library", self.doctor("./libwork.so"))
        (self.folder / "libwork.so").unlink()
        self.assertRegex(self.doctor(program, status=1), r"error +libraries .* needs libwork.so")

    def test_directives(self):
        for flag, directive, words in (
            ("-fopenacc", "acc parallel", "directives +OpenACC, with GCC's libgomp"),
            ("-fopenmp", "omp target", "directives +OpenMP target, with GCC's libgomp"),
            ("-fopenmp", "omp parallel", "GPU calls +none found"),
        ):
            source = f"integer :: a(9)\n!${directive}\na = 1\n!${directive.replace(' ', ' end ')}\nprint *, a\nend\n"
            flags = ["-g", flag, "-foffload=disable"]
            program = self.build("program", source, *flags, ending="f90", compiler=os.environ["FORTRAN_COMPILER"])
            text = self.doctor(program, ACC_DEVICE_TYPE="host")
            self.assertRegex(text, words + r"(?s:.*)compiler +GNU Fortran")

    def test_static_runtime_and_device_heap(self):
        nvcc = shutil.which(os.environ["NVCC"]) or self.skipTest("needs nvcc")
        for value, words in (("malloc(8)", "they allocate on the device heap"), ("p", "none is seen to use")):
            program = self.build("program", KERNEL % value, "-Xlinker=-s", ending="cu", compiler=nvcc)
            self.assertRegex(self.doctor(program), rf"static in program.*\n.*-cudart shared(?s:.*)kernels +{words}")

    def test_which_kernels_can_be_checked(self):
        nvcc = shutil.which(os.environ["NVCC"]) or self.skipTest("needs nvcc")
        machine_code = "-gencode=arch=compute_90,code=sm_90"
        for flags, words in (
            (["-arch=sm_90", "-lineinfo", "-rdc=true"], r"ok +kernels +1 of 1 can be checked on sm_90\n\n"),
            (["-arch=sm_90"], r"1 of 1 .*\n +limit +no lines +work: .*\n +fix: build with nvcc -lineinfo"),
            ([machine_code], r"0 of 1 .*\n +limit +unchecked +work: no PTX.*\n.*-arch=sm_90(?s:.*)no +single acc"),
        ):
            program = self.build("program", KERNEL % "p", *flags, ending="cu", compiler=nvcc)
            self.assertRegex(self.doctor(program), words)

    def test_gccs_kernels_can_be_checked(self):
        program = BUILD / "tests/gpu/openmp_target"
        if not program.exists():
            self.skipTest("needs GCC's offload compiler for nvptx")
        self.assertRegex(self.doctor(program), r"ok +kernels +2 of 2 can be checked on sm_90\n\n")

    def test_no_debug_info(self):
        text = self.doctor(self.build("plain", HELLO))
        self.assertRegex(text, r"debug info +none.*\n.*with -g.*\n +ok +symbols(?s:.*)no +source files")
        self.assertRegex(self.doctor(self.build("stripped", HELLO, "-s")), r"limit +symbols +stripped")

    def test_no_unwind_tables(self):
        self.assertNotIn("unwind tables", self.doctor(self.build("usual", HELLO, "-g", "-fno-dwarf2-cfi-asm")))
        program = self.build("program", HELLO, "-g", "-fno-asynchronous-unwind-tables")
        self.assertRegex(self.doctor(program), r"limit +stacks +some code has no unwind tables")

    def test_separate_debug_info(self):
        program = self.build("program", HELLO, "-g", "-gz")
        output_of("objcopy", "--only-keep-debug", program, "program.debug", folder=self.folder)
        output_of("objcopy", "--strip-all", "--add-gnu-debuglink=program.debug", program, folder=self.folder)
        self.assertRegex(self.doctor(program), rf"separate, in {program}.debug, for program.c\n +ok +symbols")
        (self.folder / "program.debug").unlink()
        self.assertIn("its separate file, program.debug, is missing", self.doctor(program))

    def test_split_debug_info(self):
        program = self.build("program", HELLO, "-g", "-gsplit-dwarf")
        self.assertIn("split, with every .dwo file found, for program.c", self.doctor(program))
        (part,) = self.folder.glob("*.dwo")
        part.unlink()
        self.assertIn(f"{part.name} cannot be found", self.doctor(program))

    def test_allocators(self):
        own = "void* __libc_malloc(unsigned long);\nvoid* malloc(unsigned long n) { return __libc_malloc(n); }\n"
        self.assertRegex(self.doctor(self.build("own", HELLO + own)), r"defines malloc itself(?s:.*)no +the bounds")
        for flags in ([], ["-static-libasan"]):
            program = self.build("asan", HELLO, "-fsanitize=address", *flags, may_skip=True)
            self.assertRegex(self.doctor(program), r"AddressSanitizer keeps the heap(?s:.*)no +the bounds")
        program = self.build("tsan", HELLO, "-fsanitize=thread", may_skip=True)
        self.assertRegex(self.doctor(program), r"anitizer keeps the heap(?s:.*)no +the bounds")

    def test_what_is_no_dynamic_program(self):
        self.assertIn("a script for /bin/sh -e.", self.doctor(self.executable("script", "#!/bin/sh -e\n")))
        self.assertIn(r"absent\x1b", self.doctor("absent\x1b", status=1))
        self.assertIn("it is a directory", self.doctor("./", status=1))
        os.mkfifo(self.folder / "pipe")
        self.assertIn("cannot run", self.doctor("./pipe", status=1))
        program = self.build("static", HELLO, "-static", may_skip=True)
        self.assertRegex(self.doctor(program), r"is linked statically(?s:.*)no +calls into shared")

    def test_nothing_of_the_program_runs(self):
        marks = '#include <stdio.h>\n__attribute__((constructor)) static void mark(void) { fopen("ran", "w"); }\n'
        library = self.build("libwork.so", marks + "int work(void) { return 0; }", "-shared", "-fPIC")
        loader = self.build("loader", marks + HELLO, "-static", may_skip=True)
        for flags in ([], [f"-Wl,--audit={library}"], [f"-Wl,-I{loader}"]):
            program = self.build("program", marks + CALLS_WORK, library, *flags)
            self.doctor(program)
            self.assertFalse((self.folder / "ran").exists(), flags)
        self.plain(self.build("program", CALLS_WORK, library))
        self.assertTrue((self.folder / "ran").exists())

    def test_damaged_files(self):
        whole = self.build("whole", ALLOCATES + CALLS_WORK, "-g", stand_in("libcudart")).read_bytes()
        chance = random.Random(1)
        places = [range(4, 1000), range(len(whole) - 2500, len(whole)), range(4, len(whole))]
        for trial in range(90):
            image = bytearray(whole[: chance.randrange(len(whole))] if trial % 10 == 0 else whole)
            for place in chance.choices(places[trial % 3], k=40):
                image[place : place + 1] = bytes([chance.choice([0, 255, chance.randrange(256)])])
            run = self.launched("doctor", self.executable("damaged", bytes(image)))
            self.assertIn(run.returncode, (0, 1), f"trial {trial}")
            self.assertIn("This machine", run.stdout)
