#pragma once

#include <span>

#include "core/state/waits/wait.hpp"

// Asks each thread where it is, by a signal. That costs a running program nothing, but interrupts its system calls, so
// it is only for a process that is ending.
namespace cusleuth {

// With `hold`, the threads stand still after their answers, as if the process had died at once. Otherwise only those
// are asked that may be in a call.
enum class AfterAnswer : std::uint8_t { go_on, hold };

// Fills `waits`, with this thread's first, and gives the part that it has filled. It is for one thread at a time.
std::span<Wait> call_roll(AfterAnswer after, std::span<Wait> waits);

// Waits in a signal handler.
void nap_until(bool (*holds)(), Instant longest);

// For a thread that must not go on, since another is about to end the process. It returns if that has not come about.
inline void stand_still(Instant longest = std::chrono::seconds(2)) {
  nap_until([] { return false; }, longest);
}

}  // namespace cusleuth
