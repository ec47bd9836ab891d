#pragma once

#include "core/rewriter/shadows.hpp"

namespace cusleuth::ptx {

// Declares the registers that checks and shadows work with, and sets those that last.
void write_checks_start(Code& code, const Function& function, const Shadows& shadows);

// A thread leaves the hot path if it may stray, or if ranges are wanted. Unless the check is brief, its warp goes
// along.
void write_check(Code& hot, Code& cold, const Surroundings& surroundings, const Function& function, Shadows& shadows,
                 const Check& check);

}  // namespace cusleuth::ptx
