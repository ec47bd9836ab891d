#include "core/state/twins/bounds_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/state/vendor/device_bytes.hpp"

namespace cusleuth::twins {

BoundsTable::BoundsTable(std::shared_ptr<const ArrayMap> map, const Aliases& aliases) : map_(std::move(map)) {
  for (const auto& [root, alias] : aliases) {
    const auto is_anchor = [&, anchor = alias.anchor](const auto& segment) { return segment.array->run() == anchor; };
    const auto segments = map_->segments_in(alias.anchor);
    const auto found = std::ranges::find_if(segments, is_anchor);
    if (found == segments.end() || found->array->role == Array::Role::released) continue;
    // Another array may have taken the old one's place.
    aliases_[root] = {alias.array.run() == alias.anchor ? *found->array : alias.array, alias.anchor};
  }
}

const Array* BoundsTable::array_of(std::uintptr_t root) const {
  const auto alias = aliases_.find(root);
  return alias != aliases_.end() ? &alias->second.array : map_->at(root);
}

const Array* BoundsTable::array_after(std::uintptr_t root) const {
  const auto later = map_->segments_from(root);
  // A block that is cut into arrays may start with padding, and its own bounds would hide their overruns.
  const auto found =
      std::ranges::find_if(later, [](const auto& each) { return each.array->role != Array::Role::block; });
  return found != later.end() ? found->array : nullptr;
}

ptx::Bounds BoundsTable::bounds_of(std::uintptr_t root) const {
  const Array* array = array_of(root);
  if (array != nullptr && array->role == Array::Role::block && !has_alias(root)) {
    const Run gap = map_->segments_from(root).front().run;
    return {gap.start, gap.end};
  }
  if (array == nullptr) array = array_after(root);
  if (array == nullptr || array->role == Array::Role::released) return {};
  return {array->region.start, array->region.end()};
}

std::vector<ptx::TableEntry> BoundsTable::entries() const {
  std::vector<std::uintptr_t> edges{0};
  for (const ArrayMap::Segment& segment : map_->segments()) {
    edges.insert(edges.end(), {segment.run.start, segment.run.end});
  }
  for (const auto& [root, alias] : aliases_) edges.insert(edges.end(), {root, root + 1});
  if (!aliases_.empty()) std::ranges::sort(edges);
  std::vector<ptx::TableEntry> entries;
  for (const std::uintptr_t edge : edges) {
    const ptx::Bounds bounds = bounds_of(edge);
    if (entries.empty() || entries.back().bounds != bounds) entries.push_back({.bounds = bounds, .from = edge});
  }
  return entries;
}

std::uintptr_t BoundsTable::upload(Arena& arena) {
  if (block_) return block_->start;
  const std::vector<ptx::TableEntry> searched = entries();
  // With eight places for each array, few have to be searched for.
  const int bits = std::min(static_cast<int>(std::bit_width(searched.size())) + 3, 16);
  ptx::TableHeader header{.shift = static_cast<std::uint32_t>(32 - bits),
                          .entry_count = static_cast<std::uint32_t>(searched.size()),
                          .everything = {0, INT64_MAX}};
  std::vector<ptx::Bounds> hashed(std::size_t{1} << bits);
  for (const ArrayMap::Segment& segment : map_->segments()) {
    const ptx::Bounds bounds = bounds_of(segment.run.start);
    ptx::Bounds& place = hashed[ptx::start_hash(bounds.start, header.shift)];
    // A large array is the more likely to be in a long loop.
    if (bounds.start == segment.run.start && bounds.end - bounds.start > place.end - place.start) place = bounds;
  }

  const std::size_t entries_offset = sizeof header + hashed.size() * sizeof hashed[0];
  std::vector<std::byte> image(entries_offset + searched.size() * sizeof searched[0]);
  auto block = arena.take_block(image.size());
  if (!block) return 0;
  header.entries = block->start + entries_offset;
  std::memcpy(image.data(), &header, sizeof header);
  std::memcpy(image.data() + sizeof header, hashed.data(), entries_offset - sizeof header);
  std::memcpy(image.data() + entries_offset, searched.data(), image.size() - entries_offset);
  const Run run{block->start, block->start + image.size()};
  if (!write_now({&run, 1}, image.data())) {
    arena.abandon(*block);
    return 0;
  }
  block_ = std::move(block);
  return run.start;
}

}  // namespace cusleuth::twins
