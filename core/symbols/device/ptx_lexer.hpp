#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cusleuth::ptx {

// Gives words, quoted strings and single marks, and an empty token at the end. All of them are views of the text.
// An instruction's name is one word with its suffixes, while each directive is a word of its own.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) { advance(); }

  [[nodiscard]] std::string_view peek() const { return token_; }
  [[nodiscard]] bool at_end() const { return token_.empty(); }

  std::string_view next() {
    const std::string_view token = token_;
    advance();
    return token;
  }

  // Takes the next token only if it is this one.
  bool accept(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  // At an opening mark: takes all up to its partner, and gives what lies between them.
  std::optional<std::string_view> enclosed(char opening, char closing);

  // The text from an earlier token up to the next one.
  [[nodiscard]] std::string_view since(std::string_view earlier) const { return {earlier.data(), token_.data()}; }

 private:
  void advance();
  void skip_blanks();

  std::string_view text_;
  std::string_view token_;
  std::size_t at_ = 0;
};

// What is wrong with some text, and at which token.
struct SyntaxError {
  std::string_view token;
  std::string_view problem;
};

// As in "line 12: a statement has no end". The error's token must lie in the text.
std::string describe(const SyntaxError& error, std::string_view text);

bool is_word(std::string_view token);

// Whether it is a word, but no directive or number.
bool is_name(std::string_view token);

std::optional<std::uint64_t> integer_of(std::string_view token);

}  // namespace cusleuth::ptx
