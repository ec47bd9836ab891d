#include "core/state/signals/dispositions.hpp"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <ctime>
#include <optional>

#include "core/base/arch/contexts.hpp"
#include "core/base/arch/signal_entries.hpp"
#include "core/base/dlerror_guard.hpp"
#include "core/base/errno_guard.hpp"
#include "core/base/signal_safe_section.hpp"
#include "core/state/signals/crash_recovery.hpp"

namespace cusleuth {
namespace {

constexpr std::array<unsigned, 5> flags_we_change = {SA_SIGINFO, SA_ONSTACK, SA_NODEFER, SA_RESETHAND, restorer_flag};

// What an entry stands for, in one word: the handler, and above it the flags. Zero is a free entry.
class Original {
 public:
  explicit Original(std::uint64_t word) : word_(word) {}
  explicit Original(const SignalAction& action) : word_(reinterpret_cast<std::uint64_t>(action.sa_handler) | in_use) {
    for (std::size_t i = 0; i < flags_we_change.size(); ++i) {
      if ((action.sa_flags & flags_we_change[i]) != 0) word_ |= first_flag << i;
    }
  }

  [[nodiscard]] std::uint64_t word() const { return word_; }
  [[nodiscard]] SignalHandler handler() const { return reinterpret_cast<SignalHandler>(word_ % first_flag); }
  [[nodiscard]] unsigned flags(unsigned others = 0) const {
    for (std::size_t i = 0; i < flags_we_change.size(); ++i) {
      others = (word_ & first_flag << i) != 0 ? others | flags_we_change[i] : others & ~flags_we_change[i];
    }
    return others;
  }

