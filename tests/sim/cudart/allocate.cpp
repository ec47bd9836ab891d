// Allocators of linear memory, and questions about it.
#include "cudart/call.hpp"
#include "model/memory.hpp"
#include "model/settings.hpp"
#include "model/sizes.hpp"

using namespace sim;

namespace {

// Only the addresses matter: they are the handles of the devices' default pools.
const void* default_pools[max_devices];

cudaMemPool_t pool_of(int device) { return reinterpret_cast<cudaMemPool_t>(&default_pools[device]); }

Status allocate_rows(void** result, size_t* pitch, size_t width, size_t rows) {
  SIM_TRY(store(pitch, round_up(width, device_alignment)));
  return allocate(result, times(*pitch, rows), Space::device);
}

Status allocate_in_order(void** result, size_t bytes, Stream& stream) {
  if (!stream.capturing() || bytes == 0) return allocate(result, bytes, Space::pool);
  SIM_TRY(reserve_for_graph(result, bytes));
  const std::shared_ptr<void> reservation(*result, end_graph_reservation);
  return add_to_capture(stream, [reservation] { return map_for_graph(reservation.get()); });
}

cudaMemoryType memory_type(const Block& block) {
  if (block.space == Space::managed) return cudaMemoryTypeManaged;
  return block.in_host_memory() ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
}

}  // namespace

cudaError_t cudaMalloc(void** result, size_t bytes) {
  return runtime_call(__func__, [&] { return allocate(result, bytes, Space::device); });
}

cudaError_t cudaMallocPitch(void** result, size_t* pitch, size_t width, size_t height) {
  return runtime_call(__func__, [&] { return allocate_rows(result, pitch, width, height); });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* result, cudaExtent extent) {
  return runtime_call(__func__, [&] {
    SIM_TRY(store(result, {nullptr, 0, extent.width, extent.height}));
    return allocate_rows(&result->ptr, &result->pitch, extent.width, times(extent.height, extent.depth));
  });
}

cudaError_t cudaMallocManaged(void** result, size_t bytes, unsigned flags) {
  return runtime_call(__func__, [&] { return allocate_managed(result, bytes, flags); });
}

cudaError_t cudaFree(void* start) {
  return runtime_call(__func__, [&] { return release_device_memory(start); });
}

cudaError_t cudaMallocHost(void** result, size_t bytes) {
  return runtime_call(__func__, [&] { return allocate(result, bytes, Space::pinned); });
}

cudaError_t cudaHostAlloc(void** result, size_t bytes, unsigned flags) {
  return runtime_call(__func__, [&] {
    SIM_TRY(require(flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)));
    return allocate(result, bytes, Space::pinned);
  });
}

cudaError_t cudaFreeHost(void* start) {
  return runtime_call(__func__, [&] { return release(start, {Space::pinned}); });
}

cudaError_t cudaHostRegister(void* start, size_t bytes, unsigned flags) {
  return runtime_call(__func__, [&] {
    SIM_TRY(require(flags < 2 * cudaHostRegisterReadOnly));
    return register_host_memory(start, bytes);
  });
}

cudaError_t cudaHostUnregister(void* start) {
  return runtime_call(__func__, [&] { return unregister_host_memory(start); });
}

cudaError_t cudaHostGetDevicePointer(void** result, void* host, unsigned flags) {
  return runtime_call(__func__, [&] {
    const auto block = find_block(host);
    SIM_TRY(require(flags == 0 && block && block->in_host_memory()));
    return store(result, host);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* result, int device) {
  return runtime_call(__func__, [&] {
    SIM_TRY(check_device(device));
    return store(result, pool_of(device));
  });
}

cudaError_t cudaMallocAsync(void** result, size_t bytes, cudaStream_t handle) {
  return stream_call(__func__, handle, [&](Stream& stream) { return allocate_in_order(result, bytes, stream); });
}
SIM_SPELLING(cudaMallocAsync, _ptsz);

cudaError_t cudaMallocFromPoolAsync(void** result, size_t bytes, cudaMemPool_t pool, cudaStream_t handle) {
  return stream_call(__func__, handle, [&](Stream& stream) {
    const int callers_device = current_device();
    for (int device = 0; device < settings().devices; ++device) {
      if (pool != pool_of(device)) continue;
      bind_device(device);
      const Status status = allocate_in_order(result, bytes, stream);
      bind_device(callers_device);
      return status;
    }
    return cudaErrorInvalidValue;
  });
}
SIM_SPELLING(cudaMallocFromPoolAsync, _ptsz);

cudaError_t cudaFreeAsync(void* start, cudaStream_t handle) {
  return stream_call(__func__, handle, [&](Stream& stream) {
    if (!start) return cudaSuccess;
    const auto block = find_block(start, stream.capturing());
    SIM_TRY(require(block && block->start == start));
    SIM_TRY(require(block->space != Space::managed, cudaErrorNotSupported));
    SIM_TRY(require(block->held_by_graph || !stream.capturing()));
    return submit(stream, [start] { return release(start, {Space::device, Space::pool}); });
  });
}
SIM_SPELLING(cudaFreeAsync, _ptsz);

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return runtime_call(__func__, [&] { return memory_info(free, total); });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* result, const void* address) {
  return runtime_call(__func__, Needs::runtime, [&] {
    SIM_TRY(require(result));
    // Field by field, because the structure was shorter before CUDA 13.
    const auto block = find_block(address);
    result->type = block ? memory_type(*block) : cudaMemoryTypeUnregistered;
    result->device = block ? block->device : cudaInvalidDeviceId;
    result->devicePointer = block ? const_cast<void*>(address) : nullptr;
    result->hostPointer = result->type == cudaMemoryTypeDevice ? nullptr : const_cast<void*>(address);
    return cudaSuccess;
  });
}
