// docs/reports.md describes this format. The HTML page is drawn from it too.
#include <fmt/format.h>

#include "core/report/formats.hpp"
#include "core/report/rules.hpp"
#include "tools/report/last_states.hpp"
#include "tools/report/words.hpp"
#include "tools/report/writers.hpp"

namespace cusleuth::merging {
namespace {

// Changes only with a change that an older reader would misread. New fields are none.
constexpr int format_version = 1;

JsonObject& add_stack(JsonObject& object, const UserStack& stack) {
  return object.raw("stack", json_array(stack.frames, frame_json)).number("site", stack.site);
}

std::string site_json(const LoggedSite& site) {
  return add_stack(JsonObject().text("label", site.label), site.stack).json();
}

std::string caller_json(const OtherCaller& caller) {
  JsonObject object;
  return add_stack(object, caller.stack).raw("new_frames", json_numbers(caller.new_frames)).json();
}

JsonObject writer_json(const Writer& writer) {
  return JsonObject().number("rank", writer.rank).number("pid", writer.pid).text_or_null("host", writer.host);
}

void add_example(JsonObject& object, const LoggedFinding& finding) {
  const Finding& body = finding.body;

  object
      .object("example",
              writer_json(finding.writer).text_or_null("program", finding.writer.program).number("time", finding.time))
      .text_or_null("source", finding.source)
      .add(argument_members(body));
  if (body.overrun)
    object.object("bounds", JsonObject().text("access", body.overrun->access).add(overrun_members(*body.overrun)));
  object.add(explanation_members(body, {body.fix_code}))
      .text_or_null("suppression", finding.suppression)
      .raw("sites", json_array(finding.sites, site_json));
  add_stack(object, finding.stack);
}

std::string fault_json(const MergedFault& fault, const std::string& fingerprint) {
  const LoggedFinding& finding = fault.example;
  JsonObject object;
  object.text("rule", finding.rule)
      .text("severity", cusleuth::name_of(finding.severity))
      .text("api", finding.body.api)
      .text("message", finding.body.message)
      .text("fingerprint", fingerprint)
      .number("count", fault.count)
      .number("processes", fault.processes)
      .raw("ranks", json_numbers(fault.ranks))
      .number("world_size", fault.is_population_exact ? std::optional(fault.population) : std::nullopt)
      .text("spread", spread_of(fault))
      .flag("stands_out", fault.stands_out())
      .raw("hosts", json_array(fault.hosts, json_string));
  if (fault.leaked_bytes) object.number("bytes", fault.leaked_bytes).number("blocks", fault.leaked_blocks);
  add_example(object, finding);
  return object.raw("callers", json_array(fault.callers, caller_json)).json();
}

std::string memory_site_json(const LoggedMemorySite& site) {
  return JsonObject()
      .text("api", site.api)
      .text("function", site.function)
      .add(source_members(site.file, site.line))
      .number("peak", site.peak)
      .json();
}

std::string sample_json(const LoggedSample& sample) {
  return fmt::format("[{},{}]", sample.seconds, json_numbers(sample.bytes));
}

std::string memory_json(const LoggedMemory& use) {
  return writer_json(use.writer)
      .number("peak", use.peak)
      .raw("sites", json_array(use.sites, memory_site_json))
      .raw("samples", json_array(use.samples, sample_json))
      .json();
}

std::string state_group_json(const StateGroup& group) {
  constexpr const char* names[] = {"kernel", "host", "unknown", "call", "finished", "no-log"};
  const auto run_json = [](const auto& run) { return fmt::format("[{},{}]", run.first, run.second); };
  JsonObject object;
  object.text("in", names[static_cast<int>(group.in)])
      .text("text", sentence_of(group))
      .flag("shown", group.is_shown)
      .number("processes", group.size)
      .raw("rank_ranges", json_array(group.ranks, run_json))
      .raw("hosts", json_array(group.hosts, json_string))
      .texts("names", group.names)
      .text_or_null("call", group.call)
      .number("least_seconds", group.least_seconds)
      .number("most_seconds", group.most_seconds)
      .raw("signals", json_array(group.signals, json_string))
      .raw("example", group.in == Whereabouts::no_log ? "null" : writer_json(group.example).json())
      .text_or_null("source", group.source);
  return add_stack(object, group.stack).json();
}

std::string last_state_json(const LastState& state) {
  return JsonObject()
      .text("title", title_of(state))
      .text("text", glance_at(state))
      .text_or_null("job", state.job)
      .text_or_null("program", state.program)
      .number("time", state.time / 1'000'000)
      .raw("groups", json_array(state.groups, state_group_json))
      .json();
}

std::string notice_json(const Notice& notice) {
  return JsonObject()
      .text("file", notice.file)
      .number("line", notice.line == 0 ? std::nullopt : std::optional(notice.line))
      .text("text", notice.text)
      .flag("may_hide_findings", notice.may_hide_findings)
      .json();
}

JsonObject summary_json(const Report& report) {
  JsonObject summary;
  summary.number("errors", report.count_of(Severity::error))
      .number("warnings", report.count_of(Severity::warning))
      .number("notes", report.count_of(Severity::note))
      .number("logs", report.logs)
      .number("processes", report.processes)
      .number("processes_with_memory", report.memory_processes)
      .flag("complete", report.is_complete());
  if (!report.suppressions.empty()) summary.number("suppressed", suppressed_in(report.suppressions));
  return summary;
}

}  // namespace

std::string suppression_json(const SuppressionUse& use) {
  return JsonObject()
      .text("place", use.place)
      .text("entry", use.text)
      .number("faults", use.findings)
      .number("count", use.times)
      .flag("unused", use.is_unused)
      .json();
}

void write_as_json(const Report& report, const Sink& out) {
  JsonObject head;
  head.text("format", "cusleuth-report")
      .number("version", format_version)
      .text("release", CUSLEUTH_VERSION)
      .object("summary", summary_json(report));
  if (!report.last_states.empty()) head.raw("last_states", json_array(report.last_states, last_state_json));
  head.raw("skipped", json_array(report.notices, notice_json)).raw("memory", json_array(report.memory, memory_json));
  if (!report.suppressions.empty()) head.raw("suppressions", json_array(report.suppressions, suppression_json));
  out(head.json_up_to("faults") + '[');
  const std::vector<std::string> prints = fingerprints(report.faults);
  for (std::size_t i = 0; i < report.faults.size(); ++i)
    out((i == 0 ? "\n" : ",\n") + fault_json(report.faults[i], prints[i]));
  out("\n]}\n");
}

}  // namespace cusleuth::merging
