// What an operation does to the timeline, and to what is known of kernels and graphs.
#include <algorithm>

#include "core/base/options/current.hpp"
#include "core/checks/arguments/inspect.hpp"
#include "core/checks/divergence/check.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/dispatch/record.hpp"
#include "core/state/kernels.hpp"
#include "core/state/memory.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/twins/module_sources.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth {
namespace {

bool keeps_order() { return options().deep.races || compares_runs(); }

void record_launch(const Operation& operation) {
  Launch& launch = *operation.launch;
  const bool blocks = attached_tracer.load(std::memory_order_relaxed)->launches_block;
  // Unless launches block, the fault that one meets is an earlier launch's.
  if (!operation.has_succeeded() && !(blocks && is_kernel_fault(operation.status))) return;
  launch.is_captured = timeline->is_capturing() && driver::is_capturing(operation.stream.value_or(0), false);
  if (launch.kernel != nullptr && launch.is_captured) launch.kernel->captured_at = launch.stack;
  if (launch.is_captured) return;
  if (launch.kernel != nullptr) {
    launch.kernel->launches.fetch_add(1, std::memory_order_relaxed);
    if (launch.has_unreachable_pointer) launch.kernel->launches_with_unreachable_pointer++;
  }
  const bool is_over = blocks && launch.kernel != nullptr && operation.has_succeeded();
  if (!is_over) timeline->add(launch, operation.mark);
}

// A kernel can set a flag in page-locked memory, which the host may poll.
bool can_signal(const Launch& launch) {
  return std::ranges::any_of(
      launch.words(), [](const ArgumentWord& word) { return Memory::placement_of(word.value) == Placement::pinned; });
}

void take_order(const Operation& operation) {
  Step step = operation.step;
  if (operation.launch != nullptr && operation.launch->kernel != nullptr) {
    step = {can_signal(*operation.launch) ? Verb::signals : Verb::works, operation.stream.value_or(legacy_stream)};
  } else if (step.verb == Verb::signals && caller_of(operation.stack_for_record()) == Caller::libgomp) {
    // libgomp adds a callback to each asynchronous construct, which only frees its arguments.
    step.verb = Verb::works;
  } else if (step.verb == Verb::frees && is_offload(this_thread.operation->function->library)) {
    // The directive's copies are checked when it returns, and by then this wait would have put everything in order.
    this_thread.operation->has_freed |= step.object != 0;
    return;
  } else if ((step.verb == Verb::frees || step.verb == Verb::may_finish_stream) && !operation.is_inner &&
             operation.channel == Channel::driver_callback &&
             caller_of(operation.stack_for_record()) == Caller::libgomp) {
    // A compute construct's own housekeeping waits only by chance.
    return;
  }
  if (step.verb != Verb::none && step.verb != Verb::launches_graph && !step.ends_handle()) timeline->take(step);
}

}  // namespace

void record_work(Operation& operation) {
  const Behaviour& behaviour = operation.function->behaviour;
  const Step& step = operation.step;
  if (operation.launch != nullptr) record_launch(operation);
  if (!operation.has_succeeded()) return;
  if (operation.made != 0) note_traced_handle(behaviour.makes, operation.made);
  // Every runtime ends in the driver's calls. A CUPTI that is older than the runtime misses only the device's wait.
  if (operation.channel != Channel::driver_callback && step.verb != Verb::finishes_context) return;
  // Beside the markers, a wait for an event shows which launches cannot have started.
  const bool holds_back = step.verb == Verb::awaits_event && progress::is_wanted() && !timeline->is_capturing();
  if (step.bears_on_proof() || holds_back) timeline->prove(step, operation.context, operation.mark);
  if (step.verb == Verb::instantiates && step.object != 0) kernels->set_graph(step.made(), step.other);
  if (step.verb == Verb::updates_graph) kernels->set_graph(step.object, step.other);
  if (step.verb == Verb::destroys_graph) kernels->remove_graph(step.object);
  if (behaviour.code == CodeUse::unloads) kernels->forget_functions();
  if (operation.code != nullptr && !options().deep.kernels) twins::note_source(behaviour.code, *operation.code);
}

void record_waits(const Operation& operation) {
  if (!keeps_order()) return;
  for (const Step& wait : operation.waits) timeline->take(wait);
  // Afterwards another thread may already have the handle.
  if (operation.step.ends_handle() && !operation.is_faulty && !operation.repeats_outer) timeline->take(operation.step);
}

void record_order(const Operation& operation) {
  record_capture(operation);
  if (!keeps_order() || !operation.has_succeeded()) return;
  if (!operation.step.starts_or_ends_capture()) take_order(operation);
  // A faulty call's work is unknown.
  const bool is_unknown = operation.is_faulty && operation.mpi == nullptr;
  if (operation.has_freed || is_unknown) timeline->take({Verb::may_finish_all});
}

void record_capture(const Operation& operation) {
  const Step& step = operation.step;
  if (!step.starts_or_ends_capture() || operation.repeats_outer) return;
  if (operation.has_succeeded()) return timeline->take(step);
  // Some failures end the capture too, though without a graph.
  if (step.verb == Verb::ends_capture && !driver::is_capturing(step.stream, false))
    timeline->take({step.verb, step.stream});
}

}  // namespace cusleuth
