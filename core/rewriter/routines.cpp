#include "core/rewriter/routines.hpp"

#include <cstddef>

#include "core/base/prefixes.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/probes.hpp"
#include "core/rewriter/value_writer.hpp"
#include "core/rewriter/watch_routine.hpp"
#include "core/rewriter/word_writer.hpp"

namespace cusleuth::ptx {
namespace {

// The first thread posts without a branch, so it has finished before any lane of its warp begins to wait.
std::string stray_body() {
  return fmt::format(
      R"(.reg .pred %p;
.reg .b32 %a, %b, %c;
.reg .b64 %record, %thread, %posts, %x;
mad.wide.u32 %record, %group, {record_bytes}, %records;
add.s64 %record, %record, {header_bytes};
ld.volatile.global.u32 %a, [%record+{count}];
setp.gt.u32 %p, %a, {most_counted};
@%p bra $return;
atom.global.cas.b32 %a, [%record+{posting}], {not_begun}, {begun};
setp.eq.u32 %p, %a, {not_begun};
@!%p bra $posted_place;
ld.volatile.global.u64 %x, [%records+{posts}];
mad.wide.u32 %x, %group, {post_bytes}, %x;
st.volatile.global.u64 [%x+{post_root}], %root;
st.volatile.global.u64 [%x+{post_base}], %base;
$posted_place:
xor.b64 %x, %base, 0x8000000000000000;
red.global.max.u64 [%record+{highest}], %x;
not.b64 %x, %x;
red.global.max.u64 [%record+{inverted_lowest}], %x;
{thread_number}not.b64 %x, %thread;
red.global.max.u64 [%record+{inverted_thread}], %x;
@!%p bra $wait;
ld.volatile.global.u64 %posts, [%records+{posts}];
mad.wide.u32 %x, %group, {post_bytes}, %posts;
st.volatile.global.u64 [%x+{post_thread}], %thread;
membar.sys;
st.volatile.global.u32 [%x+{is_filled}], 1;
st.volatile.global.u32 [%posts+{has_strays}], 1;
membar.sys;
st.volatile.global.u32 [%record+{posting}], {done};
$wait:
ld.volatile.global.u32 %a, [%record+{posting}];
setp.ne.u32 %p, %a, {done};
@%p bra $wait;
red.global.add.u32 [%record+{count}], 1;
$return:
)",
      fmt::arg("record_bytes", sizeof(Record)), fmt::arg("header_bytes", sizeof(RecordsHeader)),
      fmt::arg("count", offsetof(Record, count)), fmt::arg("most_counted", most_counted),
      fmt::arg("posting", offsetof(Record, posting)), fmt::arg("not_begun", +Record::not_begun),
      fmt::arg("begun", +Record::begun), fmt::arg("done", +Record::done),
      fmt::arg("posts", offsetof(RecordsHeader, posts)), fmt::arg("post_bytes", sizeof(Post)),
      fmt::arg("post_root", sizeof(PostsHeader) + offsetof(Post, root)),
      fmt::arg("post_base", sizeof(PostsHeader) + offsetof(Post, base)),
      fmt::arg("post_thread", sizeof(PostsHeader) + offsetof(Post, thread)),
      fmt::arg("is_filled", sizeof(PostsHeader) + offsetof(Post, is_filled)),
      fmt::arg("has_strays", offsetof(PostsHeader, has_strays)), fmt::arg("thread_number", thread_number_text),
      fmt::arg("inverted_thread", offsetof(Record, inverted_thread)), fmt::arg("highest", offsetof(Record, highest)),
      fmt::arg("inverted_lowest", offsetof(Record, inverted_lowest)));
}

std::string search_body(bool has_clusters) {
  static_assert(offsetof(TableEntry, bounds) == 0);
  return fmt::format(
      R"(.reg .pred %p, %q;
.reg .b32 %count, %half;
.reg .b64 %header, %middle, %from;
add.s64 %found, %table, {everything};
isspacep.{shared} %p, %root;
isspacep.local %q, %root;
or.pred %p, %p, %q;
@%p bra $return;
mov.u64 %header, %table;
$search:
ld.global.nc.u32 %count, [%header+{entry_count}];
ld.global.nc.u64 %found, [%header+{entries}];
$halve:
shr.u32 %half, %count, 1;
sub.u32 %count, %count, %half;
mad.wide.u32 %middle, %half, {entry_bytes}, %found;
ld.global.nc.u64 %from, [%middle+{from}];
setp.le.u64 %p, %from, %root;
selp.b64 %found, %middle, %found, %p;
setp.gt.u32 %p, %count, 1;
@%p bra $halve;
ld.global.nc.u64 %header, [%found+{under}];
setp.ne.u64 %p, %header, 0;
@%p bra $search;
$return:
)",
      fmt::arg("everything", offsetof(TableHeader, everything)),
      fmt::arg("shared", has_clusters ? "shared::cluster" : "shared"),
      fmt::arg("entry_count", offsetof(TableHeader, entry_count)), fmt::arg("entries", offsetof(TableHeader, entries)),
      fmt::arg("entry_bytes", sizeof(TableEntry)), fmt::arg("from", offsetof(TableEntry, from)),
      fmt::arg("under", offsetof(TableEntry, under)));
}

