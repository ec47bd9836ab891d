#include "model/allocators.hpp"

#include <cstring>

#include "model/memory.hpp"
#include "model/settings.hpp"
#include "model/sizes.hpp"

namespace sim {
namespace {

// Only the addresses matter: they are the handles of the devices' default pools.
const void* default_pools[max_devices];

struct Export {
  size_t bytes;
  size_t complement;  // tells a handle from garbage
};

}  // namespace

Status allocate_rows(void** result, size_t* pitch, size_t width, size_t rows) {
  SIM_TRY(store(pitch, round_up(width, device_alignment)));
  return allocate(result, times(*pitch, rows), Space::device);
}

cudaMemPool_t default_pool(int device) { return reinterpret_cast<cudaMemPool_t>(&default_pools[device]); }

Status allocate_in_order(void** result, size_t bytes, Stream& stream) {
  if (!stream.capturing() || bytes == 0) return allocate(result, bytes, Space::pool);
  SIM_TRY(reserve_for_graph(result, bytes));
  const std::shared_ptr<void> reservation(*result, end_graph_reservation);
  return add_to_capture(stream, [reservation] { return map_for_graph(reservation.get()); });
}

Status allocate_from_pool(void** result, size_t bytes, cudaMemPool_t pool, Stream& stream) {
  const int callers_device = current_device();
  for (int device = 0; device < settings().devices; ++device) {
    if (pool != default_pool(device)) continue;
    bind_device(device);
    const Status status = allocate_in_order(result, bytes, stream);
    bind_device(callers_device);
    return status;
  }
  return cudaErrorInvalidValue;
}

Status release_in_order(void* start, Stream& stream) {
  if (!start) return cudaSuccess;
  const auto block = find_block(start, stream.capturing());
  SIM_TRY(require(block && block->start == start));
  SIM_TRY(require(block->space != Space::managed, cudaErrorNotSupported));
  SIM_TRY(require(block->held_by_graph || !stream.capturing()));
  return submit(stream, [start] { return release(start, {Space::device, Space::pool}); });
}

Status export_memory(void* handle, const void* start) {
  const auto block = find_block(start);
  SIM_TRY(require(handle && block && block->space == Space::device));
  const Export exported{block->size, ~block->size};
  std::memset(handle, 0, CUDA_IPC_HANDLE_SIZE);
  std::memcpy(handle, &exported, sizeof exported);
  return cudaSuccess;
}

Status import_memory(void** result, const void* handle, unsigned flags) {
  Export exported;
  std::memcpy(&exported, handle, sizeof exported);
  SIM_TRY(require(exported.complement == ~exported.bytes && flags <= cudaIpcMemLazyEnablePeerAccess));
  return allocate(result, exported.bytes, Space::imported);
}

}  // namespace sim
