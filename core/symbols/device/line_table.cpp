#include "core/symbols/device/line_table.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include "core/base/arch/platform.hpp"

namespace cusleuth::binary {
namespace {

enum Opcode : std::uint8_t {
  extended = 0,
  copy = 1,
  advance_pc = 2,
  advance_line = 3,
  set_file = 4,
  const_add_pc = 8,
  fixed_advance_pc = 9,
};

enum ExtendedOpcode : std::uint8_t {
  end_sequence = 1,
  set_address = 2,
  // NVIDIA's own: the rows that follow are inlined at this row of the sequence, counted from one.
  set_inlining_row = 0x90,
};

constexpr std::size_t most_path_bytes = 16 << 20;

}  // namespace

bool is_system_source(std::string_view path) {
  for (const std::string_view folder : {"/usr/include/", "/usr/lib/gcc/", "/usr/local/cuda", "/opt/cuda/"}) {
    if (path.starts_with(folder)) return true;
  }
  for (const std::string_view part :
       {("/targets/" CUSLEUTH_ARCH "-linux/include/"), "/bin/../include/", "/bin/..//include/", "/include/cccl/",
        "/include/c++/", "/include/crt/", "/include/cuda/std/", "/cuda_device_runtime_api.h", "/newlib/libc/",
        "/libgomp/", "/libgfortran/", "/libgcc/", "<dummy>"}) {
    if (contains(path, part)) return true;
  }
  return false;
}

// Runs the line programs of DWARF 2 to 4. ptxas writes version 2.
class LineTable::Parser {
 public:
  Parser(const CubinImage& image, LineTable& table) : table_(table) {
    const std::uint32_t index = image.section_named(".debug_line");
    section_ = image.content(index);
    if (section_.empty()) return;
    for (const Elf64_Shdr& section : image.sections()) {
      if (section.sh_info != index) continue;
      for (const Relocation& relocation : image.relocations_in(section)) {
        const CodeAddress start = image.symbols()[relocation.symbol].start;
        const std::uint64_t addend =
            section.sh_type == SHT_RELA ? relocation.addend : value_at<std::uint64_t>(section_, relocation.offset);
        addresses_[relocation.offset] = {start.section, start.offset + addend};
      }
    }
  }

  void run() {
    for (Reader units(section_); !units.at_end();) {
      Reader unit(units.take(units.read<std::uint32_t>()));
      if (!read_header(unit)) continue;
      sequence_ = {};
      while (!unit.at_end()) step(unit);
    }
  }

 private:
  struct Sequence {
    CodeAddress address;
    std::uint64_t file = 1;
    std::uint64_t line = 1;
    std::uint64_t inlining_row = 0;
    CodeAddress last_row_address;
    std::vector<Position> rows;
  };

  bool read_header(Reader& unit) {
    const auto version = unit.read<std::uint16_t>();
    if (version < 2 || version > 4) return false;
    Reader header(unit.take(unit.read<std::uint32_t>()));
    instruction_bytes_ = header.read<std::uint8_t>();
    header.take(version == 4 ? 2 : 1);
    line_base_ = header.read<std::int8_t>();  // NOLINT(bugprone-signed-char-misuse): it is a signed number
    line_range_ = header.read<std::uint8_t>();
    opcode_base_ = header.read<std::uint8_t>();
    if (line_range_ == 0 || opcode_base_ == 0) return false;
    operand_counts_ = header.take(opcode_base_ - 1);
    return read_files(header);
  }

  bool read_files(Reader& header) {
    std::vector<std::string_view> folders;
    for (auto folder = header.read_string(); !folder.empty(); folder = header.read_string()) folders.push_back(folder);
    user_files_.clear();
    for (auto name = header.read_string(); !name.empty(); name = header.read_string()) {
      const std::uint64_t folder = header.read_uleb() - 1;
      header.read_uleb();  // time
      header.read_uleb();  // size
      std::string path;
      if (folder < folders.size() && !name.starts_with('/')) path.append(folders[folder]).append("/");
      path.append(name);
      path_bytes_ += path.size();
      if (path_bytes_ > most_path_bytes) return false;
      if (is_system_source(path)) {
        user_files_.emplace_back();
      } else {
        user_files_.emplace_back(table_.files_.size());
        table_.files_.push_back(std::move(path));
      }
    }
    return true;
  }

