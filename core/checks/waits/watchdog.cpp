#include "core/checks/waits/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

#include "core/base/addresses.hpp"
#include "core/base/helper_thread.hpp"
#include "core/base/options/current.hpp"
#include "core/checks/waits/finding.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/frames.hpp"
#include "core/report/guard.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/module_calls.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth::waits {
namespace {

using namespace std::chrono_literals;

// Queries that have more between them are no wait: the program has other things to do.
constexpr Instant longest_gap_in_poll = 250ms;
constexpr std::chrono::nanoseconds most_work_in_poll = 1ms;

constinit std::atomic<bool> is_watching{false};

// A wait that has been reported, until it ends.
struct Hang {
  Instant since;
  Situation situation;
  bool is_new = false;
};

// For the cold path. The flag is set before a wait is judged, so a thread whose wait ends meanwhile takes it back.
constinit std::map<Waiter*, Hang>* hangs = nullptr;
constinit std::atomic<bool> may_have_hangs{false};

std::optional<Wait> wait_of(Waiter& waiter) {
  const std::lock_guard guard(waiter.lock);
  if (!waiter.timed) return std::nullopt;
  Wait wait = *waiter.timed;
  // A jump out of the call, or the tracer's end, has left it without an end.
  const ThreadState state = waiter.read_state();
  const bool is_in_call = state.timed_call != 0 && (wait.is_in_mpi() || state.depth() > 0);
  if (waiter.polled_at ? coarse_now() - *waiter.polled_at > longest_gap_in_poll : !is_in_call) return std::nullopt;
  // A call that starts CUDA may take long too, but then the driver is in no wait.
  const Function* inner = waiter.drivers_call.load();
  if (is_tracing.load() && !wait.is_poll) wait.awaits_device = inner != nullptr && may_await_device(*inner);
  wait.blocking_launch = waiter.blocking_launch();
  return wait;
}

void take_back_ended_hangs() {
  if (!may_have_hangs.load()) return;
  run_cold([] {
    const std::size_t ended = std::erase_if(*hangs, [](const auto& entry) {
      const auto& [waiter, hang] = entry;
      if (wait_of(*waiter).value_or(Wait{}).since == hang.since) return false;
      if (hang.is_new) {
        tell(fmt::format("note: the wait at {} has ended after {}", where(hang.situation.stack),
                         in_seconds(coarse_now() - hang.since)));
      }
      return true;
    });
    if (ended != 0) hangs->empty() ? withdraw_state() : write_state(hangs->begin()->second.situation, 0);
    may_have_hangs.store(!hangs->empty());
  });
}

void judge(Waiter& waiter, bool is_advancing) {
  std::optional<Reported> reported;
  run_cold([&] {
    if (hangs == nullptr) hangs = new std::map<Waiter*, Hang>;
    may_have_hangs.store(true);
    const std::optional<Wait> wait = hangs->contains(&waiter) ? std::nullopt : wait_of(waiter);
    if (!wait || !wait->since || wait->is_paused) return;
    Situation situation = situation_of(*wait);
    if (!situation.is_waiting || situation.lasted < options().hang) return;
    reported = report(hang_finding(situation, is_advancing));
    write_state(situation, 0);
    (*hangs)[&waiter] = {*wait->since, std::move(situation), reported->is_new};
  });
  if (reported) stop_if_asked(*reported);
}

class Watchdog {
 public:
  void look(Instant overslept) {
    take_back_ended_hangs();
    for (Waiter* waiter = first_waiter(); waiter != nullptr; waiter = waiter_after(*waiter)) {
      const Instant now = coarse_now();
      const Instant since = wait_of(*waiter).value_or(Wait{}).since.value_or(now);
      const Instant lasted = now - since - add_stop(*waiter, std::min(overslept, now - since));
      if (lasted > options().hang / 4) follow_progress();
      if (lasted >= options().hang) judge(*waiter, now - advanced_at_ < options().hang / 4);
    }
  }

 private:
  static Instant add_stop(Waiter& waiter, Instant time) {
    const std::lock_guard guard(waiter.lock);
    return waiter.stopped_for += time;
  }

