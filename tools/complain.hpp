#pragma once

#include <cstdio>
#include <string>

#include "core/report/escape.hpp"

namespace cusleuth {

// Not fmt::print, which in a build with assertions aborts when standard error is closed.
inline void complain(const std::string& message) { std::fprintf(stderr, "cusleuth: %s\n", printable(message).c_str()); }

}  // namespace cusleuth
