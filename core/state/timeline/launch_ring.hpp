#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "core/base/lock.hpp"
#include "core/operation/launch.hpp"

namespace cusleuth {

// Pinned memory, where a stream writes the low half of the serial number of each launch that has finished.
struct alignas(64) MarkerWord {
  std::atomic<std::uint32_t> value;
};

// A stream's word. The lock keeps several threads' writes in rising order.
struct Marker {
  MarkerWord* word = nullptr;
  Lock lock{};
  std::uint64_t written = 0;
};

// A launch that may be running.
struct StartedLaunch {
  Launch launch;
  std::uint64_t number = 0;  // among the marked launches of its kernel or graph from its stack, from 1; or unknown
};

// One queue's unfinished launches. It keeps its storage, so that steady launching allocates nothing.
class LaunchRing {
 public:
  // The first is about what the driver queues before it makes a launch wait. A marked ring holds only what the driver
  // really has. Of older launches, one is kept for each place.
  static constexpr std::size_t most_unmarked = 1024;
  static constexpr std::size_t most_marked = 65536;

  struct Slot : StartedLaunch {
    std::uint64_t begun_at = 0;   // the log's mark before its call
    std::uint64_t marked_at = 0;  // and once a write of its number had been queued; 0 until then
  };

  // What begins from `since` on waits for an event.
  struct Wait {
    Moment event;
    std::uint64_t since = 0;
  };

  void push(const Launch& launch, std::uint64_t begun_at);
  void add_wait(const Wait& wait);
  void drop_through(std::uint64_t mark);

  // The last launch whose number is no higher. Null if it has been dropped or retired.
  Slot* last_through(std::uint64_t serial);

  // Drops what the marker shows to be over. `latest` is the highest serial number that it can hold.
  void read_marker(std::uint64_t latest);

  // When the first write that is still to come was queued. Nothing that began after that has started.
  [[nodiscard]] std::uint64_t horizon() const;

  void copy_to(std::vector<Launch>& launches) const;
  void copy_begun_before(std::uint64_t mark, std::vector<StartedLaunch>& launches) const;

  [[nodiscard]] const std::vector<Wait>& waits() const { return waits_; }
  [[nodiscard]] bool is_idle() const { return finished_through >= queued_through; }

  std::uint64_t queued_through = 0;  // these count host functions and waits for a value too
  std::uint64_t finished_through = 0;
  std::uint64_t marked_through = 0;
  std::shared_ptr<Marker> marker;
  std::uint64_t handed_over = 0;  // the last launch that writes to the marker itself
  std::uint64_t thread = 0;       // that launched last
  bool is_shared = false;         // by several threads

 private:
  using Place = std::tuple<StackId, const Kernel*, const Graph*, bool>;

  void retire(const Launch& launch);
  [[nodiscard]] std::size_t index(std::size_t age) const { return (first_ + age) & (slots_.size() - 1); }

  std::vector<Slot> slots_;  // a power of two of them
  std::size_t first_ = 0;
  std::size_t count_ = 0;
  std::map<Place, Launch> older_;  // `times` is zero once they have finished
  bool has_older_ = false;
  std::vector<Wait> waits_;  // oldest first
};

}  // namespace cusleuth
