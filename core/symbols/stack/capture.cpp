#include "core/symbols/stack/capture.hpp"

#include <sys/single_threaded.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <functional>
#include <utility>

#include "core/symbols/stack/code_location.hpp"
#include "core/symbols/stack/device_frames.hpp"
#include "core/symbols/stack/intern_table.hpp"
#include "core/symbols/stack/private_library.hpp"
#include "core/symbols/stack/walker.hpp"

namespace cusleuth {
namespace {

// Followed by its return addresses, and then by its locations.
struct alignas(std::uintptr_t) StoredStack {
  std::uint32_t depth;
  Omitted omitted;

  std::span<std::uintptr_t> addresses() { return {reinterpret_cast<std::uintptr_t*>(this + 1), depth}; }
  std::span<LocationId> location_ids() { return {reinterpret_cast<LocationId*>(addresses().data() + depth), depth}; }
};

// Routine stacks may fill the table's first part, and the others its second. The rest is for stacks that are cut.
constexpr std::size_t bytes_for_record_stacks = 64 << 20;
constexpr std::size_t bytes_for_whole_stacks = 256 << 20;
constexpr std::size_t bytes_for_all_stacks = 320 << 20;
constexpr std::size_t depth_when_cut = 8;

// A tree code reaches one line by a new stack at each leaf. After so many, recursions are stored without their repeats.
constexpr int most_whole_recursions = 256;
// How far a walk follows a recursion to find what called it.
constexpr int most_steps = 1024;

constinit InternTable<StoredStack, 17, bytes_for_all_stacks> stacks;
constinit std::atomic<int> whole_recursions{0};
constinit bool forked_among_threads = true;

// A stack on its way into the table.
struct StackBuffer {
  std::array<LocationId, max_stack_depth> ids;
  std::size_t depth = 0;
  Omitted omitted = Omitted::nothing;

  [[nodiscard]] bool has(LocationId id, std::size_t among_first) const {
    return std::find(ids.begin(), ids.begin() + among_first, id) != ids.begin() + among_first;
  }

  [[nodiscard]] bool is_recursive() const {
    for (std::size_t i = 1; i < depth; ++i) {
      if (has(ids[i], i)) return true;
    }
    return false;
  }

  // Keeps the innermost frame of each location.
  void drop_repeats() {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < depth; ++i) {
      if (!has(ids[i], kept)) ids[kept++] = ids[i];
    }
    if (std::exchange(depth, kept) != kept && omitted == Omitted::nothing) omitted = Omitted::repeats;
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < depth; ++i) hash = std::rotl(hash, 11) + static_cast<std::uint32_t>(ids[i]);
    return hash;
  }

  bool operator()(StoredStack& stack) const {
    return stack.depth == depth && stack.omitted == omitted &&
           std::memcmp(stack.location_ids().data(), ids.data(), depth * sizeof(LocationId)) == 0;
  }
};

StackId id_of(const StoredStack* stack) { return stack == nullptr ? StackId::none : StackId{stacks.id_of(*stack)}; }

// Interns the stack. None if it is new, and the table has more than `limit` bytes.
StackId store(const StackBuffer& buffer, std::size_t limit) {
  if (const StoredStack* known = stacks.find(buffer.hash(), std::cref(buffer))) return id_of(known);
  const auto fill = [&](StoredStack& stack) {
    const std::span ids(buffer.ids.data(), buffer.depth);
    stack = {static_cast<std::uint32_t>(buffer.depth), buffer.omitted};
    std::ranges::copy(ids, stack.location_ids().begin());
    std::ranges::transform(ids, stack.addresses().begin(),
                           [](LocationId id) { return locations[id].return_address(); });
  };
  const std::size_t bytes = buffer.depth * (sizeof(std::uintptr_t) + sizeof(LocationId));
  return id_of(stacks.add(buffer.hash(), std::cref(buffer), fill, bytes, bytes_for_all_stacks - limit));
}

