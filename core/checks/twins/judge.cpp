// A pointer need not lie in the array that it is used for: compilers and programs subtract a lower bound, or the start
// of a section, in advance. So a stray that lands wholly in other live memory is a fault only with further evidence.
#include "core/checks/twins/judge.hpp"

#include <algorithm>

#include "core/base/host_memory.hpp"
#include "core/state/memory.hpp"
#include "core/state/twins/context.hpp"
#include "core/state/twins/history.hpp"
#include "core/state/twins/live_arrays.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth {
namespace {

using twins::Array;
using Role = Array::Role;
using Source = ptx::Root::Source;

constexpr std::uint64_t block_grain = 512;           // the driver leaves a block's last grain unused
constexpr std::uint64_t least_near_distance = 4096;  // and else as many bytes as the array has
constexpr int illegal_address = 700;

bool holds(const Run& outer, const Run& inner) {
  return !lies_before(inner.start, outer.start) && !lies_before(outer.end, inner.end) &&
         !lies_before(inner.end, inner.start);
}

bool has_an_end_in(const Run& run, const Run& other) {
  return holds(other, {run.start, run.start + 1}) || holds(other, {run.end - 1, run.end});
}

std::uint64_t shared_bytes(const Run& one, const Run& other) {
  return one.meets(other) ? std::min(one.end, other.end) - std::max(one.start, other.start) : 0;
}

std::uint64_t distance_between(const Run& one, const Run& other) {
  if (lies_before(one.end, other.start)) return other.start - one.end;
  return lies_before(other.end, one.start) ? one.start - other.end : 0;
}

Place place_of(const Array& array) {
  return {host_can_touch(array.region.kind) ? Space::shared : Space::device, array.region, array.ending};
}

// Whether a compiler may have made the root for a section that starts inside its host array.
bool is_start_before_section(std::uintptr_t root, const Array& mapped) {
  const Region& section = mapped.region;
  if (root == mapped.pointer()) return true;
  if (section.kind != Kind::mapping || root >= section.start) return false;
  const auto array = host_array_around(section.twin);
  return array && section.twin - array->start >= section.start - root;
}

// The judgement of one group's strays.
class StrayJudge {
 public:
  StrayJudge(const TwinRun& run, const twins::Stray& stray)
      : run_(run),
        stray_(stray),
        group_(run.binding->twin->twin.groups[stray.group]),
        root_(run.binding->twin->twin.roots[group_.root]),
        map_(*run.binding->table->map()) {
    // The strays of a root with many values may lie anywhere, so only the one that was posted counts.
    if (root_.has_many_values()) {
      stray_.is_partial |= stray.count > 1;
      stray_.lowest = stray_.highest = stray.base;
      stray_.least_thread = stray.thread;
      stray_.count = 1;
    }
    hull_ = reach_of(stray_.lowest, stray_.highest);
    whole_hull_ = reach_of(stray.lowest, stray.highest);
    whole_count_ = stray.count;
  }

  void add_faults(std::vector<JudgedAccess>& faults) {
    const std::optional<Place> place = misused();
    for (const ptx::Site& site : place ? std::span(group_.sites) : std::span<const ptx::Site>()) {
      if (place->ending.by != nullptr) {
        add(faults, site, Defect::ended, *place);
      } else if (place->region) {
        add(faults, site, Defect::before_start, *place);
        add(faults, site, Defect::past_end, *place);
      } else {
        const Defect defect = place->space == Space::host ? Defect::host_for_device : Defect::wild;
        add(faults, site, place->space == Space::null ? Defect::null : defect, *place);
      }
    }
  }

 private:
  [[nodiscard]] Run reach_of(std::uintptr_t lowest, std::uintptr_t highest) const {
    std::int64_t first = INT64_MAX;
    std::int64_t end = INT64_MIN;
    for (const ptx::Site& site : group_.sites) {
      first = std::min(first, site.offset);
      end = std::max(end, site.offset + site.bytes);
    }
    return {lowest + first, highest + end};
  }

  [[nodiscard]] bool has_faulted() const { return run_.fault == illegal_address; }

