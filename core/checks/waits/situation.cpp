// What a wait's stack and the timeline say of it.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/base/options/current.hpp"
#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/checks/waits/finding.hpp"
#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/waits/waiter.hpp"
#include "core/symbols/stack/device_frames.hpp"

namespace cusleuth::waits {
namespace {

// A call of any other kind that takes this long is held up by the kernels before it.
constexpr Instant longest_plain_call{1000};

// MPI_Comm_split for PMPI_Comm_split, mpi_comm_split_f08_ or ompi_comm_split_f. Empty for an inner function.
std::string routine_named(std::string_view symbol) {
  std::string name = lower_case(symbol);
  if (name.starts_with("pmpi_") || (name.starts_with("ompi_") && name.ends_with("_f"))) name.erase(0, 1);
  if (!name.starts_with("mpi_")) return "";
  name.erase(name.find_last_not_of('_') + 1);
  for (const std::string_view ending : {"_f", "_f08", "_f08ts"}) {
    if (name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  if (name.size() <= 4) return "";
  return "MPI_" + std::string(1, static_cast<char>(std::toupper(name[4]))) + name.substr(5);
}

// Nobody wrote GOACC_wait.
std::string name_in_source(const Function& function) {
  if (function.title == nullptr) return function.name;
  const bool has_article = starts_with_any(function.title, {"a ", "the "});
  return has_article ? function.title : fmt::format("the {} directive", function.title);
}

// Names the call by the libraries' frames below the user's, and leaves those out of the stack.
void read_stack(Situation& situation) {
  const Wait& wait = situation.wait;
  const std::span<const LocationId> ids = locations_of(wait.stack);
  const auto users = libraries_part(ids).end();
  bool is_in_driver = false;
  bool is_for_directive = false;
  std::string name;
  for (const LocationId id : std::span(ids.begin(), users)) {
    const Owner owner = locations[id].owner();
    if (owner == Owner::mpi) {
      if (!std::exchange(situation.is_in_mpi, true)) name = "an MPI call";
      if (std::string routine = routine_named(exported_name_at(locations[id].instruction)); !routine.empty())
        name = routine;
    } else if (is_cuda_itself(owner) || owner == Owner::math) {
      is_in_driver = true;
      name = wait.function == nullptr ? exported_name_at(locations[id].instruction) : "";
    }
    is_for_directive |= owner == Owner::offload && is_in_driver;
  }
  situation.is_in_mpi |= wait.is_in_mpi();
  if (wait.function != nullptr && !(is_for_directive && wait.function->library == Library::driver)) {
    situation.call = name_in_source(*wait.function);
  } else if (situation.is_in_mpi || is_in_driver) {
    situation.call = is_for_directive ? "the directive" : name.empty() ? "a CUDA call" : name;
  }
  situation.is_waiting = situation.is_in_mpi || wait.awaits_device || (is_in_driver && wait.function == nullptr);
  const std::span<const std::uintptr_t> addresses = return_addresses(wait.stack);
  situation.stack =
      users == ids.end() ? wait.stack : stack_within(StackId::none, addresses.subspan(users - ids.begin()));
  // A library's own thread waits as its job.
  if (users == ids.end() && wait.function == nullptr) situation.is_waiting = false;
}

void add_to(std::vector<Launches>& groups, const StartedLaunch& started) {
  const Launch& launch = started.launch;
  auto group = std::ranges::find_if(groups, [&](const Launches& each) {
    const Launch& other = each.first.launch;
    return other.kernel == launch.kernel && other.graph == launch.graph && other.stack == launch.stack;
  });
  if (group == groups.end()) group = groups.insert(group, {started});
  group->count += launch.times;
}

void read_timeline(Situation& situation) {
  if (!is_tracing.load()) return;
  progress::catch_up();
  std::vector<StartedLaunch> started = timeline->started();
  situation.is_marked = !started.empty() && std::ranges::all_of(started, &StartedLaunch::number);
  if (const std::optional<LaunchHeader>& header = situation.wait.blocking_launch; header && started.empty()) {
    started.emplace_back().launch.start(*header);
    situation.is_waiting = true;
  }
  // MPI does not wait for them, and without markers they may have ended long ago.
  if (situation.is_in_mpi && !situation.is_marked) return;
  std::vector<std::uint64_t> serials;
  serials.reserve(started.size());
  for (const StartedLaunch& each : started) serials.push_back(each.launch.end.serial);
  for (const Launch& launch : timeline->unfinished()) {
    if (!std::ranges::binary_search(serials, launch.end.serial)) add_to(situation.queued, {launch});
  }
  // Without markers, even a stream that has launches may be held up by another's.
  const auto is_awaited = [&](const StartedLaunch& each) {
    return each.launch.end.queue.stream == situation.wait.stream;
  };
  if (situation.is_marked) std::stable_partition(started.begin(), started.end(), is_awaited);
  for (const StartedLaunch& each : started) add_to(situation.running, each);
}

}  // namespace

StackId Situation::place() const {
  const bool is_known = !is_in_mpi && !running.empty() && (is_marked || running.size() == 1);
  return is_known ? running.front().first.launch.stack : stack;
}

Situation situation_of(const Wait& wait) {
  Situation situation;
  situation.wait = wait;
  if (wait.since) situation.lasted = coarse_now() - *wait.since;
  read_stack(situation);
  if (situation.call.empty()) return situation;
  read_timeline(situation);
  const Instant plain = options().hang.count() != 0 ? std::min(options().hang, longest_plain_call) : longest_plain_call;
  situation.is_waiting |= !situation.running.empty() && situation.lasted >= plain;
  return situation;
}

}  // namespace cusleuth::waits
