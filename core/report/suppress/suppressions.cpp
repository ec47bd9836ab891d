#include "core/report/suppress/suppressions.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <span>

#include "core/base/options/current.hpp"
#include "core/base/options/file_names.hpp"
#include "core/base/paths.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/report/glob.hpp"
#include "core/report/rules.hpp"
#include "core/symbols/stack/regular_file.hpp"

namespace cusleuth {
namespace {

bool matches_function(const std::string& glob, const Frame& frame) {
  // Without debug info, a name may be Fortran's for all we know.
  const LetterCase letter_case = frame.language == Language::c_family ? LetterCase::counts : LetterCase::ignored;
  return !frame.function.empty() && matches_glob(glob, frame.function.c_str(), letter_case);
}

// A glob with a slash may match the path from any of its folders on.
bool matches_path(const std::string& glob, const std::string& path) {
  if (path.empty()) return false;
  const auto matches_from = [&](std::size_t start) { return matches_glob(glob, &path[start], LetterCase::counts); };
  if (glob.find('/') == std::string::npos) return matches_from(path.size() - base_name(path).size());
  for (std::size_t start = 0; start < path.size(); ++start) {
    if ((start == 0 || path[start - 1] == '/') && matches_from(start)) return true;
  }
  return false;
}

bool is_the_place(const Conditions& conditions, const Frame& frame) {
  const std::string line = std::to_string(frame.line);
  return (conditions.function.empty() || matches_function(conditions.function, frame)) &&
         (conditions.file.empty() || matches_path(conditions.file, frame.file)) &&
         (conditions.line.empty() || matches_glob(conditions.line, line.c_str(), LetterCase::counts)) &&
         (conditions.object.empty() || matches_path(conditions.object, frame.object));
}

bool is_the_caller(const std::string& glob, const Frame& frame) {
  return matches_function(glob, frame) || matches_path(glob, frame.file) || matches_path(glob, frame.object);
}

bool matches(const Conditions& conditions, const Suppressible& finding) {
  if (!matches_glob(conditions.rule, name_of(finding.rule), LetterCase::ignored)) return false;
  if (!conditions.api.empty() && !matches_glob(conditions.api, finding.api.c_str(), LetterCase::ignored)) return false;
  const UserStack& stack = user_stack(finding.stack);
  const std::span up_to_site(stack.frames.data(), std::min(stack.host_site + 1, stack.frames.size()));
  const bool names_place = !conditions.function.empty() || !conditions.file.empty() || !conditions.line.empty() ||
                           !conditions.object.empty();
  const auto is_place = [&](const Frame& frame) { return is_the_place(conditions, frame); };
  const auto is_caller = [&](const Frame& frame) { return is_the_caller(conditions.caller, frame); };
  return (!names_place || std::ranges::any_of(up_to_site, is_place)) &&
         (conditions.caller.empty() || std::ranges::any_of(stack.frames, is_caller));
}

}  // namespace

void Suppressions::read(const std::string& path) {
  constexpr std::size_t most_complaints = 10;
  if (path == "/dev/null" || std::ranges::find(paths_, path) != paths_.end()) return;
  paths_.push_back(path);
  errno = 0;
  // Every process reads it, so a pipe would not do. A byte past the limit shows the parser that there is more.
  const RegularFile file(path);
  const std::optional<std::string> text = file.is_open() ? file.read(max_suppression_file_bytes + 1) : std::nullopt;
  if (!text) {
    const char* cause = errno == 0 ? "it is not a regular file" : std::strerror(errno);
    complaints_.push_back(fmt::format("cannot read the suppressions in {}: {}", path, cause));
    return;
  }
  ParsedSuppressions parsed = parse_suppressions(*text);
  for (Suppression& suppression : parsed.entries) {
    entries_.push_back({fmt::format("{}:{}", base_name(path), suppression.line), std::move(suppression)});
  }
  const std::size_t shown = std::min(parsed.bad_lines.size(), most_complaints);
  for (std::size_t i = 0; i < shown; ++i) {
    const BadLine& bad = parsed.bad_lines[i];
    complaints_.push_back(bad.line == 0 ? fmt::format("{}: {}", path, bad.cause)
                                        : fmt::format("{}:{}: {}", path, bad.line, bad.cause));
  }
  if (shown < parsed.bad_lines.size()) {
    complaints_.push_back(fmt::format("{}: and {}", path, counted(parsed.bad_lines.size() - shown, "more bad line")));
  }
}

std::optional<std::size_t> Suppressions::match(const Suppressible& finding) {
  if (entries_.empty()) return std::nullopt;
  if (const auto known = answers_.find(finding); known != answers_.end()) return known->second;
  std::optional<std::size_t> first;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (!matches(entries_[i].suppression.conditions, finding)) continue;
    entries_[i].has_matched = true;
    if (!first) first = i;
  }
  constexpr std::size_t most_answers = 1024;
  if (answers_.size() >= most_answers) answers_.clear();
  return answers_[finding] = first;
}

Suppressions& suppressions() {
  static constinit Suppressions* all = nullptr;
  if (all != nullptr) return *all;
  all = new Suppressions;
  for (const std::string& name : options().suppressions) all->read(expand_name(name).path);
  return *all;
}

std::string suppression_for(const Finding& finding) {
  std::string entry = name_of(finding.rule);
  const auto add = [&](const char* key, std::string_view name) {
    if (!name.empty()) entry += key + suppression_value(name);
  };
  add(" api=", finding.api);
  if (const Frame* site = user_stack(finding.stack).site_frame()) {
    add(" function=", site->function);
    add(" file=", base_name(site->file));
    if (site->file.empty()) add(" object=", base_name(site->object));
  }
  return entry;
}

}  // namespace cusleuth
