"""What the GPU suite builds, how it runs each program, and what must come of it."""

from __future__ import annotations

from dataclasses import dataclass

# Each program's sources and nvcc flags. {sm} is the GPU's compute capability.
MACHINE_CODE = "-gencode arch=compute_{sm},code=sm_{sm}"
PROGRAMS = {
    "heap": ("heap.cu", f"{MACHINE_CODE} -lineinfo"),
    "heap_ptx": ("heap.cu", "-gencode arch=compute_{sm},code=compute_{sm} -lineinfo"),
    "heap_compressed": ("heap.cu", f"{MACHINE_CODE} -lineinfo -Xfatbin -compress-all"),
    "heap_rdc": ("heap.cu", f"{MACHINE_CODE} -lineinfo -rdc=true -lcudadevrt"),
    "heap_shared_runtime": ("heap.cu", f"{MACHINE_CODE} -G -cudart shared"),
    "stub": ("device_runtime.cu", f"{MACHINE_CODE} -G"),
    "stub_rdc": ("device_runtime.cu", f"{MACHINE_CODE} -G -rdc=true -lcudadevrt"),
    "late_plugin": ("late_plugin.cu", f"{MACHINE_CODE} -shared -Xcompiler -fPIC"),
    "late_loader": ("late_loader.cu", f"{MACHINE_CODE} -ldl"),
    "launches": ("launches.cu", f"{MACHINE_CODE} -ldl"),
    "launches_per_thread": ("launches.cu", f"{MACHINE_CODE} -default-stream per-thread -cudart shared"),
    "faults": ("faults.cu", MACHINE_CODE),
    "faults_per_thread": ("faults.cu", f"{MACHINE_CODE} -default-stream per-thread -cudart shared"),
    "features": ("features.cu", f"{MACHINE_CODE} -lcublas"),
    "deep": ("deep.cu", MACHINE_CODE),
    "deep_shared_runtime": ("deep.cu", f"{MACHINE_CODE} -cudart shared"),
    "driver_log": ("driver_log.cu", f"{MACHINE_CODE} -ldl"),
    "dump": ("dump.cu", MACHINE_CODE),
    "profiler": ("profiler.cu", f"{MACHINE_CODE} -lcupti -ldl"),
    "rival": ("rival.cu", f"{MACHINE_CODE} -lcupti"),
}


@dataclass(frozen=True)
class Expected:
    """A finding whose stack on the host starts at the line marked `// @at`, or is empty if `at` is. None allows any.

    In `words`, @name is that mark's FILE:LINE, and {nulls} is the number that the program printed after "nulls".
    """

    rule: str
    at: str | None
    words: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()  # the marks of all the launches that it lists
    inside: str | None = None  # the mark of its line in the kernel, or "" for a frame there whose line is unknown


@dataclass(frozen=True)
class Case:
    command: str  # a name in PROGRAMS or a Python file, and its arguments
    findings: tuple[Expected, ...] = ()  # every error and warning, in order
    options: str = ""
    tracer: str = "CUPTI"  # what the summary must name, if anything
    note: str = ""  # must be told exactly once; no other note may be
    needs: str = ""  # a Python module, a program, a GPU (sm_90), a driver's function, or "built" (by CMake)
    under: str = ""  # a command that runs the launcher
    variables: tuple[tuple[str, str], ...] = ()
    same_output: bool = True
    fix_suffices: bool = False  # run again with the heap limit that the finding gives
    prints: str = ""  # part of its output, with and without cusleuth
    endangers_gpu: bool = False  # a kernel faults with no kernel-fault to show it, or never ends

    @property
    def program(self) -> str:
        return self.command.split()[0]

    @property
    def runs_alone(self) -> bool:
        """A kernel's bad access may fault too, depending on where its arrays lie."""
        return self.endangers_gpu or any(each.rule == FAULT or each.inside is not None for each in self.findings)

    @property
    def name(self) -> str:
        settings = [f"{name}={value}" for name, value in self.variables]
        return " ".join(filter(None, [*settings, self.under, self.options, self.command]))


def finds(rule: str, at: str, *words: str, without: tuple[str, ...] = ()) -> tuple[Expected, ...]:
    return (Expected(rule, at, words, without),)


