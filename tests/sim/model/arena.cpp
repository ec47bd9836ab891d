#include "model/arena.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace sim {

char* reserve_addresses(size_t bytes, int protection) {
  void* start = mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) {
    std::perror("the stand-in device cannot reserve its addresses (see ulimit -v and vm.overcommit_memory)");
    std::abort();
  }
  madvise(start, bytes, MADV_DONTDUMP);
  return static_cast<char*>(start);
}

void discard_pages(char* start, size_t bytes) {
  const size_t page = getpagesize();
  const size_t head = std::min(bytes, -reinterpret_cast<uintptr_t>(start) % page);
  const size_t tail = (bytes - head) % page;
  std::memset(start, 0, head);
  madvise(start + head, bytes - head - tail, MADV_DONTNEED);
  std::memset(start + bytes - tail, 0, tail);
}

char* Arena::take(size_t bytes) {
  const auto best = holes_by_size_.lower_bound({bytes, nullptr});
  if (best == holes_by_size_.end()) return nullptr;
  const auto [size, start] = *best;
  remove_hole(start, size);
  if (size > bytes) add_hole(start + bytes, size - bytes);
  return start;
}

void Arena::give_back(char* start, size_t bytes) {
  if (const auto after = holes_by_address_.find(start + bytes); after != holes_by_address_.end()) {
    bytes += after->second;
    remove_hole(after->first, after->second);
  }
  if (const auto next = holes_by_address_.lower_bound(start); next != holes_by_address_.begin()) {
    if (const auto [before, size] = *std::prev(next); before + size == start) {
      remove_hole(before, size);
      start = before;
      bytes += size;
    }
  }
  add_hole(start, bytes);
}

void Arena::add_hole(char* start, size_t bytes) {
  holes_by_address_.emplace(start, bytes);
  holes_by_size_.emplace(bytes, start);
}

void Arena::remove_hole(char* start, size_t bytes) {
  holes_by_address_.erase(start);
  holes_by_size_.erase({bytes, start});
}

}  // namespace sim
