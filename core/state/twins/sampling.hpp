#pragma once

#include "core/state/twins/context.hpp"
#include "core/state/vendor/graph_calls.hpp"

// --deep=threads is slow, so it watches a caller's first launch, and later ones ever more rarely. The caller of these
// holds the context's launch lock.
namespace cusleuth::twins {

// For the caller's next launch.
Sample sample_for(Context& context, const Caller& caller, const driver::NodeLaunch& launch);

// Where nothing else wants twins, this counts a launch that is no sample, and says that it needs none.
bool passes_over(Context& context, const Launch& launch);

}  // namespace cusleuth::twins
