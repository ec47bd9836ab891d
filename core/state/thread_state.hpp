#pragma once

#include <atomic>
#include <cstdint>

#include "core/symbols/stack/capture.hpp"

namespace cusleuth {

struct Operation;
struct Waiter;

// It changes when the tracer stops. A call that was in progress then gets no second callback.
inline constinit std::atomic<unsigned> tracer_epoch{0};

struct ThreadState {
  // Hooks, callbacks and work of our own that are in progress. Only the outermost is the user's call.
  [[nodiscard]] int depth() const { return hooks + open_callbacks(); }
  [[nodiscard]] int open_callbacks() const {
    return epoch == tracer_epoch.load(std::memory_order_relaxed) ? callbacks : 0;
  }

  // Null outside any call, even one whose second callback never came.
  [[nodiscard]] Operation* users_operation() const { return depth() > 0 ? operation : nullptr; }

  void forget_callbacks(unsigned new_epoch) {
    callbacks = 0;
    heard_callbacks = 0;
    epoch = new_epoch;
  }

  // For a jump or an exception out of the call.
  void abandon_call() { *this = {.waiter = waiter}; }

  int hooks = 0;
  int callbacks = 0;
  unsigned epoch = 0;                    // in which those callbacks began
  bool is_in_own_work = false;           // a check is making CUDA calls, which are no part of the program's order
  unsigned heard_callbacks = 0;          // a bit for each open callback that has an operation
  StackId launch_stack = StackId::none;  // while a launch is in progress
  Operation* operation = nullptr;        // the user's, from its start to its end
  Waiter* waiter = nullptr;              // from its first call on
  std::uint64_t timed_call = 0;          // under --hang, the number of the call in progress. The watchdog reads it
};

inline constinit thread_local ThreadState this_thread;

// While it lives, this thread's CUDA calls are not the user's.
class RecursionGuard {
 public:
  RecursionGuard() : outer_(this_thread.hooks++) {}
  RecursionGuard(const RecursionGuard&) = delete;
  RecursionGuard& operator=(const RecursionGuard&) = delete;
  ~RecursionGuard() { this_thread.hooks = outer_; }

 private:
  int outer_;
};

}  // namespace cusleuth
