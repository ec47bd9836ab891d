#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cusleuth {

// The kernel's name for what is mapped at the address: a file, "[heap]", "[stack]" or nothing. A file's is absolute and
// free of links, whatever LD_PRELOAD said and wherever the program has changed directory to since.
std::string mapping_name(std::uintptr_t address);

// The path of a file in PREFIX/lib/cusleuth, found from where this code was loaded, so that the tree can be moved.
std::string private_file(std::string_view name);

}  // namespace cusleuth
