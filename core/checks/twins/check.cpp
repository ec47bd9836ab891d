// --deep=kernels: has each of the user's kernels run as its twin, and reports the accesses that are wrong.
#include "core/checks/twins/check.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/base/addresses.hpp"
#include "core/checks/check.hpp"
#include "core/checks/redzones/check.hpp"
#include "core/checks/twins/explain/elements.hpp"
#include "core/checks/twins/judge.hpp"
#include "core/checks/twins/unchecked.hpp"
#include "core/report/cold_path.hpp"
#include "core/state/twins/launches.hpp"
#include "core/state/twins/sections.hpp"

namespace cusleuth {
namespace {

using Mistake = std::vector<JudgedAccess>;

// One index that is out of range takes a thread out of several arrays, and a stencil out of one at several places.
bool have_one_reason(const JudgedAccess& one, const JudgedAccess& other) {
  const auto array_of = [](const JudgedAccess& each) {
    return each.access.violation.place.region.value_or(Region{.start = each.access.root}).start;
  };
  const Defect defect = one.access.violation.defect;
  if (defect != other.access.violation.defect) return false;
  const bool is_overrun = defect == Defect::past_end || defect == Defect::before_start;
  return array_of(one) == array_of(other) || (is_overrun && one.thread == other.thread);
}

std::vector<Mistake> mistakes_among(const std::vector<JudgedAccess>& faults) {
  std::vector<Mistake> mistakes;
  for (const JudgedAccess& fault : faults) {
    const auto found = std::ranges::find_if(mistakes, [&](const Mistake& mistake) {
      return std::ranges::any_of(mistake, [&](const JudgedAccess& other) { return have_one_reason(fault, other); });
    });
    (found != mistakes.end() ? *found : mistakes.emplace_back()).push_back(fault);
  }
  return mistakes;
}

// A later launch from the same stack may show another part of the same mistake, or the same in another array. One from
// elsewhere repeats it if its array has the same size, as arrays that take turns have.
Occasion occasion_of(const TwinRun& run, const Mistake& mistake) {
  using Key = std::tuple<StackId, StackId, Defect>;  // the launch's stack, and that with the access's frames
  static constinit Lock lock;
  static auto& earlier = *new std::map<Key, Occasion>;
  const Violation& violation = mistake.front().access.violation;
  std::vector<Key> keys;
  for (const JudgedAccess& fault : mistake) {
    keys.emplace_back(run.stack, stack_of(*fault.access.site, run.stack), violation.defect);
  }
  Occasion occasion{
      std::get<1>(keys.front()),
      {number(run.kernel), static_cast<Word>(violation.defect), violation.place.region.value_or(Region{}).bytes}};
  const std::lock_guard guard(lock);
  for (const Key& key : keys) {
    if (const auto known = earlier.find(key); known != earlier.end()) occasion = known->second;
  }
  for (const Key& key : keys) earlier.try_emplace(key, occasion);
  return occasion;
}

std::optional<Reported> report_mistake(const TwinRun& run, const Mistake& mistake) {
  std::vector<BadAccess> accesses;
  for (const auto& [access, thread] : mistake) {
    accesses.push_back(access);
    if (access.site->act == ptx::Site::Act::reads || access.source->source == ptx::Root::Source::shared) continue;
    const auto [low, high] = std::minmax(access.nearest, access.farthest);
    excuse_red_zone(low, high - low + access.site->bytes);
  }
  if (run.cause) {
    run_cold([&] { count_consequence(*run.cause); });
    return run.cause;
  }
  const auto reported =
      report_once(occasion_of(run, mistake), [&] { return bad_access_finding(faulty_launch(run), accesses); });
  if (reported) stop_if_asked(*reported);
  return reported;
}

void note_choice(const twins::Substitution& substitution, StackId stack) {
  using Obstacle = twins::Choice::Obstacle;
  const auto& [kernel, choice] = substitution;
  if (choice.obstacle == Obstacle::no_ptx) note_kernel_without_ptx(*kernel, stack);
  if (choice.obstacle == Obstacle::refused) note_unchecked_kernel(*kernel, stack, choice.reason);
  if (!choice.twin) return;
  note_checked_kernel(*kernel);
  if (choice.twin->twin.has_unchecked) {
    note_unchecked_kernel(*kernel, stack,
                          "has accesses, such as tensor copies, that cannot be checked; its others are");
  }
  if (!choice.twin->has_lines) note_kernel_without_lines(*kernel, stack);
}

void note_slow_start() {
  static constinit std::atomic<bool> has_told{false};
  if (twins::Loader::time_spent() < std::chrono::seconds(1) || has_told.exchange(true)) return;
  run_cold([] {
    tell(
        "note: compiling the kernels with their checks takes a while. "
        "The driver caches the result, so later runs start sooner");
  });
}

class TwinCheck final : public Check {
  void before(Operation& operation) override {
    if (operation.directive) twins::note_sections(operation);
    if (operation.launch == nullptr) return;
    const std::span<const twins::Substitution> news = twins::substitute(operation);
    const auto is_refused = [](const auto& each) { return each.choice.obstacle == twins::Choice::Obstacle::refused; };
    // After a fault the driver refuses everything, and this launch too.
    if (std::ranges::any_of(news, is_refused) && is_kernel_fault(driver::await_context(operation.context, {}))) return;
    for (const twins::Substitution& each : news) note_choice(each, operation.launch->stack);
    if (!news.empty()) note_slow_start();
  }
};

}  // namespace

std::optional<Reported> report_strays(const TwinRun& run) {
  std::optional<Reported> cause;
  for (const Mistake& mistake : mistakes_among(judge_strays(run))) {
    const std::optional<Reported> reported = report_mistake(run, mistake);
    if (!cause || !mistake.front().access.violation.place.is_live()) cause = reported;
  }
  return cause;
}

std::shared_ptr<const ptx::Stop> stop_of(const TwinRun& run) {
  constexpr int failed_assertion = 710;
  std::shared_ptr<const ptx::Stop> found;
  for (const twins::Stray& stray : run.strays) {
    const std::vector<ptx::Site>& sites = run.binding->twin->twin.groups[stray.group].sites;
    if (sites.empty() || !sites.front().stop) continue;
    // Threads may have come to different statements.
    found = sites.front().stop;
    if ((found->kind == ptx::Stop::Kind::assertion) == (run.fault == failed_assertion)) break;
  }
  return found;
}

Check* new_twin_check() { return new TwinCheck; }

}  // namespace cusleuth
