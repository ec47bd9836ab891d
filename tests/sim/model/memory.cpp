#include "model/memory.hpp"

#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "model/arena.hpp"
#include "model/device.hpp"
#include "model/lock.hpp"
#include "model/settings.hpp"
#include "model/sizes.hpp"
#include "model/streams.hpp"

namespace sim {
namespace {

constexpr size_t four_gib = size_t{1} << 32;
constexpr size_t arena_bytes = size_t{96} << 30;  // more than the capacity, to leave room for holes

// The low half of the first address is the same on every run, so that tests of truncated pointers are too.
// It differs between devices, and is negative as a 32-bit integer.
char* reserve_device_addresses(int device) {
  char* reserved = reserve_addresses(arena_bytes + 2 * four_gib, PROT_NONE);
  const size_t low_half = 0xa2000000 + size_t{0x08000000} * device;
  return reinterpret_cast<char*>(round_up(reinterpret_cast<uintptr_t>(reserved), four_gib) + low_half);
}

// Addresses that the host cannot read, with their bytes at the same offset in a second range.
struct DeviceMemory {
  explicit DeviceMemory(int device) : start(reserve_device_addresses(device)) {}

  char* start;
  char* backing = reserve_addresses(arena_bytes, PROT_READ | PROT_WRITE);
  Arena blocks{start, arena_bytes - four_gib};
  Arena heap{start + arena_bytes - four_gib, four_gib};  // the kernels' own, which shares no page with a block
  size_t used = 0;

  Arena& arena_for(Space space) { return space == Space::heap ? heap : blocks; }
};

// Pinned and managed memory: whole pages that are readable only while they are allocated.
struct SharedMemory {
  Arena arena{reserve_addresses(arena_bytes, PROT_NONE), arena_bytes};
};

struct Memory {
  std::map<const void*, Block> blocks;
  std::optional<DeviceMemory> devices[max_devices];
  uint64_t last_id = 0;
};

Memory& memory() { return lasting<Memory>(); }

size_t whole_pages(size_t bytes) { return round_up(bytes, getpagesize()); }

bool is_shared(Space space) { return space == Space::managed || space == Space::pinned; }

Block* block_around(const void* address) {
  const auto next = memory().blocks.upper_bound(address);
  if (next == memory().blocks.begin()) return nullptr;
  Block& block = std::prev(next)->second;
  return block.offset_of(address) < block.size ? &block : nullptr;
}

void add_block(char* start, size_t bytes, char* backing, Space space) {
  void* context = current_context() ? current_context() : context_of(0);
  memory().blocks.emplace(start, Block{start, bytes, backing, space, current_device(), context, ++memory().last_id});
}

char* allocate_shared(size_t bytes, Space space) {
  Arena& arena = lasting<SharedMemory>().arena;
  char* start = arena.take(whole_pages(bytes));
  if (!start) return nullptr;
  if (mprotect(start, whole_pages(bytes), PROT_READ | PROT_WRITE) != 0) {
    arena.give_back(start, whole_pages(bytes));
    return nullptr;
  }
  add_block(start, bytes, start, space);
  return start;
}

char* allocate_on_device(size_t bytes, Space space) {
  auto& device = memory().devices[current_device()];
  if (!device) device.emplace(current_device());
  const size_t footprint = round_up(bytes, device_alignment);
  char* start = footprint <= device_capacity - device->used ? device->arena_for(space).take(footprint) : nullptr;
  if (!start) return nullptr;
  device->used += footprint;
  add_block(start, bytes, device->backing + (start - device->start), space);
  return start;
}

void remove_block(const Block block) {
  memory().blocks.erase(block.start);
  if (is_shared(block.space)) {
    madvise(block.start, whole_pages(block.size), MADV_DONTNEED);
    mprotect(block.start, whole_pages(block.size), PROT_NONE);
    lasting<SharedMemory>().arena.give_back(block.start, whole_pages(block.size));
  } else if (block.space != Space::registered) {
    DeviceMemory& device = *memory().devices[block.device];
    const size_t footprint = round_up(block.size, device_alignment);
    device.arena_for(block.space).give_back(block.start, footprint);
    device.used -= footprint;
    if (block.size >= worth_discarding) discard_pages(block.backing, block.size);
  }
}

bool is_mapped_on_host(void* start, size_t bytes) {
  const size_t into_page = reinterpret_cast<uintptr_t>(start) % getpagesize();
  return msync(static_cast<char*>(start) - into_page, plus(bytes, into_page), MS_ASYNC) == 0;
}

bool meets_block(const char* start, size_t bytes) {
  const auto next = memory().blocks.lower_bound(start);
  return block_around(start) || (next != memory().blocks.end() && next->first < start + bytes);
}

}  // namespace

Status allocate(void** result, size_t bytes, Space space) {
  SIM_TRY(store(result, nullptr));
  if (bytes == 0) return cudaSuccess;
  const Lock lock(Access::write);
  *result = is_shared(space) ? allocate_shared(bytes, space) : allocate_on_device(bytes, space);
  return require(*result, cudaErrorMemoryAllocation);
}

Status allocate_managed(void** result, size_t bytes, unsigned flags) {
  SIM_TRY(require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost));
  return allocate(result, bytes, Space::managed);
}

