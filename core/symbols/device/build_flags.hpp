#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Which compiler made a kernel, and what to tell it for --deep=kernels.
namespace cusleuth {

enum class Compiler : std::uint8_t { cuda, gcc_offload, llvm_offload, nvhpc_offload };

// Goes by the names that each gives to the kernels that it makes from directives.
Compiler compiler_of(std::string_view kernel_symbol);

// Whether it is a directive's or CUDA Fortran's.
bool is_nvfortrans(std::string_view symbol);

// These begin with a verb. The capability is the device's, such as 90, or else zero.
std::string how_to_get_ptx(std::string_view kernel_symbol, int capability);
std::string how_to_get_lines(std::string_view kernel_symbol, int capability);

}  // namespace cusleuth
