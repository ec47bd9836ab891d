#include "core/symbols/variables/assignment.hpp"

#include "tests/unit/catch.hpp"

namespace cusleuth::variables {
namespace {

Assignment read(std::string_view statement) { return assignment_in(statement).value_or(Assignment{"none"}); }

TEST_CASE("an assignment's variable has no subscripts, and no condition before it") {
  CHECK(read("if (wet(i) == 1) grid%flux(i, j) = 0").variable == "grid%flux");
  CHECK(read("  cell->depth[i][j] += 2;").variable == "cell->depth");
  CHECK(read("flux(i) = 0").has_subscripts);
  CHECK(!read("if (a(i) > most) most = a(i)").has_subscripts);
  for (const char* other : {"", "=", "call fill(n=3)", "return a == b;", "!$acc loop"})
    CHECK(read(other).variable == "none");
}

TEST_CASE("an update has its own element on the right") {
  CHECK(read("d(j) = d(j) + c(i, j)").combiner == "+");
  CHECK(read("product = a(i)*product").combiner == "*");
  CHECK(read("m = fmax(m, x[i]);").combiner == "max");
  CHECK(read("hits[k]++;").combiner == "+");
  CHECK(read("sum -= x;").combiner == "+");
  CHECK(!read("d(j) = d(j - 1) + dd(j)").is_update);
  CHECK(!read("s = sum(a) + grid%s").is_update);
}

TEST_CASE("a reduction clause is an update, and a C loop may set an outer index") {
  const Assignment clause = read("!$acc loop vector reduction(max: most, least)");
  CHECK((clause.variable == "most" && clause.combiner == "max" && clause.is_reduction));
  CHECK(read("for (int i = 0; i < n; i++) for (j = 0; j < 4; j++) c[i][j] = 1;").loop_index == "j");
  CHECK(read("for (int j = 0; j < 4; j++) c[j] = 1;").loop_index.empty());
}

}  // namespace
}  // namespace cusleuth::variables
