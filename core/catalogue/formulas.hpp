#pragma once

#include <cstring>

#include "core/operation/exact.hpp"
#include "core/state/answers.hpp"
#include "core/state/facts.hpp"

// What the catalogue's formulas may call.
namespace cusleuth {

constexpr Exact greater(Exact a, Exact b) { return a > b ? a : b; }
constexpr Exact lesser(Exact a, Exact b) { return a > b ? b : a; }
constexpr Exact magnitude(Exact a) { return greater(a, Exact(0) - a); }

// The least value of a parameter whose bound does not apply.
constexpr Exact unbounded() { return std::numeric_limits<std::int64_t>::min(); }

// These take an enumerator or a BLAS letter.
constexpr bool plain(Exact operation) { return operation == 0 || operation == 'N' || operation == 'n'; }
constexpr bool transposed(Exact operation) {
  return operation == 1 || operation == 2 || operation == 'T' || operation == 't' || operation == 'C' ||
         operation == 'c';
}
constexpr bool left(Exact side) { return side == 0 || side == 'L' || side == 'l'; }
constexpr bool lower(Exact uplo) { return left(uplo); }
constexpr bool unit(Exact diagonal) { return diagonal == 1 || diagonal == 'U' || diagonal == 'u'; }

// From the start of the first row to the end of the last, which need not be padded.
constexpr Exact rows(Exact count, Exact pitch, Exact width) {
  return count > 0 && width > 0 ? Exact(count.value() - 1) * pitch + width : 0;
}

constexpr Exact box(Exact width, Exact height, Exact depth, Exact pitch, Exact rows_per_slice) {
  return rows(depth, pitch * rows_per_slice, rows(height, pitch, width));
}

// A word that a successful call has written through a result argument.
inline Exact stored(Exact address, int word) {
  std::int64_t value = 0;
  std::memcpy(&value, reinterpret_cast<const std::int64_t*>(address.value()) + word, sizeof value);
  return value;
}

inline Exact stored_int(Exact address, int index) {
  std::int32_t value = 0;
  std::memcpy(&value, reinterpret_cast<const std::int32_t*>(address.value()) + index, sizeof value);
  return value;
}

// The key of the handle that a successful call has written through a result argument.
inline std::uintptr_t made_handle(Kind kind, Value result) {
  return handle_key(kind, (kind == Kind::plan ? stored_int(result, 0) : stored(result, 0)).value());
}

// The bytes of a cudaDataType; 0 for one that is unknown, or smaller than a byte.
Exact type_bytes(Exact type);
Exact real_bytes(Exact type);  // of the floats or doubles that it consists of; or 0

// Whether a scalar of so many bytes is not zero: 0, 1, or 2 if it is not on the host. With no bytes, it came by value.
Exact nonzero(Exact scalar, Exact bytes);

// The sum of a host array's integers of so many bytes each; 0 if it cannot be read.
Exact host_sum(Exact array, Exact count, Exact bytes);

// For OpenMP's rectangular copies, whose shapes are host arrays in C's order: the bytes before the part's first
// element, and from there to its end. 0 if a shape cannot be read.
Exact part_start(Exact element_bytes, Exact rank, Exact offsets, Exact dimensions);
Exact part_span(Exact element_bytes, Exact rank, Exact volume, Exact dimensions);

// The key under which a size query's answer is kept.
template <typename... Parts>
constexpr Exact question(Parts... parts) {
  constexpr Word odd_multiplier = 0x9e3779b97f4a7c15;
  Word key = 0;
  ((key = ((key ^ key >> 29) + static_cast<Word>(Exact(parts).value()) + 1) * odd_multiplier), ...);
  return static_cast<Value>(key);
}

// 0 if it was never asked.
inline Exact answer(Exact key) { return answers.to(key.value()).value; }

}  // namespace cusleuth
