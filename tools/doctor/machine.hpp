#pragma once

#include "core/base/options/options.hpp"
#include "tools/doctor/checkup.hpp"
#include "tools/doctor/program.hpp"

namespace cusleuth {

struct TreeFacts {
  bool has_library = false;
  bool has_plug_in = false;
  bool reads_dwarf = false;
};

struct TracerFacts {
  bool traces = false;
  bool probes = false;
  int capability = 0;  // of the first GPU, such as 90
};

// cusleuth's own files.
TreeFacts check_tree(Checkup& checkup);

// The driver, the GPUs and the tracer's libraries, as the program would find them.
TracerFacts check_machine(Checkup& checkup, const Options& options, const TreeFacts& tree, const ProgramFacts& program);

}  // namespace cusleuth
