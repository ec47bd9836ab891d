#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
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

inline std::string block_of(const std::string& body) { return "{\n" + body + "}\n"; }

// As an operand. A shared variable without a size is the block's dynamic part.
inline std::string shared_size(std::uint64_t bytes) {
  return bytes == 0 ? "%dynamic_smem_size" : std::to_string(std::min<std::uint64_t>(bytes, INT32_MAX));
}

// For a guard such as "!%p1", or none.
inline std::string prefix_of(const std::string& guard) { return guard.empty() ? guard : "@" + guard + " "; }

}  // namespace cusleuth::ptx
