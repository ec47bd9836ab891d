#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/symbols/variables/assignment.hpp"

// GCC gives each thread its own copy of a scalar that no clause names. A sum into it then touches no memory, and is
// lost, so only the source can show it.
namespace cusleuth {

struct LostSum {
  int line = 0;
  int loop_line = 0;  // of the directive
  variables::Assignment update;
};

// The first scalar that a parallel loop of the construct at that line updates, and uses in no other way. The lines are
// those of Mentions. It looks at 2,000 statements at most, and at none that the preprocessor may leave out.
std::optional<LostSum> lost_sum_in(std::span<const std::string> lines, int line, bool is_fortran);

}  // namespace cusleuth
