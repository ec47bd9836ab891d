#include "core/base/prefixes.hpp"
#include "tests/unit/catch.hpp"
#include "tests/unit/rewriter/launch.hpp"

namespace cusleuth::test {
namespace {

using Names = std::vector<std::string>;

const std::string heading = ".version 8.0\n.target sm_80\n.address_size 64\n";

ptx::Rewritten twin_of(Names objects, Names missing = {}) {
  const ptx::Program program(std::move(objects));
  CAPTURE(program.error());
  REQUIRE(program.error().empty());
  return program.rewrite({{"k"}, std::move(missing), {}});
}

std::string refusal_of(Names objects, Names missing = {}) {
  const ptx::Rewritten rewritten = twin_of(std::move(objects), std::move(missing));
  REQUIRE(rewritten.twins.size() + rewritten.refusals.size() == 1);
  CHECK(rewritten.text.empty() == rewritten.twins.empty());
  return rewritten.refusals.empty() ? "" : rewritten.refusals.front().reason;
}

TEST_CASE("text that is no PTX gets its line and its cause") {
  CHECK(ptx::Program({"int main() {}"}).error() == "line 1: the text does not begin with .version");
  CHECK(ptx::Program({heading + "\n.entry k() {"}).error() == "line 5: a function has no end");
  CHECK(ptx::Program({heading + heading}).error() == "line 4: a second object begins within this one");
  CHECK(ptx::Program({heading, heading + ".global .b8 x[y];"}).error() ==
        "object 2, line 4: an array's extent is no number");
  CHECK(refusal_of({heading + ".entry k() {\n@p ret; }"}) ==
        "has PTX that cannot be read: line 5: a guard is no register");
}

TEST_CASE("a kernel that cannot have a twin is refused with the reason") {
  const auto refusal = [](const std::string& body, const std::string& declarations) {
    return refusal_of({object_with(body, declarations)});
  };
  CHECK(refusal("call f;", ".extern .func f();") == "calls f, which has no PTX");
  CHECK(refusal("t: .callprototype _ (); call %a, (), t;", "") == "calls through a function pointer");
  CHECK(refusal("mov.u64 %x0, f;", ".func f() { ret; }") == "takes the address of a function");
  CHECK(refusal("mov.u64 %x0, other;", ".entry other() { ret; }") == "launches another kernel");
  CHECK(refusal("txq.width.b32 %r0, [picture];", ".global .texref picture;") == "uses a texture reference");
  CHECK(refusal("call f;", ".func f(); .func g() { call f; ret; } .func f() { call g; ret; }") ==
        "calls a recursive routine, whose stack the checks could overflow");
  CHECK(refusal_of({heading + ".entry k(.param .b8 all[32760]) { ret; }"}) == "has no room for another parameter");
  CHECK(refusal_of({heading}) == "is not in its module's PTX");
}

TEST_CASE("a variable that the driver does not show is copied only if nothing can have changed it") {
  const auto reader = [](const std::string& name, const std::string& declarations) {
    return object_with("mov.u64 %x0, " + name + ";", declarations);
  };
  CHECK(refusal_of({reader("n", ".global .u32 n = 1;")}, {"n"}) ==
        "uses the variable n, which the driver does not show");
  const ptx::Rewritten copied =
      twin_of({reader("$all", ".global .b8 $str[2] = {65, 0}; .const .u64 $all = generic($str);")}, {"$all"});
  CHECK(copied.variables.empty());
  CHECK(copied.text.find(".global .b8 $str[2]") < copied.text.find(".global .u64 $all"));
  CHECK(has_part(copied.text, "generic($str)"));
}

TEST_CASE("objects are linked by name, and keep their private routines apart") {
  const std::string own = ".func helper() { .reg .b64 %x; mov.u64 %x, 0; st.u8 [%x], 0; ret; }";
  const ptx::Program program({object_with("call f; call helper;", ".extern .func f();" + own),
                              heading + ".visible .global .u32 n; .global .u32 unused;" + own +
                                  ".visible .func f() { red.global.add.u32 [n], 1; call helper; ret; }"});
  CHECK(program.variables_of(Names{"k"}) == Names{"n"});
  const ptx::Rewritten rewritten = program.rewrite({{"k"}, {}, {}});
  REQUIRE(rewritten.twins.size() == 1);
  CHECK(rewritten.twins[0].groups.size() == 3);
  CHECK(rewritten.twins[0].may_wait);
  CHECK(has_part(rewritten.text, "call helper$object0;"));
  CHECK(has_part(rewritten.text, "call helper$object1;"));
}

TEST_CASE("each kernel is in one batch, and a refusal leaves the others their twins") {
  std::string text = heading + ".extern .func f();\n.entry k0() { call f; ret; }\n";
  for (int number = 1; number < 40; ++number) text += ".entry k" + std::to_string(number) + "() { ret; }\n";
  const ptx::Program program({text});
  const Names batch = program.batch_of("k1");
  CHECK(batch.size() > 1);
  for (const std::string& kernel : batch) CHECK(program.batch_of(kernel) == batch);
  CHECK(program.batch_of("k39").back() == "k39");
  CHECK(program.batch_of("k39") != batch);
  CHECK(program.batch_of("k40").empty());
  const ptx::Rewritten rewritten = program.rewrite({batch, {}, {}});
  CHECK(rewritten.twins.size() == batch.size() - 1);
  CHECK(!has_part(rewritten.text, ".extern"));
}

TEST_CASE("a twin tells its parameters, and the pointers within them") {
  const ptx::Twin twin = twin_of({heading + R"(.entry k(.param .u32 n, .param .align 8 .b8 s[24], .param .u8 flag) {
    .reg .b64 %x; ld.param.u64 %x, [s+16]; st.u8 [%x], 0; ret; })"})
                             .twins.at(0);
  CHECK(twin.parameter_bytes == std::vector<std::uint32_t>{4, 24, 1});
  CHECK(twin.parameter_offsets == std::vector<std::uint32_t>{0, 8, 32, 40});
  CHECK(twin.bounded_words == std::vector<ptx::ParameterWord>{{1, 16}});
  CHECK(!twin.needs_table);
}

TEST_CASE("only accesses that have no site make a twin incomplete") {
  const auto has_unchecked = [](const std::string& body) {
    return twin_of({object_with(body)}).twins.at(0).has_unchecked;
  };
  CHECK(has_unchecked("cp.async.bulk.global.shared::cta.bulk_group [%a], [%r0], 64;"));
  CHECK(!has_unchecked("cp.async.ca.shared.global [%r0], [%a], 4;"));
  CHECK(!has_unchecked("tex.1d.v4.f32.s32 {%f0, %f1, %f2, %f3}, [%a, {%r0}];"));
}

TEST_CASE("code that was compiled for debugging stays unfused") {
  const std::string kernel = ".entry k() { .reg .f32 %f; mul.ftz.f32 %f, %f, %f; ret; }";
  CHECK(has_part(twin_of({".version 8.0\n.target sm_80, debug\n" + kernel}).text, "mul.rn.ftz.f32"));
  CHECK(has_part(twin_of({heading + kernel}).text, "mul.ftz.f32"));
}

TEST_CASE("a target is raised to the device's only where threads are independent already") {
  const auto has_target = [](int architecture, int capability, std::string_view target) {
    return has_part(ptx::Program({object_with("", "", architecture)}).rewrite({{"k"}, {}, {}, capability}).text,
                    target);
  };
  CHECK(has_target(75, 90, "sm_80"));
  CHECK(has_target(75, 75, "sm_75"));
  CHECK(has_target(52, 90, "sm_52"));
}

TEST_CASE("GCC's libraries get no checks, but their callers stand for them") {
  const std::string gcc = "// BEGIN PREAMBLE\n";
  const std::string copy = "memcpy(.param .u64 to, .param .u64 from, .param .u64 count)";
  const std::string calls =
      R"({ .param .u64 p<3>; st.param.u64 [p0], %x0; st.param.u64 [p1], %x1; st.param.u64 [p2], %c;
    call memcpy, (p0, p1, p2); } { call abort; })";
  const ptx::Twin twin = twin_of({gcc + object_with("ld.u64 %x0, [%a]; ld.u64 %x1, [%a+8];" + calls,
                                                    ".extern .func abort(); .extern .func " + copy + ";"),
                                  gcc + heading + ".visible .func abort() { trap; } .visible .func " + copy +
                                      "{ .reg .b64 %x; ld.param.u64 %x, [to]; st.u8 [%x], 0; ret; }"})
                             .twins.at(0);
  std::vector<ptx::Site::Act> acts;
  for (const ptx::Group& group : twin.groups) acts.push_back(group.sites.at(0).act);
  using enum ptx::Site::Act;
  CHECK(acts == std::vector{writes, writes, reads, reads, traps});
}

TEST_CASE("a parameter that GCC keeps in its frame still leads to pointers with one value") {
  const std::string body = R"(.local .align 8 .b8 space[16]; .reg .b64 %frame; cvta.local.u64 %frame, space;
    st.u64 [%frame+8], %a; ld.u64 %x0, [%frame+8]; ld.u64 %x1, [%x0+16]; ld.u64 %x2, [%x1];
    mad.lo.s64 %x3, %i, 4, %x2; st.u32 [%x3], 1;)";
  const ptx::Twin twin = twin_of({"// BEGIN PREAMBLE\n" + object_with(body)}).twins.at(0);
  REQUIRE(twin.roots.size() == 1);
  CHECK(twin.roots[0].source == ptx::Root::Source::loaded);
}

}  // namespace
}  // namespace cusleuth::test
