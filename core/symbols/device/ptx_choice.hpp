#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/symbols/device/fat_binary.hpp"

namespace cusleuth::binary {

// The code that a device runs of one text, cubin or fat binary, whose bytes must outlive this.
class ChosenCode {
 public:
  ChosenCode(Bytes image, unsigned capability);
  ChosenCode(const ChosenCode&) = delete;
  ChosenCode& operator=(const ChosenCode&) = delete;

  // That of the machine code. Zero if the driver has to compile PTX, or finds nothing that suits.
  [[nodiscard]] unsigned architecture() const { return architecture_; }

  // Whether the image has input for link-time optimisation, from which a linker makes other code than from the PTX.
  [[nodiscard]] bool awaits_optimisation() const { return awaits_optimisation_; }

  // Whether the image has the code's own PTX. PTX for another architecture may be other code, by __CUDA_ARCH__.
  [[nodiscard]] bool has_ptx() const { return ptx_.has_value(); }

  // That PTX, or else what the machine code embeds.
  [[nodiscard]] std::vector<std::string> texts() const;

  // The symbols of the machine code's kernels.
  [[nodiscard]] std::vector<std::string> kernels() const;

 private:
  void choose(Bytes fat_binary, unsigned capability);

  std::string buffer_;
  Bytes cubin_;
  std::optional<FatEntry> ptx_;
  unsigned architecture_ = 0;
  bool awaits_optimisation_ = false;
};

}  // namespace cusleuth::binary
