#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Work on ASCII text that does not depend on the program's locale.
namespace cusleuth {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

[[gnu::always_inline]] inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  // Unrolled, the comparisons with literals take no calls. The rewriter makes millions.
#pragma GCC unroll 8
  for (const std::string_view each : words) {
    if (each == word) return true;
  }
  return false;
}

// Nothing unless the whole text is a number that fits.
template <typename Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
  Number parsed = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), parsed, base);
  return error == std::errc() && end == text.end() ? std::optional(parsed) : std::nullopt;
}

}  // namespace cusleuth
