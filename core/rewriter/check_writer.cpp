#include "core/rewriter/check_writer.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>
#include <set>

#include "core/rewriter/layout.hpp"
#include "core/rewriter/routines.hpp"

namespace cusleuth::ptx {
namespace {

using Source = Root::Source;

constexpr int first_with_reductions = 80;  // redux.sync

// Tests of one root share their limits if their offsets are as near as this. The cold path sorts out the edges.
constexpr std::int64_t most_margin = 32;

static_assert(std::has_single_bit(range_rows));

bool has_one_value(Source source) {
  return source == Source::parameter || source == Source::variable || source == Source::loaded;
}

std::string prefix_of(const std::string& guard) { return guard.empty() ? guard : "@" + guard + " "; }

// Where its accesses count, within Ranges.
std::vector<std::size_t> sides_of(const Test& test) {
  if (test.act == Site::Act::updates) return {offsetof(Ranges, read), offsetof(Ranges, written)};
  return {test.act == Site::Act::reads ? offsetof(Ranges, read) : offsetof(Ranges, written)};
}

class CheckWriter {
 public:
  CheckWriter(Code& hot, Code& cold, const Surroundings& surroundings, const Function& function, Shadows& shadows,
              const Check& check)
      : hot_(hot), cold_(cold), surroundings_(surroundings), function_(function), shadows_(shadows), check_(check) {}

  void write() {
    hot_.text += check_.prelude;
    if (source_of(check_.tests.front()) == Source::none) return write_trap(check_.tests.front());
    for (const Test& test : check_.tests) {
      if (source_of(test) == Source::shared) continue;
      if (!bounds_.contains(test.holder)) bounds_[test.holder] = shadows_.load(hot_, test.holder);
      (has_one_value(source_of(test)) ? steady_ : unsteady_).push_back(&test);
    }
    write_hot_path();
    write_cold_path();
  }

 private:
  [[nodiscard]] Source source_of(const Test& test) const { return function_.plan.source_of(test); }
  [[nodiscard]] std::string label(std::string_view part) const {
    return fmt::format("$cs_{}{}", part, check_.position);
  }
  [[nodiscard]] const std::string& base_of(const Test& test) const {
    return test.base.empty() ? bounds_.at(test.holder).root : test.base;
  }

  void write_trap(const Test& test) {
    hot_.add("mov.u64 %cs_x, 0");
    write_stray(hot_, prefix_of(test.guard), test, "%cs_x", "%cs_x");
  }

  void write_stray(Code& code, std::string_view guard, const Test& test, std::string_view root, std::string_view base) {
    shadows_.load_argument(code, "%cs_z", offsetof(TwinArguments, records));
    code.add("{}call {}, (%cs_z, {}, {}, {})", guard, stray_routine, function_.first_group + test.group, root, base);
  }

  // Leaves the base's distance from the start of its bounds in %cs_a, and their size in %cs_b.
  void write_shared_place(Code& code, const Test& test) {
    const bool is_block = test.holder.kind == Holder::Kind::block;
    const std::uint64_t bytes = function_.plan.roots[function_.plan.groups[test.group].root].variable_bytes;
    if (is_block) {
      code.add("mov.u32 %cs_b, %cs_shared_start");
    } else {
      code.add("mov.u32 %cs_b, {}", function_.provenance.origins[test.holder.index].symbol.text);
    }
    if (test.base.empty() || test.base_bits == 32) {
      code.add("mov.u32 %cs_a, {}", test.base.empty() ? "%cs_b" : test.base);
    } else {
      code.add("{} %cs_x, {}", test.is_generic ? "cvta.to.shared.u64" : "mov.u64", test.base);
      code.add("cvt.u32.u64 %cs_a, %cs_x");
    }
    code.add("sub.s32 %cs_a, %cs_a, %cs_b");
    if (is_block) {
      // In a cluster, the top byte tells the block, and the program may have cleared it.
      code.add("shl.b32 %cs_a, %cs_a, 8");
      code.add("shr.s32 %cs_a, %cs_a, 8");
      code.add("mov.u32 %cs_b, %cs_shared_bytes");
    } else {
      code.add("mov.u32 %cs_b, {}",
               bytes == 0 ? "%dynamic_smem_size" : std::to_string(std::min<std::uint64_t>(bytes, INT32_MAX)));
    }
  }

