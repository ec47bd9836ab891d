#include "core/state/twins/live_arrays.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/state/ledger.hpp"
#include "core/state/pieces.hpp"
#include "core/state/present_table.hpp"
#include "core/state/twins/sections.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth::twins {
namespace {

constexpr std::size_t most_recent = 64;
constexpr std::uint64_t launches_to_settle = 32;

void join_windows(Region& window, const std::map<std::uintptr_t, Array>& arrays) {
  for (const auto& [start, other] : arrays) {
    if (other.role != Array::Role::window || start > window.end() || other.region.end() < window.start) continue;
    const std::uintptr_t end = std::max(window.end(), other.region.end());
    window.start = std::min(window.start, start);
    window.bytes = end - window.start;
  }
}

// Ranges that were mapped or pinned side by side are one array.
bool may_continue(const Region& block) { return block.kind == Kind::virtual_range || block.kind == Kind::registered; }

void add_block(std::vector<Array>& arrays, const Region& block) {
  if (may_continue(block) && !arrays.empty() && arrays.back().region.kind == block.kind &&
      arrays.back().region.start == block.end()) {
    const std::uint64_t later_bytes = arrays.back().region.bytes;
    arrays.back().region = block;
    arrays.back().region.bytes += later_bytes;
    return;
  }
  const bool is_unbounded = block.kind == Kind::registered && driver::reaches_pageable_memory();
  arrays.push_back({block, is_unbounded ? Array::Role::window : Array::Role::array});
}

// Where an array is kept, from the outermost kind to the innermost; and its start.
enum class Store : std::uint8_t { blocks, unrecorded, views };
using ArrayKey = std::pair<Store, std::uintptr_t>;

// A block that was only adopted may have ended unseen. A structure's members are reached from the structure's address.
bool gives_bounds(const Region& region) {
  if (!is_view(region.kind)) return region.origin != nullptr;
  return region.kind == Kind::mapping && !present_table.is_member({.start = region.twin});
}

Array array_for(const Region& region) { return {.region = region, .bias = bias_of(region)}; }

class LiveArrays {
 public:
  std::shared_ptr<const ArrayMap> map(std::span<const Region> transient) {
    follow_ledger();
    if (++launches_ % launches_to_settle == 0 || recent_.size() > most_recent) settle_old();
    if (latest_ && transient.empty()) return latest_;
    std::vector<Array> recent = recent_arrays();
    if (!settled_) settle();
    for (const Region& view : transient) recent.push_back(array_for(view));
    auto made = std::make_shared<const ArrayMap>(settled_, recent);
    return transient.empty() ? latest_ = made : made;
  }

  void add(Array array) {
    if (array.role == Array::Role::window) join_windows(array.region, unrecorded_);
    erase_meeting(array.run());
    unrecorded_[array.region.start] = array;
    note({Store::unrecorded, array.region.start});
  }

  void drop(std::uintptr_t start) {
    if (unrecorded_.erase(start) != 0) note({Store::unrecorded, start});
  }

  void erase_meeting(const Run& run) {
    const auto next = unrecorded_.lower_bound(run.end);
    while (next != unrecorded_.begin() && std::prev(next)->second.run().meets(run)) drop(std::prev(next)->first);
  }

  Lock lock;

 private:
  void unsettle() {
    settled_ = nullptr;
    latest_ = nullptr;
  }

  void note(const ArrayKey& key) {
    recent_[key] = launches_;
    latest_ = nullptr;
    if (std::ranges::binary_search(settled_keys_, key)) unsettle();
  }

  // A runtime may cut its routine's block from one of its own. Anything else there has ended.
  void make_room_for(const Region& block) {
    const auto around = unrecorded_.upper_bound(block.start);
    const bool is_part = block.kind == Kind::acc_block && around != unrecorded_.begin() &&
                         std::prev(around)->second.region.contains(block.start, block.bytes + 1);
    if (!is_part && gives_bounds(block)) erase_meeting({block.start, block.end()});
  }

