#pragma once

#include <string>

namespace cusleuth {

// The manual's table of functions, in Markdown. A name stands for its _v2, _64, per-thread and legacy spellings too.
std::string functions_table();

}  // namespace cusleuth
