#include "core/checks/divergence/judge.hpp"

#include <algorithm>
#include <cmath>

#include "core/checks/divergence/extent.hpp"

namespace cusleuth::divergence {

using fingerprints::Lens;
using fingerprints::PartSet;
using records::Sighting;

// What a result is judged by, besides its latest fingerprints.
struct Judge::Task {
  Occurrence at;
  const Heritage& heritage;
  const std::vector<Input>& inputs;
  PartSet changed = 0;
  std::optional<Sample> our_before{};
  std::optional<Sample> their_before{};
  double* earlier_norm = nullptr;  // for an array that has no past of its own
};

namespace {

bool has_moved(const Sample& known, const Sample& now) {
  return known.fingerprint == nullptr || changed_parts(now.shape, *known.fingerprint, *now.fingerprint) != 0;
}

PartSet changes_in(const Sighting& sighting) {
  return changed_parts(sighting.shape, *sighting.before, *sighting.after);
}

bool is_typed(const Likeness& likeness) {
  const auto is_known = [](const Sample& side) { return side.shape.content < fingerprints::Content::unknown_words; };
  return is_known(likeness.ours) || is_known(likeness.theirs);
}

Likeness& likeness_of(const ArrayUse& use, const Sighting& ours, const Sighting& theirs) {
  std::shared_ptr<Likeness>& likeness = use.array->likeness;
  if (likeness == nullptr || likeness->their_array != theirs.array || likeness->theirs.shape != theirs.shape)
    likeness = std::make_shared<Likeness>(Likeness{.their_array = theirs.array, .theirs = {theirs.shape, {}}});
  likeness->label = use.label;
  likeness->was_on_host = theirs.is_on_host;
  if (ours.has_new_baseline || theirs.has_new_baseline)
    likeness->has_same_baseline = ours.has_new_baseline && theirs.has_new_baseline;
  return *likeness;
}

// What a region finds out about where it runs differs between host and GPU on purpose. That is an integer of a region
// whose source asks, or a flag of one that has no arrays, as where a macro hides the question.
void unpair_answers(const Site& site, std::span<ArrayUse> uses, const records::Entry& ours,
                    const records::Entry& theirs) {
  const auto is_flag = [](const Sighting& each) {
    const fingerprints::Sums& value = each.after->parts.back().all;
    return value.digest == 0 || value.squares == 1 || value.digest == (fingerprints::hash_of_index(0) | 1);
  };
  const bool has_arrays = std::ranges::any_of(uses, [](const ArrayUse& use) {
    return use.array->shape.bytes > sizeof(Word) && !(use.mapping && use.mapping->device == every_device);
  });
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].theirs) continue;
    const Sighting& own = ours.sightings[i];
    const Sighting& other = theirs.sightings[*uses[i].theirs];
    const bool may_be_answer = own.is_on_host != other.is_on_host && own.shape.bytes <= sizeof(Word) &&
                               own.shape.content > fingerprints::Content::real4;
    if (may_be_answer && (site.asks_about_device || (!has_arrays && is_flag(own) && is_flag(other))))
      uses[i].theirs.reset();
  }
}

void leave_unsettled(Likeness& likeness, const Occurrence& at, const Sighting& ours, const Sighting& theirs) {
  constexpr std::size_t most_writers = 4;
  if (!likeness.unsettled) likeness.unsettled = Likeness::Unsettled{};
  Likeness::Unsettled& unsettled = *likeness.unsettled;
  std::vector<Occurrence>& writers = unsettled.writers;
  // A fingerprint that was not disturbed tells who writes the array.
  const Sighting* sure = !theirs.is_disturbed ? &theirs : !ours.is_disturbed ? &ours : nullptr;
  const PartSet changed = sure != nullptr ? changes_in(*sure) : changes_in(ours) | changes_in(theirs);
  const bool is_likeliest = changed != 0 && unsettled.changed == 0;
  if (is_likeliest && sure != nullptr) writers.clear();
  if (is_likeliest || (writers.size() < most_writers && (sure == nullptr || changed != 0 || writers.empty())))
    writers.insert(is_likeliest ? writers.begin() : writers.end(), at);
  unsettled.changed |= changed;
}

}  // namespace

