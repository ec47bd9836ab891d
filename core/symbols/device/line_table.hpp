#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/symbols/device/cubin_image.hpp"
#include "core/symbols/device/device_code.hpp"

namespace cusleuth::binary {

// Whether the file belongs to the CUDA toolkit, a compiler or the system.
bool is_system_source(std::string_view path);

// The user's source lines in a cubin's .debug_line. Code that was inlined from a toolkit or system header has the line
// that it was inlined at, and other code from there has none.
class LineTable {
 public:
  LineTable() = default;
  explicit LineTable(const CubinImage& image);

  std::optional<DeviceLine> line_at(CodeAddress address) const;
  bool has_line_at(CodeAddress address) const { return range_at(address) != nullptr; }

 private:
  class Parser;

  struct Position {
    std::uint32_t file = 0;
    int line = 0;  // zero for none
  };
  struct Range {
    CodeAddress start;
    std::uint64_t end;
    Position position;
  };

  const Range* range_at(CodeAddress address) const;

  std::vector<std::string> files_;
  std::vector<Range> ranges_;
};

}  // namespace cusleuth::binary
