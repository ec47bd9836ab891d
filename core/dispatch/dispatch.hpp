#pragma once

#include "core/operation/operation.hpp"
#include "core/report/guard.hpp"
#include "core/state/thread_state.hpp"

// Takes each source's operations through the checks and into the records.
namespace cusleuth {

// Whether --trace, --stats, --deep, --sync or --hang is on. Only then need a source fill in queues and waits.
inline constinit std::atomic<bool> wants_detail{false};

// For start-up, and for a forked child.
void start_checks();
void restart_checks_in_child();

void dispatch_before(Operation& operation);
void dispatch_after(Operation& operation);
void dispatch_completed(Operation& launch);
void dispatch_probed(Operation& launch);
void dispatch_host_access(Operation& operation);

// A source calls this before the real function runs. `translate` fills the operation in.
// False if --on-error=refuse forbids the call, which then has no end.
template <typename Translate>
[[gnu::always_inline]] inline bool begin_operation(Operation& operation, Translate translate) {
  if (!operation.is_inner) this_thread.operation = &operation;
  guarded([&] {
    translate();
    dispatch_before(operation);
  });
  if (operation.is_refused) this_thread.operation = nullptr;
  return !operation.is_refused;
}

// And this once it has returned. `translate` adds what the call has given back.
template <typename Translate>
[[gnu::always_inline]] inline void end_operation(Operation& operation, Translate translate) {
  // A jump within the program's own callback looks like one out of the call, and has cleared it.
  if (!operation.is_inner) this_thread.operation = &operation;
  guarded([&] {
    translate();
    dispatch_after(operation);
  });
  if (!operation.is_inner) this_thread.operation = nullptr;
}

// Whether a call that succeeds leaves nothing to record or to tell, as most copies and math routines do. Its source may
// then call end_quietly in place of end_operation.
inline bool has_quiet_end(const Operation& operation) {
  const Function& function = *operation.function;
  return function.effect == Effect::none && function.stores.empty() && !operation.was_inspected &&
         !operation.is_callback() && (operation.step.verb == Verb::none || operation.step.verb == Verb::works) &&
         !wants_detail.load(std::memory_order_relaxed);
}

// For an operation that no check and no record has a use for.
inline void begin_quietly(Operation& operation) {
  if (!operation.is_inner) this_thread.operation = &operation;
}
inline void end_quietly(const Operation& operation) {
  if (!operation.is_inner) this_thread.operation = nullptr;
}

}  // namespace cusleuth
