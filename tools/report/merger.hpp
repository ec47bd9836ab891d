#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tools/report/jobs.hpp"
#include "tools/report/keyless_logs.hpp"
#include "tools/report/processes.hpp"
#include "tools/report/report.hpp"

namespace cusleuth::merging {

// Orders stacks by their depth and then their source lines. Two that have the same lines are equal.
struct ByLines {
  bool operator()(const UserStack& one, const UserStack& other) const;
};

// Of the other stacks that led to a fault, those that have a line of the user's which no stack before them has.
std::vector<OtherCaller> callers_among(const UserStack& first, std::vector<const UserStack*> others);

// Findings with the same key are one fault. It keeps one of them, and of the others their processes and stacks.
class Merger {
 public:
  static constexpr std::size_t most_timelines = 64;

  explicit Merger(Suppressions suppressions = {}) : suppressions_(std::move(suppressions)) {}

  // A log and its totals have the same number. Files may come in any order.
  void add(std::size_t log, LogRecord record);

  [[nodiscard]] const Processes& processes() const { return processes_; }

  // Fills in all but the logs and the notices.
  void finish(Report& report) &&;

 private:
  // The records with one process and id. Without a `run`, several runs in one log may share both.
  struct Numbered {
    std::vector<std::size_t> faults;
    std::vector<std::uint64_t> counts;
    std::vector<const UserStack*> callers;
  };

  void take(std::size_t log, LoggedFinding finding);
  void take(std::size_t log, const LoggedCounts& counts);
  void take(std::size_t log, LoggedMemory use);
  void take(std::size_t log, LoggedCaller caller);
  void take(std::size_t log, const Start& start) { processes_.add(log, start); }
  void take(std::size_t log, const End& end) { processes_.add(log, end); }
  void take(std::size_t log, LoggedGpuUse use) { processes_.add(log, std::move(use)); }
  void take(std::size_t log, LoggedState state);
  void take(std::size_t /*log*/, Flaw /*flaw*/) {}
  const UserStack* kept(UserStack stack) { return &*stacks_.insert(std::move(stack)).first; }
  std::optional<std::size_t> match(const LoggedFinding& finding, const UserStack& stack);
  std::pair<std::size_t, bool> fault_for(const std::string& key, std::optional<std::size_t> suppressed_by);
  void add_caller(std::size_t index, std::size_t process, const UserStack& stack);
  void join_totals();
  void add_shared_gpus(const std::vector<Job>& jobs);
  void take_out_suppressed(Report& report);
  void count_processes();

  Suppressions suppressions_;
  Processes processes_;
  KeylessLogs keyless_logs_;
  std::unordered_map<std::string, std::size_t> fault_ids_;  // by key, and by the suppression that matches
  std::vector<MergedFault> faults_;
  std::vector<std::vector<std::size_t>> processes_by_fault_;
  std::set<UserStack, ByLines> stacks_;
  std::vector<std::vector<const UserStack*>> stacks_by_fault_;  // but for the example's
  std::map<std::pair<std::size_t, std::uint64_t>, Numbered> by_process_and_id_;
  std::set<std::size_t> known_by_callers_;  // faults whose logged findings are all suppressed
  std::vector<LoggedMemory> memory_;
  std::uint64_t memory_processes_ = 0;
};

}  // namespace cusleuth::merging
