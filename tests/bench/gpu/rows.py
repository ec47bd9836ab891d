"""What is measured, and the limits."""

from __future__ import annotations

from dataclasses import dataclass, replace

STARTUP = "startup"
TRAINING = "training.py"
OPENACC = "openacc_stencil"
MANY_KERNELS = "many_kernels"
KERNELS = ("--deep=kernels",)
# The race check asks what each launch read and wrote.
WITH_SETS = ("--deep=kernels,races",)


@dataclass(frozen=True)
class Row:
    name: str
    program: str
    batch: int  # operations in one sample, for 10 to 100 ms
    most_ratio: float | None = None
    most_added: float | None = None  # seconds
    options: tuple[str, ...] = ()  # cusleuth's
    operation: str = ""  # the worker's name for it, if that is another

    @property
    def request(self) -> str:
        return self.operation or self.name

    @property
    def checks_kernels(self) -> bool:
        return self.options in (KERNELS, WITH_SETS)


LOOPS = [
    Row("stencil", "loops", 150, 1.5, options=KERNELS),
    Row("stencil-float", "loops", 200, 1.5, options=KERNELS),
    Row("stencil-swapped", "loops", 150, 1.5, options=KERNELS),
    Row("stencil-streams", "loops", 150, 1.5, options=KERNELS),
    Row("product", "loops", 100, 1.5, options=KERNELS),
    Row("streaming", "loops", 100, 1.15, options=KERNELS),
    Row("tiny", "loops", 3000, 1.8, options=KERNELS),
    Row("openacc", OPENACC, 50, 1.5, options=KERNELS),
]
SETS = [replace(row, name=f"{row.name}-sets", operation=row.name, most_ratio=2, options=WITH_SETS) for row in LOOPS]
FIRST_START = Row("first-start", MANY_KERNELS, 1, most_added=10, options=KERNELS, operation="all")
LATER_START = replace(FIRST_START, name="later-start", most_added=0.3)

ROWS = [
    Row("launch", "calls", 3000, 1.20),
    Row("copy", "calls", 3000, 1.20),
    Row("set-matrix", "calls", 2000, 1.20),
    Row("axpy", "calls", 3000, 1.20),
    Row("malloc-free", "calls", 2000, 1.40),
    Row("sgemm", "calls", 300, 1.02),
    Row("solver", "solver", 100, 1.02),
    Row("solver-races", "solver", 100, 1.2, options=("--deep=races",)),
    Row("solver-all", "solver", 100, 3.0, options=("--deep=all",)),
    Row("launch-hang", "calls", 3000, options=("--hang=60",), operation="launch"),
    Row("solver-hang", "solver", 100, options=("--hang=60",), operation="solver"),
    Row("torch", TRAINING, 3, 1.05),
    Row("torch-large", TRAINING, 1, 1.05),
    Row("torch-races", TRAINING, 3, options=("--deep=races",)),
    Row("startup", STARTUP, 1, most_added=0.1),
    Row("probe-launch", "heap", 3000),
    Row("probe-no-heap", "heap", 300),
    Row("probe-heap-only", "heap", 10),
    Row("probe-heap-work", "heap", 5),
    *LOOPS,
    *SETS,
    FIRST_START,
    LATER_START,
]
# Names for several rows at once.
GROUPS = {"loops": LOOPS, "sets": SETS, "starts": [FIRST_START, LATER_START]}
