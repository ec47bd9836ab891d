#include "core/checks/twins/explain/parameters.hpp"

#include <algorithm>
#include <vector>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"

namespace cusleuth {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::vector<std::string_view> identifiers_in(std::string_view text) {
  std::vector<std::string_view> names;
  for (std::size_t at = text.find_first_of(name_letters); at != text.npos; at = text.find_first_of(name_letters)) {
    text.remove_prefix(at);
    names.push_back(text.substr(0, text.find_first_not_of(name_letters)));
    text.remove_prefix(names.back().size());
  }
  return names;
}

bool is_qualifier(std::string_view word) {
  return is_among(word, {"const", "volatile", "restrict", "__restrict", "__restrict__"});
}

// Up to the function's body, on one line and without comments.
std::string heading_of(std::string_view text) {
  std::string heading;
  while (!text.empty() && text.front() != '{' && text.front() != ';') {
    const std::string_view closer = text.starts_with("//") ? "\n" : text.starts_with("/*") ? "*/" : "";
    const bool is_blank = !closer.empty() || static_cast<unsigned char>(text.front()) <= ' ';
    if (!is_blank || !heading.ends_with(' ')) heading += is_blank ? ' ' : text.front();
    text.remove_prefix(closer.empty() ? 1
                                      : std::min(text.find(closer, 2), text.size() - closer.size()) + closer.size());
  }
  return heading;
}

}  // namespace

std::optional<PointerParameter> pointer_parameter(std::string_view source, std::string_view kernel, std::size_t index,
                                                  std::size_t count) {
  const std::size_t start = source.rfind("__global__");
  if (start == source.npos) return std::nullopt;
  const std::string heading = heading_of(source.substr(start));
  const std::size_t open = heading.rfind('(');
  const std::size_t close = heading.rfind(')');
  if (open == heading.npos || close == heading.npos || close < open || has_part(heading, "#")) return std::nullopt;
  const std::vector<std::string_view> before = identifiers_in(std::string_view(heading).substr(0, open));
  if (before.back() != kernel) return std::nullopt;

  const std::vector<std::string_view> all = split(std::string_view(heading).substr(open + 1, close - open - 1), ',');
  const auto is_plain = [](std::string_view one) { return identifiers_in(one).size() >= 2; };
  if (index >= all.size() || (count != 0 && count != all.size()) || !std::ranges::all_of(all, is_plain)) {
    return std::nullopt;
  }
  // A template's arguments have commas of their own.
  if (count == 0 && has_part(heading, "<")) return std::nullopt;
  const std::string_view declaration = trimmed(all[index].substr(0, all[index].find('=')));
  const std::size_t star = declaration.rfind('*');
  if (star == declaration.npos) return std::nullopt;
  const std::vector<std::string_view> after = identifiers_in(declaration.substr(star));
  if (after.empty() || is_qualifier(after.back()) || !declaration.ends_with(after.back())) return std::nullopt;
  return PointerParameter{std::string(after.back()), std::string(declaration)};
}

std::uint64_t pointee_bytes(std::string_view type) {
  const std::size_t star = type.rfind('*');
  if (star == type.npos) return 0;
  type = type.substr(0, star);
  if (type.find_first_of("<([") != type.npos) return 0;
  if (has_part(type, "*")) return sizeof(void*);
  std::vector<std::string_view> words = identifiers_in(type);
  std::erase_if(words, [](std::string_view word) { return is_qualifier(word) || word == "signed"; });
  if (words.size() > 1 && words.front() == "unsigned") words.erase(words.begin());
  if (words.empty() || (words.back() == "double" && words.size() > 1)) return 0;
  const std::string_view word = words.front();
  if (is_among(word, {"char", "bool"})) return 1;
  if (is_among(word, {"short", "__half"})) return 2;
  if (is_among(word, {"int", "unsigned", "float"})) return 4;
  if (is_among(word, {"long", "double", "float2", "int2", "uint2"})) return 8;
  return is_among(word, {"double2", "float4", "int4", "uint4"}) ? 16 : 0;
}

}  // namespace cusleuth