  void follow_progress() {
    progress::catch_up();
    const std::vector<StartedLaunch> started = timeline->started();
    const std::uint64_t oldest = started.empty() ? 0 : started.front().launch.end.serial;
    if (std::exchange(oldest_running_, oldest) != oldest) advanced_at_ = coarse_now();
  }

  std::uint64_t oldest_running_ = 0;
  Instant advanced_at_{};
};

// It must not keep a process alive whose own threads have all ended.
void watch() {
  const RecursionGuard recursion_guard;
  // For --on-error=trap.
  sigset_t trap;
  sigemptyset(&trap);
  sigaddset(&trap, SIGTRAP);
  pthread_sigmask(SIG_UNBLOCK, &trap, nullptr);
  Watchdog watchdog;
  const Instant period = std::clamp<Instant>(options().hang / 20, 5ms, 100ms);
  do {
    const Instant due = coarse_now() + period;
    std::this_thread::sleep_for(period);
    // Then the process was stopped, as by Ctrl-Z, a debugger or the batch system.
    const Instant late = coarse_now() - due;
    guarded([&] { watchdog.look(late > period ? late : 0ms); });
    if (first_waiter() == nullptr) is_watching.store(false);
  } while (is_watching.load() || (first_waiter() != nullptr && !is_watching.exchange(true)));
}

std::chrono::nanoseconds processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// `call` is any address that tells it from the calls inside it.
void begin(const void* call, Wait wait, bool is_query) {
  Waiter* waiter = this_thread.waiter;
  if (waiter == nullptr) return;
  if (!is_watching.load(std::memory_order_relaxed) && !is_watching.exchange(true)) start_helper_thread(watch);
  wait.since = coarse_now();
  const std::lock_guard guard(waiter->lock);
  this_thread.timed_call = number(call);
  const std::optional<Instant> polled_at = std::exchange(waiter->polled_at, std::nullopt);
  if (is_query && waiter->timed && polled_at && *wait.since - *polled_at <= longest_gap_in_poll &&
      processor_time() - waiter->processor_time_at_poll <= most_work_in_poll) {
    return;
  }
  waiter->stopped_for = 0ms;
  waiter->timed = wait;
}

void end(const void* call, bool says_not_yet) {
  Waiter* waiter = this_thread.waiter;
  if (waiter == nullptr || this_thread.timed_call != number(call)) return;
  std::unique_lock guard(waiter->lock);
  this_thread.timed_call = 0;
  if (says_not_yet && waiter->timed) {
    waiter->polled_at = coarse_now();
    waiter->processor_time_at_poll = processor_time();
    waiter->timed->is_poll = true;
    waiter->timed->awaits_device = !waiter->timed->is_in_mpi();
    return;
  }
  waiter->timed.reset();
  guard.unlock();
  take_back_ended_hangs();
}

bool is_in_timed_mpi_call() {
  const Waiter* waiter = this_thread.waiter;
  return this_thread.timed_call != 0 && waiter != nullptr && waiter->timed && waiter->timed->is_in_mpi();
}

}  // namespace

void begin_timing(const Operation& operation) {
  if (is_in_timed_mpi_call()) return;
  Wait wait = wait_in(operation);
  wait.stack = operation.stack_for_record();
  if (wait.awaits_device && !is_tracing.load()) {
    const RecursionGuard recursion_guard;
    wait.awaits_device = driver::current_context() != 0;
  }
  const Verb verb = operation.step.verb;
  begin(&operation, wait, verb == Verb::finishes_stream || verb == Verb::finishes_events);
}

void end_timing(const Operation& operation) { end(&operation, !operation.has_succeeded() && !operation.has_failed()); }

void begin_timing(const MpiCall& call, bool is_query) {
  if (is_in_timed_mpi_call()) return;
  guarded([&] {
    Wait wait = wait_in(call);
    wait.stack = capture_stack(call.caller, Purpose::record);
    begin(&call, wait, is_query);
  });
}

void end_timing(const MpiCall& call, bool says_not_yet) { end(&call, says_not_yet); }

void forget_watchdog_in_child() {
  is_watching.store(false);
  may_have_hangs.store(false);
  hangs = nullptr;
}

}  // namespace cusleuth::waits
