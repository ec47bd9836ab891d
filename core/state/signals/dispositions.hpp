#pragma once

#include <csignal>

// Puts our handler in front of the program's, which goes on reading back what it installed.
//
// The kernel holds one of many entry points, and each stands for one handler of the program's for good. So there is no
// "current handler" in memory for a vfork child to change, and code that asks the kernel itself can chain to what it
// got.
namespace cusleuth {

using SignalAction = struct sigaction;
using SignalHandler = void (*)(int);

constexpr bool is_fault_signal(int number) { return number == SIGSEGV || number == SIGBUS; }

constexpr bool is_ending_signal(int number) { return number == SIGTERM || number == SIGINT || number == SIGXCPU; }

// Hears of a signal before `handler` gets it, which may be SIG_DFL. Gives false to keep the signal from the program.
// `info` and `context` may be anything, if a handler that chains did not pass them on.
using SignalWatcher = bool (*)(int number, siginfo_t* info, void* context, SignalHandler handler);

// From now on, the program's handlers keep out of signal-safe sections, and the watcher, unless it is null, hears of
// the fault signals.
void watch_signals(SignalWatcher watcher);

// Hears of an ending signal before `handler` gets it. For SIG_DFL it is to take the default action, and is called in
// a signal-safe section too. It must be set before watch_signals.
using EndingWatcher = void (*)(int number, SignalHandler handler);
void watch_ending_signals(EndingWatcher watcher);

// These put our handler in front for one more signal, and take it away, until the program next changes the action.
void stand_before_handler(int number);
void step_aside(int number);

SignalHandler programs_handler(int number);

// Makes the signal end the process as soon as our handler returns.
void take_default_action(int number, siginfo_t* info, bool will_recur);

// These turn what the kernel holds into what the program installed.
SignalHandler as_installed(SignalHandler handler);
void as_installed(SignalAction& action);

// Surrounds a call by which the program changes a signal's action, or only reads it.
class ActionChange {
 public:
  ActionChange(int number, bool only_reads);
  ActionChange(const ActionChange&) = delete;
  ActionChange& operator=(const ActionChange&) = delete;
  ~ActionChange();

 private:
  int number_;
  bool is_needed_;
  bool has_lock_;
};

}  // namespace cusleuth
