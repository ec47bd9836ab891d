#!/usr/bin/env python3
"""Builds the programs of the cases with nvcc, runs them with and without cusleuth, and judges the findings."""

from __future__ import annotations

import argparse
import ctypes
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cases as tracer_cases
import hang_cases
import start_cases
import twin_cases
from cases import Case, Expected

sys.path.append(str(Path(__file__).resolve().parents[1] / "harness"))

from processes import run_program

SOURCES = Path(__file__).resolve().parent / "programs"
SKIPPED = 77
SUITES = {
    "tracer": tracer_cases.CASES,
    "hardware": twin_cases.CASES,
    "hangs": hang_cases.CASES,
    "starting": start_cases.CASES,
}
PROGRAMS = tracer_cases.PROGRAMS | twin_cases.PROGRAMS | hang_cases.PROGRAMS | start_cases.PROGRAMS
# What a program opens as it runs.
LOADED = {
    "late_loader": ["late_plugin"],
    "loader": ["twins_library", "weighted_fatbin"],
    "code_loader": ["for_turing_cubin"],
}
# When several processes fault on one GPU at once, the driver can leave some waiting for ever, with or without cusleuth.
ALONE = {case.command for cases in SUITES.values() for case in cases if case.runs_alone}
MARKS = {
    mark.group(1): (source.name, number)
    for source in SOURCES.glob("*.c*")
    for number, line in enumerate(source.read_text().splitlines(), 1)
    if (mark := re.search(r"// @(\S+)", line))
}


@dataclass
class Outcome:
    status: int
    output: str
    errors: str


def compute_capability() -> str | None:
    if not shutil.which("nvidia-smi"):
        return None
    query = ["nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader"]
    answer = re.match(r"(\d+)\.(\d)", subprocess.run(query, capture_output=True, text=True, check=False).stdout)
    return "".join(answer.groups()) if answer else None


def find_nvcc() -> str | None:
    return shutil.which("nvcc") or shutil.which("nvcc", path=os.environ.get("CUDA_HOME", "/usr/local/cuda") + "/bin")


def build(names: set[str], folder: Path, nvcc: str, sm: str) -> None:
    cupti = Path(nvcc).resolve().parent.parent / "extras/CUPTI"
    libraries = [cupti / "lib64", cupti.parent.parent / "lib64"]
    common = ["-std=c++17", "-g", "-w", f"-I{cupti}/include"]
    common += [flag for path in libraries for flag in (f"-L{path}", f"-Xlinker=-rpath={path}")]

    def compile_one(name: str) -> None:
        sources, flags = PROGRAMS[name]
        paths = [str(SOURCES / source) for source in sources.split()]
        command = [nvcc, *common, *paths, *flags.format(sm=sm).split(), "-o", str(folder / name)]
        subprocess.run(command, check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, names & PROGRAMS.keys()))


def execute(prefix: list[str], command: str, folder: Path, variables: dict[str, str]) -> Outcome:
    program, *arguments = command.split()
    start = [sys.executable, str(SOURCES / program)] if program.endswith(".py") else [str(folder / program)]
    seconds = 120 if program.endswith(".py") else 40
    return Outcome(*run_program([*prefix, *start, *arguments], variables, seconds, folder))


def observe(case: Case, command: str, tool: str, folder: Path) -> tuple[Outcome, list[dict]]:
    with tempfile.NamedTemporaryFile("r") as log:
        variables = {**dict(case.variables), "CUSLEUTH_JSON": log.name, "CUSLEUTH_SUMMARY": "always"}
        outcome = execute([*case.under.split(), tool, *case.options.split()], command, folder, variables)
        records = [json.loads(line) for line in log]
    return outcome, [record for record in records if record.get("severity") in ("error", "warning")]


def start_of(stack: list[dict]) -> tuple[str, int] | None:
    return (Path(stack[0]["file"] or "").name, stack[0]["line"]) if stack else None


def complaints_about_stack(stack: list[dict], expected: Expected) -> list[str]:
    complaints = []
    in_kernel = start_of([frame for frame in stack if frame.get("device")])
    on_host = start_of([frame for frame in stack if not frame.get("device")])
    if expected.at is not None and on_host != (MARKS[expected.at] if expected.at else None):
        complaints.append(f"{expected.rule} is at {on_host}, not at '{expected.at}'")
    if expected.inside is not None and (not in_kernel or (expected.inside and in_kernel != MARKS[expected.inside])):
        complaints.append(f"in the kernel {expected.rule} is at {in_kernel}, not at '{expected.inside}'")
    return complaints


def complaints_about_finding(finding: dict, expected: Expected, output: str) -> list[str]:
    complaints = complaints_about_stack(finding["stack"], expected)
    listed = {start_of(site["stack"]) for site in finding["sites"] if site["label"].startswith("candidate")}
    if listed != {MARKS[mark] for mark in expected.candidates}:
        complaints.append(f"the candidates are {listed}")
    sites = [site["label"] for site in finding["sites"]]
    text = json.dumps({**finding, "stack": None, "sites": sites})
    nulls = re.search(r"nulls (\d+)", output)
    for word in expected.words:
        wanted = "{}:{}".format(*MARKS[word[1:]]) if word[0] == "@" else word.format(nulls=nulls and nulls.group(1))
        if wanted not in text:
            complaints.append(f"{expected.rule} lacks '{wanted}'")
    return complaints + [f"{expected.rule} says '{word}'" for word in expected.without if word in text]


