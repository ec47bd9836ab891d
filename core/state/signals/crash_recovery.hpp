#pragma once

#include <chrono>
#include <csignal>

// Runs work in a signal handler, and abandons it if it hangs or crashes. A fault can come while its thread holds any
// lock or has broken the heap, and the program's own crash must still happen.
namespace cusleuth::crash_recovery {

// How run() keeps time. The signal must be one whose handler is surely ours. With 0, no attempt is ever abandoned.
struct Ticks {
  int signal = SIGSEGV;
  std::chrono::milliseconds period{1000};
};

// Runs the work on a stack of our own, with the program's signals held back.
// It does nothing if there is no memory for the stack, or no timer.
void run(void (*work)(void*), void* context, Ticks ticks = {});

// How many ticks an attempt may be blocked, and how many it may take in all.
struct Timeouts {
  int blocked;
  int total;
};

// Tries some work within run(). False if it was abandoned, in which case its destructors have not run. Calls may nest.
bool attempt(Timeouts timeouts, void (*work)(void*), void* context);

template <typename Work>
bool attempt(Timeouts timeouts, Work work) {
  return attempt(
      timeouts, [](void* context) { (*static_cast<Work*>(context))(); }, &work);
}

// Gives true, or does not return, if the signal came to a thread within run().
bool handles_signal(int number, const siginfo_t* info);

// Maps the first stack while there is still memory.
void prepare();

}  // namespace cusleuth::crash_recovery
