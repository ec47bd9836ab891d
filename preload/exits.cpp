// The ways to end a process.
#include "core/base/signal_safe_section.hpp"
#include "core/dispatch/ending.hpp"
#include "core/dispatch/ending_signals.hpp"
#include "core/state/thread_state.hpp"
#include "preload/next_definition.hpp"

namespace cusleuth {
namespace {

// A handler's exit leaves the call that its signal interrupted, so the calls of the exit handlers are the user's.
void before_exit() {
  report_waits_at_exit();
  if (cusleuth_deferred_signals.has_taken_any) this_thread.abandon_call();
}

int send_signal(auto* next, pid_t target, int signal) {
  const int result = next(target, signal);
  if (result == 0) await_own_signal(target, signal);
  return result;
}

}  // namespace

CUSLEUTH_INTERPOSE(void, exit, (int status), (before_exit(), next(status)))
CUSLEUTH_INTERPOSE(void, _exit, (int status), next(end_at_once(status)))
CUSLEUTH_INTERPOSE(void, _Exit, (int status), next(end_at_once(status)))
CUSLEUTH_INTERPOSE(void, quick_exit, (int status), (note_quick_exit(status), next(status)))
CUSLEUTH_INTERPOSE(int, kill, (pid_t target, int signal), send_signal(next, target, signal))

}  // namespace cusleuth
