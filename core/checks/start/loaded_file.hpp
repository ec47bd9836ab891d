#pragma once

#include "core/base/mappings.hpp"
#include "core/symbols/stack/elf_file.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth::starting {

// Null if there is no object, or its file has been rebuilt since it was loaded.
inline std::unique_ptr<ElfFile> file_behind(const LoadedObject* object) {
  if (object == nullptr) return nullptr;
  auto file = ElfFile::open(object->is_program() ? "/proc/self/exe" : mapping_name(object->start));
  return file && file->build_id() == object->build_id ? std::move(file) : nullptr;
}

}  // namespace cusleuth::starting
