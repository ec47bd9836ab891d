#pragma once

#include "core/base/arch/save_and_jump.hpp"
#include "preload/hook.hpp"
#include "preload/lookups.hpp"

// The hooks that look at a call and then jump to the real function. A compute construct launches kernels or runs the
// user's code, and MPI runs reductions and CUDA calls of its own, so no frame of ours may stay around either. A
// profiler sees the program as its caller too.
#define CUSLEUTH_LOOK_AHEAD(name, number) \
  CUSLEUTH_SAVE_AND_JUMP(CUSLEUTH_HOOK_SECTION, name, cusleuth_look_ahead, number)

namespace cusleuth {

// What a hook jumps to when it has made the call itself.
const void* jump_that_returns(Word result);

// The generator defines these, in the order of their numbers.
extern constinit Hook look_ahead_hooks[];

}  // namespace cusleuth
