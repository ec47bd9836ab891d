"""The porting mistakes that the solver can make, and the one finding that each must give."""

from __future__ import annotations

from dataclasses import dataclass

# Columns, rows and steps. The subscripts below follow from these.
SIZE = (29, 16, 12)
KERNELS = "--deep=kernels"


@dataclass(frozen=True)
class Mistake:
    name: str
    rule: str
    at: str  # the line marked `@at`, which the finding must name
    words: tuple[str, ...] = ()  # in what it says, besides its stacks and their source lines
    options: str = KERNELS
    in_kernel: bool = True  # whether that line is a kernel's
    ends_run: bool = False  # the program may die of it, so it must have only one rank
    words_by_rank: tuple[str, ...] = ("",)  # one more word for each rank, all of which make the mistake


def wrong_call(name: str, rule: str, at: str, *words: str) -> Mistake:
    """One that the default finds."""
    return Mistake(name, rule, at, words, options="", in_kernel=False, ends_run=True)


BOUNDS, SPACE = "out-of-bounds", "wrong-memory-space"

IN_KERNELS = [
    Mistake("stencil-past-end", BOUNDS, "slope", ("reads bed(1,18)", "bed(0:30,0:17)", "bed(29,18)")),
    Mistake("stencil-past-end", BOUNDS, "slope", words_by_rank=("reads bed(1,10)", "reads bed(1,18)")),
    Mistake("stencil-before-start", BOUNDS, "wind", ("reads wind(-1)", "wind(0:31)")),
    Mistake("section-too-short", BOUNDS, "rain", ("reads rain(16)", "1:15")),
    Mistake("section-too-short", BOUNDS, "rain", words_by_rank=("reads rain(8)", "reads rain(16)")),
    Mistake("component-overrun", BOUNDS, "speed", ("writes", "%speed(1,17)")),
    Mistake("overrun-in-routine", BOUNDS, "drag", ("reads drag(8)", "drag(0:7)")),
    Mistake("component-not-mapped", SPACE, "speed", ("writes", "host"), ends_run=True),
    Mistake("use-after-exit-data", "use-after-free", "peak", ("track_floods", "peak")),
    Mistake("kernel-lacks-guard", BOUNDS, "peak", ("track_floods", "peak(0,17)")),
    Mistake("null-pointer", "null-pointer", "floods", ("track_floods", "argument 5"), ends_run=True),
    Mistake("late-assertion", "kernel-fault", "track-floods", ("Assert", "launch 11"), in_kernel=False, ends_run=True),
]

IN_CALLS = [
    wrong_call("missing-host-data", SPACE, "add-depth", "cublasDaxpy", "host_data", "flow%depth"),
    wrong_call("blas-count", BOUNDS, "divide", "cublasDscal", "record%mean", "3976"),
    wrong_call("copy-direction", "wrong-direction", "download", "cudaMemcpyDeviceToHost"),
    wrong_call("device-buffer-to-mpi", SPACE, "sum-over-ranks", "MPI_Allreduce"),
]

MISTAKES = IN_KERNELS + IN_CALLS
