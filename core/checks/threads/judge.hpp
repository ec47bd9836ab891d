#pragma once

#include <string>
#include <vector>

#include "core/checks/twins/bad_access.hpp"

namespace cusleuth {

// Two threads' accesses to one element, with nothing between them, and the mistake that they stand for.
struct ThreadRace {
  enum class Cause : std::uint8_t {
    scratch,       // several threads set the element, and none wants what was there
    accumulation,  // several change what is there
    dependence,    // one sets it, and others read it
  };

  Cause cause = Cause::dependence;
  BadAccess write;
  BadAccess other;
  std::string combiner{};  // of an accumulation, where that is known
};

// One for each array of a watched launch, the earliest first.
std::vector<ThreadRace> thread_races_of(const TwinRun& run);

// For the cold path.
Finding thread_race_finding(const TwinRun& run, const ThreadRace& race);

}  // namespace cusleuth
