#include "core/sources/page_faults.hpp"

#include <ucontext.h>

#include <optional>

#include "core/base/arch/contexts.hpp"
#include "core/base/errno_guard.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/options/current.hpp"
#include "core/checks/crashes/inquiry.hpp"
#include "core/checks/start/check.hpp"
#include "core/report/cold_path.hpp"
#include "core/state/memory.hpp"
#include "core/state/signals/crash_recovery.hpp"
#include "core/state/signals/handlers.hpp"

namespace cusleuth {
namespace {

bool are_readable(const siginfo_t* info, const void* context) {
  const auto info_start = reinterpret_cast<std::uintptr_t>(info);
  const auto context_start = reinterpret_cast<std::uintptr_t>(context);
  return came_from_kernel(info, context) ||
         (host_can_read(info_start) && host_can_read(info_start + sizeof *info - 1) && host_can_read(context_start) &&
          host_can_read(context_start + kernel_context_bytes - 1));
}

Touch access_in(const ucontext_t& context) {
  const PageFaultCause cause = page_fault_cause_in(context);
  return cause.is_fetch ? Touch::execute : cause.is_write ? Touch::write : cause.is_read ? Touch::read : Touch::unknown;
}

// Nothing for a signal that was sent, or that has another cause than a page.
std::optional<PageFault> fault_in(int number, const siginfo_t& info, const ucontext_t& context, SignalHandler handler) {
  const bool is_page_fault = number == SIGSEGV ? info.si_code == SEGV_MAPERR || info.si_code == SEGV_ACCERR
                                               : number == SIGBUS && info.si_code == BUS_ADRERR;
  const auto address = reinterpret_cast<std::uintptr_t>(info.si_addr);
  if (!is_page_fault || info.si_signo != number || address != fault_address_in(context)) return std::nullopt;
  return PageFault{.address = address,
                   .instruction = instruction_in(context),
                   .access = access_in(context),
                   .page_is_mapped = number == SIGBUS || info.si_code == SEGV_ACCERR,
                   .handler = handler};
}

// A JVM takes both kinds all the time.
bool is_null_or_stack_overflow(const PageFault& fault, const ucontext_t& context) {
  constexpr std::uintptr_t nearby = 4096;
  const std::uintptr_t stack_pointer = stack_pointer_in(context);
  return fault.address < null_pages_end || fault.address - (stack_pointer - nearby) < 2 * nearby;
}

// Whether there was something to say.
[[gnu::noinline]] bool look_into(const PageFault& fault) {
  struct Inquiry {
    const PageFault& fault;
    std::optional<Reported> reported;
  } inquiry{fault, std::nullopt};
  const auto inquire = [](void* context) {
    auto& [asked, reported] = *static_cast<Inquiry*>(context);
    reported = inquire_into(asked);
  };
  crash_recovery::run(inquire, &inquiry);
  if (inquiry.reported) stop_if_asked(*inquiry.reported);
  return inquiry.reported.has_value();
}

// A program often answers a failed allocation by an abort, or by using its null pointer.
[[gnu::noinline]] void settle_before_crash(SignalHandler handler) {
  const auto settle = [](void* given) {
    crash_recovery::attempt({.blocked = 2, .total = 10}, [&] {
      if (surely_ends_process(*static_cast<SignalHandler*>(given))) starting::settle_absence(true);
    });
  };
  crash_recovery::run(settle, static_cast<void*>(&handler));
}

// It may be on an alternate stack with next to no room.
bool on_signal(int number, siginfo_t* info, void* context, SignalHandler handler) {
  if (!are_readable(info, context)) info = nullptr;
  if (crash_recovery::handles_signal(number, info)) return false;
  if (starting::is_absence_unsettled()) settle_before_crash(handler);
  bool will_recur = false;
  if (info != nullptr) {
    const auto& interrupted = *static_cast<const ucontext_t*>(context);
    const std::optional<PageFault> fault = fault_in(number, *info, interrupted, handler);
    // A report takes time, in which another thread may map the page.
    will_recur = fault && (is_null_or_stack_overflow(*fault, interrupted) || !look_into(*fault));
  }
  if (handler != SIG_DFL) return true;
  wait_for_report();
  take_default_action(number, info, will_recur);
  return false;
}

}  // namespace

void watch_for_host_access() {
  const ErrnoGuard errno_guard;
  if (options().host_access == Toggle::off) return watch_signals(nullptr);
  crash_recovery::prepare();
  watch_signals(on_signal);
}

bool program_may_mend_faults() {
  const SignalHandler handler = programs_handler(SIGSEGV);
  if (surely_ends_process(handler)) return false;
  bool may_mend = true;
  run_cold([&] { may_mend = !only_reports(handler); });
  return may_mend;
}

}  // namespace cusleuth
