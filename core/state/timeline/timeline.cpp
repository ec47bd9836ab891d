#include "core/state/timeline/timeline.hpp"

#include <algorithm>
#include <mutex>

namespace cusleuth {
namespace {

// Each launch of the graph checks them all.
constexpr std::size_t most_in_a_graph = 256;
constexpr std::uint32_t non_blocking_flag = 1;

}  // namespace

std::optional<Conflict> Timeline::Schedule::work(Word stream, std::span<const PendingAccess> new_accesses) {
  const Lane lane = order.enqueue(stream);
  const VectorClock& clock = order.clock_of(lane);
  std::optional<Conflict> conflict;
  for (const PendingAccess& access : new_accesses) {
    if (!conflict) conflict = accesses.take_conflict(access, clock);
  }
  for (const PendingAccess& access : new_accesses) accesses.add(access, lane, clock[lane]);
  return conflict;
}

void Timeline::add(Launch& launch, std::uint64_t begun_at) {
  const std::lock_guard guard(lock_);
  launches_.add(launch, begun_at);
}

void Timeline::prove(const Step& step, Word context, std::uint64_t mark) {
  const std::lock_guard guard(lock_);
  launches_.take(step, context, mark);
}

void Timeline::end_context(Word context) {
  const std::lock_guard guard(lock_);
  launches_.end_context(context);
}

std::vector<Launch> Timeline::unfinished() {
  const std::lock_guard guard(lock_);
  return launches_.unfinished();
}

std::vector<StartedLaunch> Timeline::started() {
  const std::lock_guard guard(lock_);
  return launches_.started();
}

bool Timeline::is_over(const Moment& moment) {
  const std::lock_guard guard(lock_);
  return launches_.is_over(moment);
}

bool Timeline::is_all_over() {
  const std::lock_guard guard(lock_);
  return launches_.is_all_over();
}

std::shared_ptr<Marker> Timeline::marker_of(const Queue& queue) {
  const std::lock_guard guard(lock_);
  return launches_.marker_of(queue);
}

void Timeline::add_words(Word context, std::span<MarkerWord> words) {
  const std::lock_guard guard(lock_);
  launches_.add_words(context, words);
}

StreamState Timeline::state_of(const Queue& queue) {
  const std::lock_guard guard(lock_);
  return launches_.state_of(queue);
}

void Timeline::note_write(const Moment& written) {
  const std::lock_guard guard(lock_);
  launches_.note_write(written);
}

void Timeline::note_marked(const Launch& launch, std::uint64_t written) {
  const std::lock_guard guard(lock_);
  launches_.note_marked(launch, written);
}

void Timeline::read_markers() {
  const std::lock_guard guard(lock_);
  launches_.read_markers();
}

bool Timeline::is_blocking(Word stream) {
  const std::lock_guard guard(lock_);
  return live_.order.is_blocking(stream);
}

void Timeline::add_non_blocking_stream(Word stream) {
  const std::lock_guard guard(lock_);
  live_.order.add_stream(stream, false);
}

std::pair<Lane, VectorClock> Timeline::enqueue(Word stream) {
  const std::lock_guard guard(lock_);
  const Lane lane = live_.order.enqueue(key_of(stream));
  return {lane, live_.order.clock_of(lane)};
}

VectorClock Timeline::host_clock() {
  const std::lock_guard guard(lock_);
  return live_.order.host();
}

void Timeline::withdraw(std::uint64_t call) {
  const std::lock_guard guard(lock_);
  live_.accesses.withdraw(call);
  if (history_) history_->add({.kind = Deed::Kind::withdrawal, .withdrawn = call});
}

void Timeline::forget(const Run& run) {
  const std::lock_guard guard(lock_);
  live_.accesses.forget(run);
  if (history_) history_->add({.kind = Deed::Kind::forgetting, .forgotten = run});
}

std::optional<Conflict> Timeline::work(Word stream, std::span<const PendingAccess> accesses) {
  const std::lock_guard guard(lock_);
  return add_work(key_of(stream), accesses);
}

std::optional<Conflict> Timeline::add_work(Word stream, std::span<const PendingAccess> accesses) {
  const auto captured = captures_.find(stream);
  if (captured == captures_.end()) {
    std::optional<Conflict> conflict = live_.work(stream, accesses);
    const Order& order = live_.order;
    const Lane lane = live_.order.lane_of(stream);
    if (history_ && !accesses.empty())
      history_->add({Deed::Kind::work, lane, order.clock_of(lane), order.host(), {accesses.begin(), accesses.end()}});
    return conflict;
  }
  Capture& capture = *captured->second;
  if (capture.is_opaque) return std::nullopt;
  for (const PendingAccess& access : accesses) {
    const auto is_same = [&](const PendingAccess& other) { return other.does_as(access); };
    if (capture.graph.size() < most_in_a_graph && std::ranges::none_of(capture.graph, is_same)) {
      capture.graph.push_back(access);
    }
  }
  return capture.schedule.work(stream, accesses);
}

std::optional<Conflict> Timeline::host_access(const PendingAccess& access, Word stream) {
  const std::lock_guard guard(lock_);
  if (captures_.contains(key_of(stream))) return std::nullopt;
  const VectorClock& host = live_.order.host();
  if (history_) history_->add({Deed::Kind::host_access, 0, host, host, {access}});
  return live_.accesses.take_conflict(access, host);
}

void Timeline::launch_kernel(Word stream, Scrutiny& scrutiny) {
  const std::lock_guard guard(lock_);
  if (!history_ || captures_.contains(key_of(stream))) return;
  const Lane lane = live_.order.enqueue(key_of(stream));
  history_->add_launch(live_.order, lane, scrutiny, stream != legacy_stream || !live_.order.are_all_blocking());
}

void Timeline::launch_graphs_kernels(Word graph, Word stream, Scrutiny& scrutiny) {
  const std::lock_guard guard(lock_);
  if (!history_ || !graphs_.contains(graph)) return;
  live_.order.await_event(key_of(stream), graph);
  history_->add_launch(live_.order, live_.order.enqueue(key_of(stream)), scrutiny, false);
  live_.order.record(graph, key_of(stream));
}

void Timeline::complete(Turn launch, std::uint32_t twins, std::span<const PendingAccess> accesses) {
  const std::lock_guard guard(lock_);
  if (history_) history_->fill(launch, twins, accesses);
}

std::optional<Deed> Timeline::take_deed() {
  const std::lock_guard guard(lock_);
  return history_ ? history_->take_ready() : std::nullopt;
}

std::optional<Conflict> Timeline::host_access_after_device(const PendingAccess& access) {
  const std::lock_guard guard(lock_);
  return live_.accesses.take_conflict(access, live_.order.host_after_device());
}

std::vector<PendingAccess> Timeline::pending_in_host_memory(std::size_t most) {
  const std::lock_guard guard(lock_);
  return live_.accesses.of_host(most);
}

std::optional<Conflict> Timeline::launch_graph(Word graph, Word stream, StackId stack) {
  stream = key_of(stream);
  const std::lock_guard guard(lock_);
  const auto known = graphs_.find(graph);
  if (known == graphs_.end()) {
    // It may record and await any event.
    const auto captured = captures_.find(stream);
    if (captured != captures_.end()) captured->second->is_opaque = true;
    if (captured == captures_.end()) take_live({Verb::may_finish_all});
    return std::nullopt;
  }
  GraphAccesses accesses = *known->second;
  for (PendingAccess& access : accesses) {
    access.stream = stream;
    access.graph_launch = stack;
  }
  // The launches of one instance run one after another, whatever their streams.
  live_.order.await_event(stream, graph);
  std::optional<Conflict> conflict = add_work(stream, accesses);
  live_.order.record(graph, stream);
  return conflict;
}

void Timeline::join(Word stream, const std::shared_ptr<Capture>& capture) {
  if (captures_.try_emplace(stream, capture).second) capture->schedule.order.add_stream(stream, false);
}

void Timeline::end_capture(const Step& step, const std::shared_ptr<Capture>& capture) {
  const auto is_its = [&](const auto& entry) { return entry.second == capture; };
  std::erase_if(captures_, is_its);
  std::erase_if(captured_events_, is_its);
  graphs_.erase(step.made());
  if (step.made() != 0 && !capture->is_opaque)
    graphs_[step.made()] = std::make_shared<GraphAccesses>(std::move(capture->graph));
}

void Timeline::take_in_capture(const Step& step, const std::shared_ptr<Capture>& capture) {
  switch (step.verb) {
    case Verb::records_event:
      capture->is_opaque |= step.flags() != 0;
      capture->schedule.order.record(step.object, step.stream);
      captured_events_[step.object] = capture;
      return;
    case Verb::awaits_event:
      capture->is_opaque |= step.flags() != 0;
      return capture->schedule.order.await_event(step.stream, step.object);
    case Verb::ends_capture:
      return end_capture(step, capture);
    case Verb::works:
    case Verb::begins_capture:
      return;
    default:
      capture->is_opaque = true;
  }
}

void Timeline::take(Step step) {
  step.stream = key_of(step.stream);
  if (step.verb == Verb::shares_stream) step.object = key_of(step.object);
  const std::lock_guard guard(lock_);
  const auto captured = captures_.find(step.stream);
  captured != captures_.end() ? take_in_capture(step, std::shared_ptr(captured->second)) : take_live(step);
  has_captures_.store(!captures_.empty(), std::memory_order_relaxed);
}

void Timeline::take_live(const Step& step) {
  Order& order = live_.order;
  switch (step.verb) {
    case Verb::creates_stream:
      return order.add_stream(step.made(), (step.flags() & non_blocking_flag) == 0);
    case Verb::destroys_stream:
      live_.accesses.note_end_of(step.stream);
      return order.remove_stream(step.stream);
    case Verb::shares_stream:
      return order.merge(step.stream, step.object);
    case Verb::records_event:
      captured_events_.erase(step.object);
      order.record(step.object, step.stream);
      if (!exported_events_.contains(step.object)) return;
      order.finish_event(step.object);
      break;
    case Verb::awaits_event:
      if (const auto captured = captured_events_.find(step.object); captured != captured_events_.end()) {
        join(step.stream, captured->second);
        return captured->second->schedule.order.await_event(step.stream, step.object);
      }
      return order.await_event(step.stream, step.object);
    case Verb::exports_event:
      exported_events_.insert(step.object);
      order.finish_event(step.object);
      break;
    case Verb::destroys_event:
      exported_events_.erase(step.object);
      captured_events_.erase(step.object);
      return order.remove_event(step.object);
    case Verb::awaits_stream:
      return order.await_stream(step.stream, step.object);
    case Verb::works:
      order.enqueue(step.stream);
      return;
    case Verb::signals:
    case Verb::finishes_stream:
    case Verb::downloads:
    case Verb::may_finish_stream:
      order.finish_stream(step.stream);
      break;
    case Verb::finishes_events:
      order.finish_event(step.object);
      order.finish_event(step.other);
      break;
    case Verb::frees:
      if (step.object != 0) order.finish_all();
      break;
    case Verb::finishes_context:
    case Verb::may_finish_all:
      order.finish_all();
      break;
    case Verb::begins_capture:
    case Verb::begins_partial_capture:
      join(step.stream, std::make_shared<Capture>());
      captures_[step.stream]->is_opaque = step.verb == Verb::begins_partial_capture;
      return;
    case Verb::instantiates:
      graphs_.erase(step.made());
      if (const auto known = graphs_.find(step.other); known != graphs_.end()) {
        graphs_.emplace(step.made(), std::shared_ptr(known->second));
      }
      return;
    case Verb::destroys_graph:
      graphs_.erase(step.object);
      return order.remove_event(step.object);
    case Verb::updates_graph:
    case Verb::alters_graphs:
      for (const auto& [stream, capture] : captures_) capture->is_opaque = true;
      return graphs_.clear();
    default:
      return;
  }
  live_.accesses.retire(order.host());
}

}  // namespace cusleuth
