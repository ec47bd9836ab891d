#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/checks/divergence/arrays.hpp"
#include "core/checks/divergence/rounding.hpp"

// Holds each operation's fingerprints against the recorded ones, in the program's order.
namespace cusleuth::divergence {

// An array that differed before an operation.
struct Input {
  enum class Cause : std::uint8_t {
    not_sent,   // only the recorded run has changed it since the last operation
    only_here,  // only this run has
    sent,       // both have, or this run has sent the same values again
    earlier,    // an earlier operation has left it so, perhaps only in elements that nothing has set
    from_start,
  };

  std::shared_ptr<const Label> label;
  std::optional<Region> mapping;
  Cause cause = Cause::from_start;
  std::optional<Occurrence> since{};  // the last operation before it was changed, or that earlier one
  bool is_result = false;
  double frozen_norm = 0;            // its difference, if only one run changed it the last time
  int harmless_launches = 0;         // that could reach it so, and whose results agreed
  bool was_unlike_at_first = false;  // before that earlier operation too
  bool is_scalar = false;            // and mapped for this operation alone
  std::string values{};              // of such a one, in words

  // A pure output may hold anything before the operation, and an array that is reached may never be read.
  [[nodiscard]] bool is_weak() const { return harmless_launches > 16 || (is_result && cause == Cause::from_start); }
};

// A result that differs.
struct Difference {
  Occurrence at;
  std::vector<Occurrence> beside{};  // operations that may have written it at the same time
  std::shared_ptr<const Label> label;
  Sample ours;
  Sample theirs;
  Gaps gaps;
  fingerprints::PartSet parts = 0;
  std::vector<Input> inputs{};  // the likeliest cause first
  std::vector<std::shared_ptr<const Label>> other_results{};
  bool was_on_host = false;  // in the recorded run
  bool is_gradual = false;   // no step on the way was more than rounding can explain
};

// What is known of one array in both runs.
struct Likeness {
  // The operations whose results have not been judged, since other work disturbed the fingerprints.
  struct Unsettled {
    std::vector<Occurrence> writers{};  // the likeliest first
    Heritage heritage{};
    std::vector<Input> inputs{};
    fingerprints::PartSet changed = 0;
  };

  std::uint32_t their_array = 0;
  std::shared_ptr<const Label> label{};
  Sample ours{};
  Sample theirs{};
  bool is_ours_sure = false;
  bool is_theirs_sure = false;
  bool was_on_host = false;
  bool has_same_baseline = false;

  bool is_single = false;
  double length = 0;
  Drift drift{};
  double largest_scale = 0;
  fingerprints::PartSet has_agreed = 0;  // these parts hold no garbage
  bool has_been_written = false;
  std::optional<Occurrence> last_seen{};
  std::optional<Input> differs{};
  std::optional<Unsettled> unsettled{};
};

struct Tally {
  std::uint64_t operations = 0;
  std::uint64_t results = 0;
  std::uint64_t rounded = 0;   // of those, the ones whose bits differed
  std::uint64_t in_doubt = 0;  // results that could not be judged
};

class Judge {
 public:
  // Each gives the first result that differs. `ours` has a sighting for each use.
  std::optional<Difference> operation(const Occurrence& at, std::span<ArrayUse> uses, const records::Entry& ours,
                                      const records::Entry& theirs);
  std::optional<Difference> our_settling(std::span<ArrayUse> uses, const records::Entry& ours);
  std::optional<Difference> their_settling(const records::Entry& theirs);

  // A result that rounding has taken far from the recorded one. The next must differ by much more.
  std::optional<Difference> take_far_drift() { return std::exchange(far_drift_, std::nullopt); }

  // At the run's end. Gives the first result that could not be judged.
  std::optional<Input> close();

  // Whether a result has differed by rounding since the site's latest launch began.
  [[nodiscard]] bool has_rounded_since(const Site& site) const;

  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  struct Task;

  void review_input(Likeness& likeness, const ArrayUse& use, const Sample& ours, const Sample& theirs);
  void take_gaps(Likeness& likeness, const Gaps& gaps, fingerprints::PartSet accepted,
                 fingerprints::PartSet partly = 0);
  std::optional<Difference> review_result(Likeness& likeness, const Task& task);
  void accept(Likeness& likeness, const Task& task, const Gaps& gaps, fingerprints::PartSet unlike,
              fingerprints::PartSet beyond);
  void note_drift(const Likeness& likeness, const Task& task, const Gaps& gaps, fingerprints::PartSet parts);
  void give_up(Likeness& likeness);
  void note_doubt(const Likeness& likeness, const Occurrence& at);
  std::optional<Difference> settle(Likeness& likeness);

  RunsDrift run_;
  double largest_scale_ = 0;                                             // of any array
  std::map<std::pair<const Site*, std::size_t>, double> earlier_norms_;  // for arrays that each launch maps anew
  std::map<const Site*, double> scalars_drifts_;
  std::map<const Site*, std::uint64_t> last_operations_;
  std::uint64_t last_rounded_ = 0;
  std::map<std::uint32_t, std::shared_ptr<Likeness>> unsettled_;  // by the recorded run's array
  std::optional<Input> first_doubt_;
  std::optional<Difference> far_drift_;
  double next_far_drift_ = 0;
  std::set<const Site*> noted_sites_;  // for a result that is small beside other values
  Tally tally_;
};

}  // namespace cusleuth::divergence
