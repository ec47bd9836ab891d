"""Under --on-error=trap, gdb stops in the user's frame, or cusleuth says what to type to get there."""

import re
import signal
from pathlib import Path

from debugging import printed, selected_line, under_gdb
from harness import PROGRAMS, SIM, TRACED, ProcessTest, needs_tracer

BUILT = PROGRAMS / "debugger"
CALLS, OPTIMISED = BUILT / "calls_O0", BUILT / "calls_O2"
WITH_DEVICE = {"LD_LIBRARY_PATH": f"{SIM}/gomp:{SIM}", "ACC_DEVICE_TYPE": "nvidia"}


def place(source, mark):
    lines = (Path(__file__).parent / "programs" / source).read_text().splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if line.endswith(f" @{mark}")]
    return f"{source}:{number}"


class InTheUsersFrame(ProcessTest):
    def assert_stops_at(self, where, variable, value, *command, env=None):
        output = under_gdb(self, ["frame", f"print {variable}", "continue"], *command, env=env)
        self.assertIn(f"the debugger stops in your frame, at {where}", output)
        self.assertEqual((selected_line(output), printed(output)), (where, [value]), output)
        self.assertRegex(output, r"(?m)^#0 ")
        self.assertEqual(output.count("received signal"), 1, output)
        self.assertRegex(output, r"(?s)done\n.*exited normally")
        self.assertNotIn("2 times", output)
        return output

    def test_a_wrong_call_has_yet_to_be_made(self):
        for program in (CALLS, OPTIMISED, BUILT / "calls_without_plt"):
            output = self.assert_stops_at(place("calls.c", "overrun"), "bytes", "300", program, "overrun")
            self.assertRegex(output, r"(?s)\$1 = 300\n.*cudaMemset then returned.*status 1\n")

    def test_a_call_that_has_failed(self):
        for program in (CALLS, OPTIMISED):
            output = self.assert_stops_at(place("calls.c", "failure"), "device", "7", program, "failure")
            self.assertIn("status 101\n", output)

    def test_a_call_that_is_inlined(self):
        self.assert_stops_at(place("calls.c", "inlined"), "bytes", "300", CALLS, "inlined")

    def test_fortran(self):
        for level in ("O0", "O2"):
            for step in ("call", "data", "compute"):
                with self.subTest(level=level, step=step):
                    command = (BUILT / f"solver_{level}", step)
                    self.assert_stops_at(place("solver.f90", step), "cells", "100", *command, env=WITH_DEVICE)

    def test_the_user_may_call_functions_and_step(self):
        commands = ["print use_much_stack()", "next", "frame", "print status", "continue"]
        output = under_gdb(self, commands, CALLS, "overrun")
        self.assertEqual((selected_line(output), printed(output)), (place("calls.c", "after"), ["1", "1"]), output)
        self.assertIn("exited normally", output)

    def test_each_finding_stops_once(self):
        output = under_gdb(self, ["continue", "frame", "continue"], CALLS, "overrun", "overrun", "failure")
        self.assertEqual(selected_line(output), place("calls.c", "failure"))
        self.assertRegex(output, r"(?s)2 times.*exited normally")

    def test_the_thread_goes_on_as_it_was(self):
        output = self.assert_stops_at(place("calls.c", "overrun"), "bytes", "300", CALLS, "state")
        self.assertIn("mask 110, rounding 1\n", output)

    def test_without_a_debugger_the_process_dies_before_the_call(self):
        run = self.launched("--on-error=trap", CALLS, "overrun")
        self.assertEqual((run.returncode, run.stdout), (-signal.SIGTRAP, ""))
        self.assertNotRegex(run.stderr, "debugger|then returned")


class ByACommand(ProcessTest):
    def follow(self, where, commands, *command, env=None):
        """Types what cusleuth has said, in a second run."""
        advice = re.search(rf"type `(.*)` for your frame, at {where} ", under_gdb(self, [], *command, env=env))
        self.assertIsNotNone(advice)
        output = under_gdb(self, [advice[1], *commands, "continue"], *command, env=env)
        self.assertEqual(selected_line(output), where, output)
        return output

    @needs_tracer
    def test_a_callback_in_the_driver(self):
        for program in (CALLS, OPTIMISED):
            output = self.follow(place("calls.c", "launch"), ["print threads"], program, "launch", env=TRACED)
            self.assertEqual(printed(output), ["2000"])
            self.assertIn("exited normally", output)
            self.assertNotIn("earlier moment", output)

    @needs_tracer
    def test_a_fault_that_surfaces_later(self):
        output = self.follow(place("calls.c", "wait"), ["print step"], CALLS, "fault", env=TRACED)
        self.assertEqual(printed(output), ["42"])
        self.assertIn(f"type `break {place('calls.c', 'faulty-launch')}` and run again", output)

    def test_a_wrapper_that_has_jumped_runs_once(self):
        output = self.follow(place("calls.c", "wrapper"), [], OPTIMISED, "wrapper")
        self.assertEqual(output.count("\nwrapper\n"), 1, output)
        self.assertIn("status 1\n", output)

    def test_a_variable_whose_register_is_lost_is_not_shown_wrong(self):
        output = self.follow(place("calls.c", "real"), ["print scale"], OPTIMISED, "real")
        self.assertIn(printed(output), (["2.5"], ["<optimized out>"]))

    def test_a_crash(self):
        commands = ["continue", "up 2", "print index"]
        output = under_gdb(self, commands, CALLS, "touch")
        self.assertIn(f"type `up 2` for your frame, at {place('calls.c', 'touch')}", output)
        self.assertEqual((selected_line(output), printed(output)), (place("calls.c", "touch"), ["5"]), output)

    def test_a_finding_at_exit(self):
        output = under_gdb(self, [], "--leaks", "--fail-on=warning", CALLS)
        self.assertRegex(output, rf"(?s)type `break {place('calls.c', 'allocation')}` and run again.*SIGTRAP")
