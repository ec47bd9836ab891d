#include "core/rewriter/plan.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/text.hpp"
#include "core/rewriter/instructions.hpp"
#include "core/rewriter/liveness.hpp"

namespace cusleuth::ptx {
namespace {

constexpr std::size_t most_tests = 32;
constexpr std::uint32_t most_early_registers = 14;
constexpr int cache_count = 4;

// The holders whose bounds a flow passes on.
std::vector<Holder> sources_of(const Provenance& provenance, const Flow& flow) {
  if (flow.kind == Flow::Kind::origin) {
    return flow.first >= 0 ? std::vector<Holder>{{Holder::Kind::origin, flow.first}} : std::vector<Holder>{};
  }
  std::vector<Holder> sources;
  for (const int reg : {flow.first, flow.second}) {
    if (const auto holder = holder_of(provenance, reg)) sources.push_back(*holder);
  }
  return sources;
}

class Planner {
 public:
  Planner(const Module& module, const Body& body, const Provenance& provenance)
      : module_(module), body_(body), provenance_(provenance), object_(module.object_of(*body.item)) {}

  Plan plan() {
    if (object_.is_from_gcc) find_pointer_slots();
    auto flow = provenance_.flows.begin();
    for (int at = 0; std::cmp_less(at, body_.statements.size()); ++at) {
      const Statement& statement = body_.statements[at];
      if (verb_of(statement) == trap_follows) add_trap(at);
      add_accesses(at);
      const bool has_copy = flow != provenance_.flows.end() && flow->statement == at && flow->kind == Flow::Kind::copy;
      if (lookahead_) lookahead_->pass(at, has_copy ? flow->first : none);
      for (; flow != provenance_.flows.end() && flow->statement == at; ++flow) follow(*flow);
      if (ends_segment(statement) || is_among(verb_of(statement), {"bar", "barrier"})) {
        close_check();
        aliases_.clear();
      }
    }
    close_check();
    const Liveness liveness(body_);
    find_brief_checks(liveness);
    find_lasting(liveness);
    find_fixed_extents();
    find_holders();
    return std::move(plan_);
  }

 private:
  [[nodiscard]] const Origin* origin_of(const Holder& holder) const {
    return holder.kind == Holder::Kind::origin ? &provenance_.origins[holder.index] : nullptr;
  }

  // Within a segment, a copy uses the bounds of its original. So what a check looks up there serves the next copy too.
  void follow(const Flow& flow) {
    if (flow.kind == Flow::Kind::send) return;
    const auto target = holder_of(provenance_, flow.target);
    std::optional<Holder> alias;
    if (flow.kind == Flow::Kind::origin && flow.first >= 0 && provenance_.origins[flow.first].is_looked_up()) {
      change({Holder::Kind::origin, flow.first});
    }
    if (flow.kind == Flow::Kind::copy && body_.statements[flow.statement].guard == none)
      alias = current_holder(flow.first);
    if (!target || !has_shadow(provenance_, *target) || (alias && alias == current_holder(flow.target))) return;
    const bool is_broadcast = flow.kind == Flow::Kind::shuffle || flow.kind == Flow::Kind::receive;
    if (target->kind == Holder::Kind::reg || is_broadcast) change(*target);
    aliases_.erase(flow.target);
    if (alias && alias != target && has_shadow(provenance_, *alias)) aliases_[flow.target] = *alias;
  }

  void change(const Holder& holder) {
    constexpr std::size_t most_aliases = 64;
    changed_.insert(holder);
    if (aliases_.size() > most_aliases) aliases_.clear();
    std::erase_if(aliases_, [&](const auto& entry) { return entry.second == holder; });
  }

  [[nodiscard]] std::optional<Holder> current_holder(int reg) const {
    const auto alias = aliases_.find(reg);
    return alias != aliases_.end() ? alias->second : holder_of(provenance_, reg);
  }

  void open_check(int at) {
    close_check();
    lookahead_.emplace(body_);
    changed_.clear();
    plan_.checks.push_back({at});
  }

  void close_check() {
    if (!lookahead_) return;
    Check& check = plan_.checks.back();
    check.prelude = lookahead_->code();
    check.steps = lookahead_->take_address_steps();
    if (check.tests.empty()) plan_.checks.pop_back();
    lookahead_.reset();
  }

  void add_trap(int at) {
    Wanted trap{.holder = {Holder::Kind::trap}, .site = {.act = Site::Act::traps, .frames = {}}};
    if (const int stop = body_.statements[at].stop; stop != none)
      trap.site.stop = std::make_shared<Stop>(body_.stops[stop]);
    open_check(at);
    add(at, trap);
  }

