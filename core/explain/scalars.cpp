// bad-dimension and bad-enum, and the choice of the explanation for any violation.
#include <fmt/format.h>

#include "core/explain/explain.hpp"
#include "core/explain/words.hpp"

namespace cusleuth {
namespace {

std::string choices_of(const Parameter& parameter) {
  std::vector<std::string> names;
  if (parameter.role == Role::flags) names.emplace_back("0");
  for (const Choice& choice : parameter.choices) names.push_back(fmt::format("{} ({})", choice.name, choice.value));
  return listed(names, "or");
}

void explain_bound(Finding& finding, const Call& call, const Violation& violation) {
  const Function& function = *call.function;
  const Parameter& parameter = function.parameters[violation.parameter];
  const Value value = call.values[violation.parameter];
  for (const Bound& bound : function.bounds) {
    if (bound.parameter != violation.parameter) continue;
    finding.message = fmt::format("{} was given {} for {}, which must be at least {} = {}", function.name, value,
                                  named(function, violation.parameter), bound.text, violation.wanted);
  }
  const std::string_view name = parameter.name;
  const bool is_pitch = name.ends_with("itch");
  for (const Value element : {2, 4, 8, 16}) {
    if (!is_pitch || value <= 0 || value * element < violation.wanted) continue;
    finding.hints.push_back(fmt::format("a pitch counts bytes: is {} in elements? With {} bytes each, that makes {}",
                                        name, element, value * element));
    break;
  }
  const char* meaning = is_pitch ? "the bytes from one row's start to the next" : "the array's declared first extent";
  finding.fix = name.ends_with("ysize") ? fmt::format("set {} to the rows in each slice of the array", name)
                                        : fmt::format("pass {} as {}, at least {}", meaning, name, violation.wanted);
}

}  // namespace

void explain_scalar(Finding& finding, const Case& about, const Violation& violation) {
  const Function& function = *about.call.function;
  const Parameter& parameter = function.parameters[violation.parameter];
  const Value value = about.call.values[violation.parameter];
  const std::string given =
      fmt::format("{} was given {} for {}", function.name, value, named(function, violation.parameter));
  if (violation.fault == Fault::below_bound) {
    finding.rule = Rule::bad_dimension;
    explain_bound(finding, about.call, violation);
  } else if (violation.fault == Fault::too_small) {
    finding.rule = Rule::bad_dimension;
    finding.message =
        fmt::format("{}, which must {}", given, parameter.minimum > 0 ? "be positive" : "not be negative");
    finding.fix = fmt::format("check how {} is computed, and that the interface declares it {}, value", parameter.name,
                              parameter.fortran_type);
  } else {
    finding.rule = Rule::bad_enum;
    finding.message =
        fmt::format("{}, which is none of its {}", given, parameter.role == Role::flags ? "flags" : "values");
    finding.fix = fmt::format("pass {}", choices_of(parameter));
  }
}

Finding explain_violation(const Case& about, const Violation& violation, const Verdict& verdict) {
  const auto explain_one = [&](Finding& finding, const Violation& one) {
    if (one.fault <= Fault::odd_number) return explain_scalar(finding, about, one);
    if (one.fault < Fault::freed_again) return explain_operand(finding, about, one);
    explain_lifetime(finding, about, one);
  };
  const Function& function = *about.call.function;
  Finding finding = finding_about(about.call, about.stack, about.locator);
  finding.culprits.emplace_back(function.parameters[violation.parameter].name);
  explain_one(finding, violation);
  if (violation.certainty == Certainty::tolerated) finding.severity = Severity::warning;

  for (const Violation& other : verdict.all()) {
    if (other.parameter == violation.parameter || other.certainty != Certainty::definite) continue;
    Finding besides = finding_about(about.call, about.stack, about.locator);
    besides.culprits.emplace_back();
    explain_one(besides, other);
    finding.details.push_back("also: " + besides.message);
    finding.culprits.emplace_back(function.parameters[other.parameter].name);
  }
  return finding;
}

}  // namespace cusleuth
