#pragma once

#include <optional>

#include "core/report/reporter.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {

// Reports what the launch's twin has found. Gives the finding that best explains a fault, if there is any.
std::optional<Reported> report_strays(const TwinRun& run);

// The device's frames and then the launch's, if the launch has trapped or asserted.
StackId trap_of(const TwinRun& run);

}  // namespace cusleuth
