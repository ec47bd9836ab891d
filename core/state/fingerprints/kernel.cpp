// The same sums as those of on_host.cpp.
#include "core/state/fingerprints/kernel.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstddef>
#include <string_view>

namespace cusleuth::fingerprints {
namespace {

// In the order of Sums. A thread counts in %s7 and %s8.
constexpr std::array<std::string_view, std::tuple_size_v<SumsWords>> sum_types = {"u64", "f64", "f64", "f64", "f64",
                                                                                  "f64", "u64", "u64", "u64"};

// A thread loads so many elements before it uses the first, which keeps the memory busy.
constexpr int loads_at_once = 4;

// The loops over members load fewer, since their registers would cost the other loops instructions.
constexpr int loads_in(std::uint32_t loop) { return loop < by_members ? loads_at_once : 1; }

std::string literal(double value) { return fmt::format("0d{:016X}", std::bit_cast<std::uint64_t>(value)); }

// Leaves this thread's first element in %index, and the slice's end in %end.
std::string prologue() {
  std::string text =
      fmt::format(R"(.version 6.3
.target sm_52
.address_size 64
.visible .entry {symbol}(.param .align 8 .b8 argument[{bytes}])
.maxntid 512
{{
.shared .align 8 .b8 warps[{shared}];
.reg .pred %p, %q, %in<{loads}>;
.reg .b32 %thread, %threads, %block, %part, %slices, %parts, %lens, %mode, %hash, %low, %high, %t, %u, %cell, %from;
.reg .b64 %job, %start, %baseline, %results, %first, %index, %end, %stride, %x, %y, %bits<{loads}>, %old<{loads}>;
.reg .b64 %at<{loads}>, %s<9>, %value, %weight, %number, %step, %mask, %period;
mov.u32 %thread, %tid.x;
mov.u32 %threads, %ntid.x;
mov.u32 %block, %ctaid.x;
mov.u32 %t, %ctaid.y;
mov.u64 %job, argument;
mad.wide.u32 %job, %t, {job}, %job;
ld.param.u32 %slices, [%job+{slices}];
ld.param.u32 %parts, [%job+{parts}];
div.u32 %part, %block, %slices;
shr.u32 %t, %parts, %part;
and.b32 %t, %t, 1;
setp.eq.u32 %p, %t, 0;
setp.ge.or.u32 %p, %part, {most_parts}, %p;
@%p ret;
ld.param.u64 %start, [%job+{start}];
ld.param.u64 %baseline, [%job+{baseline}];
ld.param.u64 %results, [%job+{results}];
ld.param.u32 %lens, [%job+{lens}];
ld.param.u32 %mode, [%job+{mode}];
ld.param.u64 %y, [%job+{part_length}];
cvt.u64.u32 %x, %part;
mul.lo.u64 %first, %x, %y;
add.u64 %end, %first, %y;
ld.param.u64 %y, [%job+{length}];
min.u64 %end, %end, %y;
ld.param.u64 %y, [%job+{slice_length}];
rem.u32 %t, %block, %slices;
cvt.u64.u32 %x, %t;
mad.lo.u64 %index, %x, %y, %first;
add.u64 %y, %index, %y;
min.u64 %end, %end, %y;
cvt.u64.u32 %x, %thread;
add.u64 %index, %index, %x;
sub.u64 %x, %index, %first;
add.u64 %x, %x, 1;
cvt.rn.f64.u64 %number, %x;
cvt.u64.u32 %stride, %threads;
cvt.rn.f64.u32 %step, %threads;
)",
                  fmt::arg("symbol", kernel_symbol), fmt::arg("bytes", sizeof(KernelArgument)),
                  fmt::arg("shared", 16 * sizeof(Sums)), fmt::arg("loads", loads_at_once), fmt::arg("job", sizeof(Job)),
                  fmt::arg("most_parts", most_parts),
#define CUSLEUTH_MEMBER(name) fmt::arg(#name, offsetof(KernelArgument, jobs) + offsetof(Job, name))
                  CUSLEUTH_MEMBER(start), CUSLEUTH_MEMBER(baseline), CUSLEUTH_MEMBER(results), CUSLEUTH_MEMBER(length),
                  CUSLEUTH_MEMBER(part_length), CUSLEUTH_MEMBER(slice_length), CUSLEUTH_MEMBER(slices),
                  CUSLEUTH_MEMBER(parts), CUSLEUTH_MEMBER(lens), CUSLEUTH_MEMBER(mode));
#undef CUSLEUTH_MEMBER
  for (std::size_t i = 0; i < sum_types.size(); ++i) text += fmt::format("mov.b64 %s{}, 0;\n", i);
  return text;
}

// An element past the end is a zero, which adds nothing. So is one that is as in the baseline.
std::string loads(Lens lens, std::uint32_t number) {
  const auto for_each_load = [&](std::string_view form) {
    std::string text;
    for (int k = 0; k < loads_in(number); ++k)
      text += fmt::format(fmt::runtime(form), k, width_of(lens), 8 * width_of(lens));
    return text;
  };
  const std::string selection = number < by_members ? "" : R"(rem.u64 %x, %at{0}, %period;
cvt.u32.u64 %t, %x;
sub.u32 %t, %t, %from;
setp.lt.and.u32 %in{0}, %t, 64, %in{0};
shr.u64 %x, %mask, %t;
and.b64 %x, %x, 1;
setp.ne.and.u64 %in{0}, %x, 0, %in{0};
)";
  return for_each_load("mad.lo.u64 %at{0}, %stride, {0}, %index;\nsetp.lt.u64 %in{0}, %at{0}, %end;\n" + selection +
                       R"(mov.b64 %bits{0}, 0;
mad.lo.u64 %x, %at{0}, {1}, %start;
@%in{0} ld.global.u{2} %bits{0}, [%x];
)") +
         fmt::format("setp.eq.u32 %p, %mode, 0;\n@%p bra add{0};\nsetp.eq.u32 %p, %mode, 2;\n@%p bra compare{0};\n",
                     number) +
         for_each_load("mad.lo.u64 %x, %at{0}, {1}, %baseline;\n@%in{0} st.global.u{2} [%x], %bits{0};\n") +
         fmt::format("bra add{0};\ncompare{0}:\n", number) + for_each_load(R"(mov.b64 %old{0}, 1;
mad.lo.u64 %x, %at{0}, {1}, %baseline;
@%in{0} ld.global.u{2} %old{0}, [%x];
)") + for_each_load(R"(setp.eq.u64 %p, %bits{0}, %old{0};
setp.eq.u64 %q, %bits{0}, 0;
selp.b64 %x, 0x100000000, 1, %q;
@%p add.u64 %s8, %s8, %x;
@%p mov.b64 %bits{0}, 0;
)") + fmt::format("add{}:\n", number);
}

// Adds a half's mark to the high half of %s7. Its factor is in %t.
std::string marking_of(std::string_view half) {
  return fmt::format(R"(mul.lo.u32 %t, %t, {0};
shl.b32 %t, %t, {1};
and.b32 %u, {0}, 0x7fffffff;
sub.u32 %u, %u, 1;
setp.lt.u32 %p, %u, {3};
selp.b32 %u, 1, 0, %p;
setp.lt.u32 %p, {0}, {2};
selp.b32 %t, %t, %u, %p;
mov.b32 %u, 0;
mov.b64 %x, {{%u, %t}};
add.u64 %s7, %s7, %x;
)",
                     half, faint_count_bits, least_faint, least_clear - 1);
}

std::string additions(Lens lens, std::uint32_t number, int k) {
  constexpr std::array conversions = {"mov.b64 %value, %bits{};", "cvt.f64.f32 %value, %low;",
                                      "cvt.rn.f64.s32 %value, %low;", "cvt.rn.f64.s32 %value, %low;",
                                      "mov.b64 %value, %bits{};"};
  std::string text;
  std::string marking;
  if (lens == Lens::word) {
    marking = marking_of("%high") +
              fmt::format("setp.ge.u32 %p, %high, {};\n@%p mov.b32 %low, 0;\nor.b32 %t, %hash, 1;\n", least_faint) +
              marking_of("%low");
    text = fmt::format(R"(mov.b64 {{%low, %high}}, %bits{0};
sub.u32 %high, %high, {1};
setp.lt.u32 %p, %high, {2};
@%p mov.b64 %bits{0}, 0;
)",
                       k, first_address_half, address_halves);
  }
  return text +
         fmt::format(R"(cvt.u32.u64 %hash, %at{k};
mad.lo.u32 %hash, %hash, {factor0}, {factor0};
shr.u32 %t, %hash, 15;
xor.b32 %hash, %hash, %t;
mul.lo.u32 %hash, %hash, {factor1};
mov.b64 {{%low, %high}}, %bits{k};
or.b32 %t, %hash, 1;
mad.wide.u32 %s0, %low, %t, %s0;
mul.lo.u32 %t, %hash, {factor2};
or.b32 %t, %t, 1;
mad.wide.u32 %s0, %high, %t, %s0;
{marking}setp.ne.u64 %p, %bits{k}, 0;
@%p add.u64 %s7, %s7, 1;
and.b32 %t, %hash, {mask};
or.b32 %t, %t, {exponent};
mov.b32 %u, 0;
mov.b64 %weight, {{%u, %t}};
{conversion}
abs.f64 %x, %value;
setp.lt.f64 %p, %x, {least_large};
@%p bra usual{label};
testp.finite.f64 %p, %value;
mul.f64 %x, %value, {large_scale};
@%p fma.rn.f64 %s4, %weight, %x, %s4;
@%p fma.rn.f64 %s5, %x, %x, %s5;
mov.b32 %u, 1;
mov.b64 %x, {{%u, %hash}};
@!%p add.u64 %s6, %s6, %x;
mov.b64 %value, 0;
usual{label}:
mul.f64 %x, %weight, %value;
add.f64 %s1, %s1, %x;
fma.rn.f64 %s2, %x, %number, %s2;
fma.rn.f64 %s3, %value, %value, %s3;
add.f64 %number, %number, %step;
)",
                     fmt::arg("k", k), fmt::arg("label", fmt::format("{}_{}", number, k)), fmt::arg("marking", marking),
                     fmt::arg("factor0", hash_factors[0]), fmt::arg("factor1", hash_factors[1]),
                     fmt::arg("factor2", hash_factors[2]), fmt::arg("mask", weight_mask),
                     fmt::arg("exponent", weight_exponent), fmt::arg("least_large", literal(least_large)),
                     fmt::arg("large_scale", literal(large_scale)),
                     fmt::arg("conversion", fmt::format(fmt::runtime(conversions.at(static_cast<int>(lens))), k)));
}

