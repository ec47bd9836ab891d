#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "core/report/finding.hpp"
#include "core/report/identity.hpp"

// Writes each fault once, and counts its repeats. All but stop_if_asked and the pauses is for the cold path.
namespace cusleuth {

// A finding that is suppressed, or made during a pause, comes back as a note that is not new.
struct Reported {
  std::size_t id = 0;
  Rule rule = Rule::api_error;
  Severity severity = Severity::note;
  bool is_new = false;
  bool is_dropped_error = false;  // it still accounts for its call's failure
};

Reported report(Finding finding);

// For a fault that may come in a loop, from any path. `explain` runs on the cold path, only for an occasion that is
// new, and may say that there is nothing to report.
std::optional<Reported> report_once(const Occasion& occasion, const std::function<std::optional<Finding>()>& explain);

// Counts what would be a finding, had a vendor's library not made the call for itself.
void pass_over(StackId stack);

// For a failure that only follows from the finding.
void count_consequence(const Reported& cause);

// Such as "error[bad-free] cudaFree at job.c:12 in main".
std::string title_of(const Reported& reported);

// A line about cusleuth itself, or about the finding before it.
void tell(std::string_view note);

// Applies on-error=abort and trap. It runs on the program's own stack, so that a debugger shows the call.
void stop_if_asked(const Reported& reported);

// For a finding that the JSON log will lack. `cusleuth report` gives the reason, and fails. It may be called anywhere.
void note_incomplete_log(const char* why);

// Drops the calling thread's findings. Pauses nest, and a resume without a pause does nothing.
void pause_reporting();
void resume_reporting();
bool is_reporting_paused();

bool has_errors();
bool has_findings();

// Whether an entry suppressed a finding, or matched nothing.
bool has_news_of_suppressions();

// `calls_seen` is a last line, if not empty.
void write_summary(std::string_view calls_seen);

// How often each finding of the JSON log came, for those that came more than once, and then the end record.
void write_counts();

// A forked child answers only for its own findings.
void forget_findings();

}  // namespace cusleuth
