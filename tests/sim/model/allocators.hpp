#pragma once

#include "model/streams.hpp"

// The allocators that the runtime and the driver both offer, on top of model/memory.
namespace sim {

Status allocate_rows(void** result, size_t* pitch, size_t width, size_t rows);

cudaMemPool_t default_pool(int device);
Status allocate_in_order(void** result, size_t bytes, Stream& stream);
Status allocate_from_pool(void** result, size_t bytes, cudaMemPool_t pool, Stream& stream);
Status release_in_order(void* start, Stream& stream);

// An IPC handle carries only a size, so opening it gives a new block that shares no bytes with the original.
Status export_memory(void* handle, const void* start);
Status import_memory(void** result, const void* handle, unsigned flags);

}  // namespace sim
