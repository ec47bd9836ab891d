#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "core/state/fingerprints/fingerprint.hpp"

// How far apart two runs' fingerprints of one array are.
namespace cusleuth::divergence {

// What the order of our own additions can do to a sum, as a share of its norm.
constexpr double summing_noise = 1e-12;

// Of two sets of values together. The hypot for doubles would need glibc 2.35.
inline double joint_norm(double one, double other) { return static_cast<double>(hypotl(one, other)); }

// Each is the root of a sum of squares. That of the differences is an estimate, and infinite where any difference
// counts.
struct Distance {
  double norm = 0;
  double size = 0;              // of the recorded values
  bool has_other_bits = false;  // the sums may be too coarse to show that
};

struct Gap {
  Distance plain;               // of all the elements
  Distance best;                // the same without those that neither run has written, if that is less
  bool has_no_garbage = false;  // so a difference in `best` is one between written values
  double length = 0;            // in elements
};

// One run's fingerprint of the array.
struct Sample {
  fingerprints::Shape shape;
  fingerprints::Shared fingerprint;

  // Those under the lens, or none.
  [[nodiscard]] std::span<const fingerprints::Part> parts(fingerprints::Lens lens) const;
};

struct Gaps {
  fingerprints::Lens lens = fingerprints::Lens::byte;
  bool is_exact = false;  // the elements are integers
  std::vector<Gap> parts{};
  double scale = 0;  // the root mean square of the parts that are nearly the same
  double length = 0;
  fingerprints::PartSet other_integers = 0;  // under an unknown type, the parts whose small integers differ

  [[nodiscard]] bool is_scalar() const { return length <= 4; }  // or a few, as a reduction gives
  [[nodiscard]] bool is_single() const { return lens == fingerprints::Lens::real4; }
};

// The lenses under which the two can be compared, the likelier first.
std::vector<fingerprints::Lens> common_lenses(const Sample& ours, const Sample& theirs);

Gaps gaps_between(const Sample& ours, const Sample& theirs, fingerprints::Lens lens, bool has_same_baseline);

// Garbage explains only a difference that was there before the operation. This takes the others as they are, since a
// zero that one run has written is missing from the written sums just as the value that the other has kept.
void count_new_differences(Gaps& gaps, const Gaps& before);

// The parts whose bits are not the same.
fingerprints::PartSet changed_parts(const fingerprints::Shape& shape, const fingerprints::Fingerprint& before,
                                    const fingerprints::Fingerprint& after);

// The norm of what has changed in a part.
double change_in(const Sample& before, const Sample& after, fingerprints::Lens lens, std::uint32_t part);

struct WrongElement {
  std::uint64_t index = 0;  // under the lens
  double excess = 0;        // over the recorded value
};

// Nothing unless one element accounts for the part's difference. `noise` is the norm of the others'.
std::optional<WrongElement> sole_wrong_element(const Sample& ours, const Sample& theirs, fingerprints::Lens lens,
                                               std::uint32_t part, double noise);

}  // namespace cusleuth::divergence
