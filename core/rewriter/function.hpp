#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/rewriter/layout.hpp"
#include "core/rewriter/lowering.hpp"
#include "core/rewriter/plan.hpp"
#include "core/rewriter/value_plan.hpp"
#include "core/rewriter/watch_plan.hpp"

namespace cusleuth::ptx {

// A kernel or a routine on its way into a twin's module.
struct Function {
  Body body;
  Lowered lowered;
  Provenance provenance;
  Plan plan;
  ValuePlan values;
  WatchPlan watches;

  // Where its own lie among those of each twin that reaches it.
  std::uint32_t first_root = 0;
  std::uint32_t first_group = 0;

  [[nodiscard]] bool has_checks() const { return !plan.groups.empty() || !watches.syncs.empty(); }
};

constexpr int first_with_reductions = 80;  // the architecture that brought redux.sync

// What all functions of a twin's module have in common.
struct Surroundings {
  const Module& module;
  const VariableSlots& slots;
  int architecture = 0;
  bool checks_words = false;
  bool watches_threads = false;
};

// The name of a twin's last parameter.
constexpr std::string_view arguments_name = "__cusleuth_arguments";

// A kernel leaves this in shared memory for its routines, whose parameters must stay as they are.
struct RoutineArguments {
  std::uint64_t records = 0;
  TableAddresses table;
  std::uint64_t ranges = 0;
  RangeRows rows;
  ExactArguments exact;
  WatchArguments watch;
  std::uint32_t shared_start = 0;
  std::uint32_t shared_bytes = 0;
};
static_assert(sizeof(RoutineArguments) <= 128);
constexpr std::string_view routine_arguments_name = "__cusleuth_routine_arguments";

// What a kernel does for the functions that it reaches.
struct KernelDuties {
  bool has_checked_routines = false;
  bool needs_shared_bounds = false;
  std::vector<std::pair<std::string, std::uint64_t>> shared_variables;  // with their sizes; 0 for the dynamic part
};

// The body with its checks, between braces.
std::string checked_text(const Surroundings& surroundings, const Function& function, const KernelDuties& duties);

}  // namespace cusleuth::ptx
