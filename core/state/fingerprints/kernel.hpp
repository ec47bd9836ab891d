#pragma once

#include <array>
#include <string>

#include "core/state/fingerprints/fingerprint.hpp"

// The kernel that takes fingerprints on the device, and what it shares with the host. Each row of its grid does one
// job, and each block there sums one slice of a part.
namespace cusleuth::fingerprints {

constexpr const char* kernel_symbol = "cusleuth_fingerprint";

struct Job {
  enum class Mode : std::uint32_t { all, fills_baseline, written };

  std::uint64_t start = 0;
  std::uint64_t baseline = 0;
  std::uint64_t results = 0;  // a Slice for each block of the row
  std::uint64_t length = 0;   // in elements, as are the next two
  std::uint64_t part_length = 0;
  std::uint64_t slice_length = 0;
  std::uint32_t slices = 0;  // of a part
  PartSet parts = 0;
  std::uint32_t lens = 0;
  Mode mode = Mode::all;
  Members members{};
};

// Added to a job's lens unless all its elements count. Such jobs have loops of their own.
constexpr std::uint32_t by_members = 8;

struct KernelArgument {
  std::uint64_t ticket = 0;
  std::array<Job, 24> jobs;
};

// Its words arrive in any order. It is whole once `seal` is what they and the launch's ticket add up to.
struct Slice {
  SumsWords sums;
  std::uint64_t seal;
};

constexpr std::uint64_t seal_factor = 0x9e3779b97f4a7c15;

std::string kernel_ptx();

}  // namespace cusleuth::fingerprints
