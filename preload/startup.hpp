#pragma once

namespace cusleuth {

// Runs once: from our constructor, or from the first hook if a linked library's constructor calls CUDA before that.
void start_up();

// What our dlclose does.
int close_library(void* handle);

}  // namespace cusleuth
