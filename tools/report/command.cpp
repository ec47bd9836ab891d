#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <set>

#include "core/report/exit_status.hpp"
#include "core/report/output.hpp"
#include "core/report/rules.hpp"
#include "core/symbols/stack/regular_file.hpp"
#include "tools/commands.hpp"
#include "tools/complain.hpp"
#include "tools/report/evidence.hpp"
#include "tools/report/log_reader.hpp"
#include "tools/report/progress.hpp"
#include "tools/report/request.hpp"
#include "tools/report/splitter.hpp"
#include "tools/report/words.hpp"
#include "tools/report/writers.hpp"

namespace cusleuth::merging {
namespace {

constexpr int status_clean = 0;
constexpr int status_findings = 1;
constexpr int status_trouble = 2;

// Keeps a log from being overwritten, as by `-o logs/*` where the report's name was forgotten.
void refuse_to_replace_log(const std::string& output) {
  const RegularFile file(output);

  const bool has_totals = RegularFile(output + std::string(totals_suffix)).is_open();
  if (file.is_open() && (has_totals || file.read(record_start.size()) == record_start)) {
    refuse(fmt::format("--output: {} is a log, and would be lost", output));
  }
}

Suppressions read_suppressions(const ReportRequest& request) {
  Suppressions all;
  for (const std::string& path : request.suppressions) {
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error) && std::filesystem::equivalent(path, request.output, error)) {
      refuse(fmt::format("--output: {} holds the suppressions, and would be lost", request.output));
    }
    all.read(path);
  }
  for (const std::string& complaint : all.complaints()) complain(complaint);
  if (!all.complaints().empty()) std::exit(status_trouble);
  return all;
}

bool has_failing_fault(const Report& report, FailOn threshold, bool allows_killed) {
  return std::ranges::any_of(report.faults, [&](const MergedFault& fault) {
    return fails(fault.example.severity, threshold) &&
           !(allows_killed && fault.example.rule == cusleuth::name_of(Rule::killed));
  });
}

// A program often crashes of its error. The error is then the news, and the crash only a note.
void settle_doubts(Report& report, FailOn threshold, bool allows_killed) {
  if (has_failing_fault(report, threshold, allows_killed)) return;
  for (Notice& notice : report.notices)
    notice.may_hide_findings |= notice.may_hide && fails(*notice.may_hide, threshold);
}

Report merge(const ReportRequest& request) {
  Merger merger(read_suppressions(request));
  Report report;
  Inputs inputs = find_inputs(request.names, report.notices);
  ProgressLine progress(inputs.files.size());
  std::set<std::size_t> logs;
  for (Input& input : inputs.files) {
    progress.advance();
    input.content = read_log(input, merger, report.notices);
    if (input.content == Content::records) logs.insert(input.log);
  }
  check_evidence(inputs, merger.processes(), request.allows_killed, report.notices);
  std::move(merger).finish(report);
  report.logs = logs.size();
  settle_doubts(report, request.fail_on == FailOn::never ? FailOn::error : request.fail_on, request.allows_killed);
  std::stable_partition(report.notices.begin(), report.notices.end(),
                        [](const Notice& notice) { return notice.may_hide_findings; });
  return report;
}

void tell_notices(const std::vector<Notice>& notices) {
  constexpr std::size_t most_told = 20;
  for (std::size_t i = 0; i < std::min(notices.size(), most_told); ++i) {
    complain((notices[i].may_hide_findings ? "" : "note: ") + sentence_of(notices[i]));
  }
  if (notices.size() > most_told) {
    complain(fmt::format("note: and {} more like these; --format=json lists all", notices.size() - most_told));
  }
}

bool write_report(const Report& report, const ReportRequest& request) {
  std::FILE* file = request.output.empty() ? stdout : std::fopen(request.output.c_str(), "w");
  if (file == nullptr) return false;
  const Sink out = [&](std::string_view text) { std::fwrite(text.data(), 1, text.size(), file); };
  switch (request.format) {
    case Format::text:
      write_as_text(report, {colour_is_welcome() && isatty(fileno(file)) == 1, request.prints_suppressions}, out);
      break;
    case Format::json:
      write_as_json(report, out);
      break;
    case Format::sarif:
      write_as_sarif(report, request.source_root, out);
      break;
    case Format::html:
      write_as_html(report, out);
      break;
  }
  const bool has_failed = std::ferror(file) != 0;
  return std::fclose(file) == 0 && !has_failed;
}

int run(const ReportRequest& request) {
  refuse_to_replace_log(request.output);
  const Report report = merge(request);
  tell_notices(report.notices);
  // A mistyped path must not print "0 errors", nor replace yesterday's report with an empty one.
  if (report.logs == 0 && !report.is_complete()) return status_trouble;
  if (!write_report(report, request)) {
    refuse(fmt::format("cannot write to {}: {}", request.output.empty() ? "standard output" : request.output,
                       std::strerror(errno)));
  }
  if (!request.output.empty()) complain(fmt::format("wrote {}: {}", request.output, summary_of(report)));
  if (!report.is_complete()) return status_trouble;
  return has_failing_fault(report, request.fail_on, request.allows_killed) ? status_findings : status_clean;
}

}  // namespace
}  // namespace cusleuth::merging

namespace cusleuth {

int run_report(char** arguments) { return merging::run(merging::read_request(arguments)); }

}  // namespace cusleuth
