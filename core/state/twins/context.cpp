#include "core/state/twins/context.hpp"

#include <algorithm>
#include <mutex>

#include "core/state/timeline/progress.hpp"
#include "core/state/timeline/timeline.hpp"

namespace cusleuth::twins {
namespace {

struct Contexts {
  Lock lock;
  std::vector<Context*> live;
};

Contexts& contexts() {
  static Contexts& all = *new Contexts;
  return all;
}

bool may_wait_for_host(Context& context) {
  const std::vector<Launch> unfinished = timeline->unfinished();
  const auto is_unknown = [](const Launch& launch) {
    return !launch.is_checked && (launch.kernel == nullptr || !launch.kernel->from_vendor);
  };
  if (context.has_signals || std::ranges::any_of(unfinished, is_unknown)) return true;
  const auto may_wait = [](const TwinRun& run) { return run.binding->twin->twin.may_wait; };
  const std::lock_guard guard(context.lock);
  return std::ranges::any_of(context.pending,
                             [&](const auto& each) { return std::ranges::any_of(each.second, may_wait); });
}

}  // namespace

bool may_load_in(Word handle) {
  constexpr std::chrono::seconds timeout{2};
  Context& context = context_of(handle);
  progress::catch_up();
  if (timeline->is_all_over() || !may_wait_for_host(context)) return true;
  const std::vector<Launch> unfinished = timeline->unfinished();
  const bool is_stuck = !unfinished.empty() && unfinished.front().end.serial <= context.stuck_through;
  if (driver::await_context(handle, is_stuck ? std::chrono::seconds{0} : timeout) != driver::not_ready) return true;
  context.stuck_through = timeline->mark();
  return false;
}

Context::Context(Word context) : handle(context), loader(context, may_load_in) {}

Context& context_of(Word handle) {
  const std::lock_guard guard(contexts().lock);
  const auto found = std::ranges::find(contexts().live, handle, &Context::handle);
  return found != contexts().live.end() ? **found : *contexts().live.emplace_back(new Context(handle));
}

std::vector<Context*> all_contexts() {
  const std::lock_guard guard(contexts().lock);
  return contexts().live;
}

Context* retire_context(Word handle) {
  const std::lock_guard guard(contexts().lock);
  const auto found = std::ranges::find(contexts().live, handle, &Context::handle);
  if (found == contexts().live.end()) return nullptr;
  Context* context = *found;
  contexts().live.erase(found);
  return context;
}

}  // namespace cusleuth::twins
