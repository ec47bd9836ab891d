#pragma once

#include <array>
#include <cstdint>
#include <string>

// The kernel that looks for NaNs and infinities in a library call's operands. Each row of its grid does one job, and
// each block there one stretch of it.
namespace cusleuth::nans {

constexpr const char* scan_symbol = "cusleuth_scan";

// A Footprint, counted in reals.
struct ScanJob {
  std::uint64_t start = 0;
  std::uint64_t count = 0;
  std::uint64_t stretch = 0;
  std::uint64_t column = 0;  // its length
  std::uint64_t columns = 0;
  std::uint64_t pitch = 0;  // these two in bytes
  std::uint64_t plane_pitch = 0;
  std::int64_t above = 0;
  std::int64_t below = 0;
  std::uint32_t real_bytes = 0;
  std::uint32_t reals_in_element = 0;
};

// A block's result is the address of its first such value, plus one of these.
enum ScanResult : std::uint64_t { scan_pending, scan_finite, scan_infinity, scan_nan, scan_results };

struct ScanArgument {
  std::uint64_t results = 0;  // row by row
  std::array<ScanJob, 8> jobs;
};

std::string scan_ptx();

}  // namespace cusleuth::nans
