#include "core/state/timeline/launch_ring.hpp"

#include <algorithm>
#include <utility>

namespace cusleuth {

void LaunchRing::push(const Launch& launch, std::uint64_t begun_at) {
  if (count_ == (marked_through != 0 ? most_marked : most_unmarked)) {
    retire(slots_[first_].launch);
    first_ = index(1);
    count_--;
  } else if (count_ == slots_.size()) {
    std::rotate(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(first_), slots_.end());
    first_ = 0;
    slots_.resize(std::max<std::size_t>(1, 2 * count_));
  }
  Slot& slot = slots_[index(count_++)];
  slot.launch.start(launch);
  std::ranges::copy(launch.words(), slot.launch.word_store.begin());
  slot.begun_at = begun_at;
  slot.number = slot.marked_at = 0;
  queued_through = std::max(queued_through, launch.end.serial);
}

// A wait that is left out only leaves more launches in doubt.
void LaunchRing::add_wait(const Wait& wait) {
  if (waits_.size() == most_unmarked || is_idle()) {
    std::erase_if(waits_, [&](const Wait& each) { return each.since <= finished_through; });
  }
  if (waits_.size() < most_unmarked) waits_.push_back(wait);
}

LaunchRing::Slot* LaunchRing::last_through(std::uint64_t serial) {
  for (std::size_t age = count_; age > 0; age--) {
    Slot& slot = slots_[index(age - 1)];
    if (slot.launch.end.serial <= serial) return &slot;
  }
  return nullptr;
}

void LaunchRing::read_marker(std::uint64_t latest) {
  if (marker == nullptr || is_idle()) return;
  const std::uint32_t behind = static_cast<std::uint32_t>(latest) - marker->word->value.load(std::memory_order_acquire);
  if (behind < latest) drop_through(latest - behind);
}

std::uint64_t LaunchRing::horizon() const {
  std::uint64_t first = UINT64_MAX;
  for (std::size_t age = 0; age < count_ && slots_[index(age)].launch.end.serial < first; age++) {
    if (const std::uint64_t marked_at = slots_[index(age)].marked_at) first = std::min(first, marked_at);
  }
  return first;
}

void LaunchRing::retire(const Launch& launch) {
  const auto [entry, is_new] =
      older_.try_emplace({launch.stack, launch.kernel, launch.graph, launch.has_unreachable_pointer});
  Launch& kept = entry->second;
  if (is_new || kept.times == 0) {
    kept = launch;
  } else {
    kept.times += launch.times;
    kept.end.serial = std::max(kept.end.serial, launch.end.serial);
  }
  has_older_ = true;
}

void LaunchRing::drop_through(std::uint64_t mark) {
  finished_through = std::max(finished_through, mark);
  for (; count_ > 0 && slots_[first_].launch.end.serial <= mark; count_--) first_ = index(1);
  if (!std::exchange(has_older_, false)) return;
  for (auto& [place, kept] : older_) {
    if (kept.end.serial <= mark) kept.times = 0;
    has_older_ |= kept.times != 0;
  }
}

void LaunchRing::copy_to(std::vector<Launch>& launches) const {
  for (const auto& [place, kept] : older_) {
    if (kept.times != 0) launches.push_back(kept);
  }
  for (std::size_t i = 0; i < count_; i++) launches.push_back(slots_[index(i)].launch);
}

void LaunchRing::copy_begun_before(std::uint64_t mark, std::vector<StartedLaunch>& launches) const {
  for (const auto& [place, kept] : older_) {
    if (kept.times != 0) launches.push_back({kept});
  }
  for (std::size_t i = 0; i < count_; i++) {
    if (slots_[index(i)].begun_at < mark) launches.push_back(slots_[index(i)]);
  }
}

}  // namespace cusleuth