  // The array, live or ended, that the accesses are wrong for; or the kind of memory that they must not touch.
  std::optional<Place> misused() {
    if (root_.source == Source::shared) return Place{Space::device, Region{0, stray_.root}, {}};
    const std::optional<Array> home = array_of_root();
    if (home && home->role == Role::released && hull_.meets(home->run())) return place_of(*home);
    if (const auto ended = ended_under(home)) return Place{Space::ended, ended->region, ended->ending};
    if (home && home->role != Role::released && holds(home->run(), hull_)) {
      return home->role == Role::block ? misused_within(*home) : std::nullopt;
    }
    if (const Array* next = home ? nullptr : array_used_from_before()) return misused_from(*next);
    return home && home->role == Role::array ? misused_from(*home) : misused_without_home(home);
  }

  [[nodiscard]] std::optional<Array> array_of_root() const {
    const twins::Binding& binding = *run_.binding;
    if (root_.source == Source::unknown) return std::nullopt;
    if (root_.source == Source::variable) {
      const Run& variable = binding.twin->variables[group_.root];
      if (variable.start != 0) return Array{{.start = variable.start, .bytes = variable.bytes(), .kind = Kind::device}};
      return Array{{.start = stray_.root, .bytes = root_.variable_bytes, .kind = Kind::device}};
    }
    for (std::size_t i = 0; i < binding.values.size(); i++) {
      if (binding.values[i] == stray_.root && binding.unrecorded[i]) return binding.unrecorded[i];
    }
    const Array* array = binding.table->array_of(stray_.root);
    // A section's pointer has a window if it is also that of something else, such as a descriptor.
    const Array* meant = array != nullptr && array->role == Role::window ? map_.meant_by(stray_.root) : nullptr;
    if (meant != nullptr && meant->has_shifted_pointer(stray_.root)) return *meant;
    return array != nullptr ? std::optional(*array) : std::nullopt;
  }

  // A runtime's own block, such as libgomp's for a kernel's arguments, often takes the place of a freed array.
  [[nodiscard]] std::optional<Ended> ended_under(const std::optional<Array>& home) const {
    if (!home || home->role != Role::array || home->region.kind != Kind::device || is_live_at(hull_.end - 1)) return {};
    const auto makers = return_addresses(home->region.stack);
    const auto maker = std::ranges::find_if(
        makers, [](Owner owner) { return owner != Owner::cusleuth && !is_cuda_itself(owner); }, owner_at);
    if (maker == makers.end() || owner_at(*maker) != Owner::offload) return {};
    const auto ended = ledger.find_ended(hull_.end - 1, false, run_.ended_count);
    const bool fits = ended && ended->region.start == stray_.root && ended->region.contains(hull_.start, hull_.bytes());
    return fits ? ended : std::nullopt;
  }

  // The array after a root that lies in none, if the root has been used for it. Later launches are then to know that.
  [[nodiscard]] const Array* array_used_from_before() const {
    const Array* next = has_one_value() ? map_.array_after(stray_.root) : nullptr;
    if (next == nullptr || next->role != Role::array || !touches(*next) || holds(next->run(), hull_)) return nullptr;
    learn(*next, *next);
    return next;
  }

  // The root lies between a block's arrays. Only a compiler's pointer to a mapping is sure to be meant for one of them.
  std::optional<Place> misused_within(const Array& block) {
    const Array* next = map_.array_after(stray_.root);
    if (next != nullptr && next->region.kind == Kind::mapping && array_used_from_before()) return misused_from(*next);
    const Array* array = has_one_value() ? most_covered() : nullptr;
    if (array == nullptr || array->region.kind != Kind::mapping) return learn(block, block);
    return holds(array->run(), hull_) ? learn(*array, *array) : std::optional(place_of(*array));
  }

