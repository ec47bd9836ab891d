#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/report/suppress/suppressions.hpp"
#include "tools/report/records.hpp"

// What every format is written from.
namespace cusleuth::merging {

// Another stack that led to a fault.
struct OtherCaller {
  UserStack stack;
  std::vector<std::size_t> new_frames;  // those whose lines no stack before it has
};

struct MergedFault {
  LoggedFinding example;  // the lowest rank's
  std::vector<OtherCaller> callers;
  std::uint64_t count = 0;
  std::uint64_t processes = 0;
  std::vector<std::uint64_t> ranks;  // ascending
  std::uint64_t without_rank = 0;    // processes
  std::uint64_t population = 0;      // of ranks if it has any, else of its program's processes
  bool is_population_exact = false;  // the launcher gave the world's size
  std::vector<std::string> hosts;
  std::optional<std::uint64_t> leaked_bytes;  // over all processes
  std::optional<std::uint64_t> leaked_blocks;
  std::optional<std::size_t> suppressed_by;  // only while merging: a report has none of these

  // On one of several, or on at most an eighth.
  [[nodiscard]] bool stands_out() const {
    const std::uint64_t affected = ranks.empty() ? processes : ranks.size();
    return population > 1 && (affected == 1 || affected <= population / 8);
  }
};

// Something that was skipped, or is missing.
struct Notice {
  std::string file;
  std::uint64_t line = 0;  // 0 for the whole file
  std::string text;
  bool may_hide_findings = false;
  // The gravest finding that a mere doubt leaves open. It matters only to a report that would otherwise pass.
  std::optional<Severity> may_hide{};
};

// Consecutive ranks, by the first and the last of each run. A world may be far larger than its logs.
using RankRuns = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

// The processes of a job that were last in the same place.
struct StateGroup {
  Whereabouts in = Whereabouts::unknown;
  std::uint64_t size = 0;
  RankRuns ranks;
  Writer example;  // the lowest rank, whose stack this is
  std::set<std::string> hosts;
  std::vector<std::string> names;
  std::string call;
  std::optional<std::uint64_t> least_seconds;
  std::optional<std::uint64_t> most_seconds;
  std::set<std::string> signals;
  UserStack stack;
  std::string source;
  bool is_shown = true;  // at a glance

  [[nodiscard]] bool has_state() const {
    return in == Whereabouts::kernel || in == Whereabouts::call || in == Whereabouts::host;
  }
};

struct LastState {
  std::string job;
  std::string program;
  Microseconds time = 0;
  std::vector<StateGroup> groups;  // the smallest first
  bool is_one_of_several = false;  // the logs hold other jobs too
};

struct Report {
  std::vector<LastState> last_states;  // the latest job's first
  std::vector<MergedFault> faults;     // the gravest first, and of those the ones that stand out
  std::vector<LoggedMemory> memory;    // the highest peaks, the highest first
  std::uint64_t memory_processes = 0;
  std::uint64_t logs = 0;
  std::uint64_t processes = 0;
  std::vector<Notice> notices;
  std::vector<SuppressionUse> suppressions;  // one for each entry

  [[nodiscard]] std::uint64_t count_of(Severity severity) const {
    return std::ranges::count(faults, severity, [](const MergedFault& fault) { return fault.example.severity; });
  }

  [[nodiscard]] bool is_complete() const { return std::ranges::none_of(notices, &Notice::may_hide_findings); }
};

}  // namespace cusleuth::merging