  // An access that is to be checked.
  struct Wanted {
    Holder holder;
    int base = none;  // or else the root
    bool is_generic = false;
    bool is_inside = false;
    std::int64_t slack = 0;
    Site site;
  };

  void add_accesses(int at) {
    std::vector<Wanted> wanted;
    for (const MemoryAccess& access : accesses_of(body_.statements[at])) {
      if (auto each = wanted_for(body_.statements[at], access)) wanted.push_back(std::move(*each));
    }
    if (wanted.empty()) return;
    if (!lookahead_ || !std::ranges::all_of(wanted, [&](const Wanted& each) { return fits(at, each); })) open_check(at);
    for (const Wanted& each : wanted) add(at, each);
  }

  std::optional<Wanted> wanted_for(const Statement& statement, const MemoryAccess& access) {
    const auto address = address_in(statement.operands[access.operand]);
    if (!address) return std::nullopt;
    Wanted wanted{.holder = {},
                  .is_generic = access.space == Space::generic,
                  .site = {access.act, address->offset, access.bytes, access.element_bytes, {}}};
    const int reg = address->base->kind == Term::Kind::reg ? address->base->index : none;
    const std::uint32_t bits = reg != none ? body_.registers[reg].bits : 64;
    const auto holder = reg != none ? current_holder(reg) : holder_of_symbol(provenance_, *address->base);
    const Origin* origin = holder ? origin_of(*holder) : nullptr;
    const bool is_shared = origin != nullptr && origin->kind == Origin::Kind::shared;
    if ((reg == none && !holder) || bits < (access.space == Space::shared ? 32 : 64)) return std::nullopt;
    if (origin != nullptr && origin->kind == Origin::Kind::unchecked) return std::nullopt;

    wanted.base = reg;
    // An atomic on one or two bytes works on the word around them, which may end after the array.
    if (reg != none && provenance_.is_rounded[reg] && address->offset == 0) wanted.slack = access.bytes - 1;
    if (access.space == Space::shared && !is_shared) {
      wanted.holder = {Holder::Kind::block};
    } else if (!holder || (origin != nullptr && origin->kind == Origin::Kind::null) ||
               (is_shared && access.space == Space::global)) {
      wanted.holder = {Holder::Kind::cache};
    } else {
      wanted.holder = *holder;
      const auto offset = reg != none ? provenance_.offset_of[reg] : 0;
      if (offset && origin != nullptr && !rebase(wanted, *origin, *offset)) return std::nullopt;
    }
    return wanted;
  }

  // For an access at a constant distance from its root. False if it needs no check.
  bool rebase(Wanted& wanted, const Origin& origin, std::int64_t offset) const {
    wanted.base = none;
    wanted.site.offset += offset;
    // This is libgomp's own block of arguments.
    if (origin.kind == Origin::Kind::parameter) return !object_.is_from_gcc;
    if (origin.is_looked_up()) return !pointer_slots_.contains(wanted.holder.index);
    const Declaration& variable = declaration_of(module_, body_, origin.symbol);
    wanted.is_inside =
        wanted.site.offset >= 0 && std::cmp_less_equal(wanted.site.offset + wanted.site.bytes, variable.bytes);
    return !wanted.is_inside || variable.space == Space::global;
  }

  [[nodiscard]] Test test_for(int at, const Wanted& wanted) const {
    const Statement& statement = body_.statements[at];
    const auto base = wanted.base != none ? lookahead_->value_of(wanted.base) : Lookahead::Value{};
    const auto guard = statement.guard != none ? lookahead_->value_of(statement.guard) : Lookahead::Value{};
    const std::int64_t first = wanted.site.offset + base->offset;
    return {.holder = wanted.holder,
            .base = base->name,
            .base_bits = wanted.base != none ? body_.registers[wanted.base].bits : 64,
            .is_generic = wanted.is_generic,
            .guard = (statement.is_guard_negated ? "!" : "") + guard->name,
            .act = wanted.site.act,
            .first = first,
            .end = first + wanted.site.bytes,
            .slack = wanted.slack,
            .is_inside = wanted.is_inside};
  }

  Test* same_group(const Test& test) {
    constexpr std::size_t most_sites = 1024;
    const auto key = [](const Test& each) {
      const int index = each.holder.kind == Holder::Kind::cache ? 0 : each.holder.index;
      return std::tuple(each.holder.kind, index, std::string_view(each.base), std::string_view(each.guard), each.act,
                        each.slack, each.is_inside);
    };
    for (Test& other : plan_.checks.back().tests) {
      if (key(other) == key(test) && plan_.groups[other.group].sites.size() < most_sites) return &other;
    }
    return nullptr;
  }

