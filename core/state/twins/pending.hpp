#pragma once

#include <vector>

#include "core/state/twins/run.hpp"

// The launches of twins that have not been judged yet. What is taken from here has its strays and its ranges, and comes
// in the order of the launches. Any thread may call these.
namespace cusleuth::twins {

// They are one launch's, and are moved from.
void add_pending(std::vector<TwinRun>& runs);

// Whether it is worth looking for launches that are over, though nobody has waited.
bool has_many_pending();

std::vector<TwinRun> take_finished();

// After a fault, with its status, or at a context's end. Only what the twins have posted can be read then.
std::vector<TwinRun> take_all(Context& context, int fault);

}  // namespace cusleuth::twins
