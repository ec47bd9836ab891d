#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/base/lock.hpp"
#include "core/operation/footprint.hpp"
#include "core/rewriter/layout.hpp"

namespace cusleuth::twins {

// Where one launch of a twin leaves its strays and its ranges.
struct Slot {
  Run device;  // the records' header, the records, and then the ranges
  std::uintptr_t ranges = 0;
  ptx::RangeRows rows{};
  std::uintptr_t sightings = 0;  // after the ranges, for an exact launch
  std::uintptr_t posts = 0;
  std::uint32_t size_class = 0;
  bool is_used = false;            // it is no longer all zeros
  std::uint32_t runs = 0;          // that have not been read yet. Only a graph's launches share a slot
  std::uint64_t first_number = 0;  // of those

  [[nodiscard]] const ptx::PostsHeader& header() const { return *reinterpret_cast<const ptx::PostsHeader*>(posts); }
  [[nodiscard]] bool has_strays() const { return __atomic_load_n(&header().has_strays, __ATOMIC_ACQUIRE) != 0; }
  [[nodiscard]] bool has_posts() const {
    return has_strays() || __atomic_load_n(&header().has_probed, __ATOMIC_ACQUIRE) != 0;
  }
};

// The memory of our own in one context. The driver gets none of it back, since a free would wait for the device.
// One thread at a time may take memory, with the context current. Any thread may let go of it.
class Arena {
 public:
  // Gets the first memory early, before it can take the place of a block that the program has freed.
  void prepare();

  // These give null where the driver has no more memory. Rows have no bytes in a launch that collects no ranges.
  std::shared_ptr<Slot> take_slot(std::size_t groups, const ptx::RangeRows& rows, bool is_exact = false);
  std::shared_ptr<const Run> take_block(std::size_t bytes);
  std::uintptr_t take_for_good(std::size_t bytes);

  // For a block that may still be written.
  void abandon(const Run& block);

  // For a context that is about to go. A graph that the program never destroys keeps its slots for longer.
  void retire() { is_retired_.store(true); }

  [[nodiscard]] bool holds(std::uintptr_t address);

 private:
  // Memory from the driver, handed out from its start.
  struct Supply {
    std::uintptr_t (*allocate)(std::size_t);
    Run rest{};
  };

  struct Shelf {
    std::deque<Slot> clean;
    std::vector<Slot> used;
  };

  std::uintptr_t cut(Supply& supply, std::size_t bytes);
  bool restock(std::uint32_t size_class);
  std::vector<Slot> make_slots(std::uint32_t size_class);

  Supply device_{nullptr};
  Supply pinned_{nullptr};

  std::atomic<bool> is_retired_{false};

  Lock lock_;  // for the rest
  std::vector<Run> chunks_;
  std::map<std::uint32_t, Shelf> shelves_;
  std::multimap<std::size_t, std::uintptr_t> spare_blocks_;  // by size
  std::vector<std::uintptr_t> abandoned_;
};

// Joins each run to the one before it, where they touch.
void append_run(std::vector<Run>& runs, const Run& run);

}  // namespace cusleuth::twins
