#include "core/support/own_files.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "core/support/errno_keeper.hpp"

namespace cusleuth {

std::string mapping_name(std::uintptr_t address) {
  constexpr std::string_view deleted = " (deleted)";
  const ErrnoKeeper keeper;
  std::string path;
  std::FILE* maps = std::fopen("/proc/self/maps", "rce");
  if (maps == nullptr) return path;
  char* line = nullptr;
  std::size_t capacity = 0;
  while (path.empty() && getline(&line, &capacity, maps) > 0) {
    char* dash = nullptr;
    const std::uintptr_t start = std::strtoumax(line, &dash, 16);
    if (address < start || address >= std::strtoumax(dash + 1, nullptr, 16)) continue;
    const std::string_view text = line;
    path = text.substr(std::min(text.find_first_of("/["), text.size()));
    if (path.ends_with('\n')) path.pop_back();
  }
  std::free(line);
  std::fclose(maps);
  if (path.ends_with(deleted)) path.resize(path.size() - deleted.size());
  return path;
}

std::string private_file(std::string_view name) {
  std::string prefix = mapping_name(reinterpret_cast<std::uintptr_t>(&mapping_name));
  for (int level = 0; level < 2; ++level) prefix.resize(std::min(prefix.rfind('/'), prefix.size()));
  return prefix + "/lib/cusleuth/" + std::string(name);
}

}  // namespace cusleuth
