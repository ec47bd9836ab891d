"""--leaks, --trace and --stats."""

import re

from harness import BUILD, STEPS, TRACED, ProcessTest, needs_tracer
from job import JOB, line_of

MIB = 1 << 20


class Unnoticed(ProcessTest):
    def test_the_program_does_the_same(self):
        env = {"CUSLEUTH_LEAKS": "1", "CUSLEUTH_STATS": "1", "CUSLEUTH_TRACE": "1"}
        self.unchanged(STEPS, "correct", "overrun", "state", rules=["out-of-bounds"], env=env)
        self.assertEqual(self.unchanged("true", env=env).stderr, "")

    def test_all_are_off_unless_asked_for(self):
        self.assertEqual(self.launched("--tracer=off", JOB, "leak", "copies").stderr, "")
        self.assertEqual(self.launched("--tracer=off", "--trace=0", JOB, "copies").stderr, "")


class Leaks(ProcessTest):
    def leaks(self, *command):
        (self.folder / "findings.json").unlink(missing_ok=True)
        self.run_ = self.launched("--leaks", "--json=findings.json", "--error-exitcode=9", *command)
        self.assertEqual(self.run_.returncode, 0)
        return [(finding["api"], finding["bytes"], finding["blocks"]) for finding in self.findings()]

    def test_by_call_site_the_largest_first(self):
        expected = [("cudaMallocManaged", 5000, 1), ("cudaMalloc", 3000, 3), ("cudaMallocHost", 1, 1)]
        self.assertEqual(self.leaks(JOB, "copies", "leak"), expected)
        self.assertEqual(self.findings()[1]["stack"][0]["line"], line_of("leaks device memory"))
        for text in (
            "warning[leak]: 3000 bytes of device memory in 3 blocks from cudaMalloc were never freed",
            "1 byte of pinned host memory in 1 block from cudaMallocHost was never freed",
            "fix: free it with cudaFreeHost",
            "summary: 0 errors, 3 warnings",
        ):
            self.assertIn(text, self.run_.stderr)

    def test_through_a_wrapper(self):
        self.assertEqual(self.leaks(JOB, "leak-little", "leak-much"), [("cudaMalloc", 1000, 2)])
        self.assertEqual(self.findings()[0]["stack"][1]["function"], "leak_much")
        (self.folder / "known").write_text("leak caller=leak_much")
        self.assertEqual(self.leaks("--suppressions=known", JOB, "leak-little", "leak-much"), [("cudaMalloc", 100, 1)])

    def test_what_is_no_leak(self):
        for steps in ("copies", "threads", "free-at-exit", "vendor", "lend", "leak-much reset"):
            self.assertEqual(self.leaks(JOB, *steps.split()), [], steps)

    def test_a_child_does_not_report_its_parents(self):
        self.assertEqual(self.leaks(JOB, "leak-much", "fork", "copies"), [("cudaMalloc", 900, 1)])
        self.assertEqual(self.leaks(JOB, "copies", "fork", "leak-much"), [("cudaMalloc", 900, 1)])


