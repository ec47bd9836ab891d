#pragma once

#include <string>
#include <vector>

#include "core/checks/twins/bad_access.hpp"

namespace cusleuth {

// Two threads' accesses to one element, with nothing between them, and what else is known of that variable's races.
struct ThreadRace {
  BadAccess write;
  BadAccess other;
  bool has_several_writers = false;
  bool is_real = false;
  std::vector<const ptx::Site*> setters{};  // the stores that are not seen to use the old value
  std::string combiner{};                   // of one that is
  bool shares_line = false;                 // it is a scalar's store, which the compiler has moved to an array's line
};

// One for each array of a watched launch, the earliest first.
std::vector<ThreadRace> thread_races_of(const TwinRun& run);

// For the cold path.
Finding thread_race_finding(const TwinRun& run, const ThreadRace& race);

// The same for the sum that the launch's construct loses, if it has one. See lost_sums.hpp.
std::optional<Finding> lost_sum_finding(const TwinRun& run);

}  // namespace cusleuth
