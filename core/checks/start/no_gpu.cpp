#include "core/checks/start/no_gpu.hpp"

#include <driver_types.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/checks/start/misfit.hpp"
#include "core/operation/status.hpp"
#include "core/report/counted.hpp"

namespace cusleuth::starting {
namespace {

using enum NoGpu::Cause;

constexpr const char* visible_devices = "CUDA_VISIBLE_DEVICES";
constexpr const char* elsewhere = "run on a node with a GPU, or start the container with --gpus all or --nv";

// A batch system leaves the files of other jobs' GPUs in place, and denies the access.
int device_files(int access_wanted) {
  constexpr int most_gpus = 64;
  int count = 0;
  for (int i = 0; i < most_gpus; ++i)
    count += access(fmt::format("/dev/nvidia{}", i).c_str(), access_wanted) == 0 ? 1 : 0;
  return count;
}

int open_gpus() { return device_files(R_OK | W_OK); }

std::string_view value_of(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

// The driver reads the list up to its first entry that names no GPU. Only it knows the UUIDs.
bool list_hides_all() {
  if (std::getenv(visible_devices) == nullptr) return false;
  const std::string_view first = trimmed(split(value_of(visible_devices), ',').front());
  if (starts_with_any(first, {"GPU-", "MIG-"})) return false;
  const auto number = parse_number<int>(first.substr(0, first.find_first_not_of("0123456789")));
  return !number || (*number >= open_gpus() && *number > 0);
}

std::optional<NoGpu> job_without_gpu() {
  // Slurm has set the list to this word in a job without GPUs.
  const std::string_view list = trimmed(value_of(visible_devices));
  if (!list.empty() && list != "NoDevFiles") return std::nullopt;
  const std::string emptied = std::getenv(visible_devices) == nullptr
                                  ? ""
                                  : fmt::format(" ({} is {})", visible_devices, list.empty() ? "empty" : list);
  if (const std::string_view job = value_of("SLURM_JOB_ID"); !job.empty()) {
    const auto has_gpus = [](const char* variable) { return !is_among(value_of(variable), {"", "0"}); };
    if (!value_of("SLURM_JOB_GPUS").empty() || !value_of("SLURM_STEP_GPUS").empty() || has_gpus("SLURM_GPUS_ON_NODE") ||
        has_gpus("SLURM_GPUS")) {
      return std::nullopt;
    }
    if (has_gpus("SLURM_GPUS_PER_NODE") || has_gpus("SLURM_GPUS_PER_TASK") || has_gpus("SLURM_GPUS_PER_SOCKET")) {
      if (open_gpus() != 0) return std::nullopt;
      return NoGpu{setting, fmt::format("Slurm job {} has GPUs, but this process was given none{}", job, emptied),
                   "start the program with srun, since the shell of salloc is on the login node"};
    }
    return NoGpu{setting, fmt::format("Slurm job {} asked for no GPU{}", job, emptied),
                 "ask for one, as with #SBATCH --gpus=1 or --gres=gpu:1, in a partition that has GPUs"};
  }
  // These do not say what was asked for.
  if (open_gpus() != 0) return std::nullopt;
  if (const std::string_view job = value_of("PBS_JOBID"); !job.empty()) {
    return NoGpu{setting, fmt::format("PBS job {} was given no GPU{}", job, emptied),
                 "ask for one, as with qsub -l select=1:ngpus=1"};
  }
  if (const std::string_view job = value_of("LSB_JOBID"); !job.empty()) {
    return NoGpu{setting, fmt::format("LSF job {} was given no GPU{}", job, emptied),
                 "ask for one, as with bsub -gpu num=1"};
  }
  return std::nullopt;
}

NoGpu hidden_by_list() {
  const std::string_view list = value_of(visible_devices);
  const std::string fix = fmt::format("unset {0}, or list the GPUs to use, as in {0}=0", visible_devices);
  if (trimmed(list).empty()) return {setting, fmt::format("{} is empty, which hides every GPU", visible_devices), fix};
  const int count = open_gpus();
  return {setting,
          fmt::format("{}={} names no GPU that is here{}", visible_devices, list.substr(0, 200),
                      count == 0 ? "" : fmt::format(": the machine offers {}, numbered from 0", counted(count, "GPU"))),
          fix};
}

NoGpu without_driver() {
  if (device_files(F_OK) != 0) {
    return {driver, "the machine has a GPU, but the driver's library, libcuda.so.1, was not found",
            "put its folder in LD_LIBRARY_PATH, or start the container with --gpus all or --nv"};
  }
  const std::string text = "there is no NVIDIA driver: libcuda.so.1 was not found";
  const std::optional<NoGpu> job = job_without_gpu();
  return job ? NoGpu{setting, fmt::format("{}, and {}", job->text, text), job->fix} : NoGpu{machine, text, elsewhere};
}

NoGpu with_old_driver(const DriverStart& start, int runtime_major) {
  const std::string runtime = runtime_major > 1 ? fmt::format("CUDA {} runtime", runtime_major) : "runtime";
  return {old_driver,
          fmt::format("the driver is for {}, and so older than the program's {}", cuda_release(start.version), runtime),
          fmt::format("build with a CUDA {} toolkit, or have the driver updated", start.version / 1000)};
}

NoGpu with_broken_driver(const DriverStart& start) {
  switch (start.status) {
    case cudaErrorSystemDriverMismatch:
    case cudaErrorCompatNotSupportedOnDevice:
      return {driver, fmt::format("{} does not go with the driver's kernel module", start.path),
              "take any compat folder out of LD_LIBRARY_PATH; after an update of the driver, reboot"};
    case cudaErrorInitializationError:
      return {driver, "the driver does not start, as in a child that was forked after its parent had used CUDA",
              "fork before the first call of CUDA, or start the child with exec"};
    case cudaErrorSystemNotReady:
      return {driver, "the driver's services are not running", "have nvidia-fabricmanager started"};
    default:
      const char* name = status_name({Library::driver, start.status});
      return {driver,
              fmt::format("the driver fails to start, with {} ({})", name == nullptr ? "a status" : name, start.status),
              "see what nvidia-smi says"};
  }
}

}  // namespace

NoGpu why_no_gpu(const DriverStart& start, int runtime_major) {
  if (start.path.empty()) return without_driver();
  if (start.version == 0 || start.status == cudaErrorStubLibrary) {
    return {machine, fmt::format("{} is the toolkit's stub of the driver, which is only for linking", start.path),
            "take the stubs folder out of LD_LIBRARY_PATH, and out of the program's run path"};
  }
  if (start.status == cudaErrorInsufficientDriver) return with_old_driver(start, runtime_major);
  // A list that names a GPU twice gives "invalid device".
  if (start.status == cudaErrorInvalidDevice && std::getenv(visible_devices) != nullptr) {
    return {setting, fmt::format("the driver refuses {}={}", visible_devices, value_of(visible_devices).substr(0, 200)),
            "name each GPU once"};
  }
  if (start.status != cudaErrorNoDevice) return with_broken_driver(start);
  if (!is_gpu_in_reach()) return why_none_is_in_reach();
  // A number was found to be in range. Only the driver knows the UUIDs.
  if (starts_with_any(trimmed(value_of(visible_devices)), {"GPU-", "MIG-"})) return hidden_by_list();
  return {driver, "the machine has a GPU, but the driver finds none that works", "see what nvidia-smi says"};
}

Need need_of(std::string_view function) {
  const auto has_any = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return has_part(function, part); });
  };
  if (has_any({"Destroy", "Free", "Shutdown", "Version", "GetProperty", "GetError", "GetStatus"})) return Need::asks;
  if (has_any({"Create", "CtxRetain", "cufftPlan", "cublasInit", "cublasAlloc"})) return Need::tries;
  if (has_any({"Malloc", "MemAlloc"})) return has_part(function, "Host") ? Need::prepares : Need::tries;
  if (has_any({"SetDevice", "InitDevice", "HostAlloc", "HostRegister"})) return Need::prepares;
  const bool is_routine = starts_with_any(function, {"cublas", "cusolver", "cufft", "cusparse"});
  return is_routine || has_any({"Launch", "Memcpy", "Memset"}) ? Need::uses : Need::asks;
}

bool is_gpu_in_reach() { return open_gpus() != 0 && !list_hides_all(); }

NoGpu why_none_is_in_reach() {
  if (const std::optional<NoGpu> job = job_without_gpu()) return *job;
  if (list_hides_all()) return hidden_by_list();
  if (device_files(F_OK) == 0) return {machine, "no NVIDIA GPU was found on this machine", elsewhere};
  return {setting, "this process may not open the GPUs' files, /dev/nvidia*",
          "ask the batch system for a GPU, or see which group owns those files"};
}

}  // namespace cusleuth::starting
