"""The porting mistakes that the solver can make, and the one finding that each must give."""

from __future__ import annotations

from dataclasses import dataclass

# Columns, rows and steps. The subscripts below follow from these.
SIZE = (29, 16, 12)
KERNELS, ALL = "--deep=kernels", "--deep=all"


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
    severity: str = "error"
    spoils_answer: bool = False  # whatever the timing, and whatever new device memory holds
    needs_watchpoints: bool = False
    size: tuple[int, ...] = SIZE
    later_rules: tuple[str, ...] = ()  # of the findings that its wrong numbers may bring afterwards


def wrong_call(name: str, rule: str, at: str, *words: str) -> Mistake:
    """One that the default finds."""
    return Mistake(name, rule, at, words, options="", in_kernel=False, ends_run=True)


def wrong_data(name: str, rule: str, at: str, *words: str, **rest) -> Mistake:
    """One in the movement of data, which gives wrong numbers and no failure."""
    usual = {"options": ALL, "in_kernel": False, "severity": "warning", "spoils_answer": rule == STALE}
    return Mistake(name, rule, at, words, **{**usual, **rest})


STALE, UNWRITTEN, RACE = "stale-copy", "never-written", "stream-race"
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

IN_DATA = [
    wrong_data("missing-update-self", STALE, "crest", "flow%depth", "update self", needs_watchpoints=True),
    wrong_data("copyin-for-copy", STALE, "sum-rows", "by_row", "copy(", needs_watchpoints=True),
    wrong_data("halo-not-downloaded", STALE, "send", "outgoing", "update self", words_by_rank=("", "")),
    wrong_data("missing-update-device", STALE, "wind", "update device(wind)", in_kernel=True),
    wrong_data("component-changed", STALE, "tide", "update device(force%pull)", in_kernel=True),
    wrong_data("declared-scalar-changed", STALE, "tide", "device(amplitude", in_kernel=True),
    wrong_data("create-for-copyin", UNWRITTEN, "drag", "drag", "copyin", in_kernel=True),
    wrong_data("sum-into-fresh-array", UNWRITTEN, "add-to-row", "by_row", "copy(", in_kernel=True),
    wrong_data("queues-not-joined", RACE, "apply-fluxes", "wait(2)", severity="error"),
    wrong_data("read-before-wait", RACE, "crest", "depth", "wait(1)", severity="error", needs_watchpoints=True),
    wrong_data(
        "message-read-early",
        RACE,
        "check-message",
        "incoming",
        "MPI_Irecv",
        severity="error",
        needs_watchpoints=True,
        words_by_rank=("", ""),
    ),
    wrong_call("component-not-mapped", "kernel-fault", "track-speed", "record%speed", "copyin"),
    wrong_call("local-left-mapped", "bad-mapping", "heading", "heading", "exit data"),
]

NAN, THREADS = "first-nan", "kernel-race"

IN_VALUES = [
    Mistake(
        "cell-dries-out",
        NAN,
        "divide-by-depth",
        ("in flux%", "0/0", "launch 40"),
        ALL,
        severity="warning",
        size=(29, 16, 42),
        ends_run=True,
        later_rules=("kernel-fault",),
    ),
    Mistake(
        "missing-private",
        THREADS,
        "shared-ahead",
        ("private(ahead)",),
        ALL,
        ends_run=True,
        later_rules=(NAN, "kernel-fault"),
    ),
    Mistake("missing-reduction", THREADS, "add-volume", ("reduction(+:total)",), ALL, spoils_answer=True),
]

MISTAKES = IN_KERNELS + IN_CALLS + IN_DATA + IN_VALUES
