#include "core/report/stopping.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "core/base/options/current.hpp"

namespace cusleuth {
namespace {

constinit std::atomic<bool> is_stop_owed{false};
constinit thread_local StackId latest_finding = StackId::none;
constinit DebuggerStop stop_for_debugger = nullptr;

}  // namespace

void stop_for_debugger_by(DebuggerStop stop) { stop_for_debugger = stop; }

void owe_stop(StackId finding) {
  latest_finding = finding;
  is_stop_owed.store(options().on_error == OnError::abort || options().on_error == OnError::trap);
}

void stop_as_asked() {
  forget_owed_stop();
  if (options().on_error == OnError::abort) std::abort();
  if (options().on_error != OnError::trap) return;
  if (stop_for_debugger == nullptr || !stop_for_debugger(latest_finding)) std::raise(SIGTRAP);
}

void stop_if_owed() {
  if (!is_stop_owed.load()) return;
  // The program has finished, so its output is whole.
  std::fflush(stdout);
  stop_as_asked();
}

void forget_owed_stop() { is_stop_owed.store(false); }

}  // namespace cusleuth
