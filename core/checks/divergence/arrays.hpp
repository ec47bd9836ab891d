#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/checks/divergence/reach.hpp"
#include "core/state/fingerprints/baseline_memory.hpp"
#include "core/state/fingerprints/on_device.hpp"
#include "core/state/fingerprints/on_host.hpp"

// Follows arrays from one operation to the next, and has their fingerprints taken.
namespace cusleuth::divergence {

struct Likeness;

// An array's values from before the work on it: see fingerprints::Part.
struct Baseline {
  std::shared_ptr<std::byte> copy;    // null once no part is open
  fingerprints::PartSet open = 0;     // the parts in which values other than zero may still be as they were
  std::vector<std::uint64_t> kept{};  // what the others had kept when they were closed
  int quiet_looks = 0;                // negative once the array has changed
};

struct Array {
  std::uint32_t number = 0;
  Run run;
  fingerprints::Shape shape;
  bool is_on_host = false;
  bool is_managed = false;
  std::uint64_t buffer = 0;  // the driver's id for its block
  bool is_sequel = false;    // in its group
  std::shared_ptr<const Label> label{};

  // As of the latest operation that was queued.
  std::optional<std::uint64_t> known_in{};  // the epoch, unless something else may have written it since
  bool was_sent = false;                    // by a copy, since then
  bool is_unsettled = false;                // its latest fingerprint may be disturbed
  bool has_had_baseline = false;
  std::shared_ptr<Baseline> baseline{};
  fingerprints::HostReader reader{};

  // As of the latest whose fingerprints have arrived.
  fingerprints::Shared last{};
  std::shared_ptr<Likeness> likeness{};
};

// A fingerprint that has been asked for.
struct Look {
  fingerprints::Request request;
  std::shared_ptr<Baseline> baseline{};
  std::shared_ptr<std::byte> baseline_copy{};  // kept until the device has read it
  std::shared_ptr<fingerprints::Order> order{};
  std::size_t index = 0;
  std::optional<fingerprints::Fingerprint> taken{};
};

// One array in one operation.
struct ArrayUse {
  std::shared_ptr<Array> array;
  std::shared_ptr<const Label> label;
  std::optional<Region> mapping{};
  bool may_write = true;
  bool was_sent = false;
  bool is_disturbed = false;
  bool has_new_baseline = false;
  bool is_released = false;             // since then, so later work at its address does not disturb it
  std::optional<std::size_t> theirs{};  // its place in the other run's entry
  std::optional<Look> before{};         // none if nothing can have written it since its last
  std::optional<Look> after{};
};

class Arrays {
 public:
  // Leaves out those that cannot be read.
  std::vector<ArrayUse> uses_of(const Reach& reach);

  // These ask for fingerprints, and take those on the host at once. `renews_baseline` follows the other run.
  void look_before(ArrayUse& use, bool renews_baseline, const std::shared_ptr<OwnKernel>& kernel);
  static void look_after(ArrayUse& use);

  // Once its looks have arrived, in the program's order. Those that never will count as disturbed.
  static records::Sighting sighting_of(ArrayUse& use);

  // What happens between operations.
  void note_copy_to(const Run& run);
  void note_unknown_write() { ++epoch_; }
  void forget(const Run& run);

  // Whether a second look at it would show what the operations have left there.
  [[nodiscard]] bool can_settle(const Array& array) const { return array.is_unsettled && array.known_in == epoch_; }

 private:
  // What follows the same bytes: one array, or one for each kind of a structure's members.
  using Group = std::vector<std::shared_ptr<Array>>;

  void add_uses(std::vector<ArrayUse>& uses, const Reached& reached);

  std::map<std::uintptr_t, Group> by_end_;  // they share no byte
  fingerprints::BaselineMemory memory_;
  std::uint32_t made_ = 0;
  std::uint64_t epoch_ = 0;
};

// Whether the driver still has the block, for the current device.
bool is_still_there(const Array& array);

}  // namespace cusleuth::divergence
