#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/host/heap_map.hpp"

// The allocator that the hooks on malloc forward to, and how far their records can be believed.
namespace cusleuth {

struct Allocator {
  std::atomic<std::size_t> least_recorded{HeapMap::least_bytes};  // SIZE_MAX once we have stood down
  std::atomic<std::size_t> short_below{HeapMap::anchored_bytes};  // and 0 then, so that one comparison asks both
  void* (*malloc)(std::size_t) = nullptr;
  void (*free)(void*) = nullptr;
  void* (*calloc)(std::size_t, std::size_t) = nullptr;
  void* (*realloc)(void*, std::size_t) = nullptr;
  void* (*memalign)(std::size_t, std::size_t) = nullptr;
  void* (*aligned_alloc)(std::size_t, std::size_t) = nullptr;
  int (*posix_memalign)(void**, std::size_t, std::size_t) = nullptr;
  void* (*valloc)(std::size_t) = nullptr;
  void* (*pvalloc)(std::size_t) = nullptr;
  std::size_t (*usable_size)(void*) = nullptr;
  bool is_glibcs = false;
  std::uint8_t header_mask = 0;  // all ones for glibc's, so that free needs no branch to ask

  // Where glibc's main heap starts. CUDA's memory never lies so near.
  std::uintptr_t main_heap = std::uintptr_t{1} << 63;
  static constexpr std::uintptr_t main_heap_bytes = 1 << 30;

  [[nodiscard]] bool is_recorded() const { return least_recorded.load(std::memory_order_relaxed) != SIZE_MAX; }
  void stand_down() {
    least_recorded.store(SIZE_MAX, std::memory_order_relaxed);
    short_below.store(0, std::memory_order_relaxed);
  }
};

// The hooks define it.
[[gnu::visibility("hidden")]] extern constinit Allocator allocator;

// The room in a live block that its allocator stands for, or 0 if the record is stale. This and the next are slow.
std::uint64_t confirmed_bytes(const HeapBlock& live);

// Nothing if an allocation, seen or not, may hold the range now. Otherwise 0, or the room in a block that is too small
// to have a record and has taken the freed one's start.
std::optional<std::uint64_t> room_left_in(const HeapBlock& freed, std::uintptr_t address, std::uint64_t bytes);

}  // namespace cusleuth
