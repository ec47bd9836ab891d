#include "core/rewriter/shadows.hpp"

#include <algorithm>
#include <cstddef>

#include "core/rewriter/instructions.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/routines.hpp"

namespace cusleuth::ptx {
namespace {

static_assert(offsetof(TwinArguments, records) == offsetof(RoutineArguments, records) &&
              offsetof(TwinArguments, table) == offsetof(RoutineArguments, table) &&
              offsetof(TwinArguments, ranges) == offsetof(RoutineArguments, ranges) &&
              offsetof(TwinArguments, rows) == offsetof(RoutineArguments, rows) &&
              offsetof(TwinArguments, watch) == offsetof(RoutineArguments, watch));

BoundsRegisters registers_of(const Holder& holder) {
  const std::string name = fmt::format("{}{}", "orc"[static_cast<int>(holder.kind)], holder.index);
  return {"%cs_root_" + name, "%cs_start_" + name, "%cs_end_" + name, "%cs_holds_" + name};
}

// Looks among the arrays' starts. With a guard, it does so only where that holds.
void write_lookup(Code& code, const BoundsRegisters& shadow, const std::string& guard = {}) {
  write_start_hash(code, shadow.root, "%cs_shift");
  code.add("mad.wide.u32 %cs_x, %cs_c, {}, %cs_hashed", sizeof(Bounds));
  code.add("{}ld.global.nc.v2.u64 {{{}, {}}}, [%cs_x]", prefix_of(guard), shadow.start, shadow.end);
  code.add("setp.ne.u64 %cs_p, {}, {}", shadow.start, shadow.root);
  if (!guard.empty()) code.add("and.pred %cs_p, %cs_p, {}", guard);
  code.add("selp.b64 {0}, 0, {0}, %cs_p", shadow.end);
}

}  // namespace

void Shadows::load_argument(Code& code, std::string_view target, std::size_t offset) const {
  const bool is_kernel = function_.body.is_kernel();
  code.add("ld.{}.u64 {}, [{}+{}]", is_kernel ? "param" : "shared", target,
           is_kernel ? arguments_name : routine_arguments_name, offset);
}

void Shadows::write_start(Code& code) const {
  if (function_.plan.needs_table) {
    code.add(".reg .b64 %cs_table, %cs_hashed");
    code.add(".reg .b32 %cs_shift");
    load_argument(code, "%cs_table", offsetof(TwinArguments, table.header));
    load_argument(code, "%cs_hashed", offsetof(TwinArguments, table.hashed));
    load_argument(code, "%cs_x", offsetof(TwinArguments, table.shift));
    code.add("cvt.u32.u64 %cs_shift, %cs_x");
  }
  for (const Holder& holder : function_.plan.holders) {
    if (holder.kind == Holder::Kind::block || holder.kind == Holder::Kind::trap) continue;
    const auto [root, start, end, holds_all] = registers_of(holder);
    code.add(".reg .b64 {}, {}, {}", root, start, end);
    if (!has_shadow(function_.provenance, holder)) continue;
    for (const std::string& each : {root, start, end}) code.add("mov.u64 {}, 0", each);
    if (!function_.plan.fixed_extents.contains(holder)) continue;
    code.add(".reg .pred {}", holds_all);
    code.add("mov.pred {}, 0", holds_all);
  }
}

void Shadows::keep(Code& code, const Holder& holder) const {
  const auto extent = function_.plan.fixed_extents.find(holder);
  if (extent == function_.plan.fixed_extents.end()) return;
  const BoundsRegisters shadow = registers_of(holder);
  code.add("add.s64 %cs_x, {}, {}", shadow.root, extent->second.first);
  code.add("setp.ge.s64 {}, %cs_x, {}", shadow.holds_all, shadow.start);
  code.add("add.s64 %cs_x, {}, {}", shadow.root, extent->second.end);
  code.add("setp.le.and.s64 {0}, %cs_x, {1}, {0}", shadow.holds_all, shadow.end);
}

BoundsRegisters Shadows::load(Code& code, const Holder& holder) {
  BoundsRegisters registers = registers_of(holder);
  if (has_shadow(function_.provenance, holder)) {
    if (unfilled_.erase(holder) != 0) {
      write_lookup(code, registers);
      keep(code, holder);
    }
    if (const auto extent = function_.plan.fixed_extents.find(holder); extent != function_.plan.fixed_extents.end()) {
      code.add("add.s64 {}, {}, {}", registers.start, registers.root, extent->second.first);
      code.add("add.s64 {}, {}, {}", registers.end, registers.root, extent->second.end);
      code.add("selp.b64 {0}, {0}, 0, {1}", registers.end, registers.holds_all);
    }
    return registers;
  }
  const Origin& origin = function_.provenance.origins[holder.index];
  if (origin.kind == Origin::Kind::variable) {
    const int variable = origin.symbol.index;
    code.text += text_of(function_.body,
                         address_statement(surroundings_.module, surroundings_.slots, variable, {registers.root}));
    code.add("add.s64 {}, {}, {}", registers.end, registers.root, surroundings_.module.items[variable].variable.bytes);
    registers.start = registers.root;
    return registers;
  }
  const std::vector<ParameterWord>& words = function_.plan.bounded_words;
  const std::size_t place =
      sizeof(TwinArguments) + (std::ranges::find(words, origin.word) - words.begin()) * sizeof(Bounds);
  code.add("ld.param.u64 {}, [{}+{}]", registers.root, function_.body.parameters[origin.word.parameter].name,
           origin.word.offset);
  load_argument(code, registers.start, place + offsetof(Bounds, start));
  load_argument(code, registers.end, place + offsetof(Bounds, end));
  return registers;
}

void Shadows::fill_all(Code& code) {
  while (!unfilled_.empty()) load(code, Holder(*unfilled_.begin()));
}

std::optional<Holder> Shadows::needed_shadow(int reg) const {
  const auto holder = holder_of(function_.provenance, reg);
  return holder && has_shadow(function_.provenance, *holder) && function_.plan.holders.contains(*holder) ? holder
                                                                                                         : std::nullopt;
}

// A value that has no bounds of its own is its own root.
BoundsRegisters Shadows::bounds_from(Code& code, const std::optional<Holder>& holder, std::string_view value) {
  using Kind = Origin::Kind;
  if (holder && holder->kind != Holder::Kind::origin) return load(code, *holder);
  const Kind kind = holder ? function_.provenance.origins[holder->index].kind : Kind::null;
  if (kind == Kind::unchecked || kind == Kind::shared) return {std::string(value), "0", std::to_string(no_end)};
  return kind == Kind::null ? BoundsRegisters{std::string(value), "0", "0"} : load(code, *holder);
}

void Shadows::write_copy(Code& code, const Flow& flow, const Holder& target) {
  const Body& body = function_.body;
  const Statement& statement = body.statements[flow.statement];
  const auto bounds_of = [&](int reg) {
    const bool is_whole = reg != none && body.registers[reg].bits == 64;
    return bounds_from(code, holder_of(function_.provenance, reg), is_whole ? body.registers[reg].name : "0");
  };
  const std::string guard = guard_of(body, statement);
  const BoundsRegisters own = registers_of(target);
  const auto members = {&BoundsRegisters::root, &BoundsRegisters::start, &BoundsRegisters::end};
  if (flow.kind == Flow::Kind::origin || flow.kind == Flow::Kind::copy) {
    const auto origin = flow.first >= 0 ? std::optional(Holder{Holder::Kind::origin, flow.first}) : std::nullopt;
    const BoundsRegisters from = flow.kind == Flow::Kind::copy
                                     ? bounds_of(flow.first)
                                     : bounds_from(code, origin, body.registers[flow.target].name);
    if (from.root == own.root) return;
    for (const auto member : members) code.add("{}mov.u64 {}, {}", guard, own.*member, from.*member);
    return;
  }
  const BoundsRegisters first = bounds_of(flow.first);
  const BoundsRegisters second = bounds_of(flow.second);
  std::string choice = "%cs_q";
  if (flow.kind == Flow::Kind::select) {
    choice = text_of(statement.operands[3]);
  } else {
    code.add("setp.ge.s64 %cs_q, {}, {}", body.registers[flow.first].name, body.registers[flow.second].name);
  }
  for (const auto member : members)
    code.add("{}selp.b64 {}, {}, {}, {}", guard, own.*member, first.*member, second.*member, choice);
}

// A twin's broadcast buffer has twice the size, and each root lies that much after its register.
std::string Shadows::beside_broadcast(const Operand& place) const {
  const Module& module = surroundings_.module;
  const int buffer = module.find(function_.body.item->object, broadcast_buffer);
  const Address address = address_in(place).value_or(Address{&place.front()});
  const std::uint64_t bytes = buffer != none ? broadcast_half(module.items[buffer].variable) : 0;
  return fmt::format("[{}+{}]", address.base->text, address.offset + static_cast<std::int64_t>(bytes));
}

// The root was %cs_y before. Each turn of a loop mostly brings the same one again.
void Shadows::write_lookup_if_changed(Code& code, const Holder& holder) const {
  const BoundsRegisters shadow = registers_of(holder);
  code.add("setp.ne.u64 %cs_q, %cs_y, {}", shadow.root);
  write_lookup(code, shadow, "%cs_q");
  keep(code, holder);
}

void Shadows::write_broadcast(Code& code, const Flow& flow, const Holder& holder) {
  const Body& body = function_.body;
  const Statement& statement = body.statements[flow.statement];
  const std::string guard = guard_of(body, statement);
  const BoundsRegisters shadow = load(code, holder);
  if (flow.kind == Flow::Kind::send) {
    return code.add("{}{} {}, {}", guard, statement.name, beside_broadcast(statement.operands[0]), shadow.root);
  }
  code.add("mov.u64 %cs_y, {}", shadow.root);
  if (flow.kind == Flow::Kind::receive) {
    code.add("{}{} {}, {}", guard, statement.name, shadow.root, beside_broadcast(statement.operands[1]));
  } else {
    code.add("mov.b64 {{%cs_a, %cs_b}}, {}", shadow.root);
    Statement shuffle = body.statements[flow.statement - 1];
    for (const char* half : {"%cs_a", "%cs_b"}) {
      shuffle.operands[0] = shuffle.operands[1] = {{half}};
      code.text += text_of(body, shuffle);
    }
    code.add("mov.b64 {}, {{%cs_a, %cs_b}}", shadow.root);
  }
  write_lookup_if_changed(code, holder);
}

void Shadows::write_before(Code& code, const Flow& flow) {
  const auto holder = needed_shadow(flow.target);
  if (!holder || flow.kind == Flow::Kind::origin || flow.kind == Flow::Kind::shuffle) return;
  if (flow.kind == Flow::Kind::send || flow.kind == Flow::Kind::receive) return write_broadcast(code, flow, *holder);
  if (holder->kind == Holder::Kind::reg) write_copy(code, flow, *holder);
}

void Shadows::write_after(Code& code, const Flow& flow) {
  const auto holder = needed_shadow(flow.target);
  if (holder && flow.kind == Flow::Kind::shuffle) write_broadcast(code, flow, *holder);
  if (flow.kind != Flow::Kind::origin) return;
  const Body& body = function_.body;
  const Holder origin{Holder::Kind::origin, flow.first};
  if (function_.plan.holders.contains(origin) && has_shadow(function_.provenance, origin)) {
    const bool lasts = function_.plan.lasting.contains(origin);
    const std::string root = lasts ? load(code, origin).root : registers_of(origin).root;
    if (lasts) code.add("mov.u64 %cs_y, {}", root);
    code.add("{}mov.u64 {}, {}", guard_of(body, body.statements[flow.statement]), root,
             body.registers[flow.target].name);
    if (lasts) {
      write_lookup_if_changed(code, origin);
    } else {
      unfilled_.insert(origin);
    }
  }
  if (holder && holder->kind == Holder::Kind::reg) write_copy(code, flow, *holder);
}

}  // namespace cusleuth::ptx
