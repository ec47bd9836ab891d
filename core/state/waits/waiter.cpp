#include "core/state/waits/waiter.hpp"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/base/addresses.hpp"
#include "core/base/host_memory.hpp"
#include "core/operation/operation.hpp"
#include "core/state/tracer.hpp"
#include "core/symbols/stack/device_frames.hpp"

namespace cusleuth {
namespace {

constinit std::atomic<Waiter*> waiters{nullptr};

void free_waiter(void* /*unused*/) {
  Waiter* waiter = std::exchange(this_thread.waiter, nullptr);
  if (waiter == nullptr) return;
  const std::lock_guard guard(waiter->lock);
  waiter->timed.reset();
  waiter->drivers_call = nullptr;
  waiter->launch = nullptr;
  waiter->mpi_call_count = 0;
  waiter->thread = 0;
}

Waiter* take_waiter() {
  for (Waiter* waiter = waiters.load(); waiter != nullptr; waiter = waiter->next) {
    if (pid_t none = 0; waiter->thread.compare_exchange_strong(none, gettid())) return waiter;
  }
  auto* waiter = new Waiter;
  waiter->thread = gettid();
  waiter->next = waiters.load();
  while (!waiters.compare_exchange_weak(waiter->next, waiter)) {
  }
  return waiter;
}

Waiter* taken_from(Waiter* waiter) {
  while (waiter != nullptr && waiter->thread == 0) waiter = waiter->next;
  return waiter;
}

// Age 0 is the latest. Null past the oldest.
const MpiCall* recent_call(std::uint64_t age) {
  const Waiter* waiter = this_thread.waiter;
  if (waiter == nullptr || age >= std::min<std::uint64_t>(waiter->mpi_call_count, waiter->mpi_calls.size()))
    return nullptr;
  return &waiter->mpi_calls[(waiter->mpi_call_count - 1 - age) % waiter->mpi_calls.size()];
}

bool lists(const MpiCall& call, const MpiCall& maker) {
  return maker.requests - call.requests < std::uint64_t{call.request_count} * maker.request_bytes;
}

// Whether a later call has ended the request, or has used its variable for another.
bool is_superseded(const MpiCall& maker, std::uint64_t age, std::uint64_t first_age) {
  while (age-- > first_age) {
    const MpiCall& later = *recent_call(age);
    const bool is_persistent = maker.function->mpi->mode == mpi::Mode::persistent;
    if ((later.makes_request || (later.ends_requests && !is_persistent)) && lists(later, maker)) return true;
  }
  return false;
}

// The frames from the first signal's on, and so none of a handler's.
std::span<const LocationId> interrupted_frames() {
  const std::span<const LocationId> ids = locations_of(capture_stack(nullptr));
  const auto last = std::find_if(ids.rbegin(), ids.rend(), [](LocationId id) { return locations[id].interrupted; });
  return ids.last(last == ids.rend() ? 0 : last - ids.rbegin() + 1);
}

}  // namespace

ThreadState Waiter::read_state() const { return read_host<ThreadState>(number(state.load())).value_or(ThreadState{}); }

std::optional<LaunchHeader> Waiter::blocking_launch() const {
  const Function* call = drivers_call.load();
  if (call == nullptr || call->behaviour.launch == LaunchForm::none || !attached_tracer.load()->launches_block)
    return std::nullopt;
  const std::optional<LaunchHeader> header = read_host<LaunchHeader>(number(launch.load()));
  return header && (header->kernel != nullptr || header->graph != nullptr) ? header : std::nullopt;
}

void add_waiter() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, free_waiter);
    return made;
  }();
  Waiter* waiter = take_waiter();
  waiter->state = &this_thread;
  pthread_setspecific(key, this_thread.waiter = waiter);
}

Waiter* first_waiter() { return taken_from(waiters.load()); }

Waiter* waiter_after(const Waiter& waiter) { return taken_from(waiter.next); }