  void step(Reader& program) {
    const auto opcode = program.read<std::uint8_t>();
    if (opcode >= opcode_base_) {
      advance((opcode - opcode_base_) / line_range_);
      sequence_.line += line_base_ + (opcode - opcode_base_) % line_range_;
      return add_row();
    }
    switch (opcode) {
      case extended:
        return step_extended(Reader(program.take(program.read_uleb())));
      case copy:
        return add_row();
      case advance_pc:
        return advance(program.read_uleb());
      case const_add_pc:
        return advance((255 - opcode_base_) / line_range_);
      case fixed_advance_pc:
        sequence_.address.offset += program.read<std::uint16_t>();
        break;
      case advance_line:
        sequence_.line += program.read_sleb();
        break;
      case set_file:
        sequence_.file = program.read_uleb();
        break;
      default:
        for (auto left = value_at<std::uint8_t>(operand_counts_, opcode - 1); left > 0; --left) program.read_uleb();
    }
  }

  void step_extended(Reader operation) {
    const auto opcode = operation.read<std::uint8_t>();
    if (opcode == end_sequence) {
      add_row();
      sequence_ = {};
    } else if (opcode == set_address) {
      // The linker leaves the sequences of the functions that it drops, without their relocations.
      const auto found = addresses_.find(operation.rest().data() - section_.data());
      sequence_.address = found != addresses_.end() ? found->second : CodeAddress{};
    } else if (opcode == set_inlining_row) {
      sequence_.inlining_row = operation.read_uleb();
    }
  }

  void advance(std::uint64_t instructions) { sequence_.address.offset += instructions * instruction_bytes_; }

  Position user_position() const {
    const std::uint64_t file = sequence_.file - 1;
    if (file < user_files_.size() && user_files_[file]) {
      return {*user_files_[file], sequence_.line <= INT_MAX ? static_cast<int>(sequence_.line) : 0};
    }
    const std::uint64_t caller = sequence_.inlining_row - 1;
    return caller < sequence_.rows.size() ? sequence_.rows[caller] : Position{};
  }

  void add_row() {
    const CodeAddress start = sequence_.last_row_address;
    const CodeAddress end = sequence_.address;
    const bool closes_range = start.section != SHN_UNDEF && start.section == end.section && start.offset < end.offset;
    if (closes_range && sequence_.rows.back().line != 0) {
      table_.ranges_.push_back({start, end.offset, sequence_.rows.back()});
    }
    sequence_.rows.push_back(user_position());
    sequence_.last_row_address = end;
  }

  LineTable& table_;
  Bytes section_;
  std::map<std::uint64_t, CodeAddress> addresses_;  // by offset in the section
  std::size_t path_bytes_ = 0;

  int instruction_bytes_ = 0;
  int line_base_ = 0;
  int line_range_ = 0;
  int opcode_base_ = 0;
  Bytes operand_counts_;
  std::vector<std::optional<std::uint32_t>> user_files_;  // from the unit's numbers to the table's
  Sequence sequence_;
};

LineTable::LineTable(const CubinImage& image) {
  Parser(image, *this).run();
  std::ranges::sort(ranges_, {}, &Range::start);
  ranges_.shrink_to_fit();
}

const LineTable::Range* LineTable::range_at(CodeAddress address) const {
  const auto next = std::ranges::upper_bound(ranges_, address, {}, &Range::start);
  if (next == ranges_.begin()) return nullptr;
  const Range& range = next[-1];
  return range.start.section == address.section && address.offset < range.end ? &range : nullptr;
}

std::optional<DeviceLine> LineTable::line_at(CodeAddress address) const {
  const Range* range = range_at(address);
  if (range == nullptr) return std::nullopt;
  return DeviceLine{files_[range->position.file], range->position.line};
}

}  // namespace cusleuth::binary
