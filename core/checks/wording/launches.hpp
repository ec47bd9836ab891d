#pragma once

#include <string>

#include "core/operation/launch.hpp"

namespace cusleuth {

// Of one graph.
constexpr std::size_t most_kernels_named = 4;

// Such as "kernel relax", or "a graph of relax, norm".
std::string name_of(const Launch& launch);

}  // namespace cusleuth
