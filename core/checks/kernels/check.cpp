// The checks of launches and of what kernels then do: their pointers, their limits, the device heap and sticky errors.
#include "core/checks/kernels/check.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>

#include "core/base/helper_thread.hpp"
#include "core/checks/causes.hpp"
#include "core/checks/check.hpp"
#include "core/checks/kernels/bad_launch.hpp"
#include "core/checks/kernels/device_heap.hpp"
#include "core/checks/kernels/kernel_fault.hpp"
#include "core/checks/kernels/pointer_arguments.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/guard.hpp"
#include "core/state/kernels.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth {
namespace {

constexpr int not_permitted = 800;

struct Contexts {
  Lock limits_lock;
  std::map<Word, ContextLimits> limits;  // a faulted context no longer tells

  // These keep a cause ahead of its fault, and other threads' failures behind both.
  Lock fault_lock;
  Lock verdict_lock;
  std::vector<HeapFailure> heap_failures;  // the latest of each kernel and stack
  Word faulted = 0;
};

Contexts& contexts() {
  static Contexts& all = *new Contexts;
  return all;
}

constinit std::atomic<FaultEvidence (*)(int)> fault_witness{nullptr};
constinit std::atomic<void (*)()> report_at_exit{nullptr};

HeapWatch* heap_probe() { return attached_tracer.load(std::memory_order_relaxed)->heap; }

void remember_limits(const Launch& launch) {
  const auto limits = launch.traits.uses_heap || launch.traits.recurses ? driver::context_limits() : std::nullopt;
  if (!limits) return;
  const std::lock_guard guard(contexts().limits_lock);
  contexts().limits[launch.end.queue.context] = *limits;
}

ContextLimits limits_of(Word context) {
  const std::lock_guard guard(contexts().limits_lock);
  return contexts().limits[context];
}

Reported report_now(const Finding& finding) {
  Reported reported;
  run_cold([&] { reported = report(finding); });
  return reported;
}

void check_device_runtime(const Operation& operation) {
  const Launch& launch = *operation.launch;
  if (!launch.traits.lacks_device_runtime) return;
  for (const Kernel* kernel : kernels_of(launch)) {
    // A captured kernel has had its report.
    const bool is_news = kernel->captured_at == StackId::none && kernels->traits_of(*kernel).lacks_device_runtime;
    if (launch.graph != nullptr && !is_news) continue;
    stop_if_asked(report_now(missing_runtime_finding(*kernel, outermost(operation).function->name, launch.stack)));
  }
}

void explain_refusal(Operation& operation) {
  const Launch& launch = *operation.launch;
  auto finding = launch.kernel == nullptr || launch.kernel->from_vendor ? std::nullopt : bad_launch_finding(launch);
  if (!finding) return;
  finding->api = outermost(operation).function->name;
  add_finding(operation, report_now(*finding));
  // An empty grid is only a warning, but it explains the failure too.
  this_thread.operation->is_faulty = true;
}

void report_new_heap_failures(Progress if_unfinished) {
  if (heap_probe() == nullptr) return;
  const std::lock_guard guard(contexts().verdict_lock);
  for (HeapFailure& failure : heap_probe()->new_failures()) {
    const Kernel& kernel = kernels->named(failure.symbol);
    if (kernel.from_vendor) continue;
    if (!failure.line) failure.line = kernels->sole_heap_call(kernel);
    const bool is_unfinished = std::ranges::any_of(timeline->unfinished(), [&](const Launch& launch) {
      return launch.end.queue.context == failure.context && may_be_behind(launch, failure);
    });
    const Progress progress = is_unfinished ? if_unfinished : Progress::finished;
    stop_if_asked(report_now(heap_failure_finding(failure, kernel, limits_of(failure.context).heap, progress)));
    std::erase_if(contexts().heap_failures, [&](const HeapFailure& earlier) {
      return earlier.stack == failure.stack && earlier.symbol == failure.symbol;
    });
    contexts().heap_failures.push_back(std::move(failure));
  }
}

bool has_fault_surfaced() {
  const std::lock_guard guard(contexts().verdict_lock);
  return contexts().faulted != 0;
}

// The launches that may be at fault.
std::vector<StartedLaunch> suspects_by(const FaultEvidence& evidence) {
  std::vector<StartedLaunch> started = timeline->started();
  const auto named = std::ranges::find_if(started, [&](const StartedLaunch& each) {
    return evidence.launch && each.launch.end.serial == evidence.launch->serial;
  });
  return named != started.end() ? std::vector{*named} : started;
}

// `surfaced` is the stack of the call that got the error, unless that was a wait of our own.
void report_fault(int status, Word context, const char* api, StackId surfaced) {
  const std::lock_guard fault_guard(contexts().fault_lock);
  progress::catch_up();
  report_new_heap_failures(Progress::stopped_by_fault);
  if (has_fault_surfaced()) return;
  const auto witness = fault_witness.load();
  const FaultEvidence evidence = witness != nullptr ? witness(status) : FaultEvidence{};

  const std::lock_guard guard(contexts().verdict_lock);
  // A fault reaches the process's other contexts too, so the launches of all are candidates.
  std::vector<StartedLaunch> started = suspects_by(evidence);
  if (started.empty() && !evidence.cause) return;
  const auto is_here = [&](const StartedLaunch& each) { return each.launch.end.queue.context == context; };
  const bool is_own = started.empty() || std::ranges::any_of(started, is_here);
  contexts().faulted = is_own ? context : started.back().launch.end.queue.context;
  if (this_thread.operation != nullptr) this_thread.operation->is_faulty = true;

  const StickyError error{.status = {Library::runtime, status},
                          .api = api,
                          .unfinished = timeline->unfinished(),
                          .started = std::move(started),
                          .place = evidence.stack,
                          .stop = evidence.stop,
                          .limits = limits_of(contexts().faulted),
                          .heap_failures = contexts().heap_failures};
  if (const auto cause = evidence.cause ? evidence.cause : diagnosed_cause_of(error)) {
    return run_cold([&] { fold_kernel_fault(*cause, error.status); });
  }
  Finding finding = kernel_fault_finding(error);
  if (surfaced != StackId::none) {
    finding.sites.push_back({std::string("the error surfaced in ") + api, surfaced, finding.stack == StackId::none});
  }
  const Reported reported = report_now(finding);
  run_cold([&] { blame_sticky_errors_on(reported); });
  stop_if_asked(reported);
}

// At exit, while CUDA still works: gives unfinished launches a moment, and reports on them.
// False on a thread that the driver takes no calls from.
bool finish_launches() {
  constexpr std::chrono::seconds timeout{2};
  const RecursionGuard recursion_guard;
  progress::catch_up();
  std::set<Word> busy;
  for (const Launch& launch : timeline->unfinished()) busy.insert(launch.end.queue.context);
  for (const Word context : busy) {
    const std::uint64_t mark = timeline->mark();
    const int status = driver::await_context(context, timeout);
    if (status == not_permitted) return false;
    if (status == 0) timeline->prove({Verb::finishes_context}, context, mark);
    if (is_kernel_fault(status)) report_fault(status, context, "exit", StackId::none);
    if (status == driver::not_ready && heap_probe() != nullptr) heap_probe()->leave_running();
  }
  report_heap_failures();
  progress::catch_up();
  if (const auto report = report_at_exit.load()) report();
  return true;
}

// libgomp exits from a stream's callback when a queued kernel has faulted.
void finish_launches_from_any_thread() {
  constexpr int most_seconds = 20;
  if (!finish_launches()) run_on_helper_thread([] { guarded(finish_launches); }, most_seconds);
}

// Exit handlers run last to first. By the first launch, the runtime has registered the one that shuts CUDA down.
void finish_at_exit() {
  static constinit std::atomic<bool> is_registered{false};
  if (is_registered.load(std::memory_order_relaxed) || is_registered.exchange(true)) return;
  std::atexit([] {
    if (is_tracing.load()) guarded(finish_launches_from_any_thread);
  });
}

// Otherwise a program's exit waits for nothing. But where libgomp gives up, no later call may meet the fault.
void finish_if_libgomp_exits() {
  static constinit std::atomic<bool> is_registered{false};
  if (is_registered.load(std::memory_order_relaxed) || is_registered.exchange(true)) return;
  std::atexit([] {
    guarded([] {
      const auto is_libgomps = [](std::uintptr_t address) {
        const LoadedObject* object = object_at(address);
        return object != nullptr && object->library.title == libgomp_title;
      };
      if (!is_tracing.load() || report_at_exit.load() != nullptr || has_fault_surfaced()) return;
      if (std::ranges::any_of(return_addresses(capture_stack(nullptr)), is_libgomps)) finish_launches_from_any_thread();
    });
  });
}

class KernelCheck final : public Check {
  void before(Operation& operation) override {
    if (const auto cause = cause_of_launch(operation.launch->stack)) operation.launch->cause = cause;
    if (operation.stream != legacy_stream) finish_if_libgomp_exits();
    remember_limits(*operation.launch);
    check_device_runtime(operation);
    check_pointer_arguments(operation);
  }

