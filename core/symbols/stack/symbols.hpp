#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fortran_layout.hpp"
#include "core/base/known_libraries.hpp"
#include "core/symbols/stack/capture.hpp"

// Turns addresses into names. All of it is slow, allocates, needs a large stack, and must be called by one thread at
// a time; the reporter sees to the last two.
namespace cusleuth {

enum class Language : std::uint8_t { unknown, fortran, c_family };

struct Frame {
  std::string function;  // module::procedure, "program name" or a demangled name; empty when there is no symbol
  std::string file;      // empty without debug info
  int line = 0;
  std::string object;
  std::uintptr_t object_offset = 0;    // what addr2line takes
  std::uintptr_t function_offset = 0;  // from the start of the symbol
  bool inlined = false;
  bool is_on_device = false;  // inside a kernel, and so in no object
  Language language = Language::unknown;
  SourceForm form = SourceForm::unknown;
  Owner owner = Owner::user;
};

// Innermost first, with inlined frames, and without our own frames or those that start a process or thread.
std::vector<Frame> frames_of(StackId stack);

// Nothing when the file or the line is not there, or the file was edited during this run.
std::optional<std::string> source_line(const Frame& frame);

struct StaticVariable {
  std::string name;
  std::uintptr_t address = 0;
  std::uint64_t bytes = 0;
};

// The ELF data symbol that covers the address.
std::optional<StaticVariable> static_variable_at(std::uintptr_t address);

// A linker's name as its author wrote it.
std::string readable_name(std::string_view symbol);

}  // namespace cusleuth
