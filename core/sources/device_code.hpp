#pragma once

#include "core/operation/code.hpp"
#include "core/operation/operation.hpp"
#include "core/sources/listener.hpp"

// Translates the driver's calls that load, link or unload device code, or change which of it a graph runs.
namespace cusleuth {

// Leaves any other call's operation as it is.
void translate_code(Operation& operation, CodeChange& code, const Callback& callback);

// For such a call that has succeeded.
void translate_made_code(Operation& operation, const Callback& callback);

// Makes the driver destroy the graph's substitute.
void substitute_graph(const CodeChange& code, const Callback& callback);

}  // namespace cusleuth
