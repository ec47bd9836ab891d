#include "core/state/vendor/driver_log.hpp"

#include "tests/unit/catch.hpp"

namespace cusleuth::test {
namespace {

using Causes = std::vector<std::string>;

constexpr std::int64_t at_08_18_25_500 = ((8 * 60 + 18) * 60 + 25) * 1000 + 500;

// As driver 580 has written it.
constexpr std::string_view wrong_architecture =
    "[08:18:25.428][7][CUDA][E] Error handling fatbinary, to get more information when using CUDA Driver APIs use the "
    "CU_JIT_ERROR_LOG_BUFFER and CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES parameters\n"
    "[08:18:25.431][7][CUDA][E] No device code available for GPU ISA 90\n"
    "[08:18:25.431][7][CUDA][E] Returning 209 (CUDA_ERROR_NO_BINARY_FOR_GPU) from cuLibraryGetKernel\n";

Causes causes_in(std::string_view log, std::int64_t now = at_08_18_25_500) {
  return driver::last_failure_in(log, 7, now).causes;
}

TEST_CASE("the driver's log gives a failure's causes, status and function") {
  const driver::LoggedFailure failure = driver::last_failure_in(wrong_architecture, 7, at_08_18_25_500);
  CHECK(failure.causes == Causes{"Error handling fatbinary", "No device code available for GPU ISA 90"});
  CHECK((failure.status == 209 && failure.function == "cuLibraryGetKernel"));
}

TEST_CASE("only the thread's last failure counts in the driver's log") {
  const std::string log = std::string(wrong_architecture) +
                          "[08:18:25.440][7][CUDA][W] A warning\n[08:18:25.440][7][CUDA][E] Ours\n"
                          "[08:18:25.441][77][CUDA][E] Another thread's\n";
  CHECK(causes_in(log) == Causes{"Ours"});
}

TEST_CASE("the driver's old lines are dropped, in any time zone") {
  constexpr std::int64_t minute = 60'000;
  CHECK(causes_in(wrong_architecture, at_08_18_25_500 + 1000).empty());
  CHECK(causes_in(wrong_architecture, at_08_18_25_500 - 345 * minute).size() == 2);
  CHECK(causes_in("[23:59:59.990][7][CUDA][E] Late", 24 * 60 * minute + 10) == Causes{"Late"});
}

TEST_CASE("lines of another form in the driver's log are passed over") {
  for (std::size_t length = 0; length <= std::string_view("[08:18:25.428][7][CUDA][E] ").size(); ++length) {
    CHECK(causes_in(wrong_architecture.substr(0, length)).empty());
  }
  CHECK(causes_in("[][][][]\n[xx:xx:xx.xxx][7][CUDA][E] No\n[08:18:25.428][-7][CUDA][E] No\nTruncated\n").empty());
}

}  // namespace
}  // namespace cusleuth::test
