#include "tests/unit/rewriter/launch.hpp"

#include <cmath>

#include "tests/unit/catch.hpp"

namespace cusleuth::test {
namespace {

using Act = ptx::Site::Act;
using Bytes = Launch::Bytes;
using Fault = sim::ptx::Fault;
using Source = ptx::Root::Source;

constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

const std::string as_from_gcc = "// BEGIN PREAMBLE\n";

// b[i] = a[i + c] + a[i + c + 1]
const std::string pairs = R"(
add.s64 %x0, %i, %c; shl.b64 %x0, %x0, 2; add.s64 %x1, %a, %x0;
ld.global.f32 %f0, [%x1]; ld.global.f32 %f1, [%x1+4]; add.f32 %f2, %f0, %f1;
mad.lo.s64 %x2, %i, 4, %b; st.global.f32 [%x2], %f2;)";

TEST_CASE("a correct kernel has its result and its exact ranges, and no strays") {
  // These take the quick way, the way of a few lanes, and that of an old GPU.
  const auto [architecture, threads] =
      GENERATE(std::pair(80, 64U), std::pair(80, 35U), std::pair(80, 1U), std::pair(70, 64U));
  Launch launch(object_with(pairs, {}, architecture));
  const std::uint64_t count = 3 * threads;
  const std::uint64_t a = launch.array((count + 3) * 4);
  const std::uint64_t b = launch.array(count * 4);
  launch.at<float>(a + 8) = 1.5;
  launch.at<float>(a + 12) = 2;
  REQUIRE(launch.run({a, b, 2}, 3, threads) == Fault::none);
  CHECK(launch.at<float>(b) == 3.5F);
  CHECK(launch.strays().empty());
  CHECK(launch.touched(a, false) == Bytes(8, (count + 3) * 4));
  CHECK(launch.touched(b, true) == Bytes(0, count * 4));
  CHECK(!launch.touched(a, true));
  CHECK(!launch.touched(b, false));
}

TEST_CASE("strays into the next array are counted, bounded, and then made") {
  Launch launch(object_with(pairs));
  const std::uint64_t a = launch.array(128 * 4);
  const std::uint64_t next = launch.array(64);
  const std::uint64_t b = launch.array(128 * 4);
  launch.at<float>(next + 8) = 7;
  REQUIRE(launch.run({a, b, 2}, 2, 64) == Fault::none);
  CHECK(launch.at<float>(b + 127 * 4) == 7);
  const auto strays = launch.strays();
  REQUIRE(strays.size() == 1);
  const auto& [group, root, post, record] = strays.front();
  CHECK(root.source == Source::parameter);
  REQUIRE(group.sites.size() == 2);
  CHECK(group.sites[1].offset == 4);
  CHECK(post.root == a);
  CHECK(post.base == a + (64 + post.thread % 1024 + 2) * 4);
  CHECK(record.count == 3);
  CHECK((~record.inverted_lowest ^ sign_bit) == a + 127 * 4);
  CHECK((record.highest ^ sign_bit) == a + 129 * 4);
  CHECK(~record.inverted_thread == 1024 + 61);
  CHECK(launch.touched(a, false) == Bytes(8, 131 * 4));
}

TEST_CASE("each group of a check that strays is posted before the fault") {
  Launch launch(object_with(pairs));
  REQUIRE(launch.run({launch.array(64), 0, std::uint64_t{0} - (1 << 30)}, 1, 32) == Fault::illegal_address);
  CHECK(launch.strays().size() == 2);
}

TEST_CASE("an array that is smaller than the access has no room for it") {
  Launch launch(
      object_with("mad.lo.s64 %x0, %i, 16, %a; ld.global.u32 %r3, [%b]; mad.lo.s64 %x1, %i, 16, %a;"
                  "ld.global.v4.f32 {%f0, %f1, %f2, %f3}, [%x1];"));
  const std::uint64_t a = launch.array(12);
  launch.run({a, launch.array(4)}, 1, 1);
  REQUIRE(launch.strays().size() == 1);
  CHECK(launch.strays()[0].group.sites[0].bytes == 16);
  CHECK(launch.strays()[0].group.sites[0].element_bytes == 4);
}

TEST_CASE("only the lanes whose guard holds are checked") {
  const std::uint64_t limit = GENERATE(0, 10, 11);
  Launch launch(
      object_with("ld.global.u32 %r3, [%b]; setp.ge.u64 %p0, %i, %c; mad.lo.s64 %x0, %i, 4, %a;"
                  "@!%p0 atom.global.add.u32 %r4, [%x0], 1;"));
  const std::uint64_t a = launch.array(40);
  launch.run({a, launch.array(256), limit}, 1, 32);
  CHECK(launch.strays().size() == (limit > 10 ? 1 : 0));
  for (const bool writes : {false, true}) {
    CHECK(launch.touched(a, writes) == (limit == 0 ? std::nullopt : std::optional(Bytes(0, 4 * limit))));
  }
}

TEST_CASE("a loaded pointer has the bounds of its array, wherever in it that points") {
  const bool has_hashes = GENERATE(true, false);
  const std::uint64_t skipped = GENERATE(0, 8);
  const std::uint32_t threads = GENERATE(32, 33);
  Launch launch(object_with("ld.u64 %x0, [%a+8]; ld.u64 %x1, [%x0]; ld.u32 %r3, [%x0+8]; mad.lo.s64 %x2, %i, 4, %x1;"
                            "st.u32 [%x2], %r3;"),
                has_hashes);
  const std::uint64_t block = launch.array(16);
  const std::uint64_t descriptor = launch.at<std::uint64_t>(block + 8) = launch.array(16 + skipped) + skipped;
  const std::uint64_t values = launch.array(32 * 4 + skipped);
  launch.array(64);
  launch.at<std::uint64_t>(descriptor) = values + skipped;
  launch.run({block}, 1, threads);
  CHECK(launch.touched(descriptor - skipped, false) == Bytes(skipped, skipped + 12));
  CHECK(launch.touched(values, true) == Bytes(skipped, skipped + 4 * threads));
  REQUIRE(launch.strays().size() == threads - 32);
  for (const auto& stray : launch.strays()) {
    CHECK(stray.root.source == Source::loaded);
    CHECK(stray.post.root == values + skipped);
  }
}

TEST_CASE("a field past the end of a loaded structure strays only where it is reached") {
  const std::uint64_t is_reached = GENERATE(0, 1);
  Launch launch(
      object_with("ld.u64 %x0, [%a]; ld.u32 %r3, [%x0]; setp.eq.u64 %p0, %b, 0; @%p0 bra done;"
                  "ld.u32 %r4, [%x0+8]; done:"));
  const std::uint64_t block = launch.array(8);
  launch.at<std::uint64_t>(block) = launch.array(8);
  launch.run({block, is_reached}, 1, 32);
  CHECK(launch.strays().size() == is_reached);
}

TEST_CASE("pointers that change places keep their own bounds") {
  const std::uint64_t turns = GENERATE(1, 2);
  Launch launch(object_with(R"(
    turn: mad.lo.s64 %x0, %i, 4, %a; st.u32 [%x0], 1;
    mov.u64 %x1, %a; mov.u64 %a, %b; mov.u64 %b, %x1;
    sub.s64 %c, %c, 1; setp.ne.u64 %p0, %c, 0; @%p0 bra turn;)"));
  const std::uint64_t shorter = launch.array(31 * 4);
  launch.run({launch.array(32 * 4), shorter, turns}, 1, 32);
  REQUIRE(launch.strays().size() == turns - 1);
  for (const auto& stray : launch.strays()) CHECK(stray.post.root == shorter);
}

TEST_CASE("a pointer from the turn before keeps the bounds that it had") {
  Launch launch(object_with(R"(
    mov.u32 %r3, 0;
    turn: ld.u64 %x0, [%a]; setp.eq.u32 %p0, %r3, 0; @%p0 bra first;
    st.u32 [%x1], %r3;
    first: add.s64 %x1, %x0, 4; add.s64 %a, %a, 8; add.u32 %r3, %r3, 1; setp.lt.u32 %p1, %r3, 3; @%p1 bra turn;)"));
  const std::uint64_t rows = launch.array(24);
  for (int row = 0; row < 3; ++row) launch.at<std::uint64_t>(rows + 8 * row) = launch.array(8);
  launch.run({rows}, 1, 1);
  CHECK(launch.strays().empty());
  CHECK(launch.at<int>(launch.at<std::uint64_t>(rows + 8) + 4) == 2);
}

TEST_CASE("an address whose root is in doubt may lie in any array") {
  const std::string address =
      GENERATE("sub.s64 %x0, %b, %a; add.s64 %x1, %a, %x0;",  // by the distance between the arrays
               "max.u64 %x1, %a, %b;", "mov.b64 {%r3, %r4}, %b; mov.b64 %x1, {%r3, %r4};",
               "shr.u64 %x0, %b, 2; shl.b64 %x1, %x0, 2;");
  const std::uint32_t threads = GENERATE(8, 9);
  Launch launch(object_with("ld.u32 %r5, [%a];" + address + "mad.lo.s64 %x2, %i, 4, %x1; st.u32 [%x2], 1;"));
  const std::uint64_t a = launch.array(32);
  launch.run({a, launch.array(32)}, 1, threads);
  REQUIRE(launch.strays().size() == threads - 8);
  for (const auto& stray : launch.strays()) CHECK(stray.root.source == Source::unknown);
}

TEST_CASE("of two parameters that are added, the pointer is the root") {
  const std::uint64_t offset = GENERATE(7, 8);
  const bool is_first = GENERATE(true, false);
  Launch launch(object_with("add.s64 %x0, %a, %b; st.u8 [%x0], 1;"));
  const std::uint64_t text = launch.array(8);
  launch.array(8);
  launch.run({is_first ? text : offset, is_first ? offset : text}, 1, 1);
  CHECK(launch.strays().size() == offset - 7);
}

TEST_CASE("the word around an array's last byte may be updated") {
  const std::uint32_t threads = GENERATE(8, 9);
  Launch launch(object_with("add.s64 %x0, %a, %i; and.b64 %x1, %x0, -4; atom.or.b32 %r3, [%x1], 1;"));
  launch.run({launch.array(5)}, 1, threads);
  CHECK(launch.strays().size() == threads - 8);
}

TEST_CASE("a routine checks the arrays that it is given, and takes local ones too") {
  const std::string fill = R"(.func fill(.param .u64 to, .param .u32 at) {
    .reg .b64 %x; .reg .b32 %r;
    ld.param.u64 %x, [to]; ld.param.u32 %r, [at]; mad.wide.u32 %x, %r, 4, %x; st.u32 [%x], 1; ret; })";
  const auto call = [](const std::string& array) {
    return "{ .param .u64 to; .param .u32 at; st.param.u64 [to], " + array +
           "; st.param.u32 [at], %r0; call fill, (to, at); }";
  };
  const std::uint32_t threads = GENERATE(4, 5);
  Launch launch(object_with(
      ".local .align 4 .b8 own[64]; cvta.local.u64 %x0, own;" + call("%x0") + call("%a") + call("%b"), fill));
  const std::uint64_t a = launch.array(16);
  const std::uint64_t b = launch.array(32);
  REQUIRE(launch.run({a, b}, 1, threads) == Fault::none);
  REQUIRE(launch.strays().size() == threads - 4);
  for (const auto& stray : launch.strays()) CHECK(stray.group.sites[0].frames[0].function == "fill");
  CHECK(launch.touched(b, true) == Bytes(0, 4 * threads));
}

TEST_CASE("a twin uses the original's variables, within their sizes") {
  const std::uint32_t threads = GENERATE(4, 5);
  Launch launch(
      object_with("mov.u64 %x0, weights; mad.lo.s64 %x0, %i, 4, %x0; ld.const.u32 %r3, [%x0];"
                  "red.global.add.u32 [total+4], %r3;",
                  ".const .align 4 .u32 weights[4]; .global .align 4 .u32 total[2];"));
  REQUIRE(launch.rewritten.variables == std::vector<std::string>{"weights", "total"});
  const std::uint64_t weights = launch.array(32);
  const std::uint64_t total = launch.array(8);
  launch.variables = {weights, total};
  launch.at<int>(weights + 12) = 5;
  launch.run({}, 1, threads);
  CHECK(launch.at<int>(total + 4) == 5);
  CHECK(launch.touched(total, true) == Bytes(4, 8));
  REQUIRE(launch.strays().size() == threads - 4);
  for (const auto& stray : launch.strays()) CHECK(stray.root.variable == "weights");
}

TEST_CASE("shared memory ends with the variable, or else with the block's") {
  const auto [address, bytes] =
      GENERATE(std::pair("mov.u32 %r3, fixed;", 16U), std::pair("mov.u32 %r3, dynamic;", 32U),
               std::pair("mov.u32 %r4, fixed; mov.u32 %r5, dynamic; min.u32 %r3, %r4, %r5;", 48U));
  const std::uint32_t extra = GENERATE(0, 1);
  Launch launch(object_with(std::string(address) + "mad.lo.u32 %r6, %r0, 4, %r3; st.shared.u32 [%r6], 1;",
                            ".shared .align 16 .b8 fixed[16]; .extern .shared .align 16 .b8 dynamic[];"));
  CAPTURE(address);
  launch.dynamic_shared = 32;
  launch.run({}, 1, bytes / 4 + extra);
  REQUIRE(launch.strays().size() == extra);
  for (const auto& stray : launch.strays()) {
    CHECK(stray.root.source == Source::shared);
    CHECK(stray.post.root == bytes);
    CHECK(stray.post.base == bytes);
  }
}

TEST_CASE("a root follows the pointer that GCC's first thread sends to the others") {
  const std::string broadcast =
      GENERATE("@%p0 bra sent; st.shared.u64 [__oacc_bcast], %x1; sent: bar.sync 0; ld.shared.u64 %x1, [__oacc_bcast];",
               "mov.b64 {%r3, %r4}, %x1; shfl.sync.idx.b32 %r3, %r3, 0, 31, -1; shfl.sync.idx.b32 %r4, %r4, 0, 31, -1;"
               "mov.b64 %x1, {%r3, %r4};");
  const std::uint64_t skipped = GENERATE(0, 128);
  CAPTURE(broadcast);
  Launch launch(as_from_gcc +
                object_with("setp.ne.u32 %p0, %r0, 0; @%p0 bra idle; ld.u64 %x0, [%a]; ld.u64 %x2, [%a+8];"
                            "mad.lo.s64 %x1, %x2, 1, %x0; idle:" +
                                broadcast + "mad.lo.s64 %x3, %i, 4, %x1; st.u32 [%x3], 1;",
                            ".shared .align 8 .u8 __oacc_bcast[8];"));
  const std::uint64_t block = launch.array(16);
  launch.at<std::uint64_t>(block) = launch.array(128);
  launch.at<std::uint64_t>(block + 8) = skipped;
  launch.array(128);
  launch.run({block}, 1, 32);
  REQUIRE(launch.strays().size() == skipped / 128);
  for (const auto& stray : launch.strays()) {
    CHECK(stray.root.source == Source::loaded);
    CHECK(stray.record.count == 32);
  }
}

TEST_CASE("the many checks of a large kernel find the same strays and ranges") {
  const bool has_hashes = GENERATE(true, false);
  const std::uint32_t threads = GENERATE(8, 9);
  std::string body = "setp.lt.u64 %p1, %i, 4; mov.u64 %x8, 0;";
  for (int turn = 0; turn < 8; ++turn)
    body += "ld.u32 %r3, [%c]; ld.u32 %r3, [%c+4]; st.u32 [%c+8], %r3; red.add.u32 [%c], 0; bar.sync 0;";
  Launch launch(object_with(body + R"(
    mad.lo.s64 %x0, %i, 4, %a; ld.u32 %r3, [%x0]; @%p1 st.u32 [%x0+16], 1; bar.sync 0;
    ld.u64 %x1, [%b]; mad.lo.s64 %x2, %i, 4, %x1; red.add.u32 [%x2], 1; bar.sync 0;
    mad.lo.s64 %x3, %x8, 8, %b; ld.u64 %x4, [%x3+8]; mad.lo.s64 %x5, %i, 4, %x4; st.u32 [%x5], 1; bar.sync 0;
    mov.u32 %r5, fixed; mad.lo.u32 %r6, %r0, 4, %r5; st.shared.u32 [%r6], 1;)",
                            ".shared .align 4 .b8 fixed[32];"),
                has_hashes);
  REQUIRE(launch.rewritten.text.find("__cusleuth_group") != std::string::npos);
  const std::uint64_t a = launch.array(32);
  launch.array(8);
  const std::uint64_t pointers = launch.array(16);
  const std::uint64_t loaded = launch.at<std::uint64_t>(pointers) = launch.array(32);
  launch.array(8);
  const std::uint64_t varying = launch.at<std::uint64_t>(pointers + 8) = launch.array(32);
  launch.array(8);
  REQUIRE(launch.run({a, pointers, launch.array(12)}, 1, threads) == Fault::none);
  std::vector<Source> sources;
  for (const auto& stray : launch.strays()) sources.push_back(stray.root.source);
  const std::vector all{Source::parameter, Source::loaded, Source::varying, Source::shared};
  CHECK(sources == (threads == 8 ? std::vector<Source>() : all));
  CHECK(launch.touched(a, false) == Bytes(0, 4 * threads));
  CHECK(launch.touched(a, true) == Bytes(16, 32));
  CHECK(launch.touched(loaded, false) == Bytes(0, 4 * threads));
  CHECK(launch.touched(loaded, true) == Bytes(0, 4 * threads));
  CHECK(launch.touched(varying, true) == Bytes(0, 4 * threads));
}

