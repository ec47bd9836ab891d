// OpenACC and OpenMP regions that run on the host, though the user has not asked for that.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/addresses.hpp"
#include "core/base/paths.hpp"
#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/checks/check.hpp"
#include "core/checks/start/check.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/reporter.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/offload_device.hpp"
#include "core/state/vendor/openacc.hpp"
#include "core/state/vendor/openmp.hpp"
#include "core/symbols/stack/imports.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth::starting {
namespace {

enum class Wish : std::uint8_t { none, host, device };

constexpr std::string_view plug_in = "libgomp-plugin-nvptx";

constinit std::atomic<Wish> wish_by_routine{Wish::none};  // OpenACC's
constinit std::atomic<bool> has_found_device{false};
constinit bool has_told_of_host = false;  // it belongs to the cold path

const char* model_of(Library library) { return library == Library::openacc ? "OpenACC" : "OpenMP target"; }

const char* variable_for(Library library) {
  return library == Library::openacc ? "ACC_DEVICE_TYPE" : "OMP_TARGET_OFFLOAD";
}

Wish wish_by_variable(Library library) {
  const char* set = std::getenv(variable_for(library));
  const std::string value = lower_case(trimmed(set == nullptr ? "" : set));
  if (value == (library == Library::openacc ? "host" : "disabled")) return Wish::host;
  return is_among(value, {"nvidia", "mandatory"}) ? Wish::device : Wish::none;
}

// Nothing for a call that chooses no type of device.
std::optional<Wish> wish_of(const Call& call) {
  constexpr Value acc_device_host = 2;
  constexpr Value acc_device_not_host = 4;
  constexpr Value acc_device_nvidia = 5;
  if (call.function->effect != Effect::none || !starts_with_any(call.function->name, {"acc_init", "acc_set_device_"}))
    return std::nullopt;
  const Value type = call.values[call.function->parameter_count() - 1];
  if (type == acc_device_host) return Wish::host;
  return type == acc_device_nvidia || type == acc_device_not_host ? std::optional(Wish::device) : std::nullopt;
}

bool imports_any(const void* code, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(imports_of(link_map_at(code)),
                             [&](const Import& import) { return starts_with_any(import.name, starts); });
}

bool has_device_code(const void* code) { return imports_any(code, {"GOMP_offload_register"}); }

// Without a device, the host has the number of the first GPU. A program that asks for that number may well mean it.
bool may_mean_the_host(const void* caller, bool names_device) {
  return imports_any(caller, {"omp_get_initial_device"}) &&
         (names_device || imports_any(caller, {"omp_set_default_device"}));
}

bool names_the_host(const Operation& operation, int devices) {
  const int number = operation.directive->device.value_or(openmp::default_device());
  if (number == initial_device || (devices > 0 && number == devices)) return true;
  return devices == 0 && may_mean_the_host(operation.caller, operation.directive->device.has_value());
}

Words words_of(const NoGpu& why) { return {why.text, "", why.fix}; }

// For a GPU that is in reach.
Words why_libgomp_finds_none(const Operation& operation) {
  const bool has_plug_in = std::ranges::any_of(
      loaded_objects(), [](const LoadedObject* object) { return soname_stem(object->name) == plug_in; });
  if (!has_plug_in) {
    const LoadedObject* libgomp = object_at(number(operation.call->real));
    return {fmt::format("libgomp has no plug-in for NVIDIA's GPUs, {}.so.1", plug_in),
            libgomp == nullptr ? "" : fmt::format("the program has loaded {}", libgomp->name),
            "put the libgomp of a GCC that can offload, and its plug-in, first in LD_LIBRARY_PATH; Debian's package is "
            "libgomp-plugin-nvptx1"};
  }
  if (const DriverStart start = start_driver(); start.status != 0) return words_of(why_no_gpu(start, 0));
  return {"libgomp's plug-in does not take this GPU and driver", "a requires directive may ask for what they lack",
          "run with GOMP_DEBUG=1 to see why"};
}

// Likewise.
Words why_libomptarget_finds_none() {
  const DriverStart start = driver::is_loaded() ? start_driver() : DriverStart{};
  if (start.status != 0) return words_of(why_no_gpu(start, 0));
  return {"libomptarget has not started NVIDIA's driver",
          "it may lack its plug-in for CUDA, or fail to find libcuda.so",
          "use an LLVM that was built to offload to NVIDIA's GPUs, and put the driver's folder in LD_LIBRARY_PATH"};
}

// `hindrance` is what keeps the runtime from a GPU that is in reach, if one is.
void explain_no_device(Finding& finding, Library library, const std::optional<Words>& hindrance, bool is_demanded) {
  const Words words = hindrance ? *hindrance : words_of(why_none_is_in_reach());
  finding.severity = is_demanded ? Severity::error : hindrance ? Severity::warning : Severity::note;
  const char* outcome = is_demanded ? "is told to use a GPU, and finds none"
                        : hindrance ? "runs on the host, though there is a GPU"
                                    : "runs on the host, since no GPU is usable";
  finding.message = fmt::format("{} {}: {}", model_of(library), outcome, words.message);
  if (!words.detail.empty()) finding.details = {words.detail};
  finding.fix = words.fix;
  if (is_demanded) return;
  finding.fix += fmt::format(". If the host is meant, set {}={}", variable_for(library),
                             library == Library::openacc ? "host" : "disabled");
}

Finding finding_without_device(const Operation& operation, bool is_demanded) {
  const auto hindrance = is_gpu_in_reach() ? std::optional(why_libgomp_finds_none(operation)) : std::nullopt;
  Finding finding = finding_about(Rule::api_error, operation, no_parameter);
  explain_no_device(finding, operation.function->library, hindrance, is_demanded);
  if (hindrance && !has_device_code(operation.caller))
    finding.details.push_back(fmt::format("the program has no GPU code either: {}", gcc_offload_flag));
  return finding;
}

// OpenMP then runs the region on the host, where OpenACC ends the program.
Finding finding_without_code(const Operation& operation, const LoadedObject& object, bool is_fatal) {
  Finding finding = finding_about(Rule::wrong_architecture, operation, no_parameter);
  if (!is_fatal) finding.severity = Severity::warning;
  const std::string path = object.is_program() ? real_path("/proc/self/exe") : std::string(object.name);
  finding.message = fmt::format(
      "{} holds no GPU code, so this {} region {}", base_name(path), model_of(operation.function->library),
      is_fatal ? "cannot run on the GPU that libgomp has chosen" : "runs on the host, though there is a GPU");
  finding.fix = gcc_offload_flag;
  return finding;
}

template <typename Explain>
void tell_once(Operation& operation, Explain explain) {
  static_cast<void>(operation.stack_for_record());  // the cold path has a stack of its own
  std::optional<Reported> reported;
  run_cold([&] {
    if (std::exchange(has_told_of_host, true)) return;
    reported = report(explain());
  });
  if (reported) stop_if_asked(*reported);
}

void check_code(Operation& operation, Wish wish) {
  // The tracer would hear the driver refuse it.
  if (!has_found_device.exchange(true) && !is_tracing.load() && has_device_code(operation.caller)) {
    static_cast<void>(operation.stack_for_record());
    std::optional<Reported> reported;
    run_cold([&] {
      reported = report_offload_misfit(finding_about(Rule::wrong_architecture, operation, no_parameter),
                                       operation.caller, Toolchain::gcc);
    });
    if (reported) stop_if_asked(*reported);
  }
  if (operation.function->effect != Effect::computes) return;
  openness_of(operation.function->library).store(false);
  const std::uintptr_t region = operation.call->address(1);
  const LoadedObject* object = object_at(region);
  // The device may be another vendor's.
  if (object == nullptr || has_device_code(reinterpret_cast<const void*>(region)) || !is_gpu_in_reach()) return;
  const bool is_fatal = operation.function->library == Library::openacc || wish == Wish::device;
  tell_once(operation, [&] { return finding_without_code(operation, *object, is_fatal); });
}

}  // namespace

