#!/usr/bin/env python3
"""Times programs alone, under cusleuth and under compute-sanitizer, in turns, on a real GPU. See docs/cost-gpu.md.

Exits with 1 if a row misses its limit or is unproven, with 2 if it could not measure, and with 77 without a GPU.
"""

from __future__ import annotations

import argparse
import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from proof import Doubts, digests_of, prove
from rows import FIRST_START, GROUPS, LATER_START, MANY_KERNELS, OPENACC, ROWS, STARTUP, TRAINING, WITH_SETS, Row
from table import CUSLEUTH, NATIVE, Samples, added, holds, render
from workers import Worker, WorkerError, time_process

SKIPPED = 77
SANITIZER = "compute-sanitizer"
FLOOR = "empty-callbacks"
LINKAGES = ["shared", "static"]
LONGEST_SILENT_START = 3  # seconds that a start may be delayed with no note


@dataclass(frozen=True)
class Tool:
    name: str
    prefix: tuple[str, ...]

    def batch(self, row: Row) -> int:
        return max(1, row.batch // 20) if self.name == SANITIZER else row.batch

    @property
    def is_launcher(self) -> bool:
        return bool(self.prefix) and Path(self.prefix[0]).name == CUSLEUTH

    def with_options(self, options: tuple[str, ...]) -> Tool:
        """A row's options go to each launcher, so that two builds can be compared."""
        return Tool(self.name, self.prefix + options) if self.is_launcher else self

    def takes_turn(self, turn: int) -> bool:
        """compute-sanitizer is too slow to take them all."""
        return self.name != SANITIZER or turn < 3


def in_turn(tools: list[Tool], turn: int) -> list[Tool]:
    """Each tool gets each place in the order."""
    present = [tool for tool in tools if tool.takes_turn(turn)]
    return present[turn % len(present) :] + present[: turn % len(present)]


def measure_startup(command: list[str], tools: list[Tool], turns: int) -> Samples:
    samples: Samples = {tool.name: [] for tool in tools}
    for turn in range(turns):
        for tool in in_turn(tools, turn):
            samples[tool.name].append(time_process([*tool.prefix, *command]))
    return samples


def measure_starts(command: list[str], tools: list[Tool], turns: int, doubts: Doubts) -> dict[Row, Samples]:
    """The time until a worker is ready. Each tool has a cache of compiled code, which is empty in the first turn."""
    results: dict[Row, Samples] = {row: {tool.name: [] for tool in tools} for row in (FIRST_START, LATER_START)}
    with tempfile.TemporaryDirectory() as caches:
        for turn, row in enumerate([FIRST_START] + [LATER_START] * turns):
            native = {}
            for tool in (tool for tool in tools if tool.takes_turn(turn)):
                cache = {"CUDA_CACHE_PATH": f"{caches}/{tools.index(tool)}", "CUDA_CACHE_DISABLE": "0"}
                start = time.perf_counter()
                with Worker([*tool.prefix, *command], keeps_log=True, variables=cache) as worker:
                    worker.wait_until_ready()
                    results[row][tool.name].append(time.perf_counter() - start)
                    if tool.name == NATIVE:
                        native = digests_of(worker, [row])
                    elif tool.is_launcher:
                        if added(results[row], tool.name) > LONGEST_SILENT_START and not worker.notes():
                            doubts.setdefault(row, "no note explains the delay")
                        prove(worker, native, doubts)
                    worker.finish()
    return results


def measure_in_workers(
    command: list[str], tools: list[Tool], turns: range, results: dict[Row, Samples], doubts: Doubts
) -> None:
    """Takes these turns in one fresh process for each tool."""
    cores = sorted(os.sched_getaffinity(0))
    tools = in_turn(tools, turns.start)
    checked = [row for row in results if row.checks_kernels]
    with ThreadPoolExecutor(len(tools)) as pool, ExitStack() as stack:
        workers = {tool: stack.enter_context(Worker([*tool.prefix, *command], bool(checked))) for tool in tools}

        def warm_up(tool: Tool) -> None:
            workers[tool].wait_until_ready()
            for row in results:
                workers[tool].seconds_each(row.request, tool.batch(row))

        list(pool.map(warm_up, tools))
        for turn in turns:
            for worker in workers.values():
                worker.move_to(cores[turn % len(cores)])
            for row, samples in results.items():
                for tool in in_turn(tools, turn):
                    samples[tool.name].append(workers[tool].seconds_each(row.request, tool.batch(row)))
        native = digests_of(workers[Tool(NATIVE, ())], checked)
        for tool in tools:
            if native and tool.is_launcher:
                prove(workers[tool], native, doubts)
        list(pool.map(Worker.finish, workers.values()))


def measure(
    command: list[str], rows: list[Row], tools: list[Tool], processes: int, turns: int, doubts: Doubts
) -> dict[Row, Samples]:
    if rows[0].options == WITH_SETS:
        tools = [tool for tool in tools if tool.name != SANITIZER]  # the rows without sets have its figures
    if rows[0].program == MANY_KERNELS:
        both = measure_starts(command, tools, processes + 2 if LATER_START in rows else 0, doubts)
        return {row: both[row] for row in rows}
    if rows[0].program == STARTUP:
        return {rows[0]: measure_startup(command, tools, 2 * processes + 1)}
    if rows[0].program == TRAINING:
        processes, turns = 1, processes * turns  # PyTorch takes long to start
    results: dict[Row, Samples] = {row: {tool.name: [] for tool in tools} for row in rows}
    for first in range(0, processes * turns, turns):
        measure_in_workers(command, tools, range(first, first + turns), results, doubts)
    return results


def commands_of(row: Row, folder: Path, linkages: list[str]) -> dict[str, list[str]]:
    program = row.program
    if program == OPENACC:
        return {"no": [str(folder / f"bench_{program}")]}
    if row.checks_kernels:
        linkages = linkages[-1:]  # a kernel is the same with either
    if program == TRAINING:
        return {"shared": [sys.executable, str(Path(__file__).with_name(TRAINING))]}
    return {linkage: [str(folder / f"bench_{program}_{linkage}")] for linkage in linkages}


def choose_tools(arguments: argparse.Namespace, folder: Path) -> list[Tool]:
    toolkit = os.environ.get("CUDA_HOME", "/usr/local/cuda") + "/bin"
    sanitizer = shutil.which(SANITIZER) or shutil.which(SANITIZER, path=toolkit)
    tools = [Tool(NATIVE, ())]
    if CUSLEUTH in arguments.tools:
        tools.append(Tool(CUSLEUTH, (str(arguments.launcher.resolve()),)))
    if FLOOR in arguments.tools:
        tools.append(Tool(FLOOR, ("env", f"CUDA_INJECTION64_PATH={folder}/libbench_empty_callbacks.so")))
    tools += [Tool(name, tuple(shlex.split(command))) for name, command in arguments.also]
    if SANITIZER in arguments.tools and sanitizer:
        tools.append(Tool(SANITIZER, (sanitizer,)))
    elif SANITIZER in arguments.tools:
        print(f"skipped: {SANITIZER} is not installed")
    return tools


def describe_gpu() -> str:
    if not shutil.which("nvidia-smi"):
        return ""
    query = ["nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader"]
    done = subprocess.run(query, capture_output=True, text=True, check=False)
    return done.stdout.partition("\n")[0].replace(", ", ", driver ") if done.returncode == 0 else ""


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [row.name for row in ROWS] + list(GROUPS)
    add = parser.add_argument
    add("launcher", type=Path, help="PREFIX/bin/cusleuth")
    add("build", type=Path, help="the build folder")
    add("--rows", nargs="+", choices=names, default=names, metavar="ROW", help=", ".join(names))
    add("--cudart", nargs="+", choices=LINKAGES, default=LINKAGES)
    add("--tools", nargs="*", choices=[CUSLEUTH, SANITIZER, FLOOR], default=[CUSLEUTH, SANITIZER], help="beside native")
    add("--also", nargs=2, action="append", default=[], metavar=("NAME", "COMMAND"), help="one more tool to run under")
    add("--processes", type=positive, default=3, help="for each tool and program (default: %(default)s)")
    add("--turns", type=positive, default=7, help="samples from each process (default: %(default)s)")
    add("--json", type=argparse.FileType("w"), help="also write every sample to this file")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    gpu = describe_gpu()
    if not gpu:
        print("skipped: the GPU benchmark found no GPU")
        return SKIPPED
    # Only a row's own options count.
    for name in [name for name in os.environ if name.startswith("CUSLEUTH_")]:
        del os.environ[name]
    folder = arguments.build.resolve() / "tests/bench/gpu"
    tools = choose_tools(arguments, folder)
    grouped = [row for name in arguments.rows for row in GROUPS.get(name, [])]
    chosen = [row for row in ROWS if row.name in arguments.rows or row in grouped]

    results: dict[tuple[Row, str], Samples] = {}
    doubts: Doubts = {}
    failed = False
    for program, options in dict.fromkeys((row.program, row.options) for row in chosen):
        rows = [row for row in chosen if (row.program, row.options) == (program, options)]
        its_tools = [tool.with_options(options) for tool in tools]
        if program == TRAINING and importlib.util.find_spec("torch") is None:
            print("skipped: PyTorch is not installed")
            continue
        for linkage, command in commands_of(rows[0], folder, arguments.cudart).items():
            print(f"measuring {program} with {linkage} cudart", file=sys.stderr, flush=True)
            try:
                if not Path(command[0]).exists():
                    raise WorkerError(f"{command[0]} is missing: run scripts/build where its compiler is installed")
                measured = measure(command, rows, its_tools, arguments.processes, arguments.turns, doubts)
                results.update({(row, linkage): samples for row, samples in measured.items()})
            except (WorkerError, OSError) as error:
                print(f"not measured: {error}", file=sys.stderr)
                failed = True

    results = dict(sorted(results.items(), key=lambda item: ROWS.index(item[0][0])))
    print(f"{gpu}: median time of one operation, ± half the interquartile range, and against native")
    print(render(results, [tool.name for tool in tools], doubts))
    for row, doubt in doubts.items():
        print(f"{row.name} is unproven: {doubt}")
    if arguments.json:
        records = [{"row": row.name, "cudart": cudart, "seconds": found} for (row, cudart), found in results.items()]
        json.dump({"gpu": gpu, "rows": records}, arguments.json)
    if failed:
        return 2
    return 0 if not doubts and all(holds(row, samples) for (row, _), samples in results.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
