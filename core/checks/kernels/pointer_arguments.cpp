#include "core/checks/kernels/pointer_arguments.hpp"

#include <fmt/format.h>

#include "core/base/addresses.hpp"
#include "core/checks/arguments/devices.hpp"
#include "core/checks/bounds/bounds.hpp"
#include "core/checks/bounds/quick.hpp"
#include "core/checks/check.hpp"
#include "core/checks/wording/mappings.hpp"
#include "core/checks/wording/variables.hpp"
#include "core/checks/wording/words.hpp"
#include "core/state/pieces.hpp"
#include "core/state/vendor/driver.hpp"

namespace cusleuth {
namespace {

// Addresses that the ledger lacks but that passed, such as a device variable's. Asking again takes system calls.
constinit std::array<std::atomic<std::uintptr_t>, 251> passed{};

// A pointer may lie just past its array, or, as a base for indices from 1, an element before it.
bool touches(std::uintptr_t address, bool (*is_live)(std::uintptr_t)) {
  constexpr std::uintptr_t widest_element = 16;
  return is_live(address) || is_live(address - 1) || is_live(address + widest_element);
}

bool is_in_live_block(std::uintptr_t address) {
  Region region;
  return Memory::find_recorded(address, region);
}

bool is_in_live_piece(std::uintptr_t address) {
  const auto piece = pieces.at(address);
  return piece && piece->ending.by == nullptr;
}

bool device_reaches(Space space) { return space == Space::device || space == Space::shared; }

// A kernel may be given the whole pool, by the address of its first piece.
std::optional<Violation> check_piece(const Access& pointer) {
  const auto piece = pieces.at(pointer.address);
  if (!piece || (piece->pool_bytes != 0 && pointer.address == piece->region.start)) return std::nullopt;
  Memory memory;
  return touches(pointer.address, is_in_live_piece) ? std::nullopt
                                                    : check_bounds(pointer, {Space::device, {}, {}}, memory);
}

std::optional<Violation> check_pointer(const Access& pointer) {
  const std::uintptr_t address = pointer.address;
  Memory memory;
  if (const auto ended = pointer.had_ended ? ledger.find_ended(address, false) : std::nullopt) {
    if (!touches(address, is_in_live_block) || !driver::ask_about(address - 1).block) {
      return check_bounds(pointer, {Space::ended, ended->region, ended->ending}, memory);
    }
  }
  if (is_in_live_block(address)) {
    if (const auto violation = pieces.empty() ? std::nullopt : check_piece(pointer)) return violation;
    if (!driver::has_several_devices()) return std::nullopt;
    const int current = driver::current_device();
    const auto block = block_out_of_reach(address, current);
    if (!block) return std::nullopt;
    return Violation{.defect = Defect::wrong_device, .place = {Space::device, block, {}}, .wanted = current};
  }
  std::atomic<std::uintptr_t>& slot = passed[address % passed.size()];
  if (slot.load(std::memory_order_relaxed) == address || touches(address, is_in_live_block)) return std::nullopt;
  const std::optional<Place> place = unusable_by_kernels(address);
  if (place && place->space == Space::host) return Violation{.defect = Defect::host_for_device, .place = *place};
  if (place && place->space == Space::ended) return check_bounds(pointer, *place, memory);
  slot.store(address, std::memory_order_relaxed);
  return std::nullopt;
}

Finding explain(const Operation& operation, const Access& pointer, const Violation& violation) {
  const Kernel& kernel = *operation.launch->kernel;
  const std::string name = fmt::format("argument {}", pointer.argument + 1);
  Finding finding;
  finding.severity = Severity::warning;  // the kernel may never follow it
  finding.api = outermost(operation).function->name;
  finding.stack = operation.stack_for_record();
  finding.kernel = kernel.name();
  finding.culprits = {name};
  finding.arguments = {{name, pointer.argument + 1, fmt::format("{:#x}", pointer.address),
                        description_of(violation.place, pointer.address)}};
  finding.message =
      fmt::format("{} ({}) of kernel {} points ", name, kernel.signature[pointer.argument].type, kernel.name());
  name_variable_at(finding, name, pointer.address);
  if (violation.defect == Defect::ended) {
    finding.message += "into freed memory";
    explain_bounds(finding, pointer, violation, name);
    finding.sites.back().label = "freed by " + as_written(*violation.place.ending.by);
  } else if (violation.defect == Defect::host_for_device) {
    finding.rule = Rule::wrong_memory_space;
    finding.message += "to host memory, which this device cannot reach";
    finding.fix = "pass the device's copy, or allocate it with cudaMallocManaged or cudaMallocHost";
    explain_missing_translation(finding, name, pointer.address);
  } else {
    const int device = violation.place.region.value_or(Region{}).device;
    finding.rule = Rule::wrong_device;
    finding.message += fmt::format("to memory of device {}, but the kernel runs on device {} without peer access",
                                   device, violation.wanted);
    add_history(finding, violation.place);
    finding.fix =
        fmt::format("call cudaSetDevice({0}) or cudaDeviceEnablePeerAccess({0}, 0) before the launch", device);
  }
  return finding;
}

}  // namespace

std::optional<Place> unusable_by_kernels(std::uintptr_t address) {
  if (address == 0 || touches(address, is_in_live_block)) return std::nullopt;
  Memory memory(Memory::Mappings::ignored);
  const Place place = memory.find(address);
  if (device_reaches(place.space) || place.space == Space::unreadable) return std::nullopt;
  if (place.space == Space::host && driver::reaches_pageable_memory()) return std::nullopt;
  // It may be one past the end of a block that only the driver knows.
  return device_reaches(memory.find(address - 1).space) ? std::nullopt : std::optional(place);
}

void check_pointer_arguments(Operation& operation) {
  Launch& launch = *operation.launch;
  for (const Access& pointer : operation.accesses) {
    const bool is_clear = !pointer.had_ended && is_surely_in_bounds(pointer) && !driver::has_several_devices();
    const std::optional<Violation> violation = is_clear ? std::nullopt : check_pointer(pointer);
    if (!violation || (launch.is_checked && violation->defect != Defect::wrong_device)) continue;
    Occasion occasion{operation.stack_for_record(),
                      {number(launch.kernel), Word(pointer.argument), Word(violation->defect)}};
    add_array(occasion, violation->place);
    add_finding(operation, report_once(occasion, [&] { return explain(operation, pointer, *violation); }));
    launch.has_unreachable_pointer |= violation->defect != Defect::ended;
    // A released piece is still there for the kernel, so it cannot explain a fault.
    if (violation->defect == Defect::ended && violation->place.space != Space::ended) continue;
    launch.mark_as_warned({pointer.address, static_cast<std::uint16_t>(pointer.argument + 1), 0, true, false, true});
  }
}

}  // namespace cusleuth