std::string loop_for(Lens lens, bool has_members) {
  const std::uint32_t number = static_cast<std::uint32_t>(lens) + (has_members ? by_members : 0);
  std::string text = fmt::format(R"(setp.ne.u32 %p, %lens, {0};
@%p bra other{0};
loop{0}:
setp.ge.u64 %p, %index, %end;
@%p bra gather;
)",
                                 number) +
                     loads(lens, number);
  for (int k = 0; k < loads_in(number); ++k) text += additions(lens, number, k);
  return text +
         fmt::format("mad.lo.u64 %index, %stride, {1}, %index;\nbra loop{0};\nother{0}:\n", number, loads_in(number));
}

// Adds up the block's sums, by warps and then in its first thread.
std::string epilogue() {
  const auto for_each_sum = [](std::string_view form) {
    std::string text;
    for (std::size_t i = 0; i < sum_types.size(); ++i)
      text += fmt::format(fmt::runtime(form), i, sum_types.at(i), i * sizeof(std::uint64_t), seal_factor);
    return text;
  };
  return "gather:\nmov.u32 %u, 16;\nhalve:\n" + for_each_sum(R"(mov.b64 {{%low, %high}}, %s{0};
shfl.sync.bfly.b32 %low, %low, %u, 31, 0xffffffff;
shfl.sync.bfly.b32 %high, %high, %u, 31, 0xffffffff;
mov.b64 %x, {{%low, %high}};
add.{1} %s{0}, %s{0}, %x;
)") +
         fmt::format(R"(shr.u32 %u, %u, 1;
setp.ne.u32 %p, %u, 0;
@%p bra halve;
mov.u32 %cell, warps;
shr.u32 %t, %thread, 5;
mad.lo.u32 %cell, %t, {0}, %cell;
and.b32 %t, %thread, 31;
setp.eq.u32 %p, %t, 0;
)",
                     sizeof(Sums)) +
         for_each_sum("@%p st.shared.b64 [%cell+{2}], %s{0};\n") +
         fmt::format(R"(bar.sync 0;
setp.ne.u32 %p, %thread, 0;
@%p ret;
next_warp:
sub.u32 %threads, %threads, 32;
setp.eq.u32 %p, %threads, 0;
@%p bra store;
add.u32 %cell, %cell, {0};
)",
                     sizeof(Sums)) +
         for_each_sum("ld.shared.b64 %x, [%cell+{2}];\nadd.{1} %s{0}, %s{0}, %x;\n") +
         fmt::format(R"(bra next_warp;
store:
mad.wide.u32 %results, %block, {0}, %results;
ld.param.u64 %y, [argument];
)",
                     sizeof(Slice)) +
         for_each_sum("mad.lo.u64 %y, %y, {3:#x}, %s{0};\n") + R"(st.global.v2.b64 [%results], {%s0, %s1};
st.global.v2.b64 [%results+16], {%s2, %s3};
st.global.v2.b64 [%results+32], {%s4, %s5};
st.global.v2.b64 [%results+48], {%s6, %s7};
st.global.v2.b64 [%results+64], {%s8, %y};
ret;
}
)";
}

}  // namespace

std::string kernel_ptx() {
  std::string text = prologue();
  for (const Lens lens : {Lens::real8, Lens::real4, Lens::integer4, Lens::byte, Lens::word})
    text += loop_for(lens, false);
  constexpr std::size_t members = offsetof(KernelArgument, jobs) + offsetof(Job, members);
  text += fmt::format(R"(ld.param.u64 %mask, [%job+{}];
ld.param.u32 %t, [%job+{}];
cvt.u64.u32 %period, %t;
ld.param.u32 %from, [%job+{}];
)",
                      members + offsetof(Members, mask), members + offsetof(Members, period),
                      members + offsetof(Members, first));
  for (const Lens lens : {Lens::real8, Lens::real4, Lens::integer4, Lens::byte}) text += loop_for(lens, true);
  return text + epilogue();
}

}  // namespace cusleuth::fingerprints
