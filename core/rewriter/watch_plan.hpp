#pragma once

#include <vector>

#include "core/rewriter/plan.hpp"
#include "core/rewriter/probes.hpp"

// Which of a function's accesses a watched launch compares between threads, and what puts threads in order.
namespace cusleuth::ptx {

struct Sync {
  enum class Kind : std::uint8_t {
    warp,
    join,  // of a warp, for which the code has no instruction
    block,
    fork,     // of an OpenMP team, with its join
    unknown,  // some of the block's threads meet, so none are compared with each other from then on
    acquire,  // other blocks may have come first, so this one is not watched from then on
  };

  int statement = 0;
  int position = 0;  // before this one, which is earlier for a call
  int end = 0;       // and after this one
  Kind kind = Kind::warp;
  std::string lanes{};  // the mask of a warp's
};

struct WatchTest {
  int statement = 0;
  MemoryAccess access;
  std::uint32_t record = 0;
  Watch watch;
};

struct WatchPlan {
  std::vector<WatchTest> tests;
  std::vector<Sync> syncs;
  bool are_warps_threads = false;  // as in GCC's OpenMP code, whose lanes all do the same outside a simd loop
};

// It adds the tests' records to the plan.
WatchPlan watch_plan_of(const Probed& function, Plan& plan);

}  // namespace cusleuth::ptx
