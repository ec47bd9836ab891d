#include "core/checks/copies/host_changes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>

#include "core/base/host_memory.hpp"
#include "core/state/attachments.hpp"
#include "core/state/twins/arena.hpp"
#include "core/state/vendor/device_bytes.hpp"

namespace cusleuth {
namespace {

constexpr std::uint64_t spot_bytes = 256;
constexpr std::uint64_t small_array = 4 << 10;
constexpr std::uint64_t window_bytes = 16 << 10;
constexpr std::uint64_t first_thorough_uses = 4;
constexpr std::size_t most_parts = 256;

void add_part(std::vector<Run>& parts, const Run& part) {
  const auto holds_it = [&](const Run& other) { return other.start <= part.start && part.end <= other.end; };
  if (parts.size() < most_parts && std::ranges::none_of(parts, holds_it)) parts.push_back(part);
}

void add_attached(std::vector<Run>& parts) {
  for (const Mirror& mirror : copies->declared_mirrors()) add_part(parts, mirror.mapping.run());
  for (std::size_t i = 0; i < parts.size() && parts.size() < most_parts; i++) {
    const auto holder = attachments::exist() ? copies->mirror_at(parts[i].start) : std::nullopt;
    if (!holder) continue;
    for (const Attachment& pointer : attachments::within(holder->mapping.device, parts[i].start, parts[i].bytes())) {
      if (const auto mirror = copies->mirror_at(pointer.target)) add_part(parts, mirror->mapping.run());
    }
  }
}

// A grid's ends are its boundary, and its very middle may be that of a plane.
void add_spots(std::vector<Run>& spots, const Run& part) {
  if (part.bytes() <= small_array) return spots.push_back(part);
  const std::uintptr_t inner = part.start + (part.bytes() - spot_bytes) / 8 * 3 / 8 * 8;
  for (const std::uintptr_t start : {part.start, inner, part.end - spot_bytes})
    spots.push_back({start, start + spot_bytes});
}

// A pointer that the runtime has set differs on the two sides, and is right.
bool is_translated(const std::byte* host, const std::byte* device) {
  std::uintptr_t pointer = 0;
  std::uintptr_t copy = 0;
  std::memcpy(&pointer, host, sizeof pointer);
  std::memcpy(&copy, device, sizeof copy);
  const auto mirror = copies->mirror_at(pointer);
  return mirror && device_side(mirror->mapping, {pointer, pointer}).start == copy;
}

// Those of the changes that the device copy lacks. The program may have set both sides alike, or have sent the values
// by means of its own.
std::vector<Run> unlike_the_device(const Region& mapping, std::span<const Run> changes) {
  constexpr std::uint64_t most_at_once = 1 << 20;
  constexpr std::uint64_t most_structure = 64 << 10;
  constexpr std::uint64_t word = sizeof(std::uintptr_t);
  std::vector<Run> unlike;
  std::vector<std::byte> host;
  std::vector<std::byte> device;
  Run loaded;
  for (const Run& change : changes) {
    for (std::uintptr_t next = change.start; next < change.end; next = std::min(loaded.end, change.end)) {
      if (next >= loaded.end) {
        const std::uintptr_t end =
            std::min(next / word * word + most_at_once, (changes.back().end + word - 1) / word * word);
        loaded = {std::max(next / word * word, mapping.start), std::min(end, mapping.end())};
        host.resize(loaded.bytes());
        device.resize(loaded.bytes());
        const Run copy = device_side(mapping, loaded);
        if (!read_host(loaded.start, host.data(), host.size()) || !read_now({&copy, 1}, device.data())) return unlike;
        for (std::uint64_t at = -loaded.start % word; mapping.bytes <= most_structure && at + word <= host.size();
             at += word) {
          if (is_translated(&host[at], &device[at])) std::memcpy(&device[at], &host[at], word);
        }
      }
      const std::uint64_t at = next - loaded.start;
      append_differences(unlike, next, &host[at], &device[at], std::min(loaded.end, change.end) - next);
    }
  }
  return unlike;
}

// Each run costs a copy to the marks. The first and the last stay.
void thin_out(std::vector<Run>& runs) {
  constexpr std::size_t most = 2048;
  if (runs.size() <= most) return;
  for (std::size_t i = 0; i < most; i++) runs[i] = runs[i * (runs.size() - 1) / (most - 1)];
  runs.resize(most);
}

}  // namespace

void HostChanges::Array::note_write(StackId place, Turn turn, bool is_in_place) {
  if (!is_in_place) overwritten = std::max(overwritten, turn);
  if (turn < written) {
    if (place != writer) written_by_others = std::max(written_by_others, turn);
    return;
  }
  if (std::exchange(writer, place) != place) written_by_others = written;
  written = turn;
}

HostChanges::Array& HostChanges::array_for(const Mirror& mirror) {
  constexpr std::size_t most_arrays = 1 << 16;
  if (arrays_.size() == most_arrays) arrays_.clear();
  const auto [entry, is_new] = arrays_.try_emplace(mirror.mapping.start);
  if (!is_new && entry->second.made == mirror.made) return entry->second;
  credit_ += mirror.mapping.bytes;
  return entry->second = {.made = mirror.made, .compared = mirror.made, .spotted = mirror.made};
}

// The change came at some time after `since`. If another place has written the device copy meanwhile, that may be the
// newer; unless it worked in place, and the host has no habit of changing the array. A loop will do it again, and then
// the array is read at each use.
void HostChanges::take_changes(StackId place, const Mirror& mirror, const Run& part, Turn since) {
  constexpr std::uint32_t uses_to_catch_it_again = 64;
  std::vector<Run> changes = copies->take_host_changes(part);
  const Region& mapping = mirror.mapping;
  if (changes.empty() || mapping.twin == 0) return;
  Array& array = array_for(mirror);
  const bool is_in_doubt = (array.writer == place ? array.written_by_others : array.written) > since;
  if (is_in_doubt && (array.overwritten > since || mirror.host_has_changed)) {
    array.thorough_uses = uses_to_catch_it_again;
    return;
  }
  std::erase_if(changes, [&](const Run& change) {
    const Run device = device_side(mapping, change);
    const auto known = copies->first_flaw(Flaw::Cause::outdated, footprint_of(device));
    return known && known->value.is_sure && known->run == device;
  });
  changes = unlike_the_device(mapping, changes);
  thin_out(changes);
  copies->outdate(changes);
}

void HostChanges::look_before(StackId place, Turn turn, std::vector<Run> parts, bool follows_pointers) {
  const std::lock_guard guard(lock_);
  Place& known = places_[place];
  const bool is_thorough = ++known.uses <= first_thorough_uses || std::has_single_bit(known.uses);
  if (follows_pointers && (is_thorough || known.touched.empty())) add_attached(parts);
  for (const Run& part : known.touched) add_part(parts, part);
  credit_ += window_bytes;

  struct Look {
    Mirror mirror;
    Run part;
    std::size_t spots_end = 0;
  };
  std::vector<Look> uses;
  std::vector<Run> spots;
  for (const Run& part : parts) {
    const auto mirror = copies->mirror_at(part.start);
    // Whoever binds memory of their own to an array may well fill it by means of their own.
    if (!mirror || mirror->mapping.origin->effect == Effect::binds) continue;
    const Run inside{part.start, std::min(part.end, mirror->mapping.end())};
    add_spots(spots, inside);
    uses.push_back({*mirror, inside, spots.size()});
  }
  if (uses.empty()) return;
  const Look& windowed = uses[known.uses % uses.size()];
  const std::uint64_t windows = (windowed.part.bytes() + window_bytes - 1) / window_bytes;
  const std::uintptr_t window = windowed.part.start + array_for(windowed.mirror).window++ % windows * window_bytes;
  spots.push_back({window, std::min(window + window_bytes, windowed.part.end)});
  const std::vector<bool> changed = copies->has_host_changed(spots);

  auto next = changed.begin();
  for (const Look& use : uses) {
    Array& array = array_for(use.mirror);
    const auto end = changed.begin() + static_cast<std::ptrdiff_t>(use.spots_end);
    const bool is_spotted = std::find(std::exchange(next, end), end, true) != end;
    const bool is_seen = is_spotted || (&use == &windowed && changed.back());
    const bool is_due = (is_thorough || array.thorough_uses != 0) && credit_ >= use.part.bytes();
    const bool is_small = use.part.bytes() <= small_array;
    if (is_seen || (is_due && !is_small)) {
      credit_ -= std::min(credit_, use.part.bytes());
      array.thorough_uses -= array.thorough_uses != 0 ? 1 : 0;
      take_changes(place, use.mirror, use.part, is_spotted ? array.spotted : array.compared);
    }
    if (array.stored) take_store(array, use.mirror);
    array.spotted = turn;
    if (is_seen || is_due || is_small || (&use == &windowed && windows == 1)) array.compared = turn;
    // What this launch writes is known only when it is over.
    if (const auto written = known.written.find(use.part.start); written != known.written.end())
      array.note_write(place, turn, written->second);
  }
}

void HostChanges::note_touch(StackId place, Turn turn, const Region& mapping, const Access& access, Touch touch) {
  // The host reads about this much more slowly than a kernel does.
  constexpr std::uint64_t slowness = 512;
  const auto mirror = copies->mirror_at(mapping.start);
  if (!mirror) return;
  const std::lock_guard guard(lock_);
  credit_ += access.bytes / slowness;
  if (touch.is_launch) {
    std::vector<Run>& touched = places_[place].touched;
    if (touched.size() == most_parts / 4) places_[place] = {places_[place].uses};
    add_part(touched, mapping.run());
  }
  if (!access.writes()) return;
  if (touch.is_launch) places_[place].written[mapping.start] = touch.is_in_place;
  array_for(*mirror).note_write(place, turn, touch.is_in_place);
}

void HostChanges::note_store(const Mirror& mirror, const Run& host) {
  const std::lock_guard guard(lock_);
  Array& array = array_for(mirror);
  array.stored = host;
  array.stored_at = copies->next_turn();
}

// A transfer or a write on the device has made the two sides the same or the device's the newer.
void HostChanges::take_store(Array& array, const Mirror& mirror) {
  const Run host = std::exchange(array.stored, std::nullopt).value_or(Run{});
  const Run device = device_side(mirror.mapping, mirror.mapping.run());
  if (mirror.transfer.turn > array.stored_at || array.written > array.stored_at ||
      copies->first_flaw(Flaw::Cause::outdated, footprint_of(device))) {
    return;
  }
  copies->outdate(unlike_the_device(mirror.mapping, {&host, 1}), true);
}

}  // namespace cusleuth
