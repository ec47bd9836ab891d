#pragma once

#include <vector>

#include "core/symbols/stack/dwarf_entries.hpp"
#include "core/symbols/variables/variable.hpp"

namespace cusleuth::variables {

// What each byte of a structure holds. Empty for a large one, and where some member leaves that in doubt, as a union, a
// bit field or an array without bounds does.
std::vector<Stored> layout_of(Dwarf_Die record, bool in_fortran);

}  // namespace cusleuth::variables
