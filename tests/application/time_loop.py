#!/usr/bin/env python3
"""Times the solver's time loop alone and under the costly checks, and holds each ratio to its limit."""

from __future__ import annotations

import argparse
import re
import statistics
import sys
import tempfile
from pathlib import Path

from mistakes import ALL
from run import Solver, changes, clear_options

# The small one waits for the host's launches, and the large one for the GPU.
SIZES = [(300, 200, 1500), (2048, 2048, 150)]
# Each turn compares with the record that it has just made. FILE is a temporary one.
LIMITS = {"--deep=kernels,races,stale,unwritten": 3, ALL: 3, "--record=FILE": 2, "--against=FILE": 2}
OTHERS_LIMIT = 3


def time_once(solver: Solver, options: str | None, size: tuple[int, ...], record: Path) -> float:
    """Seconds. A run that fails, or has a finding, has done other work, so it ends the measurement."""
    alone = solver.run_alone(1, size)
    outcome = solver.run(options and options.replace("=FILE", f"={record}"), 1, size)
    took = re.search(r"the steps after the first took (\S+) s", outcome.errors)
    if (
        not took
        or outcome.status != 0
        or changes(outcome, alone)
        or any(outcome.findings)
        or "--against" in outcome.errors
    ):
        sys.exit(f"{options or 'alone'} at {size} gave status {outcome.status}:\n{outcome.output}{outcome.errors}")
    return float(took[1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built solver")
    parser.add_argument("--tool", required=True, type=Path, help="the launcher")
    parser.add_argument("--size", nargs=3, type=int, action="append", metavar=("COLUMNS", "ROWS", "STEPS"))
    parser.add_argument("--checks", action="append", help="the tool's options, as in --checks=--deep=kernels")
    parser.add_argument("--turns", type=int, default=3, help="runs of each, of which the median counts")
    arguments = parser.parse_args()
    if arguments.turns < 1:
        parser.error("--turns must be at least 1")
    clear_options()

    solver, missed = Solver(arguments.program, arguments.tool), 0
    settings = [None, *(arguments.checks or LIMITS)]
    for size in map(tuple, arguments.size or SIZES):
        with tempfile.TemporaryDirectory() as folder:
            record = Path(folder) / "record"
            turns = [[time_once(solver, options, size, record) for options in settings] for _ in range(arguments.turns)]
        native = statistics.median(turn[0] for turn in turns)
        print("{} x {} cells, {} steps".format(*size))
        for options, seconds in zip(settings, zip(*turns)):
            median = statistics.median(seconds)
            is_missed = median > LIMITS.get(options or "", OTHERS_LIMIT) * native
            missed += is_missed
            verdict = f"{median / native:5.2f}x {'MISSED' if is_missed else 'holds'}" if options else ""
            spread = f"({min(seconds):.3f} to {max(seconds):.3f})"
            print(f"  {options or 'alone':40} {median:.3f} s {spread} {verdict}".rstrip(), flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