void check_offload(Operation& operation) {
  const Function& function = *operation.function;
  if (operation.channel != Channel::hook || operation.call == nullptr) return;
  if (!is_libgomps(function)) return openness_of(function.library).store(false);
  const bool is_openacc = function.library == Library::openacc;
  const std::optional<Wish> chosen = is_openacc ? wish_of(*operation.call) : std::nullopt;
  if (chosen) wish_by_routine.store(*chosen);
  const bool uses_device =
      operation.directive && function.subject != no_parameter && operation.directive->device != initial_device;
  if (!chosen && (!uses_device || (has_found_device.load() && function.effect != Effect::computes))) return;

  Wish wish = is_openacc ? wish_by_routine.load() : Wish::none;
  if (wish == Wish::host) return;
  if (wish == Wish::none) wish = wish_by_variable(function.library);
  if (wish == Wish::host) return openness_of(function.library).store(false);
  const int devices = is_openacc ? openacc::gpu_count() : openmp::device_count();
  if (!is_openacc && names_the_host(operation, devices)) return openness_of(function.library).store(devices > 0);
  if (devices > 0) return check_code(operation, wish);
  openness_of(function.library).store(false);
  tell_once(operation, [&] { return finding_without_device(operation, wish == Wish::device); });
}

void check_refused_region(const char* api, const void* caller, bool names_device) {
  if (wish_by_variable(Library::openmp) == Wish::host || may_mean_the_host(caller, names_device)) return;
  Finding finding;
  finding.api = api;
  finding.stack = capture_stack(caller);
  std::optional<Reported> reported;
  run_cold([&] {
    if (std::exchange(has_told_of_host, true)) return;
    // With a GPU that works and code for it, the program must have named the host.
    if (driver::device_count().value_or(0) > 0) {
      finding.severity = Severity::warning;
      finding.details = {"so the target regions run on the host"};
      reported = report_offload_misfit(std::move(finding), caller, Toolchain::llvm_openmp);
      return;
    }
    const auto hindrance = is_gpu_in_reach() ? std::optional(why_libomptarget_finds_none()) : std::nullopt;
    explain_no_device(finding, Library::openmp, hindrance, false);
    reported = report(std::move(finding));
  });
  if (reported) stop_if_asked(*reported);
}

}  // namespace cusleuth::starting
