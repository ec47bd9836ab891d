#pragma once

#include "core/operation/operation.hpp"
#include "core/sources/listener.hpp"

namespace cusleuth {

// Reads a launch from the driver's call, in which every runtime's ends. Each pointer among a kernel's arguments becomes
// an access. The operation gets the launch unless the call names no kernel.
void translate_launch(Operation& operation, Launch& launch, const Callback& callback, bool per_thread);

// Makes the driver launch the launch's substitute.
void substitute_launch(const Operation& operation, const Callback& callback);

}  // namespace cusleuth
