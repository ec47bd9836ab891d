#include "core/state/twins/arming.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>

#include "core/base/options/current.hpp"
#include "core/state/memory.hpp"
#include "core/state/twins/sampling.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth::twins {
namespace {

const std::byte* argument_at(const ptx::Twin& twin, const KernelArguments& arguments, std::size_t index) {
  return arguments.at(index, {twin.parameter_offsets[index], twin.parameter_bytes[index]});
}

std::uintptr_t value_of(const ptx::Twin& twin, const KernelArguments& arguments, const ptx::ParameterWord& word) {
  std::uintptr_t value = 0;
  std::memcpy(&value, argument_at(twin, arguments, word.parameter) + word.offset, sizeof value);
  return value;
}

// Such as another module's variable. The driver knows a block with a red zone as a longer one.
std::optional<Array> unrecorded_at(std::uintptr_t root, const BoundsTable& table, Arena& arena) {
  if (root < null_pages_end || table.has_alias(root) || table.map()->has_bounds_in({root, root + 1})) return {};
  const auto block = arena.holds(root) ? std::nullopt : driver::ask_about(root).block;
  if (!block || block->bytes == 0 || table.map()->has_bounds_in({block->start, block->end()})) return {};
  if (table.array_of(root) != nullptr && block->kind != Kind::device) return {};
  return Array{*block, block->kind == Kind::virtual_range ? Array::Role::window : Array::Role::array};
}

bool still_holds(const Binding& binding, const KernelArguments& arguments) {
  const ptx::Twin& twin = binding.twin->twin;
  for (std::size_t i = 0; i < binding.values.size(); i++) {
    if (binding.unrecorded[i] || binding.values[i] != value_of(twin, arguments, twin.bounded_words[i])) return false;
  }
  return true;
}

bool is_for(const BoundsTable& table, const std::shared_ptr<const ArrayMap>& map) {
  return table.map() == map || *table.map() == *map;
}

std::shared_ptr<BoundsTable> table_for(Context& context, const std::shared_ptr<const ArrayMap>& map,
                                       const Aliases& aliases) {
  std::shared_ptr<BoundsTable>& under = context.settled_table;
  if (!under || under->map()->settled() != map->settled()) under = std::make_shared<BoundsTable>(map->settled());
  if (!aliases.empty()) return std::make_shared<BoundsTable>(map, aliases, under);
  auto table = context.plain_table.lock();
  if (!table || !is_for(*table, map)) context.plain_table = table = std::make_shared<BoundsTable>(map, aliases, under);
  return table;
}

// The old table serves if it is given.
std::shared_ptr<const Binding> bind(Context& context, const Caller& caller, const KernelArguments& arguments,
                                    const std::shared_ptr<const ArrayMap>& map, const Binding* with_table) {
  auto binding = std::make_shared<Binding>(Binding{.twin = caller.choice.twin, .history = caller.history});
  if (with_table != nullptr) {
    binding->table = with_table->table;
    binding->revision = with_table->revision;
  } else {
    const std::lock_guard guard(context.lock);
    binding->table = table_for(context, map, caller.history->aliases);
    binding->revision = caller.history->revision;
  }
  const ptx::Twin& twin = binding->twin->twin;
  if (twin.needs_table && (binding->table_addresses = binding->table->upload(context.arena)).header == 0)
    return nullptr;
  for (const ptx::ParameterWord& word : twin.bounded_words) {
    const std::uintptr_t root = binding->values.emplace_back(value_of(twin, arguments, word));
    const auto& own = binding->unrecorded.emplace_back(unrecorded_at(root, *binding->table, context.arena));
    binding->bounds.push_back(own ? ptx::Bounds{own->region.start, own->region.end()}
                                  : binding->table->bounds_of(root));
  }
  return binding;
}

// Such a pointer may be meant for the array that it lies in, or for another. Only its ranges can tell.
bool has_new_inner_pointer(const Binding& binding, const Binding* earlier) {
  for (std::size_t i = 0; i < binding.values.size(); i++) {
    const std::uintptr_t root = binding.values[i];
    const bool is_inner = binding.bounds[i].start < root && root < binding.bounds[i].end;
    if (!is_inner || binding.table->has_alias(root)) continue;
    if (earlier == nullptr || earlier->twin != binding.twin || earlier->values[i] != root) return true;
  }
  return false;
}

// More rows spare the warps' waits for each other, but each launch has to read and clear them all.
ptx::RangeRows rows_for(const ptx::Twin& twin, std::uint64_t threads) {
  constexpr std::uint64_t threads_for_each_row = 4200;
  constexpr std::uint64_t most_bytes = 16 << 10;
  constexpr std::uint64_t least_for_many_values = 32;
  const std::uint64_t bytes = twin.roots.size() * sizeof(ptx::Ranges);
  if (bytes == 0) return {};
  std::uint64_t rows = std::max<std::uint64_t>(std::min(threads / threads_for_each_row, most_bytes / bytes), 1);
  if (std::ranges::any_of(twin.roots, &ptx::Root::has_many_values)) rows = std::max(rows, least_for_many_values);
  return {static_cast<std::uint32_t>(std::bit_floor(rows) - 1), static_cast<std::uint32_t>(bytes)};
}

}  // namespace

