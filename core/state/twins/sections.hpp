#pragma once

#include <cstdint>

#include "core/operation/operation.hpp"

// A kernel reaches a mapped section through a pointer to where its whole array would start. That pointer lies outside
// the section, and often in another array. Any thread may call these.
namespace cusleuth::twins {

// Notes the sections that a directive or a routine is about to map.
void note_sections(const Operation& operation);

// How far before the mapping's start that pointer lies; or 0.
std::uint64_t bias_of(const Region& mapping);

}  // namespace cusleuth::twins
