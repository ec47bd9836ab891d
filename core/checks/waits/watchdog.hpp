#pragma once

#include "core/operation/operation.hpp"
#include "core/state/waits/wait.hpp"

// --hang: a thread of ours reports each wait that lasts too long. It sends no signal, and calls neither CUDA nor MPI.
namespace cusleuth::waits {

// Set at start-up.
inline constinit bool are_timed = false;

// These surround the user's call. One that is made inside a timed MPI call does not count.
void begin_timing(const Operation& operation);
void end_timing(const Operation& operation);

// `says_not_yet` is for a query whose answer lets the wait go on.
void begin_timing(const MpiCall& call, bool is_query);
void end_timing(const MpiCall& call, bool says_not_yet);

void forget_watchdog_in_child();

}  // namespace cusleuth::waits
