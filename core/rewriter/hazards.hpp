#pragma once

#include <string>
#include <vector>

#include "core/rewriter/reals.hpp"

// Finds the operations that make a NaN or an infinity, and tells them from the program's own use of such constants.
namespace cusleuth::ptx {

// A hazard strikes if all its conditions hold, just before its statement. That of a routine has none, and strikes if
// the result is not finite.
struct HazardTest {
  struct Condition {
    std::string comparison;  // with zero, as in "eq.f32"; or empty, for a predicate that must hold
    std::string operand;
  };

  Hazard::Kind kind = Hazard::Kind::routine;
  std::vector<Condition> conditions{};
};

std::vector<HazardTest> hazards_at(const Probed& function, const Constants& constants, const RealStep& step, int at);

// Whether a statement's NaN or infinity is the result that NVIDIA's inlined math library gives for a bad argument.
bool is_library_constant(const Probed& function, const Constants& constants, int at);

}  // namespace cusleuth::ptx