  // The root lies in an array, or is known to stand for one.
  std::optional<Place> misused_from(const Array& home) {
    const bool is_at_start = stray_.root == home.region.start;
    const bool is_used = touches(home);
    if (is_at_start && home.pool_bytes != 0 && is_for_whole_pool(home, is_used)) {
      return learn({{.start = home.region.start, .bytes = home.pool_bytes}, Role::window}, home);
    }
    const std::optional<Array> neighbour = live_around_hull();
    const Array* other = neighbour ? &*neighbour : most_covered();
    const bool is_for_other = other != nullptr && other->role == Role::array && other->run() != home.run() &&
                              (!is_at_start || is_start_before_section(stray_.root, *other));
    if (is_only_for(home, other) && is_near(home)) return place_of(home);
    if (!neighbour) {
      if (other != nullptr && !is_used && other->region.end() == stray_.root) return place_of(*other);
      if (is_for_other && !is_used) return place_of(*other);
      return is_used || is_near(home) || has_faulted() ? std::optional(place_of(home)) : learn_window();
    }
    const bool is_broad = neighbour->role == Role::array && covers_most_of(*neighbour);
    if (is_used && (has_one_value() || !is_broad)) {
      return place_of(is_for_other && is_broad && starts_far_from_root() ? *other : home);
    }
    // One block's start may be the end of another, which a program may count back from.
    const bool may_be_end = neighbour->region.end() == stray_.root && neighbour->region.kind != Kind::mapping &&
                            neighbour->role == Role::array;
    if (is_at_start && !is_for_other && !may_be_end && is_near(home) && !is_broad) return place_of(home);
    if (!run_.has_ranges) {
      twins::ask_for_ranges(run_);
      return std::nullopt;
    }
    if (!is_at_start && home.pointer() != stray_.root) return learn(*neighbour, *neighbour);
    // The array's own pointer must go on serving it.
    const Run used = neighbour->role == Role::block && !is_at_start ? hull_ : neighbour->run();
    const Run both{std::min(home.region.start, used.start), std::max(home.run().end, used.end)};
    return learn({{.start = both.start, .bytes = both.bytes()}, Role::window}, *neighbour);
  }

  // The root lies in no array, though maybe in a block that has some.
  std::optional<Place> misused_without_home(const std::optional<Array>& block) {
    if (const std::optional<Array> target = live_around_hull()) return learn(*target, *target);
    const Array* first = map_.at(hull_.start);
    if (first != nullptr && first->role == Role::released) return place_of(*first);
    if (const auto ended = ended_target()) return Place{Space::ended, ended->region, ended->ending};
    if (has_faulted() && is_null()) return Place{Space::null, {}, {}};
    if (const Array* array = most_covered()) return place_of(*array);
    if (is_live_at(hull_.start) && is_live_at(hull_.end - 1)) return std::nullopt;
    if (const Array* array = left_array()) return place_of(*array);
    if (block && block->role == Role::block && is_near(*block)) return place_of(*block);
    return has_faulted() ? unreachable_target() : learn_window();
  }

  [[nodiscard]] bool has_one_value() const { return !root_.has_many_values(); }

  // Whether the root is the section's own pointer, and is not also one to the memory where the strays lie.
  [[nodiscard]] bool is_only_for(const Array& section, const Array* other) const {
    if (!section.has_shifted_pointer(stray_.root)) return false;
    const twins::Segment* around = map_.segment_at(stray_.root);
    if (around != nullptr && around->run.meets(hull_)) return false;
    return other == nullptr || other->pointer() != stray_.root || other->run() == section.run();
  }

  [[nodiscard]] bool is_near(const Array& array) const {
    return distance_between(hull_, array.run()) < std::max(array.region.bytes, least_near_distance);
  }

  [[nodiscard]] bool is_live_at(std::uintptr_t address) const {
    const Array* array = map_.at(address);
    return array != nullptr && array->role != Role::released;
  }

  [[nodiscard]] bool is_null() const {
    const auto is_low = [](std::uintptr_t address) { return address + null_pages_end < 2 * null_pages_end; };
    return is_low(hull_.start) || (root_.source != Source::unknown && stray_.root == 0 && !is_mapped(hull_.start));
  }

  [[nodiscard]] bool covers_most_of(const Array& array) const {
    const std::uint64_t bytes = holds(array.run(), whole_hull_) ? whole_hull_.bytes() : whole_count_ * hull_.bytes();
    return bytes > array.region.bytes / 2;
  }

