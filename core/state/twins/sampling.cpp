#include "core/state/twins/sampling.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "core/base/options/current.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth::twins {
namespace {

// The first, the second, and then each power of 4.
bool is_due(const Caller& caller) {
  const std::uint64_t number = caller.launches + 1;
  return options().deep.threads && (number == 2 || (std::has_single_bit(number) && std::countr_zero(number) % 2 == 0));
}

// The arena gives nothing back to the driver, so it stays small beside what the program may yet want.
ptx::WatchArguments with_new_shadow(Arena& arena) {
  constexpr std::uint32_t least_bits = 14;
  constexpr std::uint32_t most_bits = 22;
  constexpr std::uint64_t share = 32;
  const std::uint64_t entries =
      driver::memory_info().value_or(driver::MemoryInfo{}).free / share / sizeof(ptx::ShadowEntry);
  if (entries >> least_bits == 0) return {};
  const std::uint32_t bits = std::min<std::uint32_t>(std::bit_width(entries) - 1, most_bits);
  return {.shadow = arena.take_for_good(sizeof(ptx::ShadowEntry) << bits), .index_bits = bits};
}

// A launch's time is bounded by its count of watched accesses, which its warps share out.
std::uint64_t budget_for(const driver::NodeLaunch& launch, bool is_first) {
  constexpr std::uint64_t warp_size = 32;
  constexpr std::uint64_t least = 64;
  const std::uint64_t in_all = std::uint64_t{1} << (is_first ? 25 : 20);
  const std::uint64_t warps = volume(launch.grid) * ((volume(launch.block) + warp_size - 1) / warp_size);
  // One warp by itself is far slower than a full device.
  return std::clamp(in_all / std::max<std::uint64_t>(warps, 1), is_first ? 16 * least : least, in_all >> 9);
}

}  // namespace

Sample sample_for(Context& context, const Caller& caller, const driver::NodeLaunch& launch) {
  if (!is_due(caller)) return {};
  if (!context.watch) context.watch = with_new_shadow(context.arena);
  // A later context may get the same memory, with what is in it.
  static constinit std::atomic<std::uint32_t> watched{0};
  context.watch->number = ++watched;
  context.watch->budget = budget_for(launch, caller.launches == 0);
  return {caller.launches + 1, *context.watch};
}

bool passes_over(Context& context, const Launch& launch) {
  Caller& caller = context.callers[{launch.function, launch.stack}];
  if (is_due(caller)) return false;
  caller.launches++;
  const std::lock_guard guard(context.lock);
  context.launch_counts[launch.kernel]++;
  return true;
}

}  // namespace cusleuth::twins
