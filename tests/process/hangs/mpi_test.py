"""Waits in Open MPI and MPICH, under --hang and when a signal ends them."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import INCLUDE, LAUNCHER, SIM, ProcessTest, output_of
from waiting import SOURCES, line_at, line_of, records_in, sites_of

WORDS = {
    "recv": "MPI_Recv {} for a message from rank 1 with tag 7",
    "any": "MPI_Recv {} for a message from any rank with any tag",
    "probe": "MPI_Probe {} for a message from rank 1 with tag 7",
    "bcast": "MPI_Bcast {}, with rank 1 as its root",
    "allreduce": "MPI_Allreduce {}",
    "barrier": "MPI_Barrier {}",
    "cart": "MPI_Cart_create {}",
    "waitall": "MPI_Waitall {}",
    "ibarrier": "MPI_Wait {}",
}


class Common:
    """A test module must not export a case that has no MPI, so this is a namespace."""

    class Tests(ProcessTest):
        suffix: str
        run_options: tuple[str, ...] = ()

        @classmethod
        def setUpClass(cls):
            folder = tempfile.TemporaryDirectory()
            cls.addClassCleanup(folder.cleanup)
            cls.c, cls.fortran = Path(folder.name, "c"), Path(folder.name, "fortran")
            flags = ("-g", "-w", f"-I{INCLUDE}", f"-L{SIM}", "-lcudart", f"-Wl,-rpath-link,{SIM}", "-o")
            output_of(f"mpicc.{cls.suffix}", SOURCES / "ranks.c", *flags, cls.c)
            output_of(f"mpif90.{cls.suffix}", SOURCES / "ranks.f90", *flags, cls.fortran)
            cls.mixed = Path(folder.name, "mixed")
            output_of(f"mpicc.{cls.suffix}", "-g", "-c", SOURCES / "solver.c", folder=folder.name)
            output_of(f"mpif90.{cls.suffix}", SOURCES / "mixed.f90", "solver.o", *flags, cls.mixed, folder=folder.name)

        def first_rank(self, *command):
            shutil.rmtree(self.folder / "logs", ignore_errors=True)
            start = (f"mpirun.{self.suffix}", *self.run_options, "-n", "2", LAUNCHER, "--json=logs/%r.jsonl")
            env = {"HOME": self.folder, "PATH": os.environ["PATH"], "UCX_TLS": "self,sm"}
            self.job = self.plain(*start, *command, stdin=subprocess.DEVNULL, env=env)
            # A busy machine may stretch the last wait too.
            return [finding for finding in self.findings("logs/0.jsonl") if finding["api"] != "MPI_Finalize"]

        def check_requests(self, way, finding):
            requests = {
                "waitall": [
                    ("among its requests: MPI_Irecv, a message from rank 1 with tag 7", "// the request"),
                    ("among its requests: MPI_Isend, a message to rank 1 with tag 8", "MPI_Isend(&b, 1, MPI_INT, 1, 8"),
                ]
            }
            expected = [(label, line_of(text, "ranks.c")) for label, text in requests.get(way, [])]
            self.assertEqual(sites_of(finding), expected)
            if way == "recv":
                self.assertEqual(finding["stack"][0]["line"], line_of("// the receive", "ranks.c"))

        def test_a_hang_names_the_call_with_its_peer_and_tag(self):
            for way, words in WORDS.items():
                with self.subTest(way):
                    finding = self.first_rank("--hang=0.4", self.c, way, "900")[-1]
                    self.assertEqual((self.job.returncode, finding["rule"]), (0, "hang"))
                    self.assertRegex(finding["message"], "^" + words.format(r"has waited [\d.]+ s") + "$")
                    self.check_requests(way, finding)

        def test_a_loop_of_tests_is_a_wait(self):
            finding = self.first_rank("--hang=0.4", self.c, "test", "900")[-1]
            self.assertRegex(finding["message"], "MPI_Test has polled .* for a message from rank 1 with tag 7")

        def test_a_rank_that_computes_after_a_call_does_not_hang(self):
            self.assertEqual(self.first_rank("--hang=0.6", self.c, "computing", "1200"), [])

        def test_a_signal_names_the_same(self):
            for way, words in {**WORDS, "unhooked": "MPI_Comm_dup_with_info was waiting"}.items():
                with self.subTest(way):
                    (finding,) = self.first_rank(self.c, way, "400", "killed")
                    waited = words.format(r"had waited [\d.]+ s")
                    self.assertRegex(finding["message"], f"^SIGTERM ended the process while {waited}$")
                    self.check_requests(way, finding)
                    state = records_in(self, "state", "logs/0.jsonl")[-1]
                    self.assertEqual((state["in"], state["call"]), ("call", words.split()[0]))

        def test_a_rank_that_has_left_its_call_is_not_waiting(self):
            self.assertEqual(self.first_rank(self.c, "computing", "400", "killed"), [])

        def test_a_library_in_c_follows_fortran_with_the_same_routine(self):
            finding = self.first_rank("--hang=0.4", self.mixed)[-1]
            self.assertEqual((finding["api"], finding["stack"][0]["function"]), ("MPI_Barrier", "solve"))
            self.assertEqual((self.job.returncode, (self.folder / "result").read_bytes()), (0, b"ab"))

        def test_fortran(self):
            for rule, command in (("hang", ("--hang=0.4", self.fortran)), ("killed", (self.fortran, "killed"))):
                with self.subTest(rule):
                    finding = self.first_rank(*command)[-1]
                    self.assertEqual((finding["rule"], finding["api"]), (rule, "MPI_Waitall"))
                    self.assertEqual(line_at(finding), line_of("mpi_waitall", "ranks.f90"))
                    lines = [line_of(name, "ranks.f90") for name in ("mpi_irecv", "mpi_isend")]
                    self.assertEqual([line for _, line in sites_of(finding)], lines)


@unittest.skipUnless(shutil.which("mpicc.openmpi"), "needs Open MPI")
class OpenMpi(Common.Tests):
    suffix = "openmpi"
    run_options = (
        "--allow-run-as-root",
        "--oversubscribe",
        "--bind-to",
        "none",
        "--mca",
        "btl",
        "self,vader",
        "--mca",
        "pml",
        "ob1",
    )


@unittest.skipUnless(shutil.which("mpicc.mpich"), "needs MPICH")
class Mpich(Common.Tests):
    suffix = "mpich"
