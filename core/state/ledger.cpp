#include "core/state/ledger.hpp"

#include <algorithm>
#include <mutex>
#include <span>

#include "core/state/pieces.hpp"

namespace cusleuth {

constinit Ledger ledger;

std::optional<Region> Ledger::overlapping(const Region& region) const {
  Region other;
  const bool found = floor(table_of(region.kind), region.end() - 1, other) && other.end() > region.start;
  return found ? std::optional(other) : std::nullopt;
}

void Ledger::add(const Region& region) {
  if (region.bytes == 0) return;
  const std::lock_guard guard(writers_);
  while (const auto stale = overlapping(region)) erase(*stale);
  index(table_of(region.kind)).put(region);
  note_change(region);
  if (!is_handle(region.kind) && !has_held_memory()) has_held_memory_.store(true, std::memory_order_relaxed);
  if (!is_handle(region.kind) && region.kind != Kind::registered) pieces.forget(region.start, region.bytes);
  if (region.kind != Kind::mapping) tell_listener(region, true);
}

void Ledger::erase(const Region& region) {
  index(table_of(region.kind)).erase(region.start);
  note_change(region);
  if (region.kind != Kind::mapping) tell_listener(region, false);
}

void Ledger::note_change(const Region& region) {
  if (is_handle(region.kind)) return;
  const std::uint64_t count = change_count_.load(std::memory_order_relaxed);
  changes_[count % changes_.size()] = {table_of(region.kind), region.start};
  change_count_.store(count + 1, std::memory_order_release);
}

std::optional<std::vector<Ledger::Change>> Ledger::changes_since(std::uint64_t& seen) {
  std::vector<Change> changes;
  if (change_count_.load(std::memory_order_acquire) == seen) return changes;
  const std::lock_guard guard(writers_);
  const std::uint64_t count = change_count_.load(std::memory_order_relaxed);
  const bool are_all_kept = count - seen <= changes_.size();
  for (std::uint64_t next = seen; are_all_kept && next < count; next++)
    changes.push_back(changes_[next % changes_.size()]);
  seen = count;
  return are_all_kept ? std::optional(std::move(changes)) : std::nullopt;
}

void Ledger::listen(Listener listener) {
  const std::lock_guard guard(writers_);
  listener_ = listener;
}

void Ledger::adopt(const Region& block, std::uint64_t buffer) {
  {
    const std::lock_guard guard(writers_);
    const auto part = overlapping(block);
    if (part && (part->kind == Kind::acc_block || part->kind == Kind::virtual_range) && part->origin != nullptr) return;
    const std::span history(history_, std::min<std::uint64_t>(ended_count_, history_length));
    const auto is_part = [&](const Ended& ended) { return ended.ending.buffer == buffer && ended.region.bytes != 0; };
    if (buffer != 0 && std::any_of(history.begin(), history.end(), is_part)) return;
  }
  add(block);
}

void Ledger::drop(const Region& region) {
  const std::lock_guard guard(writers_);
  const auto live = find(table_of(region.kind), region.start);
  if (live && live->start == region.start && live->bytes == region.bytes) erase(*live);
}

std::optional<Region> Ledger::end(Table table, std::uintptr_t start, const Ending& ending) {
  const std::lock_guard guard(writers_);
  const auto region = find(table, start);
  if (!region || region->start != start) return std::nullopt;
  erase(*region);
  if (table != Table::handles) known_host_.remove(start, region->bytes);
  remember({*region, ending});
  return region;
}

void Ledger::remember(const Ended& ended) {
  if (history_ == nullptr) history_ = static_cast<Ended*>(map_pages(history_length * sizeof(Ended)));
  if (history_ == nullptr) return;
  const std::size_t place = ended_count_++ % history_length;
  if (history_[place].region.kind == Kind::acc_host_block) ended_host_blocks_.erase(history_[place].region.start);
  const Region& region = ended.region;
  if (region.kind == Kind::acc_host_block) {
    forget_ended_host_blocks_locked(region.start, region.bytes);
    ended_host_blocks_.put({{region.start, region.end()}, place});
  }
  history_[place] = ended;
}

void Ledger::put_host_mapping(const Region& mapping) {
  const std::lock_guard guard(writers_);
  forget_ended_host_blocks_locked(mapping.start, mapping.bytes);
  while (const auto other = overlapping(mapping)) {
    if (other->kind == Kind::host_mapping) {
      index(Table::views).erase(other->start);
    } else if (other->contains(mapping.start, mapping.bytes)) {
      return;
    } else {
      erase(*other);
    }
  }
  index(Table::views).put(mapping);
}

void Ledger::drop_host_mapping(std::uintptr_t start) {
  const std::lock_guard guard(writers_);
  const auto mapping = find(Table::views, start);
  if (mapping && mapping->kind == Kind::host_mapping) index(Table::views).erase(mapping->start);
}

std::optional<Ended> Ledger::find_ended(std::uintptr_t address, bool handle, std::uint64_t among) {
  const std::lock_guard guard(writers_);
  for (std::uint64_t age = 1; age <= std::min<std::uint64_t>(ended_count_, history_length); ++age) {
    const Ended& ended = history_[(ended_count_ - age) % history_length];
    if (!ended.region.contains(address) || is_handle(ended.region.kind) != handle) continue;
    return ended_count_ - age < among ? std::optional(ended) : std::nullopt;
  }
  return std::nullopt;
}

std::uint64_t Ledger::ended_count() {
  const std::lock_guard guard(writers_);
  return ended_count_;
}

void Ledger::forget_ended(std::uintptr_t start, std::uint64_t bytes) {
  const std::lock_guard guard(writers_);
  forget_ended_host_blocks_locked(start, bytes);
  for (std::uint64_t i = 0; i < std::min<std::uint64_t>(ended_count_, history_length); ++i) {
    Region& region = history_[i].region;
    if (region.start < start + bytes && start < region.end()) region = {};
  }
}

void Ledger::forget_ended_host_blocks(std::uintptr_t start, std::uint64_t bytes) {
  EndedHostBlock block;
  if (!ended_host_blocks_.floor(start + bytes - 1, block) || block.run.end <= start) return;
  const std::lock_guard guard(writers_);
  forget_ended_host_blocks_locked(start, bytes);
}

void Ledger::forget_ended_host_blocks_locked(std::uintptr_t start, std::uint64_t bytes) {
  EndedHostBlock block;
  while (ended_host_blocks_.floor(start + bytes - 1, block) && block.run.end > start) {
    history_[block.place].region = {};
    ended_host_blocks_.erase(block.run.start);
  }
}

}  // namespace cusleuth
