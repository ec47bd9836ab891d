#pragma once

#include <string>

#include "core/report/finding.hpp"

// For the cold path.
namespace cusleuth {

// Changes only with a change that an older reader would misread. New fields are none.
constexpr int json_schema = 1;

std::string as_text(const Finding& finding, bool coloured);
std::string as_json_line(const Finding& finding);

}  // namespace cusleuth
