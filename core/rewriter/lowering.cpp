#include "core/rewriter/lowering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/rewriter/instructions.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/reach.hpp"
#include "core/rewriter/stops.hpp"

namespace cusleuth::ptx {
namespace {

// GCC's libraries get no checks, since their lines would mean nothing to the user.
bool touches_users_arrays(std::string_view routine) {
  return starts_with_any(routine, {"_gfortran_", "__atomic_", "__sync_"}) && !ends_kernel(routine) &&
         !starts_with_any(routine, {"_gfortran_st_", "_gfortran_transfer_", "_gfortran_pow_"});
}

void replace_suffix(std::string& name, std::string_view old, std::string_view replacement) {
  if (const std::size_t at = name.find(old); at != std::string::npos) name.replace(at, old.size(), replacement);
}

// A tile that a wmma instruction loads or stores, as lines of elements that lie side by side.
struct Tile {
  std::uint32_t lines = 0;
  std::uint32_t length = 0;
  std::uint32_t element_bytes = 0;
};

std::optional<Tile> tile_of(const Statement& statement) {
  const std::size_t start = statement.name.find(".m");
  if (start == std::string::npos) return std::nullopt;
  std::string shape =
      statement.name.substr(start + 2, statement.name.find('.', start + 1) - start - 2);  // as in 16n16k8
  std::ranges::replace(shape, 'k', 'n');
  std::vector<std::uint32_t> sizes;
  for (const std::string_view part : split(shape, 'n')) sizes.push_back(parse_number<std::uint8_t>(part).value_or(0));
  const std::uint32_t bytes = bytes_of_type(type_of(statement) == "tf32" ? "f32" : type_of(statement));
  if (sizes.size() != 3 || std::ranges::count(sizes, 0) != 0 || bytes == 0) return std::nullopt;
  const std::uint32_t rows = sizes[has_suffix(statement, "b") ? 2 : 0];
  const std::uint32_t columns = sizes[has_suffix(statement, "a") ? 2 : 1];
  return has_suffix(statement, "row") ? Tile{rows, columns, bytes} : Tile{columns, rows, bytes};
}

Operand number(std::int64_t value) {
  const Term digits{std::to_string(std::abs(value))};
  return value < 0 ? Operand{{"-"}, digits} : Operand{digits};
}

Operand place_at(const Term& base, std::int64_t offset) {
  Operand place = number(offset);
  place.insert(place.begin(), {{"["}, base, {"+"}});
  place.push_back({"]"});
  return place;
}

class Lowerer {
 public:
  Lowerer(const Module& module, const VariableSlots& slots, Body& body)
      : module_(module), slots_(slots), body_(body), object_(module.object_of(*body.item)) {}

  Lowered lower() {
    for (const Local& local : body_.locals) {
      const Space space = local.declaration.space;
      if (space == Space::global || space == Space::constant) refuse("declares a variable inside a function");
      if (space == Space::texture) refuse("uses a texture reference");
    }
    mark_stops(module_, body_);
    drop_unused_labels();
    for (Statement& statement : std::exchange(body_.statements, {})) lower(std::move(statement));
    return std::move(result_);
  }

 private:
  void refuse(std::string reason) {
    if (result_.refusal.empty()) result_.refusal = std::move(reason);
  }

  // Those of debug information would end segments for nothing.
  void drop_unused_labels() {
    std::unordered_set<std::string> used;
    for (const Statement& statement : body_.statements) {
      if (statement.kind != Statement::Kind::directive && !is_among(verb_of(statement), {"bra", "brx", "call"}))
        continue;
      for (const Operand& operand : statement.operands) used.insert(operand.front().text);
    }
    std::vector<Statement> kept;
    for (auto each = body_.statements.begin(); each != body_.statements.end(); ++each) {
      const bool names_directive = each + 1 != body_.statements.end() && (each + 1)->kind == Statement::Kind::directive;
      if (each->kind != Statement::Kind::label || names_directive || used.contains(each->name))
        kept.push_back(std::move(*each));
    }
    body_.statements = std::move(kept);
  }

