#pragma once

#include <string>
#include <vector>

#include "core/checks/divergence/judge.hpp"

namespace cusleuth::divergence {

std::string name_in(const Label& label, std::uint64_t bytes);

// Which part of the array differs, in the user's subscripts, and by how much. A line for each fact.
std::vector<std::string> extent_of(const Difference& difference);

}  // namespace cusleuth::divergence
