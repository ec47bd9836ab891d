#include "core/support/own_files.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "core/support/errno_keeper.hpp"

namespace cusleuth {
namespace {

// The kernel's name for the file is absolute and free of links, whatever LD_PRELOAD said and wherever the program
// has changed directory to since.
std::string file_holding(std::uintptr_t address) {
  std::string path;
  std::FILE* maps = std::fopen("/proc/self/maps", "re");
  if (maps == nullptr) return path;
  char* line = nullptr;
  std::size_t capacity = 0;
  while (path.empty() && getline(&line, &capacity, maps) > 0) {
    char* dash = nullptr;
    const std::uintptr_t start = std::strtoumax(line, &dash, 16);
    if (address < start || address >= std::strtoumax(dash + 1, nullptr, 16)) continue;
    const std::string_view text = line;
    path = text.substr(std::min(text.find('/'), text.size()));
  }
  std::free(line);
  std::fclose(maps);
  return path;
}

}  // namespace

std::string private_file(std::string_view name) {
  const ErrnoKeeper keeper;
  const std::string own = file_holding(reinterpret_cast<std::uintptr_t>(&file_holding));
  return own.substr(0, own.rfind('/')) + "/../lib/cusleuth/" + std::string(name);
}

}  // namespace cusleuth
