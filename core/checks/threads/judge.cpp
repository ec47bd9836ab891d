#include "core/checks/threads/judge.hpp"

#include <algorithm>
#include <set>

#include "core/checks/twins/explain/arrays.hpp"
#include "core/checks/twins/explain/elements.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {
namespace {

using Act = ptx::Site::Act;

struct Conflict {
  const ptx::Watch* writer;
  const ptx::Watch* rival;
  BadAccess write;
  BadAccess other;
  bool agrees = false;  // both store the same value

  [[nodiscard]] bool is_with_reader() const { return rival->site.act != Act::writes; }

  void turn() {
    std::swap(writer, rival);
    std::swap(write, other);
  }
};

using Conflicts = std::vector<Conflict>;

// An unrolled loop has several probes for one statement.
bool is_same_line(const ptx::Watch* one, const ptx::Watch* other) { return one->site.frames == other->site.frames; }

// In their common caller, if they are inlined.
bool comes_before(const ptx::Watch* one, const ptx::Watch* other) {
  const auto& [mine, theirs] = std::mismatch(one->site.frames.rbegin(), one->site.frames.rend(),
                                             other->site.frames.rbegin(), other->site.frames.rend());
  return mine != one->site.frames.rend() && theirs != other->site.frames.rend() && mine->file == theirs->file &&
         mine->line < theirs->line;
}

// Memory from malloc in a kernel passes from one thread to another without a barrier.
std::optional<Conflict> conflict_of(const TwinRun& run, const twins::Probing& probing) {
  const auto& watches = run.binding->twin->twin.watches;
  const auto after = watches.upper_bound(probing.record);
  if (after == watches.begin()) return std::nullopt;
  const auto& [first, own] = *std::prev(after);
  const ptx::Accessor accessor{probing.post.root};
  const bool writes = own.site.act == Act::writes;
  auto earlier = watches.find(accessor.record());
  // Stores of the same moment may leave half a record.
  const bool is_with_writer = writes && probing.record - first != ptx::meets_reader;
  if (is_with_writer && (earlier == watches.end() || earlier->second.site.act == Act::reads))
    earlier = std::prev(after);
  if (probing.record - first >= (writes ? +ptx::watch_records : 1U) || earlier == watches.end()) return std::nullopt;
  const twins::Array* array = run.binding->table->map()->at(probing.post.base);
  if (array != nullptr && array->role == twins::Array::Role::window) return std::nullopt;
  // A routine's pointer does not show that it leads to shared memory.
  const ptx::Root& source =
      earlier->second.source.source == ptx::Root::Source::shared ? earlier->second.source : own.source;
  std::optional<BadAccess> mine = access_at(run, own.site, source, probing.post.base);
  if (!mine) return std::nullopt;
  BadAccess theirs = *mine;
  theirs.site = &earlier->second.site;
  set_thread(*mine, run, probing.post.thread);
  set_thread(theirs, run, accessor.thread_near(probing.post.thread));
  Conflict conflict{
      &own, &earlier->second, *mine, theirs,
      writes && probing.record - first == ptx::agrees_with_writer && earlier->second.site.act == Act::writes};
  if (!writes) conflict.turn();
  if (conflict.writer->site.act != Act::updates) return conflict;
  // A read before an atomic only spares it, as in `if (x > *most) atomicMax(most, x)`. A directive's atomic read is a
  // plain load.
  if (own.site.act != Act::reads || is_from_directive(*run.kernel) || !comes_before(conflict.writer, conflict.rival))
    return std::nullopt;
  return conflict;
}

// A runtime's block holds many variables, which only their lines tell apart.
bool are_on_one_variable(const Conflict& one, const Conflict& other) {
  const auto array_of = [](const Conflict& each) {
    const bool is_shared = each.write.source->source == ptx::Root::Source::shared;
    return std::pair(each.write.violation.place.region.value_or(Region{}).start,
                     is_shared ? each.write.source->variable : "");
  };
  const auto has_line_of = [&](const ptx::Watch* watch) {
    return is_same_line(watch, other.writer) || is_same_line(watch, other.rival);
  };
  return array_of(one) == array_of(other) &&
         (is_in_users_array(one.write) || one.write.nearest == other.write.nearest || has_line_of(one.writer));
}

std::vector<Conflicts> conflicts_by_variable(const TwinRun& run) {
  std::vector<Conflicts> variables;
  for (const twins::Probing& probing : run.probings) {
    const std::optional<Conflict> conflict = conflict_of(run, probing);
    if (!conflict) continue;
    const auto known = std::ranges::find_if(variables, [&](const Conflicts& others) {
      return std::ranges::any_of(others, [&](const Conflict& other) { return are_on_one_variable(*conflict, other); });
    });
    (known != variables.end() ? *known : variables.emplace_back()).push_back(*conflict);
  }
  return variables;
}

// Whether the stored value is computed from a read that races.
bool feeds_itself(const ptx::Twin& twin, const Conflicts& conflicts, const ptx::Watch* writer) {
  return std::ranges::any_of(conflicts, [&](const Conflict& each) {
    return each.is_with_reader() && std::ranges::any_of(writer->inputs, [&](std::uint32_t record) {
             return is_same_line(&twin.watches.at(record), each.rival);
           });
  });
}

// Whether such a read comes shortly before the store, as in the test of `if (x > most) most = x`.
bool follows_read(const Conflicts& conflicts, const ptx::Watch* writer) {
  constexpr int most_lines = 6;
  const ptx::SourceLine& store = writer->site.frames.front();
  return std::ranges::any_of(conflicts, [&](const Conflict& each) {
    const ptx::SourceLine& read = each.rival->site.frames.front();
    return each.rival->site.act == Act::reads && store.line != 0 && read.file == store.file &&
           read.line <= store.line && store.line - read.line <= most_lines;
  });
}

// Threads that all store one value may also read it, as gangs do in the code around their loops.
void drop_redundant(const ptx::Twin& twin, Conflicts& conflicts) {
  const bool has_rivalry = std::ranges::any_of(conflicts, [&](const Conflict& each) {
    return (!each.agrees && !each.is_with_reader()) || each.rival->site.act == Act::updates ||
           feeds_itself(twin, conflicts, each.writer);
  });
  if (has_rivalry) return;
  std::vector<const ptx::Watch*> redundant;
  for (const Conflict& each : conflicts) {
    if (each.agrees) redundant.insert(redundant.end(), {each.writer, each.rival});
  }
  std::erase_if(conflicts, [&](const Conflict& each) {
    return std::ranges::any_of(redundant, [&](const ptx::Watch* watch) { return is_same_line(watch, each.writer); });
  });
}

// An atomic update of a real begins with a plain load of its bits, which may be all that meets a store.
const ptx::Site* update_begun_by(const ptx::Twin& twin, const Conflict& conflict) {
  if (conflict.rival->site.act != Act::reads || conflict.rival->is_real || !conflict.writer->is_real) return nullptr;
  const auto update = std::ranges::find_if(twin.watches, [&](const auto& each) {
    return each.second.site.act == Act::updates && is_same_line(&each.second, conflict.rival);
  });
  return update != twin.watches.end() ? &update->second.site : nullptr;
}

std::optional<ThreadRace> race_among(const ptx::Twin& twin, Conflicts conflicts) {
  drop_redundant(twin, conflicts);
  if (conflicts.empty()) return std::nullopt;
  const bool has_several_writers = !std::ranges::all_of(conflicts, &Conflict::is_with_reader);
  // The finding stands at the first store, so that each launch gives the same one.
  for (Conflict& each : conflicts) {
    if (!each.is_with_reader() && comes_before(each.rival, each.writer)) each.turn();
  }
  const ptx::Watch* first = conflicts.front().writer;
  for (const Conflict& each : conflicts) first = comes_before(each.writer, first) ? each.writer : first;
  const Conflict& shown = *std::ranges::max_element(conflicts, {}, [&](const Conflict& each) {
    return std::tuple(!each.agrees, is_same_line(each.writer, first), each.is_with_reader());
  });
  // OpenMP has every thread store the last value of a simd loop's index, which nobody reads.
  const bool is_read = std::ranges::any_of(conflicts, &Conflict::is_with_reader);
  if (!is_read && !shown.writer->is_real && !is_in_users_array(shown.write)) return std::nullopt;
  ThreadRace race{shown.write, shown.other, has_several_writers, shown.writer->is_real};
  if (const ptx::Site* update = update_begun_by(twin, shown)) race.other.site = update;
  if (feeds_itself(twin, conflicts, shown.writer)) race.combiner = shown.writer->combiner;
  for (const Conflict& each : conflicts) {
    for (const ptx::Watch* watch : {each.writer, each.rival}) {
      if (watch->site.act == Act::writes && !feeds_itself(twin, conflicts, watch) && !follows_read(conflicts, watch))
        race.setters.push_back(&watch->site);
    }
  }
  race.shares_line = shown.writer->is_scalar && std::ranges::any_of(twin.watches, [&](const auto& each) {
                       return each.second.site.act == Act::writes && !each.second.is_scalar &&
                              is_same_line(&each.second, shown.writer);
                     });
  return race;
}

}  // namespace

std::vector<ThreadRace> thread_races_of(const TwinRun& run) {
  std::vector<ThreadRace> races;
  for (Conflicts& conflicts : conflicts_by_variable(run)) {
    if (auto race = race_among(run.binding->twin->twin, std::move(conflicts))) races.push_back(std::move(*race));
  }
  return races;
}

}  // namespace cusleuth
