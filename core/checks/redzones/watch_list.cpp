#include "core/checks/redzones/watch_list.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/state/timeline/timeline.hpp"

namespace cusleuth {
namespace {

void put_first(std::vector<Suspect>& suspects, const Suspect& launch) {
  constexpr std::size_t most = 6;
  std::erase_if(suspects,
                [&](const Suspect& other) { return other.stack == launch.stack && other.kernel == launch.kernel; });
  if (suspects.size() == most) suspects.pop_back();
  suspects.insert(suspects.begin(), launch);
}

std::vector<Suspect> later_than(std::vector<Suspect> suspects, std::uint64_t number) {
  std::erase_if(suspects, [&](const Suspect& suspect) { return suspect.number <= number; });
  return suspects;
}

}  // namespace

void WatchList::add(const PaddedBlock& block) {
  // Whatever lay there has been freed unseen.
  const std::uintptr_t start = block.buffer.start;
  if (const Watched* old = holder_of(start)) remove(old->block.buffer.start);
  blocks_.erase(blocks_.lower_bound(start), blocks_.lower_bound(block.after.end));
  blocks_.emplace(start, Watched{.block = block, .intact_after = launches_});
}

std::optional<PaddedBlock> WatchList::remove(std::uintptr_t start) {
  given_.erase(start);
  in_use_until_.erase(start);
  const auto node = blocks_.extract(start);
  return node ? std::optional(node.mapped().block) : std::nullopt;
}

WatchList::Watched* WatchList::holder_of(std::uintptr_t address) {
  const auto next = blocks_.upper_bound(address);
  if (next == blocks_.begin()) return nullptr;
  Watched& watched = std::prev(next)->second;
  return address < watched.block.after.end ? &watched : nullptr;
}

void WatchList::excuse(const Run& bytes) {
  if (Watched* watched = holder_of(bytes.start)) watched->is_excused = true;
  for (auto next = blocks_.upper_bound(bytes.start); next != blocks_.end(); ++next) {
    if (next->first - next->second.block.before.bytes() >= bytes.end) break;
    next->second.is_excused = true;
  }
}

bool WatchList::postpone(std::uintptr_t start) {
  const auto entry = blocks_.find(start);
  if (entry == blocks_.end()) return false;
  std::optional<Moment>& until = entry->second.postponed_until;
  if (!until) until = last_checked_;
  if (until && timeline->is_over(*until)) until.reset();
  if (until) in_use_until_[start] = *until;
  return until.has_value();
}

std::optional<PaddedBlock> WatchList::find(std::uintptr_t start) const {
  const auto entry = blocks_.find(start);
  return entry != blocks_.end() && !entry->second.is_excused ? std::optional(entry->second.block) : std::nullopt;
}

void WatchList::note_launch(const Launch& launch, const char* api) {
  const Suspect numbered{launch.kernel, api, launch.stack, ++launches_};
  put_first(recent_, numbered);
  if (std::has_single_bit(++launches_by_place_[launch.stack])) {
    all_are_due_ = true;
    all_in_use_until_ = launch.end;
  }
  for (const ArgumentWord& word : launch.words()) {
    Watched* watched = holder_of(word.value);
    if (watched == nullptr) continue;
    put_first(watched->suspects, numbered);
    given_.insert(watched->block.buffer.start);
    in_use_until_[watched->block.buffer.start] = launch.end;
  }
}

std::vector<PaddedBlock> WatchList::take_due() {
  std::set<std::uintptr_t> starts = std::exchange(given_, {});
  std::erase_if(in_use_until_, [&](const auto& entry) {
    if (!timeline->is_over(entry.second)) return false;
    starts.insert(entry.first);
    return true;
  });
  if (all_in_use_until_ && timeline->is_over(*all_in_use_until_)) {
    all_are_due_ = true;
    all_in_use_until_.reset();
  }
  if (std::exchange(launches_when_due_, launches_) == launches_ && starts.empty() && !all_are_due_) return {};
  const std::size_t in_turn = std::min(blocks_.size(), std::exchange(all_are_due_, false) ? most_at_once : 1);
  for (std::size_t i = 0; i < in_turn; ++i) {
    const auto next = blocks_.upper_bound(next_in_turn_);
    starts.insert(next_in_turn_ = (next != blocks_.end() ? next : blocks_.begin())->first);
  }
  std::vector<PaddedBlock> due;
  for (const std::uintptr_t start : starts) {
    if (const auto block = find(start)) due.push_back(*block);
  }
  return due;
}

void WatchList::note_intact(std::uintptr_t start, std::uint64_t launches) {
  if (const auto entry = blocks_.find(start); entry != blocks_.end()) entry->second.intact_after = launches;
}

Damage WatchList::blame(const PaddedBlock& block, const Run& bytes) const {
  auto owner = blocks_.find(block.buffer.start);
  const auto next = blocks_.find(block.after.end);
  const bool is_nearer_next =
      bytes.start >= block.after.start && block.after.end - bytes.end < bytes.start - block.after.start;
  if (next != blocks_.end() && is_nearer_next) owner = next;
  if (owner == blocks_.end()) return {block, bytes, recent_, false};
  const Watched& watched = owner->second;
  Damage damage{watched.block, bytes, later_than(watched.suspects, watched.intact_after), true};
  if (!damage.suspects.empty()) return damage;
  // The launch may have been running in another stream when the zone was last read.
  damage.suspects = later_than(recent_, watched.intact_after);
  damage.were_given_block = damage.suspects.empty() && !watched.suspects.empty();
  for (const Suspect& older : watched.suspects.empty() && damage.suspects.empty() ? recent_ : watched.suspects) {
    if (older.number <= watched.intact_after) damage.suspects.push_back(older);
  }
  return damage;
}

}  // namespace cusleuth