def lists(marks: str, *words: str) -> tuple[Expected, ...]:
    """A kernel-fault that names no kernel, and points at none of its candidates."""
    return (Expected(FAULT, "", ("one of several kernels", *words), ('"kernel":',), tuple(marks.split())),)


PROBE = "Sanitizer"
ASIDE = "steps aside"
EXHAUSTED = ("reserve", "1000000 bytes", "{nulls} of 64 calls", "8388608", "@reserve-malloc", "cudaLimitMallocHeapSize")
FAILED = "device-alloc-failed"
FAULT = "kernel-fault"

HEAP = [
    *(
        Case(f"{program} exhaust", finds(FAILED, "exhaust", *EXHAUSTED), tracer=PROBE, fix_suffices=program == "heap")
        for program in PROGRAMS
        if program.startswith("heap")
    ),
    Case("heap exhaust", finds(FAILED, "exhaust", *EXHAUSTED), "--sync", PROBE),
    Case("heap exhaust", finds(FAILED, "exhaust", "warning", '"kernel": "reserve"'), "--error-exitcode=9", PROBE),
    Case("heap exhaust", options="--tracer=cupti"),
    Case("heap exhaust 268435456", tracer=PROBE),
    Case(
        "heap small-blocks",
        finds(FAILED, "small-blocks", "1000 bytes", "{nulls} of 16384 calls"),
        tracer=PROBE,
        same_output=False,  # how many blocks fit depends on timing
        fix_suffices=True,
    ),
    Case(
        "heap leak",
        finds(FAILED, "steps", "step", "@step-new", "a leak")
        + finds(FAULT, "steps", "of 1000000 bytes from the device heap failed", "cudaLimitMallocHeapSize"),
        tracer=PROBE,
    ),
    Case("heap leak", finds(FAULT, "steps", "8388608", "--tracer=sanitizer"), "--tracer=cupti"),
    Case(
        "heap null-for-later",
        finds(FAILED, "null-for-later")
        + finds(FAULT, "follows-null", "after 1 allocation of 50000000", "in kernel reserve"),
        tracer=PROBE,
    ),
    Case("heap tidy", tracer=PROBE),
    Case("heap endless-at-exit", tracer=PROBE, endangers_gpu=True),
    Case("heap after-release", finds(FAILED, "after-release", "hold 500000 bytes", "1 of 1 calls"), tracer=PROBE),
    Case("heap never-waits", finds(FAILED, "never-waits", "of 64 calls failed", without=("so far",)), tracer=PROBE),
    Case("heap reset", finds(FAILED, "reset", "1000000 bytes"), tracer=PROBE),
    Case("heap graph", finds(FAILED, "graph", *EXHAUSTED, "captured"), tracer=PROBE),
    Case("heap threads", tracer=PROBE),
    Case("late_loader", finds(FAULT, "grow", "device heap", "8388608", "--tracer=sanitizer")),
    Case("late_loader", finds(FAILED, "grow", "32000000") + finds(FAULT, "grow"), "--tracer=sanitizer", PROBE),
    Case("stub cuda-malloc", finds("device-runtime-missing", "cuda-malloc", "-rdc=true"), tracer=PROBE),
    Case("stub cuda-malloc", finds("device-runtime-missing", "cuda-malloc", "with_cuda_malloc"), "--tracer=cupti"),
    Case("stub malloc", tracer=PROBE),
    Case("stub_rdc cuda-malloc", tracer=PROBE),
]

REFUSALS = {
    "too-many-threads": ("2048 threads", "limit is 1024"),
    "past-bounds": ("256 threads", "kernel's limit is 128"),
    "tall-grid": ("gridDim.y = 70000", "65535"),
    "empty-grid": ("gridDim.x = 0",),
    "much-shared": ("60000", "49152", "cudaFuncAttributeMaxDynamicSharedMemorySize"),
    "many-cooperating": ("100000 cooperating",),
    "configured": ("blockDim.z = 65", "limit is 64"),
}

