#include "core/state/signals/crash_recovery.hpp"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>
#include <optional>

#include "core/base/other_stack.hpp"
#include "core/report/guard.hpp"
#include "core/state/signals/dispositions.hpp"
#include "core/symbols/stack/walker.hpp"

namespace cusleuth::crash_recovery {
namespace {

// A signal mask in the kernel's form, which is small enough for an alternate stack.
using Mask = std::uint64_t;
constexpr Mask mask_of(int number) { return Mask{1} << (number - 1); }
constexpr Mask all_signals = ~Mask{0};
constexpr Mask all_but_crashes = ~(mask_of(SIGSEGV) | mask_of(SIGBUS) | mask_of(SIGABRT));

Mask set_mask(Mask mask) {
  Mask before = 0;
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &before, sizeof mask);
  return before;
}

struct Attempt {
  Timeouts left;
  void* escape[5];
};

struct Session {
  Ticks ticks;
  int timer = 0;
  Attempt* volatile attempt = nullptr;
  std::int64_t cpu_at_tick = 0;
  std::optional<siginfo_t> postponed;
};

constinit thread_local Session* volatile session = nullptr;

Mask mask_during(const Session& timed) {
  return timed.ticks.signal == 0 ? all_but_crashes : all_but_crashes & ~mask_of(timed.ticks.signal);
}

bool start_timer(Session& timed) {
  if (timed.ticks.signal == 0) return true;
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = timed.ticks.signal;
  event.sigev_value.sival_ptr = &timed;
  event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));
  if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timed.timer) != 0) return false;
  const timespec period{timed.ticks.period.count() / 1000, timed.ticks.period.count() % 1000 * 1'000'000};
  const itimerspec again_and_again{period, period};
  syscall(SYS_timer_settime, timed.timer, 0, &again_and_again, nullptr);
  return true;
}

bool has_worked_since_last_tick() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  const std::int64_t microseconds = used.tv_sec * 1'000'000 + used.tv_nsec / 1000;
  constexpr std::int64_t more_than_a_tick_takes = 1000;
  const bool has_worked = microseconds - session->cpu_at_tick > more_than_a_tick_takes;
  session->cpu_at_tick = microseconds;
  return has_worked;
}

struct Work {
  void (*work)(void*);
  void* context;
  Ticks ticks;
};

void run_on_our_stack(void* context) {
  const auto& job = *static_cast<Work*>(context);
  Session here;
  here.ticks = job.ticks;
  if (!start_timer(here)) return;
  // The kernel would take the alternate stack to be free now, and put the next signal's frame on top of this one's.
  const stack_t none{nullptr, SS_DISABLE, 0};
  stack_t alternate{};
  syscall(SYS_sigaltstack, &none, &alternate);
  int cancel_state = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  const KnownStack known = known_stack;

  session = &here;
  set_mask(mask_during(here));
  job.work(job.context);
  if (job.ticks.signal != 0) syscall(SYS_timer_delete, here.timer);
  set_mask(all_signals);
  session = nullptr;

  known_stack = known;
  pthread_setcancelstate(cancel_state, nullptr);
  syscall(SYS_sigaltstack, &alternate, nullptr);
  if (here.postponed) {
    syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), here.postponed->si_signo, &*here.postponed);
  }
}

}  // namespace

void run(void (*work)(void*), void* context, Ticks ticks) {
  const Mask before = set_mask(all_signals);
  Work job{work, context, ticks};
  call_on_spare_stack(run_on_our_stack, &job);
  set_mask(before);
}

// The sanitizers and _FORTIFY_SOURCE have opinions on longjmp between stacks, but not on the compiler's own.
bool attempt(Timeouts timeouts, void (*work)(void*), void* context) {
  Attempt* const outer = session->attempt;
  Attempt here{timeouts, {}};
  const int sections = cusleuth_deferred_signals.sections;
  if (__builtin_setjmp(here.escape) != 0) {
    session->attempt = outer;
    cusleuth_deferred_signals.sections = sections;
    set_mask(mask_during(*session));
    return false;
  }
  session->attempt = &here;
  const bool is_done = guarded([&] { work(context); });
  session->attempt = outer;
  return is_done;
}

bool handles_signal(int number, const siginfo_t* info) {
  if (session == nullptr || info == nullptr) return false;
  Attempt* const current = session->attempt;
  if (info->si_code == SI_TIMER && info->si_value.sival_ptr == session) {
    if (current == nullptr) return true;
    if (!has_worked_since_last_tick()) --current->left.blocked;
    if (--current->left.total >= 0 && current->left.blocked > 0) return true;
  } else if (const bool is_abort = number == SIGABRT && info->si_code == SI_TKILL && info->si_pid == getpid();
             (info->si_code <= 0 || is_ending_signal(number)) && !is_abort) {
    session->postponed = *info;
    return true;
  }
  if (current == nullptr) return false;
  __builtin_longjmp(current->escape, 1);
}

void prepare() {
  call_on_spare_stack([](void* /*context*/) {}, nullptr);
}

}  // namespace cusleuth::crash_recovery
