#pragma once

#include <optional>

#include "core/operation/operation.hpp"

// One fault gives one finding. What follows from an error is counted under it, and these say which error that is.
namespace cusleuth {

// A directive or an MPI call that was found to misuse an array. Its runtime will go on to make the faulty copy, or
// crash.
struct Cause {
  std::uintptr_t array = 0;  // its start, or the device address of the copy
  const void* caller = nullptr;
  std::optional<Reported> finding;  // nothing while it waits to be reported
};

// Only the latest few are kept.
void blame_array_on(const Operation& operation, std::uintptr_t array, const std::optional<Reported>& finding);

// For a call with an error that runs kernels. Those that it launches may fault.
void blame_kernels_on(const Operation& operation, const Reported& error);

// Whether a kernel is bound to fault after such an error. After an overrun, say, it often runs well.
bool makes_kernels_fault(const Reported& error);

// Whether a kernel's bad address or alignment gives this status.
bool is_bad_access(Status status);

// The error in the call that this thread's launch comes from.
std::optional<Reported> cause_of_launch(StackId stack);

// For the start of each hooked call, and for a wait that has succeeded or a blamed call that has launched nothing.
void forget_blamed_call();
void forget_blamed_kernels();

// The rest is for the cold path.
std::optional<Cause> cause_about(std::uintptr_t array);
std::optional<Cause> latest_cause(Rule rule);

// For a call that was to make a handle or load some code, and has failed. Only the latest few handles are kept.
void blame_creation_on(const Operation& creation);

// The failed creation behind this parameter, if the program has passed on what that left in its variable.
// One that was only a warning, as for want of memory, is none: the first use is the error, and then the cause.
std::optional<Reported> cause_of_handle(const Call& call, int parameter);
void blame_use_on(const Operation& use);

// The failed creation behind any of a failed call's handles, or behind its module or kernel.
std::optional<Reported> failed_creation_behind(const Operation& operation);

// A later call's share in a finding, which counts it.
Reported fold_under(Reported cause);

// From now until the device is reset, failures with a sticky status count under this finding.
void blame_sticky_errors_on(const Reported& cause);

// The same for an error whose call has made a kernel fault, with a line that says so.
void fold_kernel_fault(const Reported& cause, Status status);

// Whether the failure only follows from a finding, under which it is then counted.
bool follows_from_earlier_error(Status status);

// This one may be called anywhere.
void forget_sticky_error();

}  // namespace cusleuth
