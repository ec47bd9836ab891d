#!/usr/bin/env python3
"""Runs the scenarios under cusleuth, faulty and fixed, and judges the findings by the marks. See docs/testing.md."""

import argparse
import json
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "harness"))

from processes import run_program  # noqa: E402
from watchpoints import can_watch  # noqa: E402

# The driver's cache decides whether it comes.
COMPILING_NOTE = r"cusleuth: note: compiling.*\n"


def inside(folder, names):
    return [f"{folder}/{name}" for name in names.split()]


COMMON = inside("calls", "copies.c cublas_transfers.c failures.c lifetimes.c repairs.c")
# Each program's sources, and what it offers to a scenario's "needs".
PROGRAMS = {
    "scenarios": (COMMON + inside("calls", "blas.c devices.c pools.c symbols.c"), {"hooks"}),
    "scenarios_per_thread": (COMMON, {"hooks"}),
    "scenarios_static": (COMMON + inside("calls", "driver.c variables.cu"), set()),
    "scenarios_driver": (["calls/driver.c"], set()),
    "scenarios_math": (inside("calls", "fft.c lt.c solver.c solver_extents.c sparse.c"), {"hooks"}),
    **{name: ([f"calls/{name}.f90"], set()) for name in ("blas_interfaces", "libgomp", "pools", "pgi")},
    "kernels": (inside("tracer", "launches.c markers.c suspects.c waits.c"), set()),
    "kernels_per_thread": (["tracer/waits.c"], {"per-thread"}),
    "device_code": (["tracer/device_code.c"], set()),
    "device_heap": (["tracer/heap.c"], set()),
    "openacc_c": (["offload/openacc.c"], {"cuda"}),
    "openacc_fortran": (["offload/openacc.f90"], {"cuda"}),
    "openmp_c": (["offload/openmp.c"], {"cuda"}),
    "openmp_fortran": (["offload/openmp.f90"], {"cuda"}),
    "lifetimes_c": (["offload/lifetimes.c"], {"cuda"}),
    "lifetimes_fortran": (["offload/lifetimes.f90"], set()),
    "lifetimes_optimised": (["offload/lifetimes.f90"], set()),
    "nvhpc": (inside("offload", "nvhpc.c nvhpc_lifetimes.c"), set()),
    **{
        f"components_{model}_{language}": ([f"components/{model}.{ending}"], set())
        for model in ("openacc", "openmp")
        for language, ending in (("c", "c"), ("fortran", "f90"))
    },
    "nvhpc_queues": (["deep/nvhpc_queues.c"], set()),
    "scenarios_deep": (
        inside("deep", "graphs.c host_side.c pipelines.c races.c redzones.c sparse.c unwritten.c"),
        set(),
    ),
    "openacc_deep": (["deep/openacc.f90"], {"cuda"}),
    "host_side_deep": (["deep/host_side.f90"], set()),
    "openmp_deep": (["deep/openmp.f90"], set()),
    "twins_cuda": (inside("twins", "accesses.cu copies.cu launches.cu nans.cu stops.cu threads.cu"), set()),
    "twins_copies": (["twins/copies.f90"], set()),
    "twins_profiled": (["twins/profiled.cu"], set()),
    "twins_openacc": (["twins/openacc.f90"], set()),
    "twins_queued": (["twins/queued.f90"], set()),
    "twins_openmp": (["twins/openmp.f90"], set()),
    "twins_stops": (["twins/stops.f90"], set()),
    "twins_stops_openmp": (["twins/stops_openmp.f90"], set()),
    "twins_values": (["twins/values.f90"], set()),
    "twins_values_openmp": (["twins/values_openmp.f90"], set()),
    "twins_sections_O0": (["twins/sections.c"], set()),
    "twins_sections_O2": (["twins/sections.c"], set()),
    "twins_host_copies": (["host_copies/openacc.f90"], set()),
    "twins_host_copies_c": (["host_copies/openacc.c"], set()),
    "twins_host_copies_openmp": (["host_copies/openmp.f90"], set()),
    "host_copies_nvhpc": (["host_copies/nvhpc.c"], set()),
    "host_arrays": (inside("host", "arrays.c new.cpp pageable.c small_blocks.c"), {"glibc"}),
    "host_arrays_jemalloc": (inside("host", "arrays.c small_blocks.c"), set()),
    "host_arrays_tcmalloc": (inside("host", "arrays.c small_blocks.c"), set()),
    "host_new_jemalloc": (["host/new.cpp"], set()),
    "host_new_tcmalloc": (["host/new.cpp"], set()),
    "host_bypass": (["host/bypass.c"], set()),
    "host_fortran": (["host/arrays.f90"], set()),
    "host_fortran_optimised": (["host/arrays.f90"], set()),
}
LINES_IN_A_STATEMENT = 3
STICKY_STATUSES = {"700", "710", "714", "715", "716", "717", "718", "719"}
# libgomp's Fortran entries call its C ones, and a profiling event comes from inside its runtime.
RUNTIME = re.compile(r"lib(gomp|gomp-plugin-nvptx|accapi|nvomp)\.so")
TOOLKIT_HEADER = re.compile(r"_atomic_functions\.hpp$")


