#include "core/state/twins/history.hpp"

#include <algorithm>
#include <mutex>

#include "core/state/twins/context.hpp"
#include "core/state/twins/live_arrays.hpp"

namespace cusleuth::twins {

void ask_for_ranges(const TwinRun& run) {
  const std::lock_guard guard(run.context->lock);
  run.binding->history->wants_ranges = true;
}

void learn_alias(const TwinRun& run, std::uintptr_t root, Alias alias) {
  constexpr std::size_t most_aliases = 256;
  const std::lock_guard guard(run.context->lock);
  History& history = *run.binding->history;
  if (history.aliases.size() == most_aliases) history.aliases.clear();
  if (const auto old = history.aliases.find(root); old != history.aliases.end()) {
    const Run known = old->second.array.run();
    const Run both{std::min(known.start, alias.array.region.start), std::max(known.end, alias.array.region.end())};
    if (both == known && old->second.anchor == alias.anchor) return;
    if (run.binding->table->has_alias(root))
      alias.array = {{.start = both.start, .bytes = both.bytes()}, Array::Role::window};
  }
  history.aliases[root] = alias;
  history.revision++;
}

bool learn_window(const TwinRun& run, const Run& touched) {
  constexpr std::uint64_t largest_window = std::uint64_t{64} << 30;
  const Run pages{touched.start / device_page * device_page,
                  (touched.end + device_page - 1) / device_page * device_page};
  if (run.fault != 0 || pages.bytes() > largest_window || run.context->arena.holds(pages.start) ||
      run.binding->table->map()->has_bounds_in(pages)) {
    return false;
  }
  add_unrecorded({{.start = pages.start, .bytes = pages.bytes()}, Array::Role::window});
  return true;
}

void learn_direct_roots(const TwinRun& run) {
  const Binding& binding = *run.binding;
  const ptx::Twin& twin = binding.twin->twin;
  const std::lock_guard guard(run.context->lock);
  std::vector<DirectUse>& direct = binding.history->direct;
  direct.resize(twin.roots.size());
  for (const Touch& touch : run.touches) {
    const ptx::Root& root = twin.roots[touch.root];
    if (root.source != ptx::Root::Source::parameter) {
      const Array* array = binding.table->map()->at(touch.run.start);
      if (array != nullptr) direct[touch.root] = {array->pointer(), array->run()};
      continue;
    }
    const auto word = std::ranges::find(twin.bounded_words, root.word) - twin.bounded_words.begin();
    const Run bounds{binding.bounds[word].start, binding.bounds[word].end};
    const auto is_inside = [&](std::uintptr_t at) { return bounds.start <= at && at < bounds.end; };
    if (is_inside(touch.run.start) || is_inside(touch.run.end - 1)) direct[touch.root] = {binding.values[word], bounds};
  }
}

DirectUse direct_use_of(const TwinRun& run, std::uint32_t root) {
  const std::lock_guard guard(run.context->lock);
  const std::vector<DirectUse>& direct = run.binding->history->direct;
  return root < direct.size() ? direct[root] : DirectUse{};
}

}  // namespace cusleuth::twins
