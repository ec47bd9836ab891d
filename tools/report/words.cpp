#include "tools/report/words.hpp"

#include <fmt/format.h>

namespace cusleuth::merging {
namespace {

std::string share_of_ranks(const MergedFault& fault) {
  const std::size_t ranks = fault.ranks.size();
  if (ranks < fault.population) {
    return fmt::format(" ({} of {}{})", ranks, fault.is_population_exact ? "" : "at least ", fault.population);
  }
  return fault.is_population_exact && ranks > 1 ? fmt::format(" (all {})", ranks) : "";
}

}  // namespace

void add_rank(RankRuns& runs, std::uint64_t rank) {
  if (runs.empty() || rank - runs.back().second > 1) runs.emplace_back(rank, rank);
  runs.back().second = rank;
}

RankRuns runs_of(const std::vector<std::uint64_t>& ranks) {
  RankRuns runs;
  for (const std::uint64_t rank : ranks) add_rank(runs, rank);
  return runs;
}

std::string rank_list(const RankRuns& runs, std::size_t most_runs) {
  std::string text = runs.size() == 1 && runs.front().first == runs.front().second ? "rank " : "ranks ";
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (i == most_runs) return text + ",...";
    const auto [first, last] = runs[i];
    text += (i == 0 ? "" : ",") + (first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return text;
}

std::string spread_of(const MergedFault& fault) {
  std::string text = fault.stands_out() ? "only " : "";
  if (fault.ranks.empty()) {
    if (fault.processes >= fault.population) return text + counted(fault.processes, "process");
    return text + fmt::format("{} of {} processes", fault.processes, fault.population);
  }
  text += rank_list(runs_of(fault.ranks)) + share_of_ranks(fault);
  if (fault.without_rank != 0) text += fmt::format(" and {} without a rank", counted(fault.without_rank, "process"));
  return text;
}

std::string extent_of(const MergedFault& fault) {
  std::string text = spread_of(fault);
  if (fault.count > 1) text += fmt::format(", {} times", fault.count);
  if (fault.count > 1 && fault.leaked_bytes) {
    text += fmt::format(", {} in all", counted(*fault.leaked_bytes, "byte"));
    if (fault.leaked_blocks) text += ", in " + counted(*fault.leaked_blocks, "block");
  }
  return text;
}

std::string name_of(const Writer& writer) {
  std::string text = writer.rank ? fmt::format("rank {}, ", *writer.rank) : "";
  text += fmt::format("pid {}", writer.pid);
  return writer.host.empty() ? text : fmt::format("{} on {}", text, writer.host);
}

std::string exact_place(const Frame* frame) {
  if (frame == nullptr) return "";
  if (frame->file.empty()) return position_of(*frame);
  return fmt::format("{}:{}\n{}", frame->file, frame->line, frame->function);
}

std::string summary_of(const Report& report) {
  std::string text = fmt::format("{}, {}", counted(report.count_of(Severity::error), "error"),
                                 counted(report.count_of(Severity::warning), "warning"));
  if (const std::uint64_t notes = report.count_of(Severity::note)) text += ", " + counted(notes, "note");
  if (const std::uint64_t suppressed = suppressed_in(report.suppressions))
    text += fmt::format(", {} suppressed", suppressed);
  if (report.logs != 0) text += ", from " + counted(report.logs, "log");
  return report.is_complete() ? text : text + "; incomplete, since findings may be missing";
}

std::string sentence_of(const Notice& notice) {
  const std::string line = notice.line == 0 ? "" : fmt::format(":{}", notice.line);
  return fmt::format("{}{}: {}", notice.file == "-" ? "standard input" : notice.file, line, notice.text);
}

}  // namespace cusleuth::merging
