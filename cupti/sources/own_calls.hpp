#pragma once

#include "core/support/errno_keeper.hpp"

namespace cusleuth::tracing {

// Marks the tracer's own work on this thread. The driver calls that it makes raise callbacks too, which are dropped.
class OwnCalls {
 public:
  OwnCalls();
  OwnCalls(const OwnCalls&) = delete;
  OwnCalls& operator=(const OwnCalls&) = delete;
  ~OwnCalls();

  static bool in_progress();

 private:
  ErrnoKeeper errno_keeper_;
};

// CUDA is unusable in a forked child, and a lock may have been held at the fork, so the tracer does nothing there.
void stop_tracing_in_forked_children();
bool in_forked_child();

}  // namespace cusleuth::tracing
