#include "core/symbols/device/module_ptx.hpp"

#include <algorithm>
#include <iterator>

#include "core/base/addresses.hpp"
#include "core/base/arch/platform.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/mappings.hpp"
#include "core/symbols/device/cubin_image.hpp"
#include "core/symbols/device/ptx_choice.hpp"
#include "core/symbols/stack/elf_file.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth::binary {
namespace {

using Texts = std::vector<std::string>;

// What nvcc registers with the runtime.
struct FatWrapper {
  static constexpr std::uint32_t own_magic = 0x466243b1;
  static constexpr std::uint32_t linked_version = 2;

  std::uint32_t magic;
  std::uint32_t version;
  std::uintptr_t fat_binary;
  std::uintptr_t objects;  // of a linked one: the addresses of fat binaries, and then null
};

constexpr std::size_t most_linked_objects = 1 << 16;

// Empty unless all of it can be read.
std::string copy_of(std::uintptr_t address, std::uint64_t size) {
  if (size == 0 || size > ModulePtx::most_bytes) return {};
  std::string copy(size, '\0');
  return read_host(address, copy.data(), size) ? copy : std::string();
}

// Nothing beyond the page of its final zero is read.
std::string text_at(std::uintptr_t address) {
  std::string text;
  while (text.size() < ModulePtx::most_bytes) {
    const std::uintptr_t next = address + text.size();
    const std::string part = copy_of(next, page_bytes - next % page_bytes);
    if (part.empty()) break;
    const std::size_t end = part.find('\0');
    text.append(part, 0, end);
    if (end != std::string::npos) return text;
  }
  return {};
}

// Of a fat binary or a cubin, whose tables come last. Zero for anything else.
std::uint64_t binary_size_at(std::uintptr_t address) {
  const std::string start = copy_of(address, sizeof(Elf64_Ehdr));
  if (!CubinImage::starts(start)) return fat_binary_size(start);
  const auto header = value_at<Elf64_Ehdr>(start, 0);
  return std::max(header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr),
                  header.e_phoff + header.e_phnum * sizeof(Elf64_Phdr));
}

// Whether a copy is worth keeping. Nothing is unpacked for the answer.
bool may_hold_ptx(Bytes image) {
  const Bytes fat_binary = fat_binary_at(image);
  if (fat_binary.empty()) return contains(image, ".target");
  return std::ranges::any_of(entries_of(fat_binary), [](const FatEntry& entry) {
    return entry.is_ptx() || entry.compression != FatEntry::Compression::none || contains(entry.payload, ".target");
  });
}

// The section is read from memory where it can be, since the file may have been rebuilt.
std::string relocatable_code_of(const LoadedObject& object) {
  if (object_at(object.start) != &object) return {};
  const auto file = ElfFile::open(object.is_program() ? "/proc/self/exe" : mapping_name(object.start));
  const std::uint32_t index = file ? file->section_named("__nv_relfatbin") : 0;
  if (index == 0) return {};
  const Elf64_Shdr& section = file->sections()[index];
  if ((section.sh_flags & SHF_ALLOC) != 0) return copy_of(object.bias + section.sh_addr, section.sh_size);
  return file->build_id() == object.build_id ? std::string(file->content(section)) : std::string();
}

void append(Texts& texts, Texts more) { std::ranges::move(more, std::back_inserter(texts)); }

// Unless `unpacks`, an empty text stands for one that would have to be unpacked.
Texts texts_of(const ChosenCode& code, bool unpacks) { return code.has_ptx() && !unpacks ? Texts(1) : code.texts(); }

}  // namespace

std::string copy_of_image(const void* image) {
  const std::optional<FatWrapper> wrapper = read_host<FatWrapper>(number(image));
  const std::uintptr_t address =
      wrapper && wrapper->magic == FatWrapper::own_magic ? wrapper->fat_binary : number(image);
  const std::uint64_t size = binary_size_at(address);
  return size == 0 ? text_at(address) : copy_of(address, size);
}

ModulePtx::Part ModulePtx::Part::at(std::uintptr_t address) {
  const std::uint64_t size = binary_size_at(address);
  if (size == 0) return {.copy = text_at(address)};
  const LoadedObject* file = object_at(address);
  if (file != nullptr && size <= file->end - address && !host_can_write(address)) return {{}, file, address, size};
  Part part{copy_of(address, size), file};
  if (part.copy.empty() || (file == nullptr && !may_hold_ptx(part.copy))) return {.copy = {}, .is_dropped = true};
  return part;
}

Bytes ModulePtx::Part::read(std::string& buffer) const {
  if (size == 0) return copy;
  // Another thread may unload the file at any time.
  buffer = copy_of(address, size);
  return object_at(address) == file ? buffer : Bytes();
}

void ModulePtx::add_image(const void* image) {
  const std::optional<FatWrapper> wrapper = read_host<FatWrapper>(number(image));
  const bool is_wrapped = wrapper && wrapper->magic == FatWrapper::own_magic;
  Image& added = images_.emplace_back(Image{Part::at(is_wrapped ? wrapper->fat_binary : number(image))});
  if (!is_wrapped || wrapper->version != FatWrapper::linked_version) return;
  for (std::size_t i = 0; i < most_linked_objects; i++) {
    const std::uintptr_t object = read_host<std::uintptr_t>(wrapper->objects + i * sizeof object).value_or(0);
    if (object == 0) break;
    added.objects.push_back(Part::at(object));
  }
}

void ModulePtx::add_bytes(Bytes bytes) {
  const bool is_container = bytes.starts_with("!<arch>") || (ElfImage::starts(bytes) && !CubinImage::starts(bytes));
  for (const Bytes image : is_container ? fat_binaries_in(bytes) : std::vector{bytes}) {
    const bool is_kept = image.size() <= most_bytes && may_hold_ptx(image);
    images_.push_back({{.copy = std::string(is_kept ? image : Bytes()), .is_dropped = !is_kept}});
  }
}

void ModulePtx::add_constants(const void* start, std::size_t size) {
  const std::uintptr_t address = number(start);
  const LoadedObject* file = object_at(address);
  if (file != nullptr && size <= file->end - address) images_.push_back({{{}, file, address, size}});
}

Texts ModulePtx::texts_in(const Image& image, const ChosenCode& code, unsigned capability, bool unpacks) {
  Texts found;
  if (!code.has_ptx()) {
    for (const Part& object : image.objects) {
      std::string buffer;
      append(found, texts_of(code.object(object.read(buffer), capability), unpacks));
    }
    if (image.objects.empty() && image.code.file != nullptr && !code.kernels().empty()) {
      found = code.texts_among(relocatable_code_of(*image.code.file), capability);
    }
  }
  return found.empty() ? texts_of(code, unpacks) : found;
}

std::vector<std::string> ModulePtx::objects_for(int capability) const {
  Texts texts;
  for (const Image& image : images_) {
    std::string buffer;
    append(texts, texts_in(image, ChosenCode(image.code.read(buffer), capability), capability, true));
  }
  return texts;
}

bool ModulePtx::lacks_ptx_for(int capability) const {
  return std::ranges::any_of(images_, [&](const Image& image) {
    std::string buffer;
    const ChosenCode code(image.code.read(buffer), capability);
    return (image.code.is_dropped || !code.kernels().empty()) && texts_in(image, code, capability, false).empty();
  });
}

}  // namespace cusleuth::binary
