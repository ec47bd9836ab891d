#include "cupti/sources/shared_library.hpp"

#include <link.h>
#include <unwind.h>

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/stack/paths.hpp"

namespace cusleuth::tracing {
namespace {

std::string object_at(std::uintptr_t address) {
  struct Search {
    std::uintptr_t address;
    std::string found;
  } search{address, {}};
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* data) {
        Search& wanted = *static_cast<Search*>(data);
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          if (segment.p_type != PT_LOAD || wanted.address - object->dlpi_addr - segment.p_vaddr >= segment.p_memsz) {
            continue;
          }
          wanted.found = base_name(object->dlpi_name);
          return 1;
        }
        return 0;
      },
      &search);
  return search.found;
}

bool only_passes_calls_on(std::string_view object) {
  constexpr std::string_view prefixes[] = {"libcusleuth", "libcupti", "libsanitizer-public", "libcuda.", "libcudart"};
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return object.starts_with(prefix); });
}

}  // namespace

std::vector<std::string> loaded_objects() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* data) {
        if (object->dlpi_name[0] != '\0') static_cast<std::vector<std::string>*>(data)->emplace_back(object->dlpi_name);
        return 0;
      },
      &paths);
  return paths;
}

std::string object_calling_cuda() {
  std::string caller;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        std::string object = object_at(_Unwind_GetIP(frame));
        if (only_passes_calls_on(object)) return _URC_NO_REASON;
        *static_cast<std::string*>(data) = std::move(object);
        return _URC_END_OF_STACK;
      },
      &caller);
  return caller;
}

}  // namespace cusleuth::tracing
