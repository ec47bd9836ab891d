#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/symbols/bytes.hpp"

namespace cusleuth::binary {

// One translation unit's code for one architecture.
struct FatEntry {
  enum class Kind { ptx, cubin, other };  // such as the input of link-time optimisation
  enum class Compression { none, lz4, zstd };
  enum class Reach { later_devices, family, one_device };  // as of sm_100, sm_100f and sm_100a

  Kind kind = Kind::other;
  unsigned architecture = 0;  // 90 for sm_90 and compute_90
  unsigned ptx_version = 0;   // 87 for PTX 8.7
  Reach reach = Reach::later_devices;
  Compression compression = Compression::none;
  Bytes payload;
  std::uint64_t unpacked_size = 0;  // as claimed: check it before unpack()

  [[nodiscard]] bool is_ptx() const { return kind == Kind::ptx; }
  [[nodiscard]] bool runs_on(unsigned capability) const;

  // The cubin or the PTX, in `buffer` if it was compressed. Empty if it is corrupt.
  Bytes unpack(std::string& buffer) const;
};

// The length of a fat binary by its first 16 bytes, or zero.
std::uint64_t fat_binary_size(Bytes start);

// The whole fat binary that these bytes begin with, or nothing.
Bytes fat_binary_at(Bytes bytes);

// All that lie anywhere among the bytes.
std::vector<Bytes> fat_binaries_in(Bytes bytes);

std::vector<FatEntry> entries_of(Bytes fat_binary);

// The entry that is quickest to examine: a cubin if there is one.
std::optional<FatEntry> cheapest_entry(Bytes fat_binary);

}  // namespace cusleuth::binary
