#pragma once

#include <array>
#include <chrono>
#include <ctime>
#include <optional>
#include <span>

#include "core/operation/function.hpp"
#include "core/operation/launch.hpp"
#include "core/symbols/stack/capture.hpp"

namespace cusleuth {

// Time since the machine's start, to some milliseconds. The exact clock would cost several times as much.
using Instant = std::chrono::milliseconds;

inline Instant coarse_now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  return Instant(time.tv_sec * 1000 + time.tv_nsec / 1'000'000);
}

// The other end of an MPI call.
struct Partner {
  enum class Role : std::uint8_t { none, destination, source, root };

  Role role = Role::none;
  int rank = 0;  // in the call's communicator. A negative rank or tag stands for any
  int tag = 0;
};

struct MpiCall {
  const Function* function = nullptr;
  const void* caller = nullptr;
  Instant began{};
  std::array<Partner, 2> partners{};
  // The variable for the request that it makes, or the list of those that it is given.
  std::uintptr_t requests = 0;
  std::uint32_t request_count = 0;
  bool makes_request = false;
  bool ends_requests = false;  // all of them, once it has returned
  bool is_fortran = false;
  std::uint8_t request_bytes = 0;  // of a handle, where it makes one
};

// A call that a thread is in, or the place of a thread that is in none. A signal handler can fill one in.
struct Wait {
  static constexpr std::size_t most_requests = 8;

  const Function* function = nullptr;  // null if only the stack tells
  StackId stack = StackId::none;       // it may start inside the libraries
  std::optional<Instant> since{};
  std::optional<Word> stream{};                   // the key of the one that it waits for
  bool awaits_device = false;                     // the call is of a kind that does
  bool is_poll = false;                           // a series of queries that have all said "not yet"
  bool is_paused = false;                         // its thread's findings are dropped
  std::optional<LaunchHeader> blocking_launch{};  // under CUDA_LAUNCH_BLOCKING, which the timeline has not seen
  std::array<Partner, 2> partners{};
  std::array<MpiCall, most_requests> request_store{};  // the calls that made its requests, latest first
  std::size_t request_count = 0;                       // may be more than are stored

  [[nodiscard]] bool is_in_mpi() const { return function != nullptr && function->library == Library::mpi; }
  [[nodiscard]] std::span<const MpiCall> requests() const {
    return {request_store.data(), std::min(request_count, most_requests)};
  }
};

// Whether the function may wait until the device has done its earlier work.
inline bool may_await_device(const Function& function) {
  const Behaviour& behaviour = function.behaviour;
  const Verb verb = behaviour.step.verb;
  if (is_offload(function.library))
    return behaviour.construct != Construct::routine || behaviour.work == Work::copy ||
           behaviour.queue_use == QueueUse::waits;
  return (verb >= Verb::finishes_stream && verb <= Verb::frees) || behaviour.blocking == Blocking::always ||
         behaviour.blocking == Blocking::for_result;
}

}  // namespace cusleuth