  // Each of these sets %cs_p if it strays.
  void write_shared_test(Code& code, const Test& test) {
    const auto clamped = [](std::int64_t offset) { return std::clamp<std::int64_t>(offset, -(1 << 30), 1 << 30); };
    write_shared_place(code, test);
    code.add("sub.s32 %cs_c, %cs_b, {}", clamped(test.end - test.slack));
    code.add("setp.lt.s32 %cs_p, %cs_a, {}", clamped(-test.first));
    code.add("setp.gt.or.s32 %cs_p, %cs_a, %cs_c, %cs_p");
    write_guard(code, test);
  }

  void write_exact_test(const Test& test) {
    const BoundsRegisters& bounds = bounds_.at(test.holder);
    cold_.add("add.s64 %cs_x, {}, {}", base_of(test), test.first);
    cold_.add("add.s64 %cs_y, {}, {}", base_of(test), test.end - test.slack);
    cold_.add("setp.lt.s64 %cs_p, %cs_x, {}", bounds.start);
    cold_.add("setp.gt.or.s64 %cs_p, %cs_y, {}, %cs_p", bounds.end);
    write_guard(cold_, test);
  }

  static void write_guard(Code& code, const Test& test) {
    if (test.guard.empty()) return;
    const bool is_negated = test.guard.starts_with('!');
    code.add("{}.pred %cs_q, {}", is_negated ? "not" : "mov", test.guard.substr(is_negated ? 1 : 0));
    code.add("and.pred %cs_p, %cs_p, %cs_q");
  }

  struct Margins {
    Holder holder;
    std::int64_t first = 0;
    std::int64_t end = 0;
    std::vector<const Test*> tests;
  };

  [[nodiscard]] std::vector<Margins> margins() const {
    std::vector<Margins> all;
    for (const Test& test : check_.tests) {
      if (test.is_inside || source_of(test) == Source::shared) continue;
      const std::int64_t end = test.end - test.slack;
      auto near = std::ranges::find_if(all, [&](const Margins& each) {
        const Test& other = *each.tests.front();
        return each.holder == test.holder && std::abs(other.first - test.first) <= most_margin &&
               std::abs(other.end - end) <= most_margin;
      });
      if (near == all.end()) near = all.insert(near, {test.holder, test.first, end, {}});
      near->first = std::min(near->first, test.first);
      near->end = std::max(near->end, end);
      const auto is_same = [&](const Test* other) { return other->base == test.base && other->guard == test.guard; };
      if (std::ranges::none_of(near->tests, is_same)) near->tests.push_back(&test);
    }
    return all;
  }

  void write_hot_path() {
    hot_.add("mov.pred %cs_strays, 0");
    for (const Margins& each : margins()) {
      hot_.add("sub.s64 %cs_x, {}, {}", bounds_.at(each.holder).start, each.first);
      hot_.add("sub.s64 %cs_y, {}, {}", bounds_.at(each.holder).end, each.end);
      for (const Test* test : each.tests) {
        if (test->guard.empty()) {
          hot_.add("setp.lt.or.s64 %cs_strays, {}, %cs_x, %cs_strays", base_of(*test));
          hot_.add("setp.gt.or.s64 %cs_strays, {}, %cs_y, %cs_strays", base_of(*test));
          continue;
        }
        hot_.add("setp.lt.s64 %cs_p, {}, %cs_x", base_of(*test));
        hot_.add("setp.gt.or.s64 %cs_p, {}, %cs_y, %cs_p", base_of(*test));
        write_guard(hot_, *test);
        hot_.add("or.pred %cs_strays, %cs_strays, %cs_p");
      }
    }
    for (const Test& test : check_.tests) {
      if (source_of(test) != Source::shared) continue;
      write_shared_test(hot_, test);
      hot_.add("or.pred %cs_strays, %cs_strays, %cs_p");
    }
    hot_.add("activemask.b32 %cs_lanes");
    hot_.add("vote.sync.any.pred %cs_strays, %cs_strays, %cs_lanes");
    if (!bounds_.empty()) hot_.add("or.pred %cs_p, %cs_strays, %cs_wants_ranges");
    hot_.add("@{} bra {}", bounds_.empty() ? "%cs_strays" : "%cs_p", label("cold"));
    hot_.label(label("back"));
  }

  void write_cold_path() {
    cold_.label(label("cold"));
    if (!bounds_.empty()) {
      cold_.add("@%cs_strays bra {}", label("strays"));
      if (!steady_.empty()) write_quick_ranges();
      cold_.add("bra {}", label("unsteady"));
      cold_.label(label("strays"));
    }
    write_strays();
    if (!bounds_.empty()) {
      cold_.add("@!%cs_wants_ranges bra {}", label("join"));
      cold_.label(label("steady"));
      for (const Test* test : steady_) write_exact_range(*test);
      cold_.label(label("unsteady"));
      for (const Test* test : unsteady_) write_exact_range(*test);
      cold_.label(label("join"));
    }
    cold_.add("bar.warp.sync %cs_lanes");
    cold_.add("bra {}", label("back"));
  }

