#include "core/checks/divergence/gaps.hpp"

#include <algorithm>
#include <cmath>

namespace cusleuth::divergence {
namespace {

using fingerprints::Lens;
using fingerprints::Part;
using fingerprints::Sums;

Distance distance_between(const Sums& ours, const Sums& theirs, double length, bool is_exact) {
  Distance distance{0, std::sqrt(theirs.squares), ours.digest != theirs.digest};
  if (!distance.has_other_bits) return distance;
  if (is_exact || ours.not_finite != theirs.not_finite) return {HUGE_VAL, distance.size, true};
  // Large values that are the same are markers, and say nothing of the size of the rest.
  const double large = ours.large_sum - theirs.large_sum;
  if (std::abs(large) > summing_noise * std::sqrt(theirs.large_squares)) {
    return {std::abs(ours.sum - theirs.sum + large / fingerprints::large_scale) / fingerprints::typical_weight,
            std::min(joint_norm(distance.size, std::sqrt(theirs.large_squares) / fingerprints::large_scale), 1e300),
            true};
  }
  const double by_moment = std::sqrt(3) * std::abs(ours.moment - theirs.moment) / (length + 1);
  distance.norm = std::max(std::max(std::abs(ours.sum - theirs.sum), by_moment) / fingerprints::typical_weight,
                           std::abs(std::sqrt(ours.squares) - distance.size));
  return distance;
}

// The digest of integers is exact, so a single difference is a multiple of its element's factor.
std::optional<WrongElement> sole_wrong_integer(const Sums& ours, const Sums& theirs, std::uint64_t first,
                                               std::uint64_t length) {
  const auto digests = static_cast<std::int64_t>(ours.digest - theirs.digest);
  const double noise = summing_noise * std::sqrt(theirs.squares + ours.squares);
  for (std::uint64_t index = first; index < first + length; ++index) {
    const std::uint32_t hash = fingerprints::hash_of_index(index);
    const std::int64_t factor = hash | 1;
    if (factor == 1 || digests % factor != 0) continue;
    const auto excess = static_cast<std::int32_t>(digests / factor);
    if (std::abs(ours.sum - theirs.sum - excess * fingerprints::weight_of(hash)) <= noise)
      return WrongElement{index, static_cast<double>(excess)};
  }
  return std::nullopt;
}

// Read as floats, the low halves of doubles have any exponent.
bool are_doubles(std::span<const Part> as_floats) {
  return std::ranges::any_of(
      as_floats, [](const Part& part) { return part.written.squares > 1e32 && part.written.large_squares != 0; });
}
bool may_be_doubles(std::span<const Part> as_floats) {
  return std::ranges::any_of(as_floats, [](const Part& part) { return part.all.large_squares != 0; });
}

// Floats that are nearly the same make doubles that are nearly the same. So where only the floats are, some low halves
// of doubles are drowning the difference.
bool differ_only_as_doubles(const Sample& ours, const Sample& theirs) {
  constexpr double most_stretch = 1e4;
  const auto relative = [&](Lens lens, std::uint32_t part) {
    const Distance distance = distance_between(ours.parts(lens)[part].all, theirs.parts(lens)[part].all,
                                               static_cast<double>(ours.shape.length_of(part, lens)), false);
    return distance.norm == 0 ? 0 : std::min(distance.norm / distance.size, 1.0);
  };
  for (std::uint32_t part = 0; part < ours.shape.parts(); ++part) {
    // A float beside a small integer reads as a denormal double.
    if (theirs.parts(Lens::word)[part].all.squares == 0 && theirs.parts(Lens::real4)[part].all.squares > 1e-38)
      continue;
    if (relative(Lens::word, part) > most_stretch * std::max(relative(Lens::real4, part), 1e-7)) return true;
  }
  return false;
}

// Read as reals, they are all below the least normal number.
bool are_small_integers(const Sample& sample, Lens lens) {
  const std::span<const Part> parts = sample.parts(lens);
  const double most_squares = lens == Lens::real4 ? 0x1p-252 : 0;
  const auto is_tiny = [&](const Part& part) {
    return part.written.squares <= most_squares && part.written.large_squares == 0;
  };
  return sample.shape.content >= fingerprints::Content::unknown_words && std::ranges::all_of(parts, is_tiny) &&
         std::ranges::any_of(parts, [](const Part& part) { return part.written.sum != 0; });
}

bool has_integers_hashes(const Sample& sample) {
  return sample.shape.content == fingerprints::Content::unknown_words &&
         std::ranges::none_of(sample.parts(Lens::word), [](const Part& part) {
           return part.all.has_faint_floats() || part.written.has_faint_floats();
         });
}

}  // namespace

std::span<const Part> Sample::parts(Lens lens) const {
  const auto as_doubles = [](Lens each) { return each == Lens::word ? Lens::real8 : each; };
  const std::span<const Lens> lenses = shape.lenses();
  const std::size_t index = std::ranges::find(lenses, as_doubles(lens), as_doubles) - lenses.begin();
  if (index == lenses.size()) return {};
  return std::span(fingerprint->parts).subspan(index * shape.parts(), shape.parts());
}

std::vector<Lens> common_lenses(const Sample& ours, const Sample& theirs) {
  std::vector<Lens> lenses;
  for (const Lens lens : ours.shape.lenses()) {
    if (!theirs.parts(lens).empty()) lenses.push_back(lens);
  }
  if (lenses.size() < 2) return lenses;
  if ((are_doubles(theirs.parts(Lens::real4)) && are_doubles(ours.parts(Lens::real4))) ||
      differ_only_as_doubles(ours, theirs))
    return {Lens::word};
  if (!may_be_doubles(theirs.parts(Lens::real4))) std::ranges::reverse(lenses);
  return lenses;
}

Gaps gaps_between(const Sample& ours, const Sample& theirs, Lens lens, bool has_same_baseline) {
  constexpr double nearly = 1e-2;
  const std::span<const Part> own = ours.parts(lens);
  const std::span<const Part> other = theirs.parts(lens);
  const bool have_baselines = ours.fingerprint->has_baseline && theirs.fingerprint->has_baseline;
  Gaps gaps{lens, lens == Lens::integer4 || lens == Lens::byte ||
                      (are_small_integers(ours, lens) && are_small_integers(theirs, lens))};
  gaps.parts.reserve(own.size());
  double norm = 0;
  double counted = 0;
  const bool have_hashes = has_integers_hashes(ours) && has_integers_hashes(theirs);
  for (std::uint32_t i = 0; i < own.size(); ++i) {
    const Sums& mine = own[i].written;
    const Sums& recorded = other[i].written;
    Gap& gap = gaps.parts.emplace_back();
    const auto length = static_cast<double>(ours.shape.length_of(i, lens));
    gap.length = length * ours.shape.members.share();
    const auto distance_in = [&](Sums Part::*which) {
      const bool has_other_integers = have_hashes && (ours.parts(Lens::word)[i].*which).integers_hash() !=
                                                         (theirs.parts(Lens::word)[i].*which).integers_hash();
      if (has_other_integers) gaps.other_integers |= 1U << i;
      return distance_between(own[i].*which, other[i].*which, length, gaps.is_exact || has_other_integers);
    };
    gap.best = gap.plain = distance_in(&Part::all);
    gap.has_no_garbage = (ours.fingerprint->has_baseline && mine.kept == 0) ||
                         (theirs.fingerprint->has_baseline && recorded.kept == 0) ||
                         (have_baselines && !mine.keeps_values() && !recorded.keeps_values());
    // A value that was written over an equal one counts as kept, so the two runs' sets may differ.
    if (!gap.has_no_garbage && have_baselines && has_same_baseline) {
      const Distance written = distance_in(&Part::written);
      gap.has_no_garbage = mine.values() == recorded.values();
      if (!(gap.plain.norm <= nearly * gap.plain.size)) gap.best.size = written.size;
      gap.best.norm = std::min(gap.plain.norm, written.norm);
      gap.best.has_other_bits &= written.has_other_bits;
    }
    gaps.length += gap.length;
    if (!(gap.best.norm <= nearly * gap.best.size)) continue;
    norm = joint_norm(norm, gap.best.size);
    counted += gap.length;
  }
  if (counted != 0) gaps.scale = norm / std::sqrt(counted);
  return gaps;
}

void count_new_differences(Gaps& gaps, const Gaps& before) {
  // The earlier norm is an estimate, and may be small by chance.
  constexpr double margin = 1e3;
  for (std::size_t i = 0; i < gaps.parts.size(); ++i) {
    Gap& gap = gaps.parts[i];
    const Distance& earlier = before.parts[i].plain;
    if (earlier.has_other_bits && !(gap.plain.norm > margin * earlier.norm)) continue;
    gap.best = {gap.plain.norm, gap.best.size, gap.plain.has_other_bits};
    gap.has_no_garbage = true;
  }
}

fingerprints::PartSet changed_parts(const fingerprints::Shape& shape, const fingerprints::Fingerprint& before,
                                    const fingerprints::Fingerprint& after) {
  fingerprints::PartSet changed = 0;
  for (std::uint32_t i = 0; &before != &after && i < before.parts.size(); ++i) {
    if (before.parts[i].all.digest != after.parts[i].all.digest) changed |= 1U << i % shape.parts();
  }
  return changed;
}

double change_in(const Sample& before, const Sample& after, Lens lens, std::uint32_t part) {
  const auto length = static_cast<double>(before.shape.length_of(part, lens));
  return distance_between(after.parts(lens)[part].all, before.parts(lens)[part].all, length, false).norm;
}

std::optional<WrongElement> sole_wrong_element(const Sample& ours, const Sample& theirs, Lens lens, std::uint32_t part,
                                               double noise) {
  constexpr double most_doubt = 0.02;
  const Sums& mine = ours.parts(lens)[part].all;
  const Sums& recorded = theirs.parts(lens)[part].all;
  if (lens == Lens::integer4 || lens == Lens::byte)
    return sole_wrong_integer(mine, recorded, ours.shape.first_of(part, lens), ours.shape.length_of(part, lens));
  const auto length = static_cast<double>(ours.shape.length_of(part, lens));
  const double excess = mine.sum - recorded.sum;
  const double place = (mine.moment - recorded.moment) / excess;
  // Several wrong elements give a place between two elements.
  const double doubt = 4 * length * (noise + summing_noise / 100 * std::sqrt(recorded.squares)) / std::abs(excess);
  if (!(doubt < most_doubt && std::abs(place - std::round(place)) <= doubt + 1e-6 && place > 0.5 &&
        place < length + 0.5) ||
      mine.not_finite != recorded.not_finite || mine.large_squares != recorded.large_squares) {
    return std::nullopt;
  }
  const std::uint64_t index = ours.shape.first_of(part, lens) + static_cast<std::uint64_t>(std::round(place)) - 1;
  if (!ours.shape.members.has(index)) return std::nullopt;
  return WrongElement{index, excess / fingerprints::weight_of(fingerprints::hash_of_index(index))};
}

}  // namespace cusleuth::divergence