class Trace(ProcessTest):
    def lines(self, option, *command):
        return re.findall(r"^cusleuth: trace: (.*)$", self.launched(option, *command).stderr, re.MULTILINE)

    def names(self, option):
        return {line.partition("(")[0] for line in self.lines(option, JOB, "copies")}

    def test_one_decoded_line_for_each_call(self):
        lines = self.lines("--trace", JOB, "copies")
        self.assertEqual(len(lines), 12)
        made = re.fullmatch(r"cudaMalloc\(devPtr=0x\w+ -> (0x\w+), size=4096\) = cudaSuccess at .*", lines[0])
        copy = (
            rf"cudaMemcpy\(dst={int(made[1], 16) + 16:#x} <device 4096\+16>, src=0x\w+, count=1000, "
            rf"kind=cudaMemcpyHostToDevice\) = cudaSuccess at job.c:{line_of('first + 16')} in copies$"
        )
        self.assertRegex(lines[3], copy)
        self.assertIn("<pinned 4096>", lines[4])
        self.assertRegex(lines[6], r"cublasGetMatrix\(rows=3, cols=4, elemSize=8, .* = CUBLAS_STATUS_SUCCESS at ")

    def test_a_failure(self):
        self.assertIn(") = cudaErrorInvalidValue (1) at ", self.lines("--trace", JOB, "from-solver")[-1])

    @needs_tracer
    def test_a_call_that_only_the_tracer_knows(self):
        text = self.launched("--trace", "--stats", BUILD / "tests/process/cluster/cluster_launch", env=TRACED).stderr
        self.assertRegex(text, r"trace: cudaLaunchKernel\(\.\.\.\) = cudaSuccess at launch.c:\d+ in main\n")
        self.assertRegex(text, r"stats: 1 call\n.*\n +1 +0 +\S+  cudaLaunchKernel\n")

    def test_filter(self):
        self.assertEqual(self.names("--trace=cudamemcpy"), {"cudaMemcpy"})
        self.assertEqual(self.names("--trace=*Free*,cublas*"), {"cudaFree", "cudaFreeHost", "cublasGetMatrix"})
        self.assertEqual(self.names("--trace=cudaMemcpy*,-*Async"), {"cudaMemcpy", "cudaMemcpy2D"})
        self.assertEqual(self.names("--trace=-cuda*"), {"cublasGetMatrix"})

    def test_a_glob_that_matches_nothing_is_named(self):
        text = self.launched("--trace=cudaMemcopy,cudaFree", JOB, "copies").stderr
        self.assertEqual(re.findall(r"--trace=(\S+) matched no call", text), ["cudaMemcopy"])

    def test_threads(self):
        lines = self.lines("--trace=cudaFree", JOB, "threads")
        self.assertEqual((len(lines), len({line.rpartition(", thread ")[2] for line in lines})), (2000, 4))


class Stats(ProcessTest):
    def stats(self, *steps):
        return self.launched("--stats", "--json=log", JOB, *steps).stderr

    def test_calls(self):
        text = self.stats("threads", "from-solver")
        self.assertIn("cusleuth: stats: 4003 calls\n", text)
        rows = re.findall(r"^ +(\d+) +(\d+) +\d+\.\d{6}  (\w+)$", text, re.MULTILINE)
        self.assertEqual(rows, [("2002", "1", "cudaFree"), ("2001", "0", "cudaMalloc")])

    def test_bytes_moved(self):
        expected = [
            "host to device: 1200 bytes (1.2 KiB) in 2 calls",
            "device to host: 146 bytes in 2 calls",
            "device to device: 7 bytes in 1 call",
        ]
        text = self.stats("copies", "one-byte-over")
        self.assertEqual(re.findall(r"copied (.*)", text), expected)
        self.assertIn("peak pinned memory: 4096 bytes", text)

    def test_the_peak_and_who_held_it(self):
        heading, *holders = self.stats("spike").splitlines()[-3:]
        self.assertRegex(heading, rf"peak device memory: {8 * MIB} bytes \(8.0 MiB\), after ")
        expected = [
            f"    {5 * MIB} bytes (5.0 MiB)  cudaMalloc at job.c:{line_of('the scratch')} in spike",
            f"    {3 * MIB} bytes (3.0 MiB)  cudaMalloc at job.c:{line_of('the field')} in spike",
        ]
        self.assertEqual(holders, expected)

    def test_history_beside_the_log(self):
        self.stats("spike")
        (memory,) = [record for record in self.findings("log.totals") if "peak" in record]
        self.assertEqual(((self.folder / "log").read_text(), memory["record"], memory["peak"]), ("", "memory", 8 * MIB))
        sites = [(site["api"], site["function"], site["peak"]) for site in memory["sites"]]
        expected = [("spike", 5 * MIB), ("spike", 3 * MIB), ("allocate", 5999)]
        self.assertEqual(sites, [("cudaMalloc", *site) for site in expected])
        times, held = zip(*memory["samples"])
        self.assertEqual(list(times), sorted(times))
        self.assertLessEqual(len(times), 257)
        self.assertIn([5 * MIB, 3 * MIB, 0], held)
        self.assertEqual(held[-1], [0, 0, 0])

    def test_a_child_counts_only_its_own(self):
        text = self.stats("copies", "fork", "leak-much")
        self.assertEqual(re.findall(r"stats: (\d+) call", text), ["1", "12"])
        self.assertEqual([use["peak"] for use in self.findings("log.totals") if "peak" in use], [900, 8192])
