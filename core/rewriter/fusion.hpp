#pragma once

#include <map>
#include <set>
#include <string>

#include "core/rewriter/body.hpp"

// The compiler fuses a product with the sums that use it, but not across a branch. A check between them would change
// the last bit of the result.
namespace cusleuth::ptx {

struct Fusions {
  std::string declarations;
  std::map<int, std::string> statements;  // to be written in place of these
};

// A branch is to come before each of those statements.
Fusions keep_fusions(const Body& body, const std::set<int>& branches);

}  // namespace cusleuth::ptx
