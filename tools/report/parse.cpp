// The only file that sees the JSON library.
#include "tools/report/parse.hpp"

#include <rapidjson/document.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <span>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/report/escape.hpp"
#include "core/report/formats.hpp"
#include "core/report/rules.hpp"

namespace cusleuth::merging {
namespace {

using Json = rapidjson::Value;

// Numbers arrive as their text, since RapidJSON 1.1 reads outside a table for some absurd exponents.
constexpr unsigned parse_flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;

// The text pads each argument to the widest, so these two limits multiply.
constexpr std::size_t max_arguments = 256;
constexpr std::size_t max_argument_bytes = 1024;

// Every process's GPUs and last state are kept to the end.
constexpr std::size_t max_gpus = 64;
constexpr std::size_t max_kernel_names = 64;
constexpr std::size_t max_name_bytes = 4096;

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const auto byte =
        text.size() >= 3 && text[0] == '%' ? parse_number<unsigned char>(text.substr(1, 2), 16) : std::nullopt;
    bytes += byte ? static_cast<char>(*byte) : text[0];
    text.remove_prefix(byte ? 3 : 1);
  }
  return bytes;
}

// --- Members. One that is missing, or of no use, reads as empty.

std::string_view view(const Json& value) {
  return value.IsString() ? std::string_view(value.GetString(), value.GetStringLength()) : "";
}

std::span<const Json::Member> members(const Json& value) {
  if (!value.IsObject() || value.ObjectEmpty()) return {};
  return {&*value.MemberBegin(), value.MemberCount()};
}

const Json* find(const Json& object, std::string_view name) {
  for (const auto& entry : members(object)) {
    if (view(entry.name) == name) return &entry.value;
  }
  return nullptr;
}

const Json& member(const Json& object, std::string_view name) {
  static const Json nothing;
  const Json* found = find(object, name);
  return found == nullptr ? nothing : *found;
}

std::span<const Json> items(const Json& value) {
  return value.IsArray() ? std::span(value.Begin(), value.Size()) : std::span<const Json>();
}

std::string text(const Json& value) { return std::string(view(value)); }

// What was not UTF-8 has its bytes in a member of its own.
const Json* exact_form(const Json& object, std::string_view name) {
  return find(object, std::string(name).append(bytes_suffix));
}

std::string text(const Json& object, std::string_view name) {
  const std::string_view shown = view(member(object, name));
  const Json* exact = has_part(shown, replacement_character) ? exact_form(object, name) : nullptr;
  return exact == nullptr ? std::string(shown) : percent_decoded(view(*exact));
}

std::string name_in(const Json& object, std::string_view name) { return text(object, name).substr(0, max_name_bytes); }

// A whole number. Of a time, it takes the whole seconds.
std::optional<std::uint64_t> number(const Json& value) {
  const std::string_view digits = view(value);
  if (digits.find_first_of("eE") != digits.npos) return std::nullopt;
  return parse_number<std::uint64_t>(digits.substr(0, digits.find('.')));
}

std::optional<double> seconds(const Json& value) {
  const std::string_view digits = view(value);
  double result = 0;
  const bool is_read = std::from_chars(digits.begin(), digits.end(), result).ec == std::errc();
  return is_read && result >= 0 && result < 1e12 ? std::optional(result) : std::nullopt;
}

std::optional<std::uint64_t> number(const Json& object, std::string_view name) { return number(member(object, name)); }

std::optional<Microseconds> time_of(const Json& object, std::string_view name) {
  const std::optional<double> time = seconds(member(object, name));
  return time ? std::optional<Microseconds>(std::llround(*time * 1e6)) : std::nullopt;
}

int small_number(const Json& object, std::string_view name) {
  const std::uint64_t value = number(object, name).value_or(0);
  return value <= INT_MAX ? static_cast<int>(value) : 0;
}

template <typename Read>
auto list(const Json& object, std::string_view name, Read read) {
  std::vector<decltype(read(object))> result;
  const std::span<const Json> all = items(member(object, name));
  result.reserve(all.size());
  for (const Json& item : all) result.push_back(read(item));
  return result;
}

std::vector<std::string> texts(const Json& object, std::string_view name) {
  if (exact_form(object, name) == nullptr) return list(object, name, [](const Json& item) { return text(item); });
  return list(object, std::string(name).append(bytes_suffix),
              [](const Json& item) { return percent_decoded(view(item)); });
}

// --- Records

Writer writer_of(const Json& record) {
  return {number(record, "pid").value_or(0), text(record, "host"), text(record, "program"), number(record, "rank"),
          number(record, "ranks"),           text(record, "run")};
}

// A log does not give the language, by which suppressions mind a name's case.
bool is_from_c_family(const Frame& frame) {
  const std::string_view ending =
      std::string_view(frame.file).substr(std::min(frame.file.rfind('.'), frame.file.size()));
  constexpr std::string_view endings[] = {".c",   ".C", ".cc", ".cpp", ".cxx", ".cu",
                                          ".cuh", ".h", ".hh", ".hpp", ".hxx"};
  return frame.file.empty() ? has_part(frame.function, "(") : std::ranges::count(endings, ending) != 0;
}

