#pragma once

#include <string>
#include <vector>

#include "core/symbols/bytes.hpp"

// Finds the PTX in what a program gives to the driver.
namespace cusleuth::binary {

// Copies of the parts of a module's image that hold PTX, still compressed. The program may free the image at once.
class ModulePtx {
 public:
  // `image` is what a call such as cuLibraryLoadData gets: PTX, a cubin, a fat binary or its wrapper. Behind a linked
  // image, this finds the objects that it was linked from, by the wrapper's list or in the file's __nv_relfatbin.
  void add_image(const void* image);

  // The same for bytes of a known length, as from a file or for the linker.
  void add_bytes(Bytes bytes);

  // The text of each object that has PTX for a device of this compute capability, such as 90. PTX counts only if it is
  // what the machine code that the driver chooses was compiled from, or the driver would choose it itself.
  [[nodiscard]] std::vector<std::string> objects_for(int capability) const;

 private:
  std::vector<std::string> parts_;
};

}  // namespace cusleuth::binary
