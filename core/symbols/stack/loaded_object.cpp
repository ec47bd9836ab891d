#include "core/symbols/stack/loaded_object.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>

#include "core/base/libraries.hpp"
#include "core/symbols/elf_image.hpp"
#include "core/symbols/stack/intern_table.hpp"

namespace cusleuth {
namespace {

constinit InternTable<LoadedObject, 10, 4 << 20> objects;

struct MappedObject {
  const link_map* map;
  const Elf64_Ehdr* header;
};

std::optional<MappedObject> mapping_at(std::uintptr_t address) {
#ifdef DLFO_EH_SEGMENT_TYPE
  dl_find_object found;
  if (_dl_find_object(reinterpret_cast<void*>(address), &found) != 0) return std::nullopt;
  return MappedObject{found.dlfo_link_map, static_cast<const Elf64_Ehdr*>(found.dlfo_map_start)};
#else
  // Before glibc 2.35. This is slower and takes a lock, but one that fork resets.
  Dl_info info;
  void* map = nullptr;
  if (dladdr1(reinterpret_cast<void*>(address), &info, &map, RTLD_DL_LINKMAP) == 0) return std::nullopt;
  return MappedObject{static_cast<const link_map*>(map), static_cast<const Elf64_Ehdr*>(info.dli_fbase)};
#endif
}

std::span<const Elf64_Phdr> segments_of(const MappedObject& mapping) {
  // A program with gaps between its segments is found one segment at a time, without its header.
  if (mapping.map->l_name[0] == '\0') {
    return {reinterpret_cast<const Elf64_Phdr*>(getauxval(AT_PHDR)), getauxval(AT_PHNUM)};
  }
  if (std::memcmp(mapping.header->e_ident, ELFMAG, SELFMAG) != 0) return {};
  const char* table = reinterpret_cast<const char*>(mapping.header) + mapping.header->e_phoff;
  return {reinterpret_cast<const Elf64_Phdr*>(table), mapping.header->e_phnum};
}

LoadedObject describe(const MappedObject& mapping) {
  LoadedObject object{.name = mapping.map->l_name, .build_id = {}, .bias = mapping.map->l_addr, .start = UINTPTR_MAX};
  for (const Elf64_Phdr& segment : segments_of(mapping)) {
    const std::uintptr_t start = object.bias + segment.p_vaddr;
    if (segment.p_type == PT_LOAD) {
      object.start = std::min(object.start, start);
      object.end = std::max(object.end, start + segment.p_memsz);
    } else if (segment.p_type == PT_GNU_EH_FRAME) {
      object.eh_frame_header = start;
    } else if (segment.p_type == PT_NOTE && object.build_id.empty()) {
      object.build_id = build_id_in({reinterpret_cast<const char*>(start), segment.p_memsz});
    }
  }
  return object;
}

std::string_view copy_to(char* place, std::string_view text) { return {place, text.copy(place, text.size())}; }

template <typename Visit>
void for_each_map(Visit visit) {
  for_each_link_map_copy([&](link_map* handle, const link_map& map) {
    // The pages of a library whose file has been truncated are gone.
    const auto dynamic = reinterpret_cast<std::uintptr_t>(map.l_ld);
    if (const LoadedObject* object = host_can_read(dynamic) ? object_at(dynamic) : nullptr) visit(handle, *object);
  });
}

}  // namespace

const LoadedObject* object_at(std::uintptr_t address) {
  const std::optional<MappedObject> mapping = mapping_at(address);
  if (!mapping) return nullptr;
  const LoadedObject object = describe(*mapping);
  const auto is_same = [&](const LoadedObject& known) {
    return known.name == object.name && known.build_id == object.build_id && known.bias == object.bias &&
           known.start == object.start && known.end == object.end && known.eh_frame_header == object.eh_frame_header;
  };
  if (const LoadedObject* known = objects.find(object.start, is_same)) return known;
  const auto fill = [&](LoadedObject& record) {
    char* text = reinterpret_cast<char*>(&record + 1);
    record = object;
    record.name = copy_to(text, object.name);
    record.build_id = copy_to(text + object.name.size() + 1, object.build_id);
    record.library = known_library(object.name, DynamicSection(*mapping->map));
  };
  return objects.add(object.start, is_same, fill, object.name.size() + 1 + object.build_id.size());
}

Owner owner_at(std::uintptr_t address) {
  const LoadedObject* object = object_at(address);
  return object == nullptr ? Owner::user : object->library.owner;
}

std::vector<const LoadedObject*> loaded_objects() {
  std::vector<const LoadedObject*> objects;
  for_each_map([&](link_map*, const LoadedObject& object) { objects.push_back(&object); });
  return objects;
}

std::optional<std::uintptr_t> thread_storage_of(const LoadedObject& object) {
  void* storage = nullptr;
  for_each_map([&](link_map* handle, const LoadedObject& loaded) {
    if (&loaded == &object) dlinfo(handle, RTLD_DI_TLS_DATA, static_cast<void*>(&storage));
  });
  return storage != nullptr ? std::optional(reinterpret_cast<std::uintptr_t>(storage)) : std::nullopt;
}

std::string_view exported_name_at(std::uintptr_t address) {
  Dl_info info{};
  return dladdr(reinterpret_cast<void*>(address), &info) != 0 && info.dli_sname != nullptr ? info.dli_sname : "";
}

}  // namespace cusleuth
