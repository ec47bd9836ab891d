#include "core/checks/divergence/rounding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/options/current.hpp"

namespace cusleuth::divergence {
namespace {

using fingerprints::PartSet;

struct Precision {
  double roundoff;
  double tolerance;  // of the array's size

  // Of what an operation changes, if the difference is spread over the array. A finite difference magnifies rounding
  // by factors that no array shows, and a function of the next lower precision differs between host and GPU.
  double spread_tolerance;
  double growth_of_noise;  // in an operation that reads an array of it
  double least;            // below this, one side may flush to zero, and our squares do

  // Of the inputs' size. A result below the first may be noise, and one below the second if all of it differs alike.
  double tiny;
  double small;
};

constexpr Precision double_precision{0x1p-53, 1e-9, 1e-6, 1e4, 1e-150, 1e-9, 1e-6};
constexpr Precision single_precision{0x1p-24, 3e-5, 3e-3, 1e3, std::numeric_limits<float>::min(), 1e-5, 1e-3};

constexpr double roundings = 16;  // on the way to one result
constexpr double growth = 100;    // of a difference in one operation
constexpr double growth_by_scalar = 4;
constexpr double most_relative_drift = 1e-3;

const Precision& precision_of(bool is_single) { return is_single ? single_precision : double_precision; }

bool has_plain_limit() { return options().tolerance != 0; }

// A part that is small beside the others is held to their size.
double size_of(const Gaps& gaps, const Gap& gap, Distance Gap::*which) {
  return std::max((gap.*which).size, gaps.scale * std::sqrt(gap.length));
}

// Rounding shows in several parts alike. Above this norm, a part stands alone.
double least_isolated(const Gaps& gaps, PartSet changed) {
  std::array<double, fingerprints::most_parts> norms{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < gaps.parts.size(); ++i) {
    if ((changed >> i & 1) != 0) norms.at(count++) = std::isnan(gaps.parts[i].best.norm) ? 0 : gaps.parts[i].best.norm;
  }
  if (count < 4) return HUGE_VAL;
  std::ranges::sort(norms, std::greater());
  return growth * norms.at(count < 8 ? 1 : 3);
}

// What the inputs of one precision can do to a part of a result, as norms.
struct Excuse {
  double cancelled;
  double inherited;
};

Excuse excuse_by_inputs(const Gaps& gaps, const Gap& gap, double size, const Heritage& heritage, bool is_single) {
  constexpr double least_growth = 4;
  constexpr double most_share = 0.03;
  const Heritage::Absolute& inputs = heritage.absolute.at(is_single ? 1 : 0);
  const double root = std::sqrt(gap.length);
  // A sum of terms that cancel has the error of its largest partial sums.
  const double terms = heritage.may_add_up ? heritage.longest / gaps.length : 0;
  const double roundoffs = std::max(roundings, gaps.is_scalar() ? terms * std::sqrt(terms) : terms);
  Excuse excuse{roundoffs * inputs.roundoff * root, std::max(inputs.magnified_norm, inputs.magnified_each * root)};
  // Floats that agree in part are no mere noise, so what was magnified is a small share of them.
  if (is_single && gaps.scale != 0) {
    const double unmagnified = least_growth * std::max(inputs.norm, inputs.each * root);
    excuse.inherited = std::min(excuse.inherited, std::max(unmagnified, most_share * size));
  }
  return excuse;
}

PartSet parts_beyond(const Gaps& gaps, Distance Gap::*which, bool is_typed, const auto& allowance) {
  const bool wants_bits = options().tolerance == std::numeric_limits<double>::denorm_min();
  // Small integers look like tiny floats.
  const double least = is_typed && !wants_bits ? precision_of(gaps.is_single()).least : 0;
  PartSet beyond = 0;
  for (std::size_t i = 0; i < gaps.parts.size(); ++i) {
    const Gap& gap = gaps.parts[i];
    const double norm = (gap.*which).norm;
    if (wants_bits ? !(gap.*which).has_other_bits : norm == 0) continue;
    const double size = size_of(gaps, gap, which);
    const double allowed = tolerance_for(gaps) * size + least * std::sqrt(gap.length) + allowance(i, size);
    if (wants_bits || !std::isfinite(norm) || norm > allowed) beyond |= PartSet{1} << i;
  }
  return beyond;
}

}  // namespace

double Drift::relative() const { return each < most_relative_drift * scale ? each / scale : 0; }

void Drift::update(const Gaps& gaps, PartSet accepted, PartSet partly) {
  *this = {norm / 2, each / 2, gaps.is_exact ? 0 : gaps.scale};
  for (std::size_t i = 0; i < gaps.parts.size(); ++i) {
    const Gap& gap = gaps.parts[i];
    const double own = (accepted >> i & 1) != 0 ? gap.plain.norm : (partly >> i & 1) != 0 ? gap.best.norm : 0;
    norm = std::max(norm, own);
    each = std::max(each, own / std::sqrt(gap.length));
  }
}

void Heritage::add(const Drift& drift, bool is_single, double length) {
  const double gain = drift.relative() != 0 ? growth : precision_of(is_single).growth_of_noise;
  Heritage one{{}, drift.relative(), length};
  one.absolute.at(is_single ? 1 : 0) = {precision_of(is_single).roundoff * drift.scale, drift.norm, drift.each,
                                        gain * drift.norm, gain * drift.each};
  add(one);
}

void Heritage::add(const Heritage& other) {
  for (std::size_t i = 0; i < absolute.size(); ++i) {
    Absolute& own = absolute.at(i);
    const Absolute& more = other.absolute.at(i);
    own = {std::max(own.roundoff, more.roundoff), std::max(own.norm, more.norm), std::max(own.each, more.each),
           std::max(own.magnified_norm, more.magnified_norm), std::max(own.magnified_each, more.magnified_each)};
  }
  relative = std::max(relative, other.relative);
  longest = std::max(longest, other.longest);
  may_add_up |= other.may_add_up;
}

double tolerance_for(const Gaps& gaps) {
  return has_plain_limit() ? options().tolerance : precision_of(gaps.is_single()).tolerance;
}

bool is_above_noise(const Gaps& gaps, double largest_scale) {
  const double noise = growth * roundings * precision_of(gaps.is_single()).roundoff * largest_scale;
  return std::ranges::any_of(gaps.parts,
                             [&](const Gap& gap) { return gap.plain.norm > noise * std::sqrt(gap.length); });
}

// One thread that adds term after term loses up to half a roundoff for each.
double summing_allowance(const Gaps& gaps, const Heritage& heritage) {
  constexpr double most = 0.1;
  return std::min(heritage.longest / gaps.length * precision_of(gaps.is_single()).roundoff, most);
}

PartSet beyond_rounding(const Gaps& gaps, const ResultsContext& context, Distance Gap::*which) {
  const Heritage& heritage = context.heritage;
  const Precision& precision = precision_of(gaps.is_single());
  const double isolated = least_isolated(gaps, context.changed);
  return parts_beyond(gaps, which, context.is_typed, [&](std::size_t part, double size) {
    const Gap& gap = gaps.parts[part];
    const bool is_isolated = (gap.*which).norm > isolated;
    double cancelled = 0;
    double inherited = 0;
    for (const bool is_single : {false, true}) {
      // Single precision is so coarse that a large input would excuse any fault in a small result. And under a lens
      // that may be the wrong one, the other precision's sizes mean nothing.
      if ((is_single && is_isolated) || (!context.is_typed && is_single != gaps.is_single())) continue;
      const Excuse excuse = excuse_by_inputs(gaps, gap, size, heritage, is_single);
      cancelled += excuse.cancelled;
      inherited += excuse.inherited;
    }
    if (has_plain_limit()) return cancelled * std::min(options().tolerance / precision.tolerance, 1.0);
    // A stale value can come in as gradually as rounding does, when a front reaches it. But then it is the cause.
    const double norm = (gap.*which).norm;
    if (norm > context.frozen_norm / 10 && norm < context.frozen_norm * growth) return cancelled;
    const double relative = summing_allowance(gaps, heritage) + growth * heritage.relative +
                            (is_isolated ? 0 : growth_by_scalar * context.run.of_scalars);
    const double change = part < context.changes.size() ? std::min(size, context.changes[part]) : size;
    return relative * size + growth * context.earlier_norm + cancelled + inherited +
           (is_isolated ? 0 : precision.spread_tolerance * change);
  });
}

PartSet swamped_parts(const Gaps& gaps, const Gaps& before, const ResultsContext& context) {
  const Precision& precision = precision_of(gaps.is_single());
  PartSet swamped = 0;
  for (std::size_t i = 0; i < context.changes.size() && !has_plain_limit(); ++i) {
    const Gap& gap = gaps.parts[i];
    const double size = gap.best.size;
    const double earlier = growth * std::min(before.parts[i].plain.norm, context.earlier_norm);
    const double news = gap.best.norm - earlier - precision.least * std::sqrt(gap.length);
    // Values that were there before, and agreed, are no noise.
    const bool had_values = before.parts[i].plain.size > far_off * size &&
                            before.parts[i].plain.norm <= precision.tolerance * before.parts[i].plain.size;
    double allowed =
        far_off * std::min(size, context.changes[i]) + (roundings * precision.roundoff + summing_noise) * size;
    for (const bool is_single : {false, true}) {
      const Excuse excuse = excuse_by_inputs(gaps, gap, size, context.heritage, is_single);
      allowed += excuse.cancelled + excuse.inherited;
    }
    if (news > allowed || (had_values && news > far_off * size)) swamped |= PartSet{1} << i;
  }
  return swamped & context.changed;
}

bool may_be_magnified_noise(const Gaps& gaps, const ResultsContext& context) {
  if (has_plain_limit()) return false;
  const Precision& precision = precision_of(gaps.is_single());
  const double inputs = context.heritage.absolute.at(gaps.is_single() ? 1 : 0).roundoff / precision.roundoff;
  const double widest = std::ranges::max(gaps.parts, {}, [](const Gap& gap) { return gap.best.norm; }).best.norm;
  const auto agrees = [&](const Gap& gap) {
    return gap.best.norm < far_off * gap.best.size ||
           (gap.best.norm != 0 && gap.best.norm < widest / precision.growth_of_noise);
  };
  const double most = inputs * (std::ranges::any_of(gaps.parts, agrees) ? precision.tiny : precision.small);
  return std::ranges::all_of(gaps.parts, [&](const Gap& gap) {
    return std::max(gap.best.size, gap.best.norm) < most * std::sqrt(gap.length);
  });
}

PartSet beyond_rounding(const Gaps& gaps, const Drift& own, const RunsDrift* run, Distance Gap::*which) {
  return parts_beyond(gaps, which, true, [&](std::size_t /*part*/, double size) {
    if (has_plain_limit() || run == nullptr) return 0.0;
    const double relative = std::min(growth * run->relative, most_relative_drift) + growth_by_scalar * run->of_scalars;
    const auto alike = gaps.is_single() ? run->noise_norms.end() : run->noise_norms.find(gaps.length);
    return growth * std::max(own.norm, alike != run->noise_norms.end() ? alike->second : 0) + relative * size;
  });
}

}  // namespace cusleuth::divergence
