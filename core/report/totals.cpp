#include "core/report/totals.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <ctime>
#include <optional>
#include <string>
#include <utility>

#include "core/base/options/current.hpp"
#include "core/base/options/rank.hpp"
#include "core/report/coverage.hpp"
#include "core/report/formats.hpp"
#include "core/report/log.hpp"

namespace cusleuth {
namespace {

timespec now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  return time;
}

constinit std::atomic<pid_t> unended_process{0};

// One process's part of the log and of the totals.
struct ProcessLog {
  ProcessLog() : log(expand_name(options().json)) {
    const timespec time = now();
    id = fmt::format("{:x}{:08x}", time.tv_sec, time.tv_nsec);
    struct stat status {};
    const bool exists = stat(log.path().c_str(), &status) == 0;
    // To open and close a named pipe would end its reader.
    if (exists && !S_ISREG(status.st_mode)) return;
    const LogFile file = log.open();
    // A log that cannot be opened still gets its totals, or those of an earlier run would vouch for it.
    if (file.descriptor() >= 0 ? !file.is_regular() : !exists) return;
    totals = log.beside(totals_suffix);
    if (fstat(file.descriptor(), &status) == 0 && status.st_size == 0) empty_since = as_json_time(status.st_mtim);
  }

  void start() {
    if (unended_process.exchange(pid) == pid) return;
    const Rank rank = own_rank().value_or(Rank{});
    write_quietly("start", program_members()
                               .raw("log", json_string(log.path()))
                               .raw("empty_since", empty_since)
                               .text_or_null("job", rank.job.data())
                               .number("ranks_on_node", rank.on_node));
  }

  void write_quietly(std::string_view record, const JsonObject& members) {
    if (totals && !totals->append_quietly(as_totals_line(record, members, id))) mark_loss();
  }

  // An empty file can still be made on a full disk, or past the limit of a file's size.
  void mark_loss() const {
    if (!totals) return;
    const LogFile mark = log.beside(lost_suffix).open();
    if (mark.is_regular()) futimens(mark.descriptor(), nullptr);
  }

  pid_t pid = getpid();
  std::string id;
  Log log;
  std::optional<Log> totals;
  // When the log was made or emptied. A new time tells a reader that the totals before it are of a log that is gone.
  std::string empty_since = "null";
  std::size_t logged = 0;
  std::size_t lost = 0;
};

constinit ProcessLog* latest_run = nullptr;

// This process's run, or null without --json.
ProcessLog* this_run() {
  if (options().json.empty()) return nullptr;
  if (latest_run == nullptr || latest_run->pid != getpid()) {
    delete std::exchange(latest_run, new ProcessLog);
    latest_run->start();
  }
  return latest_run;
}

}  // namespace

void write_start_record() {
  if (ProcessLog* run = this_run()) run->start();
}

void log_finding(const Finding& finding, std::size_t id) {
  ProcessLog* run = this_run();
  if (run == nullptr) return;
  const bool is_logged = run->log.append(as_json_line(finding, id, run->id));
  ++(is_logged ? run->logged : run->lost);
  if (!is_logged) run->mark_loss();
}

void write_caller_record(std::size_t id, StackId stack) {
  if (this_run() != nullptr) write_totals("caller", JsonObject().number("id", id).add(stack_members(stack)));
}

void write_totals(std::string_view record, const JsonObject& members) {
  ProcessLog* run = this_run();
  if (run != nullptr && run->totals && !run->totals->append(as_totals_line(record, members, run->id))) run->mark_loss();
}

void write_totals_quietly(std::string_view record, const JsonObject& members) {
  if (ProcessLog* run = this_run()) run->write_quietly(record, members);
}

bool awaits_end_record() { return unended_process.load() == getpid(); }

void write_end_record(std::size_t errors, std::string_view incomplete) {
  if (!awaits_end_record()) return;
  unended_process.store(0);
  latest_run->write_quietly("end", JsonObject()
                                       .raw("time", json_time_now())
                                       .number("findings", latest_run->logged)
                                       .number("lost", latest_run->lost)
                                       .number("errors", errors)
                                       .text_or_null("incomplete", incomplete)
                                       .add(coverage().members()));
}

}  // namespace cusleuth