@dataclass
class Expected:
    line: int
    rule: str
    severity: str
    culprits: list
    words: list


@dataclass
class Scenario:
    source: str = ""
    name: str = ""
    needs: set = field(default_factory=set)
    env: dict = field(default_factory=dict)
    undefined: bool = False
    faults: bool = False
    probes: bool = False
    expected: list = field(default_factory=list)
    sites: list = field(default_factory=list)
    says: list = field(default_factory=list)

    @property
    def may_fault(self):
        """A bad access inside a kernel may fault too, depending on where the arrays lie."""
        return self.faults or self.undefined or self.env.get("CUSLEUTH_DEEP") == "kernels"


def scenarios_in(source):
    found, coming, for_all, marked, ahead = [], Scenario(), {}, None, {}
    needed = set()
    for number, line in enumerate((HERE / source).read_text().splitlines(), 1):
        if start := re.match(r"\s*(?:SCENARIO\((\w+)\)|case \('(\w+)'\))", line):
            coming.source, coming.name = Path(source).name, start[1] or start[2]
            coming.env = {**for_all, **coming.env}
            coming.needs |= needed
            if early := ahead.pop(coming.name, None):
                coming.expected, coming.sites = early.expected, early.sites
            found.append(coming)
            marked, coming = coming, Scenario()
        elif line.startswith(("__global__", "__device__")):
            marked = coming
        elif mark := re.match(r"\s*(?://|!) for: (\w+)$", line):
            marked = ahead.setdefault(mark[1], Scenario())
        elif mark := re.match(r"(?://|!) needs for all: (.*)", line):
            needed.update(mark[1].split())
        elif mark := re.match(r"(?://|!) env for all: (.*)", line):
            for_all.update(word.split("=", 1) for word in mark[1].split())
        elif mark := re.match(r"\s*(?://|!) (needs:|env:|says:|expect:|site:|undefined$|faults$|probes$)(.*)", line):
            words = shlex.split(mark[2])
            if mark[1] == "needs:":
                coming.needs.update(words)
            elif mark[1] == "env:":
                coming.env.update(word.split("=", 1) for word in words)
            elif mark[1] == "says:":
                coming.says += words
            elif mark[1] == "site:":
                marked.sites.append((number + 1, words[0]))
            elif mark[1] in ("undefined", "faults", "probes"):
                setattr(coming, mark[1], True)
            else:
                rule, _, severity = words[0].partition(":")
                culprits = [name for name in words[1].strip("[]").split(",") if name]
                marked.expected.append(Expected(number + 1, rule, severity or "error", culprits, words[2:]))
    assert not ahead, f"{source} lacks the scenarios {list(ahead)}"
    return found


def execute(command, env):
    return run_program(command, env, 120)[:2]


