#pragma once

#include <string>
#include <vector>

#include "core/checks/divergence/judge.hpp"

namespace cusleuth::divergence {

std::string name_in(const Label& label, std::uint64_t bytes);

// Which part of the array differs, in the user's subscripts, and by how much. A line for each fact.
std::vector<std::string> extent_of(const Difference& difference);

// Such as "is 1 here, and was 2 there". Empty unless the array is one number.
std::string values_in(const Sample& ours, const Sample& theirs);

}  // namespace cusleuth::divergence
