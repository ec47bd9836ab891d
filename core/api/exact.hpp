#pragma once

#include <cstdint>
#include <cstring>
#include <limits>

namespace cusleuth {

// The arithmetic of the catalogue's formulas. It saturates, so that a wild argument cannot wrap to a fair extent.
class Exact {
 public:
  static constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();

  constexpr Exact(std::int64_t value) : value_(value) {}  // NOLINT(google-explicit-constructor): for literals
  [[nodiscard]] constexpr std::int64_t value() const { return value_; }
  constexpr explicit operator bool() const { return value_ != 0; }

  friend constexpr bool operator==(Exact a, Exact b) { return a.value_ == b.value_; }
  friend constexpr bool operator>(Exact a, Exact b) { return a.value_ > b.value_; }
  friend constexpr Exact operator+(Exact a, Exact b) {
    std::int64_t sum = 0;
    return __builtin_add_overflow(a.value_, b.value_, &sum) ? most : sum;
  }
  friend constexpr Exact operator*(Exact a, Exact b) {
    std::int64_t product = 0;
    return __builtin_mul_overflow(a.value_, b.value_, &product) ? most : product;
  }

 private:
  std::int64_t value_;
};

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

}  // namespace cusleuth
