#include "core/rewriter/provenance.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/rewriter/assignments.hpp"
#include "core/rewriter/instructions.hpp"
#include "core/rewriter/liveness.hpp"

namespace cusleuth::ptx {
namespace {

// PTX has no type for pointers, so a register's use must tell.
struct Evidence {
  bool may_point = false;
  bool may_be_shared = false;
  bool is_pointer = false;  // it is used as one
  bool is_scaled = false;   // it is multiplied, as an index or a stride is
};

class Tracer {
 public:
  Tracer(const Module& module, const Body& body)
      : body_(body),
        is_from_gcc_(module.object_of(*body.item).is_from_gcc),
        assignments_(assignments_of(module, body)),
        evidence_(body.registers.size()) {
    result_.origins = std::move(assignments_.origins);
    result_.origin_of.assign(body.registers.size(), none);
    result_.offset_of.resize(body.registers.size());
    result_.is_pointer.resize(body.registers.size());
    result_.is_rounded.resize(body.registers.size());
  }

  Provenance trace() {
    for (const Statement& statement : body_.statements) read_evidence(statement);
    for (std::size_t reg = 0; reg < body_.registers.size(); ++reg) {
      if (!body_.registers[reg].is_parameter || body_.registers[reg].bits < 32) continue;
      evidence_[reg].may_point = body_.registers[reg].bits == 64;
      result_.origin_of[reg] = Provenance::unknown;
    }
    const bool has_settled = settle(&Tracer::spread_candidates) && settle(&Tracer::spread_evidence) &&
                             settle(&Tracer::spread_origins) && part_old_values() && settle(&Tracer::spread_offsets);
    if (!has_settled) {
      std::ranges::fill(result_.origin_of, Provenance::unknown);
      std::ranges::fill(result_.offset_of, std::nullopt);
      return std::move(result_);
    }
    for (const Assignment& each : assignments_.all) {
      if (may_point(each.target)) result_.flows.push_back(flow_of(each));
      result_.is_pointer[each.target] = is_pointer(each.target);
      if (each.kind == Kind::rounding) result_.is_rounded[each.target] = true;
      if (each.kind == Kind::sum && each.added == 0 && each.first != none && result_.is_rounded[each.first]) {
        result_.is_rounded[each.target] = true;
      }
    }
    return std::move(result_);
  }

 private:
  using Kind = Assignment::Kind;

  // Compilers' code settles in a few passes. The limit keeps any other from taking quadratic time.
  bool settle(void (Tracer::*step)(const Assignment&)) {
    constexpr int most_passes = 64;
    for (int pass = 0; pass < most_passes; ++pass) {
      has_changed_ = false;
      for (const Assignment& each : assignments_.all) (this->*step)(each);
      for (std::size_t index = assignments_.all.size(); index-- > 0;) (this->*step)(assignments_.all[index]);
      if (!has_changed_) return true;
    }
    return false;
  }

  void mark(int reg, bool Evidence::*flag, bool is_so = true) {
    if (reg == none || !is_so || evidence_[reg].*flag) return;
    evidence_[reg].*flag = true;
    has_changed_ = true;
  }

  [[nodiscard]] bool has(int reg, bool Evidence::*flag) const { return reg != none && evidence_[reg].*flag; }
  [[nodiscard]] bool may_point(int reg) const { return has(reg, &Evidence::may_point); }
  [[nodiscard]] bool is_pointer(int reg) const { return has(reg, &Evidence::is_pointer); }
  [[nodiscard]] bool is_index(int reg) const {
    return !may_point(reg) || (has(reg, &Evidence::is_scaled) && !is_pointer(reg));
  }
  // GCC steps through several arrays with one pointer, and their distances from it.
  [[nodiscard]] bool may_be_array(int reg) const { return is_pointer(reg) || (is_from_gcc_ && !is_index(reg)); }
  [[nodiscard]] bool is_source_of(const Assignment& each, Origin::Kind kind) const {
    return each.kind == Kind::source && each.origin >= 0 && result_.origins[each.origin].kind == kind;
  }

