#include "core/rewriter/routines.hpp"

#include <cstddef>

#include "core/base/prefixes.hpp"
#include "core/rewriter/layout.hpp"

namespace cusleuth::ptx {
namespace {

// The first thread posts without a branch, so it has finished before any lane of its warp begins to wait.
std::string stray_text() {
  return fmt::format(
      R"(.func {name}(.reg .b64 %records, .reg .b32 %group, .reg .b64 %root, .reg .b64 %base)
{{
.reg .pred %p;
.reg .b32 %a, %b, %c;
.reg .b64 %record, %thread, %posts, %x;
mad.wide.u32 %record, %group, {record_bytes}, %records;
add.s64 %record, %record, {header_bytes};
ld.volatile.global.u32 %a, [%record+{count}];
setp.gt.u32 %p, %a, {most_counted};
@%p ret;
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
mov.u32 %a, %ctaid.z;
mov.u32 %b, %nctaid.y;
mov.u32 %c, %ctaid.y;
mad.lo.u32 %a, %a, %b, %c;
mov.u32 %b, %nctaid.x;
mov.u32 %c, %ctaid.x;
cvt.u64.u32 %thread, %c;
mad.wide.u32 %thread, %a, %b, %thread;
shl.b64 %thread, %thread, 10;
mov.u32 %a, %tid.z;
mov.u32 %b, %ntid.y;
mov.u32 %c, %tid.y;
mad.lo.u32 %a, %a, %b, %c;
mov.u32 %b, %ntid.x;
mov.u32 %c, %tid.x;
mad.lo.u32 %a, %a, %b, %c;
cvt.u64.u32 %x, %a;
or.b64 %thread, %thread, %x;
not.b64 %x, %thread;
red.global.max.u64 [%record+{inverted_thread}], %x;
@!%p bra $wait;
ld.volatile.global.u64 %posts, [%records+{posts}];
mad.wide.u32 %x, %group, {post_bytes}, %posts;
st.volatile.global.u64 [%x+{post_thread}], %thread;
membar.sys;
st.volatile.global.u32 [%x+{is_filled}], 1;
st.volatile.global.u32 [%posts+{has_posts}], 1;
membar.sys;
st.volatile.global.u32 [%record+{posting}], {done};
$wait:
ld.volatile.global.u32 %a, [%record+{posting}];
setp.ne.u32 %p, %a, {done};
@%p bra $wait;
red.global.add.u32 [%record+{count}], 1;
ret;
}}
)",
      fmt::arg("name", stray_routine), fmt::arg("record_bytes", sizeof(Record)),
      fmt::arg("header_bytes", sizeof(RecordsHeader)), fmt::arg("count", offsetof(Record, count)),
      fmt::arg("most_counted", most_counted), fmt::arg("posting", offsetof(Record, posting)),
      fmt::arg("not_begun", +Record::not_begun), fmt::arg("begun", +Record::begun), fmt::arg("done", +Record::done),
      fmt::arg("posts", offsetof(RecordsHeader, posts)), fmt::arg("post_bytes", sizeof(Post)),
      fmt::arg("post_root", sizeof(PostsHeader) + offsetof(Post, root)),
      fmt::arg("post_base", sizeof(PostsHeader) + offsetof(Post, base)),
      fmt::arg("post_thread", sizeof(PostsHeader) + offsetof(Post, thread)),
      fmt::arg("is_filled", sizeof(PostsHeader) + offsetof(Post, is_filled)),
      fmt::arg("has_posts", offsetof(PostsHeader, has_posts)),
      fmt::arg("inverted_thread", offsetof(Record, inverted_thread)), fmt::arg("highest", offsetof(Record, highest)),
      fmt::arg("inverted_lowest", offsetof(Record, inverted_lowest)));
}

std::string search_text(bool has_clusters) {
  static_assert(offsetof(TableEntry, bounds) == 0);
  return fmt::format(
      R"(.func (.reg .b64 %found) {name}(.reg .b64 %table, .reg .b64 %root)
{{
.reg .pred %p, %q;
.reg .b32 %count, %half;
.reg .b64 %header, %middle, %from;
add.s64 %found, %table, {everything};
isspacep.{shared} %p, %root;
isspacep.local %q, %root;
or.pred %p, %p, %q;
@%p ret;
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
ret;
}}
)",
      fmt::arg("name", search_routine), fmt::arg("everything", offsetof(TableHeader, everything)),
      fmt::arg("shared", has_clusters ? "shared::cluster" : "shared"),
      fmt::arg("entry_count", offsetof(TableHeader, entry_count)), fmt::arg("entries", offsetof(TableHeader, entries)),
      fmt::arg("entry_bytes", sizeof(TableEntry)), fmt::arg("from", offsetof(TableEntry, from)),
      fmt::arg("under", offsetof(TableEntry, under)));
}

// In each turn the first and last of the lanes that lie outside write, since addresses mostly rise or fall across a
// warp.
std::string widen_text() {
  return fmt::format(
      R"(.func {name}(.reg .b64 %range, .reg .b64 %start, .reg .b64 %end)
{{
.reg .pred %p;
.reg .b32 %lanes, %lower, %higher;
.reg .b64 %x;
not.b64 %start, %start;
$turn:
.pragma "nounroll";
ld.global.u64 %x, [%range+{inverted_start}];
setp.gt.u64 %p, %start, %x;
@%p bra $outside;
ld.global.u64 %x, [%range+{end}];
setp.gt.u64 %p, %end, %x;
@!%p ret;
$outside:
activemask.b32 %lanes;
mov.u32 %lower, %lanemask_lt;
mov.u32 %higher, %lanemask_gt;
and.b32 %lower, %lower, %lanes;
and.b32 %higher, %higher, %lanes;
min.u32 %lanes, %lower, %higher;
setp.eq.u32 %p, %lanes, 0;
@%p red.global.max.u64 [%range+{inverted_start}], %start;
@%p red.global.max.u64 [%range+{end}], %end;
@%p ret;
bra $turn;
}}
)",
      fmt::arg("name", widen_routine), fmt::arg("inverted_start", offsetof(Range, inverted_start)),
      fmt::arg("end", offsetof(Range, end)));
}

}  // namespace

std::string routines_for(std::string_view text, bool has_clusters) {
  std::string routines;
  if (has_part(text, stray_routine)) routines += stray_text();
  if (has_part(text, search_routine)) routines += search_text(has_clusters);
  if (has_part(text, widen_routine)) routines += widen_text();
  return routines;
}

}  // namespace cusleuth::ptx
