#include "core/checks/divergence/comparison.hpp"

#include <fmt/format.h>

#include "core/base/options/current.hpp"
#include "core/checks/divergence/finding.hpp"
#include "core/checks/divergence/recorder.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/state/records/files.hpp"
#include "core/state/records/turns.hpp"

namespace cusleuth::divergence {
namespace {

using Stop = records::Decoder::Stop;

bool has_several_threads(const std::string& path) {
  const std::unique_ptr<records::Decoder> decoder = records::open_record(path);
  while (const std::optional<records::Entry> entry = decoder->next()) {
    if (entry->kind == records::Entry::Kind::threads) return true;
  }
  return false;
}

std::string objection_to(const std::string& path, bool is_main_thread) {
  if (std::string objection = records::objection_to_reading(path); !objection.empty()) return objection;
  const records::Heading theirs = records::open_record(path)->heading();
  const records::Heading ours = own_heading();
  if (theirs.rank != ours.rank || theirs.ranks != ours.ranks) {
    return fmt::format("{} is from rank {} of {}, and this is rank {} of {}", path, theirs.rank, theirs.ranks,
                       ours.rank, ours.ranks);
  }
  // Chance decides which of several workers comes first.
  if (!is_main_thread && has_several_threads(path)) return path + " is from several threads, whose order is not fixed";
  return "";
}

// A log that lacks a comparison must not pass for a clean one.
void tell_of_no_comparison(const std::string& words) {
  run_cold([&] { tell("--against: " + words); });
  note_incomplete_log("--against could not use its record");
}

}  // namespace

std::unique_ptr<Comparison> Comparison::start(bool is_main_thread) {
  const std::string path = records::take_turn(records::path_for(options().against));
  const std::string objection = objection_to(path, is_main_thread);
  if (objection.empty()) return std::make_unique<Comparison>(path, records::open_record(path));
  tell_of_no_comparison("nothing is compared: " + objection);
  return nullptr;
}

Comparison::Comparison(std::string path, std::unique_ptr<records::Decoder> decoder)
    : path_(std::move(path)), their_program_(decoder->heading().program), reference_(std::move(decoder)) {}

Comparison::Counterpart Comparison::match(const Occurrence& at, std::span<ArrayUse> uses) {
  if (has_parted_) return {};
  Counterpart theirs{reference_.take(*at.site, uses), std::nullopt};
  has_parted_ = !theirs.match;
  if (has_parted_) theirs.parting = reference_.parting(at);
  return theirs;
}

void Comparison::judge_operation(const Occurrence& at, std::span<ArrayUse> uses, const records::Entry& ours,
                                 const Counterpart& theirs) {
  if (is_over_) return;
  if (theirs.parting) conclude(*theirs.parting);
  if (!theirs.match) return;
  if (!theirs.match->other_size.empty() && !std::exchange(has_told_of_size_, true)) {
    run_cold([&] {
      tell(fmt::format("note: --against: {}, so it is not compared at {}", theirs.match->other_size, where(at.stack)));
    });
  }
  conclude(judge_.operation(at, uses, ours, theirs.match->entry));
  for (const records::Entry& settling : theirs.match->settlings) {
    if (!is_over_) conclude(judge_.their_settling(settling));
  }
  last_ = at;
}

void Comparison::judge_settling(std::span<ArrayUse> uses, const records::Entry& ours) {
  if (!is_over_) conclude(judge_.our_settling(uses, ours));
}

void Comparison::finish() {
  if (const std::optional<Input> doubt = is_over_ ? std::nullopt : judge_.close()) {
    const std::string name = doubt->label->name.empty() ? "an array" : doubt->label->name;
    run_cold([&] {
      tell(fmt::format(
          "note: --against: {} could not be judged, since elements that nothing has set, or other work at the same "
          "time, may explain a difference. The first is {} after {} at {}",
          counted(judge_.tally().in_doubt, "result"), name, launch_named(doubt->since.value()),
          where(doubt->since.value().stack)));
    });
  }
  // A run that has had an error may well end early.
  if (const auto parting = has_parted_ || has_errors() ? std::nullopt : reference_.parting(std::nullopt))
    conclude(*parting);
}

void Comparison::report_finding(const std::function<Finding()>& explain) {
  run_cold([&] {
    // One that is suppressed comes back as a note.
    finding_ = report(explain());
    is_over_ |= finding_->severity != Severity::note;
    has_parted_ |= is_over_;
  });
}

void Comparison::conclude(const std::optional<Difference>& difference) {
  const std::optional<Difference> drift = judge_.take_far_drift();
  if (difference || drift) report_finding([&] { return finding_for(difference ? *difference : *drift, path_); });
}

void Comparison::conclude(const Parting& parting) {
  is_over_ = has_parted_ = true;
  const std::string compared = counted(judge_.tally().operations, "operation");
  if (!parting.theirs && parting.stop == Stop::cut) {
    return run_cold([&] {
      tell(fmt::format(
          "note: --against: {} ends after {}, whose results agreed. Its run was killed, or the file was cut; "
          "the rest is not compared",
          path_, compared));
    });
  }
  if (!parting.theirs && parting.stop == Stop::damaged) {
    return tell_of_no_comparison(
        fmt::format("{} is damaged near byte {}, after {} whose results agreed; the rest is not compared", path_,
                    parting.offset, compared));
  }
  if (has_unseen_kernels_)
    return tell_of_no_comparison(fmt::format("without the kernels, nothing is compared after {}", compared));
  // Such a process may be one that the recorded program starts.
  if (!last_ && their_program_ != own_heading().program && parting.other_size.empty()) {
    return tell_of_no_comparison(fmt::format("nothing is compared: {} is from {}, which began with other work than {}",
                                             path_, their_program_, own_heading().program));
  }
  // One of the runs goes round a loop again.
  const auto goes_round = [&](const Site* site, std::uint64_t launches) {
    return site != nullptr && launches >= 2 && judge_.has_rounded_since(*site);
  };
  const bool may_be_rounding =
      parting.other_size.empty() &&
      ((parting.ours && goes_round(parting.ours->site, parting.ours->launch - 1)) ||
       (parting.their_site != nullptr && goes_round(parting.their_site, parting.their_launches)));
  report_finding([&] { return finding_for(parting, last_, may_be_rounding, path_); });
}

std::string Comparison::summary() const {
  const Tally& tally = judge_.tally();
  return fmt::format("compared {} of {} with {}: {} differed by rounding, and {} could not be judged",
                     counted(tally.results, "result"), counted(tally.operations, "operation"), path_, tally.rounded,
                     tally.in_doubt);
}

}  // namespace cusleuth::divergence
