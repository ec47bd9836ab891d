"""The examples in docs/rules.md are true: each wrong one gives its rule, and each right one is silent."""

import json
import os
import re
import shutil

from building import BuildingTest, stand_in
from harness import LAUNCHER, SIM, SOURCE, TRACED, needs_tracer

SECTION = re.compile(r"^## ([a-z-]+)\n(?:(?!^## ).)*?```diff (\w+)\n(.*?)```", re.DOTALL | re.MULTILINE)
EXAMPLES = SECTION.findall((SOURCE / "docs/rules.md").read_text())

FLAGS = {
    "leak": ["--leaks"],
    "stream-race": ["--deep=races"],
    "kernel-race": ["--deep=threads"],
    "first-nan": ["--deep=nans"],
    "diverged": ["--against=right.record"],
    "never-written": ["--deep=unwritten"],
    "stale-copy": ["--deep=stale"],
}
ENVIRONMENTS = {
    "wrong-device": {"SIM_DEVICES": "2"},
    "stale-copy": {"LD_LIBRARY_PATH": f"{SIM}/gomp:{SIM}", "ACC_DEVICE_TYPE": "nvidia"},
    "stream-race": TRACED,
}
# Its example needs a failure to decode.
IN_BOTH = {"wrong-error-decoder": ["api-error"]}

FORTRAN = """
program examples
  use gpu_interfaces
  implicit none
  type(c_ptr) :: handle, x, y, z, p
  integer :: status
  character(80) :: which
  call get_command_argument(1, which)
  status = cublasCreate(handle)
  status = cudaMalloc(x, 800_c_size_t) + cudaMalloc(y, 800_c_size_t) + cudaMalloc(z, 800_c_size_t)
  status = cudaMemset(x, 0, 800_c_size_t) + cudaMemset(y, 0, 800_c_size_t) + cudaMemset(z, 0, 800_c_size_t)
  select case (which)
{cases}
  case default
    stop 9
  end select
  if (index(which, 'leak') > 0) status = cudaFree(x) + cudaFree(y) + cudaFree(z) + cublasDestroy(handle)
end program
"""

TWO_RANKS = """#include <mpi.h>
int cudaFree(void*);
int main(void) {{
  MPI_Comm world = MPI_COMM_WORLD;
  int rank;
  MPI_Init(0, 0), MPI_Comm_rank(world, &rank), cudaFree(0);
{lines}
  return MPI_Finalize();
}}
"""


def versions(language):
    """Gives the rule, whether this is its wrong version, a name for that, and its lines."""
    for rule, its_language, diff in EXAMPLES:
        for side, left_out in (("wrong", "+"), ("right", "-")):
            lines = [line[1:] for line in diff.splitlines() if not line.startswith(left_out)]
            if its_language == language:
                yield rule, side == "wrong", f"{side}_{rule.replace('-', '_')}", lines


class Examples(BuildingTest):
    def rules_of_two_ranks(self, program, name):
        for rank in "01":
            env = {"SIM_DEVICES": "2", "SLURM_PROCID": rank, "SLURM_LOCALID": rank, "SLURM_STEP_NUM_TASKS": "2"}
            self.launched(f"--json={name}/%r.json", program, name, env=env)
        return [fault["rule"] for fault in json.loads(self.launched("report", "--format=json", name).stdout)["faults"]]

    def assert_true_to_their_rules(self, language, program, env):
        for rule, is_wrong, name, _ in versions(language):
            with self.subTest(name):
                if rule == "shared-gpu":
                    self.assertEqual(self.rules_of_two_ranks(program, name), [rule] * is_wrong)
                    continue
                flags = [f"--json={name}.json", *FLAGS.get(rule, [])]
                run = self.launched(*flags, program, name, env={**env, **ENVIRONMENTS.get(rule, {})})
                found = [finding["rule"] for finding in self.findings(f"{name}.json")]
                self.assertEqual(found, IN_BOTH.get(rule, []) + [rule] * is_wrong, run.stderr)
                if not is_wrong:
                    self.assertEqual(run.returncode, 0, run.stderr)

    def test_languages(self):
        self.assertEqual({language for _, language, _ in EXAMPLES}, {"fortran", "cuda", "sh", "c"})

    def test_build_commands(self):
        nvcc = shutil.which(os.environ["NVCC"]) or self.skipTest("needs nvcc")
        for _, is_wrong, _, (command,) in versions("sh"):
            source = "__global__ void work() {}\nint main() { work<<<1, 1>>>(); }\n"
            program = self.build("solver", source, *command.split()[1:-1], ending="cu", compiler=nvcc)
            self.assertEqual(self.launched("doctor", program).returncode, int(is_wrong), command)

    @needs_tracer
    def test_fortran(self):
        cases = [
            "\n".join([f"case ('{name}')", "block", *lines, "end block"]) for *_, name, lines in versions("fortran")
        ]
        source = self.launched("interface", "--all").stdout + FORTRAN.format(cases="\n".join(cases))
        flags = ["-g", "-fopenacc", "-foffload=disable", stand_in("libcublas"), stand_in("libcudart")]
        program = self.build("examples", source, *flags, ending="f90", compiler=os.environ["FORTRAN_COMPILER"])
        self.launched("--record=right.record", program, "right_diverged")
        self.assert_true_to_their_rules("fortran", program, {"ACC_DEVICE_TYPE": "host"})

    def test_two_ranks(self):
        compiler = shutil.which("mpicc.mpich") or self.skipTest("needs MPICH")
        for rule, is_wrong, name, lines in versions("c"):
            with self.subTest(name):
                source = TWO_RANKS.format(lines="\n".join(lines))
                program = self.build(name, source, stand_in("libcudart"), compiler=compiler)
                option = "--hang=1" if rule == "hang" else "--hang=0"
                start = ("mpirun.mpich", "-n", "2", "timeout", "3", LAUNCHER, option, f"--json={name}.%r.json")
                run = self.plain(*start, program, env={"UCX_TLS": "self,sm"})
                found = [finding["rule"] for finding in self.findings(f"{name}.0.json")]
                self.assertEqual((found[:1], run.returncode != 0), ([rule] * is_wrong, is_wrong), run.stderr)

    def test_cuda(self):
        if not shutil.which(os.environ["NVCC"]):
            self.skipTest("needs nvcc")
        source, calls = "#include <cstring>\n", ""
        for *_, name, lines in versions("cuda"):
            kernels = "\n".join(line for line in lines if line.startswith("__global__"))
            statements = "\n".join(line for line in lines if not line.startswith("__global__"))
            source += f"namespace {name} {{\n{kernels}\nvoid run() {{\n{statements}\n}}\n}}\n"
            calls += f'if (!strcmp(words[1], "{name}")) return {name}::run(), 0;\n'
        source += f"int main(int, char** words) {{\n{calls}return 9;\n}}\n"
        program = self.build("examples", source, "-G", "-arch=sm_80", ending="cu", compiler=os.environ["NVCC"])
        if not os.path.exists("/dev/nvidiactl"):
            self.skipTest("they compile, but need a GPU to run")
        env = {name: os.environ.get(name, "") for name in ("PATH", "LD_LIBRARY_PATH", "CUDA_HOME")}
        self.assert_true_to_their_rules("cuda", program, env)
