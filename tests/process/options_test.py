"""Each option works as a flag and as a variable, and a mistyped one names the nearest."""

import re
import signal

from harness import OVERRUN, PROGRAMS, SOURCE, STEPS, ProcessTest


def variable(name):
    return "CUSLEUTH_" + name.upper().replace("-", "_")


class Effects(ProcessTest):
    def with_option(self, name, value, *command, **env):
        by_flag = self.launched(f"--{name}={value}", *command, env=env)
        by_variable = self.preloaded(*command, env={variable(name): value, **env})
        flag, same = ((r.returncode, r.stdout, re.sub(r"0x\w+", "", r.stderr)) for r in (by_flag, by_variable))
        self.assertEqual(flag, same)
        return by_flag

    def test_flag_beats_variable(self):
        run = self.launched("--error-exitcode=7", STEPS, "overrun", env={"CUSLEUTH_ERROR_EXITCODE": "8"})
        self.assertEqual(run.returncode, 7)

    def test_continue(self):
        run = self.with_option("on-error", "continue", STEPS, "overrun")
        self.assertEqual((run.returncode, run.stdout), (0, self.plain(STEPS, "overrun").stdout))

    def test_refuse_does_not_make_the_call(self):
        run = self.with_option("on-error", "refuse", STEPS, "crash", "crash", "correct")
        self.assertEqual(run.returncode, 0)
        self.assertRegex(run.stdout, r"^crash 1,.*\ncrash 1,.*\nmalloc 0,")

    def test_abort_and_trap_come_after_the_report(self):
        for mode, number in (("abort", signal.SIGABRT), ("trap", signal.SIGTRAP)):
            run = self.with_option("on-error", mode, STEPS, "overrun")
            self.assertEqual(run.returncode, -number)
            self.assertIn(OVERRUN, run.stderr)

    def test_a_note_is_no_error(self):
        for name, value in (("on-error", "abort"), ("error-exitcode", "9")):
            run = self.with_option(name, value, STEPS, "count", SIM_DEVICES="0")
            self.assertEqual(run.returncode, 0)
            self.assertIn("note[", run.stderr)

    def test_error_exitcode(self):
        cases = {"correct": 0, "overrun": 9, "overrun exit-0": 9, "overrun exit-3": 3, "atexit": 9}
        for steps, status in cases.items():
            with self.subTest(steps):
                run = self.with_option("error-exitcode", "9", STEPS, *steps.split())
                self.assertEqual((run.returncode, run.stdout), (status, self.plain(STEPS, *steps.split()).stdout))

    def test_error_exitcode_after_fortran_stop(self):
        for arguments, status in (([], 9), (["with a code"], 4)):
            run = self.with_option("error-exitcode", "9", PROGRAMS / "stop", *arguments)
            self.assertEqual((run.returncode, run.stdout), (status, "status 1\n"))
            self.assertEqual((self.folder / "results").read_text(), "left in the buffer\n")
            (self.folder / "results").unlink()


class Mistakes(ProcessTest):
    def setUp(self):
        super().setUp()
        self.help = self.launched("--help").stdout
        self.options = dict(re.findall(r"^  --([a-z-]+)=?(\S*) +CUSLEUTH_", self.help, re.MULTILINE))

    def assert_refused(self, flag, complaint):
        run = self.launched(flag, "echo", "ran")
        self.assertEqual((run.returncode, run.stdout), (2, ""), flag)
        self.assertIn(complaint, run.stderr)

    def assert_ignored(self, env, complaint):
        for run in (self.launched(STEPS, "correct", env=env), self.preloaded(STEPS, "correct", env=env)):
            self.assertEqual((run.returncode, run.stderr.count(f"{complaint} (ignored)")), (0, 1), run.stderr)

    def test_help_lists_every_option(self):
        members = re.findall(r"<&Options::(\w+)>", (SOURCE / "core/base/options/table.cpp").read_text())
        self.assertIn("on_error", members)
        self.assertEqual([name.replace("-", "_") for name in self.options], members)
        declared = (SOURCE / "core/base/options/options.hpp").read_text().partition("struct Options {")[2]
        self.assertCountEqual(re.findall(r"^  \S+ (\w+)(?: = .*|\{.*\})?;", declared, re.MULTILINE), members)
        self.assertEqual(re.findall(r"CUSLEUTH_\w+", self.help), list(map(variable, self.options)))

    def test_mistyped_names(self):
        for name in self.options:
            for typo in (name[:-1], name[1] + name[0] + name[2:], name + "s"):
                if typo in self.options:
                    continue
                self.assert_refused(f"--{typo}=1", f"did you mean --{name}?")
                self.assert_ignored({variable(typo): "1"}, f"did you mean {variable(name)}?")

    def test_mistyped_values(self):
        choices = [(name, word) for name, values in self.options.items() if "|" in values for word in values.split("|")]
        self.assertIn(("on-error", "abort"), choices)
        for name, choice in choices:
            for typo in (choice[:-1], choice.upper()):
                self.assert_refused(f"--{name}={typo}", f"did you mean '{choice}'?")
                self.assert_ignored({variable(name): typo}, f"did you mean '{choice}'?")

    def test_values_of_the_wrong_form(self):
        for value in ("256", "-1", "1x"):
            self.assert_refused(f"--error-exitcode={value}", "a number from 0 to 255")
        self.assert_refused("--sync=yes", "takes 0|1")
        self.assert_refused("--json", "needs a value: --json=FILE")
        self.assert_refused("--help=all", "--help takes no value")
