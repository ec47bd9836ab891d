#include "core/state/signals/trap_signal.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "core/base/arch/contexts.hpp"
#include "core/base/errno_guard.hpp"

namespace cusleuth::trap_signal {
namespace {

using InfoHandler = void (*)(int, siginfo_t*, void*);

constinit Handler on_trap = nullptr;
constinit InfoHandler glibc_handler = nullptr;
constinit std::atomic<void (*)()> on_question{nullptr};

constexpr std::uint64_t bit_of(int signal) { return std::uint64_t{1} << (signal - 1); }

void on_trap_or_setuid(int signal, siginfo_t* info, void* context) {
  const ErrnoGuard errno_guard;
  if (info->si_code == POLL_IN && on_trap != nullptr) return on_trap(info->si_fd, *static_cast<ucontext_t*>(context));
  if (void (*answer)() = on_question.load(); answer != nullptr && info->si_code == SI_QUEUE) return answer();
  glibc_handler(signal, info, context);
}

bool stand_before_glibc() {
  KernelSignalAction action{};
  if (syscall(SYS_rt_sigaction, number, nullptr, &action, sizeof action.mask) != 0) return false;
  void* const before = reinterpret_cast<void*>(action.handler);
  // A forked child has it already.
  if (before == reinterpret_cast<void*>(on_trap_or_setuid)) return true;
  if (action.handler == SIG_DFL || action.handler == SIG_IGN || (action.flags & SA_SIGINFO) == 0) return false;
  glibc_handler = reinterpret_cast<InfoHandler>(before);
  action.handler = reinterpret_cast<void (*)(int)>(reinterpret_cast<void*>(on_trap_or_setuid));
  action.mask =
      ~(bit_of(SIGSEGV) | bit_of(SIGBUS) | bit_of(SIGILL) | bit_of(SIGFPE) | bit_of(SIGTRAP) | bit_of(SIGSYS));
  return syscall(SYS_rt_sigaction, number, &action, nullptr, sizeof action.mask) == 0;
}

}  // namespace

bool take(Handler handler) {
  on_trap = handler;
  return stand_before_glibc();
}

bool ask(pid_t thread, void (*answer)()) {
  on_question.store(answer);
  siginfo_t info{};
  info.si_signo = number;
  info.si_code = SI_QUEUE;
  return stand_before_glibc() && syscall(SYS_rt_tgsigqueueinfo, getpid(), thread, number, &info) == 0;
}

std::optional<int> take_waiting() {
  constexpr std::uint64_t only_ours = bit_of(number);
  constexpr timespec at_once{};
  siginfo_t info;
  while (syscall(SYS_rt_sigtimedwait, &only_ours, &info, &at_once, sizeof only_ours) == number) {
    if (info.si_code == POLL_IN) return info.si_fd;
    glibc_handler(number, &info, nullptr);
  }
  return std::nullopt;
}

}  // namespace cusleuth::trap_signal
