#pragma once

#include <fmt/format.h>

#include <iterator>
#include <string>
#include <string_view>

namespace cusleuth::ptx {

// PTX that is being written.
struct Code {
  // Adds the semicolon.
  template <typename... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add_formatted(format, fmt::make_format_args(arguments...));
  }

  void add_formatted(fmt::string_view format, fmt::format_args arguments) {
    fmt::memory_buffer line;
    fmt::vformat_to(std::back_inserter(line), format, arguments);
    text.append(line.data(), line.size()).append(";\n");
  }

  void label(std::string_view name) { text.append(name).append(":\n"); }

  std::string text;
};

}  // namespace cusleuth::ptx
