#include "core/catalogue/work.hpp"

#include <algorithm>
#include <atomic>

#include "core/state/memory.hpp"
#include "core/state/present_table.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/offload_device.hpp"

namespace cusleuth {
namespace {

constinit std::atomic<Word> kernel_stream{legacy_stream};

// Gives whether the routine hands the host a result, for which it has to wait.
bool describe_operand(const Call& call, Access& access) {
  const Operand& operand = *access.operand;
  const Value* values = call.values.data();
  if (access.address == 0 || static_cast<Value>(access.bytes) <= 0) return false;
  access.placement = access.side == Side::symbol ? Placement::device : Memory::placement_of(access.address);
  // A solver's workspace is the routine's own while that runs, however little of it is used.
  if (call.function->library == Library::cusolver && operand.query != nullptr && operand.side == Side::device) {
    access.footprint = footprint_of({access.address, access.address + 1});
    access.direction = Direction::writes;
    access.is_queued = true;
    return false;
  }
  // Each device has its own variable behind a symbol's one address.
  if (access.direction == Direction::covers || (access.side == Side::symbol && driver::has_several_devices())) {
    return false;
  }
  const bool is_for_host = call.function->behaviour.work == Work::kernels && access.side != Side::device;
  const bool answers_host = is_for_host && access.writes();
  if (operand.matters != nullptr && operand.matters(values) != 1) return answers_host;
  // The call only reads the addresses in a batch's array.
  if (operand.entry_bytes != nullptr) access.direction = Direction::reads;
  access.reading = operand.reading(values);
  if (!access.writes() && access.reading == Reading::none) return answers_host;
  access.footprint = operand.shape(values);
  access.footprint.start += access.start();
  // No byte of it is sure to be read, so only its order counts.
  if (access.footprint.is_sampled) access.reading = Reading::none;
  access.is_queued = access.placement == Placement::device ||
                     (access.placement != Placement::pageable && (!is_for_host || access.writes()));
  if (operand.alignment != nullptr) access.element = static_cast<std::uint32_t>(operand.alignment(values));
  if (operand.real_bytes != nullptr) access.real_bytes = static_cast<std::uint8_t>(operand.real_bytes(values));
  return answers_host;
}

// An update has two sides, of which its clause names the host's.
void describe_updates(Operation& operation) {
  for (std::size_t i = 0, count = operation.accesses.size(); i < count; ++i) {
    const Access clause = operation.accesses.begin()[i];
    const auto mapping = clause.copies_in != clause.copies_out ? gpu_mapping_of(clause.run()) : std::nullopt;
    // With several devices, the table's may be another's.
    if (!mapping || mapping->twin == 0 || mapping->device != device_of(operation).number()) continue;
    const auto add = [&](const Run& run, Placement placement, bool writes) {
      operation.accesses.add({.address = run.start,
                              .bytes = run.bytes(),
                              .direction = writes ? Direction::writes : Direction::reads,
                              .placement = placement,
                              .reading = writes ? Reading::none : Reading::in_doubt,
                              .is_queued = true,
                              .footprint = footprint_of(run)});
    };
    add(device_side(*mapping, clause.run()), Placement::device, clause.copies_in);
    add(clause.run(), Placement::pageable, clause.copies_out);
  }
}

// Of a receive, only the message says how far it writes. A persistent call touches nothing until it is started.
void describe_buffers(Operation& operation) {
  if (operation.function->mpi->mode == mpi::Mode::persistent) return;
  for (Access& access : operation.accesses) {
    if (access.has_gaps || access.likelihood == Likelihood::possible) continue;
    const std::uint64_t bytes = access.likelihood == Likelihood::at_most ? access.type.size : access.bytes;
    access.footprint = footprint_of({access.start(), access.start() + bytes});
    access.placement = Memory::placement_of(access.start());
  }
}

std::optional<Word> stream_of_call(const Call& call) {
  const Function& function = *call.function;
  for (int i = 0; i < function.parameter_count(); ++i) {
    if (function.parameters[i].role != Role::handle || !is_library_handle(function.parameters[i].kind)) continue;
    if (function.stream == no_parameter) return std::nullopt;
    // Whoever made the handle unseen may have set its stream unseen.
    const bool is_known = ledger.find(Table::handles, call.handle(i)).value_or(Region{}).origin != nullptr;
    if (!is_known && function.parameters[function.stream].is_held()) return std::nullopt;
  }
  if (function.stream != no_parameter) return explicit_stream(call.address(function.stream), call.per_thread_stream);
  return function.behaviour.work == Work::kernels ? kernel_stream.load() : explicit_stream(0, call.per_thread_stream);
}

// Where a plain copy's one source or destination lies.
std::optional<Placement> end_of_copy(const Operation& operation, bool writes) {
  auto accesses = operation.footprints();
  if (std::ranges::count(accesses, writes, &Access::writes) != 1) return std::nullopt;
  return std::ranges::find(accesses, writes, &Access::writes)->placement;
}

// By the runtime's "API synchronization behavior". An upload from pageable memory counts as complete on return.
bool blocks_by_memory(const Operation& operation) {
  using enum Placement;
  const std::optional<Placement> from = end_of_copy(operation, false);
  const std::optional<Placement> to = end_of_copy(operation, true);
  if (operation.function->stream != no_parameter) {
    return to == pageable || (to.value_or(device) != device && from == pageable) || (from == pinned && to == pinned);
  }
  return to != device || (operation.function->behaviour.work == Work::copy && from != device);
}

bool blocks(const Operation& operation, bool answers_host) {
  switch (operation.function->behaviour.blocking) {
    case Blocking::by_memory:
      return blocks_by_memory(operation);
    case Blocking::to_pageable:
      return end_of_copy(operation, true) == Placement::pageable;
    case Blocking::for_result:
      return answers_host;
    case Blocking::unless_queued:
      return operation.stream == legacy_stream;
    default:
      return operation.function->behaviour.blocking == Blocking::always;
  }
}

}  // namespace

void describe_work(Operation& operation) {
  const Function& function = *operation.function;
  const Work work = function.behaviour.work;
  if (operation.mpi != nullptr) return describe_buffers(operation);
  if (operation.call == nullptr || operation.is_faulty) return;
  // The checks hear of the user's own allocation from the ledger.
  if (function.effect == Effect::allocates) operation.step = {};
  bool answers_host = false;
  for (Access& access : operation.accesses) {
    if (access.operand != nullptr && work != Work::none) answers_host |= describe_operand(*operation.call, access);
  }
  if (function.behaviour.blocking == Blocking::for_everything) operation.step = {Verb::may_finish_all};
  if (function.behaviour.blocking == Blocking::for_everything || work == Work::none || work == Work::launch) return;

  // An offload source has set the stream, if it can be known.
  if (is_offload(function.library)) {
    if (function.effect == Effect::updates && is_libgomps(function)) describe_updates(operation);
    if (function.effect != Effect::computes && operation.footprints().empty()) return;
  } else {
    const bool is_idle = !answers_host && std::ranges::none_of(operation.footprints(), &Access::is_queued);
    if (is_idle && is_math(function.library)) return;
    operation.stream = stream_of_call(*operation.call);
  }
  const Verb wait = operation.stream ? Verb::may_finish_stream : Verb::may_finish_all;
  if (!blocks(operation, answers_host)) {
    operation.step = {};
  } else if (operation.step.verb != Verb::downloads) {
    operation.step = {wait, operation.stream.value_or(legacy_stream)};
  }
}

void select_kernel_stream(Word stream) { kernel_stream.store(explicit_stream(stream, false)); }

std::optional<Region> gpu_mapping_of(const Run& host) {
  const auto mapping = host.end > host.start ? present_table.find(host.start) : std::nullopt;
  const bool is_whole = mapping && mapping->kind == Kind::mapping && mapping->contains(host.start, host.bytes());
  return is_whole && present_table.orphan_note(*mapping) == nullptr ? mapping : std::nullopt;
}

}  // namespace cusleuth
