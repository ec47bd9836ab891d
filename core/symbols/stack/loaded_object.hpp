#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/known_libraries.hpp"

namespace cusleuth {

// The program or a shared library, as it was loaded at one place. The record outlives a dlclose, so that an old stack
// is never read with the symbols of whatever came to its addresses later.
struct LoadedObject {
  std::string_view name;  // the loader's, with a zero after it: empty for the program, and perhaps relative
  std::string_view build_id;
  std::uintptr_t bias = 0;  // from an address in the file to one in memory
  std::uintptr_t start = 0;
  std::uintptr_t end = 0;
  std::uintptr_t eh_frame_header = 0;
  KnownLibrary library{};

  bool holds(std::uintptr_t address) const { return address >= start && address < end; }
  bool is_program() const { return name.empty(); }
};

// What is loaded at the address now, or null. Equal objects have one record. It does not call malloc or
// dl_iterate_phdr, whose lock stays taken for ever in a child that was forked while another thread held it.
const LoadedObject* object_at(std::uintptr_t address);

// Whose code or data is at the address. Code that lies in no object is the user's.
Owner owner_at(std::uintptr_t address);

// The program first. The loader's list is read without its lock.
std::vector<const LoadedObject*> loaded_objects();

// Where this thread has the object's threadprivate variables. Nothing if it has not used one yet.
std::optional<std::uintptr_t> thread_storage_of(const LoadedObject& object);

// The exported function that the address lies in, or nothing. It takes the loader's lock.
std::string_view exported_name_at(std::uintptr_t address);

}  // namespace cusleuth
