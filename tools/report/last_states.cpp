#include "tools/report/last_states.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/paths.hpp"
#include "core/report/some_of.hpp"
#include "tools/report/words.hpp"

namespace cusleuth::merging {
namespace {

// --- Groups

Whereabouts whereabouts_of(const Process& process) {
  if (process.has_state()) return process.state->in;
  return process.has_finished() ? Whereabouts::finished : Whereabouts::unknown;
}

// A rank may have several processes. Each one with a state speaks, and else one that has not finished.
std::vector<const Process*> speakers_of(const Job& job) {
  if (!job.first().writer.rank) return job.processes;
  const auto weight = [](const Process* process) { return std::pair(process->has_state(), !process->has_finished()); };
  std::map<std::optional<std::uint64_t>, std::vector<const Process*>> by_rank;
  for (const Process* process : job.processes) {
    std::vector<const Process*>& own = by_rank[process->writer.rank];
    if (!own.empty() && !own.front()->has_state() && weight(process) >= weight(own.front())) own.clear();
    if (own.empty() || process->has_state()) own.push_back(process);
  }
  std::vector<const Process*> speakers;
  for (const auto& [rank, own] : by_rank) speakers.insert(speakers.end(), own.begin(), own.end());
  return speakers;
}

using GroupKey = std::tuple<Whereabouts, std::vector<std::string>, std::string, std::string>;

GroupKey group_key(const Process& process) {
  if (!process.has_state()) return {whereabouts_of(process), {}, "", ""};
  const State& state = *process.state;
  const Frame* site = process.state_stack->site_frame();
  // A signal finds each process that computes at another line.
  const bool is_by_procedure = state.in == Whereabouts::host && site != nullptr && !site->function.empty();
  return {state.in, state.names, state.call, is_by_procedure ? site->function : exact_place(site)};
}

void add_to_group(StateGroup& group, const Process& process) {
  const Writer& writer = process.writer;
  if (group.size++ == 0) group.example = writer;
  if (writer.rank) add_rank(group.ranks, *writer.rank);
  if (!writer.host.empty()) group.hosts.insert(writer.host);
  if (!process.has_state()) return;
  const State& state = *process.state;
  if (group.size == 1) {
    group.names = state.names;
    group.call = state.call;
    group.stack = *process.state_stack;
  }
  if (!state.signal.empty()) group.signals.insert(state.signal);
  if (!state.seconds) return;
  group.least_seconds = std::min(group.least_seconds.value_or(*state.seconds), *state.seconds);
  group.most_seconds = std::max(group.most_seconds, state.seconds);
}

// The speakers are in the order of their ranks.
StateGroup ranks_without_log(const std::vector<const Process*>& speakers, std::uint64_t ranks) {
  StateGroup group;
  group.in = Whereabouts::no_log;
  std::uint64_t next = 0;
  const auto add_up_to = [&](std::uint64_t end) {
    if (next >= end) return;
    group.ranks.emplace_back(next, end - 1);
    group.size += end - next;
  };
  for (const Process* speaker : speakers) {
    const std::uint64_t rank = std::min(speaker->writer.rank.value_or(0), ranks - 1);
    add_up_to(rank);
    next = rank + 1;
  }
  add_up_to(ranks);
  return group;
}

// Of many groups, the smallest are the news, and the largest shows where the rest are.
void choose_shown(std::vector<StateGroup>& groups) {
  constexpr std::size_t most_places = 6;
  const auto has_place = [](const StateGroup& group) { return group.has_state(); };
  const std::size_t places = std::ranges::count_if(groups, has_place);
  std::size_t place = 0;
  for (StateGroup& group : groups) {
    if (has_place(group)) ++place;
    group.is_shown = !has_place(group) || place < most_places || place == places;
  }
}

LastState last_state_of(const Job& job) {
  const std::vector<const Process*> speakers = speakers_of(job);
  std::map<GroupKey, StateGroup> by_key;
  for (const Process* process : speakers) {
    StateGroup& group = by_key[group_key(*process)];
    group.in = whereabouts_of(*process);
    add_to_group(group, *process);
  }
  LastState state{job.first().job, speakers.front()->writer.program, job.last_heard, {}};
  for (auto& [key, group] : by_key) state.groups.push_back(std::move(group));
  if (StateGroup absent = job.ranks() != 0 ? ranks_without_log(speakers, job.ranks()) : StateGroup{}; absent.size != 0)
    state.groups.push_back(std::move(absent));
  std::ranges::stable_sort(state.groups, {},
                           [](const StateGroup& group) { return std::tie(group.size, group.in, group.ranks); });
  choose_shown(state.groups);
  return state;
}

// --- Words

// "3,400"
std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

// A template's name can fill a screen.
std::string quoted_name(std::string_view name) {
  std::size_t length = 160;
  if (name.size() <= length) return fmt::format("`{}`", name);
  while (length > 0 && (name[length] & 0xc0) == 0x80) --length;
  return fmt::format("`{}...`", name.substr(0, length));
}

std::string who_is_in(const StateGroup& group, std::size_t most_runs) {
  if (group.ranks.empty())
    return group.size == 1 ? fmt::format("pid {}", group.example.pid) : counted(group.size, "process");
  const std::string list = rank_list(group.ranks, most_runs);
  return group.ranks.size() > most_runs ? fmt::format("{} ({} in all)", list, with_commas(group.size)) : list;
}

std::string kernels_of(const StateGroup& group) {
  if (group.names.empty()) return "a kernel";
  if (group.names.size() == 1) return "kernel " + quoted_name(group.names.front());
  std::vector<std::string> names;
  for (const std::string& name : group.names) names.push_back(quoted_name(name));
  return "one of the kernels " + some_of(names, 3);
}

std::string whereabouts_in_words(const StateGroup& group) {
  const Frame* site = group.stack.site_frame();
  switch (group.in) {
    case Whereabouts::kernel:
      return "in " + kernels_of(group);
    case Whereabouts::call:
      return group.call.empty() ? "in a call" : "in " + quoted_name(group.call);
    case Whereabouts::host:
      return site == nullptr || site->function.empty() ? "on the host"
                                                       : "on the host, in " + quoted_name(site->function);
    case Whereabouts::finished:
      return "finished";
    case Whereabouts::no_log:
      return "left no log";
    case Whereabouts::unknown:
      break;
  }
  return "left no state";
}

// Without a signal, the state is from --hang, and the wait went on.
std::string duration_of(const StateGroup& group) {
  if (!group.least_seconds || !group.most_seconds) return "";
  const std::string least = with_commas(*group.least_seconds);
  if (group.signals.empty()) return fmt::format(" for {} s or more", least);
  if (group.least_seconds == group.most_seconds) return fmt::format(" for {} s", least);
  return fmt::format(" for {} to {} s", least, with_commas(*group.most_seconds));
}

// Ranks that wait in two different calls of one routine are a common cause of a hang.
bool needs_its_line(const StateGroup& group, const std::vector<const StateGroup*>& shown) {
  return group.stack.site_frame() != nullptr && std::ranges::any_of(shown, [&](const StateGroup* other) {
           return other != &group && whereabouts_in_words(*other) == whereabouts_in_words(group) &&
                  exact_place(other->stack.site_frame()) != exact_place(group.stack.site_frame());
         });
}

}  // namespace

std::vector<LastState> last_states_of(const std::vector<Job>& jobs, const std::vector<MergedFault>& faults) {
  std::vector<LastState> states;
  for (const Job& job : jobs) {
    if (!job.was_run_again && std::ranges::any_of(job.processes, &Process::has_state))
      states.push_back(last_state_of(job));
  }
  if (states.empty()) return states;
  std::map<std::string, std::string_view> sources;
  for (const MergedFault& fault : faults) {
    if (!fault.example.source.empty())
      sources.try_emplace(exact_place(fault.example.stack.site_frame()), fault.example.source);
  }
  const bool has_several_jobs = std::ranges::count(jobs, false, &Job::was_run_again) > 1;
  for (LastState& state : states) {
    state.is_one_of_several = has_several_jobs;
    for (StateGroup& group : state.groups) {
      if (const Frame* site = group.stack.site_frame()) group.source = sources[exact_place(site)];
    }
  }
  return states;
}

std::string glance_at(const LastState& state) {
  constexpr std::size_t most_runs = 4;
  std::vector<const StateGroup*> shown;
  std::uint64_t others = 0;
  for (const StateGroup& group : state.groups) group.is_shown ? shown.push_back(&group) : void(others += group.size);
  std::vector<std::string> parts;
  for (const StateGroup* group : shown) {
    std::string part = fmt::format("{} {}", who_is_in(*group, most_runs), whereabouts_in_words(*group));
    if (needs_its_line(*group, shown)) part += " at " + position_of(*group->stack.site_frame());
    // The others have waited for as long as the first has kept them.
    if (parts.empty() || group->in == Whereabouts::kernel) part += duration_of(*group);
    parts.push_back(std::move(part));
  }
  if (others != 0) {
    parts.push_back(
        fmt::format("{} more in {}", with_commas(others), counted(state.groups.size() - shown.size(), "other place")));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string sentence_of(const StateGroup& group) {
  std::string text = who_is_in(group, most_runs_listed);
  if (!group.hosts.empty())
    text += " on " + (group.hosts.size() == 1 ? *group.hosts.begin() : with_commas(group.hosts.size()) + " nodes");
  text += ": " + whereabouts_in_words(group) + duration_of(group);
  if (group.in == Whereabouts::kernel && !group.call.empty()) text += ", waiting in " + quoted_name(group.call);
  if (group.in == Whereabouts::unknown) text += ", as after SIGKILL or a crash, or while still running";
  if (group.in == Whereabouts::no_log) text += ", as before the first use of a GPU";
  return group.signals.empty() ? text : fmt::format("{}; got {}", text, some_of(group.signals, 3));
}

std::string title_of(const LastState& state) {
  std::string title = "last state";
  if (!state.is_one_of_several) return title;
  if (!state.program.empty()) title += fmt::format(" of {}", base_name(state.program));
  return state.job.empty() ? title : fmt::format("{} in job {}", title, state.job);
}

}  // namespace cusleuth::merging
