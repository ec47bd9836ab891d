"""The same programs on Open MPI and on MPICH, neither of which takes device buffers."""

import glob
import os
import re
import shutil
import signal
import subprocess
import unittest

from building import SHARED, BuildingTest, line_of
from debugging import printed, selected_line, under_gdb
from harness import LAUNCHER, SIM, TRACED, needs_tracer
from vendor import MPI_FUNCTIONS
from watchpoints import can_watch

ROUTINES = {function.name for function in MPI_FUNCTIONS}
RECEIVES = {"MPI_Recv", "MPI_Irecv", "MPI_Recv_init"}
ONLY_SENDS = {name for name in ROUTINES if re.fullmatch(r"MPI_I?[sbr]?send(_init)?", name, re.IGNORECASE)}
ROOTED_AT_RECEIVER = {f"MPI_{name}" for name in ("Reduce", "Ireduce", "Gather", "Igather", "Gatherv", "Igatherv")}
ROOTED_AT_SENDER = {f"MPI_{name}" for name in ("Bcast", "Ibcast", "Scatter", "Iscatter", "Scatterv", "Iscatterv")}
BOUNDS, SPACE = "out-of-bounds", "wrong-memory-space"

needs_watchpoints = unittest.skipUnless(can_watch(), "this machine forbids watchpoints")


