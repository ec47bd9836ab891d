#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/symbols/device/fat_binary.hpp"

namespace cusleuth::binary {

// The code that a device runs of one text, cubin or fat binary, whose bytes must outlive this.
class ChosenCode {
 public:
  ChosenCode(Bytes image, unsigned capability) : ChosenCode(image, capability, false) {}
  ChosenCode(const ChosenCode&) = delete;
  ChosenCode& operator=(const ChosenCode&) = delete;

  [[nodiscard]] bool runs() const { return architecture_ != 0 || has_ptx(); }

  // Whether the image has the code's own PTX. PTX for another architecture may be other code, by __CUDA_ARCH__.
  [[nodiscard]] bool has_ptx() const { return ptx_.has_value(); }

  // That PTX, or else what the machine code embeds.
  [[nodiscard]] std::vector<std::string> texts() const;

  // What the linker has taken of one of this image's objects.
  [[nodiscard]] ChosenCode object(Bytes image, unsigned capability) const;

  // The texts of the objects among the bytes, for a linked image that has no list of them, as nvfortran's has not. None
  // if they share no kernel with it.
  [[nodiscard]] std::vector<std::string> texts_among(Bytes objects, unsigned capability) const;

  // The symbols of the machine code's kernels.
  [[nodiscard]] std::vector<std::string> kernels() const;

 private:
  ChosenCode(Bytes image, unsigned capability, bool is_object);

  void choose(Bytes fat_binary, unsigned capability, bool is_object);

  std::string buffer_;
  Bytes cubin_;
  std::optional<FatEntry> ptx_;
  unsigned architecture_ = 0;  // of the machine code
};

}  // namespace cusleuth::binary
