#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/report/finding.hpp"
#include "core/symbols/device/build_flags.hpp"

// How to raise a device limit depends on the runtime that owns the context.
namespace cusleuth {

// Sets the finding's fix, after `preface`.
void advise_heap_limit(Finding& finding, Compiler compiler, std::uint64_t bytes, std::string_view preface);

// The call or variable that sets each thread's stack.
std::string stack_limit_setting(Compiler compiler, std::uint64_t bytes);

}  // namespace cusleuth
