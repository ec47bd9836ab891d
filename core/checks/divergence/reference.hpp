#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>

#include "core/checks/divergence/arrays.hpp"
#include "core/state/records/format.hpp"

// Finds the recorded operation that each of this run's stands for, and its arrays.
namespace cusleuth::divergence {

// Where the two runs stop doing the same work.
struct Parting {
  std::optional<Occurrence> ours;        // none if this run has ended
  std::optional<records::Place> theirs;  // none if the record has
  const Site* their_site = nullptr;      // if this run has been there too
  std::uint64_t their_launches = 0;
  records::Decoder::Stop stop = records::Decoder::Stop::none;
  std::uint64_t offset = 0;  // in the file
  std::string other_size{};  // such as "u has 800 bytes here, and had 400"
};

class Reference {
 public:
  explicit Reference(std::unique_ptr<records::Decoder> decoder) : decoder_(std::move(decoder)) {}

  struct Match {
    records::Entry entry;
    std::vector<records::Entry> settlings{};  // those that follow it
    std::string other_size{};
  };

  // Takes the next recorded operation, and pairs its arrays with these. Nothing if it is other work.
  std::optional<Match> take(const Site& site, std::span<ArrayUse> uses);

  // For that case, and for the run's end. Nothing if the record ends there too.
  std::optional<Parting> parting(const std::optional<Occurrence>& ours);

 private:
  const std::optional<records::Entry>& upcoming();

  std::unique_ptr<records::Decoder> decoder_;
  std::optional<records::Entry> upcoming_;
  std::map<std::uint32_t, const Site*> sites_;  // by recorded place
  std::map<const Site*, std::uint32_t> places_;
  std::string other_size_;
};

}  // namespace cusleuth::divergence
