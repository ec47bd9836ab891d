"""Runs a program with a time limit, for the runners that may use a GPU."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

TIMED_OUT = 124
GPU_HUNG = 3  # the runner's own status


def clear_options() -> None:
    for name in [name for name in os.environ if name.startswith("CUSLEUTH_")]:
        del os.environ[name]


def run_program(command: list, variables: dict, seconds: int, folder: Path | None = None) -> tuple[int, str, str]:
    """Gives the status, the output and the errors. A process that outlives SIGKILL ends the runner too."""
    with (
        tempfile.TemporaryFile("w+", errors="replace") as output,
        tempfile.TemporaryFile("w+", errors="replace") as errors,
    ):
        process = subprocess.Popen(command, cwd=folder, env={**os.environ, **variables}, stdout=output, stderr=errors)
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.kill()
            status = TIMED_OUT
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                print(f"stopped: {command} survives SIGKILL, so the GPU has hung", file=sys.stderr, flush=True)
                os._exit(GPU_HUNG)
        output.seek(0)
        errors.seek(0)
        return status, output.read(), errors.read()
