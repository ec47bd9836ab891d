#pragma once

#include "model/modules.hpp"

namespace sim {

// Puts the kernel that nvcc's code has registered in the place of its host function. Any other address stays.
[[gnu::visibility("hidden")]] Status find_registered_kernel(const void*& function);

}  // namespace sim
