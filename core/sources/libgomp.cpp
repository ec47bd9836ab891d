#include "core/sources/libgomp.hpp"

#include "core/checks/arguments/scalars.hpp"
#include "core/checks/divergence/check.hpp"
#include "core/state/memory.hpp"
#include "core/state/vendor/offload_device.hpp"

namespace cusleuth {
namespace {

// libgomp's map kinds, from the low byte of each entry.
namespace map_kind {
constexpr unsigned to = 1;
constexpr unsigned from = 2;
constexpr unsigned pointer = 0x04;
constexpr unsigned descriptor = 0x05;
constexpr unsigned present = 0x06;
constexpr unsigned discard = 0x07;
constexpr unsigned device_pointer = 0x08;
constexpr unsigned no_create = 0x0b;
constexpr unsigned by_value = 0x0d;
constexpr unsigned use_device = 0x0e;
constexpr unsigned empty = 0x0f;
constexpr unsigned use_device_if_present = 0x10;
constexpr unsigned release = 0x17;
constexpr unsigned structure = 0x1c;
constexpr unsigned always_pointer = 0x1d;
constexpr unsigned discard_empty = 0x1f;
constexpr unsigned attach = 0x50;
constexpr unsigned detach = 0x51;
constexpr unsigned unordered_structure = 0x5c;
constexpr unsigned final_detach = 0xd1;
// These combine with to and from.
constexpr unsigned always = 0x10;
constexpr unsigned implicit = 0x60;
constexpr unsigned forced = 0x80;
constexpr unsigned always_present = 0x94;
}  // namespace map_kind

// A directive's first argument. To OpenACC it is flags, inverted, whose lowest bit stands for if(.false.).
constexpr Value default_device = -1;
constexpr Value host_fallback = -2;

// A directive's arguments, counted from its number of clauses. The last two are OpenMP's alone.
enum Position : std::uint8_t { addresses = 1, sizes, kinds, task_flags, dependences };
constexpr Value exit_data_flag = 2;

// An absent optional argument has no address, and a section whose bounds cross has a negative size.
void add_if_memory(Operation& operation, Access& clause) {
  if (clause.bytes >= huge_count) clause.bytes = 0;
  if (clause.use != Use::none && clause.address >= null_pages_end) operation.accesses.add(clause);
}

// What a compute construct can reach without mapping it. These accesses are no clauses.
void add_if_reached(Operation& operation, const Access& clause, unsigned kind, bool stays_on_host) {
  if (clause.address < null_pages_end || clause.host_is_pointer || clause.bytes >= huge_count) return;
  if (kind == map_kind::device_pointer || kind == map_kind::by_value) {
    operation.accesses.add({.address = clause.address, .argument = clause.argument, .side = Side::device});
  } else if (stays_on_host && clause.is_clause()) {
    operation.accesses.add({.address = clause.address, .bytes = clause.bytes, .argument = clause.argument});
  }
}

void take_meaning(Access& clause, unsigned kind, const Function& function, bool is_exit) {
  using namespace map_kind;  // NOLINT(google-build-using-namespace)
  const Effect effect = function.effect;
  const bool is_openmp = function.library == Library::openmp;
  const unsigned modifier = kind & ~(to | from);
  const bool moves =
      modifier == 0 || modifier == forced || ((modifier == always || modifier == always_present) && kind != modifier);
  if (moves) {
    clause.copies_in = (kind & to) != 0;
    clause.copies_out = (kind & from) != 0;
    clause.is_always = modifier == always || modifier == always_present;
    if (effect == Effect::updates) {
      const Use lenient = is_openmp ? Use::updates_unless_absent : Use::updates_if_present;
      clause.use = (kind & forced) != 0 ? Use::updates : lenient;
    } else if (effect == Effect::applies_clauses && (is_exit || clause.copies_out)) {
      clause.use = modifier == forced ? Use::discards : Use::releases;
    } else {
      clause.use = modifier == always_present ? Use::needs : Use::maps;
    }
    return;
  }
  switch (kind) {
    case present:
      clause.use = is_exit ? Use::releases : Use::needs;
      return;
    case release:
      clause.use = Use::releases;
      return;
    case discard:
      clause.use = Use::discards;
      return;
    // The size of each of the rest is none, or an offset, or a descriptor's.
    case discard_empty:
      clause.use = Use::discards;
      break;
    case empty:
      clause.use = is_exit ? Use::releases : Use::touches;
      break;
    case use_device:
      clause.use = is_openmp ? Use::translates_if_present : Use::translates;
      break;
    case use_device_if_present:
      clause.use = Use::translates_if_present;
      break;
    case no_create:
      clause.use = Use::touches;
      break;
    case always_pointer:
      // An update leaves the device's pointer as it is.
      if (effect == Effect::updates) break;
      [[fallthrough]];
    case attach:
    case detach:
    case final_detach:
      clause.attaches = true;
      clause.detaches = kind == detach || kind == final_detach;
      clause.is_final = kind == final_detach;
      [[fallthrough]];
    case pointer:
      clause.sets_pointer = kind == pointer || kind == always_pointer;
      clause.bias = clause.bytes;
      [[fallthrough]];
    case descriptor:
      clause.host_is_pointer = true;
      clause.use = Use::touches;
      break;
    default:
      break;
  }
  clause.bytes = 0;
}

Use use_by_routine(Effect effect) {
  if (effect == Effect::maps) return Use::maps;
  if (effect == Effect::unmaps) return Use::releases;
  if (effect == Effect::updates) return Use::updates;
  return effect == Effect::binds ? Use::binds : Use::discards;
}

void add_routines_clause(Operation& operation, Directive& directive) {
  const Call& call = *operation.call;
  const Function& function = *call.function;
  if (function.library == Library::openmp)
    directive.device = static_cast<int>(call.values[function.parameter_count() - 1]);
  Access clause{.address = call.address(function.subject),
                .bytes = static_cast<Word>(function.asked(call.values.data())),
                .argument = function.subject,
                .use = use_by_routine(function.effect),
                .copies_in = function.behaviour.uploads,
                .copies_out = function.behaviour.downloads};
  if (function.effect >= Effect::attaches && function.effect <= Effect::detaches_finally) {
    clause.use = Use::touches;
    clause.host_is_pointer = clause.attaches = true;
    clause.detaches = function.effect != Effect::attaches;
    clause.is_final = function.effect == Effect::detaches_finally;
  }
  if (clause.use == Use::binds) {
    const Operand& block = function.operands.back();
    clause.device_address = call.address(block.parameter) + call.offset(block);
  }
  add_if_memory(operation, clause);
}

void add_directives_clauses(Operation& operation, Directive& directive) {
  const Function& function = *operation.function;
  const Value first = operation.call->values[0];
  const Value* arguments = &operation.call->values[function.subject];
  const bool is_openmp = function.library == Library::openmp;
  const bool lists_reach = function.effect == Effect::computes && compares_runs();
  const bool stays_on_host = is_openmp ? first == host_fallback : (~first & 1) != 0;
  if (stays_on_host) directive.device = initial_device;
  if (stays_on_host && !lists_reach) return;
  if (is_openmp && first != default_device && !stays_on_host) directive.device = static_cast<int>(first);
  if (is_openmp && function.effect != Effect::opens_data) {
    directive.is_exit = function.effect == Effect::applies_clauses && (arguments[task_flags] & exit_data_flag) != 0;
    directive.has_dependences = arguments[dependences] != 0;
  }
  std::uint64_t members_left = 0;
  for (int i = 0; i < static_cast<int>(arguments[0]); ++i) {
    Access clause{.address = reinterpret_cast<const std::uintptr_t*>(arguments[addresses])[i],
                  .bytes = reinterpret_cast<const std::uint64_t*>(arguments[sizes])[i],
                  .argument = i,
                  .is_member = members_left > 0};
    unsigned kind = static_cast<std::uint8_t>(reinterpret_cast<const std::uint16_t*>(arguments[kinds])[i]);
    if (clause.is_member) --members_left;
    if (kind == map_kind::structure || kind == map_kind::unordered_structure) members_left = clause.bytes;
    clause.is_implicit = (kind & map_kind::implicit) == map_kind::implicit;
    take_meaning(clause, clause.is_implicit ? kind & ~map_kind::implicit : kind, function, directive.is_exit);
    if (lists_reach) add_if_reached(operation, clause, kind, stays_on_host);
    if (!stays_on_host) add_if_memory(operation, clause);
  }
}

bool translates(const Access& clause) {
  return clause.use == Use::translates || clause.use == Use::translates_if_present;
}

}  // namespace

void translate_clauses(Operation& operation) {
  const Function& function = *operation.function;
  if (!function.concerns_mappings() && function.behaviour.construct == Construct::routine) return;
  Directive& directive = operation.directive.emplace(Directive{function.behaviour.construct});
  if (function.subject == no_parameter) return;
  operation.is_routine() ? add_routines_clause(operation, directive) : add_directives_clauses(operation, directive);
  // One entry serves two directives, which only their clauses tell apart.
  directive.is_exit |= std::ranges::any_of(operation.accesses, &Access::is_exit);
  if (directive.construct == Construct::enter_data && directive.is_exit) directive.construct = Construct::exit_data;
  if (directive.construct == Construct::data && function.library == Library::openacc &&
      std::ranges::any_of(operation.accesses, translates)) {
    directive.construct = Construct::host_data;
  }
}

void translate_device_addresses(Operation& operation) {
  for (Access& clause : operation.accesses) {
    if (!translates(clause)) continue;
    const Value table = operation.call->values[operation.function->subject + addresses];
    clause.device_address = reinterpret_cast<const std::uintptr_t*>(table)[clause.argument];
  }
}

}  // namespace cusleuth
