#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/checks/divergence/judge.hpp"
#include "core/checks/divergence/reference.hpp"
#include "core/report/reporter.hpp"

namespace cusleuth::divergence {

// This run against a record, up to the first difference. An operation is matched when it is queued, and judged when its
// fingerprints have arrived.
class Comparison {
 public:
  // Null, after a note, if the record cannot be used.
  static std::unique_ptr<Comparison> start(bool is_main_thread);

  Comparison(std::string path, std::unique_ptr<records::Decoder> decoder);

  // One of the two, or neither once the runs have parted.
  struct Counterpart {
    std::optional<Reference::Match> match;
    std::optional<Parting> parting;
  };
  Counterpart match(const Occurrence& at, std::span<ArrayUse> uses);

  void judge_operation(const Occurrence& at, std::span<ArrayUse> uses, const records::Entry& ours,
                       const Counterpart& theirs);
  void judge_settling(std::span<ArrayUse> uses, const records::Entry& ours);
  void finish();

  // The runs may then seem to part where they do not.
  void note_unseen_kernels() { has_unseen_kernels_ = true; }

  [[nodiscard]] bool is_over() const { return is_over_; }
  [[nodiscard]] bool has_parted() const { return has_parted_; }
  [[nodiscard]] std::string summary() const;

  // For --on-error, which must wait until no lock is held.
  std::optional<Reported> take_finding() { return std::exchange(finding_, std::nullopt); }

 private:
  void conclude(const std::optional<Difference>& difference);
  void conclude(const Parting& parting);
  void report_finding(const std::function<Finding()>& explain);

  std::string path_;
  std::string their_program_;
  Reference reference_;
  Judge judge_;
  std::optional<Occurrence> last_;
  std::optional<Reported> finding_;
  bool has_parted_ = false;
  bool is_over_ = false;
  bool has_unseen_kernels_ = false;
  bool has_told_of_size_ = false;
};

}  // namespace cusleuth::divergence