  void after(Operation& operation) override {
    const Behaviour& behaviour = operation.function->behaviour;
    // Two reports must not wait for each other. If a query's failure matters, the outer call will meet it too.
    if (behaviour.is_query && operation.is_inner) return;
    if (is_kernel_fault(operation.status)) {
      return report_fault(operation.status, operation.context, outermost(operation).function->name,
                          operation.stack_for_record());
    }
    if (operation.launch != nullptr && operation.has_failed()) explain_refusal(operation);
    if (heap_probe() == nullptr) return;
    if (operation.launch != nullptr) finish_at_exit();
    // Results often arrive by a copy that proves nothing.
    const bool has_run = operation.launch != nullptr && attached_tracer.load()->launches_block;
    if (has_run || operation.has_failed() || behaviour.work == Work::copy) report_heap_failures();
  }

  void waited(const Operation& /*wait*/) override { report_heap_failures(); }
};

constinit KernelCheck check;

}  // namespace

constinit Check* const kernel_check = &check;

void ask_at_fault(FaultEvidence (*witness)(int status)) { fault_witness.store(witness); }

void finish_launches_at_exit(void (*report)()) {
  report_at_exit.store(report, std::memory_order_relaxed);
  finish_at_exit();
}

void note_wait_for_launch(Operation& launch, int status) {
  if (is_kernel_fault(status))
    return report_fault(status, launch.context, outermost(launch).function->name, StackId::none);
  if (status == 0) report_heap_failures();
}

void report_heap_failures() { report_new_heap_failures(Progress::may_be_running); }

void forget_context(Word context) {
  {
    const std::lock_guard guard(contexts().limits_lock);
    contexts().limits.erase(context);
  }
  const std::lock_guard guard(contexts().verdict_lock);
  if (contexts().faulted == context) contexts().faulted = 0;
  std::erase_if(contexts().heap_failures, [&](const HeapFailure& failure) { return failure.context == context; });
}

}  // namespace cusleuth
