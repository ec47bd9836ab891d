#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>

#include "core/support/pages.hpp"

namespace cusleuth {

// A hash set whose entries never move or end. It takes no lock, so neither a fork nor a signal can catch it midway.
// An entry's id is never zero.
template <typename Entry, unsigned bucket_bits, std::size_t capacity_bytes>
class InternTable {
 public:
  template <typename Matches>
  Entry* find(std::uint64_t hash, Matches matches) {
    return search(bucket(hash).load(std::memory_order_acquire), matches);
  }

  // `fill` gets a new entry followed by `extra_bytes`. If another thread adds a match first, that one is returned.
  // Null when the entry would leave less than `spare_bytes` free.
  template <typename Matches, typename Fill>
  Entry* add(std::uint64_t hash, Matches matches, Fill fill, std::size_t extra_bytes = 0, std::size_t spare_bytes = 0) {
    const std::uint32_t id = allocate(sizeof(Node) + extra_bytes, spare_bytes);
    if (id == 0) return nullptr;
    Node* added = new (node(id)) Node;
    fill(added->entry);
    added->next = bucket(hash).load(std::memory_order_acquire);
    do {
      if (Entry* rival = search(added->next, matches)) return rival;
    } while (!bucket(hash).compare_exchange_weak(added->next, id, std::memory_order_acq_rel));
    return &added->entry;
  }

  std::uint32_t id_of(const Entry& entry) const {
    return reinterpret_cast<const char*>(&entry) - offsetof(Node, entry) - arena_.load(std::memory_order_relaxed);
  }

  Entry& operator[](std::uint32_t id) { return node(id)->entry; }

 private:
  struct Node {
    std::uint32_t next;
    Entry entry;
  };
  static_assert(capacity_bytes <= UINT32_MAX);

  std::atomic<std::uint32_t>& bucket(std::uint64_t hash) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return buckets_[hash * golden_ratio >> (64 - bucket_bits)];
  }

  Node* node(std::uint32_t id) { return reinterpret_cast<Node*>(arena_.load(std::memory_order_relaxed) + id); }

  template <typename Matches>
  Entry* search(std::uint32_t id, Matches matches) {
    while (id != 0) {
      Node* candidate = node(id);
      if (matches(candidate->entry)) return &candidate->entry;
      id = candidate->next;
    }
    return nullptr;
  }

  bool map_arena() {
    char* current = arena_.load(std::memory_order_acquire);
    if (current != nullptr) return true;
    auto* fresh = static_cast<char*>(map_pages(capacity_bytes));
    if (fresh == nullptr) return false;
    if (!arena_.compare_exchange_strong(current, fresh)) unmap_pages(fresh, capacity_bytes);
    return true;
  }

  std::uint32_t allocate(std::size_t bytes, std::size_t spare_bytes) {
    constexpr std::size_t first_id = alignof(Node);
    if (!map_arena()) return 0;
    bytes = (bytes + alignof(Node) - 1) & -alignof(Node);
    std::size_t used = used_.load(std::memory_order_relaxed);
    do {
      if (first_id + used + bytes + spare_bytes > capacity_bytes) return 0;
    } while (!used_.compare_exchange_weak(used, used + bytes, std::memory_order_relaxed));
    return first_id + used;
  }

  std::atomic<char*> arena_{};
  std::array<std::atomic<std::uint32_t>, std::size_t{1} << bucket_bits> buckets_{};
  std::atomic<std::size_t> used_{};
};

}  // namespace cusleuth