def complaints_about_text(case: Case, errors: str) -> list[str]:
    complaints = []
    notes = re.findall(r"cusleuth: note: (?!compiling)(.*)", errors)
    if [case.note in note for note in notes] != ([True] if case.note else []):
        complaints.append(f"the notes are {notes}")
    summary = "".join(re.findall(r"calls seen:.*", errors))
    if case.tracer and not (case.tracer in summary and re.search(r"\b[1-9]\d* driver", summary)):
        complaints.append(f"the summary does not count calls through {case.tracer}")
    return complaints


def judge(case: Case, tool: str, folder: Path, plain: Outcome) -> tuple[list[str], str]:
    """What is wrong, and what cusleuth wrote."""
    outcome, findings = observe(case, case.command, tool, folder)
    complaints = complaints_about_text(case, outcome.errors)
    if plain.status != 0:
        complaints.append(f"it fails without cusleuth, with status {plain.status}: {plain.errors}")
    if case.prints not in plain.output:
        complaints.append(f"without cusleuth it prints {plain.output!r}, which lacks '{case.prints}'")
    if outcome.status != plain.status or (case.same_output and outcome.output != plain.output):
        complaints.append(f"it gave {outcome.status} {outcome.output!r}, not {plain.status} {plain.output!r}")
    rules = [finding["rule"] for finding in findings]
    if rules != [expected.rule for expected in case.findings]:
        return [*complaints, f"the findings are {rules}"], outcome.errors
    for finding, expected in zip(findings, case.findings):
        complaints += complaints_about_finding(finding, expected, outcome.output)
    if case.fix_suffices:
        limit = re.findall(r"HeapSize, (\d+)", findings[0]["fix"])
        fixed, remaining = observe(case, " ".join([case.command, *limit]), tool, folder)
        if remaining or "nulls 0" not in fixed.output:
            complaints.append(f"the heap limit {limit} is not enough")
    return complaints, outcome.errors


def can_run(case: Case, sm: str, built: Path | None) -> bool:
    if case.needs == "built":
        return built is not None and (built / case.program).exists()
    if case.needs.startswith("sm_"):
        return int(sm) >= int(case.needs.removeprefix("sm_"))
    if re.match("cu[A-Z]", case.needs):
        return hasattr(ctypes.CDLL("libcuda.so.1"), case.needs)
    if case.command.endswith(".py"):
        return importlib.util.find_spec(case.needs) is not None
    return not case.needs or shutil.which(case.needs) is not None


def run_cases(cases: list[Case], tool: str, folder: Path, verbose: bool, workers: int | None) -> int:
    # The slow ones start first.
    cases = sorted(cases, key=lambda case: not case.needs)
    with ThreadPoolExecutor(workers) as pool:
        plain = {
            key: pool.submit(execute, [], key[0], folder, dict(key[1]))
            for key in dict.fromkeys((case.command, case.variables) for case in cases)
        }
        verdicts = pool.map(lambda case: judge(case, tool, folder, plain[case.command, case.variables].result()), cases)
        failed = 0
        for case, (complaints, errors) in zip(cases, verdicts):
            failed += bool(complaints)
            print("FAIL   " if complaints else "ok     ", case.name, *complaints, sep="\n    " if complaints else " ")
            if complaints or verbose:
                print(errors, flush=True)
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", required=True, type=Path, help="PREFIX/bin/cusleuth")
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--built", type=Path, help="BUILD_DIR/tests/gpu, for the programs that need GCC's offloading")
    parser.add_argument("--only", nargs="*", default=[""], help="parts of case names")
    parser.add_argument("--keep", type=Path, help="build in this folder, and leave it")
    parser.add_argument("--verbose", action="store_true", help="show every report")
    arguments = parser.parse_args()
    sm, nvcc = compute_capability(), find_nvcc()
    if not sm or not nvcc:
        print(f"skipped: the tracer's GPU suite found no {'nvcc' if sm else 'GPU'}")
        return SKIPPED

    chosen = [case for suite in arguments.suites for case in SUITES[suite]]
    chosen = [case for case in chosen if any(part in case.name for part in arguments.only)]
    if not chosen:
        parser.error("no case matches")
    cases = [case for case in chosen if can_run(case, sm, arguments.built)]
    for case in chosen:
        if case not in cases:
            print(f"skipped {case.name}: it needs {case.program if case.needs == 'built' else case.needs}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        build({name for case in cases for name in (case.program, *LOADED.get(case.program, []))}, folder, nvcc, sm)
        for name in {case.program for case in cases if case.needs == "built"}:
            shutil.copy(arguments.built / name, folder)
        setting = (str(arguments.tool.resolve()), folder, arguments.verbose)
        failed = run_cases([case for case in cases if case.command not in ALONE], *setting, os.cpu_count())
        failed += run_cases([case for case in cases if case.command in ALONE], *setting, 1)
    print(f"{len(cases) - failed} passed, {failed} failed, {len(chosen) - len(cases)} skipped")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
