#pragma once

#include <sched.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>

#include "core/base/pool.hpp"

namespace cusleuth {

// A 64-way radix tree that leaves out the levels at which all keys agree. A leaf is atomic words, of which the first is
// its key. Readers take no lock and write nothing: they retry if a writer got in between. Writers must take turns.
class RadixTree {
 public:
  using Leaf = std::atomic<std::uint64_t>;

  [[nodiscard]] bool empty() const { return root_.load(std::memory_order_relaxed) == 0; }

  // It grows with each change.
  [[nodiscard]] std::uint64_t version() const { return version_.load(std::memory_order_acquire); }

  // Copies the leaf with the greatest key that is not above the address.
  template <std::size_t Words>
  bool floor(std::uintptr_t address, void* into) const {
    constexpr int spins_before_yielding = 200;
    for (int attempt = 0;; ++attempt) {
      const std::uint64_t version = version_.load(std::memory_order_acquire);
      const Leaf* leaf = search(address);
      if (leaf != nullptr) copy<Words>(leaf, static_cast<char*>(into));
      std::atomic_thread_fence(std::memory_order_acquire);
      if (version % 2 == 0 && version == version_.load(std::memory_order_relaxed)) return leaf != nullptr;
      if (attempt > spins_before_yielding) sched_yield();
    }
  }

  // Fills the leaf from `words`, and links it. Gives the leaf that is now spare: the one with the same key, or this one
  // if there is no memory.
  Leaf* put(Leaf* leaf, const void* from, std::size_t words);

  // Gives the leaf, or null.
  Leaf* erase(std::uintptr_t key);

 private:
  // A Node* with its level in the top byte, or a Leaf* with the lowest bit set.
  using Link = std::atomic<std::uintptr_t>;

  struct Node {
    std::atomic<std::uintptr_t> prefix;
    std::atomic<std::uintptr_t> prefix_mask;
    std::atomic<std::uint64_t> occupied;
    std::array<Link, 64> children;

    static Node* at(std::uintptr_t link);
    [[nodiscard]] bool covers(std::uintptr_t key) const;
    void attach(unsigned digit, std::uintptr_t link);
  };

  class Writing;

  template <std::size_t Words>
  static void copy(const Leaf* leaf, char* into) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Words; ++i) {
      const std::uint64_t word = leaf[i].load(std::memory_order_relaxed);
      std::memcpy(into + i * sizeof word, &word, sizeof word);
    }
  }

  [[nodiscard]] const Leaf* search(std::uintptr_t address) const;
  bool branch(Link& link, std::uintptr_t old_key, std::uintptr_t key, std::uintptr_t leaf);

  std::atomic<std::uint64_t> version_{0};
  Link root_{0};
  Pool<Node> nodes_;
};

// Entries by their start address, which is their first word. It never calls malloc.
template <typename Entry>
class AddressIndex {
 public:
  [[nodiscard]] bool empty() const { return tree_.empty(); }
  [[nodiscard]] std::uint64_t version() const { return tree_.version(); }

  // The entry with the greatest start that is not above the address.
  bool floor(std::uintptr_t address, Entry& found) const { return !empty() && tree_.floor<words>(address, &found); }

  // Replaces an entry with the same start. Without memory the entry is dropped, and its range stays unknown.
  void put(const Entry& entry) {
    if (Slot* slot = slots_.take()) recycle(tree_.put(slot->data(), &entry, words));
  }
  void erase(std::uintptr_t start) { recycle(tree_.erase(start)); }

 private:
  static constexpr std::size_t words = sizeof(Entry) / sizeof(RadixTree::Leaf);
  using Slot = std::array<RadixTree::Leaf, words>;

  void recycle(RadixTree::Leaf* leaf) {
    if (leaf != nullptr) slots_.give_back(reinterpret_cast<Slot*>(leaf));
  }

  RadixTree tree_;
  Pool<Slot> slots_;
};

// One value for each of some addresses.
template <typename Value>
class AddressMap {
 public:
  // An address without one has the zero value.
  [[nodiscard]] Value at(std::uintptr_t address) const {
    Entry entry;
    return index_.floor(address, entry) && entry.address == address ? entry.value : Value{};
  }
  void put(std::uintptr_t address, Value value) { index_.put({address, value}); }
  void erase(std::uintptr_t address) { index_.erase(address); }

 private:
  struct Entry {
    std::uintptr_t address;
    Value value;
  };

  AddressIndex<Entry> index_;
};

}  // namespace cusleuth
