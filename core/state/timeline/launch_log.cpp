#include "core/state/timeline/launch_log.hpp"

#include <algorithm>
#include <utility>

namespace cusleuth {
namespace {

// A thread's key may have been an ended thread's, but its number has not.
std::uint64_t thread_number() {
  static constinit std::atomic<std::uint64_t> threads{0};
  static constinit thread_local std::uint64_t own = 0;
  if (own == 0) own = ++threads;
  return own;
}

}  // namespace

std::uint64_t LaunchLog::next_serial() {
  last_serial_.store(mark() + 1, std::memory_order_relaxed);
  return mark();
}

void LaunchLog::add(Launch& launch, std::uint64_t begun_at) {
  const Queue& queue = launch.end.queue;
  LaunchRing* ring = &queues_[queue];
  const std::uint64_t thread = thread_number();
  if (const std::uint64_t earlier = std::exchange(ring->thread, thread); earlier != thread && earlier != 0) {
    ring->is_shared = true;
    if (queue.stream == key_of(per_thread_stream) && ring->marker != nullptr) {
      end_stream(queue);
      ring = &queues_[queue];
      ring->thread = thread;
    }
  }
  launch.end.serial = next_serial();
  ring->push(launch, begun_at);
}

void LaunchLog::finish(const Moment& moment) {
  if (const auto found = queues_.find(moment.queue); found != queues_.end()) found->second.drop_through(moment.serial);
}

void LaunchLog::finish_context(Word context, std::uint64_t mark) {
  const auto finish_ring = [&](QueueRing& entry) {
    if (entry.first.context == context) entry.second.drop_through(mark);
  };
  std::ranges::for_each(queues_, finish_ring);
  std::ranges::for_each(ended_, finish_ring);
}

// Another thread may have recorded the event anew during the wait.
void LaunchLog::finish_event(Word event, std::uint64_t mark) {
  const auto recorded = events_.find(event);
  if (recorded != events_.end() && recorded->second.serial <= mark) finish(recorded->second);
}

void LaunchLog::await_event(const Queue& queue, Word event) {
  if (const auto recorded = events_.find(event); recorded != events_.end()) {
    queues_[queue].add_wait({recorded->second, next_serial()});
  }
}

// A destroyed stream's work goes on, but its handle may come back as another's.
void LaunchLog::end_stream(const Queue& queue) {
  auto node = queues_.extract(queue);
  if (!node) return;
  if (node.mapped().marker == nullptr) return orphan(queue.context, node.mapped());
  ended_.emplace_back(queue, std::move(node.mapped()));
  read_ended_markers();
}

// Only a wait for the context ends this work.
void LaunchLog::orphan(Word context, const LaunchRing& ring) {
  if (ring.is_idle()) return;
  std::vector<Launch> launches;
  ring.copy_to(launches);
  LaunchRing& orphans = queues_[{context, 0}];
  orphans.queued_through = next_serial();
  for (const Launch& launch : launches) orphans.push(launch, 0);
}

// A word is free for another stream once its last write has landed.
void LaunchLog::read_ended_markers() {
  constexpr std::size_t most_ended = 256;
  for (auto each = ended_.begin(); each != ended_.end();) {
    auto& [queue, ring] = *each;
    MarkerWord* word = ring.marker->word;
    const bool shows_last = ring.marked_through == 0 || word->value == static_cast<std::uint32_t>(ring.marked_through);
    ring.read_marker(mark());
    const bool has_landed = shows_last && ring.finished_through >= ring.handed_over;
    if (has_landed) spare_words_[queue.context].push_back(word);
    const bool is_kept = !has_landed && ended_.size() <= most_ended;
    if (!is_kept) orphan(queue.context, ring);
    each = is_kept ? std::next(each) : ended_.erase(each);
  }
}

std::shared_ptr<Marker> LaunchLog::marker_of(const Queue& queue) {
  LaunchRing& ring = queues_[queue];
  if (ring.marker != nullptr) return ring.marker;
  std::vector<MarkerWord*>& spare = spare_words_[queue.context];
  if (spare.empty()) return nullptr;
  ring.marker = std::make_shared<Marker>();
  ring.marker->word = spare.back();
  ring.marker->word->value = static_cast<std::uint32_t>(ring.finished_through);
  spare.pop_back();
  return ring.marker;
}

void LaunchLog::add_words(Word context, std::span<MarkerWord> words) {
  for (MarkerWord& word : words) spare_words_[context].push_back(&word);
}

StreamState LaunchLog::state_of(const Queue& queue) const {
  const auto found = queues_.find(queue);
  if (found == queues_.end()) return {};
  const LaunchRing& ring = found->second;
  // Another thread's stream may have had this key.
  const bool is_mine = ring.thread == thread_number();
  if (ring.marked_through == 0 || (!is_mine && queue.stream == key_of(per_thread_stream))) return {};
  return {.last = {queue, ring.queued_through},
          .word = is_mine && !ring.is_shared ? ring.marker->word : nullptr,
          .lacks_write = ring.handed_over > std::max(ring.marked_through, ring.finished_through)};
}

void LaunchLog::note_write(const Moment& written) {
  const auto found = queues_.find(written.queue);
  if (found == queues_.end() || found->second.marker == nullptr) return;
  LaunchRing& ring = found->second;
  ring.marked_through = std::max(ring.marked_through, written.serial);
  LaunchRing::Slot* slot = ring.last_through(written.serial);
  if (slot != nullptr && slot->marked_at == 0) slot->marked_at = next_serial();
  ring.read_marker(mark());
}

void LaunchLog::note_marked(const Launch& launch, std::uint64_t written) {
  const std::uint64_t number = ++launches_by_place_[{launch.stack, launch.kernel, launch.graph}];
  const auto found = queues_.find(launch.end.queue);
  if (found == queues_.end()) return;
  if (written < launch.end.serial) found->second.handed_over = launch.end.serial;
  LaunchRing::Slot* slot = found->second.last_through(launch.end.serial);
  if (slot != nullptr && slot->launch.end.serial == launch.end.serial) slot->number = number;
  note_write({launch.end.queue, written});
}

void LaunchLog::read_markers() {
  for (auto& [queue, ring] : queues_) ring.read_marker(mark());
  read_ended_markers();
}

void LaunchLog::take(const Step& step, Word context, std::uint64_t mark) {
  const Queue queue{context, key_of(step.stream)};
  switch (step.verb) {
    case Verb::finishes_context:
      return finish_context(step.object != 0 ? step.object : context, mark);
    case Verb::downloads:
    case Verb::finishes_stream:
      if (step.verb != Verb::downloads || step.other != 0) finish({queue, mark});
      return;
    case Verb::finishes_events:
      finish_event(step.object, mark);
      return finish_event(step.other, mark);
    case Verb::records_event:
      events_[step.object] = {queue, mark};
      return;
    case Verb::awaits_event:
      return await_event(queue, step.object);
    case Verb::destroys_event:
      events_.erase(step.object);
      return;
    case Verb::destroys_stream:
      return end_stream(queue);
    case Verb::signals:
    case Verb::awaits_signal:
      queues_[queue].queued_through = next_serial();
      return;
    default:
      return;
  }
}

void LaunchLog::end_context(Word context) {
  const auto is_its = [&](const QueueRing& entry) { return entry.first.context == context; };
  std::erase_if(queues_, is_its);
  std::erase_if(ended_, is_its);
  std::erase_if(events_, [&](const auto& entry) { return entry.second.queue.context == context; });
  spare_words_.erase(context);
}

std::vector<Launch> LaunchLog::unfinished() const {
  std::vector<Launch> found;
  for (const auto& [queue, ring] : queues_) ring.copy_to(found);
  for (const auto& [queue, ring] : ended_) ring.copy_to(found);
  std::ranges::sort(found, {}, [](const Launch& launch) { return launch.end.serial; });
  return found;
}

std::vector<StartedLaunch> LaunchLog::started() const {
  std::vector<StartedLaunch> found;
  const auto copy_from = [&](const LaunchRing& ring) {
    const auto blocking = std::ranges::find_if(ring.waits(), [&](const LaunchRing::Wait& wait) {
      const LaunchRing* awaited = ring_of(wait.event);
      return awaited != nullptr && awaited->horizon() <= wait.event.serial;
    });
    ring.copy_begun_before(std::min(ring.horizon(), blocking == ring.waits().end() ? UINT64_MAX : blocking->since),
                           found);
  };
  for (const auto& [queue, ring] : queues_) copy_from(ring);
  for (const auto& [queue, ring] : ended_) copy_from(ring);
  std::ranges::sort(found, {}, [](const StartedLaunch& each) { return each.launch.end.serial; });
  return found;
}

const LaunchRing* LaunchLog::ring_of(const Moment& moment) const {
  for (const auto& [queue, ring] : ended_) {
    if (queue == moment.queue && moment.serial <= ring.queued_through) return &ring;
  }
  auto found = queues_.find(moment.queue);
  if (found == queues_.end()) found = queues_.find({moment.queue.context, 0});
  return found == queues_.end() ? nullptr : &found->second;
}

bool LaunchLog::is_over(const Moment& moment) const {
  const LaunchRing* ring = ring_of(moment);
  return ring == nullptr || ring->finished_through >= moment.serial || ring->is_idle();
}

bool LaunchLog::is_all_over() const {
  const auto is_idle = [](const QueueRing& entry) { return entry.second.is_idle(); };
  return std::ranges::all_of(queues_, is_idle) && std::ranges::all_of(ended_, is_idle);
}

}  // namespace cusleuth
