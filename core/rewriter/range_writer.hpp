#pragma once

#include "core/rewriter/check_parts.hpp"

// The code that adds a check's accesses to their Ranges. It keeps nothing in registers from one check to the next,
// since those would be lost to all the launches that want no ranges.
namespace cusleuth::ptx {

// For a warp in which no lane strays. It goes on at one of the two labels of write_exact_ranges().
void write_quick_ranges(CheckContext& context, Code& code);

void write_exact_ranges(CheckContext& context, Code& code);

}  // namespace cusleuth::ptx
