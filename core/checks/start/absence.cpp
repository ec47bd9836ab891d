// No usable GPU: a note for a program that asks, and an error for one that goes on to use it.
#include <cuda.h>
#include <dlfcn.h>
#include <driver_types.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/addresses.hpp"
#include "core/base/dlerror_guard.hpp"
#include "core/base/options/current.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"
#include "core/checks/causes.hpp"
#include "core/checks/start/check.hpp"
#include "core/checks/start/loaded_file.hpp"
#include "core/checks/wording/driver_words.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/frames.hpp"
#include "core/report/reporter.hpp"
#include "core/state/signals/dispositions.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/driver_entry.hpp"
#include "core/state/vendor/lookup.hpp"
#include "core/state/vendor/status_text.hpp"
#include "core/symbols/stack/imports.hpp"

namespace cusleuth::starting {
namespace {

struct Absence {
  NoGpu why;
  int status = 0;                 // that the runtime gives
  std::optional<Finding> held{};  // until it is known whether the program can do without
  Need need = Need::asks;         // of the held finding's call
  std::uint64_t later_failures = 0;
  pid_t process = 0;  // that holds it
  std::optional<Reported> error{};
};

// It belongs to the cold path.
constinit Absence* absence = nullptr;
constinit std::atomic<bool> holds_finding{false};

bool has_gpu() { return driver::device_count().value_or(0) > 0; }

// Where the loader looks for what the object opens, in order.
std::vector<std::string> search_path_of(const void* code) {
  auto* object = const_cast<link_map*>(link_map_at(code));
  Dl_serinfo size{};
  if (object == nullptr || dlinfo(object, RTLD_DI_SERINFOSIZE, &size) != 0) return {};
  std::vector<Dl_serinfo> room(size.dls_size / sizeof size + 1, size);
  std::vector<std::string> folders;
  if (dlinfo(object, RTLD_DI_SERINFO, room.data()) != 0) return folders;
  for (const Dl_serpath& each : std::span(&room[0].dls_serpath[0], size.dls_cnt)) folders.emplace_back(each.dls_name);
  return folders;
}

// The runtime closes a driver that it cannot use, so this opens it anew. The runtime's run path is not ours.
void* open_driver(const void* runtime) {
  if (driver::is_loaded()) return driver::library();
  const DlerrorGuard dlerror_guard;
  std::string file = "libcuda.so.1";
  const std::vector<std::string> ours = search_path_of(static_cast<const void*>(&absence));
  for (const std::string& folder : search_path_of(runtime)) {
    if (access(path_from(folder, file).c_str(), R_OK) != 0) continue;
    if (std::ranges::count(ours, folder) == 0) file = path_from(folder, file);
    break;
  }
  void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) dlerror();
  return library;
}

template <typename Prototype>
Prototype* entry_of(void* library, const char* symbol) {
  return library == nullptr ? nullptr : reinterpret_cast<Prototype*>(quiet_lookup(library, symbol));
}

// What is known of a program's attempt to start the driver.
struct Attempt {
  int status = 0;  // zero if it is unknown
  const void* runtime = nullptr;
  bool is_certain = true;  // it has failed, so to repeat it changes nothing
};

DriverStart look_at_driver(const Attempt& attempt, int runtime_major) {
  const int status = attempt.status;
  void* library = open_driver(attempt.runtime);
  const auto version_of = entry_of<decltype(cuDriverGetVersion)>(library, "cuDriverGetVersion");
  const auto initialise = entry_of<decltype(cuInit)>(library, "cuInit");
  if (version_of == nullptr || initialise == nullptr)
    return {.status = status != 0 ? status : cudaErrorInsufficientDriver};
  const LoadedObject* object = object_at(reinterpret_cast<std::uintptr_t>(initialise));
  DriverStart start{object != nullptr ? std::string(object->name) : "libcuda.so.1", 0, status};
  if (version_of(&start.version) != CUDA_SUCCESS) start.version = 0;
  if (status != 0) return start;
  const bool is_too_old = start.version != 0 && start.version / 1000 < runtime_major;
  if (is_too_old) start.status = cudaErrorInsufficientDriver;
  if (is_too_old || (!attempt.is_certain && start.version != 0)) return start;
  start.status = initialise(0);
  if (start.status == 0 && !has_gpu()) start.status = cudaErrorNoDevice;
  return start;
}

// Of a shared runtime, or of the one that is linked into the object.
int runtime_major_at(const void* address) {
  const LoadedObject* object = object_at(number(address));
  if (object == nullptr) return 0;
  const std::size_t dot = object->name.rfind(".so.");
  if (object->library.owner == Owner::cuda_runtime && dot != std::string_view::npos) {
    return parse_number<int>(split(object->name.substr(dot + 4), '.').front()).value_or(0);
  }
  const auto file = file_behind(object);
  return file ? static_runtime_major(*file) : 0;
}

bool find_absence(const Attempt& attempt) {
  if (absence != nullptr) return true;
  const int runtime_major = runtime_major_at(attempt.runtime);
  const DriverStart start = look_at_driver(attempt, runtime_major);
  // A driver that has shut down, at exit, had started.
  if (start.status != 0 && start.status != CUDA_ERROR_DEINITIALIZED)
    absence = new Absence{why_no_gpu(start, runtime_major), start.status};
  return absence != nullptr;
}

Reported report_held(bool is_needed) {
  Finding finding = *std::exchange(absence->held, std::nullopt);
  holds_finding.store(false);
  finding.rule = absence->why.cause == NoGpu::Cause::old_driver ? Rule::wrong_architecture : Rule::api_error;
  finding.severity = is_needed ? Severity::error : Severity::note;
  finding.message =
      fmt::format("{} {}: {}", finding.api, is_needed ? "failed, since no GPU is usable" : "found no usable GPU",
                  absence->why.text);
  finding.fix = absence->why.fix;
  const Reported reported = report(std::move(finding));
  for (; absence->later_failures != 0; --absence->later_failures) count_consequence(reported);
  return reported;
}

// Takes in a call that has no GPU. `outcome` is its status, in words. Gives the error, once there is one.
std::optional<Reported> add_failure(std::string_view name, StackId stack, const std::string& outcome) {
  if (absence->error) return fold_under(*absence->error);
  // Without the tracer, a wait is all that shows of a launch.
  const bool has_launched = absence->need == Need::tries && name.ends_with("Synchronize");
  const Need need = has_launched ? Need::uses : need_of(name);
  const bool is_first = !absence->held;
  // The finding is about the first call that counts most on a GPU, up to the first attempt.
  if (is_first || (absence->need < Need::tries && need > absence->need)) {
    Finding& finding = absence->held.emplace();
    finding.api = name;
    finding.stack = stack;
    if (!outcome.empty()) finding.details = {"it returned " + outcome};
    add_driver_words(finding);
    absence->need = need;
    absence->later_failures = 0;
  } else {
    ++absence->later_failures;
  }
  if (need == Need::uses) return absence->error = report_held(true);
  absence->process = getpid();
  holds_finding.store(true);
  if (!is_first) return std::nullopt;
  // The finding may be hours away.
  tell("no GPU is usable: " + absence->why.text);
  if (options().host_access != Toggle::off) stand_before_handler(SIGABRT);
  return std::nullopt;
}

bool says_that_driver_is_unusable(int code) {
  return code == cudaErrorNoDevice || code == cudaErrorInsufficientDriver || code == cudaErrorStubLibrary ||
         (code >= cudaErrorSystemNotReady && code <= cudaErrorCompatNotSupportedOnDevice);
}

}  // namespace

