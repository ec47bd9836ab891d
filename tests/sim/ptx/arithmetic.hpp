#pragma once

#include <array>

#include "ptx/program.hpp"

namespace sim::ptx {

using Inputs = std::array<std::uint64_t, 4>;

// The result of an instruction that only computes.
std::uint64_t compute(const Instruction& instruction, const Inputs& inputs, bool& carry);

// What the instruction's modifier, such as .add or .cas, makes of an old value. For atomics and reductions.
std::uint64_t combine(const Instruction& instruction, std::uint64_t old, std::uint64_t b, std::uint64_t c);

// The result of setp. Its second result is that of the opposite comparison.
bool compare(const Instruction& instruction, const Inputs& inputs, bool is_opposite = false);

}  // namespace sim::ptx
