#include "core/checks/threads/lost_sums.hpp"

#include "core/base/text.hpp"
#include "tests/unit/catch.hpp"

namespace cusleuth {
namespace {

// The variable and the line of its update, for a construct on the first line. A bar ends a line.
std::string lost(std::string_view source) {
  const std::vector<std::string_view> parts = split(source, '|');
  const auto sum = lost_sum_in(std::vector<std::string>(parts.begin(), parts.end()), 1, source.starts_with('!'));
  return sum ? sum->update.variable + std::to_string(sum->line) : "";
}

TEST_CASE("a scalar that a parallel loop only updates is lost") {
  CHECK(lost("!$acc parallel loop|do i = 1, n|s = s + 2*sin(a(i))|end do") == "s3");
  CHECK(lost("!$acc parallel|!$acc loop|rows: do j = 1, n|do i = 1, n|m = max(m, a(i, j))|enddo|end do rows|!$acc end "
             "parallel") == "m5");
  CHECK(lost("!$acc parallel loop private(t)|do j = 1, n|t = 0|!$acc loop vector|do i = 1, n|t = t + 1|end do|d(j) = "
             "t|end do") == "t6");
  CHECK(lost("#pragma omp target teams distribute|for (int i = 0; i < n; i++)|  hits++;|hits = 0;") == "hits3");
}

TEST_CASE("other uses, clauses and loops in order lose nothing") {
  const char* source = GENERATE(
      "!$acc parallel loop &|!$acc reduction(+:s)|do i = 1, n|s = s + a(i)|end do",
      "!$acc parallel reduction(+:s)|!$acc loop gang|do i = 1, n|s = s + a(i)|end do|!$acc end parallel",
      "!$acc kernels loop|do i = 1, n|s = s + a(i)|end do", "!$acc parallel loop seq|do i = 1, n|s = s + a(i)|end do",
      "!$acc parallel loop|do j = 1, n|t = 0|!$acc loop|do i = 1, n|t = t + 1|end do|d(j) = t|end do",
      "!$acc parallel loop|do i = 1, n|!$acc atomic|s = s + a(i)|end do",
      "!$acc parallel loop|do i = 1, n|a(i) = a(i) + 1|end do|s = s + 1",
      "!$acc parallel loop|do 10 i = 1, n|a(i) = 0|10 continue|do k = 1, 2|s = s + 1|end do|end do",
      "!$acc parallel loop|do i = 1, n|#ifdef COUNT|s = s + 1|#endif|end do",
      "#pragma acc parallel loop|for (int i = 0; i < n; i++) {|double s = 0;|s += a[i];|}",
      "#pragma acc parallel loop|for (int i = 0; i < n; i++)|*total += a[i];", "", "!$acc parallel loop");
  CHECK(lost(source).empty());
}

}  // namespace
}  // namespace cusleuth
