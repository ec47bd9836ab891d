#include "core/sources/failed_start.hpp"

#include <algorithm>
#include <map>

#include "core/base/prefixes.hpp"
#include "core/checks/start/check.hpp"
#include "core/dispatch/session.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/guard.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/symbols/stack/symbols.hpp"

namespace cusleuth {
namespace {

// The library whose function the frame is, by its name. A function of the user's has a source file, or another name.
std::optional<Library> library_of(const Frame& frame) {
  constexpr std::pair<std::string_view, Library> prefixes[] = {
      {"cuda", Library::runtime},      {"__cuda", Library::runtime}, {"cublas", Library::cublas},
      {"cusolver", Library::cusolver}, {"cufft", Library::cufft},    {"cusparse", Library::cusparse}};
  const std::string_view name = frame.function;
  for (const auto& [prefix, library] : prefixes) {
    const char next = name.size() > prefix.size() && name.starts_with(prefix) ? name[prefix.size()] : ' ';
    if (next >= 'A' && next <= 'Z' && frame.file.empty() && !has_part(name, "(")) return library;
  }
  return std::nullopt;
}

// A math library that is linked in as well calls the runtime for itself.
std::pair<std::string, Library> function_on(StackId stack) {
  std::pair<std::string, Library> called{"", Library::runtime};
  for (const Frame& frame : frames_of(stack)) {
    const std::optional<Library> library = library_of(frame);
    if (library && (called.first.empty() || is_math(*library))) called = {frame.function, *library};
  }
  // What nvcc makes of <<< >>>.
  if (starts_with_any(called.first, {"__cudaLaunchKernel", "__cudaGetKernel"})) called.first = "cudaLaunchKernel";
  for (const std::string_view suffix : {"_v2", "_ptds", "_ptsz"}) {
    if (called.first.ends_with(suffix)) called.first.resize(called.first.size() - suffix.size());
  }
  return called;
}

}  // namespace

StartOutcome hear_static_runtime(const void* caller, bool has_closed_driver) {
  static constinit std::atomic<bool> has_told{false};
  // A program that does without a GPU may ask for one in each step.
  static constinit thread_local std::optional<StackId> told_question;
  const RecursionGuard recursion_guard;
  StartOutcome outcome = StartOutcome::started;
  guarded([&] {
    if (!has_told.load() && driver::device_count().value_or(0) > 0) return;
    outcome = StartOutcome::failed;
    const StackId stack = capture_stack(caller);
    if (stack == told_question) return;
    std::pair<std::string, Library> called;
    run_cold([&] {
      // A program may try for a GPU in each step.
      static auto& known = *new std::map<StackId, std::pair<std::string, Library>>;
      const auto found = known.find(stack);
      called = found != known.end() ? found->second : known.emplace(stack, function_on(stack)).first->second;
    });
    if (has_told.load() && starts_with_any(called.first, {"__cuda", "cudaGetError", "cudaGetLast", "cudaPeek"})) return;
    note_call(Channel::hook);
    // The program's own code may open and close the driver too.
    const bool is_sure = has_closed_driver && (!called.first.empty() || !starting::is_gpu_in_reach());
    if (!starting::check_unseen_call({called.first, called.second, stack, caller, is_sure})) {
      outcome = StartOutcome::open;
      return;
    }
    has_told.store(true);
    if (starting::need_of(called.first) <= starting::Need::prepares && !called.first.ends_with("Synchronize"))
      told_question = stack;
  });
  return outcome;
}

void hear_driver_failure(std::string_view name, const void* caller, void (*then)()) {
  if (this_thread.depth() > 0) return;
  const RecursionGuard recursion_guard;
  guarded([&] {
    if (driver::device_count().value_or(0) > 0) return;
    note_call(Channel::hook);
    if (starting::check_unseen_call({name, Library::driver, capture_stack(caller)}) && then != nullptr) then();
  });
}

void hear_refused_region(const char* name, const void* caller, std::int64_t device) {
  const RecursionGuard recursion_guard;
  guarded([&] {
    note_call(Channel::hook);
    starting::check_refused_region(name, caller, device != -1);
  });
}

}  // namespace cusleuth