  // Whether the root has been used for the array too.
  [[nodiscard]] bool touches(const Array& array) const {
    if (has_an_end_in(hull_, array.run())) return true;
    if (run_.has_ranges) {
      return std::ranges::any_of(run_.touches, [&](const twins::Touch& touch) {
        const bool has_stray = has_one_value() || touch.run.meets(hull_);
        return touch.root == group_.root && has_stray && has_an_end_in(touch.run, array.run());
      });
    }
    const twins::DirectUse use = has_one_value() ? twins::direct_use_of(run_, group_.root) : twins::DirectUse{};
    if (use.array == array.run() && (use.value == stray_.root || array.region.start == stray_.root)) return true;
    // The section may be another in each launch.
    return use.value < use.array.start && array.has_shifted_pointer(stray_.root) &&
           distance_between(hull_, array.run()) == 0;
  }

  // So the few accesses in the root's own array have fallen short of the next.
  [[nodiscard]] bool starts_far_from_root() const {
    return run_.has_ranges && std::ranges::none_of(run_.touches, [&](const twins::Touch& touch) {
             return touch.root == group_.root && distance_between(touch.run, {stray_.root, stray_.root}) < block_grain;
           });
  }

  // A kernel may be given a whole pool, by the address of its first piece.
  [[nodiscard]] bool is_for_whole_pool(const Array& first, bool is_used) const {
    if (!holds({first.region.start, first.region.start + first.pool_bytes}, hull_)) return false;
    return !is_used || distance_between(hull_, first.run()) >= block_grain || hull_.bytes() > first.region.bytes / 2;
  }

  // The live memory that holds all the strays.
  [[nodiscard]] std::optional<Array> live_around_hull() const {
    if (const Array* array = map_.at(hull_.start)) {
      const bool is_around = array->role != Role::released && holds(array->run(), hull_);
      return is_around ? std::optional(*array) : std::nullopt;
    }
    // The driver's block counts only if it is none that we know, with or without a red zone, and none that has ended.
    const driver::Answer answer = driver::ask_about(hull_.start);
    if (!answer.block || run_.context->arena.holds(hull_.start)) return std::nullopt;
    const Array block{*answer.block, Role::window};
    if (!holds(block.run(), hull_) || !map_.segments_in(block.run()).empty() || ended_target()) return std::nullopt;
    if (!Memory::find_recorded(hull_.start) && !Memory::find_recorded(block.region.start)) twins::add_unrecorded(block);
    return block;
  }

  // The array that has at least half of the strays' range.
  [[nodiscard]] const Array* most_covered() const {
    for (const twins::Segment& segment : map_.segments_in(hull_)) {
      const Array& array = *segment.array;
      if (array.role == Role::array && 2 * shared_bytes(array.run(), hull_) >= hull_.bytes()) return &array;
    }
    return nullptr;
  }

  // The array that the strays leave, or lie just beside.
  [[nodiscard]] const Array* left_array() const {
    const Array* nearest = nullptr;
    for (const twins::Segment& segment : map_.segments_in({hull_.start - block_grain, hull_.end + block_grain})) {
      const Array& array = *segment.array;
      const bool is_nearer =
          nearest == nullptr || distance_between(array.run(), hull_) < distance_between(nearest->run(), hull_);
      if (array.role == Role::array && is_nearer) nearest = &array;
    }
    // The device's heap may start right after a block, but not within its last grain.
    const bool may_be_heap = nearest != nullptr && run_.context->has_heap && !has_faulted() &&
                             !hull_.meets(nearest->run()) &&
                             hull_.start / twins::device_page != (nearest->region.end() - 1) / twins::device_page &&
                             hull_.start / twins::device_page != nearest->region.start / twins::device_page;
    return may_be_heap ? nullptr : nearest;
  }

  // What had ended before the launch where the strays lie, unless its memory has a new use that no call has shown.
  [[nodiscard]] std::optional<Ended> ended_target() const {
    const std::uintptr_t address = stray_.base + group_.sites.front().offset;
    const auto ended = ledger.find_ended(address, false, run_.ended_count);
    if (!ended || is_on_host_device(ended->region.kind)) return std::nullopt;
    // One that was only adopted may be a graph's, which each launch of the graph allocates again.
    if ((ended->region.kind == Kind::registered || ended->region.origin == nullptr) && !has_faulted()) return {};
    if (run_.context->has_heap && !has_faulted() && stray_.root != ended->region.start) return std::nullopt;
    const driver::Answer answer = driver::ask_about(address);
    if (!answer.block || run_.context->arena.holds(address)) {
      const bool is_hosts_now = driver::reaches_pageable_memory() && host_can_read(address);
      return is_hosts_now ? std::nullopt : ended;
    }
    // An offload runtime uses the blocks that it keeps for purposes of its own too.
    const bool lingers = ended->ending.buffer == answer.buffer && !is_offload(ended->ending.by->library);
    const auto successor = Memory::find_recorded(address);
    const bool is_taken_since = successor && successor->origin != nullptr;
    return lingers || (is_taken_since && root_.source == Source::parameter) ? ended : std::nullopt;
  }

