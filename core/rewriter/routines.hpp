#pragma once

#include <string>
#include <string_view>

#include "core/rewriter/code.hpp"

// The device code that all twins of a module share.
namespace cusleuth::ptx {

// (records, group, root, base): notes a stray, and returns once its group's Post is safe from a fault.
constexpr std::string_view stray_routine = "__cusleuth_stray";

// (table, root): gives the address of the root's Bounds.
constexpr std::string_view search_routine = "__cusleuth_search";

// (range, start, end): widens a Range.
constexpr std::string_view widen_routine = "__cusleuth_widen";

// Those of them that the text calls.
std::string routines_for(std::string_view text, bool has_clusters);

}  // namespace cusleuth::ptx