  void read_evidence(const Statement& statement) {
    for (const MemoryAccess& access : accesses_of(statement)) {
      const auto address = address_in(statement.operands[access.operand]);
      if (address && address->base->kind == Term::Kind::reg) mark(address->base->index, &Evidence::is_pointer);
    }
    const std::string_view verb = verb_of(statement);
    if (is_among(verb, {"mul", "mad", "shl", "div"})) mark(register_at(statement, 1), &Evidence::is_scaled);
    if (is_among(verb, {"mul", "mad", "div"})) mark(register_at(statement, 2), &Evidence::is_scaled);
    if (verb == "cvta") mark(register_at(statement, 1), &Evidence::is_pointer);
  }

  void spread_candidates(const Assignment& each) {
    const bool is_shared = has(each.first, &Evidence::may_be_shared) || has(each.second, &Evidence::may_be_shared) ||
                           is_source_of(each, Origin::Kind::shared);
    const bool is_source = each.kind == Kind::source || each.kind == Kind::load || each.kind == Kind::from_shared;
    const bool is_passed_on = each.kind != Kind::resize && (may_point(each.first) || may_point(each.second));
    mark(each.target, &Evidence::may_be_shared, is_shared);
    mark(each.target, &Evidence::may_point, is_source || is_shared || is_passed_on);
  }

  void spread_evidence(const Assignment& each) {
    if (each.kind == Kind::from_shared || (each.kind == Kind::source && !is_source_of(each, Origin::Kind::parameter))) {
      mark(each.target, &Evidence::is_pointer);
    }
    const bool is_sum = each.kind == Kind::sum || each.kind == Kind::rounding;
    const bool is_choice = each.kind == Kind::select;
    if (!is_sum && !is_choice && (each.kind != Kind::difference || may_point(each.second))) return;
    for (const auto& [reg, other] : {std::pair(each.first, each.second), std::pair(each.second, each.first)}) {
      mark(reg, &Evidence::is_scaled, has(each.target, &Evidence::is_scaled));
      if (!may_point(reg)) continue;
      mark(each.target, &Evidence::is_pointer, is_pointer(reg));
      mark(reg, &Evidence::is_pointer, is_pointer(each.target) && (is_choice || !may_point(other)));
    }
  }

  // The addend that is the pointer, or none if it could be either.
  [[nodiscard]] int pointer_among(int first, int second) const {
    if (may_point(first) != may_point(second)) return may_point(first) ? first : second;
    if (is_pointer(first) != is_pointer(second)) return is_pointer(first) ? first : second;
    if (is_index(first) != is_index(second)) return is_index(first) ? second : first;
    return none;
  }

  [[nodiscard]] Flow flow_of(const Assignment& each) const {
    const auto flow = [&](Flow::Kind kind, int first = none, int second = none) {
      return Flow{kind, each.statement, each.target, first, second};
    };
    const auto origin = [&](int index) { return flow(Flow::Kind::origin, index); };
    // The distance between two arrays leads from one into the other, so a sum with it has no root.
    const auto is_distance = [&](int reg) { return !is_index(reg) && result_.origin_of[reg] == Provenance::unknown; };
    const bool has_pointer = may_point(each.first) || may_point(each.second);
    switch (each.kind) {
      case Kind::constant:
      case Kind::zero:
        return origin(Provenance::null);
      case Kind::source:
      case Kind::load:
        return origin(each.origin);
      case Kind::shuffle:
        return flow(Flow::Kind::shuffle);
      case Kind::send:
        return flow(Flow::Kind::send);
      case Kind::receive:
        return flow(Flow::Kind::receive);
      case Kind::from_shared:
        if (!may_point(each.first)) return origin(Provenance::unchecked);
        if (result_.origin_of[each.first] == none) return origin(none);
        return origin(result_.is(each.first, Origin::Kind::shared) ? result_.origin_of[each.first]
                                                                   : Provenance::unchecked);
      case Kind::sum:
      case Kind::rounding:
        if (!has_pointer || is_distance(each.first) || is_distance(each.second)) break;
        if (const int pointer = pointer_among(each.first, each.second); pointer != none)
          return flow(Flow::Kind::copy, pointer);
        if (body_.registers[each.target].bits != 64) break;
        return flow(Flow::Kind::larger, each.first, each.second);
      case Kind::difference:
        if (may_point(each.first) && !may_be_array(each.second)) return flow(Flow::Kind::copy, each.first);
        break;
      case Kind::select:
        if (has_pointer) return flow(Flow::Kind::select, each.first, each.second);
        break;
      case Kind::resize:
        if (has(each.first, &Evidence::may_be_shared) && result_.is(each.first, Origin::Kind::shared)) {
          return flow(Flow::Kind::copy, each.first);
        }
        if (has(each.first, &Evidence::may_be_shared) && result_.origin_of[each.first] == none) return origin(none);
        break;
      default:
        break;
    }
    const bool may_be_address = may_be_array(each.first) || may_be_array(each.second) || is_pointer(each.target);
    return origin(may_be_address ? Provenance::unknown : Provenance::null);
  }

