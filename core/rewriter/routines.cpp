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
atom.global.cas.b32 %a, [%record+{posting}], {not_begun}, {begun};
setp.eq.u32 %p, %a, {not_begun};
ld.volatile.global.u64 %posts, [%records+{posts}];
mad.wide.u32 %x, %group, {post_bytes}, %posts;
@%p st.volatile.global.u64 [%x+{post_root}], %root;
@%p st.volatile.global.u64 [%x+{post_base}], %base;
@%p st.volatile.global.u64 [%x+{post_thread}], %thread;
@%p membar.sys;
@%p st.volatile.global.u32 [%x+{is_filled}], 1;
@%p st.volatile.global.u32 [%posts+{has_posts}], 1;
@%p membar.sys;
@%p st.volatile.global.u32 [%record+{posting}], {done};
$wait:
ld.volatile.global.u32 %a, [%record+{posting}];
setp.ne.u32 %p, %a, {done};
@%p bra $wait;
not.b64 %thread, %thread;
red.global.max.u64 [%record+{inverted_thread}], %thread;
xor.b64 %x, %base, 0x8000000000000000;
red.global.max.u64 [%record+{highest}], %x;
not.b64 %x, %x;
red.global.max.u64 [%record+{inverted_lowest}], %x;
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
.reg .b64 %middle, %from;
add.s64 %found, %table, {everything};
isspacep.{shared} %p, %root;
isspacep.local %q, %root;
or.pred %p, %p, %q;
@%p ret;
ld.global.nc.u32 %count, [%table+{entry_count}];
ld.global.nc.u64 %found, [%table+{entries}];
$halve:
shr.u32 %half, %count, 1;
sub.u32 %count, %count, %half;
mad.wide.u32 %middle, %half, {entry_bytes}, %found;
ld.global.nc.u64 %from, [%middle+{from}];
setp.le.u64 %p, %from, %root;
selp.b64 %found, %middle, %found, %p;
setp.gt.u32 %p, %count, 1;
@%p bra $halve;
ret;
}}
)",
      fmt::arg("name", search_routine), fmt::arg("everything", offsetof(TableHeader, everything)),
      fmt::arg("shared", has_clusters ? "shared::cluster" : "shared"),
      fmt::arg("entry_count", offsetof(TableHeader, entry_count)), fmt::arg("entries", offsetof(TableHeader, entries)),
      fmt::arg("entry_bytes", sizeof(TableEntry)), fmt::arg("from", offsetof(TableEntry, from)));
}

// Addresses mostly rise from lane to lane. So a lane leaves the start to the first and the end to the last, if it can.
std::string widen_text() {
  return fmt::format(
      R"(.func {name}(.reg .b64 %range, .reg .b64 %start, .reg .b64 %end)
{{
.reg .pred %lowers, %raises, %p;
.reg .b32 %mask, %lane, %other, %row, %a, %b;
.reg .b64 %x, %y;
not.b64 %start, %start;
ld.global.v2.u64 {{%x, %y}}, [%range];
setp.gt.u64 %lowers, %start, %x;
setp.gt.u64 %raises, %end, %y;
or.pred %p, %lowers, %raises;
@!%p ret;
activemask.b32 %mask;
mov.u32 %lane, %laneid;
cvt.u32.u64 %row, %range;
brev.b32 %other, %mask;
clz.b32 %other, %other;
shfl.sync.idx.b32 %a, %row, %other, 31, %mask;
setp.eq.u32 %p, %a, %row;
setp.ne.and.u32 %p, %lane, %other, %p;
mov.b64 {{%a, %b}}, %start;
shfl.sync.idx.b32 %a, %a, %other, 31, %mask;
shfl.sync.idx.b32 %b, %b, %other, 31, %mask;
mov.b64 %x, {{%a, %b}};
setp.ge.and.u64 %p, %x, %start, %p;
not.pred %p, %p;
and.pred %lowers, %lowers, %p;
clz.b32 %other, %mask;
sub.u32 %other, 31, %other;
shfl.sync.idx.b32 %a, %row, %other, 31, %mask;
setp.eq.u32 %p, %a, %row;
setp.ne.and.u32 %p, %lane, %other, %p;
mov.b64 {{%a, %b}}, %end;
shfl.sync.idx.b32 %a, %a, %other, 31, %mask;
shfl.sync.idx.b32 %b, %b, %other, 31, %mask;
mov.b64 %x, {{%a, %b}};
setp.ge.and.u64 %p, %x, %end, %p;
not.pred %p, %p;
and.pred %raises, %raises, %p;
@%lowers red.global.max.u64 [%range+{inverted_start}], %start;
@%raises red.global.max.u64 [%range+{end}], %end;
ret;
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
