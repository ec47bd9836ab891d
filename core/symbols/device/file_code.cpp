#include "core/symbols/device/file_code.hpp"

#include <algorithm>
#include <iterator>

#include "core/symbols/device/cubin_image.hpp"
#include "core/symbols/device/fat_binary.hpp"

namespace cusleuth::binary {

std::vector<Bytes> finished_fat_binaries(const ElfImage& file) {
  std::vector<Bytes> images;
  for (const std::string_view section : {".nv_fatbin", ".rodata", ".lrodata", ".data"}) {
    std::ranges::copy(fat_binaries_in(file.section(section)), std::back_inserter(images));
  }
  return images;
}

Bytes relocatable_code(const ElfImage& file) { return file.section("__nv_relfatbin"); }

std::vector<Bytes> ptx_texts(const ElfImage& file) {
  constexpr std::size_t preamble_bytes = 256;
  const Bytes constants = file.section(".rodata");
  std::vector<Bytes> texts;
  for (std::size_t at = constants.find(".version "); at != Bytes::npos; at = constants.find(".version ", at)) {
    const Bytes before = constants.substr(0, at).substr(at - std::min(at, preamble_bytes));
    const Bytes opening = before.substr(before.rfind('\0') + 1);
    if (opening.starts_with("//")) at -= opening.size();
    const Bytes text = constants.substr(at, constants.find('\0', at) - at);
    if (contains(text.substr(0, 2 * preamble_bytes), ".target")) texts.push_back(text);
    at += text.size();
  }
  return texts;
}

bool registers_with_libgomp(const ElfImage& file) { return contains(file.section(".dynstr"), "GOMP_offload_register"); }

std::vector<Bytes> llvm_cubins(const ElfImage& file) {
  std::vector<Bytes> cubins;
  if (!contains(file.section(".dynstr"), "__tgt_register_lib")) return cubins;
  for (const std::string_view name : {".llvm.offloading", ".rodata"}) {
    const Bytes section = file.section(name);
    for (std::size_t at = section.find(ELFMAG); at != Bytes::npos; at = section.find(ELFMAG, at + 1)) {
      if (CubinImage::starts(section.substr(at))) cubins.push_back(section.substr(at));
    }
  }
  return cubins;
}

bool is_toolchains_kernel(std::string_view symbol) {
  return contains(symbol, "_cuda_device_runtime_cu_") || symbol.starts_with("__do_global_");
}

}  // namespace cusleuth::binary
