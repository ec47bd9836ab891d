"""Each process that uses a GPU says, beside its log, that it started and how it ended."""

import os
import signal
import subprocess

from harness import STEPS, ProcessTest


class Totals(ProcessTest):
    def starts_and_ends(self):
        return [record for record in self.findings("log.totals") if record["record"] != "gpu"]

    def totals(self, *fields):
        return [tuple(record.get(field) for field in fields) for record in self.starts_and_ends()]

    def test_a_clean_run_leaves_an_empty_log_and_says_so(self):
        self.assertEqual(self.launched("--json=log", STEPS, "correct").stderr, "")
        self.assertEqual((self.folder / "log").read_bytes(), b"")
        start, end = self.starts_and_ends()
        self.assertEqual((start["record"], start["program"]), ("start", str(STEPS.resolve())))
        self.assertEqual([end[field] for field in ("record", "findings", "lost", "errors")], ["end", 0, 0, 0])
        self.assertEqual((end["run"], end["incomplete"]), (start["run"], None))

    def test_a_process_without_a_gpu_leaves_nothing(self):
        self.launched("--json=logs/%r.jsonl", "sh", "-c", "true; ls")
        self.assertEqual(os.listdir(self.folder / "logs"), [])

    def test_the_end_counts_the_findings(self):
        self.launched("--json=log", STEPS, "overrun", "free-twice")
        self.assertEqual(self.totals("record", "findings", "errors"), [("start", None, None), ("end", 2, 2)])
        self.assertEqual(set(self.totals("run")), {(finding["run"],) for finding in self.findings("log")})

    def test_a_forked_child_has_records_only_if_it_makes_calls(self):
        for steps, processes in [(["correct", "fork"], 1), (["correct", "fork", "correct"], 2)]:
            (self.folder / "log.totals").unlink(missing_ok=True)
            self.launched("--json=log", STEPS, *steps)
            pids = {pid for (pid,) in self.totals("pid")}
            self.assertEqual(len(pids), processes)
            self.assertCountEqual(self.totals("pid", "record"), [(p, r) for p in pids for r in ("start", "end")])

    def test_what_cannot_be_written_leaves_a_mark(self):
        self.launched("--json=log", STEPS, "correct")
        self.assertFalse((self.folder / "log.lost").exists())
        self.launched("--json=log", STEPS, "limit-files", "overrun")
        self.assertTrue((self.folder / "log.lost").exists())

    def test_a_named_pipe_is_left_alone_until_there_is_a_finding(self):
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen(["cat", self.folder / "pipe"]) as reader:
            self.launched("--json=pipe", STEPS, "correct")
            reader.terminate()
        self.assertEqual((reader.returncode, os.listdir(self.folder)), (-signal.SIGTERM, ["pipe"]))
