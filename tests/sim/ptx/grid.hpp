// Runs a kernel.
#pragma once

#include <array>
#include <span>

#include "ptx/program.hpp"

namespace sim::ptx {

// The numbers of the driver's statuses.
enum class Fault { none = 0, illegal_address = 700, assertion = 710, misaligned_address = 716, trap = 719 };

struct Device {
  // Where the host finds the bytes at a global address, or null if the device faults there.
  char* (*reach)(std::uint64_t address);
  void* (*allocate)(size_t bytes);
  void (*release)(void* block);
  std::uint64_t windows;  // generic addresses that are nothing else's: shared memory's, and then local memory's
};

constexpr std::uint64_t window_bytes = 1 << 24;

struct Grid {
  const Program& program;
  const Function& kernel;
  const Device& device;
  std::span<const std::uint64_t> addresses;  // of the program's global and constant variables
  std::span<const char> arguments;
  std::array<std::uint32_t, 3> blocks;
  std::array<std::uint32_t, 3> threads;
  std::uint32_t dynamic_shared;
  bool is_cooperative;
};

// The first fault stops all threads.
Fault run(const Grid& grid);

}  // namespace sim::ptx
