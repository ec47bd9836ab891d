#include "core/checks/nans/stores.hpp"

#include <algorithm>

#include "core/checks/twins/explain/elements.hpp"
#include "core/state/twins/history.hpp"

namespace cusleuth::nans {
namespace {

std::optional<BadValue> bad_value_of(const TwinRun& run, const twins::Probing& probing) {
  const auto& outlets = run.binding->twin->twin.outlets;
  const auto after = outlets.upper_bound(probing.record);
  if (after == outlets.begin() || probing.record - std::prev(after)->first >= ptx::outlet_records) return std::nullopt;
  const ptx::Outlet& outlet = std::prev(after)->second;
  BadValue value{&outlet,
                 static_cast<std::uint32_t>(probing.post.root),
                 {.site = &outlet.site, .source = &outlet.source, .violation = {}}};
  const auto access = outlet.is_scratch ? std::nullopt : access_at(run, outlet.site, outlet.source, probing.post.base);
  // What a directive's routines store elsewhere lies on their stacks.
  value.is_in_array = access && (is_in_users_array(*access) || run.construct == nullptr);
  if (value.is_in_array) value.access = *access;
  set_thread(value.access, run, probing.post.thread);
  return value;
}

}  // namespace

const ptx::Hazard* BadValue::hazard() const {
  const std::vector<ptx::Hazard>& all = *outlet->hazards;
  const auto first = std::ranges::find_if(all, [&](const ptx::Hazard& each) { return has(each.bit); });
  if (first == all.end()) return nullptr;
  const auto is_unlike = [&](const ptx::Hazard& other) {
    return other.bit == first->bit && (other.kind != first->kind || other.site.frames != first->site.frames);
  };
  return std::ranges::none_of(all, is_unlike) ? &*first : nullptr;
}

BadValues bad_values_of(const TwinRun& run) {
  BadValues values;
  bool may_have_shared = run.binding->twin->twin.shares_untested;
  bool has_computed = false;
  for (const twins::Probing& probing : run.probings) {
    const std::optional<BadValue> value = bad_value_of(run, probing);
    if (!value) continue;
    const ptx::Outlet& outlet = *value->outlet;
    // A thread cannot know what other threads have handed it.
    const bool is_made = run.binding->twin->twin.outlets.contains(probing.record - ptx::made_here) &&
                         (value->has_hazard() || !outlet.is_from_others || !may_have_shared);
    if (is_made) values.made.push_back(*value);
    may_have_shared |= outlet.is_scratch;
    has_computed |=
        value->is_nan() && outlet.computes && !outlet.may_be_marker && !value->has(ptx::NonFinite::may_be_copy);
    // A minimum or a maximum starts from an infinity.
    if (!value->is_in_array || value->has(outlet.infinite_markers)) continue;
    if (!values.stored) values.stored = value;
    if (!values.computed && has_computed && value->is_nan()) values.computed = value;
  }
  return values;
}

std::vector<Run> arrays_read_by(const Operation& launch) {
  const TwinRun& run = *launch.run;
  std::vector<Run> arrays;
  for (const Access& access : launch.accesses) {
    if (!access.writes()) arrays.push_back(access.run());
  }
  if (run.has_ranges) return arrays;
  for (const ptx::Bounds& bounds : run.binding->bounds) arrays.push_back({bounds.start, bounds.end});
  for (std::uint32_t root = 0; root < run.binding->twin->twin.roots.size(); ++root)
    arrays.push_back(twins::direct_use_of(run, root).array);
  return arrays;
}

}  // namespace cusleuth::nans
