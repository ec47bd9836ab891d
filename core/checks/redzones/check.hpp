#pragma once

#include <cstdint>

// How red zones and twins share the work. Any thread may call these, outside the cold path.
namespace cusleuth {

// Some of the user's kernels will run without a twin. Under --deep=kernels, blocks get red zones from now on.
void expect_unchecked_code();
bool wants_red_zones();

// For the bytes of a stray write that has been reported. The blocks and zones that they touch are not read again.
void excuse_red_zone(std::uintptr_t address, std::uint64_t bytes = 1);

// `judge` reports the stray writes of the launches that are over. It is called before a damaged zone is reported, which
// may be ahead of a free, with no wait of the program's before it.
void ask_before_damage(void (*judge)());

}  // namespace cusleuth