  void write_search(const BoundsRegisters& shadow) {
    cold_.add("@%cs_p call (%cs_z), {}, (%cs_table, {})", search_routine, shadow.root);
    cold_.add("@%cs_p ld.global.nc.v2.u64 {{{}, {}}}, [%cs_z]", shadow.start, shadow.end);
  }

  void write_strays() {
    for (const auto& [holder, bounds] : bounds_) {
      if (holder.kind == Holder::Kind::cache || !has_shadow(function_.provenance, holder)) continue;
      cold_.add("setp.eq.u64 %cs_p, {}, 0", bounds.end);
      write_search(bounds);
    }
    for (const Test& test : check_.tests) {
      if (test.is_inside) continue;
      if (source_of(test) == Source::shared) {
        write_shared_test(cold_, test);
        cold_.add("cvt.s64.s32 %cs_x, %cs_a");
        cold_.add("cvt.u64.u32 %cs_y, %cs_b");
        write_stray(cold_, "@%cs_p ", test, "%cs_y", "%cs_x");
        continue;
      }
      const BoundsRegisters& bounds = bounds_.at(test.holder);
      write_exact_test(test);
      if (test.holder.kind == Holder::Kind::cache) {
        cold_.add("mov.u64 {}, %cs_x", bounds.root);
        write_search(bounds);
        write_exact_test(test);
      }
      write_stray(cold_, "@%cs_p ", test, bounds.root, base_of(test));
    }
  }

  // Leaves the address of the row that is in %cs_c, for the twin's first root, in %cs_row.
  void write_row() {
    shadows_.load_argument(cold_, "%cs_row", offsetof(TwinArguments, ranges));
    cold_.add("mad.wide.u32 %cs_row, %cs_c, {}, %cs_row", sizeof(Ranges));
  }

  void write_processors_row() {
    cold_.add("mov.u32 %cs_c, %smid");
    cold_.add("and.b32 %cs_c, %cs_c, {}", range_rows - 1);
    write_row();
  }

  [[nodiscard]] std::size_t rows_of(const Test& test) const {
    return std::size_t{function_.first_root + function_.plan.groups[test.group].root} * range_rows * sizeof(Ranges);
  }

  void write_exact_range(const Test& test) {
    const BoundsRegisters& bounds = bounds_.at(test.holder);
    if (has_one_value(source_of(test))) {
      write_processors_row();
    } else {
      cold_.add("shr.u64 %cs_x, {}, 3", bounds.start);
      cold_.add("cvt.u32.u64 %cs_c, %cs_x");
      cold_.add("mul.lo.u32 %cs_c, %cs_c, {:#x}", hash_factor);
      cold_.add("shr.u32 %cs_c, %cs_c, {}", 32 - std::countr_zero(range_rows));
      write_row();
    }
    std::string guard = prefix_of(test.guard);
    if (has_shadow(function_.provenance, test.holder)) {
      cold_.add("setp.ne.s64 %cs_p, {}, {}", bounds.end, no_end);
      write_guard(cold_, test);
      guard = "@%cs_p ";
    }
    cold_.add("add.s64 %cs_x, {}, {}", base_of(test), test.first);
    cold_.add("add.s64 %cs_y, {}, {}", base_of(test), test.end);
    for (const std::size_t side : sides_of(test)) {
      cold_.add("add.s64 %cs_z, %cs_row, {}", rows_of(test) + side);
      cold_.add("{}call {}, (%cs_z, %cs_x, %cs_y)", guard, widen_routine);
    }
  }

