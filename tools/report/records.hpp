#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/report/finding.hpp"
#include "core/report/frames.hpp"

// What the lines of a log hold.
namespace cusleuth::merging {

using Microseconds = std::int64_t;  // of Unix time

// The process that wrote a line.
struct Writer {
  std::uint64_t pid = 0;
  std::string host;
  std::string program;
  std::optional<std::uint64_t> rank;
  std::optional<std::uint64_t> world_size;
  std::string run;  // empty in logs from before processes recorded their start
};

struct LoggedSite {
  std::string label;
  UserStack stack;
};

struct LoggedFinding {
  Writer writer;
  std::optional<std::uint64_t> id;
  std::optional<std::uint64_t> time;
  std::string key;
  std::string rule;  // a later release may have more rules than this one
  Severity severity = Severity::error;
  Finding body;  // without its rule, sites and stack, which only its own process could resolve
  std::vector<LoggedSite> sites;
  UserStack stack;
  std::string source;
  std::string suppression;
  std::optional<std::uint64_t> leaked_bytes;
  std::optional<std::uint64_t> leaked_blocks;
};

struct LoggedCounts {
  Writer writer;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> repeats;  // a finding's id, and its count
};

struct Start {
  Writer writer;
  Microseconds time = 0;
  std::string log;
  std::optional<Microseconds> empty_since;
  std::string job;
  std::optional<std::uint64_t> ranks_on_node;
};

struct End {
  Writer writer;
  Microseconds time = 0;
  std::uint64_t findings = 0;
  std::uint64_t lost = 0;
  std::uint64_t errors = 0;
  std::string incomplete;

  // The signal that ended the process, or nothing.
  [[nodiscard]] std::string_view signal() const {
    constexpr std::string_view words = "it was ended by ";
    return incomplete.starts_with(words) ? std::string_view(incomplete).substr(words.size()) : "";
  }
};

struct LoggedGpu {
  std::string uuid;
  std::string name;
  std::string bus_id;
  std::uint64_t memory = 0;

  bool operator<(const LoggedGpu& other) const {
    return std::tie(uuid, name, bus_id, memory) < std::tie(other.uuid, other.name, other.bus_id, other.memory);
  }
};

// A process's first allocation on a GPU, or its first work there.
struct LoggedGpuUse {
  Writer writer;
  Microseconds time = 0;
  std::vector<LoggedGpu> visible;
  std::size_t number = 0;  // among those
  bool is_work = false;
  std::string interface;
};

// A process's own record can give the first four. Of two groups of one size, the earlier is more likely the cause.
enum class Whereabouts : std::uint8_t { kernel, host, unknown, call, finished, no_log };

// Where a process was when a signal came, or when a wait had outlasted --hang.
struct State {
  Microseconds time = 0;
  Whereabouts in = Whereabouts::unknown;
  std::vector<std::string> names;  // of the kernels that may be running
  std::string call;
  std::optional<std::uint64_t> seconds;
  std::string signal;
};

struct LoggedState {
  Writer writer;
  State state;
  UserStack stack;
};

// A later stack of the finding `id`.
struct LoggedCaller {
  Writer writer;
  std::uint64_t id = 0;
  UserStack stack;
};

struct LoggedMemorySite {
  std::string api;
  std::string function;
  std::string file;
  int line = 0;
  std::uint64_t peak = 0;
};

struct LoggedSample {
  double seconds = 0;
  std::vector<std::uint64_t> bytes;  // by site; those left off hold nothing
};

struct LoggedMemory {
  Writer writer;
  std::uint64_t peak = 0;
  std::vector<LoggedMemorySite> sites;
  std::vector<LoggedSample> samples;
};

// Why a line, or a part of one, was skipped. From cut_short on, a finding may have gone with it.
enum class Flaw : std::uint8_t {
  foreign,
  unknown_record,
  cut_short,
  wrapped,
  newer_schema,
  malformed,
  too_long,
  too_deep
};

using LogRecord =
    std::variant<Flaw, LoggedFinding, LoggedCounts, LoggedMemory, Start, End, LoggedCaller, LoggedGpuUse, LoggedState>;

}  // namespace cusleuth::merging
