#include "core/rewriter/value_plan.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/value_placement.hpp"

namespace cusleuth::ptx {
namespace {

// What a register's value may follow from, on any path.
enum Trait : std::uint32_t {
  may_overflow = 1 << 0,
  computed = 1 << 1,
  chosen = 1 << 2,
  from_global = 1 << 3,
  from_scratch = 1 << 4,  // a stack, a parameter or a call
  from_others = 1 << 5,   // shared memory or a shuffle
  from_untested = 1 << 6,
  nan_constant = 1 << 7,
  positive_constant = 1 << 8,  // these two are infinities
  negative_constant = 1 << 9,
  copied_from_others = 1 << 10,
  computed_constant = 1 << 11,  // an infinity, which may have become a NaN or changed its sign
  is_single = 1 << 12,          // these two are what it is itself
  is_double = 1 << 13,
};
constexpr std::uint32_t any_constant = nan_constant | positive_constant | negative_constant | computed_constant;
constexpr std::uint32_t any_real = is_single | is_double;

constexpr std::uint32_t trait_of_real(std::uint32_t bytes) { return bytes / 4 * is_single; }

constexpr std::uint32_t trait_of(Special special) {
  return special == Special::nan ? nan_constant
                                 : (special == Special::infinity ? positive_constant : negative_constant);
}

struct Lineage {
  std::uint32_t traits = 0;
  std::uint32_t hazards = 0;

  bool operator==(const Lineage&) const = default;
  void add(const Lineage& other) { *this = {traits | other.traits, hazards | other.hazards}; }
  [[nodiscard]] bool has(std::uint32_t any) const { return (traits & any) != 0; }
};

class ValuePlanner {
 public:
  ValuePlanner(const Probed& function, Plan& plan)
      : function_(function),
        body_(function.body),
        plan_(plan),
        steps_(real_steps_of(function)),
        constants_(body_),
        own_(steps_.size()),
        lineages_(body_.registers.size()),
        writers_(lineages_.size()),
        users_(lineages_.size()),
        widths_(lineages_.size()) {}

  ValuePlan plan() {
    for (int at = 0; at < function_.statement_count(); ++at) link(at);
    find_widths();
    for (int at = 0; at < function_.statement_count(); ++at) find_own_lineage(at);
    follow_lineages();
    for (int at = 0; at < function_.statement_count(); ++at) add_outlets(at);
    drop_idle_tests();
    find_copied();
    place_tests(function_, steps_, plan_, result_);
    return std::move(result_);
  }

 private:
  using Kind = RealStep::Kind;

  void link(int at) {
    for (const int reg : registers_written(body_.statements[at])) writers_[reg].push_back(at);
    for (const Operand& input : steps_[at].inputs) {
      if (const int reg = register_of(input); reg != none) users_[reg].push_back(at);
    }
  }

  // Steps back from the registers. `visit` gets a statement, the register that it writes and one that it reads, and
  // says whether that is news.
  template <typename Visit>
  void walk_back(std::vector<int> pending, Visit visit) const {
    while (!pending.empty()) {
      const int reg = pending.back();
      pending.pop_back();
      for (const int at : writers_[reg]) {
        for (const Operand& input : steps_[at].inputs) {
          if (const int from = register_of(input); from != none && visit(at, reg, from)) pending.push_back(from);
        }
      }
    }
  }

  // An integer register may be a real's copy, which only its use shows.
  void find_widths() {
    std::vector<int> reals;
    for (int at = 0; at < function_.statement_count(); ++at) {
      const RealStep& step = steps_[at];
      const auto note = [&](int reg, std::uint32_t bytes) {
        if (reg != none && bytes != 0 && std::exchange(widths_[reg], bytes) == 0) reals.push_back(reg);
      };
      for (const Operand& input : step.inputs) note(register_of(input), step.input_bytes);
      for (const int reg : registers_written(body_.statements[at])) note(reg, step.result_bytes);
    }
    walk_back(std::move(reals), [&](int at, int reg, int from) {
      if (widths_[from] != 0 || (steps_[at].kind != Kind::copy && steps_[at].kind != Kind::choice)) return false;
      widths_[from] = widths_[reg];
      return true;
    });
  }

