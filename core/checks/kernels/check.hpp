#pragma once

#include "core/operation/operation.hpp"

namespace cusleuth {

// For a wait of our own inside a launch's callback, of which no callback tells.
void note_wait_for_launch(Operation& launch, int status);

// Has the process wait a moment at exit for its unfinished launches, while CUDA still works, and then call `report`.
// It is for after a launch, and any number of them.
void finish_launches_at_exit(void (*report)());

// The last chance to read the probe's counts, for a module or a context that is about to go.
void report_heap_failures();
void forget_context(Word context);

}  // namespace cusleuth
