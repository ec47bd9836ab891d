#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <ctime>

#include "core/base/options/rank.hpp"
#include "core/report/formats.hpp"
#include "core/report/frames.hpp"
#include "core/report/rules.hpp"
#include "core/report/suppress/suppressions.hpp"

namespace cusleuth {
namespace {

std::string site_json(const OtherSite& site) {
  return JsonObject().text("label", site.label).add(stack_members(site.stack)).json();
}

JsonObject process_members(std::string_view run) {
  const std::optional<int> rank = own_rank() ? std::optional(own_rank()->number) : std::nullopt;
  return JsonObject()
      .number("pid", getpid())
      .raw("host", json_string(host_name()))
      .number("rank", rank)
      .text("run", run);
}

std::string program_path() {
  std::string path(PATH_MAX, '\0');
  const ssize_t length = readlink("/proc/self/exe", path.data(), path.size());
  return length > 0 ? path.substr(0, length) : program_invocation_name;
}

std::string argument_json(const ShownArgument& argument) {
  return JsonObject()
      .text("name", argument.name)
      .number("position", argument.position)
      .text("value", argument.value)
      .text_or_null("note", argument.note)
      .json();
}

std::string variable_json(const NamedVariable& variable) {
  return JsonObject()
      .text("role", variable.role)
      .text("name", variable.name)
      .text("declaration", variable.declaration)
      .add(source_members(variable.file, variable.line))
      .text_or_null("scope", variable.scope)
      .json();
}

}  // namespace

// The time is made from integers, since floating-point work could raise an exception that the program traps.
std::string as_json_time(const timespec& time) { return fmt::format("{}.{:06}", time.tv_sec, time.tv_nsec / 1000); }

std::string json_time_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return as_json_time(now);
}

JsonObject source_members(std::string_view file, int line) {
  return JsonObject().text_or_null("file", file).number("line", file.empty() ? std::nullopt : std::optional(line));
}

std::string frame_json(const Frame& frame) {
  JsonObject members;
  members.text("function", frame.function)
      .add(source_members(frame.file, frame.line))
      .text("object", frame.object)
      .text("offset", fmt::format("{:#x}", frame.object_offset))
      .flag("inlined", frame.inlined);
  if (frame.is_on_device) members.flag("device", true);
  return members.json();
}

JsonObject argument_members(const Finding& finding) {
  JsonObject meant;
  for (const auto& [name, value] : finding.meant) meant.raw(name, json_string(value));
  return JsonObject()
      .raw("arguments", json_array(finding.arguments, argument_json))
      .texts("culprits", finding.culprits)
      .object("meant", meant);
}

JsonObject explanation_members(const Finding& finding, const FixCode& code) {
  std::string fix = finding.fix;
  for (const std::string& line : code.lines) fix += '\n' + line;
  JsonObject members;
  if (!finding.kernel.empty()) members.text("kernel", finding.kernel);
  return members.raw("variables", json_array(finding.variables, variable_json))
      .texts("details", finding.details)
      .texts("hints", finding.hints)
      .text_or_null("fix", fix);
}

JsonObject overrun_members(const Overrun& overrun) {
  return JsonObject()
      .number("allocation", overrun.allocation)
      .number("offset", overrun.offset)
      .number("bytes", overrun.bytes)
      .number("past_end", overrun.offset + overrun.bytes - overrun.allocation);
}

JsonObject stack_members(StackId stack) {
  const UserStack& user = user_stack(stack);
  return JsonObject()
      .raw("stack", json_array(user.frames, frame_json))
      .number("site", user.site_frame() == nullptr ? std::nullopt : std::optional(user.site));
}

JsonObject program_members() {
  return JsonObject()
      .number("ranks", own_rank().value_or(Rank{}).of)
      .text("program", program_path())
      .raw("time", json_time_now());
}

std::string as_totals_line(std::string_view record, const JsonObject& members, std::string_view run) {
  return JsonObject()
             .number("schema", json_schema)
             .text("record", record)
             .add(process_members(run))
             .add(members)
             .json() +
         '\n';
}

std::string as_json_line(const Finding& finding, std::size_t id, std::string_view run) {
  const Frame* site = user_stack(finding.stack).site_frame();

  JsonObject line;
  line.number("schema", json_schema)
      .text("rule", name_of(finding.rule))
      .text("severity", name_of(severity_of(finding)))
      .raw("api", json_string(finding.api))
      .text("message", finding.message)
      .add(argument_members(finding));
  if (finding.overrun) line.object("bounds", overrun_members(*finding.overrun)).text("access", finding.overrun->access);
  if (finding.leaked) line.number("bytes", finding.leaked->bytes).number("blocks", finding.leaked->blocks);
  line.add(explanation_members(finding, fix_code_of(finding)))
      .raw("sites", json_array(finding.sites, site_json))
      .add(stack_members(finding.stack))
      .text_or_null("source", site == nullptr ? "" : source_line(*site).value_or(""))
      .raw("suppression", json_string(suppression_for(finding)))
      .add(process_members(run))
      .add(program_members());
  if (!finding.key.empty()) line.raw("key", json_string(finding.key));
  return line.number("id", id).json() + '\n';
}

}  // namespace cusleuth
