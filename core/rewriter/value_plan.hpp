#pragma once

#include <vector>

#include "core/rewriter/hazards.hpp"
#include "core/rewriter/plan.hpp"

// Where a function's values are tested for NaNs and infinities.
//
// A thread notes whether it has taken one in, and which hazards have struck. That needs no branch. Where a value leaves
// its registers, those notes tell one that it has made from one that it only passes on.
namespace cusleuth::ptx {

// Where a NaN or an infinity may come in: the result of a load, or a constant that a predicate chooses.
struct EntryTest {
  int statement = 0;
  std::string value;        // or that predicate
  std::uint32_t bytes = 0;  // 0 for a predicate
  std::uint32_t notes = 0;  // those of a NonFinite that it sets
  int tested_at = none;     // on the cold path of the outlets there; or at once
};

struct PlannedHazard {
  int statement = 0;
  HazardTest test;
  std::uint32_t bit = 0;
  std::uint32_t result_bytes = 0;
};

struct OutletTest {
  int position = 0;   // its value is kept before this statement
  int tested_at = 0;  // and tested before this one, with others
  int statement = 0;
  std::string value;
  std::string base;                 // the register that its site's offset counts from, where it may go to global memory
  std::uint32_t hazards = 0;        // the bits of those that its value follows from
  bool has_choices = false;         // so the result of a hazard may have been dropped
  bool is_made_by_default = false;  // if nothing was taken in, and no hazard has struck
  bool may_be_nan = false;          // by a constant
  std::uint32_t record = 0;
  Outlet outlet;
};

struct ValuePlan {
  std::vector<EntryTest> entries;
  std::vector<PlannedHazard> hazards;
  std::vector<OutletTest> outlets;
  bool shares_untested = false;
  bool has_markers = false;
};

// It adds the outlets' records to the plan.
ValuePlan value_plan_of(const Probed& function, Plan& plan);

}  // namespace cusleuth::ptx
