#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

namespace cusleuth {

// The 2 MiB stretches in which plain host memory was found, so that a correct call needs no system call. A stale
// entry can only hide a fault; nothing is reported on its word.
class HostCache {
 public:
  [[nodiscard]] bool has(std::uintptr_t address) const {
    const std::uintptr_t stretch = address >> stretch_bits;
    return stretch != 0 && slots_[slot_of(stretch)].load(std::memory_order_relaxed) == stretch;
  }

  void add(std::uintptr_t address) {
    const std::uintptr_t stretch = address >> stretch_bits;
    slots_[slot_of(stretch)].store(stretch, std::memory_order_relaxed);
  }

  void remove(std::uintptr_t start, std::uint64_t bytes) {
    const std::uintptr_t first = start >> stretch_bits;
    const std::uintptr_t last = std::min((start + bytes) >> stretch_bits, first + slot_count);
    for (std::uintptr_t stretch = first; stretch <= last; ++stretch) {
      if (has(stretch << stretch_bits)) slots_[slot_of(stretch)].store(0, std::memory_order_relaxed);
    }
  }

 private:
  static constexpr int stretch_bits = 21;
  static constexpr std::size_t slot_count = 1 << 15;

  static std::size_t slot_of(std::uintptr_t stretch) { return stretch % slot_count; }

  std::array<std::atomic<std::uintptr_t>, slot_count> slots_{};
};

}  // namespace cusleuth
