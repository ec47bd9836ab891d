#include "core/state/fingerprints/baseline_memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <bit>

#include "core/base/addresses.hpp"
#include "core/base/pages.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/module_calls.hpp"

namespace cusleuth::fingerprints {
namespace {

// All baselines take at most a sixteenth of their side's memory, and one at most an eighth of what the device has free.
std::uintptr_t allocate_baseline(bool is_on_host, std::uint64_t bytes, std::uint64_t held) {
  constexpr std::uint64_t share_of_all = 16;
  constexpr std::uint64_t share_of_free = 8;
  if (is_on_host) {
    const std::uint64_t total = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return held + bytes <= total / share_of_all ? number(map_pages(bytes)) : 0;
  }
  const driver::MemoryInfo memory = driver::memory_info().value_or(driver::MemoryInfo{});
  const bool fits = held + bytes <= memory.total / share_of_all && bytes <= memory.free / share_of_free;
  return fits ? driver::allocate_device(bytes) : 0;
}

}  // namespace

std::shared_ptr<std::byte> BaselineMemory::take(const std::shared_ptr<OwnKernel>& context, std::uint64_t bytes) {
  std::erase_if(pools_, [](const auto& entry) { return entry.first != nullptr && entry.first->has_ended(); });
  std::shared_ptr<Pool>& pool = pools_[context];
  if (pool == nullptr) pool = std::make_shared<Pool>();
  // A few sizes for each power of two, so that an array which grows leaves few behind.
  const std::uint64_t grain = std::max<std::uint64_t>(std::bit_floor(bytes) / 4, 512);
  bytes = (bytes + grain - 1) / grain * grain;
  std::uintptr_t start = 0;
  if (const auto spare = pool->spare.lower_bound(bytes); spare != pool->spare.end() && spare->first <= 2 * bytes) {
    bytes = spare->first;
    start = spare->second;
    pool->spare.erase(spare);
  } else {
    start = allocate_baseline(context == nullptr, bytes, pool->bytes);
    if (start == 0) return nullptr;
    pool->bytes += bytes;
  }
  return {reinterpret_cast<std::byte*>(start),
          [owner = pool, start, bytes](std::byte* /*ended*/) { owner->spare.emplace(bytes, start); }};
}

}  // namespace cusleuth::fingerprints
