#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/checks/divergence/sites.hpp"
#include "core/state/open_construct.hpp"

// Which arrays an operation can read or write.
namespace cusleuth::divergence {

struct Reached {
  Run run;  // where its values lie
  std::shared_ptr<const Label> label{};
  std::optional<Region> mapping{};
  bool is_on_host = false;
  bool may_write = true;
  bool is_lasting = true;  // or else it is mapped only for this operation
  bool is_mixed = false;   // pointers of several types lead into it
};

using Reach = std::vector<Reached>;

// A word among a kernel's arguments.
struct Pointer {
  std::uintptr_t value = 0;
  std::string_view type;  // as its signature has it; empty inside a structure, and without a signature
  int slot = 0;
  int position = 0;  // among a single kernel's arguments, from 1
};

class Reaches {
 public:
  explicit Reaches(Sites& sites) : sites_(sites) {}

  // By the host's addresses. A construct that is launched on a GPU needs the second call too.
  Reach of_construct(const Operation& construct, Site& site, const OffloadDevice& device);
  void move_to_device(Reach& reach, const OpenConstruct& construct) const;

  Reach of_launch(const Operation& launch, Site& site);
  Reach of_call(const Operation& call, Site& site);

  // The kernels' pointers of a launch, and those of a graph's instance once it has been noted.
  [[nodiscard]] std::vector<Pointer> pointers_of(const Operation& launch) const;
  void note_instance(Word instance, Word graph);
  void forget_instance(Word instance) { instances_.erase(instance); }

  // Those of declare directives, which no clause names.
  [[nodiscard]] bool has_located_declared(int device) const { return declared_copies_.contains(device); }
  void note_declared(int device, std::map<std::uintptr_t, std::uintptr_t> copies);

 private:
  void add_components(Reach& reach, Site& site, int device);

  Sites& sites_;
  std::map<Word, std::vector<Pointer>> instances_;
  std::map<int, std::map<std::uintptr_t, std::uintptr_t>> declared_copies_;
  std::optional<std::vector<Region>> declared_;
};

std::vector<Region> declared_variables();

// The allocation, the mapped array or the pool's piece around a kernel's pointer.
std::optional<Region> array_around(std::uintptr_t address);

}  // namespace cusleuth::divergence
