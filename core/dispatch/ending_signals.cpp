#include "core/dispatch/ending_signals.hpp"

#include <fmt/format.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/detail.hpp"
#include "core/base/options/current.hpp"
#include "core/base/options/rank.hpp"
#include "core/checks/start/check.hpp"
#include "core/checks/waits/finding.hpp"
#include "core/dispatch/ending.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/guard.hpp"
#include "core/report/output_locks.hpp"
#include "core/state/signals/crash_recovery.hpp"
#include "core/state/signals/handlers.hpp"
#include "core/state/waits/roll_call.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth {
namespace {

using namespace std::chrono_literals;
using waits::Situation;

// From the signal's arrival. mpirun sends SIGKILL at most a second after SIGTERM.
constexpr Instant end_of_own_work = 100ms;
constexpr Instant end_of_symbols = 650ms;
constexpr Instant end_of_findings = 780ms;
constexpr Instant end_of_totals = 860ms;
constexpr Instant end_of_summary = 930ms;
constexpr Instant tick = 20ms;

// A handler of the program's is only remarked on after a wait this long.
constexpr Instant remarkable_wait = 1s;

// The signal that is ending the process by its default action. Each number is that of the process, so that a forked
// child starts afresh.
struct Death {
  std::atomic<pid_t> doomed{0};
  std::atomic<pid_t> reporting{0};
  int signal = 0;
  Instant came_at{};
};

// The latest that a handler of the program's has got.
struct Handled {
  std::atomic<pid_t> process{0};
  std::atomic<int> signal{0};
  std::atomic<Instant> came_at{};
};

constinit std::atomic<bool> is_watching{false};
constinit Death death;
constinit Handled handled;
constinit std::array<Wait, 16> roll{};

// Those that wait for a kernel come first, since other threads and ranks wait for those.
std::vector<Situation> situations_of(std::span<const Wait> waits) {
  std::vector<Situation> situations;
  situations.reserve(waits.size());
  for (const Wait& wait : waits) situations.push_back(waits::situation_of(wait));
  std::ranges::stable_sort(situations, std::greater{}, [](const Situation& each) {
    return std::pair(each.is_waiting, each.is_waiting && !each.is_in_mpi && !each.running.empty());
  });
  const auto is_idle = [](const Situation& each) { return !each.is_waiting; };
  if (!situations.empty())
    situations.erase(std::find_if(situations.begin() + 1, situations.end(), is_idle), situations.end());
  return situations;
}

void report_killed(const std::vector<Situation>& situations, int signal) {
  for (const Situation& situation : situations) {
    if (situation.is_waiting && !situation.wait.is_paused) report(waits::killed_finding(situation, signal));
  }
}

template <typename Work>
bool try_until(Instant deadline, Work work) {
  const int ticks = std::max(static_cast<int>((death.came_at + deadline - coarse_now()) / tick), 1);
  return crash_recovery::attempt({.blocked = ticks, .total = ticks}, work);
}

// For a process that goes on, in which abandoned work could leave a lock taken.
template <void (*Work)()>
void run_without_deadline() {
  crash_recovery::run([](void* /*unused*/) { guarded(Work); }, nullptr, {.signal = 0});
}

// Each part is abandoned when its time is up, and the finding then does without names and lines.
void write_last_words(bool may_have_detail) {
  std::span<const Wait> found;
  try_until(end_of_symbols, [&] { found = call_roll(AfterAnswer::hold, roll); });
  try_until(end_of_findings, [&] {
    run_cold([&] {
      stop_taking_turns();
      std::vector<Situation> situations;
      detail_state.is_forbidden |= !may_have_detail;
      try_until(end_of_symbols, [&] {
        situations = situations_of(found);
        // SIGKILL may come at any moment, as when a wrapper's shell has died first.
        if (!situations.empty()) waits::write_state(situations.front(), death.signal, waits::Place::left_out);
      });
      if (!try_until(end_of_symbols, [&] { std::ranges::for_each(situations, waits::look_up_frames); }))
        detail_state.is_forbidden = true;
      try_until(end_of_findings, [&] {
        if (!situations.empty()) waits::write_state(situations.front(), death.signal);
        report_killed(situations, death.signal);
        starting::settle_absence(false);
      });
      if (!claim_conclusion()) return;
      try_until(end_of_totals, [] {
        note_incomplete_log(death.signal == SIGTERM  ? "it was ended by SIGTERM"
                            : death.signal == SIGINT ? "it was ended by SIGINT"
                                                     : "it was ended by SIGXCPU");
        write_counts();
      });
      try_until(end_of_summary, write_summary_if_wanted);
    });
  });
}

[[noreturn]] void die(int signal) {
  const std::uint64_t bit = std::uint64_t{1} << (signal - 1);
  for (;;) {
    take_default_action(signal, nullptr, false);
    syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &bit, nullptr, sizeof bit);
  }
}

