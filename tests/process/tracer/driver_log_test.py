"""A finding has what the driver has logged for its own call, and for no other."""

from harness import PROGRAMS, TracedTest

FAILING = PROGRAMS / "tracer/failing"
SAYS = "the driver says: "
NO_DEVICE = "Invalid device number {} provided, must be in the range of 0 to 0"
OVERRUN = "Memset extends beyond allocation range"
TRACERS = ("--tracer=cupti", "--tracer=off")


class DriverLog(TracedTest):
    def causes(self, *command, env=None):
        """Those of each finding, by its call."""
        (self.folder / "findings.json").unlink(missing_ok=True)
        self.run_ = self.launched("--json=findings.json", *command, env=env)
        self.assertEqual(self.run_.returncode, 0, self.run_.stderr)
        return {
            each["api"]: [line.removeprefix(SAYS) for line in each["details"] if line.startswith(SAYS)]
            for each in self.findings()
        }

    def test_the_first_call_of_all(self):
        for tracer in TRACERS:
            self.assertEqual(self.causes(tracer, FAILING, "device"), {"cudaSetDevice": [NO_DEVICE.format(7)]})
            self.assertIn(f"\n  {SAYS}Invalid device number 7", self.run_.stderr)

    def test_a_line_that_only_has_the_status_is_dropped(self):
        causes = self.causes(FAILING, "capture")
        wanted = {"cudaStreamSynchronize": [], "cudaStreamEndCapture": ["Capture was invalidated by a prior API call"]}
        self.assertEqual(causes, wanted)

    def test_a_launch(self):
        (cause,) = self.causes(FAILING, "launch")["cudaLaunchKernel"]
        self.assertIn("block dimensions of (2000,1,1)", cause)
        self.assertEqual(self.findings()[0]["rule"], "bad-launch")

    def test_a_finding_from_before_the_call_is_followed_by_them(self):
        for tracer in TRACERS:
            self.causes(tracer, FAILING, "allocate", "overrun")
            self.assertRegex(self.run_.stderr, f"cudaMemset then returned .*\ncusleuth: {SAYS}{OVERRUN}\n")

    def test_a_refused_call_has_none(self):
        self.causes("--on-error=refuse", FAILING, "allocate", "device", "overrun")
        self.assertEqual(self.run_.stderr.count(SAYS), 1, self.run_.stderr)

    def test_an_earlier_failure_lends_none(self):
        for earlier in ("device", "threads", "overrun", "overrun-by-driver"):
            for later, api in (("limit", "cudaDeviceSetLimit"), ("unlogged", "cudaDeviceEnablePeerAccess")):
                with self.subTest(earlier=earlier, later=later):
                    self.assertEqual(self.causes(FAILING, "allocate", earlier, later)[api], [])

    def test_nor_does_one_that_went_unheard(self):
        command = ("--tracer=off", FAILING, "allocate", "overrun-by-driver", "device")
        self.assertEqual(self.causes(*command, env={"SIM_FAIL": "cudaSetDevice:1"}), {"cudaSetDevice": []})

    def test_nor_does_a_suppressed_one(self):
        (self.folder / "known").write_text("api-error api=cudaSetDevice\n")
        causes = self.causes("--suppressions=known", FAILING, "device", "limit")
        self.assertEqual(causes, {"cudaDeviceSetLimit": []})

    def test_nor_does_a_call_of_cusleuths_own(self):
        env = {"SIM_FAIL": "cuMemGetInfo:1", "SIM_CAUSES": "Ours"}
        causes = self.causes(FAILING, "too-much", "unlogged", env=env)
        self.assertEqual(causes, {"cudaMalloc": [], "cudaDeviceEnablePeerAccess": []})

    def test_each_thread_has_its_own(self):
        for _ in range(5):
            (cause,) = self.causes(FAILING, "allocate", "threads")["cudaSetDevice"]
            (device,) = self.findings()[0]["arguments"]
            self.assertEqual(cause, NO_DEVICE.format(device["value"]))

    def test_the_text_stays_text_within_limits(self):
        advert = ", to get more information when using CUDA Driver APIs use the CU_JIT_ERROR_LOG_BUFFER parameters"
        logged = [f"JIT failed{advert}", f"JIT failed{advert}", "\x1b[2J{0}%s\udcff", "x" * 5000, "fourth", "fifth"]
        env = {"SIM_FAIL": "cudaDeviceSetLimit:1", "SIM_CAUSES": "|".join(logged)}
        causes = self.causes(FAILING, "limit", env=env)["cudaDeviceSetLimit"]
        self.assertEqual(causes, ["JIT failed", "\x1b[2J{0}%s\ufffd", "x" * 300 + "...", "fourth"])
        self.assertIn(SAYS + r"\x1b[2J{0}%s\xff", self.run_.stderr)

    def test_a_driver_without_a_log(self):
        for function in ("cuLogsCurrent", "cuLogsDumpToMemory"):
            self.assertEqual(self.causes(FAILING, "device", env={"SIM_FAIL": f"{function}:801"}), {"cudaSetDevice": []})

    def test_a_program_that_reads_the_log_misses_nothing(self):
        steps = ("allocate", "mark", "device", "read", "overrun", "read", "read")
        run = self.unchanged(FAILING, *steps, rules=["api-error", "out-of-bounds"])
        self.assertEqual((run.stdout.count(OVERRUN), run.stderr.count(OVERRUN)), (1, 1))
        self.assertEqual(self.launched(FAILING, "allocate", "overrun", "read-all").stdout.count(OVERRUN), 1)
