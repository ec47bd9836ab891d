"""Shows that a process which was timed under --deep=kernels did check its launches, and changed no result."""

from __future__ import annotations

from rows import Row
from workers import Worker

# Why a row's figure cannot be trusted.
Doubts = dict[Row, str]


def digests_of(worker: Worker, rows: list[Row]) -> dict[Row, str]:
    return {row: worker.digest(row.request) for row in rows}


def is_overrun_in_kernel(finding: dict) -> bool:
    """A red zone's finding has no frame inside the kernel."""
    return finding["rule"] == "out-of-bounds" and any(frame.get("device") for frame in finding["stack"])


def prove(worker: Worker, native: dict[Row, str], doubts: Doubts) -> None:
    """`native` has the digests after the same batches. The overruns spoil results, so this is a worker's last work."""
    digests = digests_of(worker, list(native))
    alarms = [finding["message"] for finding in worker.new_findings()]
    for row in native:
        if alarms:
            doubts.setdefault(row, f"a false alarm: {alarms[0]}")
        if digests[row] != native[row]:
            doubts.setdefault(row, "its result has other bits than the native one")
        worker.plant_overrun(row.request, row.batch)
        found = worker.new_findings()
        if len(found) != 1 or not is_overrun_in_kernel(found[0]):
            messages = [finding["message"] for finding in found]
            doubts.setdefault(row, "\n  ".join([f"the planted overrun gave {messages}", *worker.notes()]))
