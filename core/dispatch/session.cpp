#include "core/dispatch/session.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string>

#include "core/base/options/current.hpp"
#include "core/base/options/rank.hpp"
#include "core/base/thread_sanitizer.hpp"
#include "core/checks/activity/activity.hpp"
#include "core/checks/divergence/check.hpp"
#include "core/checks/start/check.hpp"
#include "core/dispatch/debugger.hpp"
#include "core/dispatch/dispatch.hpp"
#include "core/dispatch/ending.hpp"
#include "core/dispatch/ending_signals.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/coverage.hpp"
#include "core/report/exit_status.hpp"
#include "core/report/guard.hpp"
#include "core/report/reporter.hpp"
#include "core/report/standard_error.hpp"
#include "core/report/stopping.hpp"
#include "core/report/suppress/suppressions.hpp"
#include "core/report/totals.hpp"
#include "core/state/ledger.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth {

constinit std::atomic<bool> calls_need_attention{true};

namespace {

void (*start_sources)() = nullptr;
constinit std::atomic<bool> has_started{false};
constinit std::atomic<bool> has_made_call{false};  // this process, not its parent
constinit std::atomic<pid_t> observed_process{0};
constinit std::atomic<bool> has_forked{false};
constinit std::array<std::atomic<std::uint64_t>, 3> calls_seen{};
constinit std::atomic<const char*> waiting_note{nullptr};
constinit std::atomic<pid_t> concluded_process{0};
constinit std::atomic<int> quick_exit_status{0};

void tell_complaints() {
  if (option_complaints().empty() && options().suppressions.empty() && waiting_note.load() == nullptr) return;
  run_cold([] {
    for (const Complaint& complaint : option_complaints()) tell(complaint.text + " (ignored)");
    for (const std::string& complaint : suppressions().complaints()) tell(complaint + " (ignored)");
    if (const char* note = waiting_note.load()) tell(note);
  });
}

void start() {
  observed_process.store(getpid());
  prepare_unwinder();
  // The first stack opens libunwind, for which a signal handler is no place.
  capture_stack(nullptr);
  watch_for_ending_signals();
  if (start_sources != nullptr) start_sources();
  tell_complaints();
}

void before_fork() {
  const HiddenFromThreadSanitizer hidden;
  // The first stack opens the unwinder. Were another thread halfway through that, the child's next dlopen would die.
  capture_stack(nullptr);
  cold_path_before_fork();
  stacks_before_fork();
  ledger.writers().lock();
}

void after_fork(bool in_child) {
  ledger.writers().unlock();
  stacks_after_fork(in_child);
  if (in_child) {
    has_forked.store(true);
    observed_process.store(getpid());
    has_made_call.store(false);
    calls_need_attention.store(true);
    forget_findings();
    restart_checks_in_child();
    for (auto& count : calls_seen) count.store(0);
  }
  cold_path_after_fork();
}

void add_fork_handlers() {
  // A child that was forked between this and the end of pthread_once comes here again, with the handlers it inherited.
  if (has_forked.load()) return;
  pthread_atfork(
      before_fork, [] { after_fork(false); }, [] { after_fork(true); });
}

std::string calls_seen_line() {
  const auto count = [](Channel channel) { return calls_seen.at(static_cast<int>(channel)).load(); };
  const std::string hooked = fmt::format("calls seen: {} by hooks", count(Channel::hook));
  if (attached_tracer.load() == nullptr) return hooked + "; the tracer was off";
  return fmt::format("{}; {} runtime and {} driver calls by {}", hooked, count(Channel::runtime_callback),
                     count(Channel::driver_callback), attached_tracer.load()->name);
}

// Each part may run out of memory by itself.
void conclude() {
  if (!claim_conclusion()) return;
  guarded(divergence::finish);
  run_cold([] { write_summary_if_wanted(); });
  run_cold([] { write_counts(); });
}

// It was registered before the C library registered the destructors, so it runs after them.
void at_exit(int status, void* /*unused*/) {
  // A static runtime meets no hook, so the end of the process is the first chance to say why nothing was seen.
  if (!has_started.load() && waiting_note.load() != nullptr && driver::is_loaded()) guarded(tell_complaints);
  if (is_observed()) {
    report_waits_at_exit();
    const RecursionGuard recursion_guard;
    starting::settle_absence(status != 0);
    // The records are no longer true once calls have gone unseen.
    if (!has_run_out_of_memory.load()) run_cold([] { activity::finish(); });
    conclude();
    stop_if_owed();
  } else if (!has_started.load()) {
    guarded(divergence::finish_without_calls);
  }
  // glibc lets a handler call exit: the remaining handlers run, and the streams are flushed.
  if (const int wanted = exit_status_for(status); wanted != status) std::exit(wanted);
}

void after_quick_exit_handlers() {
  const int status = quick_exit_status.load();
  if (const int wanted = end_at_once(status); wanted != status) _exit(wanted);
}

}  // namespace

void attend_to_call(Channel channel) {
  // No thread may go on to take a lock until the handlers are in place.
  static constinit pthread_once_t fork_handlers = PTHREAD_ONCE_INIT;
  pthread_once(&fork_handlers, add_fork_handlers);
  if (!has_started.load(std::memory_order_relaxed) && !has_started.exchange(true)) guarded(start);
  if (this_thread.waiter == nullptr) guarded(add_waiter);
  if (!has_made_call.load(std::memory_order_relaxed) && !has_made_call.exchange(true)) {
    if (options().summary != Summary::always) calls_need_attention.store(false);
    if (!options().json.empty()) run_cold([] { write_start_record(); });
  }
  calls_seen.at(static_cast<int>(channel)).fetch_add(1, std::memory_order_relaxed);
}

void prepare_session(void (*at_first_call)()) {
  start_sources = at_first_call;
  options();
  own_rank();
  note_whether_stderr_is_open();
  start_checks();
  prepare_exit_status();
  stop_for_debugger_by(debugger::stop);
  on_exit(at_exit, nullptr);
  std::at_quick_exit(after_quick_exit_handlers);
}

bool has_made_calls() { return has_made_call.load(); }

void tell_when_cuda_is_used(const char* note) { waiting_note.store(note); }

bool is_observed() { return observed_process.load() == getpid(); }

bool claim_conclusion() { return concluded_process.exchange(getpid()) != getpid(); }

void write_summary_if_wanted() {
  const Summary summary = options().summary;
  // A forked child may have made no call.
  if (summary == Summary::always && (has_made_calls() || has_findings())) write_summary(calls_seen_line());
  // Of many ranks that have nothing else to say, one speaks of the suppressions.
  const bool is_first = own_rank().value_or(Rank{}).number == 0;
  if (summary != Summary::findings) return;
  if (has_findings() || coverage().has_news() || (is_first && has_news_of_suppressions())) write_summary("");
}

// The program has chosen not to clean up, so its memory is no leak.
int end_at_once(int status) {
  if (is_observed()) {
    // This may be a handler on an alternate stack, which another signal would overwrite once we have left it.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    limit_wait_for_cold_path();
    starting::settle_absence(status != 0);
    report_waits_at_exit();
    conclude();
  }
  return exit_status_for(status);
}

void note_quick_exit(int status) { quick_exit_status.store(status); }

}  // namespace cusleuth
