#pragma once

#include "cupti/launches/driver.hpp"

namespace cusleuth::tracing {

// The libcuda that has loaded the tracer.
Driver& real_driver();

// 13 for a CUDA 13 driver, and zero where none is loaded. It works while the driver is still starting.
int driver_major_version();

}  // namespace cusleuth::tracing
