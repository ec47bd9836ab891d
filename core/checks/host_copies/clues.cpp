#include "core/checks/host_copies/clues.hpp"

#include <algorithm>
#include <cstring>

#include "core/base/host_memory.hpp"
#include "core/state/attachments.hpp"
#include "core/state/host/watchpoints.hpp"
#include "core/state/memory.hpp"
#include "core/state/twins/exact.hpp"
#include "core/state/vendor/device_bytes.hpp"

namespace cusleuth::host_copies {
namespace {

using watchpoints::word_bytes;

Run word_around(std::uintptr_t address) {
  return {watchpoints::word_at(address), watchpoints::word_at(address) + word_bytes};
}

Run with_neighbours(const Run& word) { return {word.start - word_bytes, word.end + word_bytes}; }

// A word with zeros outside the bytes.
std::uint64_t as_word(const Run& bytes, const void* from) {
  std::uint64_t word = 0;
  std::memcpy(reinterpret_cast<std::byte*>(&word) + bytes.start % word_bytes, from, bytes.bytes());
  return word;
}

std::uint64_t mask_of(const Run& bytes) {
  constexpr std::uint64_t ones = UINT64_MAX;
  return as_word(bytes, &ones);
}

bool is_attached(std::uintptr_t pointer) {
  const std::optional<Mirror> holder = copies->mirror_at(pointer);
  return holder && attachments::find(holder->mapping.device, pointer);
}

// A pointer that was attached, or set by hand, differs by design. A host array that nothing has set may be full of
// old pointers too.
bool is_pointer(const Clue& clue) {
  constexpr std::uint64_t address_space = std::uint64_t{1} << 56;
  const auto may_be_address = [](std::uint64_t value) { return value >= null_pages_end && value < address_space; };
  if (clue.host.bytes() != word_bytes) return false;
  if (may_be_address(clue.on_device) && Memory::find_recorded(clue.on_device)) return true;
  return may_be_address(clue.on_host) && (may_be_address(clue.on_device) || is_attached(clue.host.start)) &&
         is_mapped(clue.on_host);
}

// Both copies of some bytes.
struct Window {
  Run host;
  std::size_t offset = 0;  // in the buffers
};

class Comparison {
 public:
  // The runs ascend, and share no byte.
  Comparison(const Region& mapping, std::span<const Run> runs) {
    std::vector<Run> on_device;
    std::size_t total = 0;
    for (const Run& run : runs) {
      windows_.push_back({run, total});
      on_device.push_back(device_side(mapping, run));
      total += run.bytes();
    }
    host_ = std::make_unique_for_overwrite<std::byte[]>(total);
    device_ = std::make_unique_for_overwrite<std::byte[]>(total);
    const auto reads = [&](const Window& each) {
      return read_host(each.host.start, &host_[each.offset], each.host.bytes());
    };
    if (mapping.twin == 0 || !read_now(on_device, device_.get()) || !std::ranges::all_of(windows_, reads))
      windows_.clear();
  }

