#pragma once

#include <string_view>
#include <vector>

#include "core/symbols/elf_image.hpp"

// Where compilers leave GPU code in a program or a library.
namespace cusleuth::binary {

// Those that the driver can load as they are.
std::vector<Bytes> finished_fat_binaries(const ElfImage& file);

// The objects of a build with -rdc, which the driver links if no finished code suits it.
Bytes relocatable_code(const ElfImage& file);

// GCC's objects, and any PTX that the program gives to the driver itself. The opening comment tells GCC's.
std::vector<Bytes> ptx_texts(const ElfImage& file);

// Whether GCC has put offload code into it, for any kind of device.
bool registers_with_libgomp(const ElfImage& file);

// The machine code of LLVM's OpenMP, which lies in no fat binary. Each reaches to its section's end.
std::vector<Bytes> llvm_cubins(const ElfImage& file);

// The toolkit links some kernels into a program that calls the runtime from a kernel, and GCC runs constructors by
// others.
bool is_toolchains_kernel(std::string_view symbol);

}  // namespace cusleuth::binary
