#!/usr/bin/env python3
"""Records each case's program, and compares it without its mistake and with it. The same cases run on a GPU."""

from __future__ import annotations

import argparse
import json
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "harness"))

from processes import clear_options, run_program  # noqa: E402

MARKS = {
    mark[1]: (source.name, number)
    for source in (HERE / "regions.f90", HERE / "values.c", HERE / "targets.c", HERE / "launches.cu")
    for number, line in enumerate(source.read_text().splitlines(), 1)
    if (mark := re.search(r"(?://|!) @(\S+)", line))
}
ON_HOST = {"ACC_DEVICE_TYPE": "host", "OMP_TARGET_OFFLOAD": "disabled"}
ON_DEVICE = {"ACC_DEVICE_TYPE": "nvidia", "OMP_TARGET_OFFLOAD": "mandatory"}
SMALL, LARGE = 600, 3_000_000


@dataclass
class Case:
    program: str
    name: str
    words: tuple[str, ...] | None  # of the mistake's one finding; None if the case has no mistake
    at: str = ""  # the mark of its line, if that is not the case's name
    severity: str = "warning"
    is_always_wrong: bool = False  # on a GPU, whatever its last argument
    note: str = ""  # what is said of the correct run
    is_small: bool = False  # on a GPU too
    recorded: dict[str, str] | None = None  # where, if not on the host
    compared: dict[str, str] | None = None
    options: tuple[str, ...] = ()


def regions(name: str, *words: str, **how) -> Case:
    return Case("regions", name, words or None, **how)


def values(name: str, *words: str, **how) -> Case:
    return Case("values", name, words, **how)


def launches(name: str, *words: str, **how) -> list[Case]:
    return [Case(program, name, words, recorded={}, **how) for program in ("launches", "launches_static")]


CASES = [
    regions("dependence", "river differs", "launch 1 of the", is_always_wrong=True, is_small=True),
    regions("element", "launch 2 of", "heat(7,23) alone", "0.25 more", "agreed before"),
    regions("element", "heat(7,23) alone", "0.25 more", "on the GPU", recorded=ON_DEVICE, compared=ON_HOST),
    regions("element", "heat(7,23) alone", options=("--deep=all",)),
    regions("single", "out differs", "out("),
    regions("integers", "owner(123) alone, which is 1 more"),
    regions("reduction", "total differs", "here, and was", is_always_wrong=True, is_small=True),
    regions("count", "99 here, and was ", "00 there"),
    regions("update", "launch 3", "its input wind differed already", "!$acc update device(wind)", is_small=True),
    regions("front", "its input inflow differed already", "update device(inflow)", is_small=True),
    regions("download", "its input edge differed already", "come from the host", is_small=True),
    regions("create", "its input weight differed already", "since it was mapped", is_small=True),
    regions("garbage", "work differs", "launch 3 of"),
    regions("scratch"),
    regions("cancellation", "residual differs", "residual("),
    regions("rebuilt", "edge differs", is_small=True),
    regions("chaos", note="x differs from the recorded run after launch \\d+ of .* though rounding can explain it"),
    regions("markers", "sea differs", "sea("),
    regions("nan", "speed differs", "NaN or infinite elements: 1 here, and 0 there", is_small=True),
    regions("queues", "bay%north differs", "launch 4 of"),
    regions("queues", "bay%north differs", "launch 4 of", at="-", recorded=ON_DEVICE),
    regions("declared", "pull(9) alone, which is 18 less"),
    regions("switch", "ramp differs", "on the host", recorded=ON_DEVICE, is_small=True),
    regions("convergence", "stop doing the same work", "comes to launch 5", severity="note", is_small=True),
    regions("detour", "stop doing the same work", ", where the recorded one came to the", "copy(x)", is_small=True),
    values("points", "byte 0 of p[10] alone, which is 1 less", is_small=True),
    values("member1", "double-precision components", "byte 0 of p[7] alone", at="particles", is_small=True),
    values("member2", "single-precision components", at="particles", is_small=True),
    values("member3", "integer components", "byte 12 of p[7] alone, which is 1 more", at="particles", is_small=True),
    values("member4", "byte 24 of p[7] alone, which is 1 less", at="particles", is_small=True),
    values("member5", "byte 304 of p[7] alone", at="particles", is_small=True),
    values("last_bit", "ramp differs", options=("--tolerance=0",)),
    values("land", "rain differs", "small beside others", severity="note"),
    values("species", "density differs", "small beside others", severity="note"),
    values("laplacian", "curve differs", note="curve differs .* though rounding can explain it", is_small=True),
    values("zero", "level[9] alone, which is 10 less", is_small=True),
    values("step", "a scalar that it takes differed", "is 1 here, and was 0.005 there", "how the host computes it"),
    values("two_queues", "b[7] alone", is_small=True),
    values("waves", "the imaginary part of z[7] alone, which is 2 less", is_small=True),
    values("halo", "its input edge differed already", "since it was mapped", is_small=True),
    Case("targets", "steps", ("launch 3 of the target region", "field[41] alone"), at="relax"),
    Case("targets", "probe", ("field[41] alone",), at="relax", is_small=True),
    Case("targets_without_g", "probe", ("an array of",), at="-", is_small=True),
    Case("targets", "threads", ("field[41] alone",), at="relax", note="other host threads", is_small=True),
    Case("targets_without_g", "steps", ("an array of", "type is not known", "doubles"), at="-"),
    Case("targets_without_g", "floats", ("take it for floats",), at="-"),
    Case("targets_without_g", "counts", ("an array of",), at="-"),
    *launches("swaps", "launch 3 of kernel smooth", "[99] alone, which is 0.125 more"),
    *launches("atomics", "kernel add_up", "here, and was"),
    *launches("pointers", "kernel chain"),
    *launches("tags", "kernel tag", "words that look like integers differ"),
    *launches("pool", "kernel fill_both", "words that look like integers differ"),
    *launches("upload", "argument 2 differs", "but its input", "differed already"),
    *launches("library", "call 2 of cublasDaxpy", "the values are 6 here, and were 4.5 there"),
    *launches("chunks", "kernel smooth", "may run at the same time"),
    *launches("graph", "launch 1 of the graph of smooth", "[7] alone"),
    *launches("managed", "launch 2 of kernel smooth", "differed already"),
    *launches("reset", "launch 7 of kernel smooth", at="swaps"),
]


