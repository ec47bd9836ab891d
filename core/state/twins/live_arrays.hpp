#pragma once

#include "core/state/twins/array_map.hpp"

// Follows the arrays that are alive now. Any thread may call these.
namespace cusleuth::twins {

// The ledger's arrays, with those that only the twins know, and with the arrays of one compute construct. The map is
// the same object until something changes, and its cost follows the changes, and not the number of arrays.
std::shared_ptr<const ArrayMap> live_arrays(std::span<const Region> transient = {});

// Memory that the ledger has no record of: a block that a library got for itself, a variable, or a window. Windows that
// meet become one.
void add_unrecorded(Array array);
void drop_unrecorded(std::uintptr_t start);
void forget_unrecorded();

}  // namespace cusleuth::twins
