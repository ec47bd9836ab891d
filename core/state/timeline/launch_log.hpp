#pragma once

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/state/timeline/launch_ring.hpp"

namespace cusleuth {

// What a launch needs to know of its stream's marker.
struct StreamState {
  Moment last;                 // of the work that is queued
  MarkerWord* word = nullptr;  // null unless it has been written to, and only this thread has launched
  bool lacks_write = false;    // the last launch has left its number to the next
};

// The work that neither a wait nor a marker has yet proved finished. Doubt counts as unfinished. It is for one thread
// at a time.
class LaunchLog {
 public:
  static constexpr std::size_t most_per_queue = LaunchRing::most_unmarked;

  // Sets the launch's serial number. `begun_at` is the mark from before its call.
  void add(Launch& launch, std::uint64_t begun_at = 0);

  // A wait proves something only of the work before it began, which is what this marks. Any thread may ask.
  [[nodiscard]] std::uint64_t mark() const { return last_serial_.load(std::memory_order_relaxed); }

  // For a call of the driver's that has succeeded.
  void take(const Step& step, Word context, std::uint64_t mark);
  void end_context(Word context);

  // Gives the queue a marker if it has none. Null if its context has no spare word.
  std::shared_ptr<Marker> marker_of(const Queue& queue);
  void add_words(Word context, std::span<MarkerWord> words);

  [[nodiscard]] StreamState state_of(const Queue& queue) const;

  // The stream has been told to write this number. The second counts the launch too, and a number below its own is
  // one that it writes itself.
  void note_write(const Moment& written);
  void note_marked(const Launch& launch, std::uint64_t written);
  void read_markers();

  // Oldest first. The second leaves out those that wait for an unfinished launch, as the markers prove.
  [[nodiscard]] std::vector<Launch> unfinished() const;
  [[nodiscard]] std::vector<StartedLaunch> started() const;

  [[nodiscard]] bool is_over(const Moment& moment) const;
  [[nodiscard]] bool is_all_over() const;

 private:
  using QueueRing = std::pair<const Queue, LaunchRing>;

  std::uint64_t next_serial();
  void finish(const Moment& moment);
  void finish_context(Word context, std::uint64_t mark);
  void finish_event(Word event, std::uint64_t mark);
  void await_event(const Queue& queue, Word event);
  void end_stream(const Queue& queue);
  void orphan(Word context, const LaunchRing& ring);
  void read_ended_markers();
  [[nodiscard]] const LaunchRing* ring_of(const Moment& moment) const;

  std::atomic<std::uint64_t> last_serial_ = 0;
  std::map<Queue, LaunchRing> queues_;
  std::list<QueueRing> ended_;  // destroyed streams that will still write to their markers, oldest first
  std::unordered_map<Word, Moment> events_;
  std::unordered_map<Word, std::vector<MarkerWord*>> spare_words_;  // by context
  std::map<std::tuple<StackId, const Kernel*, const Graph*>, std::uint64_t> launches_by_place_;
};

}  // namespace cusleuth
