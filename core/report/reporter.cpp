#include "core/report/reporter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/base/options/current.hpp"
#include "core/base/paths.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/counted.hpp"
#include "core/report/coverage.hpp"
#include "core/report/escape.hpp"
#include "core/report/exit_status.hpp"
#include "core/report/formats.hpp"
#include "core/report/frames.hpp"
#include "core/report/output.hpp"
#include "core/report/rules.hpp"
#include "core/report/stopping.hpp"
#include "core/report/suppress/suppressions.hpp"
#include "core/report/totals.hpp"

namespace cusleuth {
namespace {

struct Entry {
  std::string title;
  std::string message;
  Rule rule = Rule::api_error;
  Severity severity = Severity::note;
  std::optional<std::size_t> suppressed_by;
  std::unique_ptr<Finding> unwritten;  // one that has only come during pauses
  std::optional<std::size_t> log_id;   // none for a parent's finding, in a forked child
  std::uint64_t count = 0;             // likewise
  std::uint64_t consequences = 0;
  std::set<std::string> calling_lines;  // from which it has been reached, as through a thin wrapper
  StackId latest_stack = StackId::none;
  std::vector<std::string> later_callers;

  [[nodiscard]] bool is_shown() const { return count != 0 && !suppressed_by; }
};

// What an occasion has come to. A suppression may name a caller, and so take only some of its stacks.
struct Outcomes {
  bool is_no_finding = false;
  Suppressible latest{};                                      // of those that were put into words
  std::map<std::optional<std::size_t>, std::size_t> entries;  // by the suppression that matches
  std::map<StackId, std::uint64_t> repeats_by_name;           // those that an entry with variable= took
};

struct Register {
  std::deque<Entry> entries;  // which stay in place while a turn is borrowed
  std::map<std::pair<std::string, std::optional<std::size_t>>, std::size_t> by_key;             // and by suppression
  std::unordered_map<std::string, std::map<std::vector<std::uint64_t>, Outcomes>> by_occasion;  // and by its blocks
  std::map<std::string, std::uint64_t> passed_over;                                             // by library
  std::size_t written = 0;
  std::uint64_t paused = 0;
  bool has_mentioned_debug_info = false;
  bool has_mentioned_gate = false;
};

constinit Register* the_register = nullptr;
constinit bool is_forked_child = false;
constinit std::atomic<const char*> why_log_is_incomplete{""};
constinit thread_local unsigned pauses = 0;

Register& findings() {
  if (the_register == nullptr) the_register = new Register;
  return *the_register;
}

Outcomes& outcomes_of(const Occasion& occasion) {
  constexpr std::size_t most_blocks = 16;
  auto& by_blocks = findings().by_occasion[occasion_key(occasion)];
  const bool has_own = by_blocks.size() < most_blocks || by_blocks.contains(occasion.blocks);
  return by_blocks[has_own ? occasion.blocks : std::vector<std::uint64_t>{}];
}

Suppressible suppressible(const Finding& finding) {
  return {finding.rule, finding.api, finding.stack, variable_names(finding.variables)};
}

// The entry that an occasion repeats, if that is known without words. Several arrays may share an occasion, and only
// words tell their names, so what variable= took is worded again: each stack's first repeats, and then now and then.
std::optional<std::size_t> repeat_among(Outcomes& outcomes, StackId stack) {
  constexpr std::uint64_t period = 61;  // a prime, for arrays that take turns
  if (outcomes.entries.empty()) return std::nullopt;
  outcomes.latest.stack = stack;
  const std::optional<std::size_t> suppressed_by = suppressions().match(outcomes.latest);
  if (suppressed_by && !suppressions().entries()[*suppressed_by].suppression.conditions.variable.empty()) {
    const std::uint64_t repeats = ++outcomes.repeats_by_name[stack];
    if (repeats < period || repeats % period == 0) return std::nullopt;
  }
  const auto entry = outcomes.entries.find(suppressed_by);
  return entry == outcomes.entries.end() ? std::nullopt : std::optional(entry->second);
}

std::size_t count_of(Severity severity) {
  return std::ranges::count_if(findings().entries,
                               [&](const Entry& entry) { return entry.severity == severity && entry.is_shown(); });
}

void mention_debug_info(const Finding& finding) {
  const Frame* site = user_stack(finding.stack).site_frame();
  if (site == nullptr || !site->file.empty() || severity_of(finding) == Severity::note) return;
  if (std::exchange(findings().has_mentioned_debug_info, true)) return;
  tell("note: for file names and line numbers, compile with -g (it does not slow the program) and do not strip it");
}

// Notes the stack's lines, and gives the new ones as "FILE:LINE in PROCEDURE, called from ...", or nothing. The ways
// down a recursion are not told apart.
std::string add_callers(Entry& entry, StackId stack) {
  constexpr int most_named = 4;
  if (std::exchange(entry.latest_stack, stack) == stack) return "";
  const UserStack& whole = user_stack(stack);
  std::string text;
  int named = 0;
  for (std::size_t i = whole.site + 1; i < whole.frames.size(); ++i) {
    const Frame& frame = whole.frames[i];
    if (!is_users(frame.owner) || !entry.calling_lines.insert(frame.file + where(frame)).second) continue;
    const auto is_again = [&](const Frame& other) { return &other != &frame && other.function == frame.function; };
    if (!frame.function.empty() && std::ranges::any_of(whole.frames, is_again)) continue;
    if (named++ < most_named) text += (text.empty() ? "" : ", called from ") + where(frame);
  }
  return text;
}

// The CMake helper looks for this line, since a script may drop the status.
void mention_gate(Severity severity) {
  if (severity != Severity::warning || !fails_run(severity) || options().error_exitcode == 0) return;
  if (!std::exchange(findings().has_mentioned_gate, true)) tell("a warning fails this run, as --fail-on=warning asks");
}

void write(Finding finding, Entry& entry) {
  if (const Omitted omitted = omitted_from(finding.stack); omitted != Omitted::nothing) {
    finding.details.emplace_back(omitted == Omitted::repeats ? "the stack is shown without the repeats of its recursion"
                                                             : "the stack's outer frames were not kept");
  }
  add_callers(entry, finding.stack);
  entry.log_id = findings().written++;
  log_finding(finding, *entry.log_id);
  write_text(as_text(finding, text_is_coloured()));
  mention_debug_info(finding);
  mention_gate(entry.severity);
}

// The log gets every caller, and the text the first few.
void list_caller(Entry& entry, StackId stack) {
  constexpr std::size_t most_shown = 20;
  const std::string lines = entry.severity == Severity::note ? "" : add_callers(entry, stack);
  if (lines.empty()) return;
  if (entry.log_id) write_caller_record(*entry.log_id, stack);
  if (entry.later_callers.size() > most_shown) return;
  entry.later_callers.push_back(entry.later_callers.size() < most_shown ? lines
                                                                        : "further lines, which --json records");
  tell(fmt::format("the {} at {} is also reached from {}", name_of(entry.rule), where(stack),
                   entry.later_callers.back()));
}

// `latest` is null where the repeat was known without putting it into words.
Reported occur(std::size_t id, StackId stack, const Finding* latest) {
  Entry& entry = findings().entries[id];
  ++(pauses == 0 ? entry.count : findings().paused);
  if (pauses != 0 || entry.suppressed_by)
    return {id, entry.rule, Severity::note, false, entry.severity == Severity::error};
  if (fails_run(entry.severity)) note_error_for_exit_status();
  const Reported reported{id, entry.rule, entry.severity, entry.unwritten != nullptr};
  if (const std::unique_ptr<Finding> first = std::move(entry.unwritten)) {
    if (fails_run(entry.severity)) owe_stop(stack);
    first->details.emplace_back("the values shown are those of an earlier call here, while reporting was paused");
    write(latest != nullptr ? *latest : *first, entry);
  }
  list_caller(entry, stack);
  return reported;
}

// A forked child cannot tell what its parent will need.
std::vector<SuppressionUse> suppression_uses() {
  std::vector<SuppressionUse> uses = suppressions().uses(options().leaks);
  for (SuppressionUse& use : uses) use.is_unused &= !is_forked_child;
  for (const Entry& entry : findings().entries) {
    if (!entry.suppressed_by || entry.count == 0) continue;
    ++uses[*entry.suppressed_by].findings;
    uses[*entry.suppressed_by].times += entry.count;
  }
  return uses;
}

std::string passed_over_line() {
  std::uint64_t total = 0;
  std::vector<std::string> libraries;
  for (const auto& [library, count] : findings().passed_over) {
    total += count;
    libraries.push_back(fmt::format("{} in {}", count, printable(library)));
  }
  if (total == 0) return "";
  return fmt::format("  passed over as a library's own: {} ({})\n", counted(total, "finding"),
                     fmt::join(libraries, ", "));
}

}  // namespace

Reported report(Finding finding) {
  finding.key = fault_key(finding);
  const std::optional<std::size_t> suppressed_by = suppressions().match(suppressible(finding));
  auto known = findings().by_key.find({finding.key, suppressed_by});
  if (known == findings().by_key.end()) {
    Entry entry;
    entry.severity = severity_of(finding);
    entry.title = fmt::format("{}[{}] {} at {}", name_of(entry.severity), name_of(finding.rule), finding.api,
                              where(finding.stack));
    entry.message = finding.message;
    entry.rule = finding.rule;
    entry.suppressed_by = suppressed_by;
    if (!suppressed_by) entry.unwritten = std::make_unique<Finding>(finding);
    findings().entries.push_back(std::move(entry));
    known = findings().by_key.emplace(std::pair(finding.key, suppressed_by), findings().entries.size() - 1).first;
  }
  return occur(known->second, finding.stack, &finding);
}

std::optional<Reported> report_once(const Occasion& occasion, const std::function<std::optional<Finding>()>& explain) {
  std::optional<Reported> reported;
  run_cold([&] {
    Outcomes& outcomes = outcomes_of(occasion);
    if (outcomes.is_no_finding) return;
    if (const auto repeated = repeat_among(outcomes, occasion.stack)) {
      reported = occur(*repeated, occasion.stack, nullptr);
      return;
    }
    std::optional<Finding> finding = explain();
    outcomes.is_no_finding = !finding && outcomes.entries.empty();
    if (!finding) return;
    outcomes.latest = suppressible(*finding);
    reported = report(std::move(*finding));
    outcomes.entries[findings().entries[reported->id].suppressed_by] = reported->id;
  });
  return reported;
}

void pass_over(StackId stack) {
  const std::vector<Frame>& frames = user_stack(stack).frames;
  ++findings().passed_over[frames.empty() ? "?" : std::string(base_name(frames.front().object))];
}

void count_consequence(const Reported& cause) { ++findings().entries[cause.id].consequences; }

std::string title_of(const Reported& reported) { return findings().entries[reported.id].title; }

void tell(std::string_view note) { write_text(fmt::format("cusleuth: {}{}\n", printable(note), rank_tag())); }

void stop_if_asked(const Reported& reported) {
  if (reported.is_new && fails_run(reported.severity)) stop_as_asked();
}

void note_incomplete_log(const char* why) { why_log_is_incomplete.store(why); }

void pause_reporting() { ++pauses; }

void resume_reporting() {
  if (pauses != 0) --pauses;
}

bool is_reporting_paused() { return pauses != 0; }

bool has_errors() { return count_of(Severity::error) != 0; }

bool has_findings() { return has_errors() || count_of(Severity::warning) != 0; }

bool has_news_of_suppressions() { return !summary_lines(suppression_uses()).empty(); }

void write_summary(std::string_view calls_seen) {
  std::string text = fmt::format("cusleuth: summary: {}, {}", counted(count_of(Severity::error), "error"),
                                 counted(count_of(Severity::warning), "warning"));
  if (const std::size_t notes = count_of(Severity::note)) text += ", " + counted(notes, "note");
  const std::vector<SuppressionUse> uses = suppression_uses();
  if (const std::uint64_t suppressed = suppressed_in(uses)) text += fmt::format(", {} suppressed", suppressed);
  text += rank_tag() + '\n';
  // The messages tell apart the faults that share a line.
  std::multiset<std::string_view> titles;
  for (const Entry& entry : findings().entries) {
    if (entry.is_shown()) titles.insert(entry.title);
  }
  for (const Entry& entry : findings().entries) {
    if (!entry.is_shown()) continue;
    text += "  " + printable(entry.title);
    if (entry.count > 1) text += fmt::format(", {} times", entry.count);
    if (entry.consequences != 0) text += fmt::format(", and {} from it", counted(entry.consequences, "later failure"));
    text += '\n';
    if (titles.count(entry.title) > 1) text += fmt::format("    {}\n", printable(entry.message));
    for (const std::string& lines : entry.later_callers) text += fmt::format("    also from {}\n", printable(lines));
  }
  text += summary_lines(uses) + coverage().summary_lines();
  if (findings().paused != 0) {
    text += fmt::format("  {} dropped while reporting was paused\n", counted(findings().paused, "finding"));
  }
  if (!calls_seen.empty()) text += fmt::format("{}  {}\n", passed_over_line(), calls_seen);
  write_text(text);
}

void write_counts() {
  std::vector<JsonObject> counts;
  for (const Entry& entry : findings().entries) {
    if (!entry.log_id || entry.count < 2) continue;
    counts.push_back(JsonObject().number("id", *entry.log_id).number("count", entry.count));
  }
  if (!counts.empty())
    write_totals("counts", JsonObject().raw("counts", json_array(counts, std::mem_fn(&JsonObject::json))));
  write_end_record(count_of(Severity::error), why_log_is_incomplete.load());
}

void forget_findings() {
  is_forked_child = true;
  forget_coverage();
  forget_owed_stop();
  if (the_register == nullptr) return;
  findings().written = findings().paused = 0;
  findings().passed_over.clear();
  for (Entry& entry : findings().entries) {
    entry.count = entry.consequences = 0;
    entry.log_id.reset();
    entry.later_callers.clear();
  }
}

}  // namespace cusleuth
