#include "core/checks/kernels/bad_launch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "core/checks/wording/driver_words.hpp"
#include "core/state/vendor/launch_queries.hpp"

namespace cusleuth {
namespace {

struct Excess {
  std::string culprit;
  std::string what;
  std::string fix;
  std::vector<std::string> fix_code = {};
  bool is_empty = false;
  std::vector<std::string> fix_code_in_fortran = {};
};

std::optional<Excess> check_extent(const char* name, const Dim3& given, const Dim3& limit) {
  for (std::size_t axis = 0; axis < given.size(); axis++) {
    const std::string field = fmt::format("{}.{}", name, "xyz"[axis]);
    if (given[axis] == 0) {
      return Excess{.culprit = name,
                    .what = field + " = 0, and the least is 1",
                    .fix = "skip the launch when there is no work, and round the division up: (n + block - 1) / block",
                    .is_empty = true};
    }
    if (given[axis] <= limit[axis]) continue;
    const auto as_int = static_cast<std::int32_t>(given[axis]);
    return Excess{name, fmt::format("{} = {}, and the device's limit is {}", field, given[axis], limit[axis]),
                  as_int < 0 ? fmt::format("check how it is computed: as an int it is {}", as_int)
                             : fmt::format("keep {} within {}, and let each thread loop", field, limit[axis])};
  }
  return std::nullopt;
}

std::optional<Excess> check_threads(std::uint64_t threads, const LaunchLimits& limits) {
  const std::string fix = fmt::format("use at most {} threads a block", limits.kernel_threads);
  if (threads > limits.device_threads) {
    return Excess{"blockDim",
                  fmt::format("{} threads a block, and the device's limit is {}", threads, limits.device_threads), fix};
  }
  if (threads <= limits.kernel_threads) return std::nullopt;
  return Excess{"blockDim",
                fmt::format("{} threads a block, and this kernel's limit is {}", threads, limits.kernel_threads),
                fmt::format("{}. The limit comes from its __launch_bounds__, or its {} registers a thread", fix,
                            limits.registers)};
}

std::optional<Excess> check_shared(std::uint32_t shared, const LaunchLimits& limits, const Kernel& kernel) {
  if (shared <= limits.dynamic_shared) return std::nullopt;
  if (std::uint64_t{shared} + limits.static_shared > limits.device_shared) {
    return Excess{"sharedMem",
                  fmt::format("{} bytes of dynamic shared memory beside {} static, and the device's limit is {}",
                              shared, limits.static_shared, limits.device_shared),
                  "use less shared memory for each block"};
  }
  return Excess{
      "sharedMem",
      fmt::format("{} bytes of dynamic shared memory, and this kernel's limit is {}", shared, limits.dynamic_shared),
      "the device has enough, but the kernel must ask for it before the launch",
      {fmt::format("cudaFuncSetAttribute({}, cudaFuncAttributeMaxDynamicSharedMemorySize, {});", kernel.name(),
                   shared)},
      false,
      {"! write your own names for status and kernel",
       fmt::format("status = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, {})", shared)}};
}

std::optional<Excess> check_cooperation(const Launch& launch) {
  if (!launch.is_cooperative) return std::nullopt;
  const std::uint64_t resident = driver::resident_blocks(launch.function, volume(launch.block), launch.shared_bytes);
  if (resident == 0 || volume(launch.grid) <= resident) return std::nullopt;
  return Excess{"gridDim",
                fmt::format("{} cooperating blocks, and the device holds {} at once", volume(launch.grid), resident),
                "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and let each block loop"};
}

}  // namespace

std::optional<Finding> bad_launch_finding(const Launch& launch) {
  const Kernel& kernel = *launch.kernel;
  const std::optional<LaunchLimits> limits = driver::launch_limits(launch.function);
  if (!limits) return std::nullopt;
  std::optional<Excess> excess = check_extent("blockDim", launch.block, limits->block);
  if (!excess) excess = check_threads(volume(launch.block), *limits);
  if (!excess) excess = check_extent("gridDim", launch.grid, limits->grid);
  if (!excess) excess = check_shared(launch.shared_bytes, *limits, kernel);
  if (!excess) excess = check_cooperation(launch);
  if (!excess) return std::nullopt;

  Finding finding;
  finding.rule = Rule::bad_launch;
  // Programs do launch empty grids and ignore the refusal, with the right results.
  if (excess->is_empty && excess->culprit == "gridDim") finding.severity = Severity::warning;
  finding.stack = launch.stack;
  finding.kernel = kernel.name();
  finding.message = fmt::format("kernel {} did not run: it was launched with {}", kernel.name(), excess->what);
  finding.culprits = {excess->culprit};
  finding.details = {fmt::format("grid ({}), block ({}), {} bytes of dynamic shared memory",
                                 fmt::join(launch.grid, ", "), fmt::join(launch.block, ", "), launch.shared_bytes)};
  add_driver_words(finding);
  finding.fix = excess->fix;
  finding.fix_code = excess->fix_code;
  finding.fix_code_in_fortran = excess->fix_code_in_fortran;
  return finding;
}

}  // namespace cusleuth
