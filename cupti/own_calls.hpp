#pragma once

#include <atomic>
#include <new>

#include "core/base/errno_guard.hpp"
#include "core/base/signal_safe_section.hpp"
#include "core/sources/listener.hpp"

namespace cusleuth::tracing {

// The library's. It is set before any subscription.
inline constinit Listener* listener = nullptr;

inline void tell_note(std::string_view note) { listener->tell("note: " + std::string(note)); }

// Marks the tracer's own work on this thread. The driver calls that it makes raise callbacks too, which are dropped.
class OwnCalls {
 public:
  OwnCalls() {
    thread_depth++;
    in_any_thread++;
  }
  OwnCalls(const OwnCalls&) = delete;
  OwnCalls& operator=(const OwnCalls&) = delete;
  ~OwnCalls() {
    in_any_thread--;
    thread_depth--;
  }

  // Finding a thread's own variable takes a call into the loader, which each callback would pay.
  static bool are_in_progress() { return in_any_thread.load(std::memory_order_relaxed) != 0 && thread_depth != 0; }

 private:
  static inline constinit thread_local int thread_depth = 0;
  static inline constinit std::atomic<int> in_any_thread{0};

  SignalSafeSection section_;
  ErrnoGuard errno_guard_;
};

// CUDA is unusable in a forked child, and a lock may have been held at the fork, so the tracer does nothing there.
inline constinit bool is_forked_child = false;

inline constinit std::atomic<bool> has_run_out_of_memory{false};

// Surrounds the plug-in's work at each entry, as `guarded` does the library's.
template <typename Work>
void serve(Work work) {
  if (is_forked_child || has_run_out_of_memory.load(std::memory_order_relaxed)) return;
  try {
    work();
  } catch (const std::bad_alloc&) {
    has_run_out_of_memory.store(true);
    if (listener != nullptr) listener->out_of_memory();
  }
}

}  // namespace cusleuth::tracing
