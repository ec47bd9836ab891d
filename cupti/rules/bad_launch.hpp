#pragma once

#include <optional>

#include "core/report/finding.hpp"
#include "cupti/launches/decode.hpp"
#include "cupti/launches/kernels.hpp"

namespace cusleuth::tracing {

// For a launch that the driver has refused. Nothing if it keeps to every limit.
std::optional<Finding> bad_launch_finding(const LaunchRequest& request, const Kernel& kernel, Driver& driver);

}  // namespace cusleuth::tracing
