#include "core/rewriter/range_writer.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <vector>

#include "core/rewriter/layout.hpp"
#include "core/rewriter/routines.hpp"

namespace cusleuth::ptx {
namespace {

static_assert(offsetof(Range, inverted_start) == 0 && offsetof(Range, end) == 8);

constexpr std::size_t most_ranges_at_once = 4;

// Tests by the place of their Range in a row. All those of one place have the same holder.
using TestsByRange = std::map<std::size_t, std::vector<const Test*>>;

// Of the roots that have one value in a launch, or of the others.
TestsByRange tests_by_range(const CheckContext& context, bool are_steady) {
  TestsByRange ranges;
  for (const Test& test : context.check.tests) {
    if (context.is_shared(test) || context.root_of(test).has_many_values() == are_steady) continue;
    const std::size_t place = context.ranges_place(test);
    if (test.act != Site::Act::writes) ranges[place + offsetof(Ranges, read)].push_back(&test);
    if (test.act != Site::Act::reads) ranges[place + offsetof(Ranges, written)].push_back(&test);
  }
  return ranges;
}

void write_chosen_row(const CheckContext& context, Code& code) {
  context.shadows.load_argument(code, "%cs_x", offsetof(TwinArguments, ranges));
  context.shadows.load_argument(code, "%cs_y", offsetof(TwinArguments, rows));
  write_row(code, "%cs_x", "%cs_y");
}

void write_blocks_row(const CheckContext& context, Code& code) {
  write_blocks_row_number(code);
  write_chosen_row(context, code);
}

// Where %cs_p holds, widens the Range by the bytes from %cs_x to %cs_y.
void write_widening(Code& code, std::size_t place) {
  code.add("add.s64 %cs_z, %cs_row, {}", place);
  code.add("@%cs_p call {}, (%cs_z, %cs_x, %cs_y)", widen_routine);
}

void write_exact_range(CheckContext& context, Code& code, std::size_t place, const std::vector<const Test*>& tests) {
  ShiftedBases bases(context, code, write_hidden_zero(context, code));
  code.add("mov.u64 %cs_x, -1");
  code.add("mov.u64 %cs_y, 0");
  for (const Test* test : tests) {
    const std::string base = bases.of(*test);
    code.add("add.s64 %cs_z, {}, {}", base, test->first);
    code.add("{}min.u64 %cs_x, %cs_x, %cs_z", prefix_of(test->guard));
    code.add("add.s64 %cs_z, {}, {}", base, test->end);
    code.add("{}max.u64 %cs_y, %cs_y, %cs_z", prefix_of(test->guard));
  }
  code.add("setp.ne.s64 %cs_p, {}, {}", context.bounds.at(tests.front()->holder).end, no_end);
  write_widening(code, place);
}

// Leaves the warp's least and greatest offsets from the start of the bounds in %cs_a and %cs_b.
void write_offsets(CheckContext& context, Code& code, const std::vector<const Test*>& tests, std::string_view zero) {
  const std::string start = context.new_name();
  code.text += Step{"add.s64", {context.bounds.at(tests.front()->holder).start, std::string(zero)}, 64}.text(start);
  ShiftedBases offsets(context, code, start);
  code.add("mov.u32 %cs_a, 0xffffffff");
  code.add("mov.u32 %cs_b, 0");
  for (const Test* test : tests) {
    const bool is_first = test == tests.front();
    const std::string guard = prefix_of(test->guard);
    code.add("cvt.u32.u64 %cs_c, {}", offsets.of(*test));
    code.add("{}add.u32 {}, %cs_c, {}", guard, is_first ? "%cs_a" : "%cs_d", static_cast<std::int32_t>(test->first));
    if (!is_first) code.add("{}min.u32 %cs_a, %cs_a, %cs_d", guard);
    code.add("{}add.u32 {}, %cs_c, {}", guard, is_first ? "%cs_b" : "%cs_d", static_cast<std::int32_t>(test->end));
    if (!is_first) code.add("{}max.u32 %cs_b, %cs_b, %cs_d", guard);
  }
  code.add("redux.sync.min.u32 %cs_a, %cs_a, %cs_lanes");
  code.add("redux.sync.max.u32 %cs_b, %cs_b, %cs_lanes");
}

// Two lanes take the ends of each Range, so that one instruction writes them all.
void write_at_once(CheckContext& context, Code& code, TestsByRange::const_iterator range, std::size_t count,
                   std::string_view zero) {
  code.add("and.b32 %cs_a, %cs_rank, 1");
  code.add("setp.eq.u32 %cs_q, %cs_a, 0");
  for (std::size_t index = 0; index < count; ++index, ++range) {
    const auto& [place, tests] = *range;
    write_offsets(context, code, tests, zero);
    const char* guard = index == 0 ? "" : "@%cs_p ";
    code.add("setp.ge.u32 %cs_p, %cs_rank, {}", 2 * index);
    code.add("{}selp.b32 %cs_offset, %cs_a, %cs_b, %cs_q", guard);
    code.add("{}mov.u64 %cs_base, {}", guard, context.bounds.at(tests.front()->holder).start);
    code.add("{}mov.u32 %cs_place, {}", guard, static_cast<std::int64_t>(place - 2 * index * sizeof(std::uint64_t)));
  }
  code.add("selp.b64 %cs_y, -1, 0, %cs_q");
  code.add("cvt.u32.u64 %cs_a, %cs_y");
  code.add("setp.ne.u32 %cs_p, %cs_offset, %cs_a");  // or else no guard has held
  code.add("setp.lt.and.u32 %cs_p, %cs_rank, {}, %cs_p", 2 * count);
  code.add("mad.wide.u32 %cs_x, %cs_offset, 1, %cs_base");
  code.add("xor.b64 %cs_x, %cs_x, %cs_y");
  code.add("mad.lo.u32 %cs_place, %cs_rank, {}, %cs_place", sizeof(std::uint64_t));
  code.add("mad.wide.u32 %cs_z, %cs_place, 1, %cs_row");
  code.add("@%cs_p red.global.max.u64 [%cs_z], %cs_x");
}

}  // namespace

// It takes arrays of less than 4 GiB, and enough lanes.
void write_quick_ranges(CheckContext& context, Code& code) {
  const TestsByRange ranges = tests_by_range(context, true);
  if (ranges.empty() || context.surroundings.architecture < first_with_reductions) {
    return code.add("bra {}", context.label("steady"));
  }
  std::set<Holder> holders;
  for (const auto& [place, tests] : ranges) holders.insert(tests.front()->holder);
  code.add("mov.u64 %cs_y, 0");
  for (const Holder& holder : holders) {
    code.add("sub.s64 %cs_x, {}, {}", context.bounds.at(holder).end, context.bounds.at(holder).start);
    code.add("or.b64 %cs_y, %cs_y, %cs_x");
  }
  code.add("mov.b64 {{%cs_a, %cs_b}}, %cs_y");
  code.add("popc.b32 %cs_a, %cs_lanes");
  code.add("setp.ne.u32 %cs_p, %cs_b, 0");
  code.add("setp.lt.or.u32 %cs_p, %cs_a, {}, %cs_p", 2 * std::min(ranges.size(), most_ranges_at_once));
  code.add("vote.sync.any.pred %cs_p, %cs_p, %cs_lanes");
  code.add("@%cs_p bra {}", context.label("steady"));
  const std::string zero = write_hidden_zero(context, code);
  write_blocks_row(context, code);
  code.add("mov.u32 %cs_rank, %lanemask_lt");
  code.add("and.b32 %cs_rank, %cs_rank, %cs_lanes");
  code.add("popc.b32 %cs_rank, %cs_rank");
  auto next = ranges.begin();
  for (std::size_t left = ranges.size(); left > 0;) {
    const std::size_t count = std::min(left, most_ranges_at_once);
    write_at_once(context, code, next, count, zero);
    std::advance(next, count);
    left -= count;
  }
  code.add("bra {}", context.label("unsteady"));
}

void write_exact_ranges(CheckContext& context, Code& code) {
  code.label(context.label("steady"));
  for (const auto& [place, tests] : tests_by_range(context, true)) {
    write_blocks_row(context, code);
    write_exact_range(context, code, place, tests);
  }
  code.label(context.label("unsteady"));
  for (const auto& [place, tests] : tests_by_range(context, false)) {
    write_arrays_row_number(code, context.bounds.at(tests.front()->holder).start);
    write_chosen_row(context, code);
    write_exact_range(context, code, place, tests);
  }
}

}  // namespace cusleuth::ptx
