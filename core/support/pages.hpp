#pragma once

#include <cstddef>

namespace cusleuth {

// Zeroed memory straight from the kernel, for code that must not call malloc. Null when there is none.
void* map_pages(std::size_t bytes);
void unmap_pages(void* start, std::size_t bytes);

}  // namespace cusleuth
