#pragma once

#include "core/rewriter/value_plan.hpp"

namespace cusleuth::ptx {

// Sets when each test is made. A branch keeps the GPU from starting later loads early, so the tests of several stores
// share one. And a load needs no test on the hot path if a NaN in it is sure to reach one of those stores.
void place_tests(const Probed& function, const std::vector<RealStep>& steps, const Plan& plan, ValuePlan& values);

}  // namespace cusleuth::ptx
