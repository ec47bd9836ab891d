"""The GPU's cases of waits that last, and of signals that end them."""

from __future__ import annotations

from dataclasses import replace

from cases import MACHINE_CODE, Case, finds

PROGRAMS = {
    "hangs": ("hangs.cu", MACHINE_CODE),
    "hangs_shared_runtime": ("hangs.cu", f"{MACHINE_CODE} -cudart shared -default-stream per-thread"),
}


def hangs(command: str, at: str, *words: str, options: str = "") -> Case:
    return Case(command, finds("hang", at, *words), f"--hang=0.6 {options}", note="has ended", endangers_gpu=True)


def killed(command: str, options: str = "") -> Case:
    words = ("SIGTERM", "cudaDeviceSynchronize had waited", "kernel settle")
    return Case(command, finds("killed", "killed-in", *words), options, prints="ended with", endangers_gpu=True)


QUEUE = ("cudaMemcpy has waited", "for kernel settle", "queued behind it: kernel finish launched 3 times")
CASES = [
    hangs("hangs first", "first-hangs", "cudaDeviceSynchronize has waited", "for kernel settle"),
    hangs("hangs queue", "hangs-in-queue", *QUEUE),
    hangs("hangs queue", "hangs-in-queue", *QUEUE, options="--deep=redzones"),
    hangs("hangs_shared_runtime queue", "hangs-in-queue", *QUEUE),
    hangs("hangs behind-event", "hangs-before-event", "for kernel settle", "queued behind it: kernel finish"),
    hangs("hangs in-graph", "hangs-in-graph", "cudaStreamQuery has polled", "a graph of settle"),
    replace(hangs("hangs first", "first-hangs", "for kernel settle"), variables=(("CUDA_LAUNCH_BLOCKING", "1"),)),
    Case("hangs short-waits", options="--hang=0.6", endangers_gpu=True),
    killed("hangs killed"),
    killed("hangs_shared_runtime killed-in-thread"),
    killed("hangs handler-exits"),
    Case("hangs handler-returns", endangers_gpu=True),
]
