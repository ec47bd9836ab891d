"""Each log records its GPUs, and `report` warns of ranks that share one. The ranks run one after another."""

import json
import os
import re
import signal

from harness import BUILD, INCLUDE, SIM, ProcessTest, TracedTest, output_of
from job import SOURCES

CHOOSE = BUILD / "tests/process/cluster/cluster_choose"
WORK = ("allocate", "fill")


class NodeTest(ProcessTest):
    def environment(self, changes=None):
        return super().environment({"SIM_DEVICES": "4", **(changes or {})})

    def records(self, *command, kind="gpu", status=0, **how):
        (self.folder / "log.totals").unlink(missing_ok=True)
        run = self.launched("--json=log", *command, **how)
        self.assertEqual(run.returncode, status, run.stderr)
        return [record for record in self.findings("log.totals") if record["record"] == kind]

    def uses(self, *command, **how):
        return [(record["number"], record["use"]) for record in self.records(*command, **how)]

    def warnings(self, command_of, ranks=4, env_of=lambda rank: {}):
        for old in self.folder.glob("logs/*"):
            old.unlink()
        for rank in range(ranks):
            env = {"OMPI_COMM_WORLD_RANK": str(rank), "OMPI_COMM_WORLD_SIZE": str(ranks), **env_of(rank)}
            run = self.launched("--json=logs/%r.jsonl", *command_of(rank), env=env)
            self.assertIn(run.returncode, (0, -signal.SIGKILL), run.stderr)
        merged = json.loads(self.launched("report", "--format=json", "logs").stdout)
        self.assertEqual(merged["summary"]["processes"], ranks)
        return [fault for fault in merged["faults"] if fault["rule"] == "shared-gpu"]


