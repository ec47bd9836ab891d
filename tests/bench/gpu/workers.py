"""Processes that stay alive and time a batch on request, so that the tools can take turns within milliseconds.

A worker prints `ready PID` once. It answers each line `OPERATION COUNT` with `seconds S`, which includes the wait for
the GPU, and it exits at the end of its input. The workers of --deep=kernels take two more requests. `digest OPERATION`
gives `digest D`, of the bits of its result. `plant OPERATION COUNT` is a batch in which one late launch overruns.
"""

from __future__ import annotations

import json
import os
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

PATIENCE = 120
GPU_HUNG = 3


class WorkerError(Exception):
    pass


def complaint(command: list[str], what: str, output: str) -> WorkerError:
    return WorkerError(f"{shlex.join(command)} {what}\n{output}".rstrip())


def require_clean_end(command: list[str], status: int, output: str, may_speak: bool = False) -> None:
    if status != 0:
        raise complaint(command, f"ended with status {status}", output)
    # After a finding, or a note that the tracer is off, the figure would not be that of a fully checked, correct run.
    if "cusleuth:" in output and not may_speak:
        raise complaint(command, "was not silent", output)


def time_process(command: list[str]) -> float:
    start = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        raise complaint(command, f"did not end in {PATIENCE} s", "") from None
    seconds = time.perf_counter() - start
    require_clean_end(command, done.returncode, done.stderr)
    return seconds


class Worker:
    def __init__(self, command: list[str], keeps_log: bool, variables: dict[str, str] | None = None) -> None:
        """Only the rows that read findings keep a log, since it makes cusleuth record memory over time."""
        self.command = command
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name, "findings.jsonl").open("w+")  # noqa: SIM115
        self.has_planted = False
        env = {**os.environ, **({"CUSLEUTH_JSON": self.log.name} if keeps_log else {}), **(variables or {})}
        self.process = subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=self.errors, bufsize=0, env=env, start_new_session=True
        )
        self.pid = 0  # compute-sanitizer runs the program as a child

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                print(f"stopped: {self.command} survives SIGKILL, so the GPU has hung", file=sys.stderr, flush=True)
                os._exit(GPU_HUNG)
        self.process.__exit__(None, None, None)
        self.errors.close()
        self.log.close()
        self.folder.cleanup()

    def wait_until_ready(self) -> None:
        self.pid = int(self.answer("ready"))

    def ask(self, request: str, word: str) -> str:
        assert self.process.stdin
        with suppress(BrokenPipeError):
            self.process.stdin.write(f"{request}\n".encode())
        return self.answer(word)

    def seconds_each(self, operation: str, count: int) -> float:
        return float(self.ask(f"{operation} {count}", "seconds")) / count

    def digest(self, operation: str) -> str:
        return self.ask(f"digest {operation}", "digest")

    def plant_overrun(self, operation: str, count: int) -> None:
        self.has_planted = True
        self.ask(f"plant {operation} {count}", "seconds")

    def new_findings(self) -> list[dict]:
        """The errors and warnings since the last call."""
        return [record for record in map(json.loads, self.log) if record.get("severity") in ("error", "warning")]

    def notes(self) -> list[str]:
        return [line for line in self.error_text().splitlines() if line.startswith("cusleuth: note")]

    def move_to(self, core: int) -> None:
        """Only the main thread: the driver's own threads must not compete with it."""
        with suppress(ProcessLookupError):
            os.sched_setaffinity(self.pid, {core})

    def finish(self) -> None:
        try:
            self.process.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            raise complaint(self.command, f"did not end in {PATIENCE} s", self.error_text()) from None
        require_clean_end(self.command, self.process.returncode, self.error_text(), self.has_planted)

    def answer(self, word: str) -> str:
        assert self.process.stdout
        other = ""
        while select.select([self.process.stdout], [], [], PATIENCE)[0]:
            line = self.process.stdout.readline().decode(errors="replace")
            if not line:
                raise complaint(self.command, "ended early", other + self.error_text())
            if line.startswith(word + " "):
                return line.split()[1]
            other += line
        raise complaint(self.command, f"gave no answer in {PATIENCE} s", other + self.error_text())

    def error_text(self) -> str:
        # The worker shares the file's position, so reading must not move it.
        descriptor = self.errors.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")
