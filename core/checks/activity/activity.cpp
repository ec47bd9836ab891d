#include "core/checks/activity/activity.hpp"

#include "core/base/options/current.hpp"
#include "core/checks/activity/call_trace.hpp"
#include "core/checks/activity/clock.hpp"
#include "core/checks/activity/directives.hpp"
#include "core/checks/activity/leaks.hpp"
#include "core/checks/activity/memory_use.hpp"
#include "core/checks/activity/movements.hpp"
#include "core/checks/activity/statistics.hpp"
#include "core/checks/activity/tally.hpp"
#include "core/checks/check.hpp"
#include "core/state/ledger.hpp"

namespace cusleuth::activity {
namespace {

constinit thread_local Nanoseconds call_began = 0;
constinit bool has_inherited_memory = false;
constinit bool is_wanted = false;

bool has_failed(const Operation& operation) {
  const Function& function = *operation.function;
  if (function.returns == Returns::address && function.effect == Effect::allocates) return operation.result == 0;
  return function.effect != Effect::recalls && operation.has_failed();
}

class ActivityCheck final : public Check {
  void before(Operation& operation) override {
    note_presence(operation);
    call_began = now();
  }

  void after(Operation& operation) override {
    const Nanoseconds time = operation.is_forwarded_later ? 0 : now() - call_began;
    const bool failed = has_failed(operation);
    const std::vector<Movement> movements = movements_of(operation);
    // Of a profiling interface's events, only the copies are of interest.
    if (operation.channel == Channel::profiling_event && movements.empty()) return;
    Tally& tally = tally_of(written_name(operation));
    tally.entry.store(operation.function->name, std::memory_order_relaxed);
    tally.calls.fetch_add(1, std::memory_order_relaxed);
    tally.time.fetch_add(time, std::memory_order_relaxed);
    if (failed) tally.failures.fetch_add(1, std::memory_order_relaxed);
    if (options().stats && !failed) count_transfers(operation, movements);
    if (is_traced(tally)) trace(operation, movements, failed);
  }

  void completed(Operation& launch) override {
    if (launch.accesses.size() != 0 && is_traced(tally_of(written_name(launch)))) trace_completion(launch);
  }
};

}  // namespace

void start_afresh_in_child() {
  Region region;
  has_inherited_memory =
      ledger.floor(Table::blocks, UINTPTR_MAX, region) || ledger.floor(Table::views, UINTPTR_MAX, region);
  if (!is_wanted) return;
  forget_tallies();
  forget_transfers();
  ledger.listen(nullptr);
  if (options().stats && !has_inherited_memory) watch_memory_use();
}

void finish() {
  if (options().leaks && !has_inherited_memory) report_leaks();
  if (!is_wanted || used_tallies().empty()) return;
  mention_idle_filter();
  if (options().stats) write_statistics(has_inherited_memory ? std::nullopt : std::optional(final_memory_use()));
}

}  // namespace cusleuth::activity

cusleuth::Check* cusleuth::new_activity_check() {
  activity::is_wanted = true;
  if (options().stats) activity::watch_memory_use();
  activity::forget_transfers();
  return new activity::ActivityCheck;
}
