#pragma once

#include "tools/doctor/checkup.hpp"
#include "tools/doctor/program.hpp"

namespace cusleuth {

// Says which of the program's kernels --deep=kernels can check on a GPU of this compute capability. Zero stands for the
// newest that it was built for. False if it has kernels, and none of them can be checked.
bool check_kernels(Checkup& checkup, const ProgramFacts& program, int capability);

}  // namespace cusleuth
