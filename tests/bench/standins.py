#!/usr/bin/env python3
"""Measures what cusleuth adds on the stand-ins, in runs that alternate with and without it. See docs/cost.md."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

# The name that the program prints, the row's title, the unit, and the limit on what is added or on the ratio.
ROWS = {
    "few": [
        ("copy-static", "copy from a static", "ns", "+60"),
        ("copy-stack", "copy from the stack", "ns", "+60"),
        ("copy-heap", "copy from a heap block", "ns", "+60"),
        ("copy-inside-heap", "copy from inside a heap block", "ns", "+60"),
        ("allocation", "allocation of 512 B to 1 MiB, 16 frames deep", "ns", "+400"),
        ("free", "its free", "ns", ""),
        ("allocation-gib", "allocation of 1 GiB", "ns", "+10000"),
    ],
    "many": [
        ("copy-among-many", "copy, among 1,000,000 allocations", "ns", "+700"),
        ("allocation-among-many", "allocation, among them", "ns", "+1000"),
        ("bytes-each", "memory for each of them", "B", "+200"),
    ],
    "heap": [
        ("small", "malloc and free, 8 to 255 B", "ns", "x1.25"),
        ("cached", "256 B to 1 KiB", "ns", "x1.5"),
        ("large", "1 to 128 KiB", "ns", "x1.5"),
        ("mixed", "8 B to 128 KiB", "ns", "x1.5"),
        ("small-at-once", "freed at once, 8 to 255 B", "ns", "x1.25"),
        ("cached-at-once", "freed at once, 256 B to 1 KiB", "ns", "x1.5"),
        ("large-at-once", "freed at once, 1 to 128 KiB", "ns", "x1.5"),
    ],
    "threads": [("scaling", "a call on every core, against one thread's", "times", "<1.3")],
    "start": [
        ("preloaded", "start of /bin/true, preloaded", "us", "+2000"),
        ("launched", "through the launcher", "us", "+2000"),
    ],
    "finding": [("finding", "first finding, with 100 MB of debug info", "ms", "+1000")],
    "long": [
        ("growth-calls", "growth over the last 90 of 100 million calls", "KiB", "+0"),
        ("growth-pairs", "9 of 10 million allocations with their frees", "KiB", "+0"),
        ("growth-repeats", "0.9 of a million repeats of a fault", "KiB", "+0"),
    ],
}

FAULTY_PROGRAM = """
use iso_c_binding
interface
  integer(c_int) function cudaMemcpy(to, from, bytes, kind) bind(c, name='cudaMemcpy')
    import
    real(c_double) :: to(*), from(*)
    integer(c_size_t), value :: bytes
    integer(c_int), value :: kind
  end function
end interface
real(8), allocatable :: long(:), short(:)
allocate (long(200), short(100))
print *, cudaMemcpy(long, short, 1600_8, 0)
end
"""


class Bench:
    def __init__(self, launcher, build, folder):
        self.launcher, self.build, self.folder = launcher, build, folder
        self.programs = build / "tests/bench"
        self.env = {**os.environ, "LD_LIBRARY_PATH": str(build / "sim")}

    def output(self, traced, *command, **env):
        command = [self.launcher, *command] if traced else command
        return subprocess.run(command, env={**self.env, **env}, capture_output=True, text=True, check=True)

    def printed(self, traced, program, *arguments, **env):
        lines = self.output(traced, self.programs / program, *arguments, **env).stdout.splitlines()
        return {name: float(value) for name, value in map(str.split, lines)}

    def microseconds(self, command, **env):
        times = []
        for _ in range(100):
            start = time.perf_counter()
            os.waitpid(os.posix_spawn(command[0], command, {**self.env, **env}), 0)
            times.append((time.perf_counter() - start) * 1e6)
        return statistics.median(times)

    def large_program(self):
        """One file's debug info, linked in again and again."""
        program = self.folder / "large"
        if program.exists():
            return program
        arrays = "".join(f"real(8), allocatable :: field_{i}(:, :, :)\n" for i in range(300))
        routines = "".join(
            f"subroutine step_{i}(a, n)\nreal(8) :: a(n, n), b(n)\nb = a(1, 1)\nend\n" for i in range(300)
        )
        (self.folder / "bulk.f90").write_text(f"module bulk\n{arrays}contains\n{routines}end\n")
        (self.folder / "main.f90").write_text(FAULTY_PROGRAM)

        def link(copies):
            cudart = next((self.build / "sim").glob("libcudart.so.*"))
            flags = ["-g", "-Wl,--allow-multiple-definition,--allow-shlib-undefined"]
            command = ["gfortran", *flags, *["bulk.o"] * copies, "main.f90", cudart, "-o", program]
            subprocess.run(command, cwd=self.folder, check=True)
            sections = map(str.split, subprocess.check_output(["size", "-A", program], text=True).splitlines())
            return sum(int(fields[1]) for fields in sections if fields and fields[0].startswith(".debug"))

        subprocess.run(["gfortran", "-g", "-c", "bulk.f90"], cwd=self.folder, check=True)
        link(1 + 10**8 * 10 // (link(20) - link(10)))
        return program

    def measure(self, group, traced):
        if group == "heap":
            return self.printed(traced, "host_heap")
        if group == "threads":
            costs = self.printed(traced, "overhead", group, LD_PRELOAD=str(self.programs / "libidle_copy.so"))
            return {"scaling": costs["all-threads"] / costs["one-thread"]}
        if group == "start":
            preload = {"LD_PRELOAD": str(self.launcher.parents[1] / "lib/libcusleuth.so")} if traced else {}
            launched = self.microseconds([self.launcher, "/bin/true"] if traced else ["/bin/true"])
            return {"preloaded": self.microseconds(["/bin/true"], **preload), "launched": launched}
        if group == "finding":
            program = self.large_program()
            start = time.perf_counter()
            text = self.output(traced, program).stderr
            assert not traced or "short(100)" in text, text
            return {"finding": (time.perf_counter() - start) * 1e3}
        return self.printed(traced, "overhead", group)


def row(title, unit, limit, alone, traced):
    def cell(values):
        return f"{statistics.median(values):.{2 if max(values) < 100 else 0}f} ±{(max(values) - min(values)) / 2:.2g}"

    base, ours = statistics.median(alone), statistics.median(traced)
    ratio = ours / base if base else float("nan")
    holds = not limit or {"+": ours - base, "x": ratio, "<": ours}[limit[0]] <= float(limit[1:])
    return (
        f"{title:<48}{unit:<6}{cell(alone):>16}{cell(traced):>16}{ours - base:>+10.1f}{ratio:>7.2f}  "
        f"{limit:<7}{'' if holds else 'MISSED'}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launcher", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="of each side")
    parser.add_argument("--groups", nargs="+", choices=ROWS, default=list(ROWS))
    args = parser.parse_args()

    print(f"{'median, and half the range':<54}{'native':>16}{'cusleuth':>16}{'added':>10}{'ratio':>7}  limit")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.launcher.resolve(), args.build.resolve(), Path(folder))
        for group in args.groups:
            if group == "finding" and not shutil.which("gfortran"):
                print("skipped: the first finding, whose program needs gfortran")
                continue
            values = defaultdict(list)
            # The heap's program times both sides itself.
            sides = (True,) if group == "heap" else (False, True)
            for traced in sides * (1 if group == "long" else args.runs):
                for name, value in bench.measure(group, traced).items():
                    values[name.removeprefix("native-"), traced and not name.startswith("native-")].append(value)
            for name, *described in ROWS[group]:
                print(row(*described, values[name, False], values[name, True]), flush=True)


if __name__ == "__main__":
    main()
