#include "core/checks/wording/driver_words.hpp"

#include <pthread.h>

#include <utility>

#include "core/state/thread_state.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/driver_log.hpp"

namespace cusleuth {
namespace {

using driver::LoggedFailure;

// The latest within the user's call, if that has read the log.
constinit thread_local LoggedFailure* heard_failure = nullptr;

// It lies on the heap, since thread-local storage is taken from each thread's stack.
LoggedFailure& own_heard_failure() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void* /*failure*/) { delete std::exchange(heard_failure, nullptr); });
    return made;
  }();
  if (heard_failure == nullptr) pthread_setspecific(key, heard_failure = new LoggedFailure);
  return *heard_failure;
}

// The two number their statuses alike.
bool is_runtime_or_driver(const Operation& call) {
  return call.function->library == Library::runtime || call.function->library == Library::driver;
}

// As cuMemsetD8_v2 is of cudaMemsetAsync. Any call may be the one that starts the driver.
bool is_counterpart(std::string_view logged, std::string_view called) {
  if (logged == "cuInit") return true;
  if (!called.starts_with("cuda") || !logged.starts_with("cu")) return false;
  called.remove_prefix(4);
  return logged.substr(2).starts_with(called.substr(0, called.find("Async")));
}

// Without the tracer, the lines may be those of a failure that nobody has heard of.
bool fits(const LoggedFailure& logged, const Operation& failed) {
  if (!is_runtime_or_driver(failed)) return false;
  if (logged.status == 0) return true;
  return logged.status == failed.status &&
         (is_tracing.load() || is_counterpart(logged.function, failed.function->name));
}

}  // namespace

void note_driver_words(const Operation& failed) {
  Operation* outer = this_thread.operation;
  if (outer == nullptr || driver::is_being_asked) return;
  LoggedFailure logged = driver::take_logged_failure();
  if (this_thread.is_in_own_work) return;
  LoggedFailure& heard = own_heard_failure();
  // The driver's call has come first, unless the runtime has gone on and failed for a reason of its own.
  const bool repeats_inner = std::exchange(outer->has_read_log, true) && logged.causes.empty() && logged.status == 0 &&
                             (!is_runtime_or_driver(failed) || heard.status == failed.status);
  if (repeats_inner) return;
  heard = fits(logged, failed) ? std::move(logged) : LoggedFailure{};
  heard.status = failed.status;
}

std::vector<std::string> driver_words() {
  if (this_thread.operation == nullptr || !this_thread.operation->has_read_log) return {};
  std::vector<std::string> lines = heard_failure->causes;
  for (std::string& line : lines) line.insert(0, "the driver says: ");
  return lines;
}

void add_driver_words(Finding& finding) {
  for (std::string& line : driver_words()) finding.details.push_back(std::move(line));
}

}  // namespace cusleuth
