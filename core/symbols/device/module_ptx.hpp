#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/symbols/bytes.hpp"

namespace cusleuth {
struct LoadedObject;
}

// Finds the PTX in what a program gives to the driver.
namespace cusleuth::binary {

class ChosenCode;

// The text, cubin or fat binary that a call such as cuModuleLoadData gets. Empty if it cannot be read, or is too large.
std::string copy_of_image(const void* image);

// The parts of a module's image that hold PTX, still compressed. The program may free the image at once.
class ModulePtx {
 public:
  // Of a copy, and of an unpacked text or cubin. What is larger counts as having no PTX.
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  // `image` is what a call such as cuLibraryLoadData gets: PTX, a cubin, a fat binary or its wrapper. Behind a linked
  // image, this finds the objects that it was linked from, by the wrapper's list or in the file's __nv_relfatbin.
  // Any address will do. Of an image among a loaded file's constants, only the header is read now.
  void add_image(const void* image);

  // The same for bytes of a known length, as from a file or for the linker, which takes objects and archives too.
  void add_bytes(Bytes bytes);

  // The same without a copy. It passes over bytes that are not among a loaded file's constants.
  void add_constants(const void* start, std::size_t size);

  // The text of each object that has PTX for a device of this compute capability, such as 90. PTX counts only if it is
  // what the machine code that the driver chooses was compiled from, or the driver would choose it itself.
  [[nodiscard]] std::vector<std::string> objects_for(int capability) const;

  // Whether an image has kernels and no such text. It seldom needs to unpack one.
  [[nodiscard]] bool lacks_ptx_for(int capability) const;

 private:
  // A text, a cubin or a fat binary: a copy, or else its place among a loaded file's constants.
  struct Part {
    std::string copy;
    const LoadedObject* file = nullptr;
    std::uintptr_t address = 0;
    std::uint64_t size = 0;
    bool is_dropped = false;  // it was machine code only, or too large

    static Part at(std::uintptr_t address);

    // Empty once the file has been unloaded.
    [[nodiscard]] Bytes read(std::string& buffer) const;
  };

  struct Image {
    Part code;
    std::vector<Part> objects{};  // that it was linked from
  };

  static std::vector<std::string> texts_in(const Image& image, const ChosenCode& code, unsigned capability,
                                           bool unpacks);

  std::vector<Image> images_;
};

}  // namespace cusleuth::binary