 private:
  static constexpr std::uint64_t first_flag = std::uint64_t{1} << 56;
  static constexpr std::uint64_t in_use = std::uint64_t{1} << 63;
  std::uint64_t word_;
};

using Sigaction = int (*)(int, const SignalAction*, SignalAction*);

constinit std::array<std::atomic<std::uint64_t>, entry_count> originals{};
constinit std::atomic<SignalWatcher> current_watcher{nullptr};
constinit std::atomic<EndingWatcher> ending_watcher{nullptr};
// The sanitizers and libjsig intercept only the plain name.
constinit Sigaction kernel_sigaction = nullptr;
constinit Sigaction next_sigaction = nullptr;

constinit std::atomic<bool> has_started{false};

bool has_other_interceptor() { return has_started.load() && next_sigaction != kernel_sigaction; }

constinit std::atomic<bool> actions_are_locked{false};
constinit thread_local bool holds_actions_lock = false;

// Keeps other threads from changing an action. False if this thread has the lock already. The wait has an end, since
// the holder may be a thread that a fork left behind, or one that a signal led away.
bool lock_actions() {
  if (holds_actions_lock) return false;
  const ErrnoGuard errno_guard;
  constexpr int pauses = 2000;
  constexpr timespec pause{0, 100'000};
  // nanosleep itself would be a cancellation point.
  for (int i = 0; actions_are_locked.exchange(true) && i < pauses; ++i) syscall(SYS_nanosleep, &pause, nullptr);
  holds_actions_lock = true;
  return true;
}

void unlock_actions() {
  actions_are_locked.store(false);
  holds_actions_lock = false;
}

std::optional<Original> original_of(SignalHandler handler) {
  const auto offset =
      reinterpret_cast<std::uintptr_t>(handler) - reinterpret_cast<std::uintptr_t>(cusleuth_signal_entries);
  if (offset >= entry_count * entry_bytes) return std::nullopt;
  return Original(originals[offset / entry_bytes].load());
}

SignalHandler entry_at(std::size_t index) {
  return reinterpret_cast<SignalHandler>(reinterpret_cast<std::uintptr_t>(cusleuth_signal_entries) +
                                         index * entry_bytes);
}

// The entry that stands for the action, or null once all are taken.
SignalHandler entry_for(const Original& original) {
  for (std::size_t i = 0; i < entry_count; ++i) {
    std::uint64_t found = 0;
    if (originals[i].compare_exchange_strong(found, original.word()) || found == original.word()) return entry_at(i);
  }
  return nullptr;
}

// Replaces the handler by one of our entries. False if the action is to stay as it is. SIG_IGN does, since only so does
// it outlive exec and interrupt no call.
bool put_entry_in(SignalAction& action, int number) {
  if (action.sa_handler == SIG_IGN) return false;
  if (!original_of(action.sa_handler)) {
    const SignalHandler entry = entry_for(Original(action));
    if (entry == nullptr) return false;
    if (action.sa_handler == SIG_DFL) {
      // Only a fault needs the alternate stack, which may be too small for the kernel's frame.
      const unsigned stack = is_ending_signal(number) ? 0 : SA_ONSTACK;
      action.sa_flags = static_cast<int>((action.sa_flags & ~(SA_ONSTACK | SA_NODEFER | SA_RESETHAND)) | stack);
    }
    action.sa_handler = entry;
  } else if ((action.sa_flags & SA_SIGINFO) != 0) {
    return false;
  }
  action.sa_flags |= SA_SIGINFO;
  return true;
}

// Code that goes past our exports may set an action between our reading and our writing. Then that one is kept.
template <typename Edit>
void edit_action(int number, Edit edit) {
  const ErrnoGuard errno_guard;
  SignalAction action;
  if (kernel_sigaction(number, nullptr, &action) != 0) return;
  SignalHandler expected = action.sa_handler;
  if (!edit(action)) return;
  SignalAction replaced;
  while (kernel_sigaction(number, &action, &replaced) == 0 && replaced.sa_handler != expected) {
    expected = action.sa_handler;
    action = replaced;
    edit(action);
  }
}

// Whether the signal can wait. One that the processor or the thread itself raises cannot.
bool can_be_deferred(int number) {
  constexpr int urgent[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGABRT};
  return number > 0 && number < NSIG && std::ranges::count(urgent, number) == 0;
}

bool is_watched_ending(int number) { return is_ending_signal(number) && ending_watcher.load() != nullptr; }

bool is_watched(int number) {
  return can_be_deferred(number) ||
         (is_fault_signal(number) && (!has_started.load() || current_watcher.load() != nullptr));
}

// Blocks the signal until the signal-safe section ends, and sends it again. False if a handler has chained to us,
// which would then run twice.
[[gnu::noinline]] bool defer(int number, siginfo_t* info, void* context, unsigned entry) {
  SignalAction action;
  if (!came_from_kernel(info, context) || kernel_sigaction(number, nullptr, &action) != 0) return false;
  const bool was_reset = action.sa_handler == SIG_DFL && (action.sa_flags & SA_RESETHAND) != 0;
  if (!was_reset && action.sa_handler != entry_at(entry)) return false;
  const std::uint64_t signal = std::uint64_t{1} << (number - 1);
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &signal, nullptr, sizeof signal);
  if (syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), number, info) != 0) return false;
  action.sa_handler = entry_at(entry);
  if (was_reset) kernel_sigaction(number, &action, nullptr);
  sigaddset(&static_cast<ucontext_t*>(context)->uc_sigmask, number);
  cusleuth_deferred_signals.blocked |= signal;
  return true;
}

// SA_RESETHAND has just taken our entry away, and left our flags.
[[gnu::noinline]] void return_after_reset(int number, const Original& original) {
  const ActionChange change(number, false);
  edit_action(number, [&](SignalAction& action) {
    if (action.sa_handler != SIG_DFL) return false;
    action.sa_flags = static_cast<int>(original.flags(action.sa_flags));
    return true;
  });
}

}  // namespace

