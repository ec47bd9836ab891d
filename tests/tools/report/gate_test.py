"""The status is 0 only if the logs show that no finding is missing. The logs are the library's own."""

import bz2
import gzip
import json
import lzma
import os
import shutil
import subprocess

from harness import LAUNCHER, STEPS
from logs import SOLVER, ReportTest
from records import line

LOG = "logs/0.jsonl"
CLEAN, ERROR = (SOLVER, "correct"), (SOLVER, "free_twice")
WARNING = ("--leaks", SOLVER, "leak")
KILLED = (STEPS, "correct", "kill")


class GateTest(ReportTest):
    def setUp(self):
        super().setUp()
        (self.folder / "logs").mkdir()

    def job(self, *command, log=LOG, **how):
        self.launched(f"--json={log}", *command, **how)
        return self.folder / log

    def passes(self, *names):
        return self.report(*names or ["logs"], status=0)

    def fails(self, cause, *names):
        run = self.report(*names or ["logs"], status=2)
        self.assertRegex(run.stderr, f"(?m)^cusleuth: (?!note).*{cause}")
        return run


class Logs(GateTest):
    def test_a_clean_run_passes_however_it_is_named(self):
        self.job(*CLEAN)
        self.job(*WARNING, log="logs/1.jsonl")
        files = sorted(f"logs/{name}" for name in os.listdir(self.folder / "logs"))
        for names in (["logs"], [LOG], [LOG, "logs/1.jsonl"], files, files[::-1], ["logs", "logs/."]):
            self.assertEqual(self.passes(*names).stderr, "")
        together = "".join((self.folder / name).read_text() for name in files)
        self.assertIn("0 errors, 1 warning", self.report("-", input=together, status=0).stdout)

    def test_so_it_does_where_empty_files_are_not_kept(self):
        self.job(*CLEAN).unlink()
        self.assertEqual(self.passes().stderr, "")

    def test_each_folder_must_hold_a_log(self):
        self.job("true")
        self.assertEqual(self.fails("logs: holds no log").stdout, "")
        self.log("logs/README", b"logs go here\n")
        self.job(*CLEAN, log="others/%p")
        self.fails("logs: holds no log", "others", "logs")

    def test_a_log_cut_anywhere(self):
        self.job(*CLEAN, log="logs/1.jsonl")
        log = self.job(*WARNING)
        whole = self.job(*ERROR).read_bytes()
        first = whole.index(b"\n") + 1
        for length in (0, 1, 5, 700, first - 1, first, first + 1, first + 700, len(whole) - 2):
            log.write_bytes(whole[:length])
            self.fails("0.jsonl: is (empty|cut short): pid .* logged 1 finding")
        log.unlink()
        self.fails("0.jsonl: is missing")

    def test_totals_cut_anywhere(self):
        self.job(*CLEAN)
        totals = self.folder / f"{LOG}.totals"
        whole = totals.read_bytes()
        for length in (0, 1, 30, whole.index(b"\n") + 1, len(whole) - 2):
            totals.write_bytes(whole[:length])
            self.fails("0.jsonl")

    def test_logs_without_their_totals(self):
        self.job(*CLEAN, log="logs/1.jsonl")
        for command, cause in ((CLEAN, "is empty, and no .totals"), (WARNING, "came without the totals")):
            self.job(*command)
            (self.folder / f"{LOG}.totals").unlink()
            self.fails(cause)
        self.job(*ERROR)
        self.assertIn("error[bad-free]", self.report("logs", status=1).stdout)

    def test_no_room_for_the_findings(self):
        self.job(*CLEAN)
        self.job("sh", "-c", 'ulimit -f 0; exec "$0" free_twice', SOLVER)
        self.job(*CLEAN)
        self.fails("a write to the log or its totals failed", LOG)
        (self.folder / LOG).unlink()
        self.job(*CLEAN)
        self.passes()

    def test_what_the_end_record_says(self):
        self.job(*CLEAN)
        start, *_, end = self.findings(f"{LOG}.totals")
        for change, cause in [
            ({"incomplete": "cusleuth ran out of memory"}, "was not fully checked: cusleuth ran out of memory"),
            ({"lost": 2}, "could not write 2 findings"),
            ({"errors": 1}, "had 1 error, and the logs hold none"),
        ]:
            self.log(f"{LOG}.totals", start, {**end, **change})
            self.fails(cause)

    def test_a_clean_log_is_not_overwritten_by_a_report(self):
        self.job(*CLEAN)
        self.fails("is a log", "-o", LOG, f"{LOG}.totals")


class Processes(GateTest):
    def test_one_that_was_killed(self):
        for command in (CLEAN, KILLED, CLEAN):
            self.job(*command)
        self.fails("did not end")
        self.assertIn("note: ", self.passes("--allow-killed", "logs").stderr)

    def test_an_error_outranks_the_crash(self):
        self.job(STEPS, "overrun", "kill")
        self.assertRegex(self.report("logs", status=1).stderr, "note: .* did not end")
        self.passes("--fail-on=never", "logs")

    def test_a_later_process_with_the_same_pid_does_not_stand_in(self):
        self.job(*KILLED)
        self.job(*CLEAN)
        self.log(f"{LOG}.totals", *({**record, "pid": 1} for record in self.findings(f"{LOG}.totals")))
        self.fails("pid 1 on .* did not end")

    def test_many_that_share_a_log(self):
        self.job("sh", "-c", 'for i in 1 2 3 4 5 6 7 8; do "$0" correct fork correct & done; wait', STEPS)
        merged = self.merged("logs", status=0)
        self.assertEqual((merged["summary"]["processes"], merged["skipped"]), (16, []))


