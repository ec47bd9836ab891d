"""A job's last state, at the top of the report."""

from jobs import KILLED, WENT_ON, JobTest, end, in_kernel, in_mpi, state, totals
from records import HOSTILE, finding, frame

GLANCE = "rank 3 in kernel `equilibrate` for 3,400 s; ranks 0-2 in `MPI_Allreduce`"


class LastStates(JobTest):
    def states(self):
        return self.merged("--allow-killed", "logs", status=0).get("last_states", [])

    def glances(self):
        glances = [job["text"] for job in self.states()]
        self.clear()
        return glances

    def test_the_text(self):
        self.hung_job()
        expected = [
            f"cusleuth: last state: {GLANCE}",
            "  rank 3 on node0: in kernel `equilibrate` for 3,400 s, waiting in `cudaDeviceSynchronize`; got SIGTERM",
            "  --> step.f90:41 in solver::step",
            "  ranks 0-2 on node0: in `MPI_Allreduce` for 3,398 to 3,400 s; got SIGTERM",
            "  --> norm.f90:88 in solver::residual",
            "",
        ]
        self.assertEqual(self.report("logs", status=2).stdout.splitlines()[:6], expected)

    def test_the_json(self):
        self.hung_job(job="77.0")
        (job,) = self.states()
        self.assertEqual((job["text"], job["job"], job["program"]), (GLANCE, "77.0", "/src/app/solver"))
        fields = ("in", "processes", "rank_ranges", "names", "call", "least_seconds", "most_seconds", "signals")
        expected = [
            ["kernel", 1, [[3, 3]], ["equilibrate"], "cudaDeviceSynchronize", 3400, 3400, ["SIGTERM"]],
            ["call", 3, [[0, 2]], [], "MPI_Allreduce", 3398, 3400, ["SIGTERM"]],
        ]
        self.assertEqual([[group[field] for field in fields] for group in job["groups"]], expected)
        self.assertEqual([group["stack"][group["site"]]["line"] for group in job["groups"]], [41, 88])

    def killed_finding(self, process, **changes):
        identity = {field: process[0][field] for field in ("pid", "host", "run", "ranks")}
        fields = {"rule": "killed", "severity": "warning", "stack": in_kernel()["stack"], "source": "call launch(n)"}
        self.log("logs/log", finding(0, **{**identity, **fields, **changes}))

    def test_a_finding_lends_its_source_and_the_end_repeats_the_glance(self):
        self.killed_finding(self.process(0, in_kernel(), KILLED, ranks=1))
        lines = self.report("logs", status=2).stdout.splitlines()
        self.assertEqual(lines[3], "   41 | call launch(n)")
        self.assertEqual(lines[-1], "  last state: rank 0 in kernel `equilibrate` for 3,400 s")

    def test_a_killed_job_passes_only_where_that_is_allowed(self):
        self.hung_job()
        self.assertRegex(
            self.report("logs", status=2).stderr, r"\A.*rank 0.* 3 other processes were killed by SIGTERM\n\Z"
        )
        self.report("--allow-killed", "logs", status=0)
        self.clear()
        process = self.process(0, in_kernel(), KILLED, ranks=1)
        self.killed_finding(process)
        self.report("--fail-on=warning", "logs", status=1)
        self.report("--fail-on=warning", "--allow-killed", "logs", status=0)
        self.killed_finding(process, rule="bad-free", severity="error")
        self.report("logs", status=1)

    def test_every_rank_is_accounted_for(self):
        self.process(0, end(), ranks=9)
        self.process(1, ranks=9)
        self.process(2, state("host", seconds=None, stack=[frame(7, "io::flush")]), KILLED, ranks=9)
        for rank in (5, 6, 7, 8):
            self.process(rank, in_mpi(), KILLED, ranks=9)
        parts = ["rank 2 on the host, in `io::flush`", "rank 1 left no state", "rank 0 finished"]
        self.assertEqual(self.glances(), ["; ".join([*parts, "ranks 3-4 left no log", "ranks 5-8 in `MPI_Allreduce`"])])

    def test_two_calls_of_one_routine_are_told_apart(self):
        for rank in range(4):
            self.process(rank, in_mpi(90 if rank == 1 else 88), KILLED)
        expected = "rank 1 in `MPI_Allreduce` at norm.f90:90 for 3,400 s; ranks 0,2-3 in `MPI_Allreduce` at norm.f90:88"
        self.assertEqual(self.glances(), [expected])

    def test_forms_of_a_state(self):
        for records, words in (
            ([in_kernel("a", "b", "c", "d"), KILLED], "in one of the kernels `a`, `b`, `c` and 1 more for 3,400 s"),
            ([in_kernel(seconds=None), KILLED], "in kernel `equilibrate`"),
            ([in_kernel(seconds=60, signal=None)], "in kernel `equilibrate` for 60 s or more"),
            ([in_mpi(signal=None), WENT_ON, in_kernel(seconds=0), KILLED], "in kernel `equilibrate` for 0 s"),
            ([in_kernel("é" * 500, seconds=1234567)], f"in kernel `{'é' * 80}...` for 1,234,567 s"),
            ([{"record": "state", "in": "kernel"}], "in a kernel"),
            ([in_kernel(signal=None), WENT_ON, end()], None),
            ([in_kernel(), KILLED, WENT_ON, end()], None),
            ([end()], None),
            ([], None),
        ):
            self.process(0, *records, ranks=1)
            self.assertEqual(self.glances(), [f"rank 0 {words}"] if words else [], records)

    def test_a_process_that_went_on_after_its_signal_passes(self):
        self.process(0, in_kernel(), KILLED, WENT_ON, end(), ranks=1)
        self.assertEqual(self.report("logs", status=0).stderr, "")

    def test_processes_without_a_rank(self):
        stuck = self.process(None, in_kernel(), KILLED, ranks=None)
        for _ in range(2):
            self.process(None, end(), ranks=None)
        expected = f"pid {stuck[0]['pid']} in kernel `equilibrate` for 3,400 s; 2 processes finished"
        self.assertEqual(self.glances(), [expected])

    def test_a_ranks_child_does_not_speak_for_it(self):
        self.hung_job(step=10)
        self.process(3, end(), at=2)
        self.assertEqual(self.glances(), [GLANCE])

    def test_a_step_whose_ranks_run_a_program_twice_is_one_job(self):
        self.process(1, in_kernel(), KILLED, ranks=2, job="7.0")
        for at in (0, 100):
            self.process(0, end(), ranks=2, job="7.0", at=at)
        self.assertEqual(self.glances(), ["rank 1 in kernel `equilibrate` for 3,400 s; rank 0 finished"])

    def test_a_job_that_was_queued_again_and_finished_has_none(self):
        self.hung_job(job="7.0")
        for rank in range(4):
            self.process(rank, end(), job="7.0", at=100)
        self.assertEqual(self.glances(), [])

    def test_each_stuck_process_of_a_rank_is_shown(self):
        for stuck in (in_kernel(), in_mpi()):
            self.process(0, stuck, KILLED, ranks=1, job="7")
        (glance,) = self.glances()
        self.assertRegex(glance, "rank 0 in kernel `equilibrate`.*; rank 0 in `MPI_Allreduce`$")

    def test_only_the_last_run_of_a_log_counts(self):
        for times, expected in (((0, 100), []), ((100, 0), [GLANCE])):
            self.hung_job(at=times[0])
            for rank in range(4):
                self.process(rank, end(), at=times[1])
            self.assertEqual(self.glances(), expected)

    def test_jobs_with_logs_of_their_own_are_named_with_the_latest_first(self):
        for number in range(6):
            self.hung_job(log=str(number), job=f"7{number}.0", at=100 * number)
        self.assertEqual([job["job"] for job in self.states()], [f"7{number}.0" for number in range(5, -1, -1)])
        text = self.report("logs", status=2).stdout
        self.assertTrue(text.startswith(f"cusleuth: last state of solver in job 75.0: {GLANCE}\n"), text)
        self.assertIn("has the last state of 2 earlier jobs too", text)

    def test_a_copy_of_the_totals_changes_nothing(self):
        self.hung_job()
        self.process(4, in_mpi(), WENT_ON, in_kernel(), KILLED)
        once = self.states()
        self.log("logs/copy.totals", (self.folder / "logs/log.totals").read_bytes())
        self.assertEqual(self.states(), once)

    def test_thousands_of_ranks_in_hundreds_of_places_stay_short(self):
        where = lambda rank: in_kernel() if rank == 3001 else in_mpi(rank if rank % 10 == 0 else 88)  # noqa: E731
        everyone = [totals(rank, where(rank), KILLED, ranks=5000, host=f"n{rank // 4}") for rank in range(5000)]
        self.log("logs/all.totals", *[record for process in everyone for record in process])
        run = self.report("logs", status=2)
        self.assertTrue(run.stdout.startswith("cusleuth: last state: rank 3001 in kernel `equilibrate` for 3,400 s; "))
        self.assertIn("ranks 1-9,11-19,21-29,31-39,... (4,499 in all) in `MPI_Allreduce` at norm.f90:88; ", run.stdout)
        self.assertIn("; 496 more in 496 other places\n", run.stdout)
        self.assertLess(len(run.stdout + run.stderr), 1800)
        self.assertEqual(sum(group["processes"] for group in self.states()[0]["groups"]), 5000)

    def test_a_world_of_any_size(self):
        self.process(0, in_kernel(), KILLED, ranks=2**64 - 1)
        self.assertEqual(self.states()[0]["groups"][1]["rank_ranges"], [[1, 2**64 - 2]])

    def test_names_stay_text(self):
        stuck = in_kernel(HOSTILE, call=HOSTILE, signal=HOSTILE, stack=[frame(1, HOSTILE, HOSTILE)])
        self.process(0, stuck, end(HOSTILE), host=HOSTILE, job=HOSTILE, program=HOSTILE)
        self.process(0, end(), log="other")
        run = self.report("logs", status=2)
        self.assertIn(r"\x1b[2J", run.stdout.splitlines()[0])
        self.assertNotRegex(run.stdout + run.stderr, "[\x07\x1b\u202e]")
        self.assertEqual(self.states()[0]["groups"][0]["names"], [HOSTILE])
