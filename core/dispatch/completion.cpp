#include "core/dispatch/completion.hpp"

#include <algorithm>

#include "core/checks/causes.hpp"
#include "core/checks/kernels/check.hpp"
#include "core/checks/kernels/kernel_fault.hpp"
#include "core/checks/redzones/check.hpp"
#include "core/checks/twins/bad_access.hpp"
#include "core/checks/twins/check.hpp"
#include "core/dispatch/dispatch.hpp"
#include "core/state/copies/copies.hpp"
#include "core/state/memory.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/twins/context.hpp"
#include "core/state/twins/launches.hpp"
#include "core/state/twins/live_arrays.hpp"
#include "core/state/twins/module_sources.hpp"
#include "core/state/twins/pending.hpp"

namespace cusleuth {
namespace {

// One access for each array and direction, from its first byte that was touched to its last.
void add_touched(Accesses& accesses, const twins::Array& array, const Run& run, bool writes, Likelihood likelihood) {
  const Direction direction = writes ? Direction::writes : Direction::reads;
  Access* access = std::ranges::find_if(
      accesses, [&](const Access& each) { return each.address == array.region.start && each.direction == direction; });
  const bool is_new = access == accesses.end();
  const Run hull = is_new ? run : Run{std::min(run.start, access->run().start), std::max(run.end, access->run().end)};
  if (!is_new) likelihood = std::max(likelihood, access->likelihood);
  *(is_new ? &accesses.add() : access) = {.address = array.region.start,
                                          .offset = static_cast<std::int64_t>(hull.start - array.region.start),
                                          .bytes = hull.bytes(),
                                          .direction = direction,
                                          .side = Side::device,
                                          .likelihood = likelihood,
                                          .has_gaps = true,
                                          .placement = Memory::placement_of(array.region.kind),
                                          .is_queued = true};
}

// A range that meets several arrays has strays in it, or comes from a pointer with many values.
void list_touched(Accesses& accesses, const TwinRun& run) {
  const twins::Binding& binding = *run.binding;
  for (const twins::Touch& touch : run.touches) {
    const auto add = [&](const twins::Array& array, const Run& part, Likelihood likelihood) {
      const Run shared{std::max(touch.run.start, part.start), std::min(touch.run.end, part.end)};
      if (shared.start < shared.end) add_touched(accesses, array, shared, touch.writes, likelihood);
    };
    if (binding.twin->twin.roots[touch.root].source == ptx::Root::Source::shared) continue;
    const auto segments = binding.table->map()->segments_in(touch.run);
    for (const twins::Segment& segment : segments) {
      // A block starts where its first array does, so each of its gaps counts as an array of its own.
      twins::Array array = *segment.array;
      if (array.role == twins::Array::Role::block) array.region.start = segment.run.start;
      add(array, segment.run, segments.size() == 1 ? Likelihood::certain : Likelihood::possible);
    }
    for (const std::optional<twins::Array>& array : binding.unrecorded) {
      if (array) add(*array, array->run(), Likelihood::certain);
    }
  }
}

// Gives the finding that best explains a fault. A launch that may not have ended has only what its twin has posted.
std::optional<Reported> complete(TwinRun& run, bool has_ended) {
  Launch launch;
  launch.kernel = run.kernel;
  launch.end = run.end;
  launch.stack = run.stack;
  launch.grid = run.grid;
  launch.block = run.block;
  launch.is_checked = !run.binding->twin->twin.has_unchecked;
  Operation operation(*run.function, Channel::driver_callback);
  operation.launch = &launch;
  operation.run = &run;
  operation.stream = run.stream;
  operation.context = run.end.queue.context;
  operation.known_stack = operation.known_record_stack = run.stack;
  list_touched(operation.accesses, run);
  // An access that has left its array comes first, since it makes the others look wrong.
  const std::optional<Reported> finding = report_strays(run);
  operation.is_faulty = finding.has_value();
  if (has_ended) dispatch_completed(operation);
  dispatch_probed(operation);
  return finding;
}

FaultEvidence evidence_of_twins(int status) {
  FaultEvidence evidence;
  for (twins::Context* context : twins::all_contexts()) {
    for (TwinRun& run : twins::take_all(*context, status)) {
      const std::optional<Reported> finding = complete(run, false);
      if (run.fault == 0) continue;
      // The first status is for shared memory.
      constexpr int invalid_address_space = 717;
      const bool explains = status == invalid_address_space || is_bad_access({Library::runtime, status});
      if (explains && finding) evidence.cause = finding;
      if (const auto stop = stop_of(run); stop && !evidence.launch) {
        evidence.launch = run.end;
        evidence.stack = stack_of({.frames = stop->frames}, run.stack);
        evidence.stop = stop;
      }
    }
  }
  return evidence;
}

void drop_blocks_in(const Run& run) {
  Region block{.start = run.end};
  while (ledger.floor(Table::blocks, block.start - 1, block) && block.end() > run.start) ledger.drop(block);
}

// The ledger hears only of the user's own calls, but a twin's bounds are not confirmed by the driver as a call's are.
void record_driver_memory(const Operation& operation) {
  const Step& step = operation.step;
  if (step.verb == Verb::frees) twins::drop_unrecorded(step.object);
  if (!operation.is_inner || operation.repeats_outer) return;
  if (step.verb == Verb::frees) drop_blocks_in({step.object, step.object + 1});
  if (step.verb != Verb::allocates || step.other == 0) return;
  drop_blocks_in({step.made(), step.made() + step.other});
  twins::add_unrecorded(
      {{.start = step.made(), .bytes = step.other, .stack = operation.stack_for_record(), .kind = Kind::device}});
}

// A kernel that still runs, or whose context is going, has posted one stray of each group.
void complete_unfinished(twins::Context& context) {
  for (TwinRun& run : twins::take_all(context, 0)) complete(run, false);
}

void complete_at_exit() {
  complete_launches();
  for (twins::Context* context : twins::all_contexts()) complete_unfinished(*context);
}

}  // namespace

void start_completions() {
  ask_at_fault(evidence_of_twins);
  ask_before_damage(complete_launches);
}

void record_twins(const Operation& operation) {
  if (operation.launch != nullptr) {
    twins::note_launched(operation);
    return finish_launches_at_exit(complete_at_exit);
  }
  if (!operation.has_succeeded()) return;
  if (operation.function->effect == Effect::allocates || operation.step.verb == Verb::allocates)
    twins::prepare_memory();
  if (operation.channel != Channel::driver_callback) return;
  record_driver_memory(operation);
  twins::record_code(operation);
  const CodeUse use = operation.code != nullptr ? operation.function->behaviour.code : CodeUse::none;
  if ((use == CodeUse::loads_data || use == CodeUse::loads_file) && twins::lacks_ptx(operation.code->handle)) {
    expect_unchecked_code();
  }
}

void complete_old_launches() {
  if (twins::has_many_pending()) complete_launches();
}

void complete_launches() {
  std::vector<TwinRun> runs = twins::take_finished();
  for (auto run = runs.begin(); run != runs.end(); ++run) {
    complete(*run, true);
    const Turn turn = run->scrutiny.turn;
    if (copies != nullptr && (run + 1 == runs.end() || run[1].scrutiny.turn != turn)) copies->close_launch(turn);
  }
}

void complete_context(Word handle) {
  if (copies != nullptr) copies->close_all_launches();
  twins::Context* context = twins::retire_context(handle);
  if (context == nullptr) return;
  complete_unfinished(*context);
  context->arena.retire();
  twins::forget_unrecorded();
}

}  // namespace cusleuth
