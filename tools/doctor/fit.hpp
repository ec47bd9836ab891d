#pragma once

#include <vector>

#include "core/checks/start/misfit.hpp"
#include "tools/doctor/checkup.hpp"
#include "tools/doctor/program.hpp"

namespace cusleuth {

// Says whether the GPUs can run the code of the program and of its math libraries.
void check_fit(Checkup& checkup, const ProgramFacts& program, const std::vector<starting::Gpu>& gpus);

}  // namespace cusleuth
