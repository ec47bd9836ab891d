#include "core/dispatch/dispatch.hpp"

#include <array>
#include <span>

#include "core/base/options/current.hpp"
#include "core/base/other_stack.hpp"
#include "core/catalogue/work.hpp"
#include "core/checks/activity/activity.hpp"
#include "core/checks/causes.hpp"
#include "core/checks/check.hpp"
#include "core/checks/divergence/check.hpp"
#include "core/checks/redzones/check.hpp"
#include "core/checks/redzones/padding.hpp"
#include "core/checks/start/check.hpp"
#include "core/checks/waits/watchdog.hpp"
#include "core/checks/wording/driver_words.hpp"
#include "core/dispatch/completion.hpp"
#include "core/dispatch/record.hpp"
#include "core/dispatch/record_copies.hpp"
#include "core/dispatch/record_gpus.hpp"
#include "core/state/constructs.hpp"
#include "core/state/copies/copies.hpp"
#include "core/state/ledger.hpp"
#include "core/state/open_construct.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/requests.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/twins/launches.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth {
namespace {

constinit Check* activity_check = nullptr;

// The checks of --deep and --sync, which make CUDA calls of their own.
constinit std::span<Check* const> deep_checks;

constinit bool marks_launches = false;

// An inner call counts for them only by its order and its launch.
[[gnu::always_inline]] inline bool concerns_deep_checks(const Operation& operation) {
  if (deep_checks.empty() || this_thread.is_in_own_work || operation.channel == Channel::profiling_event) return false;
  return !operation.is_inner || operation.launch != nullptr ||
         (operation.step.verb != Verb::none && !operation.repeats_outer);
}

bool has_twins() { return !deep_checks.empty() && options().deep.kernels && !this_thread.is_in_own_work; }

// Meanwhile this thread's CUDA calls are cusleuth's own. What they meet is no cause for the user's call to fail.
template <typename Job>
[[gnu::noinline]] void as_own_work(Job job) {
  const RecursionGuard recursion_guard;
  const bool was_faulty = this_thread.operation->is_faulty;
  this_thread.is_in_own_work = true;
  make_room_for(job);
  this_thread.is_in_own_work = false;
  this_thread.operation->is_faulty = was_faulty;
}

template <typename Event>
void tell_deep_checks(Event event, auto& operation) {
  for (Check* check : deep_checks) (check->*event)(operation);
}

// This may start the runtime's device, and the modules that it loads then must be heard of. So it is not own work.
void follow_directive(const Operation& operation) {
  const RecursionGuard recursion_guard;
  if (operation.directive->construct == Construct::compute) note_construct(operation);
  if (copies != nullptr) locate_declared(operation);
  if (compares_runs() && operation.function->effect == Effect::computes) divergence::locate_declared_arrays(operation);
}

void take_into_copies(const Operation& operation) {
  if (copies == nullptr) return;
  record_copies(operation);
  tell_deep_checks(&Check::recorded, operation);
}

// Not an inner call, nor an event.
bool is_users_call(const Operation& operation) {
  return !operation.is_inner && operation.channel != Channel::profiling_event;
}

// An MPI call's operation ends before the call begins, so its hook times it.
bool is_timed(const Operation& operation) {
  return waits::are_timed && is_users_call(operation) && !operation.is_forwarded_later;
}

void end_deep_checks(Operation& operation, bool has_waited) {
  as_own_work([&] {
    tell_deep_checks(&Check::after, operation);
    record_order(operation);
    take_into_copies(operation);
    if (options().deep.kernels) has_waited || options().sync ? complete_launches() : complete_old_launches();
    if (has_waited) tell_deep_checks(&Check::waited, operation);
  });
}

}  // namespace

void start_checks() {
  timeline = new Timeline;
  if (options().stats || !options().trace.empty()) activity_check = new_activity_check();
  wants_gpus_recorded.store(!options().json.empty());
  const DeepChecks wanted = options().deep;
  if (wanted.races) timeline->keep_history();
  if (wanted.races || wanted.stale || wanted.unwritten) start_copies(wanted.stale);
  static constinit std::array<Check*, 16> checks{};
  std::size_t count = 0;
  // A race comes first, since it is the cause of what the others would find.
  if (wanted.races) checks.at(count++) = new_race_check();
  if (wanted.races) checks.at(count++) = new_kernel_race_check();
  if (wanted.races) checks.at(count++) = new_host_race_check();
  if (wanted.stale) checks.at(count++) = new_stale_check();
  if (wanted.stale) checks.at(count++) = new_host_copy_check();
  if (wanted.unwritten) checks.at(count++) = new_unwritten_check();
  if (wanted.threads) checks.at(count++) = new_thread_race_check();
  if (wanted.nans) checks.at(count++) = new_nan_check();
  if (options().sync) checks.at(count++) = new_sync_check();
  if (wanted.kernels) checks.at(count++) = new_twin_check();
  if (wanted.redzones || wanted.kernels) checks.at(count++) = new_red_zone_check();
  if (compares_runs()) checks.at(count++) = new_divergence_check();
  if (wanted.kernels) start_completions();
  deep_checks = std::span(checks).first(count);
  waits::are_timed = options().hang.count() != 0;
  marks_launches = progress::is_wanted();
  wants_detail.store(count != 0 || activity_check != nullptr || waits::are_timed);
}

