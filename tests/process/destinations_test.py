"""Findings reach their files, or else standard error."""

import os

from harness import OVERRUN, STEPS, ProcessTest

IN_JSON = '"rule":"out-of-bounds"'


class Files(ProcessTest):
    def test_log_takes_the_text_and_is_appended_to(self):
        (self.folder / "log").write_text("earlier\n")
        self.assertEqual(self.launched("--log=log", STEPS, "overrun").stderr, "")
        self.assertRegex((self.folder / "log").read_text(), r"(?s)^earlier\n.*out-of-bounds.*summary")

    def test_several_processes_share_one_file(self):
        script = 'for rank in 1 2 3 4 5 6 7 8; do "$0" overrun free-twice & done; wait'
        self.launched("--json=findings.json", "sh", "-c", script, STEPS)
        self.assertEqual(len({(finding["pid"], finding["rule"]) for finding in self.findings()}), 16)

    def test_chdir_before_the_first_call(self):
        self.preloaded(STEPS, "chdir", "overrun", env={"CUSLEUTH_JSON": "findings.json", "CUSLEUTH_LOG": "log"})
        self.assertEqual(len(self.findings()), 1)
        self.assertIn(OVERRUN, (self.folder / "log").read_text())

    def test_chdir_before_exec(self):
        self.launched("--json=findings.json", "sh", "-c", 'mkdir below && cd below && "$0" overrun', STEPS)
        self.assertEqual(len(self.findings()), 1)


class Unwritable(ProcessTest):
    def assert_nothing_is_lost(self, path, *steps):
        run = self.preloaded(STEPS, *steps, "overrun", "state", env={"CUSLEUTH_JSON": path, "CUSLEUTH_LOG": path})
        self.assertEqual((run.returncode, run.stdout), (0, self.plain(STEPS, *steps, "overrun", "state").stdout))
        for text in (OVERRUN, IN_JSON, "summary: 1 error"):
            self.assertIn(text, run.stderr)
        self.assertEqual(run.stderr.count("cannot write to"), 2)

    def test_missing_folder(self):
        self.assert_nothing_is_lost("missing/file")

    def test_full_disk(self):
        self.assert_nothing_is_lost("/dev/full")

    def test_file_size_limit(self):
        self.assert_nothing_is_lost("file", "limit-files")

    def test_named_pipe_without_a_reader(self):
        os.mkfifo(self.folder / "pipe")
        self.assert_nothing_is_lost("pipe")

    def test_launcher_refuses_at_once(self):
        for option, complaint in (("--json=missing/file", "cannot write to missing/file"), ("--log=.", "a directory")):
            run = self.launched(option, "echo", "ran")
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertIn(complaint, run.stderr)