  void follow_ledger() {
    if (const std::uint64_t now = pieces.version(); std::exchange(pieces_version_, now) != now) unsettle();
    const auto changes = ledger.changes_since(changes_seen_);
    if (!changes) {
      ledger.for_each(Table::blocks, [&](const Region& block) { make_room_for(block); });
      recent_.clear();
      return unsettle();
    }
    for (const auto& [table, start] : *changes) {
      note({table == Table::views ? Store::views : Store::blocks, start});
      if (Region block; table == Table::blocks && ledger.find(table, start, block)) make_room_for(block);
    }
  }

  [[nodiscard]] std::optional<Array> array_of(const ArrayKey& key) const {
    const auto& [store, start] = key;
    if (store == Store::unrecorded)
      return unrecorded_.contains(start) ? std::optional(unrecorded_.at(start)) : std::nullopt;
    const auto region = ledger.find(store == Store::views ? Table::views : Table::blocks, start);
    return region && region->start == start && gives_bounds(*region) ? std::optional(array_for(*region)) : std::nullopt;
  }

  void settle_old() {
    std::erase_if(recent_, [&](const auto& each) { return !array_of(each.first); });
    const bool is_full = recent_.size() > most_recent;
    const auto is_old = [&](const auto& each) { return is_full || launches_ - each.second >= launches_to_settle; };
    if (std::erase_if(recent_, is_old) != 0) unsettle();
  }

  // One that may have to be joined to its neighbours is settled at once.
  std::vector<Array> recent_arrays() {
    std::vector<Array> arrays;
    std::erase_if(recent_, [&](const auto& each) {
      const std::optional<Array> array = array_of(each.first);
      const bool may_join = array && (array->role == Array::Role::window || may_continue(array->region));
      if (may_join) unsettle();
      if (array && !may_join) arrays.push_back(*array);
      return !array || may_join;
    });
    return arrays;
  }

  void settle() {
    std::vector<Array> arrays;
    settled_keys_.clear();
    const auto takes = [&](const ArrayKey& key) {
      if (!recent_.contains(key)) settled_keys_.push_back(key);
      return !recent_.contains(key);
    };
    ledger.for_each(Table::blocks, [&](const Region& block) {
      if (gives_bounds(block) && takes({Store::blocks, block.start})) add_block(arrays, block);
    });
    for (const auto& [start, array] : unrecorded_) {
      if (takes({Store::unrecorded, start})) arrays.push_back(array);
    }
    ledger.for_each(Table::views, [&](const Region& view) {
      if (gives_bounds(view) && takes({Store::views, view.start})) arrays.push_back(array_for(view));
    });
    pieces.for_each([&](const Piece& piece) {
      const Array::Role role = piece.ending.by == nullptr ? Array::Role::array : Array::Role::released;
      arrays.push_back({piece.region, role, piece.ending, piece.pool_bytes});
    });
    std::ranges::sort(settled_keys_);
    settled_ = std::make_shared<const Layer>(std::move(arrays));
  }

  std::map<std::uintptr_t, Array> unrecorded_;
  std::map<ArrayKey, std::uint64_t> recent_;  // with the number of launches at their last change
  std::vector<ArrayKey> settled_keys_;
  std::shared_ptr<const Layer> settled_;  // these two are null when they are out of date
  std::shared_ptr<const ArrayMap> latest_;
  std::uint64_t launches_ = 0;
  std::uint64_t changes_seen_ = 0;
  std::uint64_t pieces_version_ = 0;
};

LiveArrays& all_live_arrays() {
  static LiveArrays& all = *new LiveArrays;
  return all;
}

template <typename Job>
auto with_live_arrays(Job job) {
  const std::lock_guard guard(all_live_arrays().lock);
  return job(all_live_arrays());
}

}  // namespace

std::shared_ptr<const ArrayMap> live_arrays(std::span<const Region> transient) {
  return with_live_arrays([&](LiveArrays& all) { return all.map(transient); });
}

void add_unrecorded(Array array) {
  with_live_arrays([&](LiveArrays& all) { all.add(array); });
}

void drop_unrecorded(std::uintptr_t start) {
  with_live_arrays([&](LiveArrays& all) { all.drop(start); });
}

void forget_unrecorded() {
  with_live_arrays([](LiveArrays& all) { all.erase_meeting({0, UINTPTR_MAX}); });
}

}  // namespace cusleuth::twins