void Judge::take_gaps(Likeness& likeness, const Gaps& gaps, PartSet accepted, PartSet partly) {
  likeness.drift.update(gaps, accepted, partly);
  likeness.is_single = gaps.is_single();
  likeness.length = gaps.length;
  likeness.largest_scale = std::max(likeness.largest_scale, likeness.drift.scale);
  if (!gaps.is_scalar()) largest_scale_ = std::max(largest_scale_, likeness.drift.scale);
}

void Judge::review_input(Likeness& likeness, const ArrayUse& use, const Sample& ours, const Sample& theirs) {
  const bool is_new = likeness.ours.fingerprint == nullptr || likeness.unsettled;
  const bool here = has_moved(likeness.ours, ours);
  const bool there = has_moved(likeness.theirs, theirs);
  const std::optional<Likeness::Unsettled> unsettled = std::exchange(likeness.unsettled, std::nullopt);
  if (!is_new && !here && !there) return;
  // A side that the host has written may have got the same values by chance: zeros, where the other has noise.
  const bool is_one_sided = !is_new && here != there;
  const bool lacks_transfer =
      is_one_sided && there && !use.array->is_on_host && !use.array->is_managed && !use.was_sent;
  bool is_frozen = false;
  std::optional<Gaps> chosen;
  PartSet differing = 0;
  for (const Lens lens : common_lenses(ours, theirs)) {
    Gaps gaps = gaps_between(ours, theirs, lens, likeness.has_same_baseline);
    const bool has_no_excuse = lacks_transfer || (is_one_sided && is_above_noise(gaps, largest_scale_));
    const PartSet beyond = beyond_rounding(gaps, likeness.drift, has_no_excuse ? nullptr : &run_, &Gap::plain);
    if (chosen && (differing == 0 || beyond != 0)) continue;
    is_frozen = has_no_excuse;
    chosen = std::move(gaps);
    differing = beyond;
  }
  if (!chosen) return;
  take_gaps(likeness, *chosen, ~differing);
  if (likeness.differs) likeness.differs->harmless_launches = 0;
  using enum Input::Cause;
  const bool is_news = (differing & likeness.has_agreed) != 0 || is_one_sided;
  if (differing == 0) {
    likeness.differs.reset();
  } else if (unsettled && unsettled->changed != 0 && !use.was_sent) {
    note_doubt(likeness, unsettled->writers.front());
    likeness.differs = {use.label, use.mapping, earlier, unsettled->writers.front()};
  } else if (!likeness.differs || (is_news && likeness.differs->cause >= earlier)) {
    const Input::Cause moved = use.was_sent || here == there ? sent : there ? not_sent : only_here;
    likeness.differs = {use.label, use.mapping, is_news ? moved : from_start, likeness.last_seen};
  }
  likeness.has_agreed |= ~differing;
  if (!likeness.differs) return;
  likeness.differs->is_scalar = !use.mapping && chosen->is_scalar() && ours.shape.bytes <= 2 * sizeof(double);
  if (likeness.differs->is_scalar) likeness.differs->values = values_in(ours, theirs);
  likeness.differs->frozen_norm = 0;
  for (std::size_t i = 0; is_frozen && i < chosen->parts.size(); ++i) {
    if ((differing >> i & 1) != 0)
      likeness.differs->frozen_norm = std::max(likeness.differs->frozen_norm, chosen->parts[i].plain.norm);
  }
}