  // No lane strays here, so offsets of 32 bits will do for all but the largest arrays. The warp's first and last lanes
  // then write the two ends of a Range in one instruction.
  void write_quick_ranges() {
    std::map<std::size_t, std::vector<const Test*>> ranges;
    std::set<Holder> holders;
    cold_.add("mov.u32 %cs_a, %lanemask_lt");
    cold_.add("mov.u32 %cs_b, %lanemask_gt");
    cold_.add("and.b32 %cs_a, %cs_a, %cs_lanes");
    cold_.add("and.b32 %cs_b, %cs_b, %cs_lanes");
    cold_.add("setp.eq.u32 %cs_is_first, %cs_a, 0");
    cold_.add("setp.eq.or.u32 %cs_writes, %cs_b, 0, %cs_is_first");
    cold_.add("setp.eq.and.u32 %cs_p, %cs_b, 0, %cs_is_first");
    for (const Test* test : steady_) {
      for (const std::size_t side : sides_of(*test)) ranges[rows_of(*test) + side].push_back(test);
      if (!holders.insert(test->holder).second) continue;
      cold_.add("sub.s64 %cs_x, {}, {}", bounds_.at(test->holder).end, bounds_.at(test->holder).start);
      cold_.add("setp.ge.or.u64 %cs_p, %cs_x, 0xffffff00, %cs_p");
    }
    cold_.add("vote.sync.any.pred %cs_p, %cs_p, %cs_lanes");
    cold_.add("@%cs_p bra {}", label("steady"));
    write_processors_row();
    if (surroundings_.architecture >= first_with_reductions) {
      static_assert(offsetof(Range, inverted_start) == 0);
      cold_.add("selp.b64 %cs_x, 0, {}, %cs_is_first", offsetof(Range, end));
      cold_.add("add.s64 %cs_row, %cs_row, %cs_x");
    }
    for (const auto& [place, tests] : ranges) write_quick_range(place, tests);
  }

  void write_quick_range(std::size_t place, const std::vector<const Test*>& tests) {
    const std::string& start = bounds_.at(tests.front()->holder).start;
    cold_.add("mov.u32 %cs_a, 0xffffffff");
    cold_.add("mov.u32 %cs_b, 0");
    for (const Test* test : tests) {
      cold_.add("sub.s64 %cs_x, {}, {}", base_of(*test), start);
      cold_.add("cvt.u32.u64 %cs_c, %cs_x");
      cold_.add("add.u32 %cs_d, %cs_c, {}", static_cast<std::int32_t>(test->first));
      cold_.add("{}min.u32 %cs_a, %cs_a, %cs_d", prefix_of(test->guard));
      cold_.add("add.u32 %cs_d, %cs_c, {}", static_cast<std::int32_t>(test->end));
      cold_.add("{}max.u32 %cs_b, %cs_b, %cs_d", prefix_of(test->guard));
    }
    if (surroundings_.architecture < first_with_reductions) {
      cold_.add("mad.wide.u32 %cs_x, %cs_a, 1, {}", start);
      cold_.add("mad.wide.u32 %cs_y, %cs_b, 1, {}", start);
      cold_.add("add.s64 %cs_z, %cs_row, {}", place);
      cold_.add("setp.ne.u32 %cs_p, %cs_b, 0");
      return cold_.add("@%cs_p call {}, (%cs_z, %cs_x, %cs_y)", widen_routine);
    }
    cold_.add("redux.sync.min.u32 %cs_a, %cs_a, %cs_lanes");
    cold_.add("redux.sync.max.u32 %cs_b, %cs_b, %cs_lanes");
    cold_.add("selp.b32 %cs_a, %cs_a, %cs_b, %cs_is_first");
    cold_.add("mad.wide.u32 %cs_x, %cs_a, 1, {}", start);
    cold_.add("@%cs_is_first not.b64 %cs_x, %cs_x");
    cold_.add("setp.ne.and.u32 %cs_p, %cs_b, 0, %cs_writes");
    cold_.add("@%cs_p red.global.max.u64 [%cs_row+{}], %cs_x", place);
  }

  Code& hot_;
  Code& cold_;
  const Surroundings& surroundings_;
  const Function& function_;
  Shadows& shadows_;
  const Check& check_;
  std::map<Holder, BoundsRegisters> bounds_;  // of those in global memory
  std::vector<const Test*> steady_;           // their roots have one value in a launch
  std::vector<const Test*> unsteady_;
};

}  // namespace

void write_checks_start(Code& code, const Function& function, const Shadows& shadows) {
  code.add(".reg .pred %cs_p, %cs_q, %cs_strays, %cs_wants_ranges, %cs_is_first, %cs_writes");
  code.add(".reg .b32 %cs_a, %cs_b, %cs_c, %cs_d, %cs_lanes, %cs_shared_start, %cs_shared_bytes");
  code.add(".reg .b64 %cs_x, %cs_y, %cs_z, %cs_row");
  if (function.plan.checks.empty()) return;
  shadows.load_argument(code, "%cs_x", offsetof(TwinArguments, ranges));
  code.add("setp.ne.u64 %cs_wants_ranges, %cs_x, 0");
  shadows.write_start(code);
}

void write_check(Code& hot, Code& cold, const Surroundings& surroundings, const Function& function, Shadows& shadows,
                 const Check& check) {
  CheckWriter(hot, cold, surroundings, function, shadows, check).write();
}

}  // namespace cusleuth::ptx