// Has the signal come again in a moment. False if it cannot. The timer is one of a few dozen, and ends with the
// process.
bool send_again_soon() {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = death.signal;
  int timer = 0;
  constexpr itimerspec soon{{0, 0}, {0, 2'000'000}};
  return syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) == 0 &&
         syscall(SYS_timer_settime, timer, 0, &soon, nullptr) == 0;
}

void end_by_default(int signal) {
  if (!is_observed()) die(signal);
  if (death.doomed.exchange(getpid()) != getpid()) {
    death.signal = signal;
    death.came_at = coarse_now();
  }
  // Our own work may hold a lock that the report needs. But it may also be waiting for a kernel that never ends.
  const bool is_in_own_work = cusleuth_deferred_signals.sections > 0;
  if (is_in_own_work && death.reporting.load() == getpid()) return;
  if (is_in_own_work && coarse_now() < death.came_at + end_of_own_work && send_again_soon()) return;
  if (death.reporting.exchange(getpid()) == getpid()) {
    stand_still();
  } else {
    const HiddenFromThreadSanitizer hidden;
    bool may_have_detail = !detail_state.is_in_progress;
    crash_recovery::run([](void* given) { write_last_words(*static_cast<bool*>(given)); }, &may_have_detail,
                        {signal, tick});
    // mpirun kills the other ranks as soon as one has died, so each gives the rest their time.
    if (own_rank() && own_rank()->of != 1) stand_still(death.came_at + end_of_totals - coarse_now());
  }
  die(death.signal);
}

// The handler may only set a flag that a stuck program never reads, and SIGKILL then leaves no chance to speak.
// It reads no debug information, since a checkpoint may need all of its time.
void remark_on_long_wait() {
  const std::optional<Wait> wait = interrupted_wait();
  if (!wait || !wait->since || coarse_now() - *wait->since < remarkable_wait || wait->is_paused) return;
  run_cold([&] {
    const Situation situation = waits::situation_of(*wait);
    if (!situation.is_waiting) return;
    waits::write_state(situation, handled.signal, waits::Place::left_out);
    tell(fmt::format("note: the program's handler gets {}; {}", waits::name_of_signal(handled.signal),
                     waits::in_words(situation)));
  });
}

// A thread that is in no call gets its handler without delay.
bool may_be_in_long_wait() {
  const Waiter* waiter = this_thread.waiter;
  if (waiter == nullptr) return false;
  const MpiCall* latest = latest_mpi_call();
  return (waiter->drivers_call != nullptr && coarse_now() - waiter->drivers_call_began >= remarkable_wait) ||
         (latest != nullptr && coarse_now() - latest->began >= remarkable_wait);
}

void on_ending_signal(int signal, SignalHandler handler) {
  if (handler == SIG_DFL) return end_by_default(signal);
  if (!is_observed()) return;
  handled.signal = signal;
  handled.came_at = coarse_now();
  handled.process = getpid();
  // Those of Fortran's runtimes print a backtrace, and then raise the signal again.
  if (!may_be_in_long_wait() || surely_ends_process(handler)) return;
  run_without_deadline<remark_on_long_wait>();
}

// A wait that began after the signal has nothing to do with it.
bool was_interrupted(const Wait& wait) {
  constexpr Instant longest_handler = 10s;
  const Instant came_at = handled.came_at.load();
  return wait.since ? *wait.since <= came_at : coarse_now() - came_at < longest_handler;
}

void report_interrupted_waits() {
  // A program that has left its handler ends of its own accord.
  std::span<Wait> found = interrupted_wait() ? call_roll(AfterAnswer::go_on, roll) : std::span<Wait>();
  found = found.first(std::partition(found.begin(), found.end(), was_interrupted) - found.begin());
  run_cold([&] {
    const std::vector<Situation> situations = situations_of(found);
    if (situations.empty() || !situations.front().is_waiting) return waits::withdraw_state();
    stop_taking_turns();
    waits::write_state(situations.front(), handled.signal);
    report_killed(situations, handled.signal);
  });
}

bool is_doomed() { return death.doomed.load() == getpid(); }

void stay_if_doomed() {
  if (!is_doomed()) return;
  stand_still();
  die(death.signal);
}

}  // namespace

void watch_for_ending_signals() {
  // The first process of a container is spared by the default action.
  if (getpid() == 1 || options().host_access == Toggle::off) return;
  watch_ending_signals(on_ending_signal);
  is_watching.store(true);
}

void await_own_signal(pid_t target, int signal) {
  if (!is_ending_signal(signal) || !is_watching.load() || !is_observed() || programs_handler(signal) != SIG_DFL) return;
  if (target != getpid() && target != 0 && target != -getpgrp()) return;
  const ErrnoGuard errno_guard;
  // It never comes if each thread blocks it.
  nap_until(is_doomed, 50ms);
  stay_if_doomed();
}

void report_waits_at_exit() {
  stay_if_doomed();
  if (pid_t expected = getpid(); !handled.process.compare_exchange_strong(expected, 0)) return;
  limit_wait_for_cold_path();
  run_without_deadline<report_interrupted_waits>();
}

}  // namespace cusleuth
