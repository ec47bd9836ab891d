#include "core/state/twins/pending.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/twins/context.hpp"
#include "core/state/vendor/device_bytes.hpp"

namespace cusleuth::twins {
namespace {

constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

// Looking costs about as much as a launch, and one copy reads the ranges of many.
constexpr std::size_t launches_between_looks = 64;

constinit std::atomic<std::size_t> launches_since_look{0};
constinit std::atomic<bool> has_pending{false};

void read_posts(TwinRun& run) {
  run.first_number = run.slot->first_number;
  run.is_cut_short = run.slot->header().is_cut_short != 0;
  if (!run.slot->has_posts()) return;
  const std::vector<ptx::Group>& groups = run.binding->twin->twin.groups;
  const auto* posts = reinterpret_cast<const ptx::Post*>(run.slot->posts + sizeof(ptx::PostsHeader));
  for (std::uint32_t group = 0; group < groups.size(); group++) {
    const ptx::Post& post = posts[group];
    if (post.is_filled == 0) continue;
    if (groups[group].sites.empty()) {
      run.probings.push_back({group, post});
    } else {
      run.strays.push_back({group, post.root, post.base, post.thread, post.base, post.base, post.thread});
    }
  }
  std::ranges::sort(run.probings, {}, [](const Probing& each) { return each.post.order; });
}

template <typename T>
T item_at(const std::byte* bytes, std::size_t index) {
  T item;
  std::memcpy(&item, bytes + index * sizeof item, sizeof item);
  return item;
}

void read_records(TwinRun& run, const std::byte* records) {
  for (Stray& stray : run.strays) {
    const auto record = item_at<ptx::Record>(records, stray.group);
    if (record.count == 0) continue;
    stray.lowest = ~record.inverted_lowest ^ sign_bit;
    stray.highest = record.highest ^ sign_bit;
    stray.least_thread = ~record.inverted_thread;
    stray.count = record.count;
    stray.is_partial = record.count > ptx::most_counted;
  }
}

// The rows of a root with one value are the blocks', and those of any other are its arrays'.
void read_ranges(TwinRun& run, const std::byte* rows) {
  const std::vector<ptx::Root>& roots = run.binding->twin->twin.roots;
  for (std::uint32_t root = 0; root < roots.size(); root++) {
    const bool has_many = roots[root].has_many_values();
    for (const bool writes : {false, true}) {
      const std::size_t first = run.touches.size();
      for (std::uint32_t row = 0; row <= run.slot->rows.last; row++) {
        const auto both = item_at<ptx::Ranges>(rows, row * roots.size() + root);
        const ptx::Range& range = writes ? both.written : both.read;
        if (range.end == 0) continue;
        if (has_many || run.touches.size() == first) run.touches.push_back({root, writes, {UINTPTR_MAX, 0}});
        Run& hull = run.touches.back().run;
        hull = {std::min(hull.start, ~range.inverted_start), std::max(hull.end, range.end)};
      }
    }
  }
  run.has_ranges = true;
}

void read_sightings(TwinRun& run, const std::byte* sightings) {
  for (std::uint32_t group = 0; group < run.binding->twin->twin.groups.size(); group++) {
    const auto seen = item_at<ptx::Sighting>(sightings, group);
    if (seen.marked.code != 0 || seen.rival != 0) run.sightings.push_back({group, seen});
  }
}

void read_slots(std::span<TwinRun> runs) {
  std::vector<TwinRun*> wanted;
  for (TwinRun& run : runs) {
    if (run.slot && (!run.strays.empty() || run.slot->ranges != 0)) wanted.push_back(&run);
  }
  if (wanted.empty()) return;
  std::ranges::sort(wanted, {}, [](const TwinRun* run) { return run->slot->device.start; });
  std::vector<Run> slots;
  std::size_t total = 0;
  for (const TwinRun* run : wanted) {
    append_run(slots, run->slot->device);
    total += run->slot->device.bytes();
  }
  const auto bytes = std::make_unique_for_overwrite<std::byte[]>(total);
  if (!read_now(slots, bytes.get())) return;
  const std::byte* next = bytes.get();
  for (TwinRun* run : wanted) {
    const Slot& slot = *run->slot;
    read_records(*run, next + sizeof(ptx::RecordsHeader));
    if (slot.ranges != 0) read_ranges(*run, next + (slot.ranges - slot.device.start));
    if (slot.sightings != 0) read_sightings(*run, next + (slot.sightings - slot.device.start));
    next += slot.device.bytes();
  }
}

// The caller holds the context's lock. A slot that several launches of a graph share is read with the last of them.
void take_first(std::deque<TwinRun>& queue, std::vector<TwinRun>& taken) {
  TwinRun& run = queue.front();
  if (--run.slot->runs == 0 && (run.slot->ranges != 0 || run.slot->has_posts() || run.sample.number != 0)) {
    read_posts(run);
    taken.push_back(std::move(run));
  } else if (run.scrutiny.turn != 0) {
    run.slot = nullptr;
    taken.push_back(std::move(run));
  }
  queue.pop_front();
}

void put_in_order(std::vector<TwinRun>& runs) {
  std::ranges::stable_sort(runs, {}, [](const TwinRun& run) { return run.end.serial; });
}

}  // namespace

void add_pending(std::vector<TwinRun>& runs) {
  Context& context = *runs.front().context;
  const std::lock_guard guard(context.lock);
  std::deque<TwinRun>& queue = context.pending[runs.front().end.queue.stream];
  // A fault is best told before the program has queued much more.
  const bool is_urgent = !queue.empty() && queue.front().slot->has_strays();
  for (TwinRun& run : runs) {
    run.number = ++context.launch_counts[run.kernel];
    run.number_in_history = ++run.binding->history->launches;
    if (run.slot->runs++ == 0) run.slot->first_number = run.number;
    queue.push_back(std::move(run));
  }
  launches_since_look.fetch_add(is_urgent ? launches_between_looks : 1, std::memory_order_relaxed);
  has_pending.store(true);
}

bool has_many_pending() { return launches_since_look.load(std::memory_order_relaxed) >= launches_between_looks; }

std::vector<TwinRun> take_finished() {
  std::vector<TwinRun> taken;
  if (!has_pending.exchange(false)) return taken;
  launches_since_look.store(0, std::memory_order_relaxed);
  progress::catch_up();
  for (Context* context : all_contexts()) {
    const std::size_t first = taken.size();
    {
      const std::lock_guard guard(context->lock);
      std::erase_if(context->pending, [](const auto& entry) { return entry.second.empty(); });
      for (auto& [stream, queue] : context->pending) {
        while (!queue.empty() && timeline->is_over(queue.front().end)) take_first(queue, taken);
        if (!queue.empty()) has_pending.store(true);
      }
    }
    read_slots(std::span(taken).subspan(first));
  }
  put_in_order(taken);
  return taken;
}

std::vector<TwinRun> take_all(Context& context, int fault) {
  std::vector<TwinRun> taken;
  const std::lock_guard guard(context.lock);
  for (auto& [stream, queue] : context.pending) {
    while (!queue.empty()) {
      // Of the launches that share a slot, the first that is not over is the one that has faulted.
      TwinRun& run = queue.front();
      run.fault = timeline->is_over(run.end) ? 0 : fault;
      if (run.fault != 0 && run.slot->runs > 1) {
        const std::shared_ptr<Slot> slot = run.slot;
        queue.erase(
            std::remove_if(queue.begin() + 1, queue.end(), [&](const TwinRun& later) { return later.slot == slot; }),
            queue.end());
        slot->runs = 1;
      }
      take_first(queue, taken);
    }
  }
  put_in_order(taken);
  return taken;
}

}  // namespace cusleuth::twins
