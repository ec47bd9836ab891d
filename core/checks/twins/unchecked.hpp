#pragma once

#include <string_view>

#include "core/operation/launch.hpp"

// The notes of --deep=kernels about what it cannot check. The first unchecked kernel gets one at once, and so does the
// first without lines; the summary lists them all. Any thread may call these, outside the cold path, at each launch.
namespace cusleuth {

// For a kernel of the user's that runs as it was built. The first is for one whose module has no PTX that suits the
// device; `reason` completes "it ...". Blocks get red zones from then on.
void note_kernel_without_ptx(const Kernel& kernel, StackId launch);
void note_unchecked_kernel(const Kernel& kernel, StackId launch, std::string_view reason);

// For one whose threads were compared only in part, or not at all.
void note_partly_watched(const Kernel& kernel, StackId launch, const std::string& reason);

// For one that runs as a twin. It counts as checked unless one of the first two is called for it too.
void note_checked_kernel(const Kernel& kernel);

// For one that is checked, but whose findings will have no line inside it.
void note_kernel_without_lines(const Kernel& kernel, StackId launch);

}  // namespace cusleuth
