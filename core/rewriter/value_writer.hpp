#pragma once

#include <string>
#include <string_view>

#include "core/rewriter/shadows.hpp"

// The part of a twin that tests values. value_plan.hpp says how.
namespace cusleuth::ptx {

// (records, record, NonFinite, address): posts it, if it is that record's first.
constexpr std::string_view value_routine = "__cusleuth_value";
constexpr std::string_view value_routine_parameters =
    ".reg .b64 %records, .reg .b32 %record, .reg .b32 %notes, .reg .b64 %address";

std::string value_routine_body();

void write_values_start(Code& code, const Function& function);
void write_value_probes(Insertions& probes, const Function& function, const Shadows& shadows);

}  // namespace cusleuth::ptx
