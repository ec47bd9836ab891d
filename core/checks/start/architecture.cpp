// wrong-architecture: finds the code behind a failure, and has it judged.
#include <cuda.h>
#include <driver_types.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/addresses.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/prefixes.hpp"
#include "core/checks/causes.hpp"
#include "core/checks/start/check.hpp"
#include "core/checks/start/loaded_file.hpp"
#include "core/checks/wording/driver_words.hpp"
#include "core/operation/code.hpp"
#include "core/report/frames.hpp"
#include "core/report/reporter.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/driver_entry.hpp"
#include "core/state/vendor/status_text.hpp"
#include "core/symbols/device/module_ptx.hpp"
#include "core/symbols/stack/regular_file.hpp"

namespace cusleuth::starting {
namespace {

constinit std::optional<Reported> misfit_finding;

constinit driver::Entry<decltype(cuDeviceGetName)> name_of_device("cuDeviceGetName");
constinit driver::Entry<decltype(cuDriverGetVersion)> version_of_driver("cuDriverGetVersion");

std::optional<Gpu> gpu_numbered(int number) {
  Gpu gpu{.number = number, .name = "unnamed"};
  int major = 0;
  int minor = 0;
  if (driver::device_attribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, number) != CUDA_SUCCESS ||
      driver::device_attribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, number) != CUDA_SUCCESS ||
      version_of_driver(&gpu.driver_version) != CUDA_SUCCESS) {
    return std::nullopt;
  }
  gpu.capability = major * 10 + minor;
  if (char name[256] = ""; name_of_device(name, static_cast<int>(sizeof name) - 1, number) == CUDA_SUCCESS)
    gpu.name = name;
  return gpu;
}

// These statuses have no other cause. The rest count only with the code in hand.
bool proves_misfit(Status status) {
  return !is_math(status.library) &&
         (status.code == cudaErrorNoKernelImageForDevice || status.code == cudaErrorUnsupportedPtxVersion);
}

// A loop may fail in each turn, and a library's code takes long to read.
const std::optional<Misfit>& misfit_in(const LoadedObject& object, const Gpu& gpu) {
  static auto& known = *new std::map<std::pair<const LoadedObject*, unsigned>, std::optional<Misfit>>;
  const auto [entry, is_new] = known.try_emplace({&object, gpu.capability});
  if (const auto file = is_new ? file_behind(&object) : nullptr) entry->second = misfit_in_file(*file, gpu);
  return entry->second;
}

// The callers' files come first. Of vendors' libraries only those count, and so it is for all where the status leaves a
// doubt.
std::optional<Misfit> misfit_around(StackId stack, const Gpu& gpu, bool needs_whole) {
  std::vector<const LoadedObject*> objects;
  for (const std::uintptr_t address : return_addresses(stack)) {
    const LoadedObject* object = object_at(address);
    if (object != nullptr && (is_users(object->library.owner) || is_vendor(object->library.owner)))
      objects.push_back(object);
  }
  if (!needs_whole) {
    std::ranges::copy_if(loaded_objects(), std::back_inserter(objects),
                         [](const LoadedObject* object) { return is_users(object->library.owner); });
  }
  std::optional<Misfit> part;
  for (const LoadedObject* object : objects) {
    const std::optional<Misfit>& misfit = misfit_in(*object, gpu);
    if (misfit && misfit->is_whole) return misfit;
    if (misfit && (!part || (part->kernels.empty() && !misfit->kernels.empty()))) part = misfit;
  }
  return needs_whole ? std::nullopt : part;
}

bool names_code(const Operation& operation) {
  const CodeUse use = operation.function->behaviour.code;
  return operation.code != nullptr && use >= CodeUse::loads_data && use <= CodeUse::links_file;
}

std::optional<Misfit> misfit_given_to(const Operation& operation, const Gpu& gpu) {
  const CodeChange& code = *operation.code;
  const std::string path = code.path != nullptr ? binary::copy_of_image(code.path) : "";
  const std::string image = code.path == nullptr ? binary::copy_of_image(code.data)
                                                 : RegularFile(path).read(binary::ModulePtx::most_bytes).value_or("");
  // A variable may have been filled from anywhere.
  const auto file = host_can_write(number(code.data)) ? nullptr : file_behind(object_at(number(code.data)));
  std::optional<Misfit> misfit = misfit_in_image(image, file.get(), gpu);
  if (!misfit) return misfit;
  const std::string given = fmt::format("the code that {} got", operation.function->name);
  misfit->holder = !path.empty()            ? path
                   : misfit->holder.empty() ? given
                                            : fmt::format("{} from {}", given, misfit->holder);
  return misfit;
}