class Reruns(GateTest):
    def test_after_the_log_was_removed_or_emptied(self):
        for earlier in (ERROR, KILLED):
            for clear in (os.unlink, lambda log: log.write_bytes(b"")):
                clear(self.job(*earlier))
                with open(self.folder / f"{LOG}.totals", "a") as totals:
                    totals.write('{"schema":1,"rec')
                self.job(*CLEAN)
                merged = self.merged("logs", status=0)
                self.assertEqual((merged["summary"]["processes"], merged["skipped"]), (1, []))

    def test_under_other_names(self):
        for env in ({}, {"PMI_RANK": "1", "PMI_SIZE": "2"}):
            self.job(*ERROR, log="logs/%p.jsonl", env=env)
            for log in self.folder.glob("logs/*.jsonl"):
                log.unlink()
            self.job(*CLEAN, log="logs/%p.jsonl", env=env)
            # Nothing tells this from a test suite that has lost one program's log.
            self.fails("is missing: .* logged 1 finding.* remove its totals too")

    def test_one_ranks_lost_log_is_no_earlier_run(self):
        for rank, command in enumerate((ERROR, CLEAN)):
            self.job(*command, log="logs/%r.jsonl", env={"PMI_RANK": str(rank), "PMI_SIZE": "2"})
        (self.folder / LOG).unlink()
        self.fails("0.jsonl: is missing")


class Forms(GateTest):
    def test_resaved_logs_give_the_same_report(self):
        log = self.job("--stats", SOLVER, "free_twice", "overrun")
        expected = self.merged("logs")
        files = {path: self.findings(path) for path in (log, self.folder / f"{LOG}.totals")}
        for resave in [
            lambda records: "\ufeff" + "".join(json.dumps(record) + "\r\n" for record in records),
            lambda records: "".join(json.dumps(record) + "\r" for record in records),
            lambda records: "".join(json.dumps(record, sort_keys=True) for record in records),
            lambda records: "\n".join(json.dumps(record, indent=2, sort_keys=True) for record in records),
            lambda records: json.dumps(records, indent="\t").replace("\n", "\r\n"),
            lambda records: json.dumps(records, sort_keys=True),
            lambda records: b"".join(map(line, records * 2)).decode(),
        ]:
            for path, records in files.items():
                path.write_bytes(resave(records).encode())
            self.assertEqual(self.merged("logs"), expected)

    def test_other_forms_are_refused_by_name(self):
        log = self.job(*ERROR, log="faulty")
        content = log.read_bytes()
        subprocess.run(["tar", "cf", "all.tar", log.name], cwd=self.folder, check=True)
        shutil.make_archive(self.folder / "all", "zip", self.folder / "logs", "../faulty")
        self.job(*CLEAN)
        for name, saved, cause in [
            ("1.gz", gzip.compress(content), "zcat"),
            ("1.log.xz", lzma.compress(content), "xzcat"),
            ("1.jsonl.bz2", bz2.compress(content), "bzcat"),
            ("all.tar", (self.folder / "all.tar").read_bytes(), "with tar"),
            ("all.zip", (self.folder / "all.zip").read_bytes(), "unzip"),
            ("1", content.decode().encode("utf-16"), "iconv"),
            ("1", content.decode().encode("utf-16-be"), "iconv"),
            ("1", json.dumps({"log": content.decode()}).encode(), "inside other JSON"),
            ("1", json.dumps([json.loads(content)], indent=1)[:-1].encode(), "cut short"),
            ("1.jsonl", b"\0" * 4096, "is empty"),
            ("1.jsonl", b"<html>Not Found</html>\n", "is not a log"),
            ("1.txt", self.launched(*ERROR).stderr.encode(), "as text"),
        ]:
            with self.subTest(name=name, cause=cause):
                path = self.log(f"logs/{name}", saved)
                self.fails(f"logs/{name}.*{cause}")
                path.unlink()

    def test_bystanders_do_not_fail_it(self):
        self.job(*ERROR, log="faulty")
        for ending in ("txt", "json", "sarif", "html"):
            self.report("faulty", "-o", f"logs/report.{ending}")
        self.job("--log=logs/0.txt", *WARNING)
        self.log("logs/README.md", b"# Logs {\n[see](above)\n")
        self.log("logs/slurm-1.out", b"step 1\n", self.launched(*ERROR).stderr.encode())
        self.log("logs/slurm-1.err")
        self.log("logs/metrics.jsonl", b'{"step":1}\n')
        self.log("logs/mesh.vtk.gz", gzip.compress(b"points"))
        self.passes()

    def test_a_log_in_a_pipe_has_no_totals(self):
        for word, status in (("correct", 2), ("free_twice", 1)):
            run = self.plain("sh", "-c", '"$0" --json=/dev/stdout "$1" $2 | "$0" report -', LAUNCHER, SOLVER, word)
            self.assertEqual((run.returncode, ".totals" in run.stderr), (status, True))
