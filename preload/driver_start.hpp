#pragma once

namespace cusleuth {

// For start-up: arranges to hear if the driver fails to start for a static runtime or for the program's own cuInit, and
// if LLVM's runtime hands the first region back to the host.
void watch_driver_start();

}  // namespace cusleuth
