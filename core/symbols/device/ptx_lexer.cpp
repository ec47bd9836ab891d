#include "core/symbols/device/ptx_lexer.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

constexpr std::array<bool, 256> word_characters = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 256; ++c) {
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
               c == '%' || c == '.';
  }
  return table;
}();

bool is_word_character(char c) { return word_characters[static_cast<unsigned char>(c)]; }

}  // namespace

void Lexer::skip_blanks() {
  while (at_ < text_.size()) {
    const char c = text_[at_];
    if (static_cast<unsigned char>(c) <= ' ') {
      ++at_;
      continue;
    }
    if (c != '/' || at_ + 1 == text_.size() || (text_[at_ + 1] != '/' && text_[at_ + 1] != '*')) return;
    const std::string_view end = text_[at_ + 1] == '/' ? "\n" : "*/";
    const std::size_t found = text_.find(end, at_ + 2);
    at_ = found == std::string_view::npos ? text_.size() : found + end.size();
  }
}

void Lexer::advance() {
  skip_blanks();
  const std::size_t start = at_;
  const std::size_t size = text_.size();
  const char first = at_ < size ? text_[at_++] : ' ';
  if (first == '"') {
    while (at_ < size && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
    at_ = std::min(at_ + 1, size);
  } else if (is_word_character(first)) {
    while (at_ < size && (first != '.' || text_[at_] != '.')) {
      if (is_word_character(text_[at_])) {
        ++at_;
      } else if (text_[at_] == ':' && at_ + 1 < size && text_[at_ + 1] == ':') {
        at_ += 2;
      } else {
        break;
      }
    }
  }
  token_ = text_.substr(start, at_ - start);
}

std::optional<std::string_view> Lexer::enclosed(char opening, char closing) {
  const std::string_view first = next();
  for (std::size_t depth = 1; !at_end(); advance()) {
    if (token_[0] == opening) ++depth;
    if (token_[0] != closing || --depth > 0) continue;
    const std::string_view inside = since(first).substr(1);
    advance();
    return inside;
  }
  return std::nullopt;
}

std::string describe(const SyntaxError& error, std::string_view text) {
  const auto line = std::count(text.data(), error.token.data(), '\n') + 1;
  return "line " + std::to_string(line) + ": " + std::string(error.problem);
}

bool is_word(std::string_view token) { return !token.empty() && is_word_character(token[0]); }

bool is_name(std::string_view token) { return is_word(token) && token[0] != '.' && (token[0] < '0' || token[0] > '9'); }

std::optional<std::uint64_t> integer_of(std::string_view token) {
  if (token.ends_with('U')) token.remove_suffix(1);
  if (token.starts_with("0x") || token.starts_with("0X")) return parse_number<std::uint64_t>(token.substr(2), 16);
  if (token.starts_with("0b") || token.starts_with("0B")) return parse_number<std::uint64_t>(token.substr(2), 2);
  return parse_number<std::uint64_t>(token, token.starts_with('0') ? 8 : 10);
}

}  // namespace cusleuth::ptx
