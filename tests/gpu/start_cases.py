"""Programs that cannot start on the GPU: they hold code for another, or see none. No kernel of theirs faults."""

from __future__ import annotations

from cases import Case, Expected

SHARED = "../../process/starting/programs"
FOR_TURING = "-gencode arch=compute_75,code=sm_75"
PROGRAMS = {
    "for_turing": (f"{SHARED}/kernel.cu", FOR_TURING),
    "for_turing_shared_runtime": (f"{SHARED}/kernel.cu", f"{FOR_TURING} -cudart shared"),
    "for_turing_rdc": (f"{SHARED}/kernel.cu", f"{FOR_TURING} -rdc=true"),
    "for_turing_cubin": (f"{SHARED}/kernel.cu", f"{FOR_TURING} -cubin"),
    "from_turing_on": (f"{SHARED}/kernel.cu", "-arch=sm_75"),
    "code_loader": (f"{SHARED}/loader.c", "-lcuda"),
    "careless": (f"{SHARED}/careless.c", "-DWITH_MATH -lcublas -lcufft"),
    "careless_shared_runtime": (f"{SHARED}/careless.c", "-DWITH_MATH -lcublas -lcufft -cudart shared"),
}

WRONG = (Expected("wrong-architecture", None, ("machine code for sm_75 only", "nvcc -arch=sm_", "number")),)
ARCHITECTURES = [
    *(
        Case(f"{program} {steps}", WRONG, needs="sm_80")
        for program in ("for_turing", "for_turing_shared_runtime", "for_turing_rdc")
        for steps in ("launch attributes symbol launch", "attributes launch", "symbol launch")
    ),
    Case("for_turing_shared_runtime launch launch", WRONG, "--tracer=off", tracer="", needs="sm_80"),
    *(Case(f"code_loader {way} for_turing_cubin", WRONG, needs="sm_80") for way in ("data", "file")),
    Case("from_turing_on symbol attributes launch", prints="0\n0\n0\n"),
]


def unseen(command: str, devices: str, *words: str) -> Case:
    findings = (Expected("api-error", None, ("no GPU is usable", *words)),) if words else ()
    return Case(command, findings, tracer="", variables=(("CUDA_VISIBLE_DEVICES", devices),))


ABSENCES = [
    *(
        case
        for program in ("careless", "careless_shared_runtime")
        for case in (
            unseen(f"{program} copy queue scale transform", "", "cudaMalloc", "CUDA_VISIBLE_DEVICES is empty"),
            unseen(f"{program} scale copy", "", "cublasCreate", "CUDA_VISIBLE_DEVICES is empty"),
            unseen(f"{program} ask copy", "63", "cudaMalloc", "CUDA_VISIBLE_DEVICES=63 names no GPU"),
            unseen(f"{program} ask try", ""),
            Case(f"{program} ask copy queue scale transform"),
        )
    ),
    unseen("code_loader", ""),
]

CASES = ARCHITECTURES + ABSENCES