  void find_own_lineage(int at) {
    const RealStep& step = steps_[at];
    Lineage& own = own_[at] = {trait_of_real(step.result_bytes)};
    if (step.kind == Kind::entry) return add_entries(at);
    if (step.kind == Kind::shuffle) own.traits |= from_others | copied_from_others;
    if (step.kind == Kind::choice) own.traits |= chosen;
    if (step.kind == Kind::narrowing) own.traits |= may_overflow;
    if (step.kind == Kind::arithmetic) own.traits |= may_overflow | computed;
    for (HazardTest& test : hazards_at(function_, constants_, step, at)) {
      const std::uint32_t bit = 1U << hazards_->size() % NonFinite::hazard_bits;
      hazards_->push_back({test.kind, bit, step.routine != nullptr ? step.routine->text : "", function_.site_at(at)});
      // A routine may give back the NaN that it was given, and a power's NaN may be replaced.
      const bool is_sure = test.kind != Hazard::Kind::routine && test.kind != Hazard::Kind::power_of_negative;
      own.add({may_overflow | computed | (is_sure ? 0U : chosen), bit});
      result_.hazards.push_back({at, std::move(test), bit, step.result_bytes});
    }
    add_constants(at);
  }

  void add_constants(int at) {
    const Statement& statement = body_.statements[at];
    const RealStep& step = steps_[at];
    const int target = register_at(statement, 0);
    const bool is_library_idiom = step.kind == Kind::arithmetic && !function_.is_from_gcc();
    if (target == none || step.kind == Kind::bits || is_library_idiom || constants_.has(statement.operands[0])) return;
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const Special special = constants_.special(step.inputs[i], widths_[target]);
      if (special == Special::no || is_library_constant(function_, constants_, at)) continue;
      own_[at].traits |= trait_of(special);
      if (verb_of(statement) == "selp" && register_at(statement, 3) != none)
        result_.entries.push_back({at, (i == 0 ? "" : "!") + text_of(statement.operands[3])});
    }
  }

  // Loads from shared memory are too many to test. What is stored there is tested instead.
  void add_entries(int at) {
    const Statement& statement = body_.statements[at];
    const std::optional<OpenAccess> open = open_access_at(function_, at);
    const bool is_argument = body_.is_kernel() && space_of(statement) == Space::param &&
                             statement.operands.size() == 2 && is_kernels_parameter(statement.operands[1]);
    if (open && open->source.source == Root::Source::shared) {
      own_[at].traits |= from_others | copied_from_others;
      return;
    }
    own_[at].traits |= open || is_argument ? from_global : from_scratch;
    for (const Operand& element : elements_of(statement, 0)) {
      const int reg = register_of(element);
      const std::uint32_t bytes = reg != none ? widths_[reg] : 0;
      if (bytes != 0 && element.size() == 1 && width_of(element, statement) == bytes) {
        result_.entries.push_back(
            {at, text_of(element), bytes, is_argument || (open && open->is_scalar) ? NonFinite::scalar_was_loaded : 0});
      } else {
        own_[at].traits |= from_untested;
      }
    }
  }

  [[nodiscard]] bool is_kernels_parameter(const Operand& operand) const {
    const auto address = address_in(operand);
    return address && address->base->kind == Term::Kind::local && body_.locals[address->base->index].parameter != none;
  }

  // A register of reals or of several lanes tells no size.
  [[nodiscard]] std::uint32_t width_of(const Operand& element, const Statement& statement) const {
    const std::uint32_t bits = body_.registers[register_of(element)].bits;
    if (bits != 0) return bits / 8;
    return is_among(verb_of(statement), {"ld", "ldu", "st", "atom", "red"}) ? bytes_of_type(type_of(statement))
                                                                            : widths_[register_of(element)];
  }

  void follow_lineages() {
    std::vector<int> pending(steps_.size());
    std::iota(pending.rbegin(), pending.rend(), 0);
    while (!pending.empty()) {
      const int at = pending.back();
      pending.pop_back();
      Lineage lineage = inherited_at(at);
      lineage.add(own_[at]);
      for (const int reg : registers_written(body_.statements[at])) {
        const Lineage old = lineages_[reg];
        lineages_[reg].add(lineage);
        if (lineages_[reg] != old) pending.insert(pending.end(), users_[reg].begin(), users_[reg].end());
      }
    }
  }

