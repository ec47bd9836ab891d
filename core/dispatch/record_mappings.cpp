// Follows what OpenACC and OpenMP map: in the present table, and as views, so that each array has bounds of its own.
#include <algorithm>
#include <vector>

#include "core/base/options/current.hpp"
#include "core/checks/divergence/check.hpp"
#include "core/checks/mappings/freed_arrays.hpp"
#include "core/dispatch/dispatch.hpp"
#include "core/dispatch/record.hpp"
#include "core/state/attachments.hpp"
#include "core/state/copies/copies.hpp"
#include "core/state/data_scopes.hpp"
#include "core/state/ledger.hpp"
#include "core/state/present_table.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth {

namespace {

constexpr std::uint32_t all_holds = UINT32_MAX;

// A loop of regions allocates once.
constinit thread_local DataScope* spare_scopes = nullptr;

DataScope& push_scope() {
  DataScope* scope = spare_scopes != nullptr ? spare_scopes : new DataScope;
  spare_scopes = scope->outer;
  scope->outer = open_scopes;
  return *(open_scopes = scope);
}

void pop_scope() {
  DataScope* scope = open_scopes;
  open_scopes = scope->outer;
  scope->holds.clear();
  scope->attached.clear();
  scope->outer = spare_scopes;
  spare_scopes = scope;
}

bool is_openmp(const Operation& operation) { return operation.function->library == Library::openmp; }

void note_change(Operation& operation, MappingChange::What what, const Access& clause, const Region& mapping) {
  if (wants_detail.load(std::memory_order_relaxed)) operation.changes.push_back({what, clause, mapping});
}

Region mapping_by(const Operation& operation, const Access& clause, const OffloadDevice& device) {
  return {.start = clause.address,
          .bytes = clause.bytes,
          .origin = operation.function,
          .twin = device.is_host() ? clause.address : 0,
          .stack = operation.stack_for_record(),
          .device = static_cast<std::int16_t>(device.number()),
          .kind = device.is_host() ? Kind::host_mapping : Kind::mapping};
}

// Managed and unified memory is used in place, and a block that the user allocated and bound may be used whole.
void note_address(const Region& mapping, std::uintptr_t host, std::uintptr_t address) {
  if (address == 0 || mapping.kind != Kind::mapping || mapping.device == every_device) return;
  if (address == host) return present_table.drop(mapping);
  present_table.locate(mapping, address - (host - mapping.start), mapping.origin->effect != Effect::binds);
}

// The host device keeps no counts. The compiler adds clauses for pointers and members whose exits look otherwise, so
// here a part of a mapping adds no dynamic hold: nobody can be asked, and a count that is too low only hides a fault.
namespace on_host {

bool repeats(const DataScope& scope, const Access& clause) {
  return std::ranges::any_of(scope.holds,
                             [&](const Hold& hold) { return hold.is_new && hold.clause.run().meets(clause.run()); });
}

void plan(DataScope& scope, const Access& clause, bool is_structured) {
  if (clause.is_exit()) {
    const auto mapping = scope.device.mapping_at(clause.address, clause.bytes);
    if (mapping) scope.holds.push_back({clause, mapping->start});
    return;
  }
  if (clause.use != Use::maps || clause.bytes == 0 || clause.is_member || repeats(scope, clause)) return;
  const auto mapping = scope.device.mapping_at(clause.address);
  if (mapping && mapping->device == every_device) {
    // To acc_deviceptr's callers a declared variable is a device address too.
    return ledger.forget_ended_host_blocks(mapping->start, mapping->bytes);
  }
  const bool is_part = mapping && mapping->contains(clause.address, clause.bytes) && clause.bytes < mapping->bytes;
  if (is_structured || !is_part) scope.holds.push_back({clause, clause.address, true});
}

void map(const Operation& operation, const OffloadDevice& device, Hold& hold) {
  Region mapping = mapping_by(operation, hold.clause, device);
  (operation.function->effect == Effect::opens_data ? mapping.structured_holds : mapping.dynamic_holds) = 1;
  mapping = present_table.hold(mapping);
  hold.is_new = mapping.structured_holds + mapping.dynamic_holds == 1;
  if (device.is_counted()) watch_for_free(mapping);
  // OpenMP's routines cannot tell a host address from its device address there, so they get no bounds.
  if (!is_openmp(operation)) ledger.put_host_mapping(mapping);
}

void let_go(const Operation& operation, const Hold& hold) {
  const bool is_structured = operation.function->effect == Effect::closes_data;
  const std::uint32_t dynamic_holds = hold.clause.use == Use::discards ? all_holds : 1;
  const auto ended =
      present_table.let_go(host_device, hold.mapping, is_structured ? 0 : dynamic_holds, is_structured ? 1 : 0);
  if (ended) PresentTable::drop_view(*ended);
}

void apply(const Operation& operation, DataScope& scope) {
  for (Hold& hold : scope.holds) {
    const bool makes = hold.is_new && operation.function->effect != Effect::closes_data;
    makes ? map(operation, scope.device, hold) : let_go(operation, hold);
  }
}

}  // namespace on_host

void note_end(Operation& operation, const Access& clause, const Region& mapping) {
  note_change(operation, MappingChange::What::ended, clause, mapping);
  const std::uint64_t buffer = mapping.twin == 0 ? 0 : driver::ask_about(mapping.twin).buffer;
  present_table.remember_end(mapping, {operation.function, operation.stack_for_record(), buffer});
}

// libgomp must not be asked about a correct directive, so we keep the reference counts as the specifications have
// them. A device address is learnt when the program asks for it.
namespace counted {

// OpenMP gives the members that one directive maps a single count, so they make one record.
void plan(const Operation& operation, DataScope& scope, const Access& clause) {
  Hold* last = scope.holds.empty() ? nullptr : &scope.holds.back();
  if (is_openmp(operation) && clause.is_member && last != nullptr && last->clause.is_member &&
      last->clause.argument + 1 == clause.argument && last->clause.use == Use::maps && clause.use == Use::maps) {
    Access& span = last->clause;
    const std::uintptr_t end = std::max(span.address + span.bytes, clause.address + clause.bytes);
    span.address = std::min(span.address, clause.address);
    span.bytes = end - span.address;
    span.argument = clause.argument;
    last->spans_members = true;
    return;
  }
  // To OpenACC a section of no elements is nothing.
  const bool is_empty = !is_openmp(operation) && clause.bytes == 0 && (clause.use == Use::maps || clause.is_exit());
  if (!clause.attaches && (!is_empty || operation.function->effect == Effect::unbinds)) scope.holds.push_back({clause});
}

// OpenMP counts a mapping once for each directive.
bool is_held_already(const Operation& operation, const DataScope& scope, const Hold& hold, std::uintptr_t mapping) {
  return is_openmp(operation) &&
         std::any_of(scope.holds.data(), &hold, [&](const Hold& earlier) { return earlier.mapping == mapping; });
}

// OpenMP has one count for regions and enter data.
bool is_structured(const Operation& operation) {
  const Effect effect = operation.function->effect;
  return !is_openmp(operation) && (effect == Effect::opens_data || effect == Effect::closes_data);
}

void make(Operation& operation, const OffloadDevice& device, Hold& hold) {
  const Access& clause = hold.clause;
  Region mapping = mapping_by(operation, clause, device);
  if (clause.use == Use::binds) {
    mapping.twin = clause.device_address;
    present_table.add(mapping);
  } else {
    (is_structured(operation) ? mapping.structured_holds : mapping.dynamic_holds) = 1;
    mapping = present_table.hold(mapping);
  }
  hold.mapping = mapping.start;
  hold.is_new = true;
  clause.is_member ? present_table.note_member(mapping.start) : watch_for_free(mapping);
  // A routine's mapping is the one that libgomp looked up last. The deep checks cannot do without the address.
  if (clause.use != Use::binds && (operation.is_routine() || options().deep.any() || compares_runs())) {
    note_address(mapping, mapping.start, device.address_of(mapping.start));
  }
  const auto located = wants_detail.load() && !hold.spans_members ? device.mapping_at(mapping.start) : std::nullopt;
  if (located) note_change(operation, MappingChange::What::made, clause, *located);
}

bool lasts_whatever_the_count(const Region& mapping) {
  return mapping.origin->effect == Effect::binds || mapping.origin->effect == Effect::declares;
}

void take_hold(Operation& operation, const DataScope& scope, Hold& hold) {
  const Access& clause = hold.clause;
  auto mapping = scope.device.mapping_at(clause.address, clause.bytes);
  if (clause.use == Use::translates || clause.use == Use::translates_if_present) {
    // The clause has its device address only now that the call has returned.
    const std::uintptr_t address =
        std::ranges::find(operation.accesses, clause.argument, &Access::argument)->device_address;
    if (mapping && address != clause.address) note_address(*mapping, clause.address, address);
    return;
  }
  const bool makes = clause.bytes != 0 && (clause.use == Use::binds || (clause.use == Use::maps && !mapping));
  if (makes) return make(operation, scope.device, hold);
  if (!mapping || lasts_whatever_the_count(*mapping)) return;
  if (is_held_already(operation, scope, hold, mapping->start)) return;
  hold.mapping = mapping->start;
  mapping->structured_holds = is_structured(operation) ? 1 : 0;
  mapping->dynamic_holds = 1 - mapping->structured_holds;
  present_table.hold(*mapping);
}

void let_go(Operation& operation, const DataScope& scope, const Hold& hold) {
  const bool is_all = hold.clause.use == Use::discards;
  const auto ended =
      present_table.let_go(scope.device.number(), hold.mapping, is_structured(operation) ? 0 : (is_all ? all_holds : 1),
                           is_structured(operation));
  if (!ended) return;
  // A task will end it later, and until then its memory is in use.
  operation.directive&& operation.directive->has_dependences ? PresentTable::drop_view(*ended)
                                                             : note_end(operation, hold.clause, *ended);
}

void give_up(Operation& operation, const DataScope& scope, Hold& hold) {
  const auto mapping = scope.device.mapping_at(hold.clause.address, hold.clause.bytes);
  if (!mapping || is_held_already(operation, scope, hold, mapping->start)) return;
  if (lasts_whatever_the_count(*mapping) && operation.function->effect != Effect::unbinds) return;
  hold.mapping = mapping->start;
  let_go(operation, scope, hold);
}

void apply(Operation& operation, DataScope& scope) {
  const bool is_exit = operation.directive && operation.directive->is_exit;
  for (Hold& hold : scope.holds) {
    if (operation.function->effect == Effect::closes_data) {
      if (hold.mapping != 0) let_go(operation, scope, hold);
    } else {
      is_exit ? give_up(operation, scope, hold) : take_hold(operation, scope, hold);
    }
  }
}

}  // namespace counted

// Another runtime's directives change the counts unseen, so it is asked what its routines have done. Its profiling
// interface may have told us already.
namespace asked {

void plan(DataScope& scope, const Access& clause) {
  const auto mapping = scope.device.mapping_at(clause.address, clause.bytes);
  if (clause.is_exit() && mapping) scope.holds.push_back({clause, mapping->start});
  if (!clause.is_exit() && clause.bytes != 0 && !scope.device.has(clause.address)) {
    scope.holds.push_back({clause, clause.address, true});
  }
}

void apply(Operation& operation, const DataScope& scope) {
  const OffloadDevice& device = scope.device;
  for (const Hold& hold : scope.holds) {
    if (hold.is_new && device.has(hold.mapping)) {
      const Region mapping = mapping_by(operation, hold.clause, device);
      present_table.add(mapping);
      note_address(mapping, mapping.start, device.address_of(mapping.start));
      if (runtime_tells_of_mappings()) watch_for_free(mapping);
    } else if (const auto mapping = hold.is_new ? std::nullopt : device.mapping_at(hold.mapping)) {
      if (!device.has(mapping->start) && present_table.take(*mapping)) note_end(operation, hold.clause, *mapping);
    }
  }
}

}  // namespace asked

void forget_all_but_declared() {
  present_table.for_each_in(0, UINTPTR_MAX, [](const Region& mapping) {
    if (mapping.device != every_device) present_table.drop(mapping);
  });
}

}  // namespace

