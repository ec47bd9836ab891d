#pragma once

#include <optional>

#include "core/report/reporter.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {

// Reports what the launch's twin has found. Gives the finding that best explains a fault, if there is any.
std::optional<Reported> report_strays(const TwinRun& run);

// The statement at which the launch has trapped or asserted, or null.
std::shared_ptr<const ptx::Stop> stop_of(const TwinRun& run);

}  // namespace cusleuth