DriverStart start_driver() { return look_at_driver({}, 0); }

bool may_be_absence(Status status) {
  if (is_math(status.library)) return outcome_of(status) != Outcome::bad_argument;
  return says_that_driver_is_unusable(status.code) || status.code == cudaErrorInitializationError ||
         status.code == cudaErrorInvalidDevice || status.code == cudaErrorOperatingSystem ||
         status.code == cudaErrorUnknown;
}

std::optional<Reported> explain_absence(Operation& operation) {
  const Function& function = *operation.function;
  const Status status{function.library, operation.status};
  const bool is_stated = !is_math(status.library) && says_that_driver_is_unusable(status.code);
  if (!is_stated && has_gpu()) return std::nullopt;
  // A program that has not called cuInit gets this too, and so does a child whose parent has.
  if (!is_math(status.library) && status.code == cudaErrorInitializationError && absence == nullptr)
    return std::nullopt;
  if (user_stack(operation.stack()).starts_in_vendor_code()) return std::nullopt;
  if (function.effect == Effect::recalls && absence != nullptr) return std::nullopt;
  const void* real = operation.call != nullptr ? operation.call->real : nullptr;
  if (!find_absence({is_math(status.library) ? 0 : status.code, real})) return std::nullopt;
  operation.is_faulty = true;
  return add_failure(function.name, operation.stack(), describe(status, real));
}

std::optional<Reported> lack_of_gpu_behind(Operation& operation) {
  if (absence == nullptr || is_offload(operation.function->library) || has_gpu()) return std::nullopt;
  operation.is_faulty = true;
  return add_failure(operation.function->name, operation.stack(), "");
}

bool check_unseen_call(const UnseenCall& call) {
  bool has_cause = false;
  std::optional<Reported> error;
  run_cold([&] {
    has_cause = find_absence({0, call.runtime, call.has_surely_failed});
    if (!has_cause) return;
    // After a failed cuInit, the driver's other functions give another status.
    const bool has_status = call.library == Library::runtime || call.name == "cuInit";
    error = add_failure(call.name.empty() ? "a call of the CUDA runtime" : call.name, call.stack,
                        has_status ? describe({call.library, absence->status}, nullptr) : "");
  });
  if (error) stop_if_asked(*error);
  return has_cause;
}

bool is_absence_unsettled() { return holds_finding.load(); }

void settle_absence(bool has_program_failed) {
  // A child of vfork comes here before its exec.
  if (!holds_finding.load() || absence->process != getpid()) return;
  run_cold([&] {
    if (absence->held) report_held(has_program_failed && absence->need != Need::asks);
  });
}

}  // namespace cusleuth::starting
