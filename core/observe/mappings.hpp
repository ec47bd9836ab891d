#pragma once

#include "core/api/call.hpp"

// Keeps a view for each array that an OpenACC routine or directive maps, so that each has bounds of its own.
namespace cusleuth {

void before_mapping_call(const Call& call);
void after_mapping_call(const Call& call);

}  // namespace cusleuth
