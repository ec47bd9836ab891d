#include "core/checks/threads/lost_sums.hpp"

#include <algorithm>
#include <vector>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/symbols/variables/mentions.hpp"

namespace cusleuth {
namespace {

// A line with its continuations.
struct SourceStatement {
  int line = 0;
  std::string text;

  [[nodiscard]] bool is_directive() const { return starts_with_any(text, {"!$acc", "!$omp", "#pragma"}); }
  [[nodiscard]] bool has(std::string_view word) const { return variables::has_name(text, word); }
  [[nodiscard]] bool has_any(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](std::string_view word) { return has(word); });
  }
};

using SourceStatements = std::span<const SourceStatement>;

bool is_continued(const std::string& line) { return line.ends_with('&') || line.ends_with('\\'); }

std::vector<SourceStatement> statements_from(std::span<const std::string> lines, std::size_t first) {
  constexpr std::size_t most = 2000;
  while (first > 0 && is_continued(lines[first - 1])) --first;
  std::vector<SourceStatement> statements;
  for (std::size_t at = first; at < lines.size() && statements.size() < most; ++at) {
    const std::string_view text = trimmed(lines[at]);
    if (text.empty()) continue;
    if (statements.empty() || !is_continued(statements.back().text))
      statements.push_back({static_cast<int>(at + 1), ""});
    statements.back().text += text;
  }
  return statements;
}

// These three give the statements of what starts there, or none if its end is not found.
SourceStatements fortran_loop(SourceStatements rest) {
  int depth = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    std::string_view text = rest[at].text;
    if (const std::size_t colon = text.find(':'); colon < text.find('(')) text = trimmed(text.substr(colon + 1));
    depth += static_cast<int>(text == "do" || text.starts_with("do ")) -
             static_cast<int>(starts_with_any(text, {"end do", "enddo"}));
    if (depth == 0 && !rest[at].is_directive()) return at == 0 ? SourceStatements() : rest.first(at + 1);
    if (text.starts_with("do ") && text.size() > 3 &&
        !std::isalpha(static_cast<unsigned char>(trimmed(text.substr(3))[0])))
      break;
  }
  return {};
}

SourceStatements fortran_region(SourceStatements rest) {
  const auto end = std::ranges::find_if(rest, [](const SourceStatement& each) {
    return each.is_directive() && each.has("end") && each.has_any({"parallel", "target"});
  });
  return end == rest.end() ? SourceStatements() : SourceStatements(rest.begin(), end);
}

SourceStatements c_statement(SourceStatements rest) {
  int depth = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (rest[at].is_directive()) continue;
    for (const char letter : rest[at].text) {
      depth += static_cast<int>(letter == '(' || letter == '{') - static_cast<int>(letter == ')' || letter == '}');
      if (depth == 0 && (letter == ';' || letter == '}')) return rest.first(at + 1);
    }
  }
  return {};
}

bool is_loop(const SourceStatement& directive) {
  return directive.has_any({"loop", "distribute", "do", "for"}) && !directive.has("end");
}

std::optional<LostSum> lost_sum_under(const SourceStatement& directive, SourceStatements loop,
                                      SourceStatements construct) {
  for (const SourceStatement& statement : loop) {
    const auto update = statement.is_directive() ? std::nullopt : variables::assignment_in(statement.text);
    if (!update || !update->is_update || update->has_subscripts || update->combiner.empty() ||
        !std::ranges::all_of(update->variable, variables::is_in_name)) {
      continue;
    }
    const std::string& name = update->variable;
    const auto is_other_use = [&](const SourceStatement& other) {
      const auto assignment = other.is_directive() ? std::nullopt : variables::assignment_in(other.text);
      return other.has("atomic") ||
             (other.has(name) && !(assignment && assignment->is_update && assignment->variable == name));
    };
    const auto reduces = [&](const SourceStatement& other) { return other.has("reduction") && other.has(name); };
    if (!directive.has(name) && std::ranges::none_of(loop, is_other_use) && std::ranges::none_of(construct, reduces))
      return LostSum{statement.line, directive.line, *update};
  }
  return std::nullopt;
}

}  // namespace

std::optional<LostSum> lost_sum_in(std::span<const std::string> lines, int line, bool is_fortran) {
  if (line < 1 || line > std::ssize(lines)) return std::nullopt;
  const std::vector<SourceStatement> all = statements_from(lines, line - 1);
  if (all.empty() || !all[0].is_directive() || !all[0].has_any({"parallel", "target"})) return std::nullopt;
  const auto loop_at = is_fortran ? fortran_loop : c_statement;
  const SourceStatements rest = SourceStatements(all).subspan(1);
  const SourceStatements construct(all.data(),
                                   1 + (is_loop(all[0]) || !is_fortran ? loop_at(rest) : fortran_region(rest)).size());
  if (std::ranges::any_of(construct,
                          [](const auto& each) { return each.text.starts_with('#') && !each.is_directive(); }))
    return std::nullopt;
  bool is_first = true;
  for (std::size_t at = 0; at < construct.size(); ++at) {
    const SourceStatement& directive = construct[at];
    if (!directive.is_directive() || !is_loop(directive)) continue;
    // The compiler may run an inner loop in order, unless it names a level.
    const bool is_parallel = std::exchange(is_first, false) || directive.has_any({"gang", "worker", "vector"});
    if (!is_parallel || directive.has_any({"seq", "auto"})) continue;
    if (auto sum = lost_sum_under(directive, loop_at(construct.subspan(at + 1)), construct)) return sum;
  }
  return std::nullopt;
}

}  // namespace cusleuth
