// Which statements can end a kernel, and what leaves doubt that one of them did.
#include <fmt/format.h>

#include "core/rewriter/rewriter.hpp"
#include "tests/unit/catch.hpp"

namespace cusleuth::test {
namespace {

using StopKind = ptx::Stop::Kind;

const std::string nvccs = ".version 8.0\n.target sm_90\n.address_size 64\n";
const std::string gccs = "// BEGIN PREAMBLE\n" + nvccs + "// END PREAMBLE\n";

ptx::Stops stops_in(std::vector<std::string> objects) {
  const ptx::Program program(std::move(objects));
  REQUIRE(program.error().empty());
  return program.stops_of("k").value();
}

TEST_CASE("a stop is in doubt beside code that is unknown or can fail alike") {
  const auto with = [](const std::string& statement) {
    return stops_in({nvccs + ".extern .func elsewhere();\n.entry k() { .reg .b64 %r; " + statement + " trap; }"});
  };
  const ptx::Stops alone = with("");
  CHECK((alone.statements.size() == 1 && alone.is_complete && !alone.may_fail_alike && !alone.runtime_may_trap));
  CHECK_FALSE(with("call elsewhere;").is_complete);
  CHECK_FALSE(with("p: .callprototype _ (); call %r, p;").is_complete);
  CHECK(with("mbarrier.inval.b64 [%r];").may_fail_alike);
  CHECK(with("st.shared::cluster.u64 [%r], %r;").may_fail_alike);
  CHECK(with("cp.async.bulk.commit_group;").may_fail_alike);
}

TEST_CASE("exit is a stop only where its library traps") {
  const std::string kernel = gccs +
                             ".extern .func exit(.param .u32 a);\n"
                             ".entry k() { { .param .u32 a; st.param.u32 [a], 2; call exit, (a); trap; exit; } }";
  CHECK(stops_in({kernel, gccs + ".visible .func exit(.param .u32 a) { exit; }"}).statements.empty());
  const ptx::Stops stops = stops_in({kernel, gccs + ".visible .func exit(.param .u32 a) { trap; }"});
  REQUIRE(stops.statements.size() == 1);
  CHECK((stops.statements[0].kind == StopKind::exit && stops.statements[0].text == "2" && !stops.runtime_may_trap));
}

TEST_CASE("a routine of the user's is no stop, whatever its name") {
  CHECK(stops_in({nvccs + ".func abort() { ret; }\n.entry k() { call abort; }"}).statements.empty());
}

TEST_CASE("an assertion tells its text and place, unless two share the call") {
  const auto assertion = [](const std::string& letters, const std::string& more) {
    const ptx::Stops stops = stops_in(
        {fmt::format("{}.extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c);\n"
                     ".global .b8 $text[9999] = {{{}}}; .global .b8 $file[2] = {{102}};\n"
                     ".entry k() {{ .reg .b64 %r<2>; mov.u64 %r0, $text; mov.u64 %r1, $file; {}\n"
                     "{{ .param .b64 a; st.param.b64 [a], %r0; .param .b64 b; st.param.b64 [b], %r1; .param .b32 c;\n"
                     "st.param.b32 [c], 12; call __assertfail, (a, b, c); }} }}",
                     nvccs, letters, more)});
    REQUIRE(stops.statements.size() == 1);
    return stops.statements[0];
  };
  CHECK(assertion("110, 62, 48", "").text == "n>0");
  CHECK(assertion("110", "").frames == std::vector<ptx::SourceLine>{{"k", "f", 12}});
  CHECK(assertion("110", "mov.u64 %r0, $file;").text.empty());
  std::string letters = "120";
  for (int i = 0; i < 999; ++i) letters += ", 120";
  CHECK(assertion(letters, "").text == std::string(ptx::Stop::most_text_bytes, 'x') + "...");
}

}  // namespace
}  // namespace cusleuth::test