std::optional<Misfit> misfit_behind(const Operation& operation, Owner caller, const Gpu& gpu) {
  const Status status{operation.function->library, operation.status};
  if (is_math(status.library)) {
    const LoadedObject* library = operation.call != nullptr ? object_at(number(operation.call->real)) : nullptr;
    const std::optional<Misfit> misfit = library != nullptr ? misfit_in(*library, gpu) : std::nullopt;
    return misfit && misfit->is_whole ? misfit : std::nullopt;
  }
  if (!names_code(operation)) return misfit_around(operation.stack(), gpu, !proves_misfit(status));
  // An offload runtime gives the driver a program's objects one by one.
  std::optional<Misfit> given = misfit_given_to(operation, gpu);
  const std::optional<Misfit> whole =
      given && caller == Owner::offload ? misfit_around(operation.stack(), gpu, true) : std::nullopt;
  return whole ? whole : given;
}

Reported report_misfit(Finding finding, Words words) {
  finding.rule = Rule::wrong_architecture;
  finding.message = std::move(words.message);
  if (!words.detail.empty()) finding.details.insert(finding.details.begin(), std::move(words.detail));
  finding.fix = std::move(words.fix);
  return *(misfit_finding = report(std::move(finding)));
}

}  // namespace

bool may_be_misfit(Status status) {
  if (is_math(status.library)) return outcome_of(status) != Outcome::bad_argument;
  constexpr std::array doubtful = {cudaErrorInvalidPtx, cudaErrorInvalidKernelImage, cudaErrorInvalidSource,
                                   cudaErrorInvalidDeviceFunction, cudaErrorInvalidSymbol};
  // The runtime gives this for code that was built with -rdc. Programs ask the driver for names that may be missing.
  if (status.library == Library::runtime && status.code == cudaErrorSymbolNotFound) return true;
  return proves_misfit(status) || std::ranges::count(doubtful, status.code) != 0;
}

std::optional<Reported> explain_misfit(const Operation& operation) {
  const Function& function = *operation.function;
  const Status status{function.library, operation.status};
  const bool recalls = function.effect == Effect::recalls;
  const Owner caller = user_stack(operation.stack()).caller();
  // Frameworks ask cuBLASLt for an algorithm, and do without it.
  if (function.behaviour.reply == Reply::decline) return std::nullopt;
  if (operation.is_inner && caller != Owner::offload) return std::nullopt;
  // nvcc's stub looks its kernel up first. The launch that follows is the user's call, and fails alike.
  const auto is_stub = [](const Frame& frame) { return has_part(frame.function, "__device_stub_"); };
  if (function.behaviour.reply == Reply::answer && std::ranges::any_of(frames_of(operation.stack()), is_stub))
    return std::nullopt;
  // A library may try some code and then take another. It does not do so with a launch.
  const bool is_launch = recalls || function.behaviour.work == Work::launch;
  if (is_vendor(caller) && caller != Owner::offload && !is_launch && !is_math(status.library)) return std::nullopt;

  const std::optional<Gpu> gpu = gpu_numbered(std::max(driver::current_device(), 0));
  if (!gpu) return std::nullopt;
  const bool is_known = misfit_finding && (proves_misfit(status) || recalls);
  const std::optional<Misfit> misfit = is_known ? std::nullopt : misfit_behind(operation, caller, *gpu);
  if (!misfit && !proves_misfit(status)) return std::nullopt;
  if (misfit_finding) return recalls ? std::nullopt : std::optional(fold_under(*misfit_finding));

  Finding finding;
  finding.api = function.name;
  finding.stack = operation.stack();
  finding.details = {fmt::format("{} {} {}", function.name, recalls ? "gave an earlier call's" : "failed with",
                                 describe(status, operation.call != nullptr ? operation.call->real : nullptr))};
  add_driver_words(finding);
  return report_misfit(
      std::move(finding),
      misfit ? words_for(*misfit, *gpu) : words_for_unknown_code(*gpu, status.code == cudaErrorUnsupportedPtxVersion));
}

// The runtime does not say which GPU it takes, so the code must suit none.
std::optional<Reported> report_offload_misfit(Finding finding, const void* code, Toolchain toolchain) {
  const LoadedObject* object = object_at(number(code));
  std::optional<Words> words;
  for (int device = driver::device_count().value_or(0) - 1; device >= 0 && object != nullptr; --device) {
    const std::optional<Gpu> gpu = gpu_numbered(device);
    const std::optional<Misfit> misfit = gpu ? misfit_in(*object, *gpu) : std::nullopt;
    if (!misfit || !misfit->is_whole || misfit->toolchain != toolchain) return std::nullopt;
    words = words_for(*misfit, *gpu);
  }
  if (!words || misfit_finding) return std::nullopt;
  return report_misfit(std::move(finding), *words);
}

}  // namespace cusleuth::starting
