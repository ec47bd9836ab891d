#include "core/symbols/variables/assignment.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/symbols/variables/mentions.hpp"

namespace cusleuth::variables {
namespace {

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != std::string_view::npos; }

std::string without_blanks(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](char letter) { return is_one_of(letter, " \t&"); });
  return packed;
}

std::optional<Assignment> reduction_in(const std::string& directive) {
  constexpr std::string_view clause = "reduction(";
  const std::size_t start = directive.find(clause);
  const std::size_t colon = directive.find(':', start);
  const std::size_t end = directive.find_first_of(",)", colon);
  if (end == std::string::npos) return std::nullopt;
  return Assignment{directive.substr(colon + 1, end - colon - 1), false, true,
                    directive.substr(start + clause.size(), colon - start - clause.size()), true};
}

std::string loop_index_in(std::string_view heading) {
  const std::size_t loop = heading.rfind("for");
  const std::size_t start = heading.find('(', loop);
  const std::size_t end = heading.find('=', start);
  const std::string_view index =
      end != std::string_view::npos ? trimmed(heading.substr(start + 1, end - start - 1)) : "";
  return std::ranges::all_of(index, is_in_name) ? std::string(index) : "";
}

// `target` has its subscripts.
void read_value(Assignment& assignment, const std::string& target, const std::string& value) {
  for (std::size_t at = value.find(target); at != std::string::npos; at = value.find(target, at + 1)) {
    const char next = value[at + target.size()];
    const char last = at == 0 ? ' ' : value[at - 1];
    if (is_in_name(last) || last == '%' || is_in_name(next) || is_one_of(next, "([%")) continue;
    assignment.is_update = true;
    const char sign = at == 0 ? next : last;
    if (is_one_of(sign, "+-*")) assignment.combiner = sign == '*' ? "*" : "+";
    for (const char* routine : {"max", "min"}) {
      if (value.find(routine) < 2) assignment.combiner = routine;
    }
  }
}

}  // namespace

std::optional<Assignment> assignment_in(std::string_view statement) {
  if (const std::string packed = without_blanks(statement); packed.starts_with('!') || packed.starts_with('#'))
    return reduction_in(packed);
  Assignment assignment;
  std::size_t start = 0;
  bool is_over = true;  // the next name starts anew
  int depth = 0;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const char letter = statement[at];
    assignment.has_subscripts |= is_one_of(letter, "([");
    depth += static_cast<int>(is_one_of(letter, "([")) - static_cast<int>(is_one_of(letter, ")]"));
    if (depth > 0) continue;
    if (letter == '=' || statement.substr(at).starts_with("++")) {
      if (assignment.variable.empty() || statement.substr(at).starts_with("==")) return std::nullopt;
      const char sign = letter == '=' ? statement[at - 1] : '+';
      assignment.is_update = is_one_of(sign, "+-*/|&^");
      if (assignment.is_update) assignment.combiner = sign == '-' ? '+' : (sign == '/' ? '*' : sign);
      if (!assignment.is_update)
        read_value(assignment, without_blanks(statement.substr(start, at - start)),
                   without_blanks(statement.substr(at + 1)));
      assignment.loop_index = loop_index_in(statement.substr(0, start));
      return assignment;
    }
    const bool joins = is_one_of(letter, "%.") || statement.substr(at).starts_with("->") ||
                       (letter == '>' && assignment.variable.ends_with('-'));
    if (is_in_name(letter) && is_over) {
      assignment = {.variable = {}, .has_subscripts = at > 0 && statement[at - 1] == '*'};
      start = at;
    }
    if (is_in_name(letter) || joins) assignment.variable += letter;
    is_over = !is_in_name(letter) && !joins;
  }
  return std::nullopt;
}

}  // namespace cusleuth::variables
