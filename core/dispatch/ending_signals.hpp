#pragma once

#include <sys/types.h>

// SIGTERM, SIGINT and SIGXCPU: says what the process was waiting for, and then lets the signal do what it would have.
namespace cusleuth {

// Before watch_signals.
void watch_for_ending_signals();

// For a kill that has succeeded. Without cusleuth, a process that sends itself a fatal signal gets no further.
void await_own_signal(pid_t target, int signal);

// For exit and its relatives, which a handler of the program's may have called. It does not return if another thread
// is about to end the process by a signal.
void report_waits_at_exit();

}  // namespace cusleuth
