#include "core/state/fingerprints/baseline_memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <bit>

#include "core/base/pages.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/module_calls.hpp"

namespace cusleuth::fingerprints {
namespace {

// Of all the memory on its side.
constexpr std::uint64_t baselines_share = 16;

}  // namespace

std::shared_ptr<std::byte> BaselineMemory::on_host(std::uint64_t bytes) {
  static const std::uint64_t most = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / baselines_share;
  auto* start = host_bytes_ + bytes <= most ? static_cast<std::byte*>(map_pages(bytes)) : nullptr;
  if (start == nullptr) return nullptr;
  host_bytes_ += bytes;
  return {start, [this, bytes](std::byte* ended) {
            unmap_pages(ended, bytes);
            host_bytes_ -= bytes;
          }};
}

std::shared_ptr<std::byte> BaselineMemory::on_device(const std::shared_ptr<OwnKernel>& context, std::uint64_t bytes) {
  std::erase_if(pools_, [](const auto& entry) { return entry.first->has_ended(); });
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
  } else if (const auto memory = driver::memory_info();
             memory && pool->bytes + bytes <= memory->total / baselines_share && bytes <= memory->free / 8) {
    start = driver::allocate_device(bytes);
    pool->bytes += start != 0 ? bytes : 0;
  }
  if (start == 0) return nullptr;
  return {reinterpret_cast<std::byte*>(start),
          [owner = pool, start, bytes](std::byte* /*ended*/) { owner->spare.emplace(bytes, start); }};
}

}  // namespace cusleuth::fingerprints