  void lower(Statement statement) {
    const std::string verb(verb_of(statement));
    if (statement.kind == Statement::Kind::block_start) block_start_ = body_.statements.size();
    if (verb == "call") lower_call(statement);
    if (verb == "trap" && statement.stop != none) body_.statements.push_back(marker(trap_follows, statement));
    if (space_of(statement) == Space::constant && is_among(verb, {"ld", "cvta"})) {
      replace_suffix(statement.name, ".const", verb == "ld" ? ".global.nc" : ".global");
      if (verb == "cvta" && type_of(statement) != "u64") refuse("has short addresses of constant memory");
    }
    // The original was compiled without optimisation, so nothing in it is fused.
    if (object_.is_debug && may_be_fused(statement)) statement.name.insert(verb.size(), ".rn");
    const Term* callee = callee_of(statement);
    for (Operand& operand : statement.operands) {
      for (Term& term : operand) {
        if (term.kind == Term::Kind::item && &term != callee) lower_item(statement, operand, term);
      }
    }
    if (is_among(verb, {"mov", "cvta"})) lower_offset(statement);
    if (verb == "wmma" && !has_suffix(statement, "mma")) result_.has_unchecked |= !mark_matrix(statement);
    if (!object_.is_runtime()) {
      result_.may_wait |= may_wait_for_others(statement);
      result_.has_unchecked |= touches_memory_unchecked(statement);
    }
    if (ends_segment(statement)) block_start_.reset();
    body_.statements.push_back(std::move(statement));
  }

  void lower_item(const Statement& statement, const Operand& operand, Term& term) {
    const Item& item = module_.items[term.index];
    if (item.kind == Item::Kind::kernel) return refuse("launches another kernel");
    // A twin's functions must not be called from other launches. libgomp calls these within the same one.
    if (item.kind == Item::Kind::function && !object_.is_runtime() &&
        !(object_.is_from_gcc && has_part(item.name, "_omp_"))) {
      refuse("takes the address of a function");
    }
    if (item.variable.space == Space::texture) refuse("uses a texture reference");
    if (!is_lasting(item)) return;
    const bool is_moved = is_among(verb_of(statement), {"mov", "cvta"}) && bytes_of_type(type_of(statement)) == 8;
    if (!address_in(operand) || (!is_moved && operand.front().text != "[")) {
      return refuse(fmt::format("uses the variable {} in an unknown way", item.name));
    }
    const int variable = term.index;
    term = body_.new_register(64);
    body_.statements.push_back(address_statement(module_, slots_, variable, term));
  }

  // A constant can be added to a variable's name in any operand, but not to a register.
  static void lower_offset(Statement& move) {
    const auto address = move.operands.size() == 2 ? address_in(move.operands[1]) : std::nullopt;
    if (!address || address->base->kind != Term::Kind::reg || move.operands[1].size() == 1) return;
    if (verb_of(move) == "cvta" && space_of(move) != Space::global) return;
    move.name = "add.s64";
    move.operands = {move.operands[0], {*address->base}, number(address->offset)};
  }

  static Statement marker(std::string_view name, const Statement& cause) {
    return {.name = std::string(name),
            .guard = cause.guard,
            .is_guard_negated = cause.is_guard_negated,
            .location = cause.location,
            .stop = cause.stop};
  }

  void lower_call(const Statement& call) {
    const Term* callee = callee_of(call);
    if (callee == nullptr || callee->kind != Term::Kind::item) {
      result_.calls_through_pointers = true;
      if (!object_.is_runtime()) refuse("calls through a function pointer");
      return;
    }
    const Item& routine = module_.items[callee->index];
    const bool is_users = routine.is_defined && !module_.object_of(routine).is_runtime();
    if (object_.is_runtime() || (is_users && call.stop == none)) return;
    std::vector<Statement> markers;
    if (call.stop != none) markers.push_back(marker(trap_follows, call));
    if (is_among(routine.name, {"memcpy", "memmove", "memset"}))
      markers = markers_of_copy(call, routine.name != "memset");
    result_.has_unchecked |= touches_users_arrays(routine.name);
    // No branch may come between a call and its arguments.
    const auto place = static_cast<std::ptrdiff_t>(block_start_.value_or(body_.statements.size()));
    body_.statements.insert(body_.statements.begin() + place, markers.begin(), markers.end());
  }

