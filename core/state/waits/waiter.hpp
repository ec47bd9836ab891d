#pragma once

#include <sys/types.h>

#include <atomic>

#include "core/base/lock.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/waits/wait.hpp"
#include "core/symbols/stack/code_location.hpp"

namespace cusleuth {

// What one of the program's threads may be waiting in. None is freed: a new thread takes over an ended one's.
struct Waiter {
  // The tracer keeps these. An inner call's start is when the wait began.
  std::atomic<const Function*> drivers_call{nullptr};
  Instant drivers_call_began{};
  std::atomic<const LaunchHeader*> launch{nullptr};  // the latest

  // MPI's hooks do not see a call's end, so only the stack tells whether the latest is in progress.
  std::array<MpiCall, 128> mpi_calls{};
  std::uint64_t mpi_call_count = 0;

  // The call that --hang is timing.
  Lock lock;
  std::optional<Wait> timed;
  std::optional<Instant> polled_at;  // if it is between two queries
  std::chrono::nanoseconds processor_time_at_poll{};
  Instant stopped_for{};  // the part of it in which the whole process stood still

  // What the thread has answered to a roll call.
  std::optional<Wait> answer;
  std::atomic<bool> is_asked{false};

  std::atomic<pid_t> thread{0};  // 0 while it is free
  std::atomic<const ThreadState*> state{nullptr};
  Waiter* next = nullptr;

  // For any thread. They hold for a moment only.
  [[nodiscard]] ThreadState read_state() const;
  [[nodiscard]] std::optional<LaunchHeader> blocking_launch() const;
};

// Gives this thread its waiter, until it ends.
void add_waiter();

// Those that have a thread now.
Waiter* first_waiter();
Waiter* waiter_after(const Waiter& waiter);

void forget_waiters_in_child();

// For a call that is about to be made. It does nothing on a thread that has no waiter.
void note_mpi_call(const MpiCall& call);

// This thread's. Null if it has made none.
const MpiCall* latest_mpi_call();

// The wait that an MPI call of this thread's is, or the user's call of CUDA. Neither has its stack.
Wait wait_in(const MpiCall& call);
Wait wait_in(const Operation& operation);

// The inner frames that belong to a call of CUDA or MPI or to another library, even where that has called the user
// back.
std::span<const LocationId> libraries_part(std::span<const LocationId> stack);

// Where a signal has interrupted this thread. Nothing outside a handler.
std::optional<Wait> interrupted_wait();

}  // namespace cusleuth
