#include "core/state/twins/launches.hpp"

#include <algorithm>
#include <mutex>

#include "core/base/addresses.hpp"
#include "core/base/options/current.hpp"
#include "core/state/ledger.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/twins/arming.hpp"
#include "core/state/twins/exact.hpp"
#include "core/state/twins/graphs.hpp"
#include "core/state/twins/live_arrays.hpp"
#include "core/state/twins/module_sources.hpp"
#include "core/state/twins/pending.hpp"
#include "core/state/twins/sampling.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/offload_device.hpp"

namespace cusleuth::twins {
namespace {

// A small kernel marks its stream's progress itself, since the driver's write would be a third of its cost.
constexpr std::uint64_t most_blocks_to_mark = 256;

// One thread's launch, between its callbacks.
struct OpenLaunch {
  TwinCall call;
  std::vector<TwinRun> runs;
  std::vector<Substitution> news;
  std::optional<ptx::ExactArguments> exact;
};

OpenLaunch& open_launch() {
  static constinit thread_local OpenLaunch* open = nullptr;
  return *(open != nullptr ? open : open = new OpenLaunch);
}

Choice for_want_of_memory() {
  return {nullptr, Choice::Obstacle::refused, "was launched when the checks could get no memory on the device"};
}

std::shared_ptr<const ArrayMap> arrays_for(const Launch& launch) {
  if (launch.scrutiny.construct == nullptr) return live_arrays();
  std::vector<Region> own;
  for (const OwnArray& array : launch.scrutiny.construct->own_arrays) own.push_back(array.view);
  return live_arrays(own);
}

void add_run(Context& context, const Armament& armament, const Kernel& kernel, const driver::NodeLaunch& launch) {
  open_launch().runs.push_back({.context = &context,
                                .binding = armament.binding,
                                .slot = armament.slot,
                                .kernel = &kernel,
                                .grid = launch.grid,
                                .block = launch.block,
                                .sample = armament.sample});
}

// A kernel's handle serves in every context, but a twin's only in its own.
bool is_own_stream(const Context& context, Caller& caller, Word stream) {
  if (stream == caller.stream || stream == legacy_stream || stream == per_thread_stream) return true;
  if (driver::context_of(stream) != context.handle) return false;
  caller.stream = stream;
  return true;
}

void substitute_kernel(Context& context, Operation& operation, Word stream) {
  Launch& launch = *operation.launch;
  OpenLaunch& open = open_launch();
  const driver::NodeLaunch given{launch.function, 0, launch.grid, launch.block, launch.shared_bytes, launch.arguments};
  const std::lock_guard guard(context.launch_lock);
  if (!options().deep.every_launch && passes_over(context, launch)) return;
  Caller& caller = caller_for(context, *launch.kernel, given, launch.is_cooperative, launch.stack);
  const auto tell = [&](const Choice& choice) { open.news.push_back({launch.kernel, choice}); };
  if (!caller.choice.twin) {
    if (!std::exchange(caller.is_told, true)) tell(caller.choice);
    return;
  }
  if (!has_arguments(caller.choice.twin->twin, launch.arguments)) {
    return tell({nullptr, Choice::Obstacle::refused, "was launched with arguments that cannot be read"});
  }
  if (!is_own_stream(context, caller, stream)) {
    return tell({nullptr, Choice::Obstacle::refused, "was launched into a stream of another context"});
  }
  open.exact = prepare_exact(context, launch);
  Armament armament{caller.binding, nullptr, open.exact};
  if (!arm(context, caller, launch.arguments, arrays_for(launch), armament)) return tell(for_want_of_memory());
  if (!std::exchange(caller.is_told, true)) tell(caller.choice);
  caller.binding = armament.binding;
  fill_call(open.call, armament, launch.arguments);
  // One with attributes may start before the launch ahead of it has ended.
  if (operation.function->behaviour.launch == LaunchForm::plain && volume(launch.grid) <= most_blocks_to_mark) {
    const progress::Mark mark = progress::hand_over(operation);
    open.call.arguments().progress = mark.address;
    open.call.arguments().finished = mark.value;
  }
  launch.substitute = {caller.choice.twin->function, open.call.values.data()};
  launch.is_checked = !caller.choice.twin->twin.has_unchecked;
  add_run(context, armament, *launch.kernel, given);
}

// Gives the choice that the node runs with. One that cannot be set anew goes on as it was.
Choice set_node(Context& context, Word instance, Node& node, StackId stack,
                const std::shared_ptr<const ArrayMap>& map) {
  // A cooperative node is not told from another, but its kernel has atomics, and so counts as one that may wait.
  const Caller& caller = caller_for(context, *node.kernel, node.launch, false, stack);
  if (!caller.choice.twin) return caller.choice;
  Armament armament = node.armament;
  armament.exact = open_launch().exact;
  if (!arm(context, caller, node.launch.arguments, map, armament)) return for_want_of_memory();
  if (armament.slot == node.armament.slot) return caller.choice;
  TwinCall& call = open_launch().call;
  fill_call(call, armament, node.launch.arguments);
  driver::NodeLaunch twin = node.launch;
  twin.function = caller.choice.twin->function;
  twin.arguments = {call.values.data(), {}};
  if (!driver::set_launch(instance, node.handle, twin)) {
    node.is_known = false;
    return {nullptr, Choice::Obstacle::refused, "is in a graph's node that the driver would not change"};
  }
  node.armament = std::move(armament);
  return caller.choice;
}

void substitute_nodes(Context& context, Launch& launch, Word handle) {
  const std::shared_ptr<Instance> instance = instance_of(handle);
  if (!instance) return;
  OpenLaunch& open = open_launch();
  const std::shared_ptr<const ArrayMap> map = live_arrays();
  const std::lock_guard instance_guard(instance->lock);
  const std::lock_guard guard(context.launch_lock);
  confirm_nodes(*instance);
  open.exact = prepare_exact(context, launch);
  launch.is_checked = true;
  for (Node& node : instance->nodes) {
    if (node.kernel == nullptr) continue;
    if (node.is_known && !instance->has_conditions) {
      const Choice choice = set_node(context, handle, node, launch.stack, map);
      if (!std::exchange(node.is_told, true)) open.news.push_back({node.kernel, choice});
    } else if (!std::exchange(node.is_told, true) && !node.kernel->from_vendor) {
      const char* reason = instance->has_conditions ? "is in a graph that has a conditional node"
                                                    : "is in a part of a graph that cannot be changed";
      open.news.push_back({node.kernel, {nullptr, Choice::Obstacle::refused, reason}});
    }
    if (node.armament.slot) add_run(context, node.armament, *node.kernel, node.launch);
    launch.is_checked &= node.armament.slot && !node.armament.binding->twin->twin.has_unchecked;
  }
}

}  // namespace

std::span<const Substitution> substitute(Operation& operation) {
  Launch& launch = *operation.launch;
  OpenLaunch& open = open_launch();
  open.runs.clear();
  open.news.clear();
  open.exact.reset();
  const Word stream = operation.stream.value_or(legacy_stream);
  if (operation.context == 0 || (launch.kernel != nullptr && launch.kernel->from_vendor)) return {};
  // A captured kernel gets its twin when its graph is launched.
  if (timeline->is_capturing() && driver::is_capturing(stream, false)) return {};
  Context& context = context_of(operation.context);
  if (launch.traits.uses_heap) context.has_heap = true;
  launch.kernel != nullptr ? substitute_kernel(context, operation, stream)
                           : substitute_nodes(context, launch, operation.step.object);
  launch.scrutiny.twins = static_cast<std::uint32_t>(open.runs.size());
  // Each context has marks of its own, and its kernels may reach another's memory.
  launch.scrutiny.clears_marks =
      open.exact && open.exact->directory != 0 && all_contexts().size() == 1 &&
      std::ranges::none_of(open.runs, [](const TwinRun& run) { return run.binding->twin->twin.writes_edges; });
  return open.news;
}

void note_launched(const Operation& operation) {
  std::vector<TwinRun>& runs = open_launch().runs;
  if (runs.empty()) return;
  const Launch& launch = *operation.launch;
  const std::uint64_t ended_count = ledger.ended_count();
  // Where launches block, one fails with its own kernel's fault.
  if (operation.has_succeeded() || launch.end.serial != 0) {
    const Operation* users = this_thread.operation != nullptr ? this_thread.operation : &operation;
    for (TwinRun& run : runs) {
      run.ended_count = ended_count;
      run.function = users->function;
      run.stack = run.users_stack = launch.stack;
      run.end = launch.end;
      run.stream = operation.stream.value_or(legacy_stream);
      run.cause = launch.cause;
      run.is_in_graph = launch.graph != nullptr;
      run.scrutiny = launch.scrutiny;
      if (const OpenConstruct* construct = std::exchange(run.scrutiny.construct, nullptr)) {
        run.construct = construct->function;
        run.users_stack = construct->stack;
        run.stream = construct->stream.value_or(run.stream);
        run.own_arrays = construct->own_arrays;
      }
    }
    add_pending(runs);
  }
  runs.clear();
}

void prepare_memory() {
  const Word handle = driver::current_context();
  if (handle == 0) return;
  Context& context = context_of(handle);
  if (context.has_memory.exchange(true)) return;
  const std::lock_guard guard(context.launch_lock);
  context.arena.prepare();
}

void prepare_code(Operation& operation) {
  CodeChange& change = *operation.code;
  if (operation.step.verb == Verb::destroys_graph) change.substitute = prepare_destruction(change.handle);
  if (operation.function->behaviour.code != CodeUse::unloads) return;
  record_source(CodeUse::unloads, change);
  for (Context* context : all_contexts()) {
    const std::lock_guard guard(context->launch_lock);
    context->loader.unload(change.handle);
    context->callers.clear();
  }
}

void record_code(const Operation& operation) {
  const Step& step = operation.step;
  if (step.verb == Verb::instantiates && step.object != 0) record_instance(step.made(), step.other);
  if (step.verb == Verb::updates_graph) record_update(step.object, step.other);
  if (step.verb == Verb::alters_graphs && operation.code == nullptr) note_altered_graphs();
  if ((step.verb == Verb::signals || step.verb == Verb::awaits_signal) && operation.context != 0) {
    context_of(operation.context).has_signals = true;
  }
  const CodeUse use = operation.code != nullptr ? operation.function->behaviour.code : CodeUse::none;
  if (use == CodeUse::none || use == CodeUse::unloads) return;
  if (use == CodeUse::sets_node) return record_node(*operation.function, *operation.code);
  if (use != CodeUse::sets_attribute) return record_source(use, *operation.code);
  for (Context* context : all_contexts()) {
    const std::lock_guard guard(context->launch_lock);
    context->epoch++;
  }
}

}  // namespace cusleuth::twins