LAUNCHES = [
    *(Case(f"launches {name}", finds("bad-launch", name, *words)) for name, words in REFUSALS.items()),
    Case("launches_per_thread tall-grid", finds("bad-launch", "tall-grid"), "--tracer=sanitizer", PROBE),
    Case("launches after-many", finds("bad-launch", "after-many", "2048", "cudaLaunchKernel")),
    Case("launches_per_thread after-many", finds("bad-launch", "after-many", "2048")),
    Case("launches_per_thread after-many", finds("bad-launch", "after-many", "2048"), "--tracer=sanitizer", PROBE),
    Case("launches late-lookup", finds("api-error", "late-lookup", "cuKernelGetName")),
    Case("launches at-the-limits"),
    Case("launches host-pointer", finds("wrong-memory-space", "host-pointer", "argument 2", "note", "warning")),
    Case("launches freed-pointer", finds("use-after-free", "freed-pointer", "argument 2", "cudaFree", "warning")),
    Case("launches_per_thread freed-pointer", finds("use-after-free", "freed-pointer", "cudaFree")),
    Case("launches freed-to-pool", finds("use-after-free", "freed-to-pool", "cudaFreeAsync")),
    Case("launches fair-pointers"),
    Case("launches_per_thread fair-pointers", options="--tracer=sanitizer", tracer=PROBE),
]

SURE = ("one of several",)
FAULTS = [
    Case("faults surfaces-late", finds(FAULT, "surfaces-late", "cudaErrorIllegalAddress", "cudaMemcpy", without=SURE)),
    Case("faults_per_thread surfaces-late", finds(FAULT, "surfaces-late", "cudaMemcpy", without=SURE)),
    Case("faults among-others", lists("first-of-them among-others last-of-them", "3 launches", "--sync")),
    Case("faults among-others", finds(FAULT, "among-others", without=SURE), "--sync"),
    Case("faults among-others", finds(FAULT, "among-others", without=SURE), "--sync --tracer=sanitizer", PROBE),
    Case("faults among-others", finds(FAULT, "among-others", without=SURE), variables=(("CUDA_LAUNCH_BLOCKING", "1"),)),
    Case("faults other-stream", finds(FAULT, "other-stream", "1 launch since", without=SURE)),
    Case("faults in-struct", lists("in-struct after-struct", "byte 8 of argument 1", "host memory")),
    Case(
        "faults host-pointer",
        finds("wrong-memory-space", "fault-by-pointer") + finds(FAULT, "fault-by-pointer", '"kernel": "scatter"'),
    ),
    Case("faults assertion-among-others", finds(FAULT, "sole-assertion", '"kernel": "insist"', "3 launches")),
    Case("faults deep-recursion", finds(FAULT, "recursion", "recurses", "1024 bytes", "cudaLimitStackSize")),
    Case("faults shallow-recursion"),
    Case("faults assertion", finds(FAULT, "assertion", "a failed assertion", without=("recurses", "heap"))),
    Case(
        "driver_log causes",
        finds("api-error", "no-device", "the driver says: Invalid device number 99")
        + finds("api-error", "no-limit", without=("the driver says",))
        + finds("bad-launch", "too-wide", "the driver says: One or more of block dimensions", without=("Returning",)),
        needs="cuLogsCurrent",
    ),
    Case(
        "driver_log own-reading",
        finds("api-error", "read-by-both", "the driver says: Invalid device number 98"),
        needs="cuLogsCurrent",
        prints="logged logged",
    ),
    Case("faults in-graph", finds(FAULT, "in-graph", "a graph of scatter", "captured", without=SURE)),
    Case("faults in-graph", finds(FAULT, "in-graph", "a graph of scatter"), "--sync"),
    Case(
        "faults long-queue",
        finds(FAULT, "long-queue", "in launch 2000 from", "a failed assertion", without=(*SURE, "Sticky")),
        "--deep=redzones",
    ),
    *(
        Case(f"{program} {scenario}", finds(FAULT, scenario, words, "--deep=kernels", without=SURE), "--deep=redzones")
        for program, scenario, words in (
            ("faults_per_thread", "among-others", "in launch 1 from"),
            ("faults", "early-start", "in launch 1 from"),
            ("faults", "in-graph", "in launch 1 from"),
        )
    ),
]

