#!/usr/bin/env python3
"""Runs the solver under cusleuth, correct and with each mistake, and judges the findings. See README.md."""

from __future__ import annotations

import argparse
import errno
import json
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mistakes import ALL, KERNELS, MISTAKES, SIZE, Mistake

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "harness"))

from processes import GPU_HUNG, TIMED_OUT, clear_options, run_program  # noqa: E402
from watchpoints import can_watch  # noqa: E402

MARKS = {
    mark[1]: (source.name, number)
    for source in (HERE / "solver").iterdir()
    for number, line in enumerate(source.read_text().splitlines(), 1)
    if (mark := re.search(r"(?://|!) @(\S+)", line))
}
LARGER_SIZE = (300, 200, 40)
SECONDS = 60
# These spare each process the search for networks, and a lone one its daemon.
OPEN_MPI = {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader", "OMPI_MCA_ess_singleton_isolated": "1"}
MPIRUN_OPTIONS = ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--timeout", str(SECONDS - 10)]


@dataclass
class Outcome:
    status: int
    output: str
    errors: str
    findings: list[list[dict]]  # errors and warnings, by rank


class Solver:
    def __init__(self, program: Path, tool: Path) -> None:
        self.program, self.tool = program.resolve(), tool.resolve()
        self.alone: dict[tuple, Outcome] = {}

    def run(self, options: str | None, ranks: int, size: tuple[int, ...], mistake: str = "") -> Outcome:
        """Without cusleuth if the options are None."""
        with tempfile.TemporaryDirectory() as folder:
            command = [str(self.program), *map(str, size)]
            if options is not None:
                command = [str(self.tool), f"--json={folder}/%r.jsonl", *options.split(), *command]
            if ranks > 1:
                command = [shutil.which("mpirun.openmpi") or "mpirun", *MPIRUN_OPTIONS, "-n", str(ranks), *command]
            ended = run_program(command, {**OPEN_MPI, "MISTAKE": mistake}, SECONDS)
            # Only mpirun is known to have ended, and a rank that is left may hold the GPU.
            if ranks > 1 and ended[0] in (TIMED_OUT, errno.ETIMEDOUT):
                print(f"stopped: {command} ran out of time, so the GPU may have hung\n{ended[2]}", file=sys.stderr)
                sys.exit(GPU_HUNG)
            return Outcome(*ended, [findings_in(log) for log in sorted(Path(folder).glob("*.jsonl"))])

    def run_alone(self, *setting) -> Outcome:
        if setting not in self.alone:
            self.alone[setting] = self.run(None, *setting)
        return self.alone[setting]


def findings_in(log: Path) -> list[dict]:
    records = map(json.loads, log.read_text().splitlines())
    return [record for record in records if record.get("severity") in ("error", "warning")]


def changes(outcome: Outcome, alone: Outcome) -> list[str]:
    ours, native = (outcome.status, outcome.output), (alone.status, alone.output)
    return [] if ours == native else [f"it gave {ours}, and without cusleuth {native}"]


def judge_correct(solver: Solver, options: str, ranks: int, size: tuple[int, ...]) -> tuple[list[str], Outcome]:
    alone = solver.run_alone(ranks, size)
    if alone.status != 0 or "right by the budget and the host" not in alone.output:
        return [f"without cusleuth it gives {alone.status} {alone.output!r}"], alone
    outcome = solver.run(options, ranks, size)
    complaints = changes(outcome, alone)
    # The driver's cache decides whether the note about compiling comes.
    said = [line for line in outcome.errors.splitlines() if "cusleuth" in line and "note: compiling" not in line]
    if any(outcome.findings) or said:
        complaints.append("cusleuth was not silent")
    return complaints, outcome


def complaints_about(finding: dict, mistake: Mistake, ranks_word: str) -> list[str]:
    complaints = []
    frames = [frame for frame in finding["stack"][finding["site"] :] if mistake.in_kernel or not frame.get("device")]
    first = frames[0] if frames else {}
    start = (Path(first.get("file") or "").name, first.get("line"))
    if start != MARKS[mistake.at] or bool(first.get("device")) != mistake.in_kernel:
        complaints.append(f"its stack starts at {start}, not at {MARKS[mistake.at]}")
    if not any(Path(frame["file"] or "").name == "main.f90" for frame in frames):
        complaints.append("its stack does not reach the main program")
    if mistake.in_kernel and any("libgomp" in (frame["object"] or "") for frame in frames):
        complaints.append("its stack has the runtime's frames between the kernel and its launch")
    prose = {key: value for key, value in finding.items() if key not in ("stack", "sites", "source", "program")}
    text = json.dumps([prose, [site["label"] for site in finding["sites"]]])
    return complaints + [f"it lacks '{word}'" for word in (*mistake.words, ranks_word) if word not in text]


def judge_mistake(solver: Solver, mistake: Mistake) -> tuple[list[str], Outcome]:
    ranks = len(mistake.words_by_rank)
    outcome = solver.run(mistake.options, ranks, mistake.size, mistake.name)
    for findings in outcome.findings:
        findings[1:] = [finding for finding in findings[1:] if finding["rule"] not in mistake.later_rules]
    found = [[(finding["severity"], finding["rule"]) for finding in findings] for findings in outcome.findings]
    if found != [[(mistake.severity, mistake.rule)]] * ranks:
        return [f"the ranks' findings are {found}"], outcome
    complaints = ["it ran out of time"] if outcome.status == TIMED_OUT else []
    for (finding,), word in zip(outcome.findings, mistake.words_by_rank):
        complaints += complaints_about(finding, mistake, word)
    if not mistake.ends_run and "by the budget" not in outcome.output:
        complaints.append(f"it ended early, with status {outcome.status}")
    if mistake.spoils_answer and "WRONG" not in outcome.output:
        complaints.append("its answer is right, so it is no mistake")
    return complaints, outcome


def judge_against_itself(solver: Solver, ranks: int, size: tuple[int, ...]) -> tuple[list[str], Outcome]:
    """It must be silent against its own record, and name the input that a missing update has left behind."""
    with tempfile.TemporaryDirectory() as folder:
        for option in ("record", "against"):
            complaints, outcome = judge_correct(solver, f"--{option}={folder}/%r.record", ranks, size)
            if complaints:
                return complaints, outcome
        outcome = solver.run(f"--against={folder}/%r.record", ranks, size, "missing-update-device")
    found = [[(each["rule"], "input wind differed" in each["message"]) for each in own] for own in outcome.findings]
    return [] if found == [[("diverged", True)]] * ranks else [f"without an update, the findings are {found}"], outcome


def list_jobs(solver: Solver, is_on_gpu: bool) -> dict[str, Callable[[], tuple[list[str], Outcome]]]:
    correct = [("", 1, SIZE), (KERNELS, 1, SIZE), (ALL, 1, SIZE), (ALL, 2, SIZE)]
    if is_on_gpu:
        correct += [(ALL, 1, LARGER_SIZE), ("", 4, LARGER_SIZE), (ALL, 4, LARGER_SIZE)]
    jobs = {}
    for options, ranks, size in correct:
        name = f"correct {options or 'default'} x{ranks}{'' if size == SIZE else ' larger'}"
        jobs[name] = partial(judge_correct, solver, options, ranks, size)
    for ranks, size in [(1, LARGER_SIZE), (2, LARGER_SIZE)] if is_on_gpu else [(1, SIZE)]:
        jobs[f"against itself x{ranks}"] = partial(judge_against_itself, solver, ranks, size)
    has_watchpoints = can_watch()
    if not has_watchpoints:
        print("this machine forbids watchpoints, so the mistakes that need them are left out")
    for mistake in (each for each in MISTAKES if has_watchpoints or not each.needs_watchpoints):
        name = f"{mistake.name} {mistake.options or 'default'} x{len(mistake.words_by_rank)}"
        jobs[name] = partial(judge_mistake, solver, mistake)
    return jobs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built solver")
    parser.add_argument("--tool", required=True, type=Path, help="the launcher")
    parser.add_argument("--on", choices=["stand-ins", "gpu"], required=True, help="what LD_LIBRARY_PATH leads to")
    parser.add_argument("--only", default="", help="a regular expression for the runs' names")
    parser.add_argument("--verbose", action="store_true", help="show every report")
    arguments = parser.parse_args()
    clear_options()

    jobs = list_jobs(Solver(arguments.program, arguments.tool), arguments.on == "gpu")
    chosen = [name for name in jobs if re.search(arguments.only, name)]
    if not chosen:
        parser.error("no run matches")
    failed = 0
    # One at a time, since a GPU can hang when several processes fault on it at once.
    for name in chosen:
        complaints, outcome = jobs[name]()
        failed += bool(complaints)
        print("FAIL   " if complaints else "ok     ", name, "".join(f"\n    {text}" for text in complaints), flush=True)
        if complaints or arguments.verbose:
            print(outcome.errors, flush=True)
    print(f"{len(chosen) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
