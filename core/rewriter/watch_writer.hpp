#pragma once

#include "core/rewriter/shadows.hpp"

// The part of a twin that shows each access to the routine of watch_routine.hpp, and counts barriers.
namespace cusleuth::ptx {

void write_watch_start(Code& code, const Function& function, const Shadows& shadows);
void write_watch_probes(Insertions& probes, const Function& function, const Shadows& shadows);

}  // namespace cusleuth::ptx