  // The nearest word to the address that differs, within the bounds and the address's window.
  [[nodiscard]] std::optional<Clue> nearest(std::uintptr_t address, const Run& bounds) const {
    const auto window = std::ranges::find_if(windows_, [&](const Window& each) {
      return each.host.meets({address, address + 1});
    });
    if (window == windows_.end()) return std::nullopt;
    const Run limits = overlap_of(window->host, bounds);
    const std::size_t first = window->offset + (limits.start - window->host.start);
    if (std::memcmp(&host_[first], &device_[first], limits.bytes()) == 0) return std::nullopt;
    for (std::uint64_t distance = 0; distance < limits.bytes() + word_bytes; distance += word_bytes) {
      for (const std::uintptr_t at : {address + distance, address - distance}) {
        const Run bytes = overlap_of(word_around(at), limits);
        if (bytes.start >= bytes.end) continue;
        const std::size_t offset = first + (bytes.start - limits.start);
        Clue clue{bytes, as_word(bytes, &host_[offset]), as_word(bytes, &device_[offset])};
        if (clue.on_host == clue.on_device) continue;
        clue.nearby = differences_around(*window, word_around(at));
        return clue;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::uint32_t differences_around(const Window& window, const Run& word) const {
    const Run near = with_neighbours(word);
    const Run known = overlap_of(near, window.host);
    std::uint32_t bits = 0;
    for (std::uintptr_t at = known.start; at < known.end; ++at) {
      const std::size_t offset = window.offset + (at - window.host.start);
      if (host_[offset] != device_[offset]) bits |= 1U << (at - near.start);
    }
    return bits;
  }

  std::vector<Window> windows_;
  std::unique_ptr<std::byte[]> host_;
  std::unique_ptr<std::byte[]> device_;
};

// Whether a word that was a clue before has been shown to be written, or has changed on the device since.
bool is_written_by(std::span<const Clue> earlier, const Clue& clue) {
  return std::ranges::any_of(earlier, [&](const Clue& other) {
    if (!other.host.meets(clue.host)) return false;
    const std::uint64_t shared = mask_of(overlap_of(other.host, clue.host));
    const bool is_as_then = other.host == clue.host && other.on_host == clue.on_host;
    return (other.is_written && is_as_then) || ((other.on_device ^ clue.on_device) & shared) != 0;
  });
}

// Whether the bytes had a mark before the kernel that may have written them, and only a write can have cleared it.
bool was_marked(Parts parts, const Run& host) {
  const auto part = std::ranges::find_if(parts, [&](const NewerOnDevice& each) { return each.host.meets(host); });
  if (part == parts.end() || !part->write.clears_marks) return false;
  const std::optional<Flaw> flaw = copies->flaw_for(part->write.by.turn, device_side(part->mirror.mapping, host));
  return flaw && flaw->is_open();
}

// Where the two copies were not the same before, a kernel that has cleared a word's mark has written it.
void find_written(Parts parts, std::span<Clue> clues, std::span<const Clue> earlier) {
  const Region& mapping = parts.front().mirror.mapping;
  std::vector<Run> doubtful;
  for (Clue& clue : clues) {
    clue.is_written = copies->differs_only_by_writes(clue.host) || is_written_by(earlier, clue);
    if (!clue.is_written && was_marked(parts, clue.host)) doubtful.push_back(device_side(mapping, clue.host));
  }
  if (doubtful.empty()) return;
  std::ranges::sort(doubtful, {}, &Run::start);
  const std::optional<std::vector<Run>> marked = twins::marked_in(doubtful);
  for (Clue& clue : clues) {
    const Run device = device_side(mapping, clue.host);
    clue.is_written |= marked && std::ranges::count(doubtful, device) != 0 &&
                       std::ranges::none_of(*marked, [&](const Run& run) { return run.meets(device); });
  }
}

struct Target {
  std::uintptr_t address;
  Run part;
};

// Multiples of the golden ratio spread evenly, and fall in with no array's shape.
std::uintptr_t golden_point(const Run& run, unsigned multiple) {
  constexpr std::uint32_t golden_fraction = 0x61c88647;
  const std::uint32_t fraction = multiple * golden_fraction;
  return run.start + static_cast<std::uint64_t>(static_cast<double>(run.bytes()) * fraction / 0x1p32);
}

std::vector<Target> targets_in(Parts parts, unsigned draw, unsigned scattered) {
  const Run main = std::ranges::max(parts, {}, [](const NewerOnDevice& part) { return part.host.bytes(); }).host;
  const Run& first = parts.front().host;
  const Run& last = parts.back().host;
  std::vector<Target> targets{{golden_point(main, 1), main}, {main.start, main},
                              {last.end - 1, last},          {main.start + (main.bytes() - 1) / 2, main},
                              {first.start, first},          {main.end - 1, main}};
  for (unsigned i = draw * scattered; i < (draw + 1) * scattered; ++i) {
    const Run& part = i % 2 == 0 ? main : parts[i / 2 % parts.size()].host;
    targets.push_back({golden_point(part, i + 2), part});
  }
  return targets;
}

// Each read of the device costs as much as several pages more in it, so near windows are joined.
std::vector<Run> windows_around(std::span<const Target> targets, std::uint64_t reach) {
  constexpr std::uint64_t joined_gap = 16 << 10;
  std::vector<Run> windows;
  for (const auto& [address, part] : targets) {
    const std::uintptr_t word = watchpoints::word_at(address);
    windows.push_back(overlap_of({word - std::min(word, reach), word + reach}, part));
  }
  std::ranges::sort(windows, {}, &Run::start);
  std::vector<Run> joined;
  for (const Run& window : windows) {
    if (joined.empty() || window.start > joined.back().end + joined_gap) joined.push_back(window);
    joined.back().end = std::max(joined.back().end, window.end);
  }
  return joined;
}

std::vector<Clue> clues_near(const Region& mapping, std::span<const Target> targets, std::uint64_t reach) {
  const Comparison comparison(mapping, windows_around(targets, reach));
  std::vector<Clue> clues;
  for (const auto& [address, part] : targets) {
    const std::optional<Clue> clue = comparison.nearest(address, part);
    if (!clue ||
        std::ranges::any_of(clues, [&](const Clue& other) { return word_around(other.host.start).meets(clue->host); }))
      continue;
    if (!is_pointer(*clue) && copies->host_is_unchanged(clue->host)) clues.push_back(*clue);
  }
  return clues;
}

}  // namespace

std::vector<Clue> find_clues(Parts parts, std::span<const Clue> earlier, unsigned draw, Effort effort) {
  constexpr std::uint64_t near = 1 << 10;
  constexpr std::uint64_t far = 1 << 20;
  constexpr std::uint64_t small_array = 64 << 10;
  const Region& mapping = parts.front().mirror.mapping;
  const std::vector<Target> targets = targets_in(parts, draw, mapping.bytes <= small_array ? 8 : 2);
  std::vector<Clue> clues = clues_near(mapping, targets, near);
  if (clues.empty() && effort == Effort::thorough && mapping.bytes > near) clues = clues_near(mapping, targets, far);
  find_written(parts, clues, earlier);
  std::stable_partition(clues.begin(), clues.end(), std::mem_fn(&Clue::is_written));
  return clues;
}

std::optional<Clue> confirm(const NewerOnDevice& part, const Run& bytes, std::span<const Clue> earlier) {
  if (!copies->host_is_unchanged(bytes)) return std::nullopt;
  if (!part.mirror.end) {
    const Run window = overlap_of(with_neighbours(word_around(bytes.start)), part.mirror.mapping.run());
    std::optional<Clue> clue = Comparison(part.mirror.mapping, {&window, 1}).nearest(bytes.start, bytes);
    if (!clue || is_pointer(*clue)) return std::nullopt;
    find_written({&part, 1}, {&*clue, 1}, earlier);
    return clue->is_written ? clue : std::nullopt;
  }
  for (const Clue& clue : earlier) {
    if (!clue.is_written || !clue.host.meets(bytes)) continue;
    const Run shared = overlap_of(clue.host, bytes);
    const Clue read{shared, clue.on_host & mask_of(shared), clue.on_device & mask_of(shared), true, clue.nearby};
    std::uint64_t now = 0;
    if (!read_host(shared.start, &now, shared.bytes())) continue;
    if (as_word(shared, &now) == read.on_host && read.on_host != read.on_device) return read;
  }
  return std::nullopt;
}

}  // namespace cusleuth::host_copies