  // Whether the open check can test it.
  bool fits(int at, const Wanted& wanted) {
    const int guard = body_.statements[at].guard;
    if (changed_.contains(wanted.holder) || (guard != none && !lookahead_->value_of(guard)) ||
        (wanted.base != none && !lookahead_->value_of(wanted.base))) {
      return false;
    }
    if (same_group(test_for(at, wanted)) != nullptr) return true;
    const std::vector<Test>& tests = plan_.checks.back().tests;
    const auto caches =
        std::ranges::count(tests, Holder::Kind::cache, [](const Test& test) { return test.holder.kind; });
    return tests.size() < most_tests && lookahead_->cost() < most_early_registers &&
           (wanted.holder.kind != Holder::Kind::cache || caches < cache_count);
  }

  void add(int at, const Wanted& wanted) {
    Test test = test_for(at, wanted);
    Test* group = same_group(test);
    if (group == nullptr) {
      if (test.holder.kind == Holder::Kind::cache) test.holder.index = caches_used_++ % cache_count;
      test.group = static_cast<std::uint32_t>(plan_.groups.size());
      plan_.groups.push_back({root_for(test.holder), {}});
      lookahead_->want(test.base, plan_.root_of(test).source != Root::Source::shared);
      lookahead_->want(test.guard.substr(test.guard.starts_with('!') ? 1 : 0), false);
      group = &plan_.checks.back().tests.emplace_back(test);
    }
    group->first = std::min(group->first, test.first);
    group->end = std::max(group->end, test.end);
    Site& site = plan_.groups[group->group].sites.emplace_back(wanted.site);
    site.offset = test.first;
    const Statement& statement = body_.statements[at];
    site.frames = frames_of(module_, body_, statement);
    site.is_edge = is_among(verb_of(statement), {edge_read, edge_written});
    site.is_ordered = is_ordered_access(statement);
    site.is_exchange = has_suffix(statement, "exch");
    Check& check = plan_.checks.back();
    check.order.push_back({static_cast<std::uint32_t>(group - check.tests.data()),
                           static_cast<std::uint32_t>(plan_.groups[group->group].sites.size() - 1)});
  }

  std::uint32_t root_for(const Holder& holder) {
    const auto [entry, is_new] = roots_.try_emplace(holder, plan_.roots.size());
    if (is_new) plan_.roots.push_back(root_of(module_, body_, provenance_, holder));
    return entry->second;
  }

  // The few that are deepest in loops stay whole.
  void find_brief_checks(const Liveness& liveness) {
    constexpr std::size_t most_whole = 6;
    constexpr std::size_t most_brief_tests = 4;
    if (plan_.checks.size() <= most_whole) return;
    std::vector<Check*> checks;
    for (Check& check : plan_.checks) checks.push_back(&check);
    std::ranges::stable_sort(checks, std::greater(), [&](const Check* check) {
      return std::pair(liveness.loops_around(check->position), check->tests.size());
    });
    const auto is_plain = [](const Test& test) {
      return test.slack == 0 && is_small(test.first) && is_small(test.end);
    };
    for (Check* check : std::span(checks).subspan(most_whole)) {
      check->is_brief = check->tests.size() <= most_brief_tests && std::ranges::all_of(check->tests, is_plain);
    }
  }

  void find_lasting(const Liveness& liveness) {
    constexpr std::size_t most_lasting = 6;
    for (const Check& check : plan_.checks) {
      for (const Test& test : check.tests) {
        if (plan_.root_of(test).source != Root::Source::loaded || plan_.lasting.size() == most_lasting) continue;
        const int loops = liveness.loops_around(origin_of(test.holder)->statement);
        if (loops > 0 && loops < liveness.loops_around(check.position)) plan_.lasting.insert(test.holder);
      }
    }
  }

  void find_fixed_extents() {
    std::set<Holder> indexed;
    for (const Check& check : plan_.checks) {
      for (const Test& test : check.tests) {
        if (plan_.root_of(test).source != Root::Source::loaded) continue;
        if (!test.base.empty()) indexed.insert(test.holder);
        Extent& extent = plan_.fixed_extents.try_emplace(test.holder, Extent{test.first, test.end}).first->second;
        extent = {std::min(extent.first, test.first), std::max(extent.end, test.end)};
      }
    }
    for (const Holder& holder : indexed) plan_.fixed_extents.erase(holder);
  }

