#include "core/checks/nans/scan_kernel.hpp"

#include <cstddef>

#include "core/rewriter/code.hpp"

namespace cusleuth::nans {
namespace {

// Sets %address for the real of number %at, and goes on to the next if that lies outside a triangle or a band.
void write_address(ptx::Code& code) {
  code.add("mad.lo.u64 %address, %at, %bytes, %start");
  code.add("@%is_one_run bra $placed");
  code.add("div.u64 %j, %at, %column");
  code.add("rem.u64 %i, %at, %column");
  code.add("div.u64 %x, %j, %columns");
  code.add("rem.u64 %j, %j, %columns");
  code.add("mad.lo.u64 %address, %i, %bytes, %start");
  code.add("mad.lo.u64 %address, %j, %pitch, %address");
  code.add("mad.lo.u64 %address, %x, %plane_pitch, %address");
  code.add("div.u64 %i, %i, %reals");
  code.add("sub.s64 %x, %i, %j");
  code.add("setp.gt.s64 %p, %x, %below");
  code.add("neg.s64 %x, %x");
  code.add("setp.gt.or.s64 %p, %x, %above, %p");
  code.add("@%p bra $next");
  code.label("$placed");
}

void write_job_loads(ptx::Code& code) {
  code.add("mov.u64 %job, argument");
  code.add("mov.u32 %a, %ctaid.y");
  code.add("mad.wide.u32 %job, %a, {}, %job", sizeof(ScanJob));
  for (const auto& [name, offset] : std::initializer_list<std::pair<const char*, std::size_t>>{
           {"u64 %start", offsetof(ScanJob, start)},
           {"u64 %count", offsetof(ScanJob, count)},
           {"u64 %stretch", offsetof(ScanJob, stretch)},
           {"u64 %column", offsetof(ScanJob, column)},
           {"u64 %columns", offsetof(ScanJob, columns)},
           {"u64 %pitch", offsetof(ScanJob, pitch)},
           {"u64 %plane_pitch", offsetof(ScanJob, plane_pitch)},
           {"u64 %above", offsetof(ScanJob, above)},
           {"u64 %below", offsetof(ScanJob, below)},
           {"u32 %bytes", offsetof(ScanJob, real_bytes)},
           {"u32 %reals", offsetof(ScanJob, reals_in_element)}}) {
    code.add("ld.param.{}, [%job+{}]", name, offsetof(ScanArgument, jobs) + offset);
  }
}

}  // namespace

std::string scan_ptx() {
  ptx::Code code;
  code.add(".reg .pred %p, %is_one_run, %is_double");
  code.add(".reg .b32 %a, %b, %single");
  code.add(".reg .b64 %job, %start, %count, %stretch, %column, %columns, %pitch, %plane_pitch, %above, %below");
  code.add(".reg .b64 %bytes, %reals, %at, %end, %step, %address, %i, %j, %x, %value");
  code.add(".shared .align 8 .u64 first");
  write_job_loads(code);
  code.add("st.shared.u64 [first], -1");
  code.add("bar.sync 0");
  code.add("setp.eq.u64 %is_one_run, %count, %column");
  code.add("setp.gt.and.s64 %is_one_run, %below, %count, %is_one_run");
  code.add("setp.gt.and.s64 %is_one_run, %above, %count, %is_one_run");
  code.add("setp.eq.u64 %is_double, %bytes, 8");
  for (const auto& [target, source] : {std::pair("%x", "%ctaid.x"), {"%at", "%tid.x"}, {"%step", "%ntid.x"}}) {
    code.add("mov.u32 %a, {}", source);
    code.add("cvt.u64.u32 {}, %a", target);
  }
  code.add("mad.lo.u64 %at, %x, %stretch, %at");
  code.add("mad.lo.u64 %end, %x, %stretch, %stretch");
  code.add("min.u64 %end, %end, %count");
  code.label("$turn");
  code.add("setp.ge.u64 %p, %at, %end");
  code.add("@%p bra $gather");
  write_address(code);
  code.add("@%is_double ld.global.f64 %value, [%address]");
  code.add("@!%is_double ld.global.f32 %single, [%address]");
  code.add("@!%is_double cvt.f64.f32 %value, %single");
  code.add("testp.finite.f64 %p, %value");
  code.add("@!%p bra $found");
  code.label("$next");
  code.add("add.u64 %at, %at, %step");
  code.add("bra $turn");
  code.label("$found");
  code.add("testp.notanumber.f64 %p, %value");
  code.add("selp.b64 %x, {}, {}, %p", +scan_nan, +scan_infinity);
  code.add("add.u64 %x, %x, %address");
  code.add("red.shared.min.u64 [first], %x");
  code.label("$gather");
  code.add("bar.sync 0");
  code.add("ld.shared.u64 %value, [first]");
  code.add("setp.eq.u64 %p, %value, -1");
  code.add("selp.b64 %value, {}, %value, %p", +scan_finite);
  code.add("mov.u32 %a, %ctaid.y");
  code.add("mov.u32 %b, %nctaid.x");
  code.add("mov.u32 %single, %ctaid.x");
  code.add("mad.lo.u32 %a, %a, %b, %single");
  code.add("ld.param.u64 %x, [argument+{}]", offsetof(ScanArgument, results));
  code.add("mad.wide.u32 %x, %a, 8, %x");
  code.add("mov.u32 %a, %tid.x");
  code.add("setp.eq.u32 %p, %a, 0");
  code.add("@%p st.volatile.global.u64 [%x], %value");
  code.add("ret");
  return fmt::format(
      ".version 6.3\n.target sm_50\n.address_size 64\n.visible .entry {}(.param .align 8 .b8 argument[{}])\n{}",
      scan_symbol, sizeof(ScanArgument), ptx::block_of(code.text));
}

}  // namespace cusleuth::nans