Status release(const void* start, std::initializer_list<Space> spaces) {
  if (!start) return cudaSuccess;
  const Lock lock(Access::write);
  Block* block = block_around(start);
  SIM_TRY(require(block && block->start == start && block->mapped && std::ranges::count(spaces, block->space)));
  block->mapped = false;
  if (!block->held_by_graph) remove_block(*block);
  return cudaSuccess;
}

Status release_device_memory(const void* start) {
  if (start) SIM_TRY(finish_all_work());
  return release(start, {Space::device, Space::pool, Space::managed});
}

void release_context_memory(int device) {
  const Lock lock(Access::write);
  for (auto next = memory().blocks.begin(); next != memory().blocks.end();) {
    const Block& block = (next++)->second;
    if (block.device == device && block.space != Space::pool) remove_block(block);
  }
}

Status register_host_memory(void* start, size_t bytes) {
  SIM_TRY(require(start && bytes > 0 && bytes <= arena_bytes));
  const Lock lock(Access::write);
  const Block* overlapped = block_around(start);
  const auto next = memory().blocks.upper_bound(start);
  if (!overlapped && next != memory().blocks.end() && next->first < advance(start, bytes)) overlapped = &next->second;
  if (overlapped) {
    return overlapped->space == Space::registered ? cudaErrorHostMemoryAlreadyRegistered : cudaErrorInvalidValue;
  }
  SIM_TRY(require(is_mapped_on_host(start, bytes)));
  add_block(static_cast<char*>(start), bytes, static_cast<char*>(start), Space::registered);
  return cudaSuccess;
}

Status unregister_host_memory(void* start) {
  SIM_TRY(require(start));
  SIM_TRY(require(find_block(start).has_value(), cudaErrorHostMemoryNotRegistered));
  return release(start, {Space::registered});
}

Status reserve_for_graph(void** result, size_t bytes) {
  const Lock lock(Access::write);
  SIM_TRY(allocate(result, bytes, Space::pool));
  if (Block* block = block_around(*result)) {
    block->mapped = false;
    block->held_by_graph = true;
  }
  return cudaSuccess;
}

Status map_for_graph(const void* start) {
  const Lock lock(Access::write);
  Block& block = *block_around(start);
  SIM_TRY(require(!block.mapped));
  block.mapped = true;
  return cudaSuccess;
}

void end_graph_reservation(const void* start) {
  const Lock lock(Access::write);
  Block& block = *block_around(start);
  block.held_by_graph = false;
  if (!block.mapped) remove_block(block);
}

std::optional<Block> find_block(const void* address, bool capturing) {
  const Lock lock(Access::read);
  const Block* block = block_around(address);
  return block && (block->mapped || capturing) ? std::optional(*block) : std::nullopt;
}

char* page_for_kernels(uint64_t address) {
  constexpr size_t device_page = size_t{2} << 20, host_page = 4096;
  auto* page = reinterpret_cast<char*>(address);
  const Lock lock(Access::read);
  for (const auto& device : memory().devices) {
    const size_t offset = device ? address - reinterpret_cast<uintptr_t>(device->start) : arena_bytes;
    if (offset >= arena_bytes) continue;
    return meets_block(page - offset % device_page, device_page) ? device->backing + offset : nullptr;
  }
  if (meets_block(page, host_page)) return page;
  char byte;
  const iovec to{&byte, 1}, from{page, 1};
  return settings().pageable_access && process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1 ? page : nullptr;
}

Status memory_info(size_t* free, size_t* total) {
  const Lock lock(Access::read);
  const auto& device = memory().devices[current_device()];
  if (free) *free = device_capacity - (device ? device->used : 0);
  if (total) *total = device_capacity;
  return cudaSuccess;
}

}  // namespace sim
