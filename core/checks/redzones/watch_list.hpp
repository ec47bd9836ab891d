#pragma once

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "core/checks/redzones/finding.hpp"

namespace cusleuth {

// The padded blocks, and the launches that can have reached each. Reading every zone at every wait would be slow, so
// it says which are due. It is for one thread at a time.
class WatchList {
 public:
  static constexpr std::size_t most_at_once = 1024;

  void add(const PaddedBlock& block);
  std::optional<PaddedBlock> remove(std::uintptr_t start);

  // For a write that has been reported already: the blocks that it touches, or their zones.
  void excuse(const Run& bytes);

  void note_launch(const Launch& launch, const char* api);
  void note_checked_launch(const Moment& end) { last_checked_ = end; }

  // True until the checked launch that was the latest at the first call is over. The block is due again then.
  bool postpone(std::uintptr_t start);

  // Those that a launch was given since they were last due, and a few others in turn. After a kernel's first
  // launches, and then ever more rarely, it is all of them. What is due while its launch may still be running is due
  // again once that is over.
  std::vector<PaddedBlock> take_due();

  // Nothing for one that is excused.
  [[nodiscard]] std::optional<PaddedBlock> find(std::uintptr_t start) const;

  void note_intact(std::uintptr_t start, std::uint64_t launches);
  [[nodiscard]] std::uint64_t launches() const { return launches_; }

  // Whose bytes these are may be the next block, if they lie just before that.
  [[nodiscard]] Damage blame(const PaddedBlock& block, const Run& bytes) const;

 private:
  struct Watched {
    PaddedBlock block;
    std::vector<Suspect> suspects{};
    std::uint64_t intact_after = 0;  // so many launches
    bool is_excused = false;
    std::optional<Moment> postponed_until{};
  };

  Watched* holder_of(std::uintptr_t address);

  std::map<std::uintptr_t, Watched> blocks_;
  std::set<std::uintptr_t> given_;
  std::map<std::uintptr_t, Moment> in_use_until_;
  std::optional<Moment> all_in_use_until_;
  std::optional<Moment> last_checked_;
  std::vector<Suspect> recent_;
  std::unordered_map<StackId, std::uint64_t> launches_by_place_;
  std::uint64_t launches_ = 0;
  std::uint64_t launches_when_due_ = 0;
  std::uintptr_t next_in_turn_ = 0;
  bool all_are_due_ = false;
};

}  // namespace cusleuth