  [[nodiscard]] Lineage inherited_at(int at) const {
    const RealStep& step = steps_[at];
    Lineage lineage;
    for (const Operand& input : step.inputs) {
      if (const int reg = register_of(input); reg != none) lineage.add(lineages_[reg]);
    }
    if (step.kind == Kind::bits && verb_of(body_.statements[at]) != "mov") lineage.traits &= ~any_constant;
    if (step.kind == Kind::arithmetic && lineage.has(positive_constant | negative_constant))
      lineage.traits |= computed_constant;
    if (step.kind == Kind::arithmetic) lineage.traits &= ~copied_from_others;
    if (step.kind == Kind::bits || step.result_bytes != 0) lineage.traits &= ~any_real;
    return lineage;
  }

  void add_outlets(int at) {
    const Statement& statement = body_.statements[at];
    const std::string_view verb = verb_of(statement);
    if (ends_segment(statement)) shuffled_.clear();
    result_.has_markers |= has_marker(statement) && !is_library_constant(function_, constants_, at);
    result_.shares_untested |= verb == "cp" || verb == "stmatrix";
    if (verb == "shfl") return add_shuffle(at);
    if (!is_among(verb, {"st", "atom", "red"}) || statement.operands.size() < 2 || is_for_math_routine(at)) return;
    const std::optional<OpenAccess> open = open_access_at(function_, at);
    const std::size_t place = verb == "atom" ? (has_suffix(statement, "cas") ? 3 : 2) : 1;
    std::int64_t offset = 0;
    for (const Operand& element : elements_of(statement, place))
      add_store(at, open, element, std::exchange(offset, offset + bytes_of_type(type_of(statement))));
  }

  [[nodiscard]] bool is_for_math_routine(int at) const {
    const auto call = std::find_if_not(body_.statements.begin() + at, body_.statements.end(), prepares_call);
    const Term* callee = call != body_.statements.end() ? callee_of(*call) : nullptr;
    return callee != nullptr && callee->kind == Term::Kind::item &&
           is_math_routine(function_.module, function_.module.items[callee->index]);
  }

  void add_store(int at, const std::optional<OpenAccess>& open, const Operand& element, std::int64_t offset) {
    const Statement& statement = body_.statements[at];
    const int reg = register_of(element);
    if (reg == none) return;
    const Lineage& lineage = lineages_[reg];
    const std::uint32_t bytes = bytes_of_type(type_of(statement));
    const bool is_shared = open && open->source.source == Root::Source::shared;
    const bool is_real =
        (real_bytes(type_of(statement)) != 0 || ((bytes == 4 || bytes == 8) && lineage.has(trait_of_real(bytes)))) &&
        width_of(element, statement) == bytes;
    result_.shares_untested |= is_shared && !is_real && lineage.has(from_global | from_scratch);
    const bool is_global = open && !is_shared;
    const std::uint32_t wanted = may_overflow | (is_global ? from_scratch | from_others : 0) |
                                 (is_shared ? from_global | from_scratch | any_constant : 0);
    if (!is_real || !(lineage.has(wanted) || (is_shared && constants_.special(element, bytes) != Special::no))) return;
    OutletTest& test = add_outlet(at, element, bytes);
    test.outlet.is_scratch = !is_global;
    if (!is_global) return;
    test.base = open->address.base->text;
    test.outlet.site.offset = open->address.offset + offset;
    test.outlet.source = open->source;
  }

  // The later rounds of a reduction add nothing that the first has not shown.
  void add_shuffle(int at) {
    if (steps_[at].inputs.empty()) return;
    int position = at;
    Operand value = steps_[at].inputs.front();
    if (register_of(value) == none) return;
    // A double goes in halves.
    for (const int writer : writers_[register_of(value)]) {
      const RealStep& step = steps_[writer];
      if (writer < at && step.kind == Kind::bits && verb_of(body_.statements[writer]) == "mov" &&
          step.inputs.size() == 1 && register_of(step.inputs[0]) != none) {
        position = writer;
        value = step.inputs[0];
      }
    }
    const Lineage& lineage = lineages_[register_of(value)];
    const std::uint32_t bytes = position == at ? 4 : 8;
    const std::uint32_t bits = body_.registers[register_of(value)].bits;
    if (!lineage.has(trait_of_real(bytes)) || (bits != 0 && bits != 8 * bytes) || shuffled_.contains(position)) return;
    if (shuffled_.empty() || !lineage.has(from_others)) add_outlet(position, value, bytes).outlet.is_scratch = true;
    shuffled_.insert(position);
  }

