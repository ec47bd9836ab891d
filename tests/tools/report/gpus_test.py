"""`shared-gpu`: ranks of a node that share a GPU while another lies idle."""

import json

from jobs import FOUR, KILLED, JobTest, end, gpu, in_mpi, totals, use
from records import HOSTILE


class SharedGpus(JobTest):
    def ranks(self, *numbers, **how):
        """One rank on each of these GPUs. None leaves no log."""
        for rank, number in enumerate(numbers):
            if number is not None:
                self.process(rank, use(number), end(), **{"ranks": len(numbers), **how})

    def messages(self):
        messages = [fault["message"] for fault in self.merged("--allow-killed", "logs", status=0)["faults"]]
        self.clear()
        return messages

    def test_the_text(self):
        self.ranks(0, 0, 0, 0)
        lines = self.report("logs", status=0).stdout.splitlines()
        expected = [
            "cusleuth: warning[shared-gpu]: ranks 0-3 share GPU 0 of node0, while 3 GPUs that they can see lie idle",
            "   in ranks 0-3 (all 4)",
            "  GPU 0 is NVIDIA H200 at 0000:00:00.0, UUID uuid-0",
            "  idle: 0000:01:00.0, 0000:02:00.0, 0000:03:00.0",
        ]
        self.assertEqual(lines[:4], expected)
        self.assertRegex("\n".join(lines), r"srun --gpus-per-task=1 .*\n  fix: call cudaSetDevice\(N\) before")

    def test_it_is_a_warning_like_any_other(self):
        self.ranks(0, 0)
        self.report("--fail-on=warning", "logs", status=1)
        self.assertIn("suppress: shared-gpu\n", self.report("--print-suppressions", "logs", status=0).stdout)
        (result,) = json.loads(self.report("--format=sarif", "logs", status=0).stdout)["runs"][0]["results"]
        self.assertEqual((result["ruleId"], result["level"]), ("shared-gpu", "warning"))
        self.log("known", b"shared-gpu\n")
        self.assertIn("1 suppressed", self.report("--fail-on=warning", "--suppressions=known", "logs", status=0).stdout)

    def test_the_advice_is_for_the_programs_interface(self):
        for interfaces, calls in (
            (["cuda", "openacc"], ["acc_set_device_num"]),
            ([None, "openmp"], ["omp_set_default_device"]),
            ([None, None], ["cudaSetDevice", "acc_set_device_num", "omp_set_default_device"]),
        ):
            self.clear()
            for rank in range(2):
                self.process(rank, use(0, "memory", FOUR, interfaces[0]), use(0, "work", FOUR, interfaces[1]), ranks=2)
            fix = self.merged("--allow-killed", "logs", status=0)["faults"][0]["fix"]
            self.assertEqual([word.split("(")[0] for word in fix.split() if "(" in word], calls)

    def test_spreads(self):
        for numbers, sharing in (
            ((0, 1, 2, 3), None),
            ((3, 1), None),
            ((0, 1, 2, 3, 0, 1, 2, 3), None),
            ((0, 0, 0, 1, 2, 3), None),
            ((0, 1, 0, 1), "ranks 0,2 share GPU 0 of node0, while 2 GPUs that they can see lie idle"),
            ((0, 1, 2, 2), "ranks 2-3 share GPU 2 of node0, while 1 GPU that they can see lies idle"),
        ):
            self.ranks(*numbers)
            self.assertEqual(self.messages(), [sharing] if sharing else [], numbers)

    def test_each_node_by_itself(self):
        for rank in range(4):
            self.process(rank, use(0), end(), host=f"node{rank}")
        self.assertEqual(self.messages(), [])

    def test_thousands_of_ranks_give_one_short_finding(self):
        everyone = [totals(rank, use(0), end(), ranks=4096, host=f"n{rank // 4:04}") for rank in range(4096)]
        self.log("logs/all.totals", *[record for process in everyone for record in process])
        text = self.report("logs", status=0).stdout
        self.assertIn("in ranks 0-4095 (all 4096)\n", text)
        self.assertIn("the same holds on 1023 other nodes: n0001, ", text)
        self.assertLess(len(text), 1200)

    def test_a_touch_of_the_first_gpu_neither_shares_it_nor_keeps_it_busy(self):
        for own, found in (((1, 2, 3), 0), ((1, 2, 3, 3), 1)):
            for rank, number in enumerate(own):
                self.process(rank, use(0, "memory"), use(number), end(), ranks=len(own))
            self.assertEqual(len(self.messages()), found)

    def test_ranks_with_several_gpus(self):
        for own, found in (([[0, 1], [0, 1]], 0), ([[0], [0, 1]], 0), ([[0], [0], [1, 2, 3]], 0), ([[0, 1]] * 3, 1)):
            for rank, numbers in enumerate(own):
                self.process(rank, *map(use, numbers), end(), ranks=len(own))
            self.assertEqual(len(self.messages()), found, own)

    def test_gpus_that_are_no_choice(self):
        instances = [gpu(0, uuid=f"instance-{number}") for number in range(2)]
        for visible_to in (
            lambda rank: [instances[rank]],
            lambda rank: [gpu(0), gpu(1, name="NVIDIA T400", memory=4 << 30)],
            lambda rank: [gpu(0, uuid=None), gpu(1, uuid=None)],
        ):
            for rank in range(2):
                self.process(rank, use(0, visible=visible_to(rank)), end(), ranks=2)
            self.assertEqual(self.messages(), [])

    def test_ranks_without_a_log_may_have_the_other_gpus(self):
        self.ranks(0, None, None, None, 0, None, None, None)
        self.assertEqual(self.messages(), [])
        self.ranks(0, None, None, None, 0, ranks=None)
        self.assertEqual(self.messages(), [])
        self.ranks(0, 0, 0, None)
        self.assertEqual(len(self.messages()), 1)
        self.ranks(0, 0, 0, 0, ranks=4000, ranks_on_node=4)
        self.assertEqual(len(self.messages()), 1)

    def test_so_may_ranks_that_were_killed_before_they_chose(self):
        for last, found in (([KILLED], 0), ([in_mpi(), end()], 0), ([end()], 1)):
            self.ranks(0, 0, ranks=5)
            for rank in (2, 3, 4):
                self.process(rank, *last, ranks=5)
            self.assertEqual(len(self.messages()), found)

    def test_reruns_and_other_jobs_in_one_log(self):
        for first, second, how in (
            ((0,), (0,), {"at": 5}),
            ((0, 1), (1, 0), {"at": 5}),
            ((0, 1), (1, 0), {"at": 0.5}),
            ((0, None), (None, 0), {"at": 3600}),
            ((0, None), (None, 0), {"job": "78.0"}),
            ((0, None), (None, 0, None), {}),
        ):
            self.ranks(*first)
            self.ranks(*second, **how)
            self.assertEqual(self.messages(), [], (first, second, how))

    def test_a_rerun_whose_first_rank_had_no_log_before(self):
        self.process(1, use(0), end(), ranks=2)
        self.ranks(0, 1, at=10)
        self.assertEqual(self.messages(), [])

    def test_a_good_run_does_not_hide_a_bad_one(self):
        for times, is_earlier in (((0, 10), True), ((10, 0), False)):
            self.clear()
            self.ranks(0, 0, 0, 0, at=times[0])
            self.ranks(0, 1, 2, 3, at=times[1])
            (fault,) = self.merged("logs", status=0)["faults"]
            self.assertEqual("an earlier run" in fault["details"][-1], is_earlier)

    def test_a_gpu_that_another_job_has_is_not_idle(self):
        self.ranks(0, 0, job="77.0")
        self.ranks(1, 2, 3, job="78.0")
        self.assertEqual(self.messages(), [])

    def test_processes_without_a_rank_or_of_one_rank(self):
        for rank in (None, 0):
            for _ in range(2):
                self.process(rank, use(0), end(), ranks=None if rank is None else 1)
            self.assertEqual(self.messages(), [])

    def test_names_stay_text(self):
        visible = [gpu(number, name=HOSTILE, bus_id=HOSTILE, uuid=f"{number}{HOSTILE}") for number in range(2)]
        for rank in range(2):
            self.process(rank, use(0, visible=visible), end(), ranks=2, host=HOSTILE)
        text = self.report("logs", status=0).stdout
        self.assertIn(r"\x1b[2J", text)
        self.assertNotRegex(text, "[\x07\x1b\u202e]")

    def test_a_record_that_names_no_gpu_is_skipped(self):
        self.process(0, use(4), {"record": "gpu"}, end())
        self.assertIn("log.totals:2: ", self.report("logs", status=0).stderr)
