#include "core/base/options/table.hpp"
#include "tools/commands.hpp"
#include "tools/doctor/kernels.hpp"
#include "tools/doctor/machine.hpp"
#include "tools/flags.hpp"
#include "tools/help.hpp"
#include "tools/text.hpp"

namespace cusleuth {
namespace {

void sum_up(Checkup& checkup, const Options& options, const TreeFacts& tree, const ProgramFacts& program,
            const TracerFacts& tracer, bool has_twins) {
  const bool is_loaded = tree.has_library && program.is_preloaded;
  const bool is_binary = !program.real_path.empty();
  checkup.heading("What will be seen");
  checkup.outcome(is_loaded, "calls into shared CUDA, math, OpenACC and OpenMP libraries");
  checkup.outcome(is_loaded && tracer.traces, "kernel launches and faults, the driver API, and a static CUDA runtime");
  if (program.gpu.uses_heap || tracer.probes) {
    checkup.outcome(is_loaded && tracer.probes, "failed allocations inside kernels");
  }
  checkup.outcome(is_loaded && !program.has_own_allocator && options.host_heap == Toggle::on,
                  "the bounds of arrays on the host's heap");
  checkup.outcome(is_loaded && tree.reads_dwarf && program.has_lines,
                  is_binary ? "source files and lines" : "source files and lines, of code compiled with -g");
  checkup.outcome(is_loaded && tracer.traces && has_twins, "single accesses inside kernels, with --deep=kernels");
}

}  // namespace

int run_doctor(char** arguments) {
  if (*arguments != nullptr && asks_for_help(*arguments)) answer(help_text("doctor"));
  // The program's own arguments may follow, so that `doctor` can be put into a whole command line.
  const char* name = *take_flags(arguments);
  Checkup checkup;
  const TreeFacts tree = check_tree(checkup);
  Options options;
  for (const Complaint& complaint : read_environment(options)) {
    checkup.add(Checkup::Mark::limit, "variables", complaint.text + " (ignored)");
  }
  const ProgramFacts program = name == nullptr ? ProgramFacts{} : check_program(checkup, name);
  const TracerFacts tracer = check_machine(checkup, options, tree, program);
  const bool has_twins = check_kernels(checkup, program, tracer.capability);
  if (program.can_run) sum_up(checkup, options, tree, program, tracer, has_twins);
  if (name == nullptr) checkup.heading("cusleuth doctor PROGRAM also looks at a program, without running it.");
  answer(checkup.text(), checkup.is_broken() ? 1 : 0);
}

}  // namespace cusleuth