TEST_CASE("a trap is posted with its thread") {
  Launch launch(object_with("setp.eq.u64 %p0, %i, 37; @%p0 trap;"));
  REQUIRE(launch.run({}, 2, 32) == Fault::trap);
  REQUIRE(launch.strays().size() == 1);
  CHECK(launch.strays()[0].group.sites[0].act == Act::traps);
  CHECK(launch.strays()[0].post.thread == 1024 + 5);
}

TEST_CASE("the first thread marks the progress") {
  Launch launch(object_with(""));
  launch.own.progress = launch.array(4);
  launch.own.finished = 42;
  launch.run({}, 2, 2);
  CHECK(launch.at<int>(launch.own.progress) == 42);
}

// The interpreter fuses nothing by itself.
TEST_CASE("a product whose sums lie on both sides of a check is fused with each") {
  Launch launch(object_with(R"(
    ld.f32 %f0, [%a]; ld.f32 %f1, [%a+4]; mul.f32 %f2, %f0, %f0; sub.f32 %f3, %f2, %f1; mov.f32 %f0, %f1;
    ld.u64 %x0, [%a+8]; st.f32 [%x0], %f3; neg.f32 %f4, %f2; sub.f32 %f5, %f1, %f4; st.f32 [%x0+4], %f5;
    sub.f32 %f6, %f1, %f2; st.f32 [%x0+8], %f6;)"));
  const std::uint64_t a = launch.array(16);
  const std::uint64_t results = launch.at<std::uint64_t>(a + 8) = launch.array(12);
  const float factor = launch.at<float>(a) = 1.0F + 0x1p-13F;
  const float addend = launch.at<float>(a + 4) = 1;
  launch.run({a}, 1, 1);
  CHECK(launch.at<float>(results) == 0x1p-12F + 0x1p-26F);
  CHECK(launch.at<float>(results + 4) == std::fma(factor, factor, addend));
  CHECK(launch.at<float>(results + 8) == -0x1p-12F - 0x1p-26F);
}

TEST_CASE("a product waits for the check that comes before its sum") {
  Launch launch(object_with(R"(
    ld.f32 %f0, [%a]; mul.f32 %f2, %f0, %f0; mov.f32 %f0, 0f00000000;
    ld.u64 %x0, [%a+8]; ld.f32 %f1, [%x0]; add.f32 %f3, %f2, %f1; st.f32 [%x0], %f3;)"));
  const std::string& text = launch.rewritten.text;
  CHECK(text.find("bra", text.find("mul.f32")) > text.find("add.f32"));
  const std::uint64_t a = launch.array(16);
  const std::uint64_t result = launch.at<std::uint64_t>(a + 8) = launch.array(4);
  launch.at<float>(a) = 3;
  launch.at<float>(result) = 1;
  launch.run({a}, 1, 1);
  CHECK(launch.at<float>(result) == 10);
}

}  // namespace
}  // namespace cusleuth::test
