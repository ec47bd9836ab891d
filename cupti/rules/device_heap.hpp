#pragma once

#include "core/report/finding.hpp"
#include "cupti/launches/heap_watch.hpp"
#include "cupti/launches/kernels.hpp"

namespace cusleuth::tracing {

// How far the launch had come when its counts were read.
enum class Progress : std::uint8_t { finished, may_be_running, stopped_by_fault };

// `heap_limit` is zero where it is not known.
Finding heap_failure_finding(const HeapFailure& failure, const Kernel& kernel, std::uint64_t heap_limit,
                             Progress progress);

Finding missing_runtime_finding(const Kernel& kernel, StackId stack);

}  // namespace cusleuth::tracing