void prepare_mappings(Operation& operation) {
  const Effect effect = operation.function->effect;
  if (effect == Effect::updates || effect == Effect::closes_data) return;
  if (effect == Effect::shuts_down) return forget_all_but_declared();
  DataScope& scope = push_scope();
  scope.operation = &operation;
  if (!operation.clauses().empty()) scope.device = device_of(operation);
  for (const Access& clause : operation.clauses()) {
    if (clause.use == Use::maps && clause.bytes == 0) present_table.note_empty(clause.address);
    if (scope.device.is_host()) {
      on_host::plan(scope, clause, effect == Effect::opens_data);
    } else {
      scope.device.is_counted() ? counted::plan(operation, scope, clause) : asked::plan(scope, clause);
    }
  }
}

void record_mappings(Operation& operation) {
  const Effect effect = operation.function->effect;
  if (effect == Effect::updates && attachments::exist()) record_pointers(operation, device_of(operation), nullptr);
  if (effect == Effect::updates || effect == Effect::shuts_down || open_scopes == nullptr) return;
  DataScope& scope = *open_scopes;
  scope.operation = nullptr;
  if (operation.function->returns == Returns::value && static_cast<int>(operation.result) != 0) scope.holds.clear();
  if (scope.device.is_host()) {
    on_host::apply(operation, scope);
  } else {
    scope.device.is_counted() ? counted::apply(operation, scope) : asked::apply(operation, scope);
  }
  if (effect == Effect::closes_data) {
    for (const std::uintptr_t pointer : scope.attached) record_detach(operation, scope.device.number(), pointer, false);
  } else {
    record_pointers(operation, scope.device, effect == Effect::opens_data ? &scope : nullptr);
  }
  if (effect != Effect::opens_data) pop_scope();
}

void note_device_address(const Operation& operation) {
  const std::uintptr_t host = operation.call->address(operation.function->subject);
  if (operation.result == 0 || operation.result == host) return;
  const auto mapping = device_of(operation).mapping_at(host);
  // The profiling interface knows better whether the block is the runtime's own.
  if (mapping && !(is_profiled(*mapping) && mapping->twin != 0)) note_address(*mapping, host, operation.result);
}

void before_host_block_ends(std::uintptr_t start, std::uint64_t bytes, const char* api, const void* caller) {
  const RecursionGuard recursion_guard;
  if (copies != nullptr) copies->forget_host({start, start + bytes});
  present_table.for_each_in(start, start + bytes, [&](const Region& mapping) {
    // One that starts earlier has run past its own array. Without its device address, we may miss a deletion.
    if (mapping.start < start || (is_profiled(mapping) && mapping.twin == 0)) return;
    ledger.drop_host_mapping(mapping.start);
    note_freed(mapping, api, caller);
  });
}

}  // namespace cusleuth
