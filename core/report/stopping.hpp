#pragma once

#include "core/symbols/stack/capture.hpp"

// --on-error=abort and trap. These run on the program's own stack, so that a debugger shows the call.
namespace cusleuth {

// It gets the finding's stack, and gives false if it has found no debugger to stop for. It is set at start-up.
using DebuggerStop = bool (*)(StackId finding);
void stop_for_debugger_by(DebuggerStop stop);

// For a new finding that fails the run, and then to stop for it.
void owe_stop(StackId finding);
void stop_as_asked();

// For the exit. Findings that are made there, such as leaks, have no call to stop at.
void stop_if_owed();

// A forked child answers only for its own findings.
void forget_owed_stop();

}  // namespace cusleuth
