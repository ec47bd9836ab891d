"""Each process knows its rank, and finds its own log."""

import os
import socket
import time
from pathlib import Path

from harness import STEPS, ProcessTest
from job import JOB, line_of, records

HOST = socket.gethostname()
BATCH_SCRIPT = {"SLURM_JOB_ID": "77", "SLURM_PROCID": "0", "SLURM_NTASKS": "64"}
DAEMONS_STEP = {"SLURM_PROCID": "1", "SLURM_STEP_NUM_TASKS": "2", "PMIX_RANK": "1"}
RANK_3 = {"OMPI_COMM_WORLD_RANK": "3", "OMPI_COMM_WORLD_SIZE": "4"}


class Ranks(ProcessTest):
    def rank_with(self, env):
        self.unchanged(STEPS, "overrun", rules=["out-of-bounds"], env=env)
        return self.findings()[0]["rank"], self.findings()[0]["ranks"]

    def test_each_launcher(self):
        for env, expected in (
            ({}, (None, None)),
            (RANK_3, (3, 4)),
            ({"PMI_RANK": "0", "PMI_SIZE": "2"}, (0, 2)),
            ({"MV2_COMM_WORLD_RANK": "1", "MV2_COMM_WORLD_SIZE": "2"}, (1, 2)),
            ({"PMIX_RANK": "5"}, (5, None)),
            ({"SLURM_PROCID": "6", "SLURM_STEP_NUM_TASKS": "8"}, (6, 8)),
            ({"SLURM_PROCID": "6", "SLURM_STEP_NUM_TASKS": "8", "PMIX_RANK": "6"}, (6, 8)),
            ({"ALPS_APP_PE": "7"}, (7, None)),
            ({"PALS_RANKID": "9"}, (9, None)),
        ):
            with self.subTest(env):
                self.assertEqual(self.rank_with(env), expected)

    def test_mpirun_inside_a_slurm_job(self):
        for outer in (BATCH_SCRIPT, DAEMONS_STEP):
            self.assertEqual(self.rank_with({**outer, **RANK_3}), (3, 4))
            self.assertEqual(self.rank_with({**outer, "PMI_RANK": "1", "PMI_SIZE": "8"}), (1, 8))
            self.assertEqual(self.rank_with({**outer, "PALS_RANKID": "9"}), (9, None))

    def test_a_batch_script_is_not_the_whole_job(self):
        self.assertEqual(self.rank_with(BATCH_SCRIPT), (0, None))

    def test_what_is_no_number_is_no_rank(self):
        for value in ("", "-1", "3x", "../3", "99999999999"):
            self.assertEqual(self.rank_with({"PMI_RANK": value}), (None, None))

    def test_text(self):
        lines = self.launched(STEPS, "overrun", env=RANK_3).stderr.splitlines()
        heading, *others = [line for line in lines if line.startswith("cusleuth: ") and "note: " not in line]
        self.assertTrue(heading.endswith(f" [rank 3 of 4 on {HOST}]"), heading)
        self.assertEqual([line.endswith(" [rank 3]") for line in others], [True, True])
        self.assertNotIn("[rank", self.launched(STEPS, "overrun").stderr)


