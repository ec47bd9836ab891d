#include "tools/report/merger.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>
#include <utility>

#include "core/report/rules.hpp"
#include "tools/report/last_states.hpp"
#include "tools/report/shared_gpus.hpp"

namespace cusleuth::merging {
namespace {

constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

void add_to(std::uint64_t& sum, std::uint64_t more) { sum += std::min(more, largest - sum); }

void add_to(std::optional<std::uint64_t>& sum, std::optional<std::uint64_t> more) {
  if (!more) return;
  if (!sum) sum = 0;
  add_to(*sum, *more);
}

template <typename Item>
void sort_without_repeats(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// Orders processes, so that the report does not depend on the order of the files.
auto precedence(const Writer& writer) {
  return std::tuple(writer.rank.value_or(largest), std::string_view(writer.host), writer.pid,
                    std::string_view(writer.run));
}

bool is_better_example(const LoggedFinding& one, const LoggedFinding& other) {
  // The graver, should a key ever stand for two severities.
  if (one.severity != other.severity) return one.severity > other.severity;
  return precedence(one.writer) < precedence(other.writer);
}

// Orders faults. Within a process the cause comes first, so the order of its findings is kept.
auto precedence(const MergedFault& fault) {
  return std::tuple(-static_cast<int>(fault.example.severity), !fault.stands_out(), precedence(fault.example.writer),
                    fault.example.id);
}

}  // namespace

void Merger::add(std::size_t log, LogRecord record) {
  std::visit([&](auto& content) { take(log, std::move(content)); }, record);
}

std::optional<std::size_t> Merger::match(const LoggedFinding& finding, const UserStack& stack) {
  if (suppressions_.entries().empty()) return std::nullopt;
  const std::vector<VariableName> variables = variable_names(finding.body.variables);
  return suppressions_.match(Candidate{finding.rule.c_str(), finding.body.api, variables, stack});
}

// Gives its index, and whether it is new.
std::pair<std::size_t, bool> Merger::fault_for(const std::string& key, std::optional<std::size_t> suppressed_by) {
  const std::string entry_number = suppressed_by ? std::to_string(*suppressed_by) : "";
  const auto [entry, is_new] = fault_ids_.try_emplace(entry_number + ' ' + key, faults_.size());
  if (is_new) {
    faults_.emplace_back().suppressed_by = suppressed_by;
    processes_by_fault_.emplace_back();
    stacks_by_fault_.emplace_back();
  }
  return {entry->second, is_new};
}

void Merger::take(std::size_t log, LoggedFinding finding) {
  const std::size_t process = processes_.of(log, finding.writer);
  if (finding.key.empty()) keyless_logs_.migrate(finding, process);
  const auto [index, is_new] = fault_for(finding.key, match(finding, finding.stack));
  if (finding.id) {
    std::vector<std::size_t>& numbered = by_process_and_id_[{process, *finding.id}].faults;
    // A copy of its log has been read.
    if (!finding.writer.run.empty() && !numbered.empty() && numbered.back() == index) return;
    numbered.push_back(index);
  }
  ++processes_.all[process].findings;
  processes_.all[process].has_error |= finding.severity == Severity::error;
  processes_.all[process].ran_out_of_memory |= finding.rule == cusleuth::name_of(Rule::out_of_memory);
  std::vector<std::size_t>& processes = processes_by_fault_[index];
  if (processes.empty() || processes.back() != process) processes.push_back(process);

  MergedFault& fault = faults_[index];
  add_to(fault.count, 1);
  add_to(fault.leaked_bytes, finding.leaked_bytes);
  add_to(fault.leaked_blocks, finding.leaked_blocks);
  if (is_new || is_better_example(finding, fault.example)) std::swap(fault.example, finding);
  if (!is_new) stacks_by_fault_[index].push_back(kept(std::move(finding.stack)));
}

void Merger::take(std::size_t log, const LoggedCounts& counts) {
  const std::size_t process = processes_.of(log, counts.writer);
  processes_.totals[log].has_counts = true;
  for (const auto& [id, count] : counts.repeats) by_process_and_id_[{process, id}].counts.push_back(count);
}

void Merger::take(std::size_t log, LoggedCaller caller) {
  by_process_and_id_[{processes_.of(log, caller.writer), caller.id}].callers.push_back(kept(std::move(caller.stack)));
}

void Merger::take(std::size_t log, LoggedState state) {
  processes_.add(log, state.writer, std::move(state.state), kept(std::move(state.stack)));
}

void Merger::take(std::size_t log, LoggedMemory use) {
  const std::size_t process = processes_.of(log, use.writer);
  processes_.totals[log].has_memory = true;
  if (std::exchange(processes_.all[process].has_memory, true) && !use.writer.run.empty()) return;
  ++memory_processes_;
  const auto comes_first = [](const LoggedMemory& one, const LoggedMemory& other) {
    return one.peak != other.peak ? one.peak > other.peak : precedence(one.writer) < precedence(other.writer);
  };
  const auto place = std::upper_bound(memory_.begin(), memory_.end(), use, comes_first);
  memory_.insert(place, std::move(use));
  if (memory_.size() > most_timelines) memory_.pop_back();
}

// An entry may take only some of a fault's stacks. One that it leaves is reported, though the logged finding is not.
void Merger::add_caller(std::size_t index, std::size_t process, const UserStack& stack) {
  if (match(faults_[index].example, stack)) return;
  if (!faults_[index].suppressed_by) return stacks_by_fault_[index].push_back(&stack);
  LoggedFinding finding = faults_[index].example;
  finding.writer = processes_.all[process].writer;
  finding.stack = stack;
  finding.body.details.emplace_back("the values shown are those of a suppressed call here");
  const auto [shown, is_new] = fault_for(finding.key, std::nullopt);
  if (is_new) known_by_callers_.insert(shown);
  MergedFault& fault = faults_[shown];
  add_to(fault.count, 1);
  processes_by_fault_[shown].push_back(process);
  stacks_by_fault_[shown].push_back(&stack);
  if (is_new || (known_by_callers_.contains(shown) && is_better_example(finding, fault.example))) {
    fault.example = std::move(finding);
  }
}

// Gives each fault what the totals say of its findings.
void Merger::join_totals() {
  for (const auto& [key, numbered] : by_process_and_id_) {
    const auto& [faults, counts, callers] = numbered;
    if (faults.empty()) continue;
    // A count includes the finding itself. If there are more counts than findings, the latest hold.
    const std::size_t pairs = std::min(faults.size(), counts.size());
    for (std::size_t i = 1; i <= pairs; ++i) {
      add_to(faults_[faults[faults.size() - i]].count, counts[counts.size() - i] - 1);
    }
    // The totals may have been read twice.
    std::set<const UserStack*> added;
    for (const UserStack* stack : callers) {
      if (added.insert(stack).second) add_caller(faults.back(), key.first, *stack);
    }
  }
}

void Merger::add_shared_gpus(const std::vector<Job>& jobs) {
  std::optional<SharedGpus> shared = find_shared_gpus(jobs);
  if (!shared) return;
  const std::size_t index = fault_for(shared->finding.key, match(shared->finding, shared->finding.stack)).first;
  for (const Process* process : shared->processes)
    processes_by_fault_[index].push_back(process - processes_.all.data());
  faults_[index].example = std::move(shared->finding);
  faults_[index].count = 1;
}

void Merger::count_processes() {
  std::uint64_t highest_rank = 0;
  std::map<std::string_view, std::uint64_t> unranked_by_program;
  for (const Process& process : processes_.all) {
    if (!process.counts()) continue;
    const Writer& writer = process.writer;
    highest_rank = std::max(highest_rank, writer.rank.value_or(0));
    if (!writer.rank) ++unranked_by_program[writer.program];
  }
  for (std::size_t i = 0; i < faults_.size(); ++i) {
    MergedFault& fault = faults_[i];
    sort_without_repeats(processes_by_fault_[i]);
    fault.processes = processes_by_fault_[i].size();
    std::uint64_t world_size = 0;
    std::set<std::string_view> hosts;
    std::set<std::string_view> programs;
    for (const std::size_t process : processes_by_fault_[i]) {
      const Writer& writer = processes_.all[process].writer;
      if (writer.rank) fault.ranks.push_back(*writer.rank);
      if (!writer.rank) ++fault.without_rank;
      if (!writer.host.empty()) hosts.insert(writer.host);
      programs.insert(writer.program);
      world_size = std::max(world_size, writer.world_size.value_or(0));
    }
    sort_without_repeats(fault.ranks);
    fault.hosts.assign(hosts.begin(), hosts.end());
    if (fault.ranks.empty()) {
      for (const std::string_view program : programs) fault.population += unranked_by_program[program];
    } else {
      // A rank that uses no GPU leaves no log, but the ranks below the highest must have been there.
      fault.is_population_exact = world_size > fault.ranks.back();
      fault.population = fault.is_population_exact ? world_size : std::min(highest_rank, largest - 1) + 1;
    }
  }
}

void Merger::take_out_suppressed(Report& report) {
  const auto is_leak = [](const MergedFault& fault) { return fault.example.rule == cusleuth::name_of(Rule::leak); };
  report.suppressions = suppressions_.uses(std::ranges::any_of(faults_, is_leak));
  for (const MergedFault& fault : faults_) {
    if (!fault.suppressed_by) continue;
    ++report.suppressions[*fault.suppressed_by].findings;
    add_to(report.suppressions[*fault.suppressed_by].times, fault.count);
  }
  std::erase_if(faults_, [](const MergedFault& fault) { return fault.suppressed_by.has_value(); });
}

void Merger::finish(Report& report) && {
  join_totals();
  const std::vector<Job> jobs = jobs_among(processes_);
  add_shared_gpus(jobs);
  for (std::size_t i = 0; i < faults_.size(); ++i) {
    faults_[i].callers = callers_among(faults_[i].example.stack, std::move(stacks_by_fault_[i]));
  }
  count_processes();
  report.last_states = last_states_of(jobs, faults_);
  take_out_suppressed(report);
  std::ranges::stable_sort(faults_, {}, [](const MergedFault& fault) { return precedence(fault); });
  report.faults = std::move(faults_);
  report.memory = std::move(memory_);
  report.memory_processes = memory_processes_;
  report.processes = std::ranges::count_if(processes_.all, &Process::counts);
}

}  // namespace cusleuth::merging
