#include "core/rewriter/assignments.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/rewriter/instructions.hpp"

namespace cusleuth::ptx {
namespace {

std::optional<std::int64_t> small_constant_at(const Statement& statement, std::size_t place) {
  const auto value = constant_at(statement, place);
  return value && is_small(*value) ? value : std::nullopt;
}

class AssignmentReader {
 public:
  AssignmentReader(const Module& module, const Body& body)
      : module_(module), body_(body), is_from_gcc_(module.object_of(*body.item).is_from_gcc) {
    result_.origins = {{Origin::Kind::unchecked}, {Origin::Kind::null}};
  }

  Assignments read() {
    for (int at = 0; std::cmp_less(at, body_.statements.size()); ++at) {
      for (const MemoryAccess& access : accesses_of(body_.statements[at])) {
        const auto address = address_in(body_.statements[at].operands[access.operand]);
        if (address && address->base->kind != Term::Kind::reg) origin_of_symbol(*address->base);
      }
      for (const int target : registers_written(body_.statements[at])) {
        const std::uint32_t bits = body_.registers[target].bits;
        if (bits < 32) continue;
        Assignment& added = result_.all.emplace_back(classify(at, bits));
        added.statement = at;
        added.target = target;
      }
    }
    find_only_assignments();
    if (is_from_gcc_) {
      find_broadcasts();
      find_only_assignments();
      find_biases();
    }
    for (Assignment& each : result_.all) {
      if (each.kind == Kind::load && each.origin == none) give_origin(each);
      if (is_drivers_pointer(each))
        each = {
            .kind = Kind::source, .origin = Provenance::unchecked, .statement = each.statement, .target = each.target};
    }
    if (is_from_gcc_ && body_.is_kernel()) find_spilled_pointers();
    return std::move(result_);
  }

 private:
  using Kind = Assignment::Kind;

  static constexpr int most_steps = 8;  // back from a register

  int add_origin(const Origin& origin) {
    result_.origins.push_back(origin);
    return static_cast<int>(result_.origins.size() - 1);
  }

  int origin_once(const Origin& origin) {
    const std::tuple key(origin.kind, origin.symbol.kind, origin.symbol.index, origin.word.parameter,
                         origin.word.offset);
    const auto [found, is_new] = known_origins_.try_emplace(key, none);
    if (is_new) found->second = add_origin(origin);
    return found->second;
  }

  int origin_of_symbol(const Term& symbol) {
    const bool is_compilers = starts_with_any(symbol.text, {"__nvptx_", "__oacc_", "__worker_red", "__vector_red"});
    if (declaration_of(module_, body_, symbol).space != Space::shared || is_compilers) return Provenance::unchecked;
    return origin_once({Origin::Kind::shared, {}, symbol});
  }

  static Assignment source(int origin, std::int64_t added = 0) {
    return {.kind = Kind::source, .added = added, .origin = origin};
  }

  Assignment classify(int at, std::uint32_t bits) {
    const Statement& statement = body_.statements[at];
    const std::string_view verb = verb_of(statement);
    if (statement.variable != none) {
      const Item& item = module_.items[statement.variable];
      if (!item.is_defined || item.variable.bytes == 0) return source(Provenance::unknown);
      return source(origin_once({Origin::Kind::variable, {}, {{}, Term::Kind::item, statement.variable}}));
    }
    if (is_among(verb, {"ld", "ldu", "atom", "call"})) {
      const bool is_whole = bits == 64 && (verb == "call" || bytes_of_type(type_of(statement)) == 8);
      return {is_whole ? Kind::load : Kind::integer};
    }
    if (is_among(verb, {"mapa", "alloca", "stacksave"})) return source(Provenance::unchecked);
    if (statement.operands.size() < 2) return {};
    return is_among(verb, {"mov", "cvta"}) ? classify_move(at, bits) : classify_arithmetic(statement);
  }

