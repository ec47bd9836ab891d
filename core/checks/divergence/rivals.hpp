#pragma once

#include <algorithm>
#include <vector>

#include "core/operation/footprint.hpp"
#include "core/state/timeline/vector_clock.hpp"

namespace cusleuth::divergence {

// The queued work that may write device memory. A fingerprint is disturbed by any that nothing puts before it.
class Rivals {
 public:
  [[nodiscard]] bool may_write(const Run& run, const VectorClock& clock) const {
    return std::ranges::any_of(writers_,
                               [&](const Writer& each) { return each.tick > clock[each.lane] && each.run.meets(run); });
  }

  void add(const Run& run, Lane lane, Tick tick) {
    constexpr std::size_t most = 1024;
    const auto known =
        std::ranges::find_if(writers_, [&](const Writer& each) { return each.lane == lane && each.run == run; });
    if (known != writers_.end()) {
      known->tick = std::max(known->tick, tick);
      return;
    }
    if (writers_.size() == most) writers_.erase(writers_.begin());
    writers_.push_back({run, lane, tick});
  }

  void forget(const Run& run) {
    std::erase_if(writers_, [&](const Writer& each) { return run.start <= each.run.start && each.run.end <= run.end; });
  }

  void retire(const VectorClock& host) {
    std::erase_if(writers_, [&](const Writer& each) { return each.tick <= host[each.lane]; });
  }

 private:
  struct Writer {
    Run run;
    Lane lane;
    Tick tick;
  };

  std::vector<Writer> writers_;
};

}  // namespace cusleuth::divergence
