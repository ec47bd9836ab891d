#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace cusleuth {

enum class FailOn : std::uint8_t { error, warning, never };
enum class OnError : std::uint8_t { go_on, refuse, abort, trap };
enum class Summary : std::uint8_t { findings, always, never };
enum class Toggle : std::uint8_t { on, off };
enum class TracerChoice : std::uint8_t { automatic, cupti, sanitizer, off };

struct DeepChecks {
  bool races = false;
  bool unwritten = false;
  bool stale = false;
  bool redzones = false;
  bool kernels = false;
  bool nans = false;
  bool threads = false;
  bool every_launch = false;  // otherwise only those get a twin that `threads` samples

  [[nodiscard]] bool any() const { return races || unwritten || stale || redzones || kernels; }
};

// core/base/options/table.cpp declares the flag and the variable of each.
struct Options {
  std::string json;  // file names are absolute, and their % sequences are not yet expanded
  std::string log;
  std::vector<std::string> suppressions;
  bool print_suppressions = false;
  bool leaks = false;
  bool stats = false;
  std::vector<std::string> trace;  // globs over function names; none without --trace
  FailOn fail_on = FailOn::error;
  OnError on_error = OnError::go_on;
  int error_exitcode = 0;
  Summary summary = Summary::findings;
  TracerChoice tracer = TracerChoice::automatic;
  DeepChecks deep;
  std::string record;
  std::string against;
  double tolerance = 0;               // or 0, for that of each precision
  std::chrono::milliseconds hang{0};  // 0 without --hang
  bool sync = false;
  bool batch_entries = false;
  Toggle host_heap = Toggle::on;
  Toggle host_access = Toggle::on;
  Toggle mpi = Toggle::on;
};

}  // namespace cusleuth