  static Assignment classify_arithmetic(const Statement& statement) {
    const std::string_view verb = verb_of(statement);
    const int first = register_at(statement, 1);
    const int second = register_at(statement, 2);
    if (verb == "add") return {Kind::sum, first, second, small_constant_at(statement, 2)};
    if (verb == "sub") return {Kind::difference, first, second};
    if (is_among(verb, {"neg", "not"})) return {Kind::difference, none, first};
    if (verb == "mad") return {Kind::sum, register_at(statement, 3)};
    if (verb == "selp" && register_at(statement, 3) != none) return {Kind::select, first, second};
    if (verb == "cvt") return {Kind::resize, first};
    if (const auto mask = constant_at(statement, 2); mask && is_among(verb, {"and", "or"})) {
      // Low bits are set or cleared to align a pointer. Other masks make a number of it, or take a tag off.
      constexpr std::int64_t page = 4096;
      const std::int64_t changed = verb == "and" ? ~*mask : *mask;
      if (changed >= 0 && changed < page) return {verb == "and" ? Kind::rounding : Kind::sum, first};
      if (verb == "and" && *mask >= 0 && *mask <= UINT32_MAX) return {};
    }
    const bool is_opaque = is_among(verb, {"and", "or", "xor", "min", "max", "addc", "subc", "bfi", "slct", "selp"});
    return is_opaque ? Assignment{Kind::opaque, first, second} : Assignment{};
  }

  Assignment classify_move(int at, std::uint32_t bits) {
    const Statement& statement = body_.statements[at];
    if (register_at(statement, 0) == none) return {bits == 64 ? Kind::load : Kind::integer};
    if (const auto value = constant_at(statement, 1))
      return {is_from_gcc_ && *value == 0 ? Kind::zero : Kind::constant};
    const auto address = address_in(statement.operands[1]);
    if (address && address->base->kind != Term::Kind::reg) {
      return source(origin_of_symbol(*address->base), address->offset);
    }
    const int from = address ? address->base->index : none;
    if (verb_of(statement) == "cvta" && !has_suffix(statement, "to")) {
      const Space space = space_of(statement);
      if (space == Space::shared) return {Kind::from_shared, from, none, 0};
      if (space != Space::global) return source(Provenance::unchecked);
    }
    if (from != none && body_.registers[from].bits != 0) return {Kind::sum, from, none, address->offset};
    if (is_from_gcc_ && ends_shuffle(at)) return {Kind::shuffle};
    if (bits < 64) return {};
    // It is taken from a vector, or else put together from halves.
    return {.kind = Kind::load, .origin = from != none ? none : Provenance::unknown};
  }

  // GCC sends 64 bits to other lanes in four instructions: it splits them, shuffles each half, and joins them.
  [[nodiscard]] bool ends_shuffle(int at) const {
    if (at < 3) return false;
    const Statement& split = body_.statements[at - 3];
    const Statement& join = body_.statements[at];
    const Operand& halves = join.operands[1];
    if (verb_of(split) != "mov" || split.operands.size() != 2 || halves.size() != 5) return false;
    if (text_of(split.operands[0]) != text_of(halves) || register_at(split, 1) != register_at(join, 0)) return false;
    return std::ranges::all_of(std::array{0, 1}, [&](int half) {
      const Statement& shuffle = body_.statements[at - 2 + half];
      const int reg = halves[1 + 2 * half].index;
      return verb_of(shuffle) == "shfl" && has_suffix(shuffle, "idx") && shuffle.operands.size() >= 4 &&
             register_at(shuffle, 0) == reg && register_at(shuffle, 1) == reg;
    });
  }

  void find_only_assignments() {
    result_.only.assign(body_.registers.size(), none);
    for (int index = 0; std::cmp_less(index, result_.all.size()); ++index) {
      const Assignment& each = result_.all[index];
      int& only = result_.only[each.target];
      if (!each.is_broadcast() && each.kind != Kind::zero) only = only == none ? index : Assignments::many;
    }
  }

  // The symbol that an address is computed from, if there is one. The offset leaves out any index.
  [[nodiscard]] std::optional<Address> symbol_behind(const Operand& operand, bool allows_index) const {
    auto address = address_in(operand);
    for (int step = 0; address && step < most_steps; ++step) {
      if (address->base->kind != Term::Kind::reg) return address;
      const int only = result_.only[address->base->index];
      if (only < 0) break;
      const Assignment& assignment = result_.all[only];
      const Statement& statement = body_.statements[assignment.statement];
      const std::string_view verb = verb_of(statement);
      const std::size_t place = verb == "mad" ? 3 : 1;
      if (!is_among(verb, {"mov", "cvta", "add", "mad"}) || place >= statement.operands.size()) break;
      if (!assignment.added && !allows_index) break;
      const std::int64_t offset = address->offset + (verb == "add" ? assignment.added.value_or(0) : 0);
      address = address_in(statement.operands[place]);
      if (address) address->offset += offset;
    }
    return std::nullopt;
  }

