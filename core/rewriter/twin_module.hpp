#pragma once

#include <vector>

#include "core/rewriter/module.hpp"
#include "core/rewriter/rewriter.hpp"

namespace cusleuth::ptx {

// Puts together the twins of these kernels, with all that they reach in any object.
Rewritten twin_module(const Module& module, const std::vector<int>& kernels, const Request& request);

}  // namespace cusleuth::ptx