class WithoutTracer(NodeTest):
    def test_the_record_names_the_gpu_and_those_that_could_be_seen(self):
        memory, work = self.records(CHOOSE, "1", *WORK, *WORK, env={"CUDA_VISIBLE_DEVICES": "3,2"})
        self.assertEqual((memory["use"], work["use"], work["number"], work["interface"]), ("memory", "work", 1, "cuda"))
        self.assertEqual([gpu["bus_id"] for gpu in work["visible"]], ["0000:04:00.0", "0000:03:00.0"])
        own = {"uuid": "a2000000-0000-0000-0000-000000000000", "name": "stand-in", "memory": 80 << 30}
        self.assertEqual(work["visible"][1], {**own, "bus_id": "0000:03:00.0"})

    def test_a_touch_is_no_use(self):
        uses = self.uses(CHOOSE, "count", "touch", "pinned", "3", "touch", "2", *WORK)
        self.assertEqual(uses, [(2, "memory"), (2, "work")])

    def test_what_mpi_does_for_itself_is_no_use(self):
        (self.folder / "main.c").write_text(
            "int take_steps(int, char**);\nint main(int n, char** s) { return take_steps(n, s); }"
        )
        link = (max(SIM.glob("libcudart.so.??")), SIM / "libcuda.so.1")
        for name, expected in (("libsolver.so", [(0, "memory"), (0, "work")]), ("libucp.so.0", [])):
            library = ("-shared", "-fPIC", f"-Wl,-soname,{name}", "-Dmain=take_steps", f"-I{INCLUDE}", "-o", name)
            output_of("gcc", SOURCES / "choose.c", *link, *library, folder=self.folder)
            output_of("gcc", "main.c", name, f"-Wl,-rpath,{self.folder},-rpath-link,{SIM}", folder=self.folder)
            self.assertEqual(self.uses("./a.out", *WORK), expected)

    def test_it_creates_no_context(self):
        self.assertEqual(self.launched("--json=log", CHOOSE, "count", "print-context").stdout, "no context\n")

    def test_a_killed_process_has_it(self):
        self.assertIn((2, "work"), self.uses(CHOOSE, "2", *WORK, "kill", status=-signal.SIGKILL))

    def test_a_late_change_of_device_that_no_hook_sees(self):
        uses = self.uses(CHOOSE, "allocate", "fill-often", "context=3", "allocate", "fill-often")
        self.assertEqual(uses, [(0, "memory"), (0, "work"), (3, "memory"), (3, "work")])

    def test_ranks_that_choose_no_gpu_share_the_first(self):
        for steps in (WORK, ("allocate",), ("launch", "wait"), (*WORK, "kill")):
            (warning,) = self.warnings(lambda rank, steps=steps: (CHOOSE, *steps))
            self.assertRegex(warning["message"], r"^ranks 0-3 share GPU 0 of \S+, while 3 GPUs that they can see lie")
            self.assertEqual((warning["severity"], warning["ranks"]), ("warning", [0, 1, 2, 3]))

    def test_ranks_that_fill_one_gpu_and_are_killed(self):
        self.assertEqual(len(self.warnings(lambda rank: (CHOOSE, "too-much" if rank else "allocate", "kill"))), 1)

    def test_ranks_that_use_the_first_gpu_before_they_choose_their_own(self):
        for before, after in (
            (("touch",), WORK),
            (("allocate",), WORK),
            (WORK, WORK),
            (("managed",), ("launch", "wait")),
        ):
            for ranks in (2, 4):
                steps = lambda rank, before=before, after=after: (CHOOSE, *before, str(rank), *after)  # noqa: E731
                self.assertEqual(self.warnings(steps, ranks), [], before)

    def test_ranks_that_are_killed_before_they_choose(self):
        self.assertEqual(self.warnings(lambda rank: (CHOOSE, "allocate", "kill")), [])

    def test_ranks_that_each_see_one_gpu_or_instance(self):
        for name in ("{}", "MIG-{}", "0"):
            visible = lambda rank, name=name: {"CUDA_VISIBLE_DEVICES": name.format(rank)}  # noqa: E731
            self.assertEqual(self.warnings(lambda rank: (CHOOSE, *WORK), env_of=visible), [], name)

    def test_ranks_whose_first_gpus_differ(self):
        rotated = lambda rank: {"CUDA_VISIBLE_DEVICES": f"{rank},{(rank + 1) % 4}"}  # noqa: E731
        self.assertEqual(self.warnings(lambda rank: (CHOOSE, *WORK), 2, rotated), [])
        (warning,) = self.warnings(lambda rank: (CHOOSE, str(1 - rank), *WORK), 2, rotated)
        self.assertIn("while 2 GPUs that they can see lie idle", warning["message"])

    def test_more_ranks_than_gpus(self):
        self.assertEqual(self.warnings(lambda rank: (CHOOSE, str(rank % 4), *WORK), 6), [])
        self.assertEqual(len(self.warnings(lambda rank: (CHOOSE, str(rank // 2), *WORK), 6)), 1)


class WithTracer(WithoutTracer, TracedTest):
    def test_a_launch_is_work_and_a_wait_is_none(self):
        self.assertEqual(self.uses(CHOOSE, "wait", "1", "launch", "kill", status=-signal.SIGKILL), [(1, "work")])


class Offload(NodeTest):
    def build(self, *flags):
        source = SOURCES / "choose_offload.c"
        output_of("gcc", source, *flags, f"-Wl,-rpath-link,{SIM}", "-o", "program", folder=self.folder)
        return self.folder / "program"

    def check(self, program, advice):
        for path in (f"{SIM}/gomp:{SIM}", f"{SIM}/gomp:{SIM}/tools:{SIM}"):
            env = {"LD_LIBRARY_PATH": path}
            self.assertEqual({use for use in self.uses(program, "2", env=env) if use != (2, "memory")}, {(2, "work")})
            self.assertEqual(self.uses(program, "2", "on-host", env=env), [])
            self.assertEqual(self.warnings(lambda rank: (program, str(rank)), env_of=lambda rank, env=env: env), [])
            (warning,) = self.warnings(lambda rank: (program, "1"), env_of=lambda rank, env=env: env)
            self.assertRegex(warning["fix"], rf"^call {re.escape(advice)} before")

    def with_libgomp(self, flag):
        with open(os.path.realpath(output_of("gcc", "-print-file-name=libgomp.so").strip()), "rb") as library:
            if not re.search(rb"\0nvptx,|,nvptx", library.read()):
                self.skipTest("this libgomp takes no plug-in")
        return self.build(flag, "-foffload=disable")

    def test_openacc(self):
        self.check(self.with_libgomp("-fopenacc"), "acc_set_device_num(N, acc_device_nvidia)")

    def test_openmp(self):
        self.check(self.with_libgomp("-fopenmp"), "omp_set_default_device(N)")

    def test_nvidias_runtime(self):
        self.check(self.build(SIM / "libaccapi.so"), "acc_set_device_num(N, acc_device_nvidia)")


class Jobs(NodeTest):
    def test_the_start_names_the_job_and_counts_the_nodes_ranks(self):
        batch = {"SLURM_JOB_ID": "77"}
        step = {**batch, "SLURM_STEP_ID": "2", "SLURM_PROCID": "1", "SLURM_STEP_NUM_TASKS": "11", "SLURM_NODEID": "0"}
        step["SLURM_STEP_TASKS_PER_NODE"] = "4(x2),3"
        open_mpi = {"OMPI_COMM_WORLD_RANK": "1", "OMPI_COMM_WORLD_LOCAL_SIZE": "2", "PMIX_NAMESPACE": "505"}
        for env, expected in (
            ({}, (None, None)),
            (step, ("77.2", 4)),
            ({**step, "SLURM_NODEID": "1", "PMIX_RANK": "1", "PMIX_NAMESPACE": "slurm.pmix.77.2"}, ("77.2", 4)),
            ({**step, "SLURM_NODEID": "2"}, ("77.2", 3)),
            ({**step, "SLURM_NODEID": "3"}, ("77.2", None)),
            ({**step, "SLURM_STEP_TASKS_PER_NODE": "4(x),3"}, ("77.2", None)),
            (open_mpi, ("505", 2)),
            ({**step, **open_mpi}, ("77.505", 2)),
            ({**step, "PMI_RANK": "1", "PMI_SIZE": "11", "MPI_LOCALNRANKS": "1"}, ("77", 1)),
            ({"PALS_RANKID": "1", "PALS_LOCAL_SIZE": "8", "PALS_APID": "a" * 200}, ("a" * 95, 8)),
        ):
            (start,) = self.records(CHOOSE, "count", kind="start", env=env)
            self.assertEqual((start["job"], start["ranks_on_node"]), expected, env)