  // A broadcast is a store of a register into the buffer, and a load of the same from the same place.
  void find_broadcasts() {
    using Place = std::pair<int, std::int64_t>;
    const auto place_of = [&](const Statement& statement, std::size_t value) -> std::optional<Place> {
      const int reg = register_at(statement, value);
      if (reg == none || body_.registers[reg].bits != 64 || statement.operands.size() != 2) return std::nullopt;
      const auto address = symbol_behind(statement.operands[1 - value], true);
      if (!address || address->base->text != broadcast_buffer) return std::nullopt;
      return Place(reg, address->offset);
    };
    std::set<Place> sent;
    std::vector<Assignment> sends;
    for (int at = 0; std::cmp_less(at, body_.statements.size()); ++at) {
      const Statement& statement = body_.statements[at];
      if (const auto place = verb_of(statement) == "st" ? place_of(statement, 1) : std::nullopt) {
        sent.insert(*place);
        sends.push_back({.kind = Kind::send, .statement = at, .target = place->first});
      }
    }
    for (Assignment& each : result_.all) {
      const Statement& statement = body_.statements[each.statement];
      const auto place = verb_of(statement) == "ld" ? place_of(statement, 0) : std::nullopt;
      if (place && sent.contains(*place)) each.kind = Kind::receive;
    }
    result_.all.insert(result_.all.end(), sends.begin(), sends.end());
    std::ranges::stable_sort(result_.all, {}, &Assignment::statement);
  }

  // GCC passes the offset of a C section by reference, and subtracts it from each address. A pointer that it subtracts
  // is also added somewhere.
  void find_biases() {
    std::vector<bool> is_send(body_.statements.size());
    for (const Assignment& each : result_.all) is_send[each.statement] = each.kind == Kind::send;
    std::vector<bool> is_subtracted(body_.registers.size());
    std::vector<bool> has_other_use(body_.registers.size());
    for (std::size_t at = 0; at < body_.statements.size(); ++at) {
      const Statement& statement = body_.statements[at];
      const std::string_view verb = verb_of(statement);
      if (is_send[at] || (verb == "mov" && register_at(statement, 0) == none)) continue;
      const int subtracted = verb == "sub" ? register_at(statement, 2) : none;
      for (const int reg : registers_read(statement)) (reg == subtracted ? is_subtracted : has_other_use)[reg] = true;
    }
    for (Assignment& each : result_.all) {
      const Statement& statement = body_.statements[each.statement];
      if (each.kind != Kind::load || !is_subtracted[each.target] || has_other_use[each.target]) continue;
      const auto address = verb_of(statement) == "ld" ? address_in(statement.operands.back()) : std::nullopt;
      if (!address || address->offset != 0 || address->base->kind != Term::Kind::reg) continue;
      const int reference = result_.only[address->base->index];
      if (reference >= 0 && result_.all[reference].kind == Kind::load) each.kind = Kind::integer;
    }
  }

  [[nodiscard]] std::optional<ParameterWord> word_loaded(const Assignment& load, const Address& address) const {
    if (!body_.is_kernel() || address.base->kind != Term::Kind::local) return std::nullopt;
    const Local& local = body_.locals[address.base->index];
    const Operand& targets = body_.statements[load.statement].operands[0];
    const auto place = std::ranges::find_if(
        targets, [&](const Term& term) { return term.kind == Term::Kind::reg && term.index == load.target; });
    const std::int64_t offset = address.offset + (place - targets.begin()) / 2 * 8;
    if (local.parameter == none || offset < 0 || std::cmp_greater(offset + 8, local.declaration.bytes)) {
      return std::nullopt;
    }
    return ParameterWord{static_cast<std::uint32_t>(local.parameter), static_cast<std::uint32_t>(offset)};
  }