void Judge::accept(Likeness& likeness, const Task& task, const Gaps& gaps, PartSet unlike, PartSet beyond) {
  constexpr std::size_t most_lengths = 1024;
  constexpr double farther = 1e3;
  take_gaps(likeness, gaps, ~unlike, ~beyond);
  const Drift& drift = likeness.drift;
  ++tally_.results;
  if (task.earlier_norm != nullptr) *task.earlier_norm = std::max(*task.earlier_norm / 2, drift.norm);
  PartSet rounded = 0;
  double recorded = 0;
  for (std::size_t i = 0; i < gaps.parts.size(); ++i) {
    if (!gaps.parts[i].best.has_other_bits || (beyond >> i & 1) != 0) continue;
    rounded |= PartSet{1} << i;
    recorded += gaps.parts[i].best.size;
  }
  if (rounded == 0) return;
  ++tally_.rounded;
  last_rounded_ = tally_.operations;
  run_.relative = std::max(run_.relative, drift.relative());
  if (run_.noise_norms.size() > most_lengths) run_.noise_norms.clear();
  if (!gaps.is_single() && !gaps.is_scalar() && drift.relative() == 0 && !is_above_noise(gaps, largest_scale_))
    run_.noise_norms[gaps.length] = std::max(run_.noise_norms[gaps.length], drift.norm);
  if (gaps.is_scalar()) {
    const double relative = gaps.parts[0].best.norm / gaps.parts[0].best.size;
    scalars_drifts_[task.at.site] =
        relative <= 2 * summing_allowance(gaps, task.heritage) ? relative : drift.relative();
    run_.of_scalars =
        std::ranges::max_element(scalars_drifts_, {}, [](const auto& each) { return each.second; })->second;
  }
  // Doubles that are tiny beside the run's other values are surely noise. Floats leave no such margin, unless the other
  // side has exact zeros.
  const bool is_surely_noise = !gaps.is_single() || (recorded == 0 && !is_above_noise(gaps, largest_scale_));
  const double least_news = is_surely_noise ? tolerance_for(gaps) * largest_scale_ : 0;
  if (drift.each <= std::max({far_off * likeness.largest_scale, least_news, next_far_drift_})) return;
  next_far_drift_ = farther * drift.each;
  note_drift(likeness, task, gaps, rounded);
  far_drift_->inputs = task.inputs;
}

void Judge::note_drift(const Likeness& likeness, const Task& task, const Gaps& gaps, PartSet parts) {
  far_drift_ = {task.at, {}, likeness.label, likeness.ours, likeness.theirs, gaps, parts};
  far_drift_->was_on_host = likeness.was_on_host;
  far_drift_->is_gradual = true;
}

// Under an unknown type, a result differs only if it does so under each lens.
std::optional<Difference> Judge::review_result(Likeness& likeness, const Task& task) {
  double frozen_norm = 0;
  for (const Input& input : task.inputs) frozen_norm = std::max(frozen_norm, input.frozen_norm);
  std::optional<Difference> difference;
  const std::vector<Lens> lenses = common_lenses(likeness.ours, likeness.theirs);
  for (const Lens lens : lenses) {
    Gaps gaps = gaps_between(likeness.ours, likeness.theirs, lens, likeness.has_same_baseline);
    std::optional<Gaps> before;
    if (task.our_before && std::ranges::any_of(gaps.parts, [](const Gap& gap) { return gap.plain.has_other_bits; })) {
      before = gaps_between(*task.our_before, *task.their_before, lens, false);
      count_new_differences(gaps, *before);
    }
    std::vector<double> changes;
    for (std::uint32_t i = 0; task.their_before && i < gaps.parts.size(); ++i)
      changes.push_back(change_in(*task.their_before, likeness.theirs, lens, i));
    const double earlier_norm = std::max(likeness.drift.norm, task.earlier_norm != nullptr ? *task.earlier_norm : 0);
    const ResultsContext context{task.heritage,      run_,       earlier_norm, task.changed, changes,
                                 is_typed(likeness), frozen_norm};
    PartSet beyond = beyond_rounding(gaps, context, &Gap::best);
    PartSet noted =
        (beyond & task.changed) != 0 && frozen_norm == 0 && may_be_magnified_noise(gaps, context) ? beyond : 0;
    beyond &= ~noted;
    PartSet clean = likeness.has_agreed;
    for (std::size_t i = 0; i < gaps.parts.size(); ++i) clean |= gaps.parts[i].has_no_garbage ? PartSet{1} << i : 0;
    if (const PartSet wrong = beyond & clean & task.changed) {
      if (!difference)
        difference = {task.at, {}, likeness.label, likeness.ours, likeness.theirs, gaps, wrong, task.inputs};
      difference->was_on_host = likeness.was_on_host;
      continue;
    }
    const PartSet unlike = beyond_rounding(gaps, context, &Gap::plain) & ~noted;
    if (before && lenses.size() == 1) noted |= swamped_parts(gaps, *before, context) & ~beyond;
    likeness.has_agreed |= ~unlike;
    likeness.has_been_written = true;
    if ((beyond & task.changed) != 0) {
      note_doubt(likeness, task.at);
      if (!likeness.differs) likeness.differs = {likeness.label, std::nullopt, Input::Cause::earlier, task.at};
      if (likeness.differs->cause == Input::Cause::from_start) {
        likeness.differs = {likeness.label, likeness.differs->mapping, Input::Cause::earlier, task.at};
        likeness.differs->was_unlike_at_first = true;
      }
    } else if (unlike == 0 || (likeness.differs && likeness.differs->cause >= Input::Cause::earlier)) {
      likeness.differs.reset();
    }
    accept(likeness, task, gaps, unlike, beyond);
    if (noted != 0 && noted_sites_.insert(task.at.site).second && !far_drift_) note_drift(likeness, task, gaps, noted);
    return std::nullopt;
  }
  // The comparison goes on if the finding is suppressed.
  if (difference) likeness.differs = {likeness.label, std::nullopt, Input::Cause::earlier, task.at};
  if (difference) ++tally_.results;
  return difference;
}

