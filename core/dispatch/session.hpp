#pragma once

#include <atomic>

#include "core/operation/operation.hpp"
#include "core/state/thread_state.hpp"

// The life of cusleuth in one process, from start-up and the first CUDA call on.
namespace cusleuth {

// True until the first call, and afterwards only if calls are being counted.
extern constinit std::atomic<bool> calls_need_attention;

void attend_to_call(Channel channel);

inline void note_call(Channel channel) {
  if (calls_need_attention.load(std::memory_order_relaxed) || this_thread.waiter == nullptr) attend_to_call(channel);
}

// For the library's constructor: takes the options, and arranges for fork and exit.
// `at_first_call` starts the sources that must leave a process without CUDA alone.
void prepare_session(void (*at_first_call)());

// Said at the first CUDA call, so that a process which makes none stays silent.
void tell_when_cuda_is_used(const char* note);

// This process itself, and not its parent.
bool has_made_calls();

}  // namespace cusleuth
