#include "tools/report/jobs.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <string_view>
#include <tuple>

namespace cusleuth::merging {
namespace {

using ProcessSpan = std::span<const Process* const>;

void add_job(std::vector<Job>& jobs, ProcessSpan processes) {
  Job& job = jobs.emplace_back(Job{{processes.begin(), processes.end()}});
  for (const Process* process : processes) job.last_heard = std::max(job.last_heard, process->last_heard);
}

// Of the processes after `earlier` and up to `later`, the one that started after the longest pause.
std::size_t after_longest_pause(ProcessSpan processes, std::size_t earlier, std::size_t later) {
  const auto pause_before = [&](std::size_t i) { return processes[i]->first_heard - processes[i - 1]->first_heard; };
  std::size_t found = later;
  for (std::size_t i = later; i > earlier; --i) {
    if (pause_before(i) > pause_before(found)) found = i;
  }
  return found;
}

// A new job has begun when a rank starts again after its end, or when any starts long after all have ended.
// Its first process need not be that one, since the earlier job's logs may lack some ranks.
void split_ranks(std::vector<Job>& jobs, ProcessSpan processes) {
  constexpr Microseconds long_pause = 60'000'000;
  const bool is_named = !processes.front()->job.empty();
  // The ranks of one launch may each run a script of several programs, or of one program several times. But a job
  // that was killed and queued again keeps its name.
  const bool is_launch = is_named && processes.front()->writer.world_size > 1;
  std::map<std::pair<std::optional<std::uint64_t>, std::string_view>, std::size_t> latest;
  std::size_t begin = 0;
  std::size_t after_last_unended = 0;
  Microseconds last_heard = 0;
  for (std::size_t i = 0; i < processes.size(); ++i) {
    const Process& process = *processes[i];
    const std::string_view program = is_named ? std::string_view(process.writer.program) : "";
    const auto [entry, is_new] = latest.try_emplace({process.writer.rank, program}, i);
    const std::size_t earlier = std::exchange(entry->second, i);
    std::size_t next = begin;
    if (!is_named && after_last_unended <= begin && process.first_heard - last_heard > long_pause) {
      next = i;
    } else if (!is_new && earlier >= begin && processes[earlier]->last_heard <= process.first_heard &&
               !(is_launch && processes[earlier]->has_finished())) {
      next = after_longest_pause(processes, earlier, i);
    }
    if (next != begin) add_job(jobs, processes.subspan(begin, next - begin));
    begin = next;
    last_heard = std::max(last_heard, process.last_heard);
    if (!process.end) after_last_unended = i + 1;
  }
  add_job(jobs, processes.subspan(begin));
}

void split_unranked(std::vector<Job>& jobs, ProcessSpan processes) {
  std::size_t begin = 0;
  Microseconds last_heard = 0;
  for (std::size_t i = 0; i < processes.size(); ++i) {
    if (i != 0 && processes[i]->first_heard > last_heard) {
      add_job(jobs, processes.subspan(begin, i - begin));
      begin = i;
    }
    last_heard = std::max(last_heard, processes[i]->last_heard);
  }
  add_job(jobs, processes.subspan(begin));
}

void mark_those_run_again(std::vector<Job>& jobs) {
  std::map<std::pair<std::size_t, std::string_view>, Microseconds> latest;  // by log and program
  const auto latest_start = [&](const Process* process) -> Microseconds& {
    return latest[{process->log, process->writer.program}];
  };
  for (const Job& job : jobs) {
    for (const Process* process : job.processes)
      latest_start(process) = std::max(latest_start(process), job.first().first_heard);
  }
  for (Job& job : jobs) {
    job.was_run_again = std::ranges::any_of(
        job.processes, [&](const Process* process) { return latest_start(process) > job.last_heard; });
  }
}

// It does not depend on the order of the files.
auto order_of_start(const Process* process) {
  return std::tie(process->first_heard, process->writer.rank, process->writer.host, process->writer.pid,
                  process->writer.run);
}

}  // namespace

std::uint64_t Job::ranks() const {
  std::uint64_t count = first().writer.rank ? first().writer.world_size.value_or(0) : 0;
  for (const Process* process : processes) {
    if (const auto rank = process->writer.rank)
      count = std::max(count, std::min(*rank, std::numeric_limits<std::uint64_t>::max() - 1) + 1);
  }
  return count;
}

std::vector<Job> jobs_among(const Processes& processes) {
  std::map<std::tuple<bool, std::string_view, std::optional<std::uint64_t>>, std::vector<const Process*>> alike;
  for (const Process& process : processes.all) {
    if (process.counts() && (process.started || process.state || process.end))
      alike[{process.writer.rank.has_value(), process.job, process.writer.world_size}].push_back(&process);
  }
  std::vector<Job> jobs;
  for (auto& [key, members] : alike) {
    std::ranges::sort(members, {}, order_of_start);
    std::get<bool>(key) ? split_ranks(jobs, members) : split_unranked(jobs, members);
  }
  mark_those_run_again(jobs);
  std::ranges::sort(jobs, std::ranges::greater(), [](const Job& job) { return order_of_start(&job.first()); });
  return jobs;
}

}  // namespace cusleuth::merging