void forget_waiters_in_child() {
  waiters.store(nullptr);
  this_thread.waiter = nullptr;
  this_thread.timed_call = 0;
}

void note_mpi_call(const MpiCall& call) {
  Waiter* waiter = this_thread.waiter;
  if (waiter == nullptr) return;
  // MPICH's Fortran entries go on to the C entry.
  const MpiCall* latest = recent_call(0);
  if (latest != nullptr && latest->is_fortran && !call.is_fortran && latest->function == call.function &&
      owner_at(number(call.caller)) == Owner::mpi) {
    return;
  }
  waiter->mpi_calls[waiter->mpi_call_count % waiter->mpi_calls.size()] = call;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  waiter->mpi_call_count++;
}

const MpiCall* latest_mpi_call() { return recent_call(0); }

Wait wait_in(const MpiCall& call) {
  Wait wait{
      .function = call.function, .since = call.began, .is_paused = is_reporting_paused(), .partners = call.partners};
  if (call.makes_request || call.request_count == 0) return wait;
  const std::uint64_t first_age = recent_call(0) != nullptr && recent_call(0)->function == call.function ? 1 : 0;
  for (std::uint64_t age = first_age; const MpiCall* maker = recent_call(age); ++age) {
    if (!maker->makes_request || !lists(call, *maker) || is_superseded(*maker, age, first_age)) continue;
    if (wait.request_count < Wait::most_requests) wait.request_store[wait.request_count] = *maker;
    wait.request_count++;
  }
  return wait;
}

Wait wait_in(const Operation& operation) {
  const Verb verb = operation.step.verb;
  return {.function = operation.function,
          .stream = verb == Verb::finishes_stream ? std::optional(key_of(operation.step.stream)) : std::nullopt,
          .awaits_device = may_await_device(*operation.function),
          .is_paused = is_reporting_paused()};
}

std::span<const LocationId> libraries_part(std::span<const LocationId> stack) {
  const auto outermost = std::find_if(stack.rbegin(), stack.rend(), [](LocationId id) {
    const Owner owner = locations[id].owner();
    return is_cuda_itself(owner) || owner == Owner::math || owner == Owner::mpi;
  });
  return {stack.begin(),
          std::find_if(outermost.base(), stack.end(), [](LocationId id) { return is_users(locations[id].owner()); })};
}

std::optional<Wait> interrupted_wait() {
  const std::span<const LocationId> ids = interrupted_frames();
  if (ids.empty()) return std::nullopt;
  const std::span<const LocationId> libraries = libraries_part(ids);
  const auto returns_to = [&](const MpiCall& call) {
    return std::ranges::count(ids, number(call.caller), [](LocationId id) { return locations[id].return_address(); });
  };

  Wait wait{.is_paused = is_reporting_paused()};
  if (std::ranges::count(libraries, Owner::mpi, [](LocationId id) { return locations[id].owner(); }) != 0) {
    if (const MpiCall* call = recent_call(0); call != nullptr && returns_to(*call) != 0) wait = wait_in(*call);
  } else if (const Operation* operation = this_thread.users_operation()) {
    wait = wait_in(*operation);
    if (const Function* inner = this_thread.waiter != nullptr ? this_thread.waiter->drivers_call.load() : nullptr;
        inner != nullptr && is_tracing.load()) {
      wait.since = this_thread.waiter->drivers_call_began;
      wait.awaits_device = may_await_device(*inner);
      wait.blocking_launch = this_thread.waiter->blocking_launch();
    }
  }
  // Deep libraries must leave room for the user's frames.
  constexpr std::size_t most_library_frames = 8;
  std::array<std::uintptr_t, max_stack_depth> addresses{};
  const auto kept = ids.subspan(libraries.size() - std::min(libraries.size(), most_library_frames));
  std::ranges::transform(kept, addresses.begin(), [](LocationId id) { return locations[id].instruction + 1; });
  wait.stack = stack_within(StackId::none, std::span(addresses).first(kept.size()));
  return wait;
}

}  // namespace cusleuth
