#pragma once

#include <string>
#include <vector>

#include "core/api/call.hpp"

namespace cusleuth {

// The right declarations of some of a function's dummy arguments, a line for each type.
std::vector<std::string> fortran_declarations(const Function& function, ArgumentSet arguments);

// A whole interface block, which compiles as it stands.
std::vector<std::string> fortran_interface(const Function& function);

}  // namespace cusleuth
