#pragma once

#include <algorithm>
#include <chrono>

namespace cusleuth::nans {

// The time that scans of uploads and of library calls may take: enough for all of a short program, and then a small
// share of a long one. The caller holds a lock.
class Allowance {
 public:
  using Clock = std::chrono::steady_clock;

  // Whether work of that length may be done now. It is charged if so.
  bool take(Clock::duration length) {
    constexpr int share = 25;
    const Clock::time_point now = Clock::now();
    credit_ = std::min(credit_ + (now - credited_) / share, most);
    credited_ = now;
    if (credit_ < length) return false;
    credit_ -= length;
    return true;
  }

 private:
  static constexpr Clock::duration most = std::chrono::milliseconds(20);

  Clock::duration credit_ = most;
  Clock::time_point credited_ = Clock::now();
};

}  // namespace cusleuth::nans