  // libgomp passes the address of an array's pointer, in a slot that it has filled itself.
  void find_pointer_slots() {
    std::set<int> others;
    for (const Statement& statement : body_.statements) {
      for (const MemoryAccess& access : accesses_of(statement)) {
        const auto address = address_in(statement.operands[access.operand]);
        const int base = address && address->base->kind == Term::Kind::reg ? address->base->index : none;
        if (base == none || !provenance_.is(base, Origin::Kind::loaded)) continue;
        const int target = verb_of(statement) == "ld" ? register_at(statement, 0) : none;
        const bool is_slot = address->offset == 0 && provenance_.offset_of[base] == 0 && target != none &&
                             provenance_.is_pointer[target];
        (is_slot ? pointer_slots_ : others).insert(provenance_.origin_of[base]);
      }
    }
    std::erase_if(pointer_slots_, [&](int origin) {
      const auto place = address_in(body_.statements[provenance_.origins[origin].statement].operands[1]);
      return others.contains(origin) || !place || !provenance_.is(place->base->index, Origin::Kind::parameter);
    });
  }

  void find_holders() {
    std::multimap<int, const Flow*> flows_into;
    for (const Flow& flow : provenance_.flows) {
      if (provenance_.origin_of[flow.target] == Provenance::several) flows_into.emplace(flow.target, &flow);
    }
    std::vector<Holder> pending;
    for (const auto& [holder, root] : roots_) pending.push_back(holder);
    while (!pending.empty()) {
      const Holder holder = pending.back();
      pending.pop_back();
      if (!plan_.holders.insert(holder).second || holder.kind != Holder::Kind::reg) continue;
      for (auto [flow, end] = flows_into.equal_range(holder.index); flow != end; ++flow) {
        for (const Holder& source : sources_of(provenance_, *flow->second)) {
          pending.push_back(source);
          plan_.fixed_extents.erase(source);
        }
      }
    }
    for (const Holder& holder : plan_.holders) {
      plan_.needs_table |= has_shadow(provenance_, holder);
      const Origin* origin = origin_of(holder);
      if (origin != nullptr && origin->kind == Origin::Kind::parameter) plan_.bounded_words.push_back(origin->word);
    }
  }

  const Module& module_;
  const Body& body_;
  const Provenance& provenance_;
  const Object& object_;
  Plan plan_;
  std::map<Holder, std::uint32_t> roots_;
  std::map<int, Holder> aliases_;
  std::set<int> pointer_slots_;  // origins
  int caches_used_ = 0;

  // Of the open check.
  std::optional<Lookahead> lookahead_;
  std::set<Holder> changed_;
};

}  // namespace

std::optional<Holder> holder_of(const Provenance& provenance, int reg) {
  const int origin = reg != none ? provenance.origin_of[reg] : none;
  if (origin == Provenance::several) return Holder{Holder::Kind::reg, reg};
  return origin >= 0 ? std::optional(Holder{Holder::Kind::origin, origin}) : std::nullopt;
}

std::optional<Holder> holder_of_symbol(const Provenance& provenance, const Term& symbol) {
  const auto found = std::ranges::find_if(provenance.origins, [&](const Origin& origin) {
    return origin.kind == Origin::Kind::shared && origin.symbol.text == symbol.text;
  });
  if (found == provenance.origins.end()) return std::nullopt;
  return Holder{Holder::Kind::origin, static_cast<int>(found - provenance.origins.begin())};
}

bool has_shadow(const Provenance& provenance, const Holder& holder) {
  if (holder.kind == Holder::Kind::origin) return provenance.origins[holder.index].is_looked_up();
  return holder.kind == Holder::Kind::reg || holder.kind == Holder::Kind::cache;
}

Root root_of(const Module& module, const Body& body, const Provenance& provenance, const Holder& holder) {
  if (holder.kind == Holder::Kind::trap) return {Root::Source::none};
  if (holder.kind == Holder::Kind::block) return {Root::Source::shared};
  if (holder.kind == Holder::Kind::cache) return {Root::Source::unknown};
  if (holder.kind == Holder::Kind::reg) return {Root::Source::varying};
  const Origin& origin = provenance.origins[holder.index];
  if (origin.kind == Origin::Kind::varying) return {Root::Source::varying};
  if (origin.kind == Origin::Kind::loaded) return {Root::Source::loaded};
  if (origin.kind == Origin::Kind::parameter) return {Root::Source::parameter, origin.word};
  const Declaration& variable = declaration_of(module, body, origin.symbol);
  const Root::Source source = origin.kind == Origin::Kind::shared ? Root::Source::shared : Root::Source::variable;
  return {source, {}, std::string(variable.name), variable.bytes};
}

Plan plan_of(const Module& module, const Body& body, const Provenance& provenance) {
  return Planner(module, body, provenance).plan();
}

}  // namespace cusleuth::ptx
