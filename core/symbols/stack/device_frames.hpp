#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/symbols/stack/symbols.hpp"

// Places inside kernels, as frames of a stack. Each has a made-up return address, so a stack that starts on the GPU is
// interned, compared and printed like any other.
namespace cusleuth {

// The address that stands for the place, or 0 if there is no room for more. `symbol` is the function's name in the
// device code, and the file may be empty. Any thread may call it.
std::uintptr_t device_return_address(std::string_view symbol, std::string_view file, int line, bool is_inlined);

// The stack that has these return addresses, innermost first, and then those of `outer`.
StackId stack_within(StackId outer, std::span<const std::uintptr_t> inner);

bool is_device_address(std::uintptr_t instruction);

// For frames_of(). The launch's frames supply what device code lacks: a source's folder, and a program's name.
Frame device_frame(std::uintptr_t instruction, std::span<const Frame> launch);

}  // namespace cusleuth
