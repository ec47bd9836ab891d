#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/symbols/stack/symbols.hpp"

namespace cusleuth::variables {

constexpr bool is_in_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$';
}

// As a whole word, and no component.
bool has_name(const std::string& line, std::string_view name);

// Tells from the source where a name is used. DWARF gives a local a place before the program has set it, and the
// place may then hold something else. Each answer is nothing where the source is not there.
class Mentions {
 public:
  // In the statement that the frame is at, with its continuation lines.
  std::optional<bool> in_statement(const Frame& at, std::string_view name);

  // After the line of its declaration, and up to the end of that statement.
  std::optional<bool> since(int declared, const Frame& at, std::string_view name);

  // The first after that statement.
  std::optional<int> next_line_with(const Frame& at, std::string_view name);

  // The statement itself, on one line.
  std::optional<std::string> statement_at(const Frame& at);

  // The frame's file, without comments that end with their line, and Fortran in lower case. It may be null.
  using Lines = std::vector<std::string>;
  const Lines* source_of(const Frame& at);

 private:
  std::map<std::string, Lines> files_;
};

}  // namespace cusleuth::variables
