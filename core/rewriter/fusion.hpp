#pragma once

#include <map>
#include <string>

#include "core/rewriter/plan.hpp"

// The compiler fuses a product with the sums that use it, but not across a branch. A check between them would change
// the last bit of the result.
namespace cusleuth::ptx {

struct Fusions {
  std::string declarations;
  std::map<int, std::string> statements;  // to be written in place of these
};

Fusions keep_fusions(const Body& body, const Plan& plan);

}  // namespace cusleuth::ptx
