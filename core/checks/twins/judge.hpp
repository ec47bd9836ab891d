#pragma once

#include <vector>

#include "core/checks/twins/bad_access.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {

struct JudgedAccess {
  BadAccess access;
  std::uint64_t thread = 0;  // the first that strayed in its group, as layout.hpp numbers them
};

// Tells a launch's faults from the strays that correct kernels make, in the order of the kernel's code. What it learns
// of the latter goes into the launch's history, so that later launches get better bounds.
std::vector<JudgedAccess> judge_strays(const TwinRun& run);

}  // namespace cusleuth
