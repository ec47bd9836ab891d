#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "core/checks/divergence/comparison.hpp"
#include "core/checks/divergence/recorder.hpp"
#include "core/checks/divergence/rivals.hpp"

namespace cusleuth::divergence {

// The course of one thread's operations. It has their fingerprints taken in their own streams, and hands them to the
// record and the comparison as they arrive. It puts no order among the program's streams.
class Course {
 public:
  explicit Course(const Sites& sites) : sites_(sites) {}

  // For the first operation, so that a process without any leaves the files alone.
  void open_files(bool is_main_thread);

  // Whether anybody still wants fingerprints.
  [[nodiscard]] bool is_wanted() const {
    return !has_opened_files_ || recorder_ != nullptr || (comparison_ != nullptr && !comparison_->has_parted());
  }

  // Around an operation, which has no stream if it runs on the host.
  void begin(Site& site, StackId stack, const Function& function, const Reach& reach, std::optional<Word> stream);
  void end();

  // For work that is no part of the course. The host's own has no stream.
  void note_write(const Run& run, std::optional<Word> stream);
  void note_open_write(const Run& run);  // whose end will not be seen
  void note_release(const Run& run);
  void note_other_thread();
  void note_unseen_kernels();
  Arrays& arrays() { return arrays_; }

  void note_wait();
  void harvest();
  void finish();

  std::optional<Reported> take_finding() { return comparison_ != nullptr ? comparison_->take_finding() : std::nullopt; }

  // Says each thing once.
  void tell_once(const std::string& note);

 private:
  struct Event {
    records::Entry::Kind kind;
    Occurrence at{};
    std::vector<ArrayUse> uses{};
    std::shared_ptr<OwnKernel> kernel{};
    Word stream = 0;
    Lane lane = 0;
    Tick tick = 0;
    std::vector<std::shared_ptr<fingerprints::Order>> orders{};
    Comparison::Counterpart theirs{};
  };

  void order_looks(Event& event, std::optional<Look> ArrayUse::*which);
  void find_rivals(Event& event, const VectorClock& clock);
  void disturb_earlier(const Run& run, const VectorClock& clock);
  void settle(std::vector<ArrayUse> uses, Event event);
  void await_last_results();
  void hand_over(Event& event);

  const Sites& sites_;
  Arrays arrays_;
  Rivals rivals_;
  std::map<std::uint32_t, std::weak_ptr<Array>> unsettled_;  // by number; some may have settled since
  std::optional<Event> open_;
  std::deque<Event> pending_;
  bool is_stuck_ = false;  // the oldest of those has not arrived in time
  bool has_other_threads_ = false;
  bool has_opened_files_ = false;
  std::unique_ptr<Recorder> recorder_;
  std::unique_ptr<Comparison> comparison_;
  std::set<std::string> told_;
};

}  // namespace cusleuth::divergence
