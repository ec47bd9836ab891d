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
  double least;  // below this, one side may flush to zero, and our squares do
};

constexpr Precision double_precision{0x1p-53, 1e-9, 1e-6, 1e-150};
constexpr Precision single_precision{0x1p-24, 3e-5, 3e-3, std::numeric_limits<float>::min()};

constexpr double roundings = 16;  // on the way to one result
constexpr double growth = 100;    // of a difference in one operation
constexpr double growth_of_noise = 1e4;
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

PartSet parts_beyond(const Gaps& gaps, Distance Gap::*which, bool is_typed, const auto& allowance) {
  const bool wants_bits = options().tolerance == std::numeric_limits<double>::denorm_min();
  // Small integers look like tiny floats.
  const double least = is_typed && !wants_bits ? precision_of(gaps.is_single()).least : 0;
  PartSet beyond = 0;
  for (std::size_t i = 0; i < gaps.parts.size(); ++i) {
    const Gap& gap = gaps.parts[i];
    const double norm = (gap.*which).norm;
    if (norm == 0) continue;
    const double size = size_of(gaps, gap, which);
    const double allowed = tolerance_for(gaps) * size + least * std::sqrt(gap.length) + allowance(i, size);
    if (wants_bits || !std::isfinite(norm) || norm > allowed) beyond |= PartSet{1} << i;
  }
  return beyond;
}

}  // namespace

double Drift::relative() const { return each < most_relative_drift * scale ? each / scale : 0; }

void Drift::update(const Gaps& gaps, PartSet accepted) {
  *this = {norm / 2, each / 2, gaps.is_exact ? 0 : gaps.scale};
  for (std::size_t i = 0; i < gaps.parts.size(); ++i) {
    if ((accepted >> i & 1) == 0) continue;
    const Gap& gap = gaps.parts[i];
    norm = std::max(norm, gap.best.norm);
    each = std::max(each, gap.best.norm / std::sqrt(gap.length));
  }
}

void Heritage::add(const Drift& drift, bool is_single, double length) {
  const double gain = drift.relative() != 0 ? growth : growth_of_noise;
  Heritage one{{}, drift.relative(), length};
  one.absolute.at(is_single ? 1 : 0) = {precision_of(is_single).roundoff * drift.scale, gain * drift.norm,
                                        gain * drift.each};
  add(one);
}

void Heritage::add(const Heritage& other) {
  for (std::size_t i = 0; i < absolute.size(); ++i) {
    Absolute& own = absolute.at(i);
    const Absolute& more = other.absolute.at(i);
    own = {std::max(own.roundoff, more.roundoff), std::max(own.norm, more.norm), std::max(own.each, more.each)};
  }
  relative = std::max(relative, other.relative);
  longest = std::max(longest, other.longest);
  may_add_up |= other.may_add_up;
}

double tolerance_for(const Gaps& gaps) {
  return has_plain_limit() ? options().tolerance : precision_of(gaps.is_single()).tolerance;
}

// One thread that adds term after term loses up to half a roundoff for each.
double summing_allowance(const Gaps& gaps, const Heritage& heritage) {
  constexpr double most = 0.1;
  return std::min(heritage.longest / gaps.length * precision_of(gaps.is_single()).roundoff, most);
}

PartSet beyond_rounding(const Gaps& gaps, const ResultsContext& context, Distance Gap::*which) {
  constexpr double few_elements = 4;
  const Heritage& heritage = context.heritage;
  const Precision& precision = precision_of(gaps.is_single());
  const double isolated = least_isolated(gaps, context.changed);
  // A sum of terms that cancel has the error of its largest partial sums.
  const double terms = heritage.may_add_up ? heritage.longest / gaps.length : 0;
  const double roundoffs = std::max(roundings, gaps.length <= few_elements ? terms * std::sqrt(terms) : terms);
  return parts_beyond(gaps, which, context.is_typed, [&](std::size_t part, double size) {
    const Gap& gap = gaps.parts[part];
    const bool is_isolated = (gap.*which).norm > isolated;
    double cancelled = 0;
    double inherited = 0;
    for (const bool is_single : {false, true}) {
      // Single precision is so coarse that a large input would excuse any fault in a small result. And under a lens
      // that may be the wrong one, the other precision's sizes mean nothing.
      if ((is_single && is_isolated) || (!context.is_typed && is_single != gaps.is_single())) continue;
      const Heritage::Absolute& inputs = heritage.absolute.at(is_single ? 1 : 0);
      cancelled += roundoffs * inputs.roundoff * std::sqrt(gap.length);
      inherited += std::max(inputs.norm, inputs.each * std::sqrt(gap.length));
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

PartSet beyond_rounding(const Gaps& gaps, const Drift& own, const RunsDrift* run, Distance Gap::*which) {
  return parts_beyond(gaps, which, true, [&](std::size_t /*part*/, double size) {
    if (has_plain_limit()) return 0.0;
    if (run == nullptr) return 2 * own.norm;
    const double relative = std::min(growth * run->relative, most_relative_drift) + growth_by_scalar * run->of_scalars;
    return growth * own.norm + relative * size + (gaps.is_single() ? 0 : growth * run->double_norm);
  });
}

}  // namespace cusleuth::divergence