class Names(ProcessTest):
    def files(self):
        files = filter(Path.is_file, self.folder.rglob("*"))
        return sorted(str(path.relative_to(self.folder)) for path in files if path.suffix != ".totals")

    def assert_named(self, pattern, name, **env):
        for run in (
            lambda: self.launched(f"--json={pattern}", STEPS, "overrun", env=env),
            lambda: self.preloaded(STEPS, "overrun", env={"CUSLEUTH_JSON": pattern, **env}),
        ):
            text = run().stderr
            self.assertEqual(len(self.files()), 1, text)
            file = self.folder / self.files()[0]
            self.assertEqual(self.files(), [name.replace("PID", str(records(file)[0]["pid"]))])
            file.unlink()

    def test_sequences(self):
        self.assert_named("%h/%r/%q{JOB}-%p-100%%", f"{HOST}/3/77-PID-100%", JOB="77", **RANK_3)

    def test_without_a_rank_or_a_variable(self):
        self.assert_named("%r.%q{JOB}", f"{HOST}-PID.JOB-unset")

    def test_a_variable_may_hold_the_folder(self):
        self.assert_named("%q{SCRATCH}/log", "a/b/log", SCRATCH=str(self.folder / "a/b"))
        self.assert_named("%q{SCRATCH}/log", "c/log", SCRATCH="c")

    def test_a_value_is_not_expanded_again(self):
        self.assert_named("%q{JOB}", "%p", JOB="%p")

    def test_unknown_sequences_stay(self):
        for name in ("100%", "50%done", "%q", "%q{open", "%q{}"):
            self.assert_named(name, name)

    def test_percent_signs_in_the_working_directory(self):
        self.folder /= "100%random%%/5%p"
        self.folder.mkdir(parents=True)
        self.assert_named("log", "log")
        self.assert_named(str(self.folder / "log"), "log")
        self.assert_named("logs/%r", "logs/3", **RANK_3)

    def test_expanded_by_the_process_that_writes(self):
        script = 'cd / && for rank in 0 1; do PMI_RANK=$rank "$0" overrun; done'
        self.launched("--json=logs/%r.jsonl", "--log=logs/%r.txt", "sh", "-c", script, STEPS, env=BATCH_SCRIPT)
        self.assertEqual(self.files(), ["logs/0.jsonl", "logs/0.txt", "logs/1.jsonl", "logs/1.txt"])

    def test_after_fork(self):
        self.launched("--json=%p", STEPS, "overrun", "fork", "free-twice")
        logs = {name: [(str(f["pid"]), f["id"]) for f in self.findings(name)] for name in self.files()}
        self.assertEqual(len(logs), 2)
        self.assertEqual(logs, {name: [(name, 0)] for name in logs})

    def test_launcher_refuses_a_folder_that_cannot_be_made(self):
        (self.folder / "logs").touch()
        run = self.launched("--json=logs/%r.jsonl", "echo", "ran")
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        self.assertIn("cannot write to logs/%r.jsonl", run.stderr)


class Log(ProcessTest):
    def test_fields(self):
        before = time.time()
        self.unchanged(JOB, "from-solver", "one-byte-over", rules=["bad-free", "out-of-bounds"])
        first, second = self.findings()
        self.assertEqual((first["id"], second["id"], first["host"], first["program"]), (0, 1, HOST, str(JOB.resolve())))
        self.assertTrue(before <= first["time"] <= second["time"] <= time.time())
        self.assertEqual(first["stack"][first["site"]]["line"], line_of("second free"))
        self.assertEqual(first["source"], '  printf("second free %d\\n", cudaFree(block));')
        self.assertEqual(sorted(os.listdir(self.folder)), ["findings.json", "findings.json.totals"])

    def test_repeats_are_counted_beside_it(self):
        self.unchanged(JOB, "one-byte-over", "thousand-times", rules=["out-of-bounds", "bad-free"], env=RANK_3)
        process = {"pid": self.findings()[0]["pid"], "host": HOST, "rank": 3, "run": self.findings()[0]["run"]}
        counts = {"schema": 1, "record": "counts", **process, "counts": [{"id": 1, "count": 1000}]}
        self.assertEqual(
            [each for each in self.findings("findings.json.totals")[1:-1] if each["record"] != "gpu"], [counts]
        )

    def test_no_totals_beside_what_is_no_file(self):
        (self.folder / "stdout").symlink_to("/proc/self/fd/1")
        (self.folder / "null").symlink_to("/dev/null")
        for name in ("null", "stdout"):
            with open(self.folder / "output", "a") as output:
                self.launched(f"--json={name}", JOB, "thousand-times", stdout=output)
        self.assertEqual(sorted(os.listdir(self.folder)), ["null", "output", "stdout"])
        self.assertIn('"rule":"bad-free"', (self.folder / "output").read_text())

    def test_a_line_that_was_cut_short_spoils_no_other(self):
        (self.folder / "log").write_text('{"schema":1,"ru')
        self.launched("--json=log", STEPS, "overrun")
        self.launched("--json=log", STEPS, "overrun")
        cut, *whole = (self.folder / "log").read_text().splitlines()
        self.assertEqual((cut, [line[:18] for line in whole]), ('{"schema":1,"ru', ['{"schema":1,"rule"'] * 2))

    def test_one_byte(self):
        self.assertIn("]  1 byte past the end", self.launched(JOB, "one-byte-over").stderr)
