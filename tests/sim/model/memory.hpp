#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>

#include "model/status.hpp"

namespace sim {

constexpr size_t device_capacity = size_t{80} << 30;
constexpr size_t device_alignment = 512;

enum class Space { device, pool, symbol, heap, array, managed, pinned, registered, imported };

struct Block {
  char* start;
  size_t size;    // exactly as requested
  char* backing;  // where the host finds the bytes
  Space space;
  int device;
  void* context;
  uint64_t id;
  bool mapped = true;          // false for a graph's allocation, outside the time between its launch and its free
  bool held_by_graph = false;  // the address stays reserved after a free, for the next launch

  bool in_host_memory() const { return space == Space::pinned || space == Space::registered; }
  size_t offset_of(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start);
  }
};

// On the current device. Gives null for no bytes, and on failure.
Status allocate(void** result, size_t bytes, Space space);
Status allocate_managed(void** result, size_t bytes, unsigned flags);
// Accepts null, and the start of a live block in one of these spaces.
Status release(const void* start, std::initializer_list<Space> spaces);
// What cudaFree, cuMemFree and cublasFree share.
Status release_device_memory(const void* start);
// Ends all that a device's context owns, which excludes stream-ordered allocations.
void release_context_memory(int device);

Status register_host_memory(void* start, size_t bytes);
Status unregister_host_memory(void* start);

// A captured allocation has its address from the capture until its graph ends, and memory from each launch.
Status reserve_for_graph(void** result, size_t bytes);
Status map_for_graph(const void* start);
void end_graph_reservation(const void* start);

// The block around an address. Work that is being captured also sees blocks that only a launch will map.
std::optional<Block> find_block(const void* address, bool capturing = false);

// Where the host finds the 4 KiB that a kernel reaches at this address, or null if it faults there.
char* page_for_kernels(uint64_t address);

Status memory_info(size_t* free, size_t* total);

}  // namespace sim
