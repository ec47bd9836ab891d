#include "core/checks/divergence/reach.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/base/host_memory.hpp"
#include "core/base/prefixes.hpp"
#include "core/state/kernels.hpp"
#include "core/state/memory.hpp"
#include "core/state/pieces.hpp"
#include "core/state/vendor/graph_calls.hpp"

namespace cusleuth::divergence {
namespace {

using fingerprints::Content;

// The slots after those of the clauses.
constexpr int first_declared_slot = 1 << 20;
constexpr int first_component_slot = 2 << 20;

// It is for the search's cost; the record takes fewer.
constexpr std::size_t most_reached = 256;

Reached* find_holder(Reach& reach, const Run& run) {
  const auto found = std::ranges::find_if(
      reach, [&](const Reached& other) { return other.run.start <= run.start && run.end <= other.run.end; });
  return found != reach.end() ? &*found : nullptr;
}

// A freed array's device copy has no name and no values on the host.
std::optional<Region> live_mapping_at(int device, std::uintptr_t host) {
  const auto mapping = present_table.find_on(device, host);
  return mapping && present_table.orphan_note(*mapping) == nullptr ? mapping : std::nullopt;
}

std::shared_ptr<const Label> retyped(std::shared_ptr<const Label> label, Content content, std::uint64_t element_bytes,
                                     std::string_view otherwise) {
  const bool is_typed = content != Content::unknown_words && content != label->content;
  if (!is_typed && (!label->name.empty() || otherwise.empty())) return label;
  Label other = *label;
  if (other.name.empty()) other.name = otherwise;
  if (is_typed) {
    other.content = content;
    other.element_bytes = element_bytes;
    if (other.variable && other.variable->type.bytes != element_bytes) other.offset.reset();
  }
  return std::make_shared<const Label>(std::move(other));
}

// From a demangled type such as "double const*".
std::pair<Content, std::uint64_t> elements_behind(std::string_view type) {
  if (std::ranges::count(type, '*') != 1) return {Content::unknown_words, 0};
  const auto is = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) {
      return type.starts_with(name) && starts_with_any(type.substr(name.size()), {"*", " const", " volatile", " ("});
    });
  };
  if (is({"double"})) return {Content::real8, 8};
  if (is({"double2"})) return {Content::real8, 16};
  if (is({"float"})) return {Content::real4, 4};
  if (is({"float2"})) return {Content::real4, 8};
  if (is({"float4"})) return {Content::real4, 16};
  if (is({"int", "unsigned int"})) return {Content::integers, 4};
  if (is({"long", "unsigned long", "long long", "unsigned long long"})) return {Content::integers, 8};
  return {Content::unknown_words, 0};
}

void add_pointers(std::vector<Pointer>& pointers, const Kernel& kernel, std::span<const ParameterSlot> slots,
                  const KernelArguments& arguments) {
  const int first_slot = pointers.empty() ? 0 : pointers.back().slot + 1;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    const bool is_typed = kernel.signature.size() == slots.size() && kernel.signature[index].is_pointer;
    const std::byte* bytes = arguments.at(index, slots[index]);
    for (std::size_t at = 0; bytes != nullptr && at + sizeof(Word) <= slots[index].bytes; at += sizeof(Word)) {
      Pointer pointer{0, is_typed ? std::string_view(kernel.signature[index].type) : "",
                      first_slot + static_cast<int>((slots[index].offset + at) / sizeof(Word) + index),
                      is_typed ? static_cast<int>(index + 1) : 0};
      std::memcpy(&pointer.value, bytes + at, sizeof(Word));
      if (pointer.value >= null_pages_end) pointers.push_back(pointer);
    }
  }
}

// The range under which the source knows an array's device copy.
Run as_named(const Region& array, const Run& run) {
  return array.kind == Kind::mapping && array.twin != 0 ? device_side(array, run) : run;
}

std::optional<Region> mapping_behind(const Region& array) {
  return array.kind == Kind::mapping && array.twin != 0 ? present_table.find(array.twin) : std::nullopt;
}

}  // namespace

std::vector<Region> declared_variables() {
  std::vector<Region> declared;
  Region variable{.start = INTPTR_MAX};
  while (const auto below = present_table.find_on(every_device, 1, variable.start - 1))
    declared.push_back(variable = *below);
  return declared;
}

