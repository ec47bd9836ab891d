#pragma once

#include <cstddef>
#include <string_view>

#include "core/report/finding.hpp"

// Writes each fault once, and counts its repeats. All but stop_if_asked is for the cold path.
namespace cusleuth {

struct Reported {
  std::size_t id = 0;
  Severity severity = Severity::note;
  bool is_new = false;
};

Reported report(const Finding& finding);
Reported count_repeat(const Reported& earlier);

// For a failure that only follows from the finding.
void count_consequence(const Reported& cause);

// A line about cusleuth itself, or about the finding before it.
void tell(std::string_view note);

// Applies on-error=abort and trap. It runs on the program's own stack, so that a debugger shows the call.
void stop_if_asked(const Reported& reported);

bool has_errors();
bool has_findings();

// `calls_seen` is a last line, if not empty.
void write_summary(std::string_view calls_seen);

// A forked child answers only for its own findings.
void forget_findings();

}  // namespace cusleuth
