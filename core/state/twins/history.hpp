#pragma once

#include "core/state/twins/run.hpp"

// What a launch that is over teaches about its roots, so that later ones from the same stack get better bounds.
namespace cusleuth::twins {

void ask_for_ranges(const TwinRun& run);

// A root that is used for several arrays gets a window around them all.
void learn_alias(const TwinRun& run, std::uintptr_t root, Alias alias);

// For addresses of no array that were touched without a fault: the device's heap, or the host's memory on a GPU that
// reaches it. False if they cannot all be that.
bool learn_window(const TwinRun& run, const Run& touched);

// Which roots were used for the arrays that they stand for. A later launch may have no ranges to show it.
void learn_direct_roots(const TwinRun& run);
DirectUse direct_use_of(const TwinRun& run, std::uint32_t root);

}  // namespace cusleuth::twins