// In each turn the first and last of the lanes that lie outside write, since addresses mostly rise or fall across a
// warp.
std::string widen_body() {
  return fmt::format(
      R"(.reg .pred %p;
.reg .b32 %lanes, %lower, %higher;
.reg .b64 %x, %inverted;
not.b64 %inverted, %from;
$turn:
.pragma "nounroll";
ld.global.u64 %x, [%range+{inverted_start}];
setp.gt.u64 %p, %inverted, %x;
@%p bra $outside;
ld.global.u64 %x, [%range+{end}];
setp.gt.u64 %p, %to, %x;
@!%p bra $return;
$outside:
activemask.b32 %lanes;
mov.u32 %lower, %lanemask_lt;
mov.u32 %higher, %lanemask_gt;
and.b32 %lower, %lower, %lanes;
and.b32 %higher, %higher, %lanes;
min.u32 %lanes, %lower, %higher;
setp.eq.u32 %p, %lanes, 0;
@%p red.global.max.u64 [%range+{inverted_start}], %inverted;
@%p red.global.max.u64 [%range+{end}], %to;
@%p bra $return;
bra $turn;
$return:
)",
      fmt::arg("inverted_start", offsetof(Range, inverted_start)), fmt::arg("end", offsetof(Range, end)));
}

// Flags stay in an integer, since ptxas may find no predicates for a kernel whose routines take many.
void write_flag_test(Code& code, GroupFlag flag) {
  code.add("and.b32 %cs_a, %flags, {}", +flag);
  code.add("setp.ne.u32 %p, %cs_a, 0");
}

