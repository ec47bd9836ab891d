#include "preload/providers.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "core/stack/loaded_object.hpp"
#include "core/vendor/lookup.hpp"

namespace cusleuth {
namespace {

// A loaded object's dynamic section.
class DynamicSection {
 public:
  explicit DynamicSection(const link_map& object) : object_(object) {}

  // Nothing if the object does not import the symbol; null if it asks for no version.
  [[nodiscard]] std::optional<const char*> version_imported(const char* name) const {
    const auto* symbols = table<ElfW(Sym)>(DT_SYMTAB);
    for (const auto& [start, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
      const auto* relocations = table<ElfW(Rela)>(start);
      for (std::size_t i = 0; relocations != nullptr && i < value(size) / sizeof *relocations; ++i) {
        const std::size_t index = ELF64_R_SYM(relocations[i].r_info);
        if (index != 0 && std::strcmp(string(symbols[index].st_name), name) == 0) return version_of(index);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool defines_versions() const { return value(DT_VERDEF) != 0; }

 private:
  [[nodiscard]] std::uintptr_t value(int tag) const {
    for (const ElfW(Dyn)* entry = object_.l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
    return 0;
  }

  // The loader relocates some of the entries, and leaves others.
  template <typename T>
  [[nodiscard]] const T* table(int tag) const {
    const std::uintptr_t address = value(tag);
    return reinterpret_cast<const T*>(address != 0 && address < object_.l_addr ? address + object_.l_addr : address);
  }

  [[nodiscard]] const char* string(std::size_t offset) const { return table<char>(DT_STRTAB) + offset; }

  [[nodiscard]] const char* version_of(std::size_t symbol) const {
    const auto* versions = table<ElfW(Half)>(DT_VERSYM);
    const char* needs = table<char>(DT_VERNEED);
    for (std::size_t n = 0; versions != nullptr && n < value(DT_VERNEEDNUM); ++n) {
      const auto* need = reinterpret_cast<const ElfW(Verneed)*>(needs);
      const char* entries = needs + need->vn_aux;
      for (int i = 0; i < need->vn_cnt; ++i) {
        const auto* entry = reinterpret_cast<const ElfW(Vernaux)*>(entries);
        if (entry->vna_other == (versions[symbol] & 0x7fff)) return string(entry->vna_name);
        entries += entry->vna_next;
      }
      needs += need->vn_next;
    }
    return nullptr;
  }

  const link_map& object_;
};

const link_map* link_map_at(const void* address) {
  Dl_info info;
  link_map* object = nullptr;
  return dladdr1(address, &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0 ? nullptr : object;
}

std::optional<const char*> version_imported(const void* caller, const char* symbol) {
  const link_map* object = link_map_at(caller);
  return object == nullptr ? std::nullopt : DynamicSection(*object).version_imported(symbol);
}

bool is_unversioned(const void* function) {
  const link_map* object = link_map_at(function);
  return object != nullptr && !DynamicSection(*object).defines_versions();
}

bool is_usable(const void* function) {
  const auto object_of = [](const void* address) { return object_at(reinterpret_cast<std::uintptr_t>(address)); };
  return function != nullptr && object_of(function) != object_of(reinterpret_cast<const void*>(&is_usable));
}

// The list is made first, since the loader's lookups must not run under dl_iterate_phdr's lock.
void add_from_every_library(std::vector<void*>& functions, const char* symbol, const char* version) {
  std::vector<const void*> libraries;
  const auto collect = [](dl_phdr_info* info, std::size_t /*size*/, void* list) {
    const auto* end = info->dlpi_phdr + info->dlpi_phnum;
    const auto* loaded =
        std::find_if(info->dlpi_phdr, end, [](const auto& segment) { return segment.p_type == PT_LOAD; });
    if (loaded != end)
      static_cast<decltype(libraries)*>(list)->push_back(reinterpret_cast<void*>(info->dlpi_addr + loaded->p_vaddr));
    return 0;
  };
  dl_iterate_phdr(collect, &libraries);
  for (const void* library : libraries) {
    void* found = lookup_from(library, symbol, version);
    if (is_usable(found) && std::count(functions.begin(), functions.end(), found) == 0) functions.push_back(found);
  }
}

}  // namespace

Providers providers_for(const char* symbol, const void* caller) {
  const std::optional<const char*> imported = version_imported(caller, symbol);
  const char* version = imported.value_or(nullptr);
  Providers providers{{}, imported.has_value()};
  void* found = quiet_lookup(RTLD_NEXT, symbol, version);
  // Another preloaded wrapper has no versions, and the loader would have taken it for any.
  if (void* next = quiet_lookup(RTLD_NEXT, symbol); next != found && is_usable(next) && is_unversioned(next))
    found = next;
  if (!is_usable(found) && imported) found = lookup_from(caller, symbol, version);
  if (is_usable(found)) providers.functions.push_back(found);
  // A tail call leaves its caller's caller as the return address.
  if (providers.functions.empty() || !imported) add_from_every_library(providers.functions, symbol, version);
  if (providers.functions.empty()) add_from_every_library(providers.functions, symbol, nullptr);
  return providers;
}

std::uint64_t libraries_loaded() {
  std::uint64_t count = 0;
  const auto read = [](dl_phdr_info* info, std::size_t /*size*/, void* into) {
    *static_cast<std::uint64_t*>(into) = info->dlpi_adds;
    return 1;
  };
  dl_iterate_phdr(read, &count);
  return count;
}

}  // namespace cusleuth
