// --deep=threads: reports races between the threads of one launch.
#include "core/checks/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/addresses.hpp"
#include "core/checks/threads/judge.hpp"
#include "core/checks/twins/unchecked.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {
namespace {

std::uint64_t elements_touched(const Operation& launch) {
  const auto& watches = launch.run->binding->twin->twin.watches;
  const bool has_doubles = std::ranges::any_of(watches, [](const auto& each) {
    return each.second.is_real && each.second.site.element_bytes == sizeof(double);
  });
  std::map<std::uintptr_t, std::uint64_t> bytes_by_array;
  for (const Access& access : launch.accesses)
    bytes_by_array[access.address] = std::max(bytes_by_array[access.address], access.bytes);
  std::uint64_t bytes = 0;
  for (const auto& [array, its_bytes] : bytes_by_array) bytes += its_bytes;
  return bytes / (has_doubles ? sizeof(double) : sizeof(float));
}

// Completes "it ...", or is empty.
std::string what_was_skipped(const Operation& launch) {
  const TwinRun& run = *launch.run;
  const ptx::WatchArguments& watch = run.sample.arguments;
  if (watch.shadow == 0) return "was launched when the device had no memory to spare for comparing them";
  if (!run.binding->twin->twin.is_watching) return "leaves no registers or shared memory for comparing them";
  if (run.binding->twin->twin.groups.size() > 1 << ptx::Accessor::probe_bits)
    return "has so many loads and stores that the last were not compared";
  const std::uint64_t entries = std::uint64_t{1} << watch.index_bits;
  if (elements_touched(launch) > entries) {
    return fmt::format(
        "touches more than the {} elements that there is memory for, so accesses far apart in time were not compared",
        entries);
  }
  return run.is_cut_short ? "runs so long that only the first accesses of each thread were compared" : "";
}

void report_race(const Occasion& occasion, const std::function<std::optional<Finding>()>& explain) {
  if (const auto reported = report_once(occasion, explain)) stop_if_asked(*reported);
}

class ThreadRaceCheck final : public Check {
  void probed(Operation& launch) override {
    const TwinRun& run = *launch.run;
    // A stray access lands on another thread's element.
    if (run.sample.number == 0 || launch.is_faulty || run.cause) return;
    const std::vector<ThreadRace> races = thread_races_of(run);
    for (const ThreadRace& race : races) {
      const Region array = race.write.violation.place.region.value_or(Region{});
      const Occasion occasion{stack_of(*race.write.site, run.stack),
                              {static_cast<Word>(Rule::kernel_race), number(run.kernel), array.bytes}};
      report_race(occasion, [&] { return thread_race_finding(run, race); });
    }
    if (run.sample.number != 1) return;
    if (races.empty() && run.construct != nullptr)
      report_race({run.users_stack, {static_cast<Word>(Rule::kernel_race)}}, [&] { return lost_sum_finding(run); });
    const std::string skipped = what_was_skipped(launch);
    if (!skipped.empty()) note_partly_watched(*run.kernel, run.stack, skipped);
  }
};

}  // namespace

Check* new_thread_race_check() { return new ThreadRaceCheck; }

}  // namespace cusleuth
