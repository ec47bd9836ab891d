#include "core/symbols/device/heap_search.hpp"

#include <algorithm>
#include <string>

#include "core/symbols/device/cubin_calls.hpp"
#include "core/symbols/device/fat_binary.hpp"
#include "core/symbols/device/ptx_program.hpp"
#include "core/symbols/device/runtime_names.hpp"

namespace cusleuth::binary {
namespace {

constexpr std::size_t bytes_between_clock_reads = 64 << 10;

bool cubin_uses_heap(Bytes bytes) {
  const CubinImage image(bytes);
  const std::vector<CubinSymbol>& symbols = image.symbols();
  if (std::ranges::none_of(symbols, [](const CubinSymbol& symbol) { return is_heap_import(symbol.name); }))
    return false;
  const NodeSet reaches_heap = CubinCalls(image).reaching_heap();
  for (Node node = 0; node < symbols.size(); ++node) {
    if (symbols[node].is_kernel && reaches_heap[node]) return true;
  }
  return false;
}

bool starts_ptx(Bytes bytes) {
  constexpr std::size_t preamble_bytes = 256;
  if (!bytes.starts_with(".version")) return false;
  const Bytes preamble = bytes.substr(0, preamble_bytes);
  return contains(preamble.substr(0, preamble.find('\0')), ".target");
}

class HeapSearch {
 public:
  explicit HeapSearch(const Deadline& deadline) : deadline_(deadline) {}

  bool finds_heap_user(std::span<const ScanRange> ranges) {
    for (const ScanRange& range : ranges) scan(range);
    return found_ || (!deadline_.has_passed() && ptx_.kernel_reaches_heap());
  }

 private:
  void scan(const ScanRange& range) {
    Bytes rest = range.bytes;
    while (!rest.empty() && !found_ && !deadline_.has_passed()) {
      rest.remove_prefix(bytes_before_code(rest));
      rest.remove_prefix(examine(rest, range.holds));
    }
  }

  // Stops early, so that the clock is read.
  static std::size_t bytes_before_code(Bytes bytes) {
    const std::size_t end = std::min(bytes.size(), bytes_between_clock_reads);
    for (std::size_t at = 0; at < end; ++at) {
      const char first = bytes[at];
      if (first == 'P' && !fat_binary_at(bytes.substr(at)).empty()) return at;
      if (first == ELFMAG0 && CubinImage::starts(bytes.substr(at))) return at;
      if (first == '.' && starts_ptx(bytes.substr(at))) return at;
    }
    return end;
  }

  // Returns how many bytes it dealt with.
  std::size_t examine(Bytes bytes, ScanRange::Holds holds) {
    if (const Bytes fat_binary = fat_binary_at(bytes); !fat_binary.empty()) {
      if (const std::optional<FatEntry> entry = cheapest_entry(fat_binary)) examine(*entry, holds);
      return fat_binary.size();
    }
    if (CubinImage::starts(bytes)) {
      found_ = cubin_uses_heap(bytes);
      return sizeof(Elf64_Ehdr);
    }
    if (!starts_ptx(bytes)) return 0;
    const Bytes text = bytes.substr(0, bytes.find('\0'));
    ptx_.add(text, deadline_);
    return text.size();
  }

  void examine(const FatEntry& entry, ScanRange::Holds holds) {
    if (!entry.is_ptx() && holds == ScanRange::Holds::relocatable_code) return;
    const bool is_read_in_place = !entry.is_ptx() && entry.compression == FatEntry::Compression::none;
    if (!is_read_in_place && !deadline_.allows_unpacking(entry.unpacked_size)) return;
    const Bytes code = entry.unpack(buffer_);
    if (!entry.is_ptx()) {
      found_ = cubin_uses_heap(code);
    } else if (holds != ScanRange::Holds::finished_code) {
      ptx_.add(code, deadline_);
    } else if (contains(code, "malloc")) {
      PtxProgram whole;
      whole.add(code, deadline_);
      found_ = !deadline_.has_passed() && whole.kernel_reaches_heap();
    }
  }

  const Deadline& deadline_;
  PtxProgram ptx_;  // the pieces that the driver will link
  std::string buffer_;
  bool found_ = false;
};

}  // namespace

bool ranges_use_heap(std::span<const ScanRange> ranges, const Deadline& deadline) {
  return HeapSearch(deadline).finds_heap_user(ranges);
}

}  // namespace cusleuth::binary
