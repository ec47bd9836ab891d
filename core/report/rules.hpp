#pragma once

#include "core/report/finding.hpp"

namespace cusleuth {

struct RuleInfo {
  const char* name;
  Severity severity;
};

inline constexpr RuleInfo rule_table[] = {
#define CUSLEUTH_RULE(identifier, name, severity) {name, Severity::severity},
#include "core/report/rules.def"
#undef CUSLEUTH_RULE
};

inline const char* name_of(Rule rule) { return rule_table[static_cast<int>(rule)].name; }

inline const char* name_of(Severity severity) {
  constexpr const char* names[] = {"note", "warning", "error"};
  return names[static_cast<int>(severity)];
}

inline Severity severity_of(const Finding& finding) {
  return finding.severity.value_or(rule_table[static_cast<int>(finding.rule)].severity);
}

}  // namespace cusleuth
