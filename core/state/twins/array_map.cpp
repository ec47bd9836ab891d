#include "core/state/twins/array_map.hpp"

#include <algorithm>
#include <utility>

namespace cusleuth::twins {
namespace {

// The recent layer hides the settled one. So it repeats the arrays that it meets, unless it only fills their gaps.
std::vector<Array> with_those_met(const Layer& settled, std::span<const Array> recent) {
  std::vector<Array> arrays;
  for (const Array& array : recent) {
    for (const Segment& segment : settled.segments_in(array.run())) {
      const Array& met = *segment.array;
      const bool has_gaps = met.role == Array::Role::block || met.role == Array::Role::window;
      if (has_gaps && met.region.contains(array.region.start, array.region.bytes)) continue;
      if (std::ranges::find(arrays, met) == arrays.end()) arrays.push_back(met);
    }
  }
  arrays.insert(arrays.end(), recent.begin(), recent.end());
  return arrays;
}

}  // namespace

Layer::Layer(std::vector<Array> arrays) : arrays_(std::move(arrays)) {
  std::ranges::stable_sort(arrays_, {},
                           [](const Array& each) { return std::pair(each.region.start, ~each.region.bytes); });
  std::vector<Array*> open;
  std::uintptr_t done = 0;
  const auto extend_to = [&](std::uintptr_t end) {
    if (done < end) segments_.push_back({{std::exchange(done, end), end}, open.back()});
  };
  const auto close_up_to = [&](std::uintptr_t address) {
    for (; !open.empty() && open.back()->region.end() <= address; open.pop_back()) extend_to(open.back()->region.end());
  };
  for (Array& array : arrays_) {
    close_up_to(array.region.start);
    if (!open.empty()) {
      extend_to(array.region.start);
      if (open.back()->role == Array::Role::array) open.back()->role = Array::Role::block;
    }
    done = array.region.start;
    open.push_back(&array);
  }
  close_up_to(UINTPTR_MAX);
  for (const Array& array : arrays_) {
    if (array.bias != 0 && array.role == Array::Role::array) sections_.push_back(&array);
  }
  std::ranges::stable_sort(sections_, {}, &Array::pointer);
}

std::span<const Array* const> Layer::sections_between(std::uintptr_t first, std::uintptr_t last) const {
  return {std::ranges::lower_bound(sections_, first, {}, &Array::pointer),
          std::ranges::upper_bound(sections_, last, {}, &Array::pointer)};
}

std::span<const Segment> Layer::segments_from(std::uintptr_t address) const {
  return {std::ranges::upper_bound(segments_, address, {}, [](const Segment& each) { return each.run.end; }),
          segments_.end()};
}

std::span<const Segment> Layer::segments_in(const Run& run) const {
  const std::span<const Segment> rest = segments_from(run.start);
  return {rest.begin(),
          std::ranges::lower_bound(rest, run.end, {}, [](const Segment& each) { return each.run.start; })};
}

const Segment* Layer::segment_at(std::uintptr_t address) const {
  const std::span<const Segment> rest = segments_from(address);
  return !rest.empty() && rest.front().run.start <= address ? &rest.front() : nullptr;
}

ArrayMap::ArrayMap(std::shared_ptr<const Layer> settled, std::span<const Array> recent)
    : settled_(std::move(settled)), recent_(with_those_met(*settled_, recent)) {}

const Segment* ArrayMap::segment_at(std::uintptr_t address) const {
  const Segment* segment = recent_.segment_at(address);
  return segment != nullptr ? segment : settled_->segment_at(address);
}

const Array* ArrayMap::at(std::uintptr_t address) const {
  const Segment* segment = segment_at(address);
  return segment != nullptr ? segment->array : nullptr;
}

const Array* ArrayMap::meant_by(std::uintptr_t pointer) const {
  const Array* around = at(pointer);
  if (around != nullptr && around->role == Array::Role::array && around->region.start == pointer) return around;
  for (const Layer* layer : {&recent_, settled_.get()}) {
    if (const auto sections = layer->sections_between(pointer, pointer); !sections.empty()) return sections.front();
  }
  return around;
}

std::vector<Segment> ArrayMap::segments_in(const Run& run) const {
  const std::span<const Segment> recent = recent_.segments_in(run);
  std::vector<Segment> found(recent.begin(), recent.end());
  for (Segment rest : settled_->segments_in(run)) {
    const auto add_up_to = [&](std::uintptr_t end) {
      if (const Run part{rest.run.start, end}; part.start < end && part.meets(run)) found.push_back({part, rest.array});
    };
    for (const Segment& over : recent_.segments_in(rest.run)) {
      add_up_to(over.run.start);
      rest.run.start = over.run.end;
    }
    add_up_to(rest.run.end);
  }
  std::ranges::sort(found, {}, [](const Segment& each) { return each.run.start; });
  return found;
}

bool ArrayMap::has_bounds_in(const Run& run) const {
  const auto has_bounds = [](const Segment& each) { return each.array->role != Array::Role::window; };
  return std::ranges::any_of(recent_.segments_in(run), has_bounds) ||
         std::ranges::any_of(settled_->segments_in(run), has_bounds);
}

const Array* ArrayMap::array_after(std::uintptr_t address) const {
  const Segment* first = nullptr;
  for (const Layer* layer : {&recent_, settled_.get()}) {
    const std::span<const Segment> later = layer->segments_from(address);
    const auto found = std::ranges::find_if(later, [&](const Segment& each) {
      return each.array->role != Array::Role::block && segment_at(each.run.start) == &each;
    });
    if (found != later.end() && (first == nullptr || found->run.start < first->run.start)) first = &*found;
  }
  return first != nullptr ? first->array : nullptr;
}

}  // namespace cusleuth::twins