std::optional<Difference> Judge::operation(const Occurrence& at, std::span<ArrayUse> uses, const records::Entry& ours,
                                           const records::Entry& theirs) {
  constexpr std::size_t most_unsettled = 1 << 12;
  last_operations_[at.site] = ++tally_.operations;
  unpair_answers(*at.site, uses, ours, theirs);
  Heritage heritage{.may_add_up = at.site->may_add_up};
  std::vector<Input> inputs;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].theirs) continue;
    const Sighting& own = ours.sightings[i];
    const Sighting& other = theirs.sightings[*uses[i].theirs];
    Likeness& likeness = likeness_of(uses[i], own, other);
    const Sample before{own.shape, own.before};
    const Sample their_before{other.shape, other.before};
    if (!own.is_disturbed && !other.is_disturbed) {
      review_input(likeness, uses[i], before, their_before);
    } else if (const std::vector<Lens> lenses = common_lenses(before, their_before);
               likeness.length == 0 && !lenses.empty()) {
      take_gaps(likeness, gaps_between(before, their_before, lenses.front(), false), 0);
    }
    heritage.add(likeness.drift, likeness.is_single, likeness.length);
    if (likeness.differs) inputs.emplace_back(*likeness.differs).is_result = (changes_in(own) | changes_in(other)) != 0;
  }
  std::ranges::stable_sort(inputs, {}, [](const Input& input) { return std::pair(input.is_weak(), input.cause); });

  std::optional<Difference> first;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].theirs) continue;
    const Sighting& own = ours.sightings[i];
    const Sighting& other = theirs.sightings[*uses[i].theirs];
    Likeness& likeness = *uses[i].array->likeness;
    likeness.ours = {own.shape, own.after};
    likeness.theirs = {other.shape, other.after};
    likeness.is_ours_sure = !own.is_disturbed;
    likeness.is_theirs_sure = !other.is_disturbed;
    likeness.last_seen = at;
    const PartSet changed = changes_in(own) | changes_in(other);
    if (own.is_disturbed || other.is_disturbed) {
      if (!uses[i].may_write && !likeness.unsettled) continue;
      leave_unsettled(likeness, at, own, other);
      likeness.unsettled->heritage.add(heritage);
      if (likeness.unsettled->inputs.empty()) likeness.unsettled->inputs = inputs;
      unsettled_[other.array] = uses[i].array->likeness;
      if (unsettled_.size() > most_unsettled) give_up(*unsettled_.extract(unsettled_.begin()).mapped());
    } else if (changed != 0) {
      double* earlier_norm = likeness.has_been_written ? nullptr : &earlier_norms_[{at.site, i}];
      auto difference = review_result(likeness, {at, heritage, inputs, changed, Sample{own.shape, own.before},
                                                 Sample{other.shape, other.before}, earlier_norm});
      // A scalar is more often computed from an array than the other way round.
      if (difference && first && first->gaps.is_scalar() && !difference->gaps.is_scalar()) {
        difference->other_results = std::move(first->other_results);
        std::swap(first, difference);
      }
      if (difference && first && difference->label != first->label) first->other_results.push_back(difference->label);
      if (!first) first = std::move(difference);
    } else if (likeness.differs && !likeness.differs->is_weak()) {
      ++likeness.differs->harmless_launches;
    }
  }
  return first;
}