// The host may be changing pinned memory at any time, and another process imported memory.
std::optional<Region> array_around(std::uintptr_t address) {
  auto array = Memory::find_recorded(address);
  if (!array || is_page_locked(array->kind) || array->kind == Kind::imported) return std::nullopt;
  const auto piece = pieces.empty() ? std::nullopt : pieces.at(address);
  return piece && piece->region.contains(address) ? piece->region : array;
}

void Reaches::note_declared(int device, std::map<std::uintptr_t, std::uintptr_t> copies) {
  declared_copies_[device] = std::move(copies);
}

Reach Reaches::of_construct(const Operation& construct, Site& site, const OffloadDevice& device) {
  Reach reach;
  const auto add = [&](const Run& run, int slot, const std::optional<Region>& mapping) {
    if (find_holder(reach, run) != nullptr) return;
    std::erase_if(reach, [&](const Reached& part) { return part.run.meets(run); });
    reach.push_back({run, sites_.label(site, slot, run, mapping ? mapping->stack : StackId::none), mapping,
                     device.is_host(), true, mapping.has_value()});
  };
  for (const Access& clause : construct.accesses) {
    if (clause.host_is_pointer) continue;
    if (clause.side == Side::device) {
      const auto array = device.is_host() ? Memory::find_recorded(clause.address, true) : array_around(clause.address);
      if (!array || (device.is_host() && !host_can_touch(array->kind))) continue;
      add(as_named(*array, array->run()), clause.argument, mapping_behind(*array).value_or(*array));
      continue;
    }
    auto mapping = live_mapping_at(device.number(), clause.address);
    if (!mapping) mapping = live_mapping_at(every_device, clause.address);
    if (clause.bytes == 0 && mapping) add(mapping->run(), clause.argument, mapping);
    // OpenMP lets a clause name more than is present.
    const Run run{clause.address, std::min(clause.run().end, mapping ? mapping->end() : UINTPTR_MAX)};
    if (clause.bytes != 0) add(run, clause.argument, mapping);
  }
  if (!declared_) declared_ = declared_variables();
  int slot = first_declared_slot;
  for (const Region& variable : *declared_) {
    if (reach.size() < most_reached) add(variable.run(), slot++, variable);
  }
  add_components(reach, site, device.number());
  sites_.end_search();
  return reach;
}

// A structure with pointers to mapped arrays stands for those. Its own bytes differ between runs, and are left out.
void Reaches::add_components(Reach& reach, Site& site, int device) {
  constexpr std::uint64_t largest_untyped = 4 << 10;
  constexpr std::uint64_t largest_structure = 256 << 10;
  std::vector<std::uintptr_t> words;
  int slot = first_component_slot;
  for (std::size_t i = 0; i < reach.size(); ++i) {
    const Reached holder = reach[i];
    const Label& label = *holder.label;
    const bool is_structure = label.variable && label.variable->type.is_record;
    if (label.content != Content::unknown_words || holder.run.start % sizeof(Word) != 0 ||
        holder.run.bytes() > (is_structure ? largest_structure : largest_untyped)) {
      continue;
    }
    words.resize(holder.run.bytes() / sizeof(Word));
    if (!read_host(holder.run.start, words.data(), words.size() * sizeof(Word))) continue;
    for (const std::uintptr_t word : words) {
      if (word < null_pages_end || word >> 56 != 0) continue;
      const auto target = live_mapping_at(device, word);
      const bool is_known = find_holder(reach, {word, word + 1}) != nullptr;
      if (target || is_known) reach[i].may_write = false;
      if (!target || is_known || reach.size() >= most_reached) continue;
      reach.push_back(
          {target->run(), sites_.label(site, slot++, target->run(), target->stack), target, holder.is_on_host});
    }
  }
  std::erase_if(reach, [](const Reached& each) { return !each.may_write; });
}

void Reaches::move_to_device(Reach& reach, const OpenConstruct& construct) const {
  const auto declared = declared_copies_.find(construct.device.number());
  const auto device_address = [&](const Reached& array) -> std::uintptr_t {
    const std::uintptr_t host = array.run.start;
    if (const std::optional<Region>& mapping = array.mapping) {
      if (mapping->kind != Kind::mapping) return host;
      if (mapping->device != every_device) return mapping->twin == 0 ? 0 : device_side(*mapping, array.run).start;
      const bool is_located = declared != declared_copies_.end() && declared->second.contains(mapping->start);
      return is_located ? declared->second.at(mapping->start) + (host - mapping->start) : 0;
    }
    for (const OwnArray& own : construct.own_arrays) {
      if (own.view.twin == host && own.view.bytes == array.run.bytes()) return own.view.start;
    }
    return Memory::placement_of(host) == Placement::managed ? host : 0;
  };
  for (Reached& array : reach) {
    const std::uintptr_t start = device_address(array);
    array.run = {start, start + array.run.bytes()};
  }
  std::erase_if(reach, [](const Reached& array) { return array.run.start == 0; });
}

