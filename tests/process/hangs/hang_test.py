"""--hang: a wait that lasts is reported once, with the kernel that is running, and the program goes on."""

import signal
import subprocess
import time

from harness import LAUNCHER, SIM, TracedTest
from waiting import WAITING, line_at, line_of, records_in, sites_of

HANG = {"CUSLEUTH_HANG": "0.3"}


class Hang(TracedTest):
    def hang_of(self, way, **variables):
        self.run_ = self.unchanged(WAITING, way, "900", rules=["hang"], env={**HANG, **variables})
        return self.findings()[0]

    def test_the_running_kernel_is_told_from_those_before_and_behind(self):
        finding = self.hang_of("queue")
        self.assertRegex(finding["message"], r"^cudaMemcpy has waited 0\.\d s for kernel settle$")
        self.assertEqual((finding["severity"], finding["api"], finding["kernel"]), ("warning", "cudaMemcpy", "settle"))
        self.assertEqual(line_at(finding), line_of("// among others"))
        self.assertEqual(
            sites_of(finding),
            [
                ("cudaMemcpy waits", line_of("cudaMemcpy(")),
                ("queued behind it: kernel finish launched 3 times", line_of("// behind")),
            ],
        )
        self.assertIn("never ends", finding["hints"][0])

    def test_it_works_beside_the_deep_checks_and_sync(self):
        for variables in ({"CUSLEUTH_DEEP": "all"}, {"CUSLEUTH_SYNC": "1"}):
            with self.subTest(variables):
                self.assertEqual(line_at(self.hang_of("one", **variables)), line_of("// the launch"))

    def test_a_wait_that_ends_is_withdrawn_and_its_repeat_counted(self):
        self.unchanged(WAITING, "twice", "700", rules=["hang"], env=HANG)
        states = records_in(self, "state")
        self.assertEqual([state["in"] for state in states], ["kernel", None, "kernel", None])
        self.assertEqual((states[0]["names"], states[0]["signal"]), (["settle"], None))
        self.assertEqual(records_in(self, "counts")[0]["counts"], [{"id": 0, "count": 2}])

    def test_another_threads_wait_is_found_and_no_sleep_is_cut_short(self):
        self.assertEqual(line_at(self.hang_of("thread")), line_of("// the launch"))
        self.assertIn(f"the wait at waiting.c:{line_of('// the wait')} in one has ended after", self.run_.stderr)

    def test_a_long_queue_is_told_from_a_stuck_one(self):
        self.assertIn("still finishing", self.hang_of("long")["hints"][0])

    def test_a_wait_without_a_kernel_has_its_own_stack(self):
        finding = self.hang_of("no kernel")
        self.assertRegex(finding["message"], "cudaDeviceSynchronize has waited .* for the GPU")
        self.assertEqual(line_at(finding), line_of('IS("no kernel")'))

    def test_without_the_tracer_the_call_is_named(self):
        finding = self.hang_of("one", LD_LIBRARY_PATH=SIM)
        self.assertEqual((finding["api"], line_at(finding)), ("cudaDeviceSynchronize", line_of("// the wait")))

    def test_a_loop_of_queries_is_a_wait(self):
        finding = self.hang_of("poll", SIM_BUSY="1")
        self.assertIn("cudaStreamQuery has polled", finding["message"])
        self.unchanged(WAITING, "poll", "900", env=HANG)
        self.unchanged(WAITING, "probing", "900", env={**HANG, "SIM_BUSY": "1"})

    def test_a_launch_that_blocks_is_the_wait(self):
        finding = self.hang_of("one", CUDA_LAUNCH_BLOCKING="1")
        self.assertRegex(finding["message"], "cudaLaunchKernel has waited .* for kernel settle")
        self.assertEqual(line_at(finding), line_of("// the launch"))

    def test_the_time_for_which_the_process_is_stopped_does_not_count(self):
        command = (LAUNCHER, "--hang=0.5", WAITING, "short", "2000")
        with subprocess.Popen(command, env=self.environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
            job.stdout.readline()
            for _ in range(3):
                time.sleep(0.1)
                job.send_signal(signal.SIGSTOP)
                time.sleep(0.8)
                job.send_signal(signal.SIGCONT)
            self.assertEqual(job.communicate(timeout=60), (b"done\n", b""))

    def test_short_waits_paused_ones_and_other_slow_calls_are_silent(self):
        for way in ("short", "paused", "slow call", "last thread"):
            with self.subTest(way):
                self.assertEqual(self.unchanged(WAITING, way, "900", env=HANG).stderr, "")
        self.assertEqual(self.unchanged(WAITING, "one", "600").stderr, "")

    def test_a_hang_can_end_the_job(self):
        run = self.launched("--hang=0.2", "--fail-on=warning", "--on-error=abort", WAITING, "one", "30000")
        self.assertEqual(run.returncode, -signal.SIGABRT)
        self.assertIn("warning[hang]", run.stderr)

    def test_a_wrong_time_is_refused(self):
        for value in ("soon", "-1", "nan", "5m", "1e9"):
            run = self.launched(f"--hang={value}", WAITING, "one", "0")
            self.assertEqual(run.returncode, 2)
            self.assertIn("takes a number of seconds", run.stderr)
