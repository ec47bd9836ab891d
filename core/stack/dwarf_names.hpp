#pragma once

#include <string_view>

#include "core/stack/libdw.hpp"
#include "core/stack/mangling.hpp"

namespace cusleuth {

// The name of a subprogram or of an inlined call. `symbol` is the linker's name for it, or empty.
SourceName name_of_function(Dwarf_Die function, std::string_view symbol);

}  // namespace cusleuth
