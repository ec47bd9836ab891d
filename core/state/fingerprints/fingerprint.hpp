#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// What is kept of an array's values, so that two runs can be compared: a few sums for each of its parts.
namespace cusleuth::fingerprints {

// What is known of an array's elements. One whose type is not known is read both as words and as floats.
enum class Content : std::uint8_t { real8, real4, integers, bytes, unknown_words, unknown_floats };

// One way to read the bytes. `word` is `real8`, but takes what looks like an address for zero.
enum class Lens : std::uint8_t { real8, real4, integer4, byte, word };

constexpr std::uint32_t width_of(Lens lens) {
  return lens == Lens::real8 || lens == Lens::word ? 8 : lens == Lens::byte ? 1 : 4;
}

// The high halves of the addresses that Linux and the driver give out.
constexpr std::uint32_t first_address_half = 0x5500;
constexpr std::uint32_t address_halves = 0x8000 - first_address_half;

// Values from here up are summed apart, and scaled. Most are markers for missing data, which would drown the rest.
constexpr double least_large = 0x1p64;
constexpr double large_scale = 0x1p-540;

// Each element has a pseudo-random weight between 1 and 2, with a sign. So rounding errors add up only as the root of
// their number, and one wrong element stands out among millions.
constexpr std::uint32_t hash_factors[] = {0x9e3779b1, 0x85ebca77, 0x2545f491};
constexpr std::uint32_t weight_mask = 0x800fffff;
constexpr std::uint32_t weight_exponent = 0x3ff00000;
constexpr double typical_weight = 1.5275;

constexpr std::uint32_t hash_of_index(std::uint64_t index) {
  const std::uint32_t hash = static_cast<std::uint32_t>(index + 1) * hash_factors[0];
  return (hash ^ hash >> 15) * hash_factors[1];
}
double weight_of(std::uint32_t hash);

// Small integers would drown among reals, so `word` also hashes the halves that can only be such, or denormal floats.
// It counts the faint floats, which lie next to the denormal ones and show that those are no integers.
constexpr std::uint32_t least_faint = 1 << 23;
constexpr std::uint32_t least_clear = 1 << 27;
constexpr std::uint32_t faint_count_bits = 12;

// Of some elements. Those of two sets add up to those of both.
struct Sums {
  std::uint64_t digest = 0;  // of the bits
  double sum = 0;            // weighted
  double moment = 0;         // the same, times each element's number in its part, which locates a single difference
  double squares = 0;
  double large_sum = 0;
  double large_squares = 0;
  std::uint64_t not_finite = 0;  // their count, and in the high half a hash of where they are
  std::uint64_t not_zero = 0;    // their count; in the high half, that of faint floats and the integers' hash
  std::uint64_t kept = 0;        // those that were left out for being as in the baseline; zeros count in the high half

  Sums& operator+=(const Sums& other);
  [[nodiscard]] std::uint32_t values() const { return static_cast<std::uint32_t>(not_zero); }
  [[nodiscard]] bool has_faint_floats() const { return (not_zero >> 32) % (1 << faint_count_bits) != 0; }
  [[nodiscard]] std::uint32_t integers_hash() const { return not_zero >> (32 + faint_count_bits); }
  [[nodiscard]] bool keeps_values() const { return static_cast<std::uint32_t>(kept) != 0; }
};

using SumsWords = std::array<std::uint64_t, sizeof(Sums) / sizeof(std::uint64_t)>;

// The baseline is a copy of the array from before the device's work on it. It tells what was written from what was
// never set, which is different garbage in each run.
struct Part {
  Sums all;
  Sums written;
};

constexpr std::uint32_t most_parts = 16;
constexpr std::uint32_t most_lenses = 2;

// A bit for each part, or for each part under each lens.
using PartSet = std::uint32_t;

// The elements that count in an array of structures: members of one kind. All is in elements of the lens.
struct Members {
  static constexpr std::uint32_t window = 64;

  std::uint64_t mask = 0;    // from `first` on
  std::uint32_t period = 0;  // a structure's length; 0 for a plain array
  std::uint32_t first = 0;

  bool operator==(const Members&) const = default;

  [[nodiscard]] bool are_all() const { return period == 0; }
  [[nodiscard]] bool has(std::uint64_t index) const {
    const std::uint64_t place = are_all() ? 0 : index % period - first;
    return are_all() || (place < window && (mask >> place & 1) != 0);
  }
  [[nodiscard]] double share() const { return are_all() ? 1 : static_cast<double>(std::popcount(mask)) / period; }
};

struct Shape {
  std::uint64_t bytes = 0;
  Content content = Content::bytes;
  Members members{};

  bool operator==(const Shape&) const = default;

  [[nodiscard]] std::span<const Lens> lenses() const;
  [[nodiscard]] std::uint64_t part_bytes() const;
  [[nodiscard]] std::uint32_t parts() const;
  [[nodiscard]] std::uint32_t size() const { return parts() * lenses().size(); }  // of its fingerprint

  // In elements of the lens.
  [[nodiscard]] std::uint64_t first_of(std::uint32_t part, Lens lens) const {
    return part * part_bytes() / width_of(lens);
  }
  [[nodiscard]] std::uint64_t length_of(std::uint32_t part, Lens lens) const;
};

// What can be read of such bytes, given how they are aligned.
Shape shape_for(std::uintptr_t start, std::uint64_t bytes, Content content);

struct Fingerprint {
  std::vector<Part> parts;    // those of the first lens, and then of the second
  bool has_baseline = false;  // without one, `written` says nothing
};

using Shared = std::shared_ptr<const Fingerprint>;

// What to take a fingerprint of.
struct Request {
  std::uintptr_t start = 0;
  Shape shape;
  std::uintptr_t baseline = 0;
  bool fills_baseline = false;
  PartSet held_against_baseline = 0;  // only these get their `written`
};

}  // namespace cusleuth::fingerprints
