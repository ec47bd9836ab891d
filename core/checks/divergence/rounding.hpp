#pragma once

#include <array>
#include <map>

#include "core/checks/divergence/gaps.hpp"

// How much of a difference rounding can explain. docs/comparing.md gives the rules in words.
namespace cusleuth::divergence {

// A result that is off by this share gets a note, even if rounding can explain it.
constexpr double far_off = 1e-2;

// A difference that was taken for rounding.
struct Drift {
  double norm = 0;   // in the part with most
  double each = 0;   // the same for one element
  double scale = 0;  // of the array's values

  // Nothing for an array that is mostly noise, as a residual is: others inherit only its absolute error.
  [[nodiscard]] double relative() const;

  // It fades, so that one lucky estimate is not believed and an old one does not last.
  // Of the other parts, those that are `partly` accepted count by what was written there.
  void update(const Gaps& gaps, fingerprints::PartSet accepted, fingerprints::PartSet partly);
};

// What an operation's inputs pass on to its results.
struct Heritage {
  // From the inputs of one precision.
  struct Absolute {
    double roundoff = 0;  // of one element
    double norm = 0;
    double each = 0;
    double magnified_norm = 0;  // as an operation may make them
    double magnified_each = 0;
  };

  std::array<Absolute, 2> absolute{};  // double, then single
  double relative = 0;
  double longest = 0;  // in elements
  bool may_add_up = false;

  void add(const Drift& drift, bool is_single, double length);
  void add(const Heritage& other);
};

// What has been accepted anywhere in the run. It comes back through the host, in arrays and in scalars passed by value.
struct RunsDrift {
  double relative = 0;
  double of_scalars = 0;

  // Of doubles that are nothing but noise, by their count, which a message keeps on its way through the host.
  std::map<double, double> noise_norms;
};

struct ResultsContext {
  const Heritage& heritage;
  const RunsDrift& run;
  double earlier_norm;              // this result's drift at its last launch
  fingerprints::PartSet changed;    // in either run
  std::span<const double> changes;  // by part, in the recorded run; may be empty
  bool is_typed;
  double frozen_norm;  // the difference of an input that only one of the runs keeps changing
};

// Each gives the parts that differ by more. The second is for an input, which has no excuse without `run`.
fingerprints::PartSet beyond_rounding(const Gaps& gaps, const ResultsContext& context, Distance Gap::*which);
fingerprints::PartSet beyond_rounding(const Gaps& gaps, const Drift& own, const RunsDrift* run, Distance Gap::*which);

// The parts of an accepted result that this operation has put far off, by their own size or by what it changed in them.
// Only large values beside them can explain that. `before` are the gaps from before the operation.
fingerprints::PartSet swamped_parts(const Gaps& gaps, const Gaps& before, const ResultsContext& context);

// Whether the result is so small beside the inputs, in both runs, that it may be their rounding times some scalar.
bool may_be_magnified_noise(const Gaps& gaps, const ResultsContext& context);

// The relative error that the order of a sum can give.
double summing_allowance(const Gaps& gaps, const Heritage& heritage);

// Whether no rounding in values of that size could give the array's differences.
bool is_above_noise(const Gaps& gaps, double largest_scale);

double tolerance_for(const Gaps& gaps);

}  // namespace cusleuth::divergence