std::optional<Difference> Judge::settle(Likeness& likeness) {
  if (!likeness.unsettled || !likeness.is_ours_sure || !likeness.is_theirs_sure) return std::nullopt;
  const Likeness::Unsettled unsettled = *std::exchange(likeness.unsettled, std::nullopt);
  unsettled_.erase(likeness.their_array);
  if (unsettled.changed == 0) return std::nullopt;
  auto difference =
      review_result(likeness, {unsettled.writers.front(), unsettled.heritage, unsettled.inputs, unsettled.changed});
  if (difference) difference->beside.assign(unsettled.writers.begin() + 1, unsettled.writers.end());
  return difference;
}

std::optional<Difference> Judge::our_settling(std::span<ArrayUse> uses, const records::Entry& ours) {
  for (std::size_t i = 0; i < uses.size(); ++i) {
    Likeness* likeness = uses[i].array->likeness.get();
    const Sighting& own = ours.sightings[i];
    if (likeness == nullptr || !likeness->unsettled || own.is_disturbed) continue;
    likeness->unsettled->changed |= changes_in(own);
    likeness->ours = {own.shape, own.after};
    likeness->is_ours_sure = true;
    if (auto difference = settle(*likeness)) return difference;
  }
  return std::nullopt;
}

std::optional<Difference> Judge::their_settling(const records::Entry& theirs) {
  for (const Sighting& other : theirs.sightings) {
    const auto known = unsettled_.find(other.array);
    const std::shared_ptr<Likeness> likeness = known != unsettled_.end() ? known->second : nullptr;
    if (likeness == nullptr || !likeness->unsettled || other.is_disturbed || other.shape != likeness->theirs.shape)
      continue;
    likeness->unsettled->changed |= changes_in(other);
    likeness->theirs = {other.shape, other.after};
    likeness->is_theirs_sure = true;
    if (auto difference = settle(*likeness)) return difference;
  }
  return std::nullopt;
}

void Judge::note_doubt(const Likeness& likeness, const Occurrence& at) {
  if (tally_.in_doubt++ == 0) first_doubt_ = {likeness.label, std::nullopt, Input::Cause::earlier, at};
}

// Disturbed fingerprints that are equal all the same leave no doubt.
void Judge::give_up(Likeness& likeness) {
  const std::optional<Likeness::Unsettled> unsettled = std::exchange(likeness.unsettled, std::nullopt);
  if (!unsettled || unsettled->changed == 0) return;
  const auto is_equal = [&](Lens lens) {
    const auto digest = [](const fingerprints::Part& part) { return part.all.digest; };
    return std::ranges::equal(likeness.ours.parts(lens), likeness.theirs.parts(lens), {}, digest, digest);
  };
  if (std::ranges::none_of(likeness.ours.shape.lenses(), is_equal)) note_doubt(likeness, unsettled->writers.front());
}

std::optional<Input> Judge::close() {
  for (const auto& [array, known] : unsettled_) give_up(*known);
  return first_doubt_;
}

bool Judge::has_rounded_since(const Site& site) const {
  const auto last = last_operations_.find(&site);
  return last != last_operations_.end() && last->second <= last_rounded_;
}

}  // namespace cusleuth::divergence