def observe_all(tool, command, env):
    """Gives the outcome, the findings and the standard error."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "findings.jsonl"
        *outcome, errors = run_program([tool, f"--json={log}", *command], env, 120)
        records = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
        return tuple(outcome), records, errors


def observe(tool, command, env):
    return observe_all(tool, command, env)[:2]


def users_frame(stack):
    frames = (frame for frame in stack if not RUNTIME.search(frame["object"] or ""))
    return next((frame for frame in frames if not TOOLKIT_HEADER.search(frame["file"] or "")), None)


def starts_at(stack, source, line):
    frame = users_frame(stack)
    return frame and Path(frame["file"] or "").name == source and 0 <= frame["line"] - line < LINES_IN_A_STATEMENT


def mismatch(finding, expected, source):
    got = (finding["rule"], finding["severity"], finding["culprits"])
    if got != (expected.rule, expected.severity, expected.culprits):
        return f"got {got}: {finding['message']}"
    # A fault that no one launch is blamed for has no stack, and is marked where it surfaced.
    stack = finding["stack"] or next((site["stack"] for site in finding["sites"] if "surfaced" in site["label"]), [])
    if not starts_at(stack, source, expected.line):
        return f"the stack starts at {users_frame(stack)}"
    prose = {key: value for key, value in finding.items() if key not in ("arguments", "stack", "sites", "program")}
    text = json.dumps([prose, " | ".join(site["label"] for site in finding["sites"])])
    wrong = [word for word in expected.words if (word.removeprefix("!") in text) == word.startswith("!")]
    return f"{wrong} is untrue of {text}" if wrong else ""


def missing_site(findings, source, line, label):
    sites = [site for finding in findings for site in finding["sites"] if label in site["label"]]
    return "" if any(starts_at(site["stack"], source, line) for site in sites) else f"no site '{label}' at line {line}"


def judge_fixed(tool, program, scenario):
    """What is wrong, or nothing."""
    fixed = [program, scenario.name, "fixed"]
    outcome, findings, errors = observe_all(tool, fixed, scenario.env)
    if findings:
        return f"false alarm: {[finding['message'] for finding in findings]}"
    if wrong := [pattern for pattern in scenario.says if len(re.findall(pattern, errors)) != 1]:
        return f"{wrong} is not said once in {errors}"
    # Silence would prove nothing of a kernel that was not checked.
    if program.name.startswith("twins_") and re.sub(COMPILING_NOTE, "", errors) and not scenario.says:
        return f"the fixed run was not silent: {errors}"
    if outcome != execute(fixed, scenario.env) or outcome[0] != 0 or not outcome[1].endswith("done\n"):
        return f"the fixed run gave {outcome}, and without cusleuth {execute(fixed, scenario.env)}"
    if not scenario.expected:
        succeeded = set(outcome[1].split()) <= {"0", "done"}
        return "" if succeeded != scenario.probes else f"the calls returned {outcome[1].split()}"
    return ""


def judge_faulty(tool, program, scenario, shares_gpu):
    faulty = [program, scenario.name]
    outcome, findings = observe(tool, faulty, scenario.env)
    if shares_gpu and STICKY_STATUSES & set(outcome[1].split()):
        return "a kernel faulted, so the scenario needs the mark 'faults'"
    if len(findings) != len(scenario.expected):
        return f"{outcome}, findings: {[(finding['rule'], finding['message']) for finding in findings]}"
    if not scenario.undefined and outcome != execute(faulty, scenario.env):
        return f"the faulty run gave {outcome}, and without cusleuth {execute(faulty, scenario.env)}"
    complaints = [mismatch(*pair, scenario.source) for pair in zip(findings, scenario.expected)]
    complaints += [missing_site(findings, scenario.source, *site) for site in scenario.sites]
    return "; ".join(filter(None, complaints))


def judge_on_host(tool, program, scenario):
    """The host device runs a faulty mapping correctly, so it may be no error there."""
    for command, allowed in (([program, scenario.name, "fixed"], set()), ([program, scenario.name], {"warning"})):
        outcome, findings = observe(tool, command, scenario.env)
        if {finding["severity"] for finding in findings} - allowed:
            return f"false alarm: {[finding['message'] for finding in findings]}"
        if outcome != execute(command, scenario.env):
            return f"{command[1:]} gave {outcome}, and without cusleuth {execute(command, scenario.env)}"
    return ""


def judge_deeply(tool, program, scenario):
    """Few scenarios bother to set their data, so never-written is no false alarm."""
    fixed = [program, scenario.name, "fixed"]
    outcome, findings = observe(tool, ["--deep=all", *fixed], scenario.env)
    if alarms := [finding["message"] for finding in findings if finding["rule"] != "never-written"]:
        return f"false alarm: {alarms}"
    alone = execute(fixed, scenario.env)
    return "" if outcome == alone else f"the fixed run gave {outcome}, and without cusleuth {alone}"


def judge_references(tool, program, runs):
    """Addresses differ from run to run, and the culprits must not."""
    for _ in range(runs):
        (status, output), findings = observe(tool, ["--on-error=refuse", program, "every_argument_by_reference"], {})
        wanted = {re.sub(r"_v2|_ptsz", "", line) for line in output.splitlines()[:-1]}
        got = set()
        for finding in findings:
            positions = [str(a["position"]) for a in finding["arguments"] if a["name"] in finding["culprits"]]
            got.add(
                " ".join([finding["api"], *positions]) if finding["rule"] == "missing-value" else finding["message"]
            )
        if status != 0 or len(wanted) < 90 or got != wanted:
            return f"status {status}, missed {sorted(wanted - got)}, wrong {sorted(got - wanted)}"
    return ""


@dataclass
class Job:
    name: str
    judge: Callable
    subject: tuple
    runs_alone: bool = False  # a GPU can hang when several processes fault on it at once

    def run(self):
        return self.name, self.judge(*self.subject)


def run_jobs(jobs):
    """Gives each name's first complaint, or the empty string."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(Job.run, [job for job in jobs if not job.runs_alone]))
    results += [job.run() for job in jobs if job.runs_alone]
    verdicts = {}
    for name, verdict in results:
        verdicts[name] = verdicts.get(name) or verdict
    return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, help="the built scenario programs")
    parser.add_argument("--tool", required=True, help="the launcher")
    parser.add_argument("--on", choices=["stand-ins", "gpu"], required=True, help="what LD_LIBRARY_PATH leads to")
    parser.add_argument("--only", default="", help="a regular expression for the scenarios' names")
    parser.add_argument("--offers", nargs="*", default=[], help="what else a scenario may need")
    parser.add_argument("--deep", action="store_true", help="run only the fixed scenarios, under --deep=all")
    args = parser.parse_args()

    if can_watch():
        args.offers.append("watchpoints")
    else:
        print("this machine forbids watchpoints, so the scenarios that need them are left out")

    jobs = []
    for program in args.programs:
        sources, offers = PROGRAMS[program.name]
        for scenario in (scenario for source in sources for scenario in scenarios_in(source)):
            name, subject = f"{program.name}/{scenario.name}", (args.tool, program.resolve(), scenario)
            if scenario.needs <= offers | {args.on, *args.offers}:
                jobs.append(Job(name, judge_deeply if args.deep else judge_fixed, subject))
                if scenario.expected and not args.deep:
                    alone = args.on == "gpu" and scenario.may_fault
                    jobs.append(Job(name, judge_faulty, (*subject, args.on == "gpu" and not alone), alone))
            elif scenario.needs == {"device"} and "host-device" in args.offers:
                jobs.append(Job(name, judge_on_host, subject))
        if program.name == "scenarios" and not args.deep:
            subject = (args.tool, program.resolve(), 3 if args.on == "gpu" else 30)
            jobs.append(Job("scenarios/every_argument_by_reference", judge_references, subject))
    if not jobs and "watchpoints" not in args.offers:
        print("skipped: this machine forbids watchpoints")
        return 77
    verdicts = run_jobs([job for job in jobs if re.search(args.only, job.name)])
    failures = {name: verdict for name, verdict in verdicts.items() if verdict}
    for name, verdict in failures.items():
        print(f"FAIL {name}: {verdict}")
    print(f"{len(verdicts) - len(failures)} passed, {len(failures)} failed")
    return 1 if failures or not verdicts else 0


if __name__ == "__main__":
    sys.exit(main())
