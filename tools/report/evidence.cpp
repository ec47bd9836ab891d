#include "tools/report/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "tools/report/words.hpp"

namespace cusleuth::merging {
namespace {

// A log's files. Each may be missing.
struct LogFiles {
  const Input* findings = nullptr;
  const Input* totals = nullptr;
  const Input* loss_mark = nullptr;
  LogTotals said;

  [[nodiscard]] std::string path() const {
    if (findings != nullptr) return findings->path;
    if (totals != nullptr) return totals->path.substr(0, totals->path.size() - totals_suffix.size());
    return loss_mark->path.substr(0, loss_mark->path.size() - lost_suffix.size());
  }

  // Before processes recorded their start, a clean one left only its memory, and only with --stats.
  [[nodiscard]] bool totals_allow_empty_log() const { return said.has_start || (said.has_memory && !said.has_counts); }

  [[nodiscard]] bool is_evidence() const {
    return (findings != nullptr && findings->content == Content::records) || totals_allow_empty_log();
  }
};

class Audit {
 public:
  Audit(const Inputs& inputs, const Processes& processes, std::vector<Notice>& notices)
      : logs_(inputs.logs), processes_(processes), notices_(notices) {
    for (const Input& file : inputs.files)
      (file.is_totals() ? logs_[file.log].totals : logs_[file.log].findings) = &file;
    for (const Input& mark : inputs.loss_marks) logs_[mark.log].loss_mark = &mark;
    for (const auto& [log, said] : processes.totals) logs_[log].said = said;
  }

  void check_files() {
    for (const LogFiles& log : logs_) {
      if (log.findings != nullptr && log.findings->content == Content::nothing) check_empty(log);
      if (log.totals != nullptr && log.totals->content == Content::nothing) {
        missing(log.totals->path, "is empty, so its process could write nothing, as on a full disk");
      }
      if (log.loss_mark != nullptr && log.loss_mark->changed >= log.said.last_emptied) {
        missing(log.loss_mark->path, "says that a write to the log or its totals failed; remove it with the log");
      }
    }
  }

  void check_processes(bool allows_killed) {
    const bool has_error = std::ranges::any_of(processes_.all, &Process::has_error);
    std::vector<bool> lacks_totals(logs_.size());
    check_signals(allows_killed);
    for (const Process& process : processes_.all) {
      if (!process.counts() || process.writer.run.empty()) continue;
      const std::string path = logs_[process.log].path();
      if (process.end) check_end(process, path, has_error);
      if (process.has_ended()) continue;
      if (process.started) {
        doubt(path,
              fmt::format("{} did not end: it was killed, crashed, or is still running", name_of(process.writer)));
        if (allows_killed) notices_.back().may_hide.reset();
      } else if (!lacks_totals[process.log]) {
        lacks_totals[process.log] = true;
        doubt(path, fmt::format("came without the totals that show it to be whole; keep a log's {} file beside it",
                                totals_suffix));
      }
    }
  }

  void check_folder(const NamedFolder& folder) {
    if (std::ranges::any_of(folder.logs, [&](std::size_t log) { return logs_[log].is_evidence(); })) return;
    missing(folder.path, "holds no log. With --json, each process that uses a GPU leaves one, also after a clean run");
  }

 private:
  void missing(const std::string& path, std::string why) { notices_.push_back({path, 0, std::move(why), true}); }

  void doubt(const std::string& path, std::string why) {
    notices_.push_back({path, 0, std::move(why), false, Severity::error});
  }

  // A signal mostly ends all of a job's processes, so they get one notice.
  void check_signals(bool allows_killed) {
    std::map<std::string_view, std::vector<const Process*>> by_signal;
    for (const Process& process : processes_.all) {
      if (process.counts() && process.end && process.has_ended() && !process.has_finished())
        by_signal[process.end->signal()].push_back(&process);
    }
    for (const auto& [signal, ended] : by_signal) {
      const Process& first = *std::ranges::min(ended, {}, [](const Process* one) { return one->writer.rank; });
      const std::string others =
          ended.size() == 1 ? " was" : fmt::format(" and {} were", counted(ended.size() - 1, "other process"));
      doubt(logs_[first.log].path(), fmt::format("{}{} killed by {}", name_of(first.writer), others, signal));
      if (allows_killed) notices_.back().may_hide.reset();
    }
  }

  void check_empty(const LogFiles& log) {
    const bool is_log = log.findings->is_named || log.findings->is_named_as_log() || log.totals != nullptr;
    if (!is_log || log.totals_allow_empty_log()) return;
    missing(log.path(), fmt::format("is empty, and no {} file beside it shows a clean run", totals_suffix));
  }

  void check_end(const Process& process, const std::string& path, bool logs_have_error) {
    const End& end = *process.end;
    const std::string name = name_of(process.writer);
    if (process.findings < end.findings) {
      const Input* file = logs_[process.log].findings;
      const char* state = file == nullptr ? "missing" : file->content == Content::nothing ? "empty" : "cut short";
      missing(path, fmt::format("is {}: {} logged {}, and {} of them could be read{}", state, name,
                                counted(end.findings, "finding"), process.findings,
                                process.findings == 0 ? ". If you cleared it, remove its totals too" : ""));
    } else if (end.lost == 0 && end.errors != 0 && !logs_have_error) {
      missing(path, fmt::format("{} had {}, and the logs hold none", name, counted(end.errors, "error")));
    }
    if (end.lost != 0) missing(path, fmt::format("{} could not write {} to it", name, counted(end.lost, "finding")));
    if (!end.incomplete.empty() && end.signal().empty())
      missing(path, fmt::format("{} was not fully checked: {}", name, end.incomplete));
  }

  std::vector<LogFiles> logs_;
  const Processes& processes_;
  std::vector<Notice>& notices_;
};

}  // namespace

void check_evidence(const Inputs& inputs, const Processes& processes, bool allows_killed,
                    std::vector<Notice>& notices) {
  Audit check(inputs, processes, notices);
  check.check_files();
  check.check_processes(allows_killed);
  for (const NamedFolder& folder : inputs.folders) check.check_folder(folder);
}

}  // namespace cusleuth::merging
