#pragma once

#include <cstdint>
#include <vector>

namespace cusleuth {

struct Providers {
  std::vector<void*> functions;  // several only where the caller does not import the symbol, and versions differ
  bool caller_imports = false;
};

// The definitions of the symbol that a caller would have reached without us.
Providers providers_for(const char* symbol, const void* caller);

// Changes whenever a library is loaded.
std::uint64_t libraries_loaded();

// For start-up.
void watch_for_forks();

}  // namespace cusleuth
