#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "core/operation/operation.hpp"
#include "core/state/records/record.hpp"
#include "core/symbols/variables/search.hpp"

// What the program calls its operations and their arrays. Looking that up is slow, so it is done once.
namespace cusleuth::divergence {

struct Label {
  std::string name;  // may be empty
  fingerprints::Content content = fingerprints::Content::unknown_words;
  std::uint64_t element_bytes = 0;  // 0 if not known
  std::optional<variables::Variable> variable{};
  std::optional<std::uint64_t> offset{};       // of the array's first byte in the variable
  std::vector<fingerprints::Shape> members{};  // of a structure: see shapes_of_members
};

// A compute construct, a kernel, a graph or a library's function.
struct Site {
  // The arrays that one clause or argument has been.
  struct Slot {
    std::shared_ptr<const Label> usual;  // by the name that the slot has here, for any array
    std::map<std::pair<std::uintptr_t, std::uint64_t>, std::shared_ptr<const Label>> labels;
  };

  records::Place place;
  std::uint32_t number = 0;
  std::string reduced;             // the variables of its reduction clauses, with commas between them
  bool may_add_up = true;          // false if its source shows no sum that threads share
  bool asks_about_device = false;  // such as for its number of threads
  std::uint64_t launches = 0;
  std::map<int, Slot> slots;
};

// One launch of a site.
struct Occurrence {
  const Site* site = nullptr;
  std::uint64_t launch = 0;  // from 1
  StackId stack = StackId::none;
  const Function* function = nullptr;
};

class Sites {
 public:
  // Null past the record's limit. A site lives as long as this object.
  Site* of(const Operation& operation);
  [[nodiscard]] const std::vector<std::unique_ptr<Site>>& all() const { return all_; }

  // `origin` is the allocation's or the mapping's, or none for an array that lasts only for this operation.
  std::shared_ptr<const Label> label(Site& site, int slot, const Run& array, StackId origin);

  // The searches for one operation's labels share their view of the stack, and their time.
  void end_search();

 private:
  std::vector<std::unique_ptr<Site>> all_;
  std::map<std::uintptr_t, Site*> by_key_;
  std::map<std::tuple<std::uintptr_t, std::uint64_t, StackId>, std::shared_ptr<const Label>> owners_;
  std::unique_ptr<variables::Search> search_;
};

}  // namespace cusleuth::divergence
