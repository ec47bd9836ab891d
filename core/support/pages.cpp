#include "core/support/pages.hpp"

#include <sys/mman.h>

#include "core/support/errno_keeper.hpp"

namespace cusleuth {

void* map_pages(std::size_t bytes) {
  const ErrnoKeeper keeper;
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}

void unmap_pages(void* start, std::size_t bytes) {
  const ErrnoKeeper keeper;
  munmap(start, bytes);
}

}  // namespace cusleuth
