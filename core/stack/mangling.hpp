#pragma once

#include <string>
#include <string_view>

#include "core/stack/symbols.hpp"

namespace cusleuth {

struct SourceName {
  std::string text;
  Language language = Language::unknown;
};

// What a Fortran main program is called where nothing records its name.
inline constexpr std::string_view unnamed_program = "main program";

// Clones and outlined OpenMP bodies get the name of their procedure. The language is given only where the mangling
// proves it: C code often defines `name_` for Fortran to call.
SourceName decode_symbol(std::string_view symbol);

}  // namespace cusleuth