MODEST_JAX = (("XLA_PYTHON_CLIENT_PREALLOCATE", "false"),)
MODES = [("--tracer=cupti", "CUPTI"), ("--tracer=sanitizer", PROBE)]
CORRECT = [
    *(
        Case(f"features {scenario}", options=mode, tracer=tracer)
        for scenario in ("graphs", "vendor", "process", "busy-at-exit")
        for mode, tracer in MODES
    ),
    *(Case("features graphs", options=f"--sync {mode}", tracer=tracer) for mode, tracer in MODES),
    Case("features graphs", options="--tracer=off", tracer=""),
    Case("torch_step.py", options="--leaks", needs="torch"),
    Case("torch_step.py", options="--tracer=sanitizer", tracer=PROBE, needs="torch"),
    Case("cupy_solve.py", options="--leaks", needs="cupy"),
    Case("jax_jit.py", options="--leaks", needs="jax", variables=MODEST_JAX),
]

WHOLE = "10 kernels with 10 ids, each at its launch"
DUMPS = (("CUDA_ENABLE_COREDUMP_ON_EXCEPTION", "1"),)
COEXISTENCE = [
    *(Case(f"profiler {name}", note=ASIDE, prints=WHOLE) for name in ("twice", "by-dlsym", "from-another-thread")),
    Case("profiler activity-only", finds("bad-launch", "beside-profiler"), note=ASIDE, prints=WHOLE),
    Case("torch_profile_late.py", note=ASIDE, needs="torch", prints="operators 5\nkernels under operators 5"),
    Case("jax_profile.py", note=ASIDE, needs="jax", variables=MODEST_JAX, prints="saw kernels True"),
    *(
        Case(command, tracer="", note="core dumps", variables=variables, prints="dump written", endangers_gpu=True)
        for command, variables in (("dump", DUMPS), ("dump asks-itself", ()))
    ),
    Case("rival", tracer="", note=ASIDE),
    Case("rival", options="--tracer=sanitizer", tracer="", note=ASIDE),
    Case("heap_shared_runtime tidy", tracer="", note=ASIDE, variables=(("CUDA_INJECTION64_PATH", "libm.so.6"),)),
    Case("heap tidy", tracer="", note=ASIDE, needs="compute-sanitizer", under="compute-sanitizer --log-file /dev/null"),
    Case("heap tidy", tracer="", note=ASIDE, variables=(("CUDA_INJECTION64_PATH", "libm.so.6"),)),
    Case("torch_profile.py", tracer="", note=ASIDE, needs="torch"),
    Case("torch_profile.py", options="--tracer=off", tracer="", needs="torch"),
]

ZONES = {
    "past-end": ("kernel set wrote past", "440 bytes"),
    "before-start": ("before the start", "offset -4"),
    "outlasts-a-wait": ("set_late", "440 bytes"),
}
# These programs have only machine code, so red zones guard their kernels.
NO_PTX = "has no PTX"
DEEP = [
    *(
        Case(f"{program} {scenario}", finds("out-of-bounds", scenario, *words), "--deep=all", note=NO_PTX)
        for program in ("deep", "deep_shared_runtime")
        for scenario, words in ZONES.items()
    ),
    # Alone, this write leaves the block's last page and faults.
    *(
        Case(
            f"{program} past-large-block",
            finds("out-of-bounds", "past-large-block", "4194304 bytes", "cudaFree"),
            "--deep=all",
            note=NO_PTX,
            same_output=False,
            endangers_gpu=True,
        )
        for program in ("deep", "deep_shared_runtime")
    ),
    Case(
        "deep past-end",
        finds("out-of-bounds", "past-end"),
        "--deep=races,redzones,stale,unwritten --tracer=sanitizer",
        PROBE,
        note=NO_PTX,
    ),
    Case("deep kernel-writes-it", options="--deep=all", note=NO_PTX),
    Case("deep allocates-while-a-kernel-waits", options="--deep=all", note=NO_PTX),
    *(
        Case(f"features {scenario}", options="--deep=races,redzones --tracer=cupti", note=NO_PTX)
        for scenario in ("graphs", "process", "busy-at-exit")
    ),
    Case("features vendor", options="--deep=races,redzones --tracer=cupti"),
    *(Case("torch_step.py", options=f"--deep={checks}", needs="torch") for checks in ("races", "all")),
]

CASES = HEAP + LAUNCHES + FAULTS + CORRECT + COEXISTENCE + DEEP
