#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/symbols/stack/elf_file.hpp"

namespace cusleuth {

// What the user's own objects do with a GPU.
struct GpuUse {
  int runtime_major = 0;  // the newest; for a static runtime, a lower bound
  bool uses_heap = false;
  bool uses_openacc = false;
  bool uses_openmp_target = false;
  std::vector<std::string> kernel_files;     // the paths of the objects that have device code
  std::vector<std::string> static_runtimes;  // the objects that hold one
  std::vector<std::string> host_only_files;  // those whose regions GCC has compiled for no device
  std::set<std::string> static_libraries;
  std::set<std::string> checked_functions;
  std::set<std::string> other_functions;

  // Says whether the object has anything to do with a GPU.
  bool add(const ElfFile& object);
};

// Whether the dynamic or the full symbol table has a definition.
bool defines(const ElfFile& object, std::string_view symbol);

}  // namespace cusleuth
