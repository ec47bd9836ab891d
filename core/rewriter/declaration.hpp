#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/symbols/device/ptx_lexer.hpp"

namespace cusleuth::ptx {

enum class Space : std::uint8_t { generic, reg, param, local, shared, cluster, global, constant, texture };

// These take a directive or a suffix, without its dot.
std::optional<Space> space_named(std::string_view word);
std::uint32_t bytes_of_type(std::string_view word);  // 0 for what is no type
std::uint32_t lanes_of_vector(std::string_view word);

// A variable, a parameter or some registers.
struct Declaration {
  static constexpr std::uint64_t most_bytes = std::uint64_t{1} << 40;

  Space space = Space::generic;
  std::string attributes;  // all between the space and the name, as in " .align 4 .b8"
  std::string_view type;
  std::string_view name;
  std::string_view extents;      // as in "[4][2]" or "<12>"
  std::string_view initialiser;  // after the equals sign
  std::uint64_t bytes = 0;       // 0 for an array without a size
  std::uint64_t count = 0;       // of the names that "<12>" stands for
  std::uint32_t alignment = 1;
  bool is_vector = false;

  // Without a semicolon.
  [[nodiscard]] std::string text(Space in, std::string_view as) const;
};

// Reads one statement, with its semicolon.
std::optional<SyntaxError> read_declarations(Lexer& lexer, std::vector<Declaration>& declarations);

// Reads what stood between a heading's parentheses.
std::optional<SyntaxError> read_parameters(std::string_view text, std::vector<Declaration>& parameters);

}  // namespace cusleuth::ptx
