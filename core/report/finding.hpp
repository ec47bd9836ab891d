#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/stack/capture.hpp"

namespace cusleuth {

enum class Severity : std::uint8_t { note, warning, error };

enum class Rule : std::uint8_t {
#define CUSLEUTH_RULE(identifier, name, severity) identifier,
#include "core/report/rules.def"
#undef CUSLEUTH_RULE
};

struct ShownArgument {
  std::string name;
  int position = 0;  // from 1
  std::string value;
  std::string note;
};

// Another place that the finding speaks of. The text reads "LABEL at FILE:LINE in PROCEDURE".
struct Site {
  std::string label;
  StackId stack = StackId::none;
};

// For the picture of an access that leaves its allocation.
struct Overrun {
  std::string access;
  std::uint64_t allocation = 0;
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
};

struct Finding {
  Rule rule = Rule::api_error;
  std::optional<Severity> severity;  // where it is not the rule's usual one
  std::string api;
  std::string message;
  std::vector<ShownArgument> arguments;
  std::vector<std::string> culprits;
  std::vector<std::pair<std::string, std::string>> meant;  // the value that makes the call valid, by culprit
  std::optional<Overrun> overrun;
  std::vector<std::string> details;  // facts, a line each
  std::vector<std::string> hints;    // guesses
  std::string fix;
  std::vector<std::string> fix_code;
  std::vector<Site> sites;
  StackId stack = StackId::none;

  // Findings that agree in rule, api, culprits, the user's source line and this are repeats, and only counted.
  std::string identity;
};

}  // namespace cusleuth
