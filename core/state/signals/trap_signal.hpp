#pragma once

#include <sys/types.h>
#include <ucontext.h>

#include <optional>

// The signal that tells a thread of a watchpoint's trap, or asks it a question. It is the one by which glibc spreads
// setuid to all threads. A program can neither catch, block nor wait for that, and gdb lets it pass, so the program's
// signals stay as they are.
namespace cusleuth::trap_signal {

inline constexpr int number = 33;

// Gets the descriptor whose watchpoint has trapped. Meanwhile only the thread's own faults can interrupt it.
using Handler = void (*)(int descriptor, ucontext_t& context);

// Stands before glibc's handler, which is there once the process has a second thread. False if it is not.
bool take(Handler handler);

// Has another thread run `answer`, wherever it is. All questions at one time are the same.
bool ask(pid_t thread, void (*answer)());

// For the handler: takes the next trap that is waiting for this thread.
std::optional<int> take_waiting();

}  // namespace cusleuth::trap_signal
