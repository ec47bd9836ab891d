#pragma once

#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/base/lock.hpp"
#include "core/state/timeline/history.hpp"
#include "core/state/timeline/launch_log.hpp"
#include "core/state/timeline/order.hpp"
#include "core/state/timeline/pending_accesses.hpp"

namespace cusleuth {

// The device's work as the program has queued it: in streams, and in graphs that will be launched into them. It calls
// nothing outside, and any thread may use it.
//
// It answers two questions, in which doubt must count in opposite ways. What may still be running is ended only by
// proof, which comes from the driver's own calls, and under --deep and --hang from the streams' markers. What may be in
// order is given by the user's calls, and is kept only for the race check and the comparison of runs.
class Timeline {
 public:
  // What may still be running.
  void add(Launch& launch, std::uint64_t begun_at = 0);
  void prove(const Step& step, Word context, std::uint64_t mark);
  void end_context(Word context);
  [[nodiscard]] std::uint64_t mark() const { return launches_.mark(); }
  [[nodiscard]] std::vector<Launch> unfinished();
  [[nodiscard]] std::vector<StartedLaunch> started();
  [[nodiscard]] bool is_over(const Moment& moment);
  [[nodiscard]] bool is_all_over();

  // For progress.hpp.
  std::shared_ptr<Marker> marker_of(const Queue& queue);
  void add_words(Word context, std::span<MarkerWord> words);
  [[nodiscard]] StreamState state_of(const Queue& queue);
  void note_write(const Moment& written);
  void note_marked(const Launch& launch, std::uint64_t written);
  void read_markers();

  // Captures, and what may be in order. This takes any step but a graph's launch.
  void take(Step step);
  [[nodiscard]] bool is_capturing() const { return has_captures_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool is_blocking(Word stream);
  void add_non_blocking_stream(Word stream);

  // Puts one piece of work into the stream, and gives its lane and its clock.
  std::pair<Lane, VectorClock> enqueue(Word stream);
  [[nodiscard]] VectorClock host_clock();

  // One call's accesses, which do not race with each other. Gives the first that races with earlier work.
  std::optional<Conflict> work(Word stream, std::span<const PendingAccess> accesses);
  std::optional<Conflict> launch_graph(Word graph, Word stream, StackId stack);

  // The host makes it in a call that queues its work in the stream, and so not at all if that is captured.
  std::optional<Conflict> host_access(const PendingAccess& access, Word stream = legacy_stream);
  // The same for a call that may wait for the device first, and so is sure to meet only MPI's requests.
  std::optional<Conflict> host_access_after_device(const PendingAccess& access);
  [[nodiscard]] std::vector<PendingAccess> pending_in_host_memory(std::size_t most);

  // The same for kernels: see history.hpp. Those of one graph count as one piece of work.
  void keep_history() { history_.emplace(); }
  void launch_kernel(Word stream, Scrutiny& scrutiny);
  void launch_graphs_kernels(Word graph, Word stream, Scrutiny& scrutiny);
  void complete(Turn launch, std::uint32_t twins, std::span<const PendingAccess> accesses);
  std::optional<Deed> take_deed();

  // For a call that has failed, and for memory that has ended.
  void withdraw(std::uint64_t call);
  void forget(const Run& run);

 private:
  struct Schedule {
    Order order;
    PendingAccesses accesses;

    std::optional<Conflict> work(Word stream, std::span<const PendingAccess> accesses);
  };

  using GraphAccesses = std::vector<PendingAccess>;

  // Its streams are in order only by its own events.
  struct Capture {
    Schedule schedule;
    GraphAccesses graph;
    bool is_opaque = false;  // it has nodes or edges that we do not know
  };

  std::optional<Conflict> add_work(Word stream, std::span<const PendingAccess> accesses);
  void take_live(const Step& step);
  void take_in_capture(const Step& step, const std::shared_ptr<Capture>& capture);
  void end_capture(const Step& step, const std::shared_ptr<Capture>& capture);
  void join(Word stream, const std::shared_ptr<Capture>& capture);

  Lock lock_;
  LaunchLog launches_;
  Schedule live_;
  std::optional<History> history_;
  std::atomic<bool> has_captures_{false};
  std::unordered_map<Word, std::shared_ptr<Capture>> captures_;            // by stream
  std::unordered_map<Word, std::shared_ptr<Capture>> captured_events_;     // while their capture lasts
  std::unordered_map<Word, std::shared_ptr<const GraphAccesses>> graphs_;  // and their instances
  std::unordered_set<Word> exported_events_;
};

// The process's own, from start-up on. It is never destroyed.
inline constinit Timeline* timeline = nullptr;

}  // namespace cusleuth