  // Some loads have an origin that needs no lookup: a kernel's parameters, and the pointer of GCC's soft stack.
  void give_origin(Assignment& load) {
    const Statement& statement = body_.statements[load.statement];
    const bool is_parameter = space_of(statement) == Space::param;
    const bool is_plain = verb_of(statement) == "ld" && statement.operands.size() > 1;
    if (const auto address = is_plain ? symbol_behind(statement.operands[1], !is_parameter) : std::nullopt) {
      if (address->base->text == "__nvptx_stacks") load.origin = Provenance::unchecked;
      if (const auto word = is_parameter ? word_loaded(load, *address) : std::nullopt) {
        load.origin = origin_once({Origin::Kind::parameter, *word});
      }
    }
    load.added = 0;
    if (load.origin != none) {
      load.kind = Kind::source;
    } else {
      load.origin = add_origin({.kind = Origin::Kind::varying, .statement = load.statement});
    }
  }

  // The assignment that a register's value is a copy of, in whatever width.
  [[nodiscard]] const Assignment* original_of(int reg) const {
    for (int step = 0; step < most_steps && reg != none && result_.only[reg] >= 0; ++step) {
      const Assignment& each = result_.all[result_.only[reg]];
      if (each.kind != Kind::resize && (each.kind != Kind::sum || each.added != 0)) return &each;
      reg = each.first;
    }
    return nullptr;
  }

  // The driver passes a cooperative launch its own memory, in the halves of an address.
  [[nodiscard]] bool is_drivers_pointer(const Assignment& each) const {
    if (each.kind != Kind::opaque && each.origin != Provenance::unknown) return false;
    return std::ranges::any_of(registers_read(body_.statements[each.statement]), [&](int reg) {
      const Assignment* half = original_of(reg);
      return half != nullptr && body_.statements[half->statement].operands.back().front().text.starts_with("%envreg");
    });
  }

  // Without optimisation, GCC keeps a kernel's parameter and C's mapped pointers in its frame, and loads them for each
  // use. A place that is only written before the first label has one value in a launch.
  void find_spilled_pointers() {
    const auto slot_of = [&](const Statement& statement, std::size_t place) -> std::optional<std::int64_t> {
      const auto address = statement.operands.size() == 2 ? address_in(statement.operands[place]) : std::nullopt;
      return address && address->base->text == "%frame" ? std::optional(address->offset) : std::nullopt;
    };
    constexpr int steady = -2;
    std::map<std::int64_t, int> origins;
    bool is_at_start = true;
    for (const Statement& statement : body_.statements) {
      is_at_start &= statement.kind != Statement::Kind::label;
      const auto slot = verb_of(statement) == "st" ? slot_of(statement, 0) : std::nullopt;
      if (!slot) continue;
      const Assignment* value = type_of(statement) == "u64" ? original_of(register_at(statement, 1)) : nullptr;
      const int origin = value != nullptr && value->kind == Kind::source ? value->origin : none;
      const bool is_parameter = origin >= 0 && result_.origins[origin].kind == Origin::Kind::parameter;
      const auto [entry, is_new] = origins.try_emplace(*slot, is_parameter ? origin : (is_at_start ? steady : none));
      if (!is_new) entry->second = none;
    }
    for (Assignment& each : result_.all) {
      const Statement& statement = body_.statements[each.statement];
      const auto slot = each.kind == Kind::load && statement.name == "ld.u64" ? slot_of(statement, 1) : std::nullopt;
      const auto found = slot ? origins.find(*slot) : origins.end();
      if (found == origins.end() || found->second == none) continue;
      if (found->second == steady) {
        result_.origins[each.origin].kind = Origin::Kind::loaded;
      } else {
        each.kind = Kind::source;
        each.origin = found->second;
      }
    }
  }

  const Module& module_;
  const Body& body_;
  bool is_from_gcc_;
  std::map<std::tuple<Origin::Kind, Term::Kind, int, std::uint32_t, std::uint32_t>, int> known_origins_;
  Assignments result_;
};

}  // namespace

Assignments assignments_of(const Module& module, const Body& body) { return AssignmentReader(module, body).read(); }

}  // namespace cusleuth::ptx
