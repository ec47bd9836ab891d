"""The record as a file: who writes it, what is refused, and what a cut or wrong one gives."""

import re
import shutil
import subprocess

from harness import PROGRAMS, TRACED, ProcessTest

TARGETS = PROGRAMS / "comparing/targets"
STEPS = (TARGETS, "steps", "600", "0")
WRONG = (TARGETS, "steps", "600", "1")


class Files(ProcessTest):
    def environment(self, changes=None):
        return super().environment({"OMP_TARGET_OFFLOAD": "disabled", **(changes or {})})

    def recorded(self, *command, name="ref", **how):
        run = self.launched(f"--record={name}", *(command or STEPS), **how)
        self.assertEqual((run.returncode, run.stdout), (0, "done\n"), run.stderr)
        return run

    def refused(self, words, *options):
        run = self.launched(*options, *STEPS)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        self.assertIn(words, run.stderr)

    def operations(self, *command, name="ref", **how):
        run = self.launched(f"--against={name}", "--summary=always", *(command or STEPS), **how)
        self.assertNotRegex(run.stderr, "diverged|--against")
        return int(re.search(r"compared \d+ results? of (\d+) operation", run.stderr)[1])

    def test_both_runs_are_silent_and_unchanged(self):
        self.assertEqual(self.recorded().stderr, "")
        self.assertEqual(self.unchanged(*STEPS, env={"CUSLEUTH_AGAINST": "ref"}).stderr, "")
        self.assertEqual(self.operations(), 3)

    def test_a_record_is_small_whatever_the_array(self):
        self.recorded(TARGETS, "steps", "2000000", "0")
        self.assertLess((self.folder / "ref").stat().st_size, 3 * 2048)

    def test_a_difference_can_fail_the_run_or_stop_it(self):
        self.recorded()
        gate = ("--against=ref", "--fail-on=warning")
        self.assertEqual(self.launched(*gate, "--error-exitcode=7", *WRONG).returncode, 7)
        self.assertEqual(self.launched(*gate, "--on-error=abort", *WRONG).returncode, -6)

    def test_a_suppressed_difference_lets_the_comparison_go_on(self):
        self.recorded()
        (self.folder / "judged").write_text("diverged variable=field\n")
        run = self.launched("--against=ref", "--suppressions=judged", TARGETS, "threads", "600", "1")
        self.assertNotIn("field differs", run.stderr)
        self.assertIn("stop doing the same work", run.stderr)

    def test_the_tolerance_is_the_limit(self):
        self.recorded()
        for tolerance, is_found in (("0", True), ("1d-3", True), ("0.5", False)):
            run = self.launched("--against=ref", f"--tolerance={tolerance}", *WRONG)
            self.assertEqual("warning[diverged]" in run.stderr, is_found, tolerance)
        self.assertEqual(self.launched("--against=ref", "--tolerance=0", *STEPS).stderr, "")
        for tolerance in ("-1", "1", "1%", "nan", "1,5e-3"):
            self.refused(
                f"takes a number from 0 to below 1, such as 1e-6, not '{tolerance}'", f"--tolerance={tolerance}"
            )

    def test_a_file_that_is_no_record_is_neither_replaced_nor_read(self):
        (self.folder / "results.txt").write_text("a week's work\n")
        self.refused("exists and is no record", "--record=results.txt")
        self.refused("is no record; make one with --record", "--against=results.txt")
        run = self.preloaded(*STEPS, env={"CUSLEUTH_RECORD": "results.txt", "CUSLEUTH_AGAINST": "missing"})
        self.assertEqual((run.returncode, run.stdout), (0, "done\n"))
        self.assertRegex(run.stderr, "nothing is compared: cannot read .*\n.*nothing is recorded: .* is no record")
        self.assertEqual((self.folder / "results.txt").read_text(), "a week's work\n")

    def test_the_reference_is_not_replaced(self):
        self.recorded()
        before = (self.folder / "ref").read_bytes()
        (self.folder / "link").symlink_to("ref")
        self.refused("is the file that --against reads", "--against=ref", "--record=link")
        run = self.preloaded(*WRONG, env={"CUSLEUTH_RECORD": "ref", "CUSLEUTH_AGAINST": "ref"})
        self.assertRegex(run.stderr, r"(?s)nothing is recorded.*warning\[diverged\]")
        self.assertEqual(self.launched("--record=ref", "./no-such-program").returncode, 127)
        self.assertEqual((self.folder / "ref").read_bytes(), before)

    def test_one_run_can_compare_and_record(self):
        self.recorded()
        self.assertIn("diverged", self.launched("--against=ref", "--record=new", *WRONG).stderr)
        self.assertEqual(self.operations(*WRONG, name="new"), 3)

    def test_a_run_without_operations_leaves_no_old_record(self):
        self.recorded()
        self.launched("--record=ref", "true")
        self.refused("is empty", "--against=ref")

    def test_the_recorded_program_says_that_it_had_no_operation(self):
        self.recorded()
        self.assertIn("had no compute construct", self.launched("--against=ref", TARGETS, "none", "1", "0").stderr)
        self.assertEqual(self.launched("--against=ref", "true").stderr, "")

    def test_each_program_of_a_script_has_its_own_record(self):
        def script(option, *faults, last="exec"):
            lines = [f'"$0" steps 600 {fault}' for fault in faults]
            return self.launched(option, "sh", "-c", "; ".join([*lines[:-1], f"{last} {lines[-1]}"]), TARGETS).stderr

        self.assertEqual(script("--record=ref", 0, 1, 0), "")
        self.assertEqual(self.operations(), 3)
        self.assertEqual(self.operations(*WRONG, name="ref.program2"), 3)
        self.assertEqual(script("--against=ref", 0, 1, 0, last=""), "")
        third_differs = script("--against=ref", 0, 1, 1)
        self.assertIn("warning[diverged]", third_differs)
        self.assertEqual(re.findall(r"the record is .*/([\w.]+),", third_differs), ["ref.program3"])
        self.recorded()
        self.assertEqual([file.name for file in self.folder.glob("ref*")], ["ref"])
        self.assertRegex(script("--against=ref", 0, 0), "nothing is compared: cannot read .*ref.program2")

    def test_the_summary_counts_a_result_that_differs(self):
        self.recorded()
        self.assertIn("3 results of 3 operations", self.launched("--against=ref", "--summary=always", *WRONG).stderr)

    def test_a_wrong_file_is_refused_before_the_run(self):
        self.refused("No such file", "--against=ref")
        self.refused("no plain file", "--against=.")
        self.recorded()
        whole = (self.folder / "ref").read_bytes()
        for words, content in (
            ("has format 2", whole.replace(b"record 1", b"record 2", 1)),
            ("copied as text", whole.replace(b"\n", b"\r\n")),
            ("cut short", whole[:7]),
            ("cut short", whole[:30]),
            ("is damaged", whole[:28] + b"?" + whole[29:]),
        ):
            (self.folder / "bad").write_bytes(content)
            self.refused(words, "--against=bad")

    def test_a_cut_or_damaged_record_serves_up_to_there(self):
        self.recorded()
        whole = (self.folder / "ref").read_bytes()
        for words, content in (
            ("ends after 2 operations, whose results agreed", whole[:-100]),
            ("is damaged near byte", whole[:-100] + bytes([whole[-100] ^ 1]) + whole[-99:]),
        ):
            (self.folder / "bad").write_bytes(content)
            run = self.unchanged(*STEPS, env={"CUSLEUTH_AGAINST": "bad"})
            self.assertIn(words, run.stderr)

    def test_a_killed_job_leaves_its_record(self):
        self.assertEqual(self.launched("--record=ref", TARGETS, "killed", "600", "0").returncode, -9)
        self.assertIn("launch 2 of", self.launched("--against=ref", TARGETS, "killed", "600", "1").stderr)
        self.assertIn("ends after 2 operations", self.launched("--against=ref", *STEPS).stderr)

    def test_other_work_is_said_to_be_so(self):
        self.recorded()
        for words, command in (
            ("field has 4000 bytes here, and had 4800 there", (TARGETS, "steps", "500", "0")),
            ("no result was compared", (TARGETS, "counts", "100", "0")),
            ("has ended after launch 2 of the target region", (TARGETS, "threads", "600", "0")),
        ):
            self.assertIn(words, self.launched("--against=ref", *command).stderr)

    def test_kernels_that_go_unseen_are_no_difference(self):
        self.recorded()
        on_device = {**TRACED, "SIM_LINKER": "1", "OMP_TARGET_OFFLOAD": "mandatory"}
        run = self.launched("--against=ref", "--tracer=off", *STEPS, env=on_device)
        self.assertRegex(run.stderr, "the tracer is off\n.*nothing is compared after 0 operations\n$")

    def test_another_build_without_names_serves(self):
        shutil.copy(PROGRAMS / "comparing/targets_without_g", self.folder / "earlier")
        self.recorded("./earlier", *STEPS[1:])
        self.assertEqual(self.operations(), 3)
        self.assertIn("field[41] alone", self.launched("--against=ref", *WRONG).stderr)

    def test_structures_that_one_build_does_not_know_get_a_note(self):
        values, on_host = PROGRAMS / "comparing/values", {"ACC_DEVICE_TYPE": "host"}
        subprocess.run(["strip", "-g", "-o", self.folder / "earlier", values], check=True)
        self.recorded("./earlier", "member1", "600", "0", env=on_host)
        run = self.launched("--against=ref", values, "member1", "600", "0", env=on_host)
        self.assertIn("the type of p is not known to be the same in both runs", run.stderr)
        self.assertNotIn("diverged", run.stderr)

    def test_children_leave_the_record_alone(self):
        self.assertEqual(self.launched("--record=ref", TARGETS, "fork", "600", "0").stderr, "")
        self.assertEqual(self.operations(TARGETS, "fork", "600", "0"), 3)
        self.assertIn("another process is recording", self.launched("--record=ref", TARGETS, "exec", "600", "0").stderr)
        self.assertEqual(self.operations(TARGETS, "fork", "600", "0"), 3)
        run = self.launched("--against=ref", TARGETS, "exec", "600", "0")
        self.assertIn("which began with other work than child", run.stderr)
        self.assertNotIn("diverged", run.stderr)

    def test_each_rank_has_its_own_file(self):
        ranks = [{"PMI_RANK": rank, "PMI_SIZE": "2"} for rank in "01"]
        for name, files in (("by/%r.record", ["by/0.record", "by/1.record"]), ("ref", ["ref", "ref.1"])):
            for rank, command, file in zip(ranks, (STEPS, WRONG), files):
                self.recorded(*command, name=name, env=rank)
                self.assertTrue((self.folder / file).exists())
            self.assertEqual(self.operations(name=name, env=ranks[0]), 3)
            self.assertEqual(self.operations(*WRONG, name=name, env=ranks[1]), 3)
        self.assertIn("is from rank 0 of 2, and this is rank 0 of 1", self.launched("--against=ref", *STEPS).stderr)

    def test_a_rank_without_a_launcher_is_the_first(self):
        self.recorded(name="%r.record")
        self.assertEqual(self.operations(name="%r.record"), 3)
