#pragma once

#include "core/rewriter/body.hpp"

// The statements by which a kernel ends its own launch.
namespace cusleuth::ptx {

// Whether a call of the library's routine is such a statement.
bool ends_kernel(std::string_view routine);

// Fills in the body's stops, and numbers their statements. Those in a compiler's libraries are none of the user's.
void mark_stops(const Module& module, Body& body);

Stops stops_reached(const Module& module, int kernel);

}  // namespace cusleuth::ptx
