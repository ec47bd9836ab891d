"""A signal that ends a waiting process: what is said, and that the process ends as it would have."""

import fcntl
import os
import signal
import subprocess
import time
from types import SimpleNamespace

from harness import LAUNCHER, SIM, TracedTest
from waiting import WAITING, line_at, line_of, records_in, sites_of

FOR_EVER = "30000"


class Killed(TracedTest):
    def signalled(self, *arguments, signals=(signal.SIGTERM,), after=0.0, watched=True, env=None, errors=None):
        for old in self.folder.glob("findings.json*"):
            old.unlink()
        command = (*((LAUNCHER, "--json=findings.json") if watched else ()), WAITING, *arguments)
        with subprocess.Popen(
            command,
            env=self.environment(env),
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors or subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
        ) as process:
            self.assertEqual(process.stdout.readline(), "waiting\n")
            time.sleep(after)
            start = time.monotonic()
            for number in signals:
                process.send_signal(number)
                time.sleep(0.02)
            try:
                output, text = process.communicate(timeout=10)
            finally:
                process.kill()
        return SimpleNamespace(status=process.returncode, output=output, text=text, took=time.monotonic() - start)

    def ends_alike(self, *arguments, rules=("killed",), **how):
        alone = self.signalled(*arguments, watched=False, **how)
        run = self.signalled(*arguments, **how)
        self.assertEqual((run.status, run.output), (alone.status, alone.output), run.text)
        self.assertEqual([finding["rule"] for finding in self.findings()], list(rules), run.text)
        return run

    def test_each_signal_names_the_kernel_and_then_ends_the_process(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGXCPU):
            with self.subTest(number.name):
                run = self.ends_alike("one", FOR_EVER, signals=[number])
                self.assertEqual(run.status, -number)
                self.assertLess(run.took, 2)
                (finding,) = self.findings()
                words = (
                    rf"^{number.name} ended the process while cudaDeviceSynchronize had waited .* s for kernel settle$"
                )
                self.assertRegex(finding["message"], words)
                self.assertEqual(line_at(finding), line_of("// the launch"))
                self.assertEqual(sites_of(finding), [("cudaDeviceSynchronize waits", line_of("// the wait"))])
                self.assertIn("summary: 0 errors, 1 warning", run.text)
                self.assertEqual(records_in(self, "end")[0]["incomplete"], f"it was ended by {number.name}")

    def test_the_last_state_has_the_time(self):
        self.signalled("one", FOR_EVER, after=1.1)
        early, state = records_in(self, "state")
        self.assertEqual((early["names"], early["stack"]), (["settle"], []))
        self.assertEqual((state["in"], state["names"], state["signal"]), ("kernel", ["settle"], "SIGTERM"))
        self.assertIn(state["seconds"], (1, 2))

    def test_several_unfinished_kernels_are_candidates_unless_launches_are_followed(self):
        self.signalled("queue", FOR_EVER)
        (finding,) = self.findings()
        self.assertIn("for kernel prepare, kernel settle or kernel finish", finding["message"])
        self.assertNotIn("kernel", finding)
        self.assertEqual(line_at(finding), line_of("cudaMemcpy("))
        self.assertIn(("candidate: kernel settle launched", line_of("// among others")), sites_of(finding))
        self.signalled("queue", FOR_EVER, env={"CUSLEUTH_HANG": "1000"})
        self.assertEqual(line_at(self.findings()[0]), line_of("// among others"))

    def test_another_thread_may_be_the_one_that_waits(self):
        self.ends_alike("thread", FOR_EVER)
        self.assertIn(("cudaDeviceSynchronize waits", line_of("// the wait")), sites_of(self.findings()[0]))

    def test_options_do_not_get_in_the_way(self):
        for name, value in (("DEEP", "all"), ("SYNC", "1"), ("TRACER", "off")):
            with self.subTest(name):
                after = 1.2 if name == "SYNC" else 0
                self.assertLess(self.ends_alike("one", FOR_EVER, after=after, env={f"CUSLEUTH_{name}": value}).took, 2)
        self.ends_alike("one", FOR_EVER, env={"CUDA_LAUNCH_BLOCKING": "1"})
        self.assertEqual(self.findings()[0]["kernel"], "settle")
        self.ends_alike("one", FOR_EVER, env={"LD_LIBRARY_PATH": SIM})
        self.assertEqual(line_at(self.findings()[0]), line_of("// the wait"))

    def test_signals_can_be_left_alone(self):
        self.assertEqual(self.ends_alike("one", FOR_EVER, rules=[], env={"CUSLEUTH_HOST_ACCESS": "off"}).text, "")

    def test_a_process_that_is_not_waiting_gets_its_summary_and_totals(self):
        run = self.ends_alike("host", FOR_EVER, rules=["bad-free"])
        self.assertIn("summary: 1 error, 0 warnings", run.text)
        state = records_in(self, "state")[-1]
        self.assertEqual(state["in"], "host")
        self.assertIn(line_of("// on the host"), [frame["line"] for frame in state["stack"]])

    def test_a_handler_that_ends_the_process_runs_as_ever(self):
        for handler in ("exit", "_exit", "raise"):
            for way in ("one", "thread"):
                with self.subTest(handler=handler, way=way):
                    self.assertEqual(self.ends_alike(way, FOR_EVER, handler).output, "handled\n")
                    self.assertEqual(self.findings()[0]["kernel"], "settle")

    def test_a_program_that_goes_on_was_not_killed(self):
        for handler in ("returns", "jumps", "ignored"):
            with self.subTest(handler):
                self.assertEqual(self.ends_alike("one", "700", handler, rules=[]).text, "")
                self.assertIsNone(records_in(self, "end")[0]["incomplete"])

    def test_a_clean_end_after_a_checkpoint_is_no_death(self):
        self.assertEqual(self.ends_alike("checkpoint", FOR_EVER, "returns", rules=[]).status, 0)

    def test_the_other_threads_do_not_go_on(self):
        for _ in range(10):
            self.unchanged(WAITING, "own end", "0", status=-signal.SIGTERM)
        # A rank lingers, and meanwhile this thread's input ends.
        self.ends_alike("reader", FOR_EVER, env={"PMI_RANK": "1", "PMI_SIZE": "2"})

    def test_a_long_wait_is_told_of_before_a_handler_that_lets_it_go_on(self):
        run = self.ends_alike("one", "2200", "returns", after=1.2, rules=[])
        self.assertRegex(run.text, "handler gets SIGTERM; cudaDeviceSynchronize has waited .* for kernel settle")
        self.assertEqual([state["in"] for state in records_in(self, "state")], ["kernel", None])

    def test_further_signals_do_not_cut_the_report_short(self):
        self.ends_alike("one", FOR_EVER, signals=[signal.SIGTERM] * 3, env={"PMI_RANK": "1", "PMI_SIZE": "2"})

    def test_a_full_pipe_does_not_hold_up_the_end(self):
        reader, writer = os.pipe()
        self.addCleanup(lambda: [os.close(reader), os.close(writer)])
        os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ)))
        run = self.signalled("one", FOR_EVER, errors=writer)
        self.assertEqual(run.status, -signal.SIGTERM)
        self.assertLess(run.took, 2)
        self.assertEqual((len(self.findings()), len(records_in(self, "end"))), (1, 1))

    def test_the_signal_may_come_at_any_moment(self):
        for turn in range(30):
            run = self.signalled("busy", "0", after=turn / 3000)
            self.assertEqual(run.status, -signal.SIGTERM, run.text)
            self.assertLess(run.took, 2)
            self.assertEqual(len(records_in(self, "end")), 1, run.text)

    def test_the_default_action_is_still_the_default(self):
        self.ends_alike("suspend", "0", rules=[])
        self.ends_alike("small stack", FOR_EVER)
        self.unchanged(WAITING, "actions", "0")
        self.assertEqual(self.unchanged(WAITING, "child", "0").stderr, "")