Frame frame_of(const Json& object) {
  Frame frame;
  frame.function = text(object, "function");
  frame.file = text(object, "file");
  frame.line = small_number(object, "line");
  frame.object = text(object, "object");
  frame.object_offset = std::strtoull(text(object, "offset").c_str(), nullptr, 16);
  frame.inlined = member(object, "inlined").IsTrue();
  frame.is_on_device = member(object, "device").IsTrue();
  if (is_from_c_family(frame)) frame.language = Language::c_family;
  return frame;
}

UserStack stack_of(const Json& object) {
  UserStack stack{list(object, "stack", frame_of)};
  const std::vector<Frame>& frames = stack.frames;
  const auto is_own = [](const Frame& frame) { return is_users(library_named(frame.object).owner); };
  if (const auto site = number(object, "site"); site && *site < frames.size()) {
    stack.site = *site;
  } else if (const auto own = std::ranges::find_if(frames, is_own); own != frames.end()) {
    stack.site = own - frames.begin();
  }
  const std::size_t on_host = std::ranges::find_if_not(frames, &Frame::is_on_device) - frames.begin();
  stack.host_site = std::max(stack.site, on_host);
  return stack;
}

ShownArgument argument_of(const Json& object) {
  return {text(object, "name").substr(0, max_argument_bytes), small_number(object, "position"),
          text(object, "value").substr(0, max_argument_bytes), text(object, "note")};
}

NamedVariable variable_of(const Json& object) {
  return {text(object, "role"), text(object, "name"),         text(object, "declaration"),
          text(object, "file"), small_number(object, "line"), text(object, "scope")};
}

std::optional<Overrun> overrun_of(const Json& bounds, std::string access) {
  const auto allocation = number(bounds, "allocation");
  const auto offset = number(bounds, "offset");
  const auto bytes = number(bounds, "bytes");
  if (!allocation || !offset || !bytes) return std::nullopt;
  if (*offset <= *allocation && *bytes <= *allocation - *offset) return std::nullopt;
  return Overrun{std::move(access), *allocation, *offset, *bytes};
}

Finding body_of(const Json& record) {
  Finding body;
  body.api = text(record, "api");
  body.message = text(record, "message");
  body.arguments = list(record, "arguments", argument_of);
  if (body.arguments.size() > max_arguments) body.arguments.resize(max_arguments);
  body.culprits = texts(record, "culprits");
  for (const auto& meant : members(member(record, "meant")))
    body.meant.emplace_back(text(meant.name), text(meant.value));
  body.overrun = overrun_of(member(record, "bounds"), text(record, "access"));
  body.kernel = text(record, "kernel");
  body.variables = list(record, "variables", variable_of);
  body.details = texts(record, "details");
  body.hints = texts(record, "hints");
  const std::string fix = text(record, "fix");
  const std::vector<std::string_view> lines = split(fix, '\n');
  body.fix = lines.front();
  body.fix_code.assign(lines.begin() + 1, lines.end());
  return body;
}

std::optional<Severity> severity_named(std::string_view name) {
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    if (name == name_of(severity)) return severity;
  }
  return std::nullopt;
}

LogRecord finding_of(const Json& record) {
  LoggedFinding finding;
  finding.rule = text(record, "rule");
  const std::optional<Severity> severity = severity_named(text(record, "severity"));
  if (finding.rule.empty() || !severity) return find(record, "rule") != nullptr ? Flaw::malformed : Flaw::foreign;
  finding.severity = *severity;
  finding.writer = writer_of(record);
  finding.id = number(record, "id");
  finding.key = text(record, "key");
  finding.time = number(record, "time");
  finding.body = body_of(record);
  finding.body.severity = severity;
  finding.sites = list(record, "sites", [](const Json& site) {
    return LoggedSite{text(site, "label"), stack_of(site)};
  });
  finding.stack = stack_of(record);
  finding.source = text(record, "source");
  finding.suppression = text(record, "suppression");
  finding.leaked_bytes = number(record, "bytes");
  finding.leaked_blocks = number(record, "blocks");
  return finding;
}

LoggedCounts counts_of(const Json& record) {
  LoggedCounts counts{writer_of(record), {}};
  for (const Json& item : items(member(record, "counts"))) {
    const auto id = number(item, "id");
    const auto count = number(item, "count");
    if (id && count && *count != 0) counts.repeats.emplace_back(*id, *count);
  }
  return counts;
}

Start start_of(const Json& record) {
  return {writer_of(record),      time_of(record, "time").value_or(0),
          text(record, "log"),    time_of(record, "empty_since"),
          name_in(record, "job"), number(record, "ranks_on_node")};
}

LogRecord end_of(const Json& record) {
  const auto findings = number(record, "findings");
  const auto lost = number(record, "lost");
  const auto errors = number(record, "errors");
  if (!findings || !lost || !errors) return Flaw::cut_short;
  return End{writer_of(record), time_of(record, "time").value_or(0), *findings, *lost,
             *errors,           text(record, "incomplete")};
}