  void join(int reg, int origin) {
    int& known = result_.origin_of[reg];
    if (origin == none || origin == known || known == Provenance::unknown) return;
    const int joined = known == none || origin == Provenance::unknown ? origin : Provenance::several;
    has_changed_ |= std::exchange(known, joined) != joined;
  }

  void spread_origins(const Assignment& each) {
    if (!may_point(each.target) || each.is_broadcast() || each.kind == Kind::zero) return;
    const Flow flow = flow_of(each);
    if (flow.kind == Flow::Kind::origin) return join(each.target, flow.first);
    const auto origin_of = [&](int reg) { return may_point(reg) ? result_.origin_of[reg] : Provenance::null; };
    join(each.target, origin_of(flow.first));
    if (flow.kind != Flow::Kind::copy) join(each.target, origin_of(flow.second));
  }

  // A register that outlasts the next load of its origin, as in a walk through a list, needs bounds of its own.
  bool part_old_values() {
    std::optional<Liveness> liveness;
    for (int reg = 0; std::cmp_less(reg, body_.registers.size()); ++reg) {
      if (!result_.is(reg, Origin::Kind::varying)) continue;
      if (!liveness) liveness.emplace(body_);
      if (liveness->may_outlast(reg, result_.origins[result_.origin_of[reg]].statement)) {
        result_.origin_of[reg] = Provenance::several;
      }
    }
    return !liveness || settle(&Tracer::spread_origins);
  }

  // A pointer has one value in a launch if it is loaded from a fixed place behind another that has.
  [[nodiscard]] bool is_from_fixed_place(const Statement& load) const {
    if (!is_among(verb_of(load), {"ld", "ldu"}) || load.operands.size() < 2 || may_wait_for_others(load)) return false;
    const auto address = address_in(load.operands[1]);
    if (!address || address->base->kind != Term::Kind::reg) return false;
    const int base = address->base->index;
    return result_.offset_of[base] &&
           (result_.is(base, Origin::Kind::parameter) || result_.is(base, Origin::Kind::variable) ||
            result_.is(base, Origin::Kind::loaded));
  }

  void spread_offsets(const Assignment& each) {
    if (each.kind == Kind::load && each.origin >= 0 && result_.origins[each.origin].kind == Origin::Kind::varying &&
        is_from_fixed_place(body_.statements[each.statement])) {
      result_.origins[each.origin].kind = Origin::Kind::loaded;
      has_changed_ = true;
    }
    std::optional<std::int64_t>& offset = result_.offset_of[each.target];
    if (offset || !each.added || assignments_.only[each.target] < 0 || result_.origin_of[each.target] < 0) return;
    const auto before = each.first != none ? result_.offset_of[each.first] : std::nullopt;
    if (!before && each.kind != Kind::source && each.kind != Kind::load) return;
    const std::int64_t sum = before.value_or(0) + *each.added;
    if (!is_small(sum)) return;
    offset = sum;
    has_changed_ = true;
  }

  const Body& body_;
  bool is_from_gcc_;
  Assignments assignments_;
  std::vector<Evidence> evidence_;
  Provenance result_;
  bool has_changed_ = false;
};

}  // namespace

Provenance provenance_of(const Module& module, const Body& body) { return Tracer(module, body).trace(); }

const Declaration& declaration_of(const Module& module, const Body& body, const Term& symbol) {
  return symbol.kind == Term::Kind::local ? body.locals[symbol.index].declaration : module.items[symbol.index].variable;
}

}  // namespace cusleuth::ptx