def complaints_about(case: Case, findings: list[dict]) -> list[str]:
    if [(finding["rule"], finding["severity"]) for finding in findings] != [("diverged", case.severity)]:
        return [f"the mistake gave {[(finding['rule'], finding['severity']) for finding in findings]}"]
    (finding,) = findings
    said = [finding.get(key) for key in ("message", "details", "hints", "fix", "fix_code")]
    text = json.dumps([said, [site["label"] for site in finding["sites"]]])
    complaints = [f"it lacks '{word}'" for word in case.words or () if word not in text]
    lines = [(Path(frame["file"] or "").name, frame["line"]) for frame in finding["stack"]]
    if case.at != "-" and MARKS[case.at or case.name] not in lines:
        complaints.append(f"its stack lacks {MARKS[case.at or case.name]}")
    return complaints


def judge(case: Case, tool: Path, programs: Path, is_on_gpu: bool) -> tuple[list[str], str]:
    """Gives the complaints, and what cusleuth has printed."""
    size = SMALL if not is_on_gpu else 20 * SMALL if case.is_small else LARGE
    program = [str(programs / case.program), case.name, str(size)]
    there = {**(ON_HOST if case.recorded is None else case.recorded), "IS_RECORDED": "1"}
    here = case.compared or ON_DEVICE
    complaints, printed = [], ""
    with tempfile.TemporaryDirectory() as folder:
        status, output, errors = run_program([tool, f"--record={folder}/record", *program, "0"], there, 120)
        if status != 0 or "warning" in errors:
            return [f"recording gave status {status}"], errors
        for is_wrong in [False] * (not case.is_always_wrong) + [True] * (case.words is not None):
            log = Path(folder) / f"{is_wrong}.jsonl"
            options = [f"--against={folder}/record", f"--json={log}", "--summary=always", *case.options]
            ended = run_program([tool, *options, *program, str(int(is_wrong))], here, 120)
            printed += ended[2]
            findings = [line for line in map(json.loads, log.read_text().splitlines()) if "rule" in line]
            if ended[:2] != (status, output):
                complaints.append(f"it gave {ended[:2]}, and when it was recorded {(status, output)}")
            if is_wrong:
                complaints += complaints_about(case, findings)
                continue
            said = re.findall(r"(?m)^cusleuth: (?!compared|summary|note: compiling)(.*)", ended[2])
            if len(said) != bool(case.note) or not re.search(case.note, "".join(said)):
                complaints.append(f"the correct run said {said}")
            if not re.search(r"compared [1-9].* and 0 could not be judged", ended[2]):
                complaints.append("the correct run was not judged in full")
    return complaints, printed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--tool", required=True, type=Path, help="the launcher")
    parser.add_argument("--on", choices=["stand-ins", "gpu"], required=True, help="what LD_LIBRARY_PATH leads to")
    parser.add_argument("--only", default="", help="a regular expression for PROGRAM/CASE")
    parser.add_argument("--verbose", action="store_true", help="show every report")
    arguments = parser.parse_args()
    clear_options()

    is_on_gpu = arguments.on == "gpu"
    # The stand-in runtime is a shared one, and the stand-in device runs one gang after another.
    possible = [case for case in CASES if is_on_gpu or (case.program != "launches_static" and case.name != "reduction")]
    chosen = [case for case in possible if re.search(arguments.only, f"{case.program}/{case.name}")]
    if not chosen:
        parser.error("no case matches")
    failed = 0
    # No kernel here can fault.
    with ThreadPoolExecutor(8 if is_on_gpu else 1) as pool:
        outcomes = pool.map(lambda case: judge(case, arguments.tool, arguments.programs, is_on_gpu), chosen)
        for case, (complaints, printed) in zip(chosen, outcomes):
            failed += bool(complaints)
            lines = "".join(f"\n    {text}" for text in complaints)
            print("FAIL   " if complaints else "ok     ", f"{case.program}/{case.name}", lines, flush=True)
            if complaints or arguments.verbose:
                print(printed, flush=True)
    print(f"{len(chosen) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
