#pragma once

#include <cstdint>
#include <string>

#include "core/operation/footprint.hpp"
#include "core/operation/function.hpp"
#include "core/symbols/stack/capture.hpp"

namespace cusleuth {

constexpr int unknown_device = -1;

// What a block of so many bytes grows to with its red zone: at least 256 more, up to the driver's grain.
constexpr std::uint64_t padded_size(std::uint64_t bytes) { return (bytes + 256 + 511) / 512 * 512; }

// A range of memory that some call made: an allocation, a mapping or a pool's piece. A handle is a region of one byte.
struct Region {
  std::uintptr_t start = 0;
  std::uint64_t bytes = 0;
  const Function* origin = nullptr;  // null when no call that we saw made it
  std::uintptr_t twin = 0;           // where a mapping starts on the other side, or 0
  const void* provider = nullptr;    // the vendor's function behind `origin`
  StackId stack = StackId::none;
  std::uint32_t dynamic_holds = 0;  // OpenACC's two reference counts, on the host device
  std::uint32_t structured_holds = 0;
  std::int16_t device = unknown_device;
  Kind kind = Kind::none;
  bool is_padded = false;  // with a red zone, so the driver knows a longer block

  [[nodiscard]] std::uintptr_t end() const { return start + bytes; }
  [[nodiscard]] constexpr Run run() const { return {start, start + bytes}; }
  [[nodiscard]] bool contains(std::uintptr_t address) const { return address - start < bytes; }
  [[nodiscard]] bool contains(std::uintptr_t address, std::uint64_t count) const {
    return contains(address) && count <= end() - address;
  }
};

// A part of a mapping as it lies on the other side.
constexpr Run device_side(const Region& mapping, const Run& host) {
  return {host.start - mapping.start + mapping.twin, host.end - mapping.start + mapping.twin};
}
constexpr Run host_side(const Region& mapping, const Run& device) {
  return {device.start - mapping.twin + mapping.start, device.end - mapping.twin + mapping.start};
}

// What a runtime's profiling interface says of a mapping.
struct MappingLabel {
  std::string variable;
  std::string place;  // may be empty
};

struct Ending {
  const Function* by = nullptr;
  StackId stack = StackId::none;
  std::uint64_t buffer = 0;  // the driver's id for the block, where the block may outlive the record
};

struct Ended {
  Region region;
  Ending ending;
};

}  // namespace cusleuth
