#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "tools/report/records.hpp"

namespace cusleuth::merging {

struct GpuUse {
  const std::vector<LoggedGpu>* visible;
  std::size_t number;
  bool is_work;
  Microseconds time;
  std::string interface;

  [[nodiscard]] const LoggedGpu& gpu() const { return (*visible)[number]; }
};

struct Process {
  Writer writer;
  std::size_t log = 0;  // of its totals, or else of its first finding
  std::uint64_t findings = 0;
  bool has_error = false;
  bool has_memory = false;
  std::optional<Microseconds> started;  // the last time; it starts again if an exec fails
  bool has_restarted = false;
  std::optional<End> end;
  bool has_outlived_log = false;  // its log was removed or emptied, and a later run has taken its place
  bool ran_out_of_memory = false;

  // The times of its earliest and its latest record in the totals.
  Microseconds first_heard = 0;
  Microseconds last_heard = 0;

  std::string job;
  std::optional<std::uint64_t> ranks_on_node;
  std::vector<GpuUse> gpus;
  std::optional<State> state;  // the last
  const UserStack* state_stack = nullptr;

  [[nodiscard]] bool has_ended() const { return end && !(has_restarted && end->time < started); }
  [[nodiscard]] bool has_finished() const { return end && has_ended() && end->signal().empty(); }  // by itself
  [[nodiscard]] bool has_state() const { return state && state->in != Whereabouts::unknown; }
  [[nodiscard]] bool counts() const { return !has_outlived_log || findings != 0; }
};

// What the totals of one log hold.
struct LogTotals {
  Microseconds last_emptied = 0;
  bool has_start = false;
  bool has_counts = false;
  bool has_memory = false;
};

// The processes that wrote the records, and what each said of its start and end.
class Processes {
 public:
  // Gives the process's index.
  std::size_t of(std::size_t log, const Writer& writer);

  // Whether this is the first process to have found its log new, or newly emptied.
  [[nodiscard]] bool begins_new_log(std::size_t log, const Start& start) const;

  // In the order of their file.
  void add(std::size_t log, const Start& start);
  void add(std::size_t log, const End& end);
  void add(std::size_t log, LoggedGpuUse use);
  // The stack must last as long as this.
  void add(std::size_t log, const Writer& writer, State state, const UserStack* stack);

  std::vector<Process> all;
  std::map<std::size_t, LogTotals> totals;  // by log

 private:
  // One log's, in a file of totals that may have been put together from several.
  struct History {
    std::set<Microseconds> emptied;
    std::vector<std::size_t> processes;  // since the last of those times
  };

  // Nodes and containers use the same pids. Without a `run`, only the log tells them apart.
  using Identity = std::tuple<std::size_t, std::uint64_t, std::optional<std::uint64_t>, std::string, std::string>;

  std::map<Identity, std::size_t> indices_;
  std::set<std::vector<LoggedGpu>> gpu_lists_;  // a node's processes mostly have the same
  std::map<std::pair<std::size_t, std::string>, History> histories_;
  std::map<std::size_t, History*> history_of_process_;
};

}  // namespace cusleuth::merging
