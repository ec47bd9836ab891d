#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/operation/footprint.hpp"
#include "core/operation/region.hpp"

namespace cusleuth::twins {

constexpr std::uint64_t device_page = std::uint64_t{2} << 20;

// Memory that a kernel may have a pointer to.
struct Array {
  enum class Role : std::uint8_t {
    array,     // a mapping, a piece, a variable, or a block with neither in it
    block,     // one that holds arrays, and maybe other things between them
    window,    // memory that kernels reach, but whose bounds nobody tells, such as the device's heap
    released,  // a piece
  };

  Region region;
  Role role = Role::array;
  Ending ending{};
  std::uint64_t pool_bytes = 0;  // for a piece that starts where its pool does

  [[nodiscard]] Run run() const { return {region.start, region.end()}; }
  bool operator==(const Array& other) const {
    return run() == other.run() && role == other.role && region.twin == other.region.twin &&
           region.stack == other.region.stack;
  }
};

// All the arrays at one moment. A launch is judged by those of its own time, since they may be gone when it is over.
class ArrayMap {
 public:
  // Addresses whose innermost array is the same.
  struct Segment {
    Run run;
    const Array* array;
  };

  // The ledger's arrays, with those that only the twins know, and with the arrays of one compute construct.
  // The map is the same object until something changes.
  static std::shared_ptr<const ArrayMap> current(std::span<const Region> transient = {});

  explicit ArrayMap(std::vector<Array> arrays);

  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }

  // Those that end after the address.
  [[nodiscard]] std::span<const Segment> segments_from(std::uintptr_t address) const;
  [[nodiscard]] std::span<const Segment> segments_in(const Run& run) const;
  [[nodiscard]] bool has_bounds_in(const Run& run) const;  // anything but windows
  [[nodiscard]] const Array* at(std::uintptr_t address) const;

  bool operator==(const ArrayMap& other) const { return arrays_ == other.arrays_; }

 private:
  std::vector<Array> arrays_;
  std::vector<Segment> segments_;
};

// Memory that the ledger has no record of: a block that a library got for itself, a variable, or a window. Windows that
// meet become one.
void add_unrecorded(Array array);
void drop_unrecorded(std::uintptr_t start);
void forget_unrecorded();

}  // namespace cusleuth::twins
