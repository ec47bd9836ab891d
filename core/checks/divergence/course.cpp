#include "core/checks/divergence/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "core/base/options/current.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/state/timeline/timeline.hpp"

namespace cusleuth::divergence {
namespace {

using fingerprints::Order;
using EntryKind = records::Entry::Kind;

static_assert(records::most_sightings <= fingerprints::most_requests);

// The oldest operation may be a kernel that waits for this thread.
constexpr std::chrono::seconds longest_wait{20};
constexpr std::size_t most_pending = 2048;

// Work that no clock ever comes after.
constexpr Tick endless = UINT64_MAX;

}  // namespace

void Course::open_files(bool is_main_thread) {
  has_opened_files_ = true;
  if (!options().against.empty()) comparison_ = Comparison::start(is_main_thread);
  if (!options().record.empty()) recorder_ = Recorder::start();
}

void Course::tell_once(const std::string& note) {
  if (told_.insert(note).second)
    run_cold([&] { tell(fmt::format("note: --{}: {}", options().against.empty() ? "record" : "against", note)); });
}

void Course::order_looks(Event& event, std::optional<Look> ArrayUse::*which) {
  std::vector<fingerprints::Request> requests;
  std::vector<Look*> looks;
  for (ArrayUse& use : event.uses) {
    std::optional<Look>& look = use.*which;
    if (!look || use.array->is_on_host) continue;
    look->index = requests.size();
    requests.push_back(look->request);
    looks.push_back(&*look);
  }
  if (requests.empty() || event.kernel == nullptr) return;
  std::shared_ptr<Order> order;
  while ((pending_.size() >= most_pending || (order = Order::make(event.kernel, requests)) == nullptr) &&
         !pending_.empty() && !is_stuck_) {
    is_stuck_ =
        !std::ranges::all_of(pending_.front().orders, [](const auto& each) { return each->await(longest_wait); });
    harvest();
  }
  if (order == nullptr || !order->queue(event.stream)) {
    if (event.kernel->is_alive())
      tell_once("some results are left out, since the device did not take their fingerprints");
    return;
  }
  for (Look* look : looks) look->order = order;
  event.orders.push_back(std::move(order));
}

void Course::disturb_earlier(const Run& run, const VectorClock& clock) {
  for (Event& earlier : pending_) {
    if (earlier.tick <= clock[earlier.lane]) continue;
    for (ArrayUse& use : earlier.uses) {
      if (use.array->is_on_host || !use.array->run.meets(run) || use.is_released) continue;
      use.is_disturbed = true;
      if (!std::exchange(use.array->is_unsettled, true)) unsettled_[use.array->number] = use.array;
    }
  }
}

void Course::find_rivals(Event& event, const VectorClock& clock) {
  std::vector<ArrayUse> calm;
  for (ArrayUse& use : event.uses) {
    Array& array = *use.array;
    if (array.is_on_host) continue;
    use.is_disturbed = rivals_.may_write(array.run, clock);
    if (use.may_write) disturb_earlier(array.run, clock);
    if (use.is_disturbed) {
      if (!std::exchange(array.is_unsettled, true)) unsettled_[use.array->number] = use.array;
    } else if (arrays_.can_settle(array)) {
      calm.push_back({use.array, use.label});
    } else {
      array.is_unsettled = false;
    }
  }
  for (const ArrayUse& use : event.uses) {
    if (use.may_write && !use.array->is_on_host) rivals_.add(use.array->run, event.lane, event.tick);
  }
  settle(std::move(calm), {EntryKind::settling, {}, {}, event.kernel, event.stream, event.lane, event.tick});
}

void Course::settle(std::vector<ArrayUse> uses, Event event) {
  if (uses.empty()) return;
  event.uses = std::move(uses);
  for (ArrayUse& use : event.uses) {
    use.array->is_unsettled = false;
    Arrays::look_after(use);
  }
  order_looks(event, &ArrayUse::after);
  pending_.push_back(std::move(event));
}

void Course::begin(Site& site, StackId stack, const Function& function, const Reach& reach,
                   std::optional<Word> stream) {
  if (open_) end();
  Event event{EntryKind::operation, {&site, ++site.launches, stack, &function}, arrays_.uses_of(reach)};
  if (event.uses.size() > records::most_sightings) {
    event.uses.resize(records::most_sightings);
    tell_once(fmt::format("of an operation's arrays, only the first {} are followed", records::most_sightings));
  }
  if (stream) {
    std::string complaint;
    event.kernel = fingerprints::kernel_in_current_context(complaint);
    if (event.kernel == nullptr)
      tell_once("the device's results are left out, since the driver refuses our kernel: " + complaint);
    event.stream = *stream;
    const auto [lane, clock] = timeline->enqueue(*stream);
    event.lane = lane;
    event.tick = clock[lane];
    find_rivals(event, clock);
  }
  if (comparison_ != nullptr) event.theirs = comparison_->match(event.at, event.uses);
  for (ArrayUse& use : event.uses) {
    const auto& match = event.theirs.match;
    const bool follows_other_run = match && use.theirs && match->entry.sightings[*use.theirs].has_new_baseline;
    if (use.array->is_on_host || event.kernel != nullptr) arrays_.look_before(use, follows_other_run, event.kernel);
  }
  order_looks(event, &ArrayUse::before);
  open_ = std::move(event);
}

void Course::end() {
  if (!open_) return;
  Event event = *std::exchange(open_, std::nullopt);
  for (ArrayUse& use : event.uses) Arrays::look_after(use);
  order_looks(event, &ArrayUse::after);
  pending_.push_back(std::move(event));
}

void Course::note_write(const Run& run, std::optional<Word> stream) {
  arrays_.note_copy_to(run);
  if (!stream) return disturb_earlier(run, timeline->host_clock());
  const auto [lane, clock] = timeline->enqueue(*stream);
  disturb_earlier(run, clock);
  rivals_.add(run, lane, clock[lane]);
}

void Course::note_open_write(const Run& run) {
  note_write(run, std::nullopt);
  rivals_.add(run, 0, endless);
  tell_once(
      "device arrays that non-blocking MPI calls receive into are left out, since a message may arrive at any time");
}

// The driver gives an address out again only when the work there is over, whatever the program has waited for.
void Course::note_release(const Run& run) {
  arrays_.forget(run);
  rivals_.forget(run);
  for (Event& earlier : pending_) {
    for (ArrayUse& use : earlier.uses) use.is_released |= use.array->run.meets(run);
  }
}

void Course::note_unseen_kernels() {
  arrays_.note_unknown_write();
  tell_once("kernels on the GPU are left out, since the tracer is off");
  if (comparison_ != nullptr) comparison_->note_unseen_kernels();
}

void Course::note_other_thread() {
  arrays_.note_unknown_write();
  if (std::exchange(has_other_threads_, true)) return;
  pending_.push_back({EntryKind::threads});
  tell_once(
      "the work of other host threads, of host parallel regions and of target tasks is left out, since its order is "
      "not fixed");
}

// The host has waited for all that may have written these. It waits for this look too, so that nothing disturbs it.
void Course::note_wait() {
  constexpr std::chrono::seconds timeout{2};
  const VectorClock host = timeline->host_clock();
  rivals_.retire(host);
  if (open_) return;
  std::vector<ArrayUse> calm;
  std::erase_if(unsettled_, [&](const auto& each) {
    const std::shared_ptr<Array> array = each.second.lock();
    if (array == nullptr || !array->is_unsettled) return true;
    if (calm.size() == records::most_sightings || !arrays_.can_settle(*array) || rivals_.may_write(array->run, host) ||
        !is_still_there(*array)) {
      return false;
    }
    calm.push_back({array, array->label});
    return true;
  });
  if (calm.empty()) return;
  std::string complaint;
  // Any later write disturbs it until it has arrived.
  settle(std::move(calm),
         {EntryKind::settling, {}, {}, fingerprints::kernel_in_current_context(complaint), 0, 0, endless});
  Event& event = pending_.back();
  if (std::ranges::all_of(event.orders, [&](const auto& order) { return order->await(timeout); })) event.tick = 0;
}

void Course::hand_over(Event& event) {
  records::Entry entry{event.kind, event.at.site != nullptr ? event.at.site->number : 0};
  entry.sightings.reserve(event.uses.size());
  for (ArrayUse& use : event.uses) entry.sightings.push_back(Arrays::sighting_of(use));
  if (recorder_ != nullptr) recorder_->add(entry, sites_);
  if (comparison_ == nullptr) return;
  if (event.kind == EntryKind::operation) comparison_->judge_operation(event.at, event.uses, entry, event.theirs);
  if (event.kind == EntryKind::settling) comparison_->judge_settling(event.uses, entry);
}

void Course::harvest() {
  const auto is_final = [](const auto& order) { return order->has_arrived() || order->is_abandoned(); };
  for (; !pending_.empty() && std::ranges::all_of(pending_.front().orders, is_final); pending_.pop_front()) {
    hand_over(pending_.front());
    is_stuck_ = false;
  }
  if (recorder_ != nullptr) recorder_->write_if_due();
}

// A program may end without waiting for the device. The driver may have ended too, so it is asked nothing.
void Course::await_last_results() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  for (harvest(); !pending_.empty() && !has_errors() && std::chrono::steady_clock::now() < deadline; harvest())
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  const std::size_t lost = std::ranges::count(pending_, EntryKind::operation, &Event::kind);
  if (lost != 0 && !has_errors())
    tell_once(fmt::format("the results of the last {} are left out, since the program has ended before them",
                          counted(lost, "operation")));
}

void Course::finish() {
  await_last_results();
  for (; !pending_.empty(); pending_.pop_front()) hand_over(pending_.front());
  if (recorder_ != nullptr) recorder_->finish(sites_);
  if (comparison_ != nullptr) comparison_->finish();
  if (options().summary != Summary::always) return;
  run_cold([&] {
    if (recorder_ != nullptr)
      tell(fmt::format("recorded {} in {}", counted(recorder_->operations(), "operation"), recorder_->path()));
    if (comparison_ != nullptr) tell(comparison_->summary());
  });
}

}  // namespace cusleuth::divergence
