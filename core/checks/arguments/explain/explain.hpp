#pragma once

#include <cstdint>

#include "core/checks/arguments/repair.hpp"
#include "core/operation/status.hpp"
#include "core/report/finding.hpp"

// Turns what the checks found into words. For the cold path.
namespace cusleuth {

// A call that failed, or an allocation that gave null.
struct Failure {
  const Function* function = nullptr;
  const void* real = nullptr;
  Status status{};
  StackId stack = StackId::none;
  Value bytes = 0;
};

// The latest allocation that failed or gave null. It belongs to the cold path.
inline constinit Failure last_null_allocation;

struct Case {
  const Call& call;
  StackId stack;
  Memory& memory;
  const Failure& last_null_allocation;
};

Finding explain_repairs(const Case& about, const Repairs& repairs);
Finding explain_violation(const Case& about, const Violation& violation, const Verdict& verdict);
Finding explain_wrong_decoder(const Case& about, const Failure& failure);

// The parameter from which on all arguments look like what a caller with too short an interface leaves behind.
std::optional<int> start_of_garbage(const Case& about, const Verdict& verdict);

// These complete a finding that already names the call.
void explain_failure(Finding& finding, const Failure& failure);
void explain_out_of_memory(Finding& finding, const Failure& failure);

// The parts of explain_violation.
void explain_scalar(Finding& finding, const Case& about, const Violation& violation);
void explain_operand(Finding& finding, const Case& about, const Violation& violation);
void explain_pointer_mode(Finding& finding, const Case& about, const Violation& violation);
void explain_misaligned(Finding& finding, const Case& about, const Violation& violation);
void explain_overlap(Finding& finding, const Case& about, const Violation& violation);
void describe_columns(Finding& finding, const Case& about, const Violation& violation, Value room);
void explain_plan_type(Finding& finding, const Case& about, const Violation& violation);
bool hint_at_halved_side(Finding& finding, const Case& about, const Violation& violation, Value room);
void add_size_query(Finding& finding, const Call& call, const Operand& operand);
void explain_wrong_device(Finding& finding, const Case& about, const Violation& violation, const Verdict& verdict);
void explain_lifetime(Finding& finding, const Case& about, const Violation& violation);

}  // namespace cusleuth