  OutletTest& add_outlet(int at, const Operand& value, std::uint32_t bytes) {
    const Lineage& lineage = lineages_[register_of(value)];
    OutletTest& test = result_.outlets.emplace_back();
    test.position = test.statement = at;
    if (prepares_call(body_.statements[at])) {
      while (test.position > 0 && prepares_call(body_.statements[test.position - 1])) test.position--;
    }
    test.value = text_of(value);
    test.hazards = lineage.hazards;
    test.has_choices = lineage.has(chosen);
    test.is_made_by_default = lineage.has(may_overflow) && !lineage.has(from_untested | computed_constant);
    test.may_be_nan = lineage.has(nan_constant);
    test.record = plan_.add_records(outlet_records);
    test.outlet = {.site = function_.site_at(at),
                   .source = {},
                   .computes = lineage.has(computed),
                   .is_from_others = lineage.has(from_others),
                   .may_be_marker = lineage.has(nan_constant | copied_from_others),
                   .infinite_markers = (lineage.has(positive_constant) ? NonFinite::is_positive : 0) |
                                       (lineage.has(negative_constant) ? NonFinite::is_negative : 0),
                   .hazards = hazards_};
    test.outlet.site.act = Site::Act::writes;
    test.outlet.site.bytes = test.outlet.site.element_bytes = bytes;
    if (lineage.has(may_overflow)) tested_.push_back(register_of(value));
    return test;
  }

  // The registers whose values reach a tested one, through steps that pass.
  template <typename Passes>
  [[nodiscard]] std::vector<bool> behind_tested(Passes passes) const {
    std::vector<bool> is_behind(lineages_.size());
    for (const int reg : tested_) is_behind[reg] = true;
    walk_back(tested_, [&](int at, int /*reg*/, int from) {
      if (is_behind[from] || !passes(at)) return false;
      is_behind[from] = true;
      return true;
    });
    return is_behind;
  }

  [[nodiscard]] bool writes_any(int at, const std::vector<bool>& registers) const {
    return std::ranges::any_of(registers_written(body_.statements[at]),
                               [&](int reg) -> bool { return registers[reg]; });
  }

  void drop_idle_tests() {
    const std::vector<bool> is_needed = behind_tested([](int /*at*/) { return true; });
    const auto is_idle = [&](const auto& test) { return !writes_any(test.statement, is_needed); };
    std::erase_if(result_.entries, is_idle);
    std::erase_if(result_.hazards, is_idle);
  }

  // One store may serve both arms of a mask, which computes with values and copies the missing ones.
  void find_copied() {
    const std::vector<bool> is_copied = behind_tested([&](int at) {
      return steps_[at].kind == Kind::copy || steps_[at].kind == Kind::narrowing ||
             verb_of(body_.statements[at]) == "selp";
    });
    for (EntryTest& entry : result_.entries) {
      if (writes_any(entry.statement, is_copied)) entry.notes |= NonFinite::may_be_copy;
    }
  }

  const Probed& function_;
  const Body& body_;
  Plan& plan_;
  std::vector<RealStep> steps_;
  Constants constants_;
  std::vector<Lineage> own_;       // what each statement adds
  std::vector<Lineage> lineages_;  // these four by register
  std::vector<std::vector<int>> writers_;
  std::vector<std::vector<int>> users_;
  std::vector<std::uint32_t> widths_;  // in bytes, of those that are reals
  std::vector<int> tested_;            // the registers whose outlets may find that the thread has made a value
  std::set<int> shuffled_;             // in this segment, by the positions of their tests
  std::shared_ptr<std::vector<Hazard>> hazards_ = std::make_shared<std::vector<Hazard>>();
  ValuePlan result_;
};

}  // namespace

ValuePlan value_plan_of(const Probed& function, Plan& plan) {
  return is_math_routine(function.module, *function.body.item) ? ValuePlan{} : ValuePlanner(function, plan).plan();
}

}  // namespace cusleuth::ptx