  [[nodiscard]] std::optional<Place> unreachable_target() const {
    if (host_can_read(hull_.start)) {
      return driver::reaches_pageable_memory() ? std::nullopt : std::optional(Place{Space::host, {}, {}});
    }
    if (!is_mapped(hull_.start)) return Place{Space::unmapped, {}, {}};
    // The driver reserves its addresses, and tells nothing of its heap.
    return run_.context->has_heap ? std::nullopt : std::optional(Place{Space::unreadable, {}, {}});
  }

  std::nullopt_t learn(const Array& array, const Array& anchor) const {
    const bool is_looked_up = root_.source != Source::unknown && root_.source != Source::variable;
    if (is_looked_up) twins::learn_alias(run_, stray_.root, {array, anchor.run()});
    return std::nullopt;
  }

  std::nullopt_t learn_window() const {
    if (!twins::learn_window(run_, whole_hull_)) twins::learn_window(run_, hull_);
    return std::nullopt;
  }

  void add(std::vector<JudgedAccess>& faults, const ptx::Site& site, Defect defect, const Place& place) const {
    const auto is_bad = [&](std::uintptr_t base) {
      const std::uintptr_t address = base + site.offset;
      if (defect == Defect::before_start) return lies_before(address, place.region.value_or(Region{}).start);
      return defect != Defect::past_end || lies_before(place.region.value_or(Region{}).end(), address + site.bytes);
    };
    const bool goes_down = defect == Defect::before_start;
    const std::uintptr_t far = goes_down ? stray_.lowest : stray_.highest;
    const std::uintptr_t near = goes_down ? stray_.highest : stray_.lowest;
    if (site.act == ptx::Site::Act::traps || !is_bad(far)) return;

    // Where the strays lie on both sides of the edge, only the farthest and the posted one are known.
    const bool are_all_bad = is_bad(near);
    const bool is_post_bad = is_bad(stray_.base);
    BadAccess access{.site = &site,
                     .source = &root_,
                     .violation = {.defect = defect, .place = place},
                     .root = stray_.root,
                     .nearest = (are_all_bad ? near : (is_post_bad ? stray_.base : far)) + site.offset,
                     .farthest = far + site.offset,
                     .count = are_all_bad ? stray_.count : 0,
                     .is_partial = stray_.is_partial,
                     .thread = {UINT32_MAX, 0, 0}};
    for (const std::uintptr_t address : {access.farthest, access.nearest}) {
      const Array* there = root_.source == Source::shared || !place.region ? nullptr : map_.at(address);
      if (there != nullptr && there->role == Role::array && there->region.start != place.region->start) {
        access.neighbour = there->region;
      }
    }
    if (are_all_bad || is_post_bad) set_thread(access, run_, are_all_bad ? stray_.least_thread : stray_.thread);
    faults.push_back({access, stray_.least_thread});
  }

  const TwinRun& run_;
  twins::Stray stray_;
  const ptx::Group& group_;
  const ptx::Root& root_;
  const twins::ArrayMap& map_;
  Run hull_;
  Run whole_hull_;  // these two are of all the values of a root that has many
  std::uint64_t whole_count_ = 0;
};

}  // namespace

std::vector<JudgedAccess> judge_strays(const TwinRun& run) {
  const ptx::Twin& twin = run.binding->twin->twin;
  std::vector<JudgedAccess> faults;
  for (const twins::Stray& stray : run.strays) {
    const ptx::Group& group = twin.groups[stray.group];
    if (group.sites.empty() || twin.roots[group.root].source == Source::none) continue;
    StrayJudge(run, stray).add_faults(faults);
  }
  if (run.has_ranges) twins::learn_direct_roots(run);
  return faults;
}

}  // namespace cusleuth
