#include "core/rewriter/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

constexpr std::array<std::string_view, 9> space_names = {
    "", "reg", "param", "local", "shared", "shared::cluster", "global", "const", "tex"};
constexpr std::size_t most_attribute_bytes = 256;
constexpr std::uint64_t most_alignment = 1 << 20;

// Leaves the bytes of one element in `bytes`.
std::optional<SyntaxError> read_attributes(Lexer& lexer, Declaration& declaration) {
  std::uint32_t lanes = 1;
  bool is_of_pointee = false;
  while (lexer.peek().starts_with('.')) {
    const std::string_view token = lexer.next();
    const std::string_view word = token.substr(1);
    if (word == "attribute") {
      if (lexer.peek() != "(" || !lexer.enclosed('(', ')')) return SyntaxError{token, "an attribute has no end"};
      continue;
    }
    if (const auto space = space_named(word); space && declaration.space == Space::generic) {
      declaration.space = *space;
      continue;
    }
    declaration.attributes += fmt::format(" {}", token);
    if (declaration.attributes.size() > most_attribute_bytes) return SyntaxError{token, "a type is too long"};
    if (word == "align") {
      const std::uint64_t alignment = integer_of(lexer.next()).value_or(0);
      if (alignment == 0 || alignment > most_alignment) return SyntaxError{token, "an alignment is out of range"};
      declaration.attributes += fmt::format(" {}", alignment);
      if (!is_of_pointee) declaration.alignment = static_cast<std::uint32_t>(alignment);
    } else if (word == "ptr") {
      is_of_pointee = true;
    } else if (is_among(word, {"texref", "surfref", "samplerref"})) {
      declaration.space = Space::texture;
    } else if (lanes_of_vector(word) > 0) {
      lanes = lanes_of_vector(word);
    } else if (word == "pred" || bytes_of_type(word) > 0) {
      declaration.type = word;
    }
  }
  if (declaration.space == Space::generic) return SyntaxError{lexer.peek(), "a declaration was expected"};
  declaration.is_vector = lanes > 1;
  const std::uint32_t bytes = bytes_of_type(declaration.type) * lanes;
  declaration.bytes = bytes;
  declaration.alignment = std::max(declaration.alignment, bytes);
  return std::nullopt;
}

// Gives the number of its values.
std::uint64_t read_initialiser(Lexer& lexer, Declaration& declaration) {
  const std::string_view first = lexer.peek();
  std::uint64_t values = 1;
  for (int depth = 0; !lexer.at_end() && lexer.peek() != ";" && (depth > 0 || lexer.peek() != ",");) {
    const char mark = lexer.next()[0];
    if (mark == '{') ++depth;
    if (mark == '}') --depth;
    if (mark == ',') ++values;
  }
  declaration.initialiser = lexer.since(first);
  return values;
}

std::optional<SyntaxError> read_declarator(Lexer& lexer, Declaration& declaration) {
  declaration.name = lexer.next();
  if (!is_name(declaration.name)) return SyntaxError{declaration.name, "a name was expected"};
  const std::string_view first = lexer.peek();
  const std::uint64_t element_bytes = declaration.bytes;
  if (lexer.accept("<")) {
    declaration.count = integer_of(lexer.next()).value_or(0);
    if (!lexer.accept(">")) return SyntaxError{first, "a count of registers has no end"};
  }
  while (lexer.accept("[")) {
    const auto extent = lexer.peek() == "]" ? std::optional<std::uint64_t>(0) : integer_of(lexer.next());
    if (!extent || !lexer.accept("]")) return SyntaxError{first, "an array's extent is no number"};
    if (*extent > 0 && declaration.bytes > Declaration::most_bytes / *extent) {
      return SyntaxError{first, "an array is larger than 1 TiB"};
    }
    declaration.bytes *= *extent;
  }
  declaration.extents = lexer.since(first);
  if (lexer.accept("=")) {
    const std::uint64_t values = read_initialiser(lexer, declaration);
    if (declaration.bytes == 0) declaration.bytes = values * element_bytes;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Space> space_named(std::string_view word) {
  if (word == "shared::cta") return Space::shared;
  if (word.starts_with("param::")) return Space::param;
  const auto* found = std::find(space_names.begin() + 1, space_names.end(), word);
  if (found == space_names.end()) return std::nullopt;
  return static_cast<Space>(found - space_names.begin());
}

std::uint32_t bytes_of_type(std::string_view word) {
  if (is_among(word, {"f16x2", "bf16x2"})) return 4;
  if (word == "bf16") return 2;
  if (word.find_first_of("bsuf") != 0) return 0;
  const std::uint32_t bits = parse_number<std::uint32_t>(word.substr(1)).value_or(0);
  return bits <= 128 ? bits / 8 : 0;
}

std::uint32_t lanes_of_vector(std::string_view word) {
  return is_among(word, {"v2", "v4", "v8"}) ? static_cast<std::uint32_t>(word[1] - '0') : 0;
}

std::string Declaration::text(Space in, std::string_view as) const {
  return fmt::format(".{}{} {}{}{}{}", space_names.at(static_cast<std::size_t>(in)), attributes, as, extents,
                     initialiser.empty() ? "" : " = ", initialiser);
}

std::optional<SyntaxError> read_declarations(Lexer& lexer, std::vector<Declaration>& declarations) {
  Declaration common;
  if (auto error = read_attributes(lexer, common)) return error;
  do {
    if (auto error = read_declarator(lexer, declarations.emplace_back(common))) return error;
  } while (lexer.accept(","));
  if (!lexer.accept(";")) return SyntaxError{lexer.peek(), "a declaration has no end"};
  return std::nullopt;
}

std::optional<SyntaxError> read_parameters(std::string_view text, std::vector<Declaration>& parameters) {
  for (Lexer lexer(text); !lexer.at_end();) {
    Declaration& parameter = parameters.emplace_back();
    if (auto error = read_attributes(lexer, parameter)) return error;
    if (auto error = read_declarator(lexer, parameter)) return error;
    if (!lexer.at_end() && !lexer.accept(",")) return SyntaxError{lexer.peek(), "a parameter has no end"};
  }
  return std::nullopt;
}

}  // namespace cusleuth::ptx
