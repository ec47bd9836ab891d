#include "core/rewriter/hazards.hpp"

#include <algorithm>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

// The library's logarithm of a bad argument is that times infinity, plus infinity.
bool is_bad_logarithm(const Constants& constants, const Statement& statement) {
  return verb_of(statement) == "fma" && statement.operands.size() == 4 &&
         constants.special(statement.operands[2], 0) == Special::infinity &&
         constants.special(statement.operands[3], 0) == Special::infinity;
}

template <typename Test>
bool follows(const Probed& function, int at, int reach, Test test) {
  const auto statements = function.body.statements.begin();
  return !function.is_from_gcc() && std::any_of(statements + std::max(at - reach, 0), statements + at, test);
}

// A power in single precision overflows from this exponent on.
bool is_powers_limit(const Statement& statement) {
  return statement.name == "setp.gt.f32" && !statement.operands.empty() &&
         statement.operands.back().front().text == "0f43180000";
}

// The library's power gives its own NaN, soon after it has done the work or asked whether the exponent is whole.
bool is_bad_power(const Probed& function, int at) {
  constexpr int reach = 40;
  const Statement& statement = function.body.statements[at];
  return is_among(verb_of(statement), {"mov", "selp"}) && statement.operands.size() > 1 &&
         is_among(statement.operands[1].front().text, {"0f7FFFFFFF", "0dFFF8000000000000"}) &&
         follows(function, at, reach, [](const Statement& earlier) {
           const Term* callee = callee_of(earlier);
           return is_powers_limit(earlier) || (callee != nullptr && has_part(callee->text, "accurate_pow")) ||
                  is_among(earlier.name, {"cvt.rzi.f32.f32", "cvt.rmi.f32.f32", "cvt.rzi.f64.f64"});
         });
}

}  // namespace

std::vector<HazardTest> hazards_at(const Probed& function, const Constants& constants, const RealStep& step, int at) {
  using enum Hazard::Kind;
  const Statement& statement = function.body.statements[at];
  const std::string_view verb = verb_of(statement);
  if (step.routine != nullptr) return {{routine}};
  if (step.inputs.empty() || step.input_bytes == 0) return {};
  if (is_bad_power(function, at)) {
    if (verb == "mov" || statement.operands.size() != 4) return {{power_of_negative}};
    return {{power_of_negative, {{"", text_of(statement.operands[3])}}}};
  }
  const auto is = [&](const char* comparison, const Operand& operand) {
    const char* flush = has_suffix(statement, "ftz") && step.input_bytes == 4 ? ".ftz" : "";
    return HazardTest::Condition{fmt::format("{}{}.f{}", comparison, flush, 8 * step.input_bytes), text_of(operand)};
  };
  const Operand& first = step.inputs.front();
  const Operand& last = step.inputs.back();
  if (verb == "div" && !constants.has(last))
    return {{zero_by_zero, {is("eq", last), is("eq", first)}}, {by_zero, {is("eq", last), is("ne", first)}}};
  if (verb == "rcp") return {{by_zero, {is("eq", first)}}};
  if (verb == "sqrt") return {{root_of_negative, {is("lt", first)}}};
  if (verb == "rsqrt") return {{root_of_negative, {is("lt", first)}}, {by_zero, {is("eq", first)}}};
  if (verb == "lg2" || is_bad_logarithm(constants, statement))
    return {{logarithm_of_negative, {is("lt", first)}}, {logarithm_of_zero, {is("eq", first)}}};
  return {};
}

bool is_library_constant(const Probed& function, const Constants& constants, int at) {
  constexpr int reach = 7;
  return is_bad_power(function, at) ||
         follows(function, at, reach, [&](const Statement& earlier) { return is_bad_logarithm(constants, earlier); }) ||
         follows(function, std::min(at + reach / 2, function.statement_count()), reach, is_powers_limit);
}

}  // namespace cusleuth::ptx
