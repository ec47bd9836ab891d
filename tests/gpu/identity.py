#!/usr/bin/env python3
"""Usage: identity.py PREFIX/bin/cusleuth. The totals must name the GPU as nvidia-smi does."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from run import SKIPPED, SOURCES, compute_capability, find_nvcc, run_program


def recorded_uses(tool: str, tracer: str, program: Path) -> list[tuple[str, dict]]:
    log = program.with_suffix(f".{tracer}")
    status, _, errors = run_program([tool, f"--json={log}", f"--tracer={tracer}", str(program)], {}, 40)
    if status != 0:
        sys.exit(f"{program.name} gave {status}: {errors}")
    records = [json.loads(line) for line in Path(f"{log}.totals").read_text().splitlines()]
    return [(record["use"], record["visible"][record["number"]]) for record in records if record["record"] == "gpu"]


def main(tool: str) -> int:
    sm, nvcc = compute_capability(), find_nvcc()
    if not sm or not nvcc:
        print(f"skipped: the test of the GPU's record found no {'nvcc' if sm else 'GPU'}")
        return SKIPPED
    # The list has the MIG instances too.
    uuids = subprocess.check_output(["nvidia-smi", "-L"], text=True)
    buses = subprocess.check_output(["nvidia-smi", "--query-gpu=pci.bus_id", "--format=csv,noheader"], text=True)
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for runtime, tracer in (("static", "auto"), ("shared", "auto"), ("shared", "off")):
            program = Path(folder) / runtime
            if not program.exists():
                flags = [f"-arch=sm_{sm}", f"-cudart={runtime}", "-o", str(program)]
                subprocess.run([nvcc, str(SOURCES / "one_launch.cu"), *flags], check=True)
            uses = recorded_uses(tool, tracer, program)
            is_right = [use for use, _ in uses] == ["memory", "work"] and all(
                f"-{gpu['uuid']})" in uuids and gpu["bus_id"].upper() in buses.upper() for _, gpu in uses
            )
            failed += not is_right
            print("ok     " if is_right else f"FAIL    {uses} in", f"the {runtime} runtime, with --tracer={tracer}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
