#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/symbols/elf_image.hpp"

namespace cusleuth::binary {

inline constexpr std::uint32_t info_section_type = SHT_LOPROC;
inline constexpr std::uint32_t call_graph_section_type = SHT_LOPROC + 1;

// A place in GPU code, where every section starts at zero.
struct CodeAddress {
  std::uint32_t section = 0;
  std::uint64_t offset = 0;

  auto operator<=>(const CodeAddress&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

struct CubinSymbol {
  std::string_view name;  // of functions only
  CodeAddress start;
  std::uint64_t size = 0;
  bool is_function = false;
  bool is_kernel = false;
  bool is_weak = false;

  bool is_defined() const { return start.section != SHN_UNDEF; }
};

struct Relocation {
  std::uint64_t offset;
  std::uint32_t symbol;  // a valid index
  std::uint64_t addend;  // zero where the patched bytes hold it
};

// The ELF structure of a cubin, whose bytes must outlive it. Anything else has no sections and no symbols.
class CubinImage : public ElfImage {
 public:
  explicit CubinImage(Bytes bytes);

  static bool starts(Bytes bytes);

  // 90 for sm_90.
  unsigned architecture() const;
  // That of the PTX which it was compiled from.
  unsigned virtual_architecture() const;

  // The PTX that -lineinfo and -G leave in it, one text for each object. It has lost its source lines.
  std::vector<std::string> embedded_ptx() const;

  const std::vector<CubinSymbol>& symbols() const { return symbols_; }

  // Empty for a section of another type.
  std::vector<Relocation> relocations_in(const Elf64_Shdr& section) const;
  // The 32-bit values of one attribute in a .nv.info section.
  std::vector<std::uint32_t> attribute_in(const Elf64_Shdr& section, std::uint8_t attribute) const;

 private:
  std::vector<CubinSymbol> symbols_;
};

}  // namespace cusleuth::binary