extern "C" [[gnu::used]] SignalHandler cusleuth_on_signal(int number, siginfo_t* info, void* context, unsigned entry) {
  const ErrnoGuard errno_guard;
  const Original original(originals[entry].load());
  const bool is_deferrable = can_be_deferred(number);
  if (is_watched_ending(number) && came_from_kernel(info, context) && crash_recovery::handles_signal(number, info))
    return nullptr;
  if (is_watched_ending(number) && original.handler() == SIG_DFL) {
    cusleuth_deferred_signals.has_taken_any = true;
    ending_watcher.load()(number, SIG_DFL);
    return nullptr;
  }
  if (is_deferrable && cusleuth_deferred_signals.sections > 0 && defer(number, info, context, entry)) return nullptr;
  cusleuth_deferred_signals.has_taken_any |= is_deferrable;
  if (original.handler() != SIG_DFL && (original.flags() & SA_RESETHAND) != 0) return_after_reset(number, original);
  if (is_watched_ending(number)) ending_watcher.load()(number, original.handler());
  const SignalWatcher watcher = is_deferrable ? nullptr : current_watcher.load();
  return watcher == nullptr || watcher(number, info, context, original.handler()) ? original.handler() : nullptr;
}

void watch_signals(SignalWatcher watcher) {
  const DlerrorGuard dlerror_guard;
  kernel_sigaction = reinterpret_cast<Sigaction>(dlsym(RTLD_NEXT, "__sigaction"));
  next_sigaction = reinterpret_cast<Sigaction>(dlsym(RTLD_NEXT, "sigaction"));
  if (kernel_sigaction == nullptr || next_sigaction == nullptr) return;
  current_watcher.store(watcher);
  has_started.store(true);
  for (int number = 1; number < NSIG; ++number) {
    if (is_watched(number)) stand_before_handler(number);
  }
}

void watch_ending_signals(EndingWatcher watcher) { ending_watcher.store(watcher); }

void stand_before_handler(int number) {
  const bool has_lock = lock_actions();
  edit_action(number, [&](SignalAction& action) {
    return (action.sa_handler != SIG_DFL || !can_be_deferred(number) || is_watched_ending(number)) &&
           put_entry_in(action, number);
  });
  if (has_lock) unlock_actions();
}

void step_aside(int number) {
  edit_action(number, [](SignalAction& action) {
    const bool is_ours = original_of(action.sa_handler).has_value();
    as_installed(action);
    return is_ours;
  });
}

SignalHandler programs_handler(int number) {
  KernelSignalAction action{};
  syscall(SYS_rt_sigaction, number, nullptr, &action, sizeof action.mask);
  return as_installed(action.handler);
}

void take_default_action(int number, siginfo_t* info, bool will_recur) {
  // Otherwise a handler has chained to us, and libjsig must learn that the chain ends there.
  const bool is_first_handler = programs_handler(number) == SIG_DFL;
  static constexpr SignalAction default_action{};
  (is_first_handler ? kernel_sigaction : next_sigaction)(number, &default_action, nullptr);
  // Running the instruction again also gives the kernel's log its usual line.
  if (will_recur) return;
  const long thread = syscall(SYS_gettid);
  if (info == nullptr || syscall(SYS_rt_tgsigqueueinfo, getpid(), thread, number, info) != 0) {
    syscall(SYS_tgkill, getpid(), thread, number);
  }
}

SignalHandler as_installed(SignalHandler handler) {
  const std::optional<Original> original = original_of(handler);
  return original ? original->handler() : handler;
}

void as_installed(SignalAction& action) {
  const std::optional<Original> original = original_of(action.sa_handler);
  if (!original) return;
  action.sa_handler = original->handler();
  action.sa_flags = static_cast<int>(original->flags(action.sa_flags));
  if ((action.sa_flags & restorer_flag) == 0) action.sa_restorer = nullptr;
}

ActionChange::ActionChange(int number, bool only_reads)
    : number_(number),
      is_needed_(is_watched(number) && (!only_reads || has_other_interceptor())),
      has_lock_(is_needed_ && lock_actions()) {
  // ThreadSanitizer and libjsig must find in the kernel what they put there.
  if (is_needed_ && has_other_interceptor()) step_aside(number);
}

ActionChange::~ActionChange() {
  if (is_needed_ && has_started.load() && is_watched(number_)) stand_before_handler(number_);
  if (has_lock_) unlock_actions();
}

}  // namespace cusleuth