  // Its first and last elements. False if they are unknown.
  bool mark_matrix(const Statement& statement) {
    const bool is_store = has_suffix(statement, "store");
    const auto tile = tile_of(statement);
    if (statement.operands.size() < 2) return false;
    const auto address = address_in(statement.operands[is_store ? 0 : 1]);
    const std::string_view space = space_of(statement) == Space::shared ? ".shared" : "";
    if (!tile || !address || address->base->kind != Term::Kind::reg) return !space.empty();
    const std::uint32_t bits = body_.registers[address->base->index].bits;
    if (bits < 32) return false;
    const Term last_line = body_.new_register(bits);
    const Operand stride = statement.operands.size() > 2 ? statement.operands[2] : number(tile->length);
    body_.statements.push_back(
        {.name = bits == 64 ? "mad.wide.s32" : "mad.lo.s32",
         .operands = {
             {last_line}, stride, number(std::int64_t{tile->lines - 1} * tile->element_bytes), {*address->base}}});
    const Statement edge =
        marker(fmt::format("{}{}.b{}", is_store ? edge_written : edge_read, space, tile->element_bytes * 8), statement);
    body_.statements.emplace_back(edge).operands = {place_at(*address->base, address->offset)};
    body_.statements.emplace_back(edge).operands = {
        place_at(last_line, address->offset + std::int64_t{tile->length - 1} * tile->element_bytes)};
    return true;
  }

  // The first and the last byte of each operand. The first has the source or the value too, which stands for what is
  // stored.
  std::vector<Statement> markers_of_copy(const Statement& call, bool has_source) {
    std::vector<Term> arguments;
    for (std::size_t at = block_start_.value_or(body_.statements.size()); at < body_.statements.size(); ++at) {
      const Statement& store = body_.statements[at];
      if (verb_of(store) == "st" && register_at(store, 1) != none) arguments.push_back(store.operands[1][0]);
    }
    if (arguments.size() != 3 || call.guard != none) {
      result_.has_unchecked = true;
      return {};
    }
    const Term has_bytes = body_.new_register(1);
    std::vector<Statement> markers{{.name = "setp.ne.u64", .operands = {{has_bytes}, {arguments[2]}, {{"0"}}}}};
    for (std::size_t place = 0; place < (has_source ? 2U : 1U); ++place) {
      const Term end = body_.new_register(64);
      markers.push_back({.name = "mad.lo.s64", .operands = {{end}, {arguments[2]}, {{"1"}}, {arguments[place]}}});
      Statement access = marker(fmt::format("{}.b8", place == 0 ? edge_written : edge_read), call);
      access.guard = has_bytes.index;
      markers.emplace_back(access).operands = {place_at(arguments[place], 0), {arguments[1]}};
      markers.emplace_back(access).operands = {place_at(end, -1)};
    }
    return markers;
  }

  const Module& module_;
  const VariableSlots& slots_;
  Body& body_;
  const Object& object_;
  std::optional<std::size_t> block_start_;  // of the block that the next call's arguments are in
  Lowered result_;
};

}  // namespace

Statement address_statement(const Module& module, const VariableSlots& slots, int variable, const Term& target) {
  const auto slot = slots.find(variable);
  if (slot == slots.end()) {
    return {.name = "mov.u64", .operands = {{target}, {{module.items[variable].unique_name}}}, .variable = variable};
  }
  const Term place{fmt::format("{}+{}", variables_symbol, slot->second * sizeof(std::uint64_t))};
  return {.name = "ld.const.u64", .operands = {{target}, {{"["}, place, {"]"}}}, .variable = variable};
}

Lowered lower(const Module& module, const VariableSlots& slots, Body& body) {
  return Lowerer(module, slots, body).lower();
}

}  // namespace cusleuth::ptx
