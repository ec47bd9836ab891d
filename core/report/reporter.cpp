#include "core/report/reporter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "core/options/current.hpp"
#include "core/report/escape.hpp"
#include "core/report/formats.hpp"
#include "core/report/frames.hpp"
#include "core/report/output.hpp"
#include "core/report/rules.hpp"

namespace cusleuth {
namespace {

struct Entry {
  std::string title;
  Severity severity = Severity::note;
  std::uint64_t count = 0;  // none for a parent's finding, in a forked child
  std::uint64_t consequences = 0;
};

struct Register {
  std::vector<Entry> entries;
  std::unordered_map<std::string, std::size_t> by_key;
  bool has_mentioned_debug_info = false;
};

constinit Register* findings = nullptr;

std::size_t count_of(Severity severity) {
  if (findings == nullptr) return 0;
  return std::count_if(findings->entries.begin(), findings->entries.end(),
                       [&](const Entry& entry) { return entry.severity == severity && entry.count != 0; });
}

std::string counted(std::uint64_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string key_of(const Finding& finding) {
  const Frame* site = user_stack(finding.stack).site_frame();
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", name_of(finding.rule), finding.api, fmt::join(finding.culprits, ","),
                     finding.identity, site == nullptr ? "" : site->file, where(finding.stack));
}

void mention_debug_info(const Finding& finding) {
  const Frame* site = user_stack(finding.stack).site_frame();
  if (site == nullptr || !site->file.empty() || severity_of(finding) == Severity::note) return;
  if (std::exchange(findings->has_mentioned_debug_info, true)) return;
  tell("note: for file names and line numbers, compile with -g (it does not slow the program) and do not strip it");
}

}  // namespace

Reported report(const Finding& finding) {
  if (findings == nullptr) findings = new Register;
  const Severity severity = severity_of(finding);
  const auto [known, is_new] = findings->by_key.try_emplace(key_of(finding), findings->entries.size());
  if (!is_new) return count_repeat({known->second, severity});

  const std::string title =
      fmt::format("{}[{}] {} at {}", name_of(severity), name_of(finding.rule), finding.api, where(finding.stack));
  findings->entries.push_back({title, severity, 1});
  if (!options().json.empty()) write_json(as_json_line(finding));
  write_text(as_text(finding, text_is_coloured()));
  mention_debug_info(finding);
  return {known->second, severity, true};
}

Reported count_repeat(const Reported& earlier) {
  ++findings->entries[earlier.id].count;
  return {earlier.id, earlier.severity, false};
}

void count_consequence(const Reported& cause) { ++findings->entries[cause.id].consequences; }

void tell(std::string_view note) { write_text(fmt::format("cusleuth: {}\n", printable(note))); }

void stop_if_asked(const Reported& reported) {
  if (reported.severity != Severity::error || !reported.is_new) return;
  if (options().on_error == OnError::abort) std::abort();
  if (options().on_error == OnError::trap) std::raise(SIGTRAP);
}

bool has_errors() { return count_of(Severity::error) != 0; }

bool has_findings() { return has_errors() || count_of(Severity::warning) != 0; }

void write_summary(std::string_view calls_seen) {
  std::string text = fmt::format("cusleuth: summary: {}, {}", counted(count_of(Severity::error), "error"),
                                 counted(count_of(Severity::warning), "warning"));
  if (const std::size_t notes = count_of(Severity::note)) text += ", " + counted(notes, "note");
  text += '\n';
  for (std::size_t i = 0; findings != nullptr && i < findings->entries.size(); ++i) {
    const Entry& entry = findings->entries[i];
    if (entry.count == 0) continue;
    text += "  " + printable(entry.title);
    if (entry.count > 1) text += fmt::format(", {} times", entry.count);
    if (entry.consequences != 0) text += fmt::format(", and {} from it", counted(entry.consequences, "later failure"));
    text += '\n';
  }
  if (!calls_seen.empty()) text += fmt::format("  {}\n", calls_seen);
  write_text(text);
}

void forget_findings() {
  if (findings == nullptr) return;
  for (Entry& entry : findings->entries) entry.count = entry.consequences = 0;
}

}  // namespace cusleuth