class Common:
    """A test module must not export a case that has no MPI, so this is a namespace."""

    class Tests(BuildingTest):
        suffix: str
        run_options: tuple[str, ...]
        settings: dict[str, str]
        name: str

        def environment(self, changes=None):
            return super().environment(
                {"HOME": self.folder, "PATH": os.environ["PATH"], **self.settings, **(changes or {})}
            )

        def c(self, name, source, *flags):
            return self.build(name, f"mpicc.{self.suffix}", source, *flags)

        def fortran(self, name, source, *flags):
            return self.build(name, f"mpif90.{self.suffix}", source, "-fallow-argument-mismatch", *flags)

        def cases(self):
            return self.c("cases", "cases.c")

        def job(self, ranks, *command, watched=True):
            shutil.rmtree(self.folder / "logs", ignore_errors=True)
            cusleuth = (LAUNCHER, "--json=logs/%r.jsonl") if watched else ()
            start = (f"mpirun.{self.suffix}", *self.run_options, "-n", str(ranks))
            run = self.plain(*start, *cusleuth, *command, stdin=subprocess.DEVNULL)
            self.assertEqual(run.returncode, 0, run.stderr)
            return run

        def found_on(self, rank):
            return [record for record in self.findings(f"logs/{rank}.jsonl") if "rule" in record]

        def found(self):
            return [record for record in self.findings() if "rule" in record]

        def test_every_routine_is_silent_when_its_buffers_fit(self):
            program = self.c("every_routine", "every_routine.c")
            alone, run = self.job(3, program, "fit", watched=False), self.job(3, program, "fit")
            self.assertEqual(run.stdout, alone.stdout)
            self.assertNotIn("cusleuth", run.stderr)

        def test_every_routine_notices_one_byte(self):
            sending = ROUTINES - RECEIVES
            receiving = ROUTINES - ONLY_SENDS - {"MPI_Sendrecv_replace"}
            off_root = receiving - ROOTED_AT_RECEIVER
            by_rank = {
                "sent": (sending - ROOTED_AT_SENDER, sending, sending - ROOTED_AT_SENDER),
                "received": (
                    off_root - {"MPI_Exscan", "MPI_Iexscan"},
                    receiving - {"MPI_Bcast", "MPI_Ibcast"},
                    off_root,
                ),
            }
            for side, expected in by_rank.items():
                self.job(3, self.c("every_routine", "every_routine.c"), side)
                for rank, routines in enumerate(expected):
                    self.assertEqual({finding["api"] for finding in self.found_on(rank)}, routines, (side, rank))
                    for finding in self.found_on(rank):
                        is_receive = side == "received" and finding["api"] in RECEIVES | {"MPI_Sendrecv"}
                        self.assertEqual(finding["rule"], BOUNDS)
                        self.assertEqual(finding["severity"], "warning" if is_receive else "error")
                        self.assertNotEqual(finding["culprits"], ["recvbuf" if side == "sent" else "sendbuf"])

        def test_odd_but_correct_calls_are_silent(self):
            run = self.job(3, self.cases(), "odd")
            self.assertEqual((run.stdout, "cusleuth" in run.stderr), ("done\n", False), run.stderr)

        def test_types_groups_displacements_and_pools(self):
            self.job(3, self.cases(), "subtle")
            messages = [
                "MPI_Sendrecv reads 24 bytes from sendbuf, which has room for 20",
                "MPI_Reduce_scatter_block reads 24 bytes from recvbuf, which has room for 20",
                "MPI_Allgather writes 16 bytes to recvbuf at offset 8, which has room for 12",
                "MPI_Gather writes 16 bytes to recvbuf, which has room for 12",
                "MPI_Gatherv writes 8 bytes to recvbuf at offset 20, which has room for 4",
                "MPI_Bcast reads 32 bytes from buffer, which has room for 28",
                "MPI_Bcast reads elements spread over 124 bytes from buffer, which has room for 120",
                "MPI_Bcast reads elements spread over 164 bytes from buffer, which has room for 160",
            ]
            self.assertEqual([finding["message"] for finding in self.found_on(0)], messages)
            self.assertEqual(self.found_on(1) + self.found_on(2), [])

        def test_host_arrays_have_bounds_in_a_process_that_uses_a_gpu(self):
            self.launched("--json=findings.json", self.cases(), "host")
            expected = [
                ("error", "reads 36 bytes from sendbuf, which has room for 32", "edge"),
                ("error", "reads 4400 bytes from sendbuf, which has room for", "halo"),
                ("warning", "may write 8000 bytes to recvbuf, which has room for", "halo"),
                ("error", "reads 6000 bytes from sendbuf, which has room for", "halo"),
            ]
            for finding, (severity, words, name) in zip(self.found(), expected, strict=True):
                self.assertEqual((finding["rule"], finding["severity"]), (BOUNDS, severity))
                self.assertIn(words, finding["message"])
                self.assertEqual(finding["variables"][-1]["name"], name)
            self.assertEqual(self.launched(self.cases(), "host-without-gpu").stderr, "")

        def test_a_type_may_join_host_arrays(self):
            self.assertNotIn("cusleuth", self.unchanged(self.cases(), "host-types").stderr)

        def test_trace_and_stats_name_the_buffers(self):
            text = self.launched("--trace=MPI_*", "--stats", self.cases(), "waited").stderr
            self.assertRegex(text, r"trace: MPI_Sendrecv\(sendbuf=0x\w+ <pinned 16>, sendcount=4, .* dest=0, ")
            self.assertRegex(
                text, r"\[\w+: 16 bytes sent\] \[host: 256 bytes received at most\] at cases.c:\d+ in to_self"
            )
            self.assertRegex(text, r" 1 +0 +0.000000  MPI_Sendrecv\n")
            self.assertRegex(text, r" 256 +1  received at most +host, by MPI_Sendrecv at cases.c:\d+ in to_self\n")

        def test_invalid_arguments_give_the_same_errors(self):
            self.assertIn("after 6 errors", self.unchanged(self.cases(), "invalid").stdout)

        @needs_tracer
        def test_a_call_is_a_host_access_under_races(self):
            self.assertEqual(self.launched("--deep=all", self.cases(), "waited", env=TRACED).stderr, "")
            self.assertEqual(self.launched(self.cases(), "unwaited").stderr, "")
            text = self.launched("--deep=races", self.cases(), "unwaited", env=TRACED).stderr
            self.assertRegex(text, r"error.stream-race.*MPI_\w+ reads \w+ on the host, while cudaMemcpyAsync")
            self.assertIn("cudaStreamSynchronize", text)

        def races_in(self, *command):
            """On the first of two ranks."""
            start = (f"mpirun.{self.suffix}", *self.run_options, "-n", "2", LAUNCHER, "--deep=races")
            shutil.rmtree(self.folder / "logs", ignore_errors=True)
            run = self.plain(*start, "--json=logs/%r.jsonl", *command, env=TRACED, stdin=subprocess.DEVNULL)
            self.assertEqual((run.returncode, "note:" in run.stderr), (0, False), run.stderr)
            return [finding["message"] for finding in self.found_on(0)], run.stderr

        @needs_tracer
        @needs_watchpoints
        def test_a_pending_request_owns_its_buffer(self):
            program = self.c("requests", "requests.c")
            self.assertEqual(self.races_in(program, "correct"), ([], ""))
            for case, words in (
                ("load", "host code reads received, while MPI_Irecv may still be writing"),
                ("store", "host code writes sent, while MPI_Isend may still be reading"),
                ("copy", "cudaMemcpy reads received .*while MPI_Irecv"),
                ("send", "MPI_Send reads received .*while MPI_Irecv"),
                ("column", "host code reads received, while MPI_Irecv"),
                ("persistent", "host code reads received, while MPI_Startall"),
            ):
                with self.subTest(case):
                    self.assertEqual(self.races_in(program, case, "fixed"), ([], ""))
                    (message,), text = self.races_in(program, case)
                    self.assertRegex(message, words)
                    self.assertIn(f"--> requests.c:{line_of('requests.c', f'// {case}')} ", text)
                    self.assertIn("MPI_Wait(&request, MPI_STATUS_IGNORE);", text)

        @needs_tracer
        @needs_watchpoints
        def test_a_pending_request_in_each_fortran_binding(self):
            for binding in ("INCLUDE_MPIF", "USE_MPI", "USE_F08"):
                with self.subTest(binding):
                    program = self.fortran(f"requests_{binding}", "requests.F90", f"-D{binding}", "-O0")
                    self.assertEqual(self.races_in(program), ([], ""))
                    (message,), text = self.races_in(program, "early")
                    self.assertIn("host code reads halo, while MPI_Irecv", message)
                    self.assertIn(f"--> requests.F90:{line_of('requests.F90', '! too early')} ", text)

        @needs_tracer
        @needs_watchpoints
        @unittest.skipUnless(glob.glob("/usr/bin/*accel-nvptx-none-gcc*"), "needs GCC's offload compiler")
        def test_directives_and_kernels_meet_a_pending_request(self):
            offload = (
                "-fopenacc",
                "-foffload=nvptx-none",
                "-foffload-options=nvptx-none=-misa=sm_80 -Wa,--no-verify",
                "-no-pie",
            )
            program = self.c("offloaded", "offloaded.c", "-O1", *offload)
            command = ("env", "SIM_LINKER=1", "ACC_DEVICE_TYPE=nvidia", program)
            for case in ("update", "copyin", "construct", "kernel"):
                with self.subTest(case):
                    self.assertEqual(self.races_in(*command, case, "fixed"), ([], ""))
                    (message,), text = self.races_in(*command, case)
                    self.assertRegex(message, "reads .*while MPI_Irecv may still be writing")
                    self.assertIn(f"--> offloaded.c:{line_of('offloaded.c', f'// {case}')} ", text)

        def test_a_fault_in_a_loop(self):
            run = self.launched(self.cases(), "repeats")
            self.assertEqual((run.stdout, run.stderr.count("cusleuth: error")), ("errno 33\ndone\n", 1))
            allocation = f"allocated by cudaMallocManaged at cases.c:{line_of('cases.c', 'cudaMallocManaged')}"
            for words in ("!!!]", "halo", allocation, "1000 times"):
                self.assertIn(words, run.stderr)

        def test_a_device_buffer_has_one_finding_and_the_same_crash(self):
            self.unchanged(self.cases(), "device", rules=[SPACE], status=-signal.SIGSEGV)
            self.assertEqual(self.found()[0]["severity"], "error")
            run = self.launched(self.cases(), "device")
            self.assertRegex(run.stderr, f"(?s)the MPI is {self.name}.*--with-cuda.*MPI has now crashed on device")

        def test_a_freed_buffer(self):
            self.unchanged(self.cases(), "freed", rules=["use-after-free"], status=-signal.SIGSEGV)
            self.assertIn("ended by cudaFree", self.found()[0]["message"])

        def test_what_an_error_does(self):
            run = self.launched("--on-error=refuse", self.cases(), "device")
            self.assertEqual((run.returncode, run.stdout), (0, "refused 1, null request 1\ndone\n"))
            for action, number in (("abort", signal.SIGABRT), ("trap", signal.SIGTRAP)):
                self.assertEqual(self.launched(f"--on-error={action}", self.cases(), "device").returncode, -number)
            (self.folder / "known").write_text("out-of-bounds api=MPI_Sendrecv\n")
            run = self.launched("--on-error=abort", "--suppressions=known", self.cases(), "repeats")
            self.assertEqual(run.returncode, 0, run.stderr)
            self.assertIn("1 suppressed", run.stderr)

        def test_gdb_stops_in_the_callers_frame(self):
            for build, source in ((self.c, "stopped.c"), (self.fortran, "stopped.f90")):
                program = build(source.replace(".", "_"), source, "-O0")
                output = under_gdb(self, ["frame", "print cells", "continue"], program)
                where = f"{source}:{line_of(source, 'MPI_Allreduce')}"
                self.assertEqual((selected_line(output), printed(output)), (where, ["100"]), output)
                self.assertRegex(output, r"(?s)SIGTRAP.*\n#0 .*done\n.*exited normally")

        def test_a_tool_that_stages_device_buffers(self):
            # The name puts its copies among those of MPI itself.
            tool = self.c("libmpi_staging.so", "staging.c", *SHARED)
            linked = self.c("cases_with_tool", "cases.c", tool)
            for program, env in ((self.cases(), {"LD_PRELOAD": tool}), (linked, {})):
                run = self.unchanged(program, "staged", env=env)
                self.assertEqual(run.stdout, f"staging for {program.name}\nlast 4\ndone\n")
            self.unchanged(linked, "staged-overrun", rules=[BOUNDS])
            self.assertEqual(self.found()[0]["api"], "MPI_Sendrecv")

        def test_mpi_outside_the_global_scope(self):
            opener = self.build("open_locally", "gcc", "open_locally.c")
            run = self.launched(opener, "repeats", self.c("cases.so", "cases.c", *SHARED))
            self.assertEqual(run.stdout, "errno 33\ndone\n")
            self.assertRegex(run.stderr, r"error\[out-of-bounds\] MPI_Sendrecv at cases.c.*1000 times")

        def test_each_fortran_binding(self):
            for binding in ("INCLUDE_MPIF", "USE_MPI", "USE_F08"):
                with self.subTest(binding):
                    program = self.fortran(binding, "halo.F90", f"-D{binding}")
                    run = self.job(2, program)
                    self.assertEqual((run.stdout, "cusleuth" in run.stderr), ("12.0\n0\n", False), run.stderr)
                    run = self.job(2, program, "overrun")
                    self.assertEqual(
                        [finding["message"] for finding in self.found_on(0)],
                        [
                            "MPI_Bcast reads 40 bytes from buffer, which has room for 32",
                            "MPI_Reduce_scatter_block reads 80 bytes from recvbuf, which has room for 64",
                            "MPI_Sendrecv may write 72 bytes to recvbuf, which has room for 64",
                        ],
                    )
                    self.assertRegex(
                        run.stderr, f"MPI_Bcast at halo.F90:{line_of('halo.F90', '! broadcast')} .*, 5 times"
                    )
                    self.assertIn(":: edge(", run.stderr)

        def test_a_mapped_array(self):
            program = self.fortran("mapped", "mapped.f90", "-fopenacc", "-foffload=disable")
            env = {"LD_LIBRARY_PATH": f"{SIM}/gomp:{SIM}", "ACC_DEVICE_TYPE": "nvidia"}
            run = self.launched("--on-error=refuse", "--json=findings.json", program, "overrun", env=env)
            if "libgomp: " in run.stderr:
                self.skipTest("this libgomp takes no stand-in device")
            self.assertEqual((run.stdout, [finding["rule"] for finding in self.found()]), ("T\n", [BOUNDS, SPACE]))
            self.assertRegex(run.stderr, r"(?s)reads 808 bytes from buf, which has room for 800.*flux\(100\)")
            self.assertIn("outside host_data", run.stderr)


@unittest.skipUnless(shutil.which("mpicc.openmpi"), "Open MPI is not installed")
class OpenMpi(Common.Tests):
    suffix, name = "openmpi", "Open MPI v"
    run_options = ("--allow-run-as-root", "--oversubscribe", "--bind-to", "none")
    # These spare each process the search for networks, and a lone one its daemon.
    settings = {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader", "OMPI_MCA_ess_singleton_isolated": "1"}  # noqa: RUF012


@unittest.skipUnless(shutil.which("mpicc.mpich"), "MPICH is not installed")
class Mpich(Common.Tests):
    suffix, name = "mpich", "MPICH "
    run_options = ()
    settings = {"UCX_TLS": "self,sm"}  # noqa: RUF012

    def test_a_freed_communicator_raises_one_error(self):
        self.assertRegex(self.unchanged(self.cases(), "freed-communicator").stdout, "after 0 errors\n.* after 1 errors")