bool are_ranges_wanted() {
  const Options& wanted = options();
  return wanted.deep.races || wanted.deep.stale || wanted.deep.unwritten || !wanted.trace.empty();
}

Caller& caller_for(Context& context, const Kernel& kernel, const driver::NodeLaunch& launch, bool is_cooperative,
                   StackId stack) {
  Caller& caller = context.callers[{launch.function, stack}];
  caller.threads = volume(launch.grid) * volume(launch.block);
  caller.sample = sample_for(context, caller, launch);
  LaunchShape shape{volume(launch.grid), static_cast<std::uint32_t>(volume(launch.block)), launch.shared_bytes,
                    is_cooperative, caller.sample.arguments.shadow != 0};
  // The grid matters only to blocks that may meet.
  const bool is_any_grid = caller.choice.twin && !caller.choice.twin->twin.may_wait && !is_cooperative;
  if (is_any_grid && shape.blocks != 0) caller.shape.blocks = shape.blocks;
  if (caller.epoch != context.epoch || caller.shape != shape || !caller.choice.is_lasting) {
    Choice choice = context.loader.choose(launch.function, kernel, shape);
    caller.is_told &= choice.twin == caller.choice.twin && choice.obstacle == caller.choice.obstacle;
    caller.choice = std::move(choice);
    caller.shape = shape;
    caller.epoch = context.epoch;
  }
  if (caller.choice.is_lasting) caller.launches++;
  return caller;
}

bool has_arguments(const ptx::Twin& twin, const KernelArguments& arguments) {
  for (std::size_t i = 0; i < twin.parameter_bytes.size(); i++) {
    if (argument_at(twin, arguments, i) == nullptr) return false;
  }
  return arguments.values == nullptr || arguments.packed.empty();
}

bool arm(Context& context, const Caller& caller, const KernelArguments& arguments,
         const std::shared_ptr<const ArrayMap>& map, Armament& held) {
  std::uint64_t revision = 0;
  bool wants_ranges = are_ranges_wanted() || caller.sample.number != 0;
  {
    const std::lock_guard guard(context.lock);
    revision = caller.history->revision;
    wants_ranges |= std::exchange(caller.history->wants_ranges, false);
  }
  held.sample = caller.sample;
  const Binding* old = held.binding.get();
  const bool has_table =
      old != nullptr && old->history == caller.history && old->revision == revision && is_for(*old->table, map);
  if (!has_table || old->twin != caller.choice.twin || !still_holds(*old, arguments)) {
    auto binding = bind(context, caller, arguments, map, has_table ? old : nullptr);
    if (!binding) return false;
    wants_ranges |= has_new_inner_pointer(*binding, old);
    held = {std::move(binding), nullptr, held.exact, held.sample};
  }
  if (held.slot && !wants_ranges && !held.slot->is_used && !held.slot->has_posts()) return true;
  const ptx::Twin& twin = held.binding->twin->twin;
  const ptx::RangeRows rows = wants_ranges ? rows_for(twin, caller.threads) : ptx::RangeRows{};
  held.slot = context.arena.take_slot(twin.groups.size(), rows, held.exact.has_value());
  return held.slot != nullptr;
}

void fill_call(TwinCall& call, const Armament& armament, const KernelArguments& arguments) {
  const Binding& binding = *armament.binding;
  const ptx::Twin& twin = binding.twin->twin;
  const std::size_t bounds_bytes = binding.bounds.size() * sizeof(ptx::Bounds);
  call.own_parameter.resize((sizeof(ptx::TwinArguments) + bounds_bytes) / sizeof(std::uint64_t));
  call.arguments() = {.records = armament.slot->device.start,
                      .table = binding.table_addresses,
                      .ranges = armament.slot->ranges,
                      .rows = armament.slot->rows,
                      .exact = armament.exact.value_or(ptx::ExactArguments{}),
                      .watch = armament.sample.arguments};
  call.arguments().exact.sightings = armament.slot->sightings;
  std::copy_n(reinterpret_cast<const std::byte*>(binding.bounds.data()), bounds_bytes,
              reinterpret_cast<std::byte*>(&call.arguments() + 1));
  call.values.clear();
  for (std::size_t i = 0; i < twin.parameter_bytes.size(); i++) {
    call.values.push_back(const_cast<std::byte*>(argument_at(twin, arguments, i)));
  }
  call.values.push_back(call.own_parameter.data());
}

}  // namespace cusleuth::twins
