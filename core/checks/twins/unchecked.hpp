#pragma once

#include <string_view>

#include "core/operation/launch.hpp"

// The notes of --deep=kernels about what it cannot check. Any thread may call these, outside the cold path.
namespace cusleuth {

// For a kernel of the user's that runs as it was built. The first is for one whose module has no PTX that suits the
// device; `reason` completes "it ...".
void note_kernel_without_ptx(const Kernel& kernel, StackId launch);
void note_unchecked_kernel(const Kernel& kernel, StackId launch, std::string_view reason);

// For one that is checked, but whose findings will have no line inside it.
void note_kernel_without_lines(const Kernel& kernel, StackId launch);

}  // namespace cusleuth
