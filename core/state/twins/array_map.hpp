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
  std::uint64_t bias = 0;        // for a section: see sections.hpp

  [[nodiscard]] std::uintptr_t pointer() const { return region.start - bias; }
  [[nodiscard]] bool has_shifted_pointer(std::uintptr_t root) const { return bias != 0 && root == pointer(); }
  [[nodiscard]] Run run() const { return {region.start, region.end()}; }
  bool operator==(const Array& other) const {
    return run() == other.run() && role == other.role && region.twin == other.region.twin &&
           region.stack == other.region.stack && bias == other.bias;
  }
};

// Addresses whose innermost array is the same.
struct Segment {
  Run run;
  const Array* array;
};

// Arrays that may lie in each other. Of two with the same bounds, the first is the outer.
class Layer {
 public:
  explicit Layer(std::vector<Array> arrays = {});
  Layer(Layer&&) = default;

  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }

  // Those that end after the address.
  [[nodiscard]] std::span<const Segment> segments_from(std::uintptr_t address) const;
  [[nodiscard]] std::span<const Segment> segments_in(const Run& run) const;
  [[nodiscard]] const Segment* segment_at(std::uintptr_t address) const;

  // The arrays with a bias whose pointers lie from one address to the other.
  [[nodiscard]] std::span<const Array* const> sections_between(std::uintptr_t first, std::uintptr_t last) const;

  bool operator==(const Layer& other) const { return arrays_ == other.arrays_; }

 private:
  std::vector<Array> arrays_;
  std::vector<Segment> segments_;
  std::vector<const Array*> sections_;  // by their pointers
};

// All the arrays at one moment. A launch is judged by those of its own time, since they may be gone when it is over.
// Most directives make and end some arrays, so these are a layer of their own, over one that many launches share.
class ArrayMap {
 public:
  explicit ArrayMap(std::shared_ptr<const Layer> settled, std::span<const Array> recent = {});

  [[nodiscard]] const std::shared_ptr<const Layer>& settled() const { return settled_; }
  [[nodiscard]] const Layer& recent() const { return recent_; }

  [[nodiscard]] const Segment* segment_at(std::uintptr_t address) const;
  [[nodiscard]] const Array* at(std::uintptr_t address) const;
  [[nodiscard]] std::vector<Segment> segments_in(const Run& run) const;
  [[nodiscard]] bool has_bounds_in(const Run& run) const;  // anything but windows

  // The array that starts at the pointer, or else a section whose pointer it is, or else the array that it lies in.
  [[nodiscard]] const Array* meant_by(std::uintptr_t pointer) const;

  // The first that ends after the address, and is no block.
  [[nodiscard]] const Array* array_after(std::uintptr_t address) const;

  bool operator==(const ArrayMap& other) const { return settled_ == other.settled_ && recent_ == other.recent_; }

 private:
  std::shared_ptr<const Layer> settled_;
  Layer recent_;
};

}  // namespace cusleuth::twins
