#pragma once

#include <string>

#include "core/checks/divergence/judge.hpp"
#include "core/checks/divergence/reference.hpp"
#include "core/report/finding.hpp"

// Puts differences between two runs into words. For the cold path, where the operation's frames may have gone.
namespace cusleuth::divergence {

// Such as "launch 3 of the parallel loop".
std::string launch_named(const Occurrence& occurrence);

Finding finding_for(const Difference& difference, const std::string& record);

// `last` is the latest operation that both runs had. Rounding may have ended a loop if it `may_be_rounding`.
Finding finding_for(const Parting& parting, const std::optional<Occurrence>& last, bool may_be_rounding,
                    const std::string& record);

}  // namespace cusleuth::divergence
