// `cusleuth interface`.
#pragma once

#include <string>
#include <string_view>

#include "core/api/function.hpp"

namespace cusleuth {

// By its interface_name or its symbol, in any case. Null where there is none.
const Function* callable_named(std::string_view name);
std::string why_no_interface(std::string_view name);

std::string interface_block(std::span<const Function* const> functions);
std::string interface_module();

}  // namespace cusleuth
