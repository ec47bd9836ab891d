#pragma once

#include "core/base/arch/debugger_traps.hpp"
#include "core/symbols/stack/capture.hpp"

// --on-error=trap under a debugger: it stops in the user's own frame, or says how to get there.
namespace cusleuth::debugger {

// False if the process has no debugger. `finding` is the stack of the finding that it stops for.
bool stop(StackId finding);

// While the debugger shows the user's frame, the hook that has made the finding is set aside.
struct Stop {
  SuspendedCall call;
  const void* caller = nullptr;
};
inline constinit thread_local Stop* current_stop = nullptr;

void resume_if_same_call(const void* caller);

// For a hook that is called inside another. It does not return if this is the stopped call, made again.
inline void resume_if_stopped(const void* caller) {
  if (current_stop != nullptr) [[unlikely]] {
    resume_if_same_call(caller);
  }
}

}  // namespace cusleuth::debugger
