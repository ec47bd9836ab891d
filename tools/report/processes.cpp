#include "tools/report/processes.hpp"

#include <algorithm>
#include <utility>

namespace cusleuth::merging {
namespace {

void hear_of(Process& process, Microseconds time) {
  if (time == 0) return;
  process.first_heard = process.first_heard == 0 ? time : std::min(process.first_heard, time);
  process.last_heard = std::max(process.last_heard, time);
}

}  // namespace

std::size_t Processes::of(std::size_t log, const Writer& writer) {
  const Identity identity{writer.run.empty() ? log : 0, writer.pid, writer.rank, writer.host, writer.run};
  const auto [entry, is_new] = indices_.try_emplace(identity, all.size());
  if (is_new) {
    all.emplace_back().writer = writer;
    all.back().log = log;
  }
  // Some records say less about their process than others.
  Writer& known = all[entry->second].writer;
  if (known.program.empty()) known.program = writer.program;
  known.world_size = std::max(known.world_size, writer.world_size);
  return entry->second;
}

bool Processes::begins_new_log(std::size_t log, const Start& start) const {
  const auto history = histories_.find({log, start.log});
  return start.empty_since && (history == histories_.end() || !history->second.emptied.contains(*start.empty_since));
}

void Processes::add(std::size_t log, const Start& start) {
  History& history = histories_[{log, start.log}];
  if (start.empty_since && history.emptied.insert(*start.empty_since).second) {
    for (const std::size_t earlier : std::exchange(history.processes, {})) all[earlier].has_outlived_log = true;
  }
  const std::size_t index = of(log, start.writer);
  history.processes.push_back(index);
  history_of_process_[index] = &history;

  Process& process = all[index];
  process.log = log;
  process.has_restarted |= process.started && process.started != start.time;
  process.started = std::max(process.started.value_or(0), start.time);
  process.job = start.job;
  process.ranks_on_node = start.ranks_on_node;
  hear_of(process, start.time);

  LogTotals& file = totals[log];
  file.has_start = true;
  file.last_emptied = std::max(file.last_emptied, start.empty_since.value_or(0));
}

void Processes::add(std::size_t log, const End& end) {
  const std::size_t index = of(log, end.writer);
  Process& process = all[index];
  process.log = log;
  if (!process.end || process.end->time <= end.time) process.end = end;
  hear_of(process, end.time);
  // It was still running when the log was emptied, so it is of the new run too.
  if (std::exchange(process.has_outlived_log, false) && history_of_process_.contains(index)) {
    history_of_process_[index]->processes.push_back(index);
  }
}

void Processes::add(std::size_t log, LoggedGpuUse use) {
  Process& process = all[of(log, use.writer)];
  hear_of(process, use.time);
  const auto is_same = [&](const GpuUse& known) { return known.number == use.number && known.is_work == use.is_work; };
  // Without its UUID, a GPU cannot be told from another process's.
  if (use.visible[use.number].uuid.empty() || std::ranges::any_of(process.gpus, is_same)) return;
  const std::vector<LoggedGpu>* visible = &*gpu_lists_.insert(std::move(use.visible)).first;
  process.gpus.push_back({visible, use.number, use.is_work, use.time, std::move(use.interface)});
}

void Processes::add(std::size_t log, const Writer& writer, State state, const UserStack* stack) {
  Process& process = all[of(log, writer)];
  hear_of(process, state.time);
  // A record that withdraws a state has no time of its own.
  if (process.state && state.time == 0) state.time = process.state->time;
  if (process.state && process.state->time > state.time) return;
  process.state = std::move(state);
  process.state_stack = stack;
}

}  // namespace cusleuth::merging