StackId intern(StackBuffer& buffer, std::size_t limit) {
  if (const StoredStack* known = stacks.find(buffer.hash(), std::cref(buffer))) return id_of(known);
  if (whole_recursions.load() >= most_whole_recursions) {
    buffer.drop_repeats();
  } else if (buffer.is_recursive()) {
    ++whole_recursions;
  }
  if (const StackId whole = store(buffer, limit); whole != StackId::none) return whole;
  if (buffer.depth > depth_when_cut) {
    buffer.depth = depth_when_cut;
    buffer.omitted = Omitted::outer_frames;
  }
  return store(buffer, bytes_for_all_stacks);
}

}  // namespace

StackId walk_stack(const Registers& start, const void* caller, Purpose purpose, Trail* trail) {
  StackBuffer buffer;
  Walker walker(start, trail);
  for (int steps = 0; walker.step(); ++steps) {
    if (walker.address() == reinterpret_cast<std::uintptr_t>(caller)) {
      buffer.depth = 0;
      buffer.omitted = Omitted::nothing;
      caller = nullptr;
    }
    if (buffer.depth == max_stack_depth && purpose == Purpose::finding) buffer.drop_repeats();
    if (buffer.depth == max_stack_depth || steps == most_steps) {
      buffer.omitted = Omitted::outer_frames;
      break;
    }
    const LocationId id = locations.id_of(*walker.location());
    if (buffer.omitted == Omitted::nothing || !buffer.has(id, buffer.depth)) buffer.ids[buffer.depth++] = id;
  }
  // A location or a rule that could not be had this time may be there the next.
  const bool is_settled = walker.location() != nullptr ? walker.location()->has_rule : walker.address() == 0;
  if (trail != nullptr && (!is_settled || trail->count > trail->words.size())) trail->count = 0;
  if (buffer.depth == 0) return StackId::none;
  return intern(buffer, purpose == Purpose::finding ? bytes_for_whole_stacks : bytes_for_record_stacks);
}

StackId stack_of_one(std::uintptr_t return_address) {
  const CodeLocation* location = locations.at(return_address, false);
  if (location == nullptr) return StackId::none;
  return store({{locations.id_of(*location)}, 1}, bytes_for_all_stacks);
}

StackId stack_within(StackId outer, std::span<const std::uintptr_t> inner) {
  StackBuffer buffer;
  buffer.omitted = omitted_from(outer);
  for (const std::uintptr_t address : inner.first(std::min(inner.size(), max_stack_depth / 2))) {
    const CodeLocation* location = address == 0 ? nullptr : locations.at(address, false);
    if (location != nullptr) buffer.ids[buffer.depth++] = locations.id_of(*location);
  }
  if (buffer.depth == 0) return outer;
  for (const LocationId id : locations_of(outer)) {
    if (buffer.depth == max_stack_depth) {
      buffer.omitted = Omitted::outer_frames;
      break;
    }
    buffer.ids[buffer.depth++] = id;
  }
  const StackId whole = store(buffer, bytes_for_all_stacks);
  return whole != StackId::none ? whole : outer;
}

std::span<const std::uintptr_t> return_addresses(StackId stack) {
  if (stack == StackId::none) return {};
  return stacks[static_cast<std::uint32_t>(stack)].addresses();
}

Omitted omitted_from(StackId stack) {
  return stack == StackId::none ? Omitted::nothing : stacks[static_cast<std::uint32_t>(stack)].omitted;
}

std::span<const LocationId> locations_of(StackId stack) {
  if (stack == StackId::none) return {};
  return stacks[static_cast<std::uint32_t>(stack)].location_ids();
}

void stacks_before_fork() {
  pause_libunwind();
  forked_among_threads = __libc_single_threaded == 0;
}

void stacks_after_fork(bool in_child) {
  if (in_child && forked_among_threads) distrust_loader();
  resume_libunwind();
}

void forget_unloaded_code() { locations.invalidate_all(); }

}  // namespace cusleuth
