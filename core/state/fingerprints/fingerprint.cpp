#include "core/state/fingerprints/fingerprint.hpp"

#include <algorithm>
#include <bit>

namespace cusleuth::fingerprints {

double weight_of(std::uint32_t hash) {
  return std::bit_cast<double>(std::uint64_t{(hash & weight_mask) | weight_exponent} << 32);
}

Sums& Sums::operator+=(const Sums& other) {
  digest += other.digest;
  sum += other.sum;
  moment += other.moment;
  squares += other.squares;
  large_sum += other.large_sum;
  large_squares += other.large_squares;
  not_finite += other.not_finite;
  not_zero += other.not_zero;
  kept += other.kept;
  return *this;
}

std::span<const Lens> Shape::lenses() const {
  static constexpr Lens all[] = {Lens::real8, Lens::real4, Lens::integer4, Lens::byte, Lens::word, Lens::real4};
  return std::span(all).subspan(static_cast<std::size_t>(content), content == Content::unknown_words ? 2 : 1);
}

// No complex number lies in two parts.
std::uint64_t Shape::part_bytes() const {
  constexpr std::uint64_t least = 256;
  constexpr std::uint64_t grain = 16;
  return std::max(least, (bytes / most_parts / grain + (bytes % (most_parts * grain) != 0 ? 1 : 0)) * grain);
}

std::uint32_t Shape::parts() const { return bytes == 0 ? 0 : (bytes - 1) / part_bytes() + 1; }

std::uint64_t Shape::length_of(std::uint32_t part, Lens lens) const {
  return std::min(part_bytes(), bytes - part * part_bytes()) / width_of(lens);
}

Shape shape_for(std::uintptr_t start, std::uint64_t bytes, Content content) {
  const std::uint64_t bits = start | bytes;
  if (bits % 4 != 0) return {bytes, Content::bytes};
  const bool needs_words = content == Content::real8 || content == Content::unknown_words;
  return {bytes, needs_words && bits % 8 != 0 ? Content::unknown_floats : content};
}

}  // namespace cusleuth::fingerprints