LogRecord gpu_use_of(const Json& record) {
  const std::span<const Json> visible = items(member(record, "visible"));
  const std::uint64_t index = number(record, "number").value_or(max_gpus);
  LoggedGpuUse use{
      writer_of(record),           time_of(record, "time").value_or(0), {}, index, text(record, "use") == "work",
      name_in(record, "interface")};
  for (const Json& gpu : visible.first(std::min(visible.size(), max_gpus))) {
    use.visible.push_back(
        {name_in(gpu, "uuid"), name_in(gpu, "name"), name_in(gpu, "bus_id"), number(gpu, "memory").value_or(0)});
  }
  return index < use.visible.size() ? LogRecord(std::move(use)) : Flaw::unknown_record;
}

Whereabouts whereabouts_named(std::string_view name) {
  if (name == "kernel") return Whereabouts::kernel;
  if (name == "call") return Whereabouts::call;
  return name == "host" ? Whereabouts::host : Whereabouts::unknown;
}

LoggedState state_of(const Json& record) {
  State state{time_of(record, "time").value_or(0),
              whereabouts_named(text(record, "in")),
              texts(record, "names"),
              name_in(record, "call"),
              number(record, "seconds"),
              name_in(record, "signal")};
  if (state.names.size() > max_kernel_names) state.names.resize(max_kernel_names);
  for (std::string& name : state.names) name = name.substr(0, max_name_bytes);
  return {writer_of(record), std::move(state), stack_of(record)};
}

LoggedMemorySite memory_site_of(const Json& site) {
  return {text(site, "api"), text(site, "function"), text(site, "file"), small_number(site, "line"),
          number(site, "peak").value_or(0)};
}

LoggedMemory memory_of(const Json& record) {
  LoggedMemory use{writer_of(record), number(record, "peak").value_or(0), list(record, "sites", memory_site_of), {}};
  for (const Json& item : items(member(record, "samples"))) {
    const std::span<const Json> pair = items(item);
    const std::optional<double> time = pair.size() < 2 ? std::nullopt : seconds(pair[0]);
    if (!time) continue;
    LoggedSample& sample = use.samples.emplace_back(LoggedSample{*time, {}});
    sample.bytes.reserve(std::min(items(pair[1]).size(), use.sites.size()));
    for (const Json& bytes : items(pair[1])) {
      if (sample.bytes.size() < use.sites.size()) sample.bytes.push_back(number(bytes).value_or(0));
    }
  }
  return use;
}

LogRecord record_of(const Json& record) {
  const std::uint64_t schema = number(record, "schema").value_or(0);
  if (schema == 0) return Flaw::foreign;
  if (schema > json_schema) return Flaw::newer_schema;
  const std::string kind = text(record, "record");
  if (kind.empty()) return finding_of(record);
  if (kind == "counts") return counts_of(record);
  if (kind == "memory") return memory_of(record);
  if (kind == "start") return start_of(record);
  if (kind == "end") return end_of(record);
  if (kind == "gpu") return gpu_use_of(record);
  if (kind == "state") return state_of(record);
  if (kind == "caller") return LoggedCaller{writer_of(record), number(record, "id").value_or(0), stack_of(record)};
  return Flaw::unknown_record;
}

// --- Fragments

// Whether unparsed text was a record. Other programs' JSON may have a schema too, but hardly a number for it.
bool looks_like_record(std::string_view text) {
  constexpr std::string_view name = R"("schema":)";
  if (record_start.starts_with(text)) return true;
  const std::size_t at = text.find(name);
  const std::size_t value = at == std::string_view::npos ? at : text.find_first_not_of(' ', at + name.size());
  return value != std::string_view::npos && text[value] >= '1' && text[value] <= '9';
}

// Whether findings lie in a member or a string of other records, as a collector of logs leaves them.
bool wraps_findings(std::string_view text) {
  return has_part(text, "culprits") && has_part(text, "schema") && !has_part(text, R"("cusleuth-report")") &&
         !has_part(text, R"("$schema")");
}

LogRecord record_in(const Fragment& fragment) {
  const auto unless_foreign = [&](Flaw flaw) { return looks_like_record(fragment.text) ? flaw : Flaw::foreign; };
  if (fragment.text.size() > max_record_bytes) return unless_foreign(Flaw::too_long);
  if (fragment.depth > max_depth) return unless_foreign(Flaw::too_deep);
  std::string scratch(fragment.text);
  rapidjson::Document record;
  if (record.ParseInsitu<parse_flags>(scratch.data()).HasParseError()) return unless_foreign(Flaw::cut_short);
  return record_of(record);
}

}  // namespace

LogRecord parse_record(const Fragment& fragment) {
  if (fragment.depth == 0) return Flaw::foreign;
  LogRecord record = record_in(fragment);
  const Flaw* flaw = std::get_if<Flaw>(&record);
  if (flaw != nullptr && *flaw == Flaw::foreign && wraps_findings(fragment.text)) return Flaw::wrapped;
  return record;
}

}  // namespace cusleuth::merging
