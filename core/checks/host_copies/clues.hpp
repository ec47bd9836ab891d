#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/state/copies/copies.hpp"

// Compares an array's two copies. The model knows only the hull of what a kernel wrote, so a finding needs a word that
// really differs. These read the device, so the caller holds no lock.
namespace cusleuth::host_copies {

// Bytes of one aligned word that differ between the two copies.
struct Clue {
  Run host;
  std::uint64_t on_host = 0;  // each value is the whole word, with zeros for the other bytes
  std::uint64_t on_device = 0;
  bool is_written = false;   // otherwise the two may never have been the same, as in the gaps of a fresh array
  std::uint32_t nearby = 0;  // a bit for each byte that differs, from the word before to the word after

  [[nodiscard]] bool differs_near(const Run& bytes) const {
    const std::uintptr_t first = host.start / 8 * 8 - 8;
    return (nearby >> (bytes.start - first) & ((1U << bytes.bytes()) - 1)) != 0;
  }
};

// The parts of one mapping that the device has written, in ascending order.
using Parts = std::span<const NewerOnDevice>;

enum class Effort : std::uint8_t { quick, thorough };

// The clues that a host loop is likeliest to meet come first: one inside the array, its ends and its middle. Each
// `draw` gives others after those. The mapping must still have its memory.
std::vector<Clue> find_clues(Parts parts, std::span<const Clue> earlier, unsigned draw, Effort effort);

// Whether the host's read of these bytes, within one word, gets an outdated value. Once the mapping has ended, only
// the earlier clues can tell.
std::optional<Clue> confirm(const NewerOnDevice& part, const Run& bytes, std::span<const Clue> earlier);

constexpr Run overlap_of(const Run& a, const Run& b) { return {std::max(a.start, b.start), std::min(a.end, b.end)}; }

}  // namespace cusleuth::host_copies
