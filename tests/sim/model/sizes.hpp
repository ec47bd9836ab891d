#pragma once

#include <cstddef>
#include <cstdint>

namespace sim {

// Sizes come from faulty programs. These saturate, so that an absurd size fails a bounds check instead of wrapping.
inline size_t plus(size_t a, size_t b) { return __builtin_add_overflow(a, b, &a) ? SIZE_MAX : a; }
inline size_t times(size_t a, size_t b) { return __builtin_mul_overflow(a, b, &a) ? SIZE_MAX : a; }
inline size_t round_up(size_t bytes, size_t unit) { return plus(bytes, unit - 1) / unit * unit; }

inline char* advance(const void* address, size_t bytes) {
  return reinterpret_cast<char*>(plus(reinterpret_cast<uintptr_t>(address), bytes));
}

}  // namespace sim
