// What a cuFFT plan, or the answer to a size query, adds to a finding.
#include <fmt/format.h>

#include "core/explain/explain.hpp"
#include "core/explain/words.hpp"
#include "core/ledger/facts.hpp"
#include "core/ledger/ledger.hpp"
#include "functions.hpp"

namespace cusleuth {
namespace {

constexpr int plan_parameter = 0;
constexpr int input_parameter = 1;
constexpr int output_parameter = 2;

// "R2C", from cufftXtExec's entry, which takes every type.
std::string_view transform_name(Value type) {
  for (const Parameter& parameter : api::the_cufftXtExec.parameters) {
    for (const Choice& choice : parameter.choices) {
      if (choice.value == type && type != 0) return std::string_view(choice.name).substr(sizeof "CUFFT");
    }
  }
  return "";
}

}  // namespace

void explain_plan_type(Finding& finding, const Case& about, const Violation& violation) {
  const std::string_view made = transform_name(about.call.values[violation.parameter]);
  const char* wanted = about.call.function->parameters[violation.parameter].choices.front().name;
  finding.rule = Rule::bad_enum;
  finding.message = fmt::format("{} was given a plan of type CUFFT_{}", about.call.function->name, made);
  for (auto& argument : finding.arguments) {
    if (argument.name == finding.culprits.front()) argument.value = fmt::format("CUFFT_{}", made);
  }
  add_history(finding, {Space::host, ledger.find(Table::handles, about.call.handle(plan_parameter)), {}});
  finding.fix = fmt::format("execute it with cufftExec{}, or make the plan with {}", made, wanted);
}

bool hint_at_halved_side(Finding& finding, const Case& about, const Violation& violation, Value room) {
  const Call& call = about.call;
  if (call.function->library != Library::cufft || call.function->parameters[plan_parameter].kind != Kind::plan ||
      call.function->parameters[plan_parameter].role != Role::handle)
    return false;
  const std::string_view type = transform_name(facts.field(call.handle(plan_parameter), field::plan::type));
  if (type.empty() || type.front() == type.back()) return false;
  const bool is_forward = type.front() == 'R' || type.front() == 'D';
  const Value points = facts.field(call.handle(plan_parameter), field::plan::points);
  const Value kept = points / 2 + 1;
  const bool lacks_one_a_row = room >= call.bytes(*violation.operand) / kept * (kept - 1);
  if (violation.parameter != (is_forward ? output_parameter : input_parameter) || !lacks_one_a_row) return false;
  finding.hints.push_back(
      call.values[input_parameter] == call.values[output_parameter]
          ? fmt::format("in place, each row of {} reals must be padded to 2*(n/2+1) = {}", points, 2 * kept)
          : fmt::format("each row of {} reals has n/2+1 = {} complex values, and a row is the plan's last dimension, "
                        "which is Fortran's first",
                        points, kept));
  return true;
}

void add_size_query(Finding& finding, const Call& call, const Operand& operand) {
  if (operand.query == nullptr) return;
  const Fact answer = facts.answer(operand.query(call.values.data()));
  if (answer.set_by == nullptr || answer.value == 0) return;
  finding.sites.push_back(
      {fmt::format("the size {} was returned by {}", answer.value, answer.set_by->name), answer.stack});
}

}  // namespace cusleuth
