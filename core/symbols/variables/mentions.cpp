#include "core/symbols/variables/mentions.hpp"

#include <algorithm>
#include <span>

#include "core/base/text.hpp"
#include "core/symbols/stack/regular_file.hpp"

namespace cusleuth::variables {
namespace {

constexpr int most_continuations = 40;
constexpr std::size_t most_source_bytes = 16 << 20;

// A directive is code.
std::string code_in(std::string_view line, bool in_fortran) {
  std::size_t comment = line.find(in_fortran ? "!" : "//");
  if (comment != std::string_view::npos && line.substr(comment).starts_with("!$"))
    comment = line.find('!', comment + 1);
  std::string code(line.substr(0, comment));
  code.erase(code.find_last_not_of(" \t\r") + 1);
  return in_fortran ? lower_case(code) : code;
}

bool runs_on(const std::string& line, const std::string& next, bool in_fortran) {
  if (!in_fortran) return !line.empty() && std::string_view(";{}").find(line.back()) == std::string_view::npos;
  constexpr std::size_t fixed_form_mark = 5;
  return line.ends_with('&') || next.find_first_not_of(' ') == fixed_form_mark;
}

// The statement's lines, as indices from the first to the one after the last.
std::pair<int, int> statement_around(const std::vector<std::string>& lines, const Frame& at) {
  const bool in_fortran = at.language == Language::fortran;
  int first = at.line - 1;
  int end = at.line;
  while (first > 0 && at.line - first < most_continuations && runs_on(lines[first - 1], lines[first], in_fortran)) {
    --first;
  }
  while (end < std::ssize(lines) && end - at.line < most_continuations &&
         runs_on(lines[end - 1], lines[end], in_fortran)) {
    ++end;
  }
  return {first, end};
}

bool uses(std::span<const std::string> lines, std::string_view name, const Frame& at) {
  const std::string word = at.language == Language::fortran ? lower_case(name) : std::string(name);
  return std::ranges::any_of(lines, [&](const std::string& line) { return has_name(line, word); });
}

}  // namespace

bool has_name(const std::string& line, std::string_view name) {
  for (std::size_t start = line.find(name); start != std::string::npos; start = line.find(name, start + 1)) {
    const bool starts_name = start == 0 || (!is_in_name(line[start - 1]) && line[start - 1] != '%');
    if (starts_name && !is_in_name(line[start + name.size()])) return true;
  }
  return false;
}

const Mentions::Lines* Mentions::source_of(const Frame& at) {
  if (at.file.empty() || at.line <= 0) return nullptr;
  const auto [entry, is_new] = files_.try_emplace(at.file);
  Lines& lines = entry->second;
  if (is_new) {
    const std::string text = RegularFile(at.file).read(most_source_bytes).value_or("");
    for (const std::string_view line : split(text, '\n'))
      lines.push_back(code_in(line, at.language == Language::fortran));
    if (text.empty() || text.ends_with('\n')) lines.pop_back();
  }
  return at.line <= std::ssize(lines) ? &lines : nullptr;
}

std::optional<bool> Mentions::in_statement(const Frame& at, std::string_view name) {
  const Lines* lines = source_of(at);
  if (lines == nullptr) return std::nullopt;
  const auto [first, end] = statement_around(*lines, at);
  return uses(std::span(*lines).subspan(first, end - first), name, at);
}

std::optional<std::string> Mentions::statement_at(const Frame& at) {
  const Lines* lines = source_of(at);
  if (lines == nullptr) return std::nullopt;
  const auto [first, end] = statement_around(*lines, at);
  std::string statement;
  for (int i = first; i < end; ++i) statement += trimmed((*lines)[i]);
  if (at.language == Language::fortran) std::erase(statement, '&');
  return statement;
}

std::optional<int> Mentions::next_line_with(const Frame& at, std::string_view name) {
  const Lines* lines = source_of(at);
  if (lines == nullptr) return std::nullopt;
  for (int i = statement_around(*lines, at).second; i < std::ssize(*lines); ++i) {
    if (uses(std::span(*lines).subspan(i, 1), name, at)) return i + 1;
  }
  return std::nullopt;
}

std::optional<bool> Mentions::since(int declared, const Frame& at, std::string_view name) {
  const Lines* lines = source_of(at);
  if (lines == nullptr || declared <= 0 || declared > at.line) return std::nullopt;
  const auto [statement, end] = statement_around(*lines, at);
  // A declaration in C may set the variable.
  const bool is_set_there =
      at.language != Language::fortran && (*lines)[declared - 1].find_first_of("=({") != std::string::npos;
  const int first = std::min(declared, statement);
  return is_set_there || uses(std::span(*lines).subspan(first, end - first), name, at);
}

}  // namespace cusleuth::variables
