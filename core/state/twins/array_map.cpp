#include "core/state/twins/array_map.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/state/ledger.hpp"
#include "core/state/pieces.hpp"
#include "core/state/present_table.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth::twins {
namespace {

struct ArrayRecords {
  Lock lock;
  std::map<std::uintptr_t, Array> unrecorded;
  std::uint64_t changes = 0;  // of those
  std::uint64_t version = 0;  // of the latest map
  std::shared_ptr<const ArrayMap> latest;
};

ArrayRecords& array_records() {
  static ArrayRecords& all = *new ArrayRecords;
  return all;
}

void erase_meeting(std::map<std::uintptr_t, Array>& arrays, const Run& run) {
  for (auto next = arrays.lower_bound(run.end); next != arrays.begin() && std::prev(next)->second.run().meets(run);) {
    arrays.erase(std::prev(next));
  }
}

void join_windows(Region& window, const std::map<std::uintptr_t, Array>& arrays) {
  for (const auto& [start, other] : arrays) {
    if (other.role != Array::Role::window || start > window.end() || other.region.end() < window.start) continue;
    const std::uintptr_t end = std::max(window.end(), other.region.end());
    window.start = std::min(window.start, start);
    window.bytes = end - window.start;
  }
}

// Ranges that were mapped or pinned side by side are one array.
void add_block(std::vector<Array>& arrays, const Region& block) {
  const bool may_continue = block.kind == Kind::virtual_range || block.kind == Kind::registered;
  if (may_continue && !arrays.empty() && arrays.back().region.kind == block.kind &&
      arrays.back().region.start == block.end()) {
    const std::uint64_t later_bytes = arrays.back().region.bytes;
    arrays.back().region = block;
    arrays.back().region.bytes += later_bytes;
    return;
  }
  const bool is_unbounded = block.kind == Kind::registered && driver::reaches_pageable_memory();
  arrays.push_back({block, is_unbounded ? Array::Role::window : Array::Role::array});
}

// From the outermost kind to the innermost.
std::vector<Array> all_arrays(std::map<std::uintptr_t, Array>& unrecorded, std::span<const Region> transient) {
  std::vector<Array> arrays;
  ledger.for_each(Table::blocks, [&](const Region& block) {
    // One that was only adopted may have ended unseen.
    if (block.origin == nullptr) return;
    // A runtime may cut its routine's block from one of its own. Anything else there has ended.
    const auto around = unrecorded.upper_bound(block.start);
    const bool is_part = block.kind == Kind::acc_block && around != unrecorded.begin() &&
                         std::prev(around)->second.region.contains(block.start, block.bytes + 1);
    if (!is_part) erase_meeting(unrecorded, {block.start, block.end()});
    add_block(arrays, block);
  });
  for (const auto& [start, array] : unrecorded) arrays.push_back(array);
  ledger.for_each(Table::views, [&](const Region& view) {
    // A structure's members are reached from the structure's address.
    if (view.kind == Kind::mapping && !present_table.is_member({.start = view.twin})) arrays.push_back({view});
  });
  for (const Region& view : transient) arrays.push_back({view});
  pieces.for_each([&](const Piece& piece) {
    const Array::Role role = piece.ending.by == nullptr ? Array::Role::array : Array::Role::released;
    arrays.push_back({piece.region, role, piece.ending, piece.pool_bytes});
  });
  return arrays;
}

}  // namespace

std::shared_ptr<const ArrayMap> ArrayMap::current(std::span<const Region> transient) {
  ArrayRecords& all = array_records();
  const std::lock_guard guard(all.lock);
  const std::uint64_t version = ledger.version() + pieces.version() + all.changes;
  if (transient.empty() && all.latest && all.version == version) return all.latest;
  auto map = std::make_shared<const ArrayMap>(all_arrays(all.unrecorded, transient));
  if (!transient.empty()) return map;
  all.version = version;
  if (!all.latest || *all.latest != *map) all.latest = std::move(map);
  return all.latest;
}

ArrayMap::ArrayMap(std::vector<Array> arrays) : arrays_(std::move(arrays)) {
  std::ranges::stable_sort(arrays_, {},
                           [](const Array& each) { return std::pair(each.region.start, ~each.region.bytes); });
  std::vector<Array*> open;
  std::uintptr_t done = 0;
  const auto extend_to = [&](std::uintptr_t end) {
    if (done < end) segments_.push_back({{std::exchange(done, end), end}, open.back()});
  };
  const auto close_up_to = [&](std::uintptr_t address) {
    for (; !open.empty() && open.back()->region.end() <= address; open.pop_back()) extend_to(open.back()->region.end());
  };
  for (Array& array : arrays_) {
    close_up_to(array.region.start);
    if (!open.empty()) {
      extend_to(array.region.start);
      if (open.back()->role == Array::Role::array) open.back()->role = Array::Role::block;
    }
    done = array.region.start;
    open.push_back(&array);
  }
  close_up_to(UINTPTR_MAX);
}

std::span<const ArrayMap::Segment> ArrayMap::segments_from(std::uintptr_t address) const {
  return {std::ranges::upper_bound(segments_, address, {}, [](const Segment& each) { return each.run.end; }),
          segments_.end()};
}

std::span<const ArrayMap::Segment> ArrayMap::segments_in(const Run& run) const {
  const std::span<const Segment> rest = segments_from(run.start);
  return {rest.begin(),
          std::ranges::lower_bound(rest, run.end, {}, [](const Segment& each) { return each.run.start; })};
}

bool ArrayMap::has_bounds_in(const Run& run) const {
  return std::ranges::any_of(segments_in(run),
                             [](const Segment& each) { return each.array->role != Array::Role::window; });
}

const Array* ArrayMap::at(std::uintptr_t address) const {
  const std::span<const Segment> rest = segments_from(address);
  return !rest.empty() && rest.front().run.start <= address ? rest.front().array : nullptr;
}

void add_unrecorded(Array array) {
  ArrayRecords& all = array_records();
  const std::lock_guard guard(all.lock);
  if (array.role == Array::Role::window) join_windows(array.region, all.unrecorded);
  erase_meeting(all.unrecorded, array.run());
  all.unrecorded[array.region.start] = array;
  all.changes++;
}

void drop_unrecorded(std::uintptr_t start) {
  ArrayRecords& all = array_records();
  const std::lock_guard guard(all.lock);
  all.changes += all.unrecorded.erase(start);
}

void forget_unrecorded() {
  ArrayRecords& all = array_records();
  const std::lock_guard guard(all.lock);
  all.unrecorded.clear();
  all.changes++;
}

}  // namespace cusleuth::twins
