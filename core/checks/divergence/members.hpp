#pragma once

#include <vector>

#include "core/state/fingerprints/fingerprint.hpp"
#include "core/symbols/variables/variable.hpp"

namespace cusleuth::divergence {

// The shapes, without their sizes, under which an array of that structure is followed: one for each kind of member, and
// more where those lie far apart. None if the layout is not known.
std::vector<fingerprints::Shape> shapes_of_members(const variables::ElementType& type);

}  // namespace cusleuth::divergence