// CUDA is unusable in a child whose parent has used it, and a check's lock may have been held at the fork.
void restart_checks_in_child() {
  forget_waiters_in_child();
  waits::forget_watchdog_in_child();
  guarded([] {
    activity::start_afresh_in_child();
    timeline = new Timeline;
    mpi::requests::forget_in_child();
    if (options().deep.races) timeline->keep_history();
  });
  Region region;
  if (ledger.floor(Table::blocks, UINTPTR_MAX, region) || ledger.floor(Table::handles, UINTPTR_MAX, region)) {
    deep_checks = {};
    marks_launches = false;
    copies = nullptr;
  }
}

void dispatch_before(Operation& operation) {
  if (operation.channel == Channel::hook) forget_blamed_call();
  if (operation.channel == Channel::profiling_event) resolve_event(operation);
  const Library library = operation.function->library;
  if (is_offload(library) && starting::openness_of(library).load(std::memory_order_relaxed))
    starting::check_offload(operation);
  if (operation.mpi != nullptr) {
    mpi_check->before(operation);
  } else if (is_users_call(operation)) {
    argument_check->before(operation);
  }
  if (operation.directive && !operation.is_faulty) {
    operation.follows_mappings = operation.function->concerns_mappings() && !operation.is_forwarded_later;
    mapping_check->before(operation);
  }
  if (operation.is_refused) return;
  if (wants_gpus_recorded.load(std::memory_order_relaxed)) record_gpu_before(operation);
  if (is_timed(operation)) waits::begin_timing(operation);

  if (concerns_deep_checks(operation)) {
    const bool follows_constructs = options().deep.kernels || compares_runs();
    if (operation.directive && follows_constructs) follow_directive(operation);
    as_own_work([&] {
      describe_work(operation);
      record_waits(operation);
      // A reset or a free may come with no wait before it, and takes the names of the arrays with it.
      if (options().deep.kernels && operation.step.verb >= Verb::may_finish_all && operation.step.is_wait())
        complete_launches();
      if (operation.launch != nullptr && follows_constructs)
        operation.launch->scrutiny.construct = take_construct(operation);
      if (operation.launch != nullptr && copies != nullptr) prepare_launch(operation);
      tell_deep_checks(&Check::before, operation);
      if (operation.launch != nullptr && copies != nullptr) open_launch(operation);
      if (operation.launch != nullptr && options().deep.kernels) progress::prepare(operation);
    });
  }
  if (operation.code != nullptr && has_twins()) as_own_work([&] { twins::prepare_code(operation); });
  // By now it is known whether a twin will show what the kernel does with its pointers.
  if (operation.launch != nullptr) kernel_check->before(operation);
  if (activity_check != nullptr && !operation.is_inner) activity_check->before(operation);
  if (operation.is_callback()) operation.mark = timeline->mark();
  if (operation.call != nullptr && operation.function->effect != Effect::none) prepare_call(operation);
  if (operation.follows_mappings) prepare_mappings(operation);
  if (operation.function->effect == Effect::computes && is_tracing.load()) remember_construct(operation);
}

void dispatch_after(Operation& operation) {
  if (operation.has_failed()) note_driver_words(operation);
  const bool is_deep = concerns_deep_checks(operation);
  // This changes the address that the program gets, so it comes before anything records that.
  const bool allocates = operation.function->effect == Effect::allocates && operation.has_succeeded();
  if (is_deep && allocates && wants_red_zones()) as_own_work([&] { pad_allocation(operation); });
  if (operation.is_callback()) record_work(operation);
  if (marks_launches && operation.launch != nullptr && !this_thread.is_in_own_work)
    as_own_work([&] { progress::mark(operation); });
  if (has_twins() && operation.channel != Channel::profiling_event) as_own_work([&] { record_twins(operation); });
  if (operation.call != nullptr) record_call(operation);
  if (operation.follows_mappings) record_mappings(operation);
  if (wants_gpus_recorded.load(std::memory_order_relaxed)) record_gpu_after(operation);
  if (operation.channel == Channel::profiling_event) {
    if (!deep_checks.empty() && !this_thread.is_in_own_work) {
      as_own_work([&] {
        tell_deep_checks(&Check::heard, operation);
        take_into_copies(operation);
      });
    }
    record_event(operation);
  }
  if (activity_check != nullptr && !operation.is_inner) activity_check->after(operation);

  if (operation.status != 0) starting::check_failure(operation);
  // The first explains a failure that is a kernel's doing, so that the second need not.
  if (operation.is_callback()) kernel_check->after(operation);
  if (is_users_call(operation) && operation.mpi == nullptr) argument_check->after(operation);

  const bool has_waited = operation.step.is_wait() && operation.has_succeeded() && !operation.is_forwarded_later;
  if (has_waited && operation.is_callback()) kernel_check->waited(operation);
  if (is_deep) end_deep_checks(operation, has_waited);
  if (!is_deep && operation.step.starts_or_ends_capture()) record_capture(operation);
  if (is_timed(operation)) waits::end_timing(operation);
}

void dispatch_completed(Operation& launch) {
  tell_deep_checks(&Check::completed, launch);
  if (copies != nullptr) {
    record_writes(launch);
    tell_deep_checks(&Check::recorded, launch);
    if (record_own_arrays_end(launch)) tell_deep_checks(&Check::recorded, launch);
  }
  if (activity_check != nullptr) activity_check->completed(launch);
}

void dispatch_probed(Operation& launch) { tell_deep_checks(&Check::probed, launch); }

void dispatch_host_access(Operation& operation) {
  this_thread.operation = &operation;
  guarded([&] { as_own_work([&] { tell_deep_checks(&Check::host_accessed, operation); }); });
  this_thread.operation = nullptr;
}

}  // namespace cusleuth
