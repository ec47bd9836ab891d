// The driver's allocators and pointer queries. cuda.h adds _v2 to most of these names.
#include "model/memory.hpp"

#include "driver/call.hpp"
#include "model/allocators.hpp"
#include "spelling.hpp"

using namespace sim;

namespace {

void** pointer_result(CUdeviceptr* result) { return reinterpret_cast<void**>(result); }

template <class T>
Status write(void* result, T value) {
  return store(static_cast<T*>(result), value);
}

// Unknown memory gives zeros and no device, except that its range is left as it was.
// The driver tells nothing of the kernels' heap.
std::optional<Block> known_block(const void* address) {
  const auto block = find_block(address);
  return block && block->space != Space::heap ? block : std::nullopt;
}

Status pointer_attribute(void* result, CUpointer_attribute attribute, void* address,
                         const std::optional<Block>& block) {
  const bool managed = block && block->space == Space::managed;
  const bool on_host = block && block->in_host_memory();
  switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
      return write(result, block && block->space != Space::pool ? block->context : nullptr);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return write<unsigned>(result, block ? (on_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE) : 0);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
      return write<unsigned>(result, managed);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return write<int>(result, block ? block->device : CU_DEVICE_INVALID);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return block ? write(result, block->start) : cudaSuccess;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
      return block ? write(result, block->size) : cudaSuccess;
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
      return write<uint64_t>(result, block ? block->id : 0);
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
      return write<unsigned>(result, block && block->space == Space::device);
    case CU_POINTER_ATTRIBUTE_MAPPED:
      return write<unsigned>(result, block.has_value());
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return write(result,
                   block && (block->space != Space::device || has_peer_access(block->device)) ? address : nullptr);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
      return write(result, on_host || managed ? address : nullptr);
    default:
      return cudaErrorInvalidValue;
  }
}

}  // namespace

CUresult cuMemAlloc(CUdeviceptr* result, size_t bytes) {
  return driver_call(SIM_CALL(result, bytes), [&] {
    return bytes ? allocate(pointer_result(result), bytes, Space::device) : cudaErrorInvalidValue;
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* result, size_t bytes, unsigned flags) {
  return driver_call(SIM_CALL(result, bytes, flags), [&] {
    return bytes ? allocate_managed(pointer_result(result), bytes, flags) : cudaErrorInvalidValue;
  });
}

CUresult cuMemAllocHost(void** result, size_t bytes) {
  return driver_call(SIM_CALL(result, bytes), [&] { return allocate(result, bytes, Space::pinned); });
}

CUresult cuMemFree(CUdeviceptr start) {
  return driver_call(SIM_CALL(start), [&] { return release_device_memory(pointer(start)); });
}

CUresult cuMemFreeHost(void* start) {
  return driver_call(SIM_CALL(start), [&] { return release(start, {Space::pinned}); });
}

CUresult cuMemAllocPitch(CUdeviceptr* result, size_t* pitch, size_t width, size_t height, unsigned element) {
  return driver_call(SIM_CALL(result, pitch, width, height, element), [&] {
    SIM_TRY(require(width > 0 && height > 0 && (element == 4 || element == 8 || element == 16)));
    return allocate_rows(pointer_result(result), pitch, width, height);
  });
}

CUresult cuMemHostAlloc(void** result, size_t bytes, unsigned flags) {
  return driver_call(SIM_CALL(result, bytes, flags), [&] {
    SIM_TRY(require(flags < 2 * CU_MEMHOSTALLOC_WRITECOMBINED));
    return allocate(result, bytes, Space::pinned);
  });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* result, void* host, unsigned flags) {
  return driver_call(SIM_CALL(result, host, flags), [&] {
    const auto block = known_block(host);
    SIM_TRY(require(block && block->in_host_memory() && flags == 0));
    return store(pointer_result(result), host);
  });
}

CUresult cuMemHostRegister(void* start, size_t bytes, unsigned flags) {
  return driver_call(SIM_CALL(start, bytes, flags), [&] {
    SIM_TRY(require(flags < 2 * CU_MEMHOSTREGISTER_READ_ONLY));
    return register_host_memory(start, bytes);
  });
}

CUresult cuMemHostUnregister(void* start) {
  return driver_call(SIM_CALL(start), [&] { return unregister_host_memory(start); });
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool* result, CUdevice device) {
  return driver_call(SIM_CALL(result, device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    return store(result, default_pool(device));
  });
}

CUresult cuMemAllocAsync(CUdeviceptr* result, size_t bytes, CUstream handle) {
  return driver_stream_call(SIM_CALL(result, bytes, handle), handle,
                            [&](Stream& stream) { return allocate_in_order(pointer_result(result), bytes, stream); });
}
SIM_SPELLING(cuMemAllocAsync, _ptsz);

CUresult cuMemAllocFromPoolAsync(CUdeviceptr* result, size_t bytes, CUmemoryPool pool, CUstream handle) {
  return driver_stream_call(SIM_CALL(result, bytes, pool, handle), handle, [&](Stream& stream) {
    return allocate_from_pool(pointer_result(result), bytes, pool, stream);
  });
}
SIM_SPELLING(cuMemAllocFromPoolAsync, _ptsz);

CUresult cuMemFreeAsync(CUdeviceptr start, CUstream handle) {
  return driver_stream_call(SIM_CALL(start, handle), handle,
                            [&](Stream& stream) { return release_in_order(pointer(start), stream); });
}
SIM_SPELLING(cuMemFreeAsync, _ptsz);

CUresult cuIpcGetMemHandle(CUipcMemHandle* handle, CUdeviceptr start) {
  return driver_call(SIM_CALL(handle, start), [&] { return export_memory(handle, pointer(start)); });
}

CUresult cuIpcOpenMemHandle(CUdeviceptr* result, CUipcMemHandle handle, unsigned flags) {
  return driver_call(SIM_CALL(result, handle, flags),
                     [&] { return import_memory(pointer_result(result), &handle, flags); });
}

CUresult cuIpcCloseMemHandle(CUdeviceptr start) {
  return driver_call(SIM_CALL(start),
                     [&] { return start ? release(pointer(start), {Space::imported}) : cudaErrorInvalidValue; });
}

CUresult cuMemGetInfo(size_t* free, size_t* total) {
  return driver_call(SIM_CALL(free, total), [&] { return memory_info(free, total); });
}

CUresult cuMemGetAddressRange(CUdeviceptr* start, size_t* size, CUdeviceptr address) {
  return driver_call(SIM_CALL(start, size, address), [&] {
    const auto block = known_block(pointer(address));
    if (!block) return static_cast<Status>(CUDA_ERROR_NOT_FOUND);
    if (start) *start = reinterpret_cast<CUdeviceptr>(block->start);
    if (size) *size = block->size;
    return cudaSuccess;
  });
}

CUresult cuPointerGetAttribute(void* result, CUpointer_attribute attribute, CUdeviceptr address) {
  return driver_call(SIM_CALL(result, attribute, address), Needs::started_driver, [&] {
    const auto block = known_block(pointer(address));
    return block ? pointer_attribute(result, attribute, pointer(address), block) : cudaErrorInvalidValue;
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** results, CUdeviceptr address) {
  return driver_call(SIM_CALL(count, attributes, results, address), Needs::started_driver, [&] {
    SIM_TRY(require(count > 0 && attributes && results));
    const auto block = known_block(pointer(address));
    for (unsigned i = 0; i < count; ++i) SIM_TRY(pointer_attribute(results[i], attributes[i], pointer(address), block));
    return cudaSuccess;
  });
}