// It has the others' bodies within it, since calls from a routine take many registers. Its lanes leave together.
std::string group_body(bool has_clusters) {
  static_assert(group_has_many_roots < sizeof(Ranges));
  Code code;
  code.add(".reg .pred %widens, %p");
  code.add(".reg .b32 %callers, %flags, %cs_a, %cs_b, %cs_c");
  code.add(".reg .b64 %from, %to, %start, %limit, %range, %cs_x, %cs_row");
  code.add("activemask.b32 %callers");
  code.add("mov.u64 %found, 0");
  code.add("mov.u32 %flags, %place");
  code.add("setp.ne.u64 %widens, %ranges, 0");
  write_blocks_row_number(code);
  code.add("mov.u32 %cs_b, %cs_c");
  write_flag_test(code, group_is_looked_up);
  code.add("@!%p bra $known");
  code.text += block_of(search_body(has_clusters));
  code.add("ld.global.nc.v2.u64 {{%start, %limit}}, [%found]");
  code.add("mad.wide.s32 %from, %first, 1, %base");
  code.add("mad.wide.s32 %to, %end, 1, %base");
  code.add("setp.lt.s64 %p, %from, %start");
  code.add("setp.gt.or.s64 %p, %to, %limit, %p");
  code.add("@!%p and.b32 %flags, %flags, {}", ~static_cast<int>(group_strays));
  code.add("setp.ne.and.s64 %widens, %limit, {}, %widens", no_end);
  write_arrays_row_number(code, "%start");
  write_flag_test(code, group_has_many_roots);
  code.add("selp.b32 %cs_c, %cs_c, %cs_b, %p");
  code.label("$known");
  code.add("@!%widens bra $widened");
  write_row(code, "%ranges", "%rows");
  code.add("and.b32 %cs_a, %place, {}", -static_cast<int>(sizeof(Ranges)));
  code.add("mad.wide.u32 %cs_row, %cs_a, 1, %cs_row");
  code.add("mad.wide.s32 %from, %first, 1, %base");
  code.add("mad.wide.s32 %to, %end, 1, %base");
  for (const auto& [flag, side] :
       {std::pair(group_reads, offsetof(Ranges, read)), std::pair(group_writes, offsetof(Ranges, written))}) {
    write_flag_test(code, flag);
    code.add("@!%p bra $side{}", side);
    code.add("add.s64 %range, %cs_row, {}", side);
    code.text += block_of(widen_body());
    code.label(fmt::format("$side{}", side));
  }
  code.label("$widened");
  write_flag_test(code, group_strays);
  code.add("@!%p bra $noted");
  code.text += block_of(stray_body());
  code.label("$noted");
  code.add("bar.warp.sync %callers");
  return code.text;
}

}  // namespace

void write_start_hash(Code& code, std::string_view start, std::string_view shift) {
  code.add("shr.u64 %cs_x, {}, 3", start);
  code.add("cvt.u32.u64 %cs_c, %cs_x");
  code.add("mul.lo.u32 %cs_c, %cs_c, {:#x}", hash_factor);
  code.add("shr.u32 %cs_c, %cs_c, {}", shift);
}

void write_arrays_row_number(Code& code, std::string_view start) {
  constexpr int most_row_bits = 10;
  write_start_hash(code, start, std::to_string(32 - most_row_bits));
}

void write_blocks_row_number(Code& code) {
  code.add("mov.u32 %cs_c, %smid");
  code.add("mov.u32 %cs_a, %ctaid.x");
  code.add("mad.lo.u32 %cs_c, %cs_a, 33, %cs_c");
}

void write_row(Code& code, std::string_view ranges, std::string_view rows) {
  static_assert(offsetof(RangeRows, last) == 0 && offsetof(RangeRows, bytes) == 4);
  code.add("mov.b64 {{%cs_a, %cs_b}}, {}", rows);
  code.add("and.b32 %cs_c, %cs_c, %cs_a");
  code.add("mad.wide.u32 %cs_row, %cs_c, %cs_b, {}", ranges);
}

std::string routines_for(std::string_view text, bool has_clusters) {
  std::string routines;
  const auto add = [&](std::string_view result, std::string_view name, std::string_view parameters,
                       const std::string& body) {
    if (has_part(text, name))
      routines += fmt::format(".func {}{}({})\n{}", result, name, parameters, block_of(body + "ret;\n"));
  };
  add("", stray_routine, ".reg .b64 %records, .reg .b32 %group, .reg .b64 %root, .reg .b64 %base", stray_body());
  add("(.reg .b64 %found) ", search_routine, ".reg .b64 %table, .reg .b64 %root", search_body(has_clusters));
  add("", widen_routine, ".reg .b64 %range, .reg .b64 %from, .reg .b64 %to", widen_body());
  add("(.reg .b64 %found) ", group_routine,
      ".reg .b64 %records, .reg .b64 %table, .reg .b64 %ranges, .reg .b64 %rows, .reg .b64 %root, .reg .b64 %base, "
      ".reg .b32 %first, .reg .b32 %end, .reg .b32 %group, .reg .b32 %place",
      group_body(has_clusters));
  add("", word_routine, word_routine_parameters, word_routine_body());
  add("", value_routine, value_routine_parameters, value_routine_body());
  add("", watch_routine, watch_routine_parameters, watch_routine_body());
  return routines;
}

}  // namespace cusleuth::ptx