std::vector<Pointer> Reaches::pointers_of(const Operation& launch) const {
  std::vector<Pointer> pointers;
  if (launch.launch->graph != nullptr) {
    const auto instance = instances_.find(launch.step.object);
    return instance != instances_.end() ? instance->second : pointers;
  }
  const Launchable* launchable = kernels->known(launch.launch->function);
  if (launchable != nullptr && (launch.launch->arguments.values != nullptr || launchable->offsets_known))
    add_pointers(pointers, *launch.launch->kernel, launchable->slots, launch.launch->arguments);
  return pointers;
}

void Reaches::note_instance(Word instance, Word graph) {
  std::vector<Pointer> pointers;
  for (const driver::NestedNode& node : driver::nodes_under(graph)) {
    const driver::NodeLaunch launch = driver::launch_at(node.handle).value_or(driver::NodeLaunch{});
    const char* symbol = driver::symbol_of(launch);
    const auto slots = symbol != nullptr && kernels != nullptr ? driver::parameters_of(launch.function) : std::nullopt;
    if (slots) add_pointers(pointers, kernels->named(symbol), *slots, launch.arguments);
  }
  instances_[instance] = std::move(pointers);
}

Reach Reaches::of_launch(const Operation& launch, Site& site) {
  Reach reach;
  for (const Pointer& pointer : pointers_of(launch)) {
    const std::optional<Region> array = array_around(pointer.value);
    // A graph may allocate and free such memory itself, so that it is not there before or after.
    if (!array || (launch.launch->graph != nullptr && (array->kind == Kind::pooled || array->origin == nullptr)))
      continue;
    const bool may_write =
        std::ranges::count(pointer.type, '*') != 1 || pointer.type.find(" const") == std::string::npos;
    const auto [content, element_bytes] = elements_behind(pointer.type);
    if (Reached* known = find_holder(reach, array->run())) {
      known->may_write |= may_write;
      const Content other = known->label->content;
      known->is_mixed |= content != other && content != Content::unknown_words && other != Content::unknown_words;
    } else if (reach.size() < most_reached) {
      const auto label = sites_.label(site, pointer.slot, as_named(*array, array->run()), array->stack);
      const bool is_numbered = label->name.empty() && pointer.position != 0 && launch.launch->graph == nullptr;
      const std::string otherwise = is_numbered ? fmt::format("argument {}", pointer.position) : "";
      reach.push_back(
          {array->run(), retyped(label, content, element_bytes, otherwise), mapping_behind(*array), false, may_write});
    }
  }
  for (Reached& array : reach) {
    if (array.is_mixed) array.label = std::make_shared<const Label>(Label{array.label->name});
  }
  sites_.end_search();
  return reach;
}

Reach Reaches::of_call(const Operation& call, Site& site) {
  Reach reach;
  for (const Access& access : call.footprints()) {
    const Operand* operand = access.operand;
    if (operand == nullptr || operand->query != nullptr || operand->entry_bytes != nullptr) continue;
    // A result on the host is there only if the call has waited for it.
    const bool is_on_host = access.placement == Placement::pageable || access.placement == Placement::pinned;
    if (is_on_host && (!access.writes() || !call.step.is_wait())) continue;
    const Region array = is_on_host ? Region{} : array_around(access.start()).value_or(Region{});
    Run run = access.footprint.hull();
    // Most of an array counts as all of it, which spares a look before the call.
    if (array.contains(run.start, run.bytes()) && run.bytes() >= array.bytes / 2) run = array.run();
    if (Reached* known = find_holder(reach, run)) {
      known->may_write |= access.writes();
      continue;
    }
    const auto label = sites_.label(site, access.argument, as_named(array, run), array.stack);
    const Content content = access.real_bytes == sizeof(double)  ? Content::real8
                            : access.real_bytes == sizeof(float) ? Content::real4
                                                                 : Content::unknown_words;
    reach.push_back({run, retyped(label, content, access.element, access.label), mapping_behind(array), is_on_host,
                     access.writes(), !is_on_host});
  }
  sites_.end_search();
  return reach;
}

}  // namespace cusleuth::divergence
