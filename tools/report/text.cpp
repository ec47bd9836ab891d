#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/paths.hpp"
#include "core/report/escape.hpp"
#include "core/report/formats.hpp"
#include "tools/report/last_states.hpp"
#include "tools/report/words.hpp"
#include "tools/report/writers.hpp"

namespace cusleuth::merging {
namespace {

constexpr const char* bold = "1";
constexpr const char* magenta = "1;35";

std::string entry_of(const MergedFault& fault, TextStyle style) {
  const LoggedFinding& finding = fault.example;
  FindingText out(finding.body, style.is_coloured);
  out.heading(finding.rule, "");
  out.line("{}", painted(style.is_coloured, fault.stands_out() ? magenta : bold,
                         (fault.stands_out() ? "  !!! " : "   in ") + extent_of(fault)));
  if (const Frame* frame = finding.stack.site_frame()) out.place(*frame, finding.source);
  out.facts();
  for (const LoggedSite& site : finding.sites) out.site(site.label, site.stack);
  out.advice(fix_code_of(finding.body));
  out.stack(finding.stack);
  for (const OtherCaller& caller : fault.callers) {
    std::vector<std::string> places;
    for (const std::size_t index : caller.new_frames) places.push_back(printable(where(caller.stack.frames[index])));
    out.line("  also called from {}", fmt::join(places, ", from "));
  }
  if (style.has_suppressions && !finding.suppression.empty())
    out.line("  suppress: {}", printable(finding.suppression));
  const Writer& writer = finding.writer;
  const std::string program = writer.program.empty() ? "" : fmt::format("{}, ", base_name(writer.program));
  out.line("  {} {}\n", fault.processes > 1 ? "values from" : "from", printable(program + name_of(writer)));
  return std::move(out.text);
}

std::string glance_line(const LastState& state, TextStyle style) {
  return fmt::format("{}: {}", printable(title_of(state)), painted(style.is_coloured, magenta, glance_at(state)));
}

std::string entry_of(const LastState& state, TextStyle style) {
  const Finding none;
  FindingText out(none, style.is_coloured);
  out.line("cusleuth: {}", glance_line(state, style));
  for (const StateGroup& group : state.groups) {
    if (!group.is_shown) continue;
    out.line("  {}", printable(sentence_of(group)));
    if (const Frame* frame = group.stack.site_frame()) out.place(*frame, group.source);
  }
  return out.text + '\n';
}

void write_last_states(const std::vector<LastState>& states, TextStyle style, const Sink& out) {
  constexpr std::size_t most_jobs = 4;
  for (std::size_t i = 0; i < std::min(states.size(), most_jobs); ++i) out(entry_of(states[i], style));
  if (states.size() <= most_jobs) return;
  out(fmt::format("cusleuth: --format=json has the last state of {} too\n\n",
                  counted(states.size() - most_jobs, "earlier job")));
}

}  // namespace

void write_as_text(const Report& report, TextStyle style, const Sink& out) {
  write_last_states(report.last_states, style, out);
  for (const MergedFault& fault : report.faults) out(entry_of(fault, style));
  out(fmt::format("cusleuth: summary: {}\n", summary_of(report)));
  // The end is what a terminal still shows, so the faults that stand out are named again.
  for (const MergedFault& fault : report.faults) {
    if (report.faults.size() == 1 || !fault.stands_out() || fault.example.severity == Severity::note) continue;
    const LoggedFinding& finding = fault.example;
    const bool has_call = !finding.body.api.empty() || !finding.stack.frames.empty();
    out(fmt::format(
        "  {}: {}\n", painted(style.is_coloured, magenta, spread_of(fault)),
        printable(has_call ? fmt::format("{} at {}", finding.body.api, where(finding.stack)) : finding.rule)));
  }
  if (!report.faults.empty() && !report.last_states.empty())
    out(fmt::format("  {}\n", glance_line(report.last_states.front(), style)));
  out(summary_lines(report.suppressions));
  if (report.memory.empty()) return;
  const LoggedMemory& highest = report.memory.front();
  out(fmt::format("  highest peak of device memory: {}, in {}\n", counted(highest.peak, "byte"),
                  printable(name_of(highest.writer))));
}

}  // namespace cusleuth::merging
