#include "core/symbols/device/cubin_image.hpp"

namespace cusleuth::binary {

CubinImage::CubinImage(Bytes bytes) : ElfImage(starts(bytes) ? bytes : Bytes()) {
  constexpr std::uint8_t kernel_mark = 0x10;  // in st_other
  const Bytes wide_sections = content(first_section_of_type(SHT_SYMTAB_SHNDX));
  const Elf64_Shdr table = first_section_of_type(SHT_SYMTAB);
  if (!content(table.sh_link).ends_with('\0')) return;
  symbols_.reserve(content(table).size() / sizeof(Elf64_Sym));
  // Names that overlap would make the work quadratic.
  std::uint64_t name_bytes = 0;
  for_each_symbol(SHT_SYMTAB, [&](const Elf64_Sym& entry, auto name) {
    CubinSymbol symbol{.name = {}, .start = {entry.st_shndx, entry.st_value}, .size = entry.st_size};
    if (entry.st_shndx == SHN_XINDEX) {
      symbol.start.section = value_at<std::uint32_t>(wide_sections, symbols_.size() * sizeof(std::uint32_t));
    }
    if (ELF64_ST_TYPE(entry.st_info) == STT_FUNC && name_bytes <= bytes.size()) {
      symbol.name = name();
      symbol.is_function = true;
      symbol.is_kernel = (entry.st_other & kernel_mark) != 0 && symbol.is_defined();
      symbol.is_weak = ELF64_ST_BIND(entry.st_info) == STB_WEAK;
    }
    name_bytes += symbol.name.size();
    symbols_.push_back(symbol);
  });
  if (name_bytes > bytes.size()) symbols_.clear();
}

bool CubinImage::starts(Bytes bytes) {
  return ElfImage::starts(bytes) && value_at<Elf64_Ehdr>(bytes, 0).e_machine == EM_CUDA;
}

unsigned CubinImage::architecture() const {
  return (header().e_ident[EI_ABIVERSION] >= 8 ? header().e_flags >> 8 : header().e_flags) & 0xff;
}

unsigned CubinImage::virtual_architecture() const {
  constexpr std::size_t place_in_note = 26;
  unsigned found = header().e_ident[EI_ABIVERSION] >= 8 ? 0 : header().e_flags >> 16 & 0xff;
  for (const char* note : {".note.nv.cuinfo", ".note.nv.cuver"}) {
    if (found == 0) found = value_at<std::uint16_t>(section(note), place_in_note);
  }
  return found != 0 ? found : architecture();
}

std::vector<std::string> CubinImage::embedded_ptx() const {
  const Bytes names = content(header().e_shstrndx);
  std::vector<std::string> texts;
  std::size_t room = image().size();  // sections may overlap
  for (const Elf64_Shdr& each : sections()) {
    const Bytes text = content(each);
    const bool is_ptx = each.sh_name < names.size() && names.substr(each.sh_name).starts_with(".nv_debug_ptx_txt");
    if (!is_ptx || text.empty() || text.size() > room) continue;
    room -= text.size();
    std::ranges::replace(texts.emplace_back(text), '\0', '\n');
  }
  return texts;
}

std::vector<Relocation> CubinImage::relocations_in(const Elf64_Shdr& section) const {
  std::vector<Relocation> relocations;
  if (section.sh_type != SHT_REL && section.sh_type != SHT_RELA) return relocations;
  for (Reader reader(content(section)); !reader.at_end();) {
    const auto entry = reader.read<Elf64_Rel>();
    const std::uint64_t addend = section.sh_type == SHT_RELA ? reader.read<std::uint64_t>() : 0;
    const auto symbol = static_cast<std::uint32_t>(ELF64_R_SYM(entry.r_info));
    if (symbol < symbols_.size()) relocations.push_back({entry.r_offset, symbol, addend});
  }
  return relocations;
}

std::vector<std::uint32_t> CubinImage::attribute_in(const Elf64_Shdr& section, std::uint8_t attribute) const {
  // A record is a format, an attribute and 16 bits, which in this format count the bytes that follow.
  constexpr std::uint8_t sized_format = 4;
  std::vector<std::uint32_t> values;
  if (section.sh_type != info_section_type) return values;
  for (Reader reader(content(section)); !reader.at_end();) {
    const auto format = reader.read<std::uint8_t>();
    const auto found = reader.read<std::uint8_t>();
    const auto size = reader.read<std::uint16_t>();
    if (format != sized_format) continue;
    Reader payload(reader.take(size));
    while (found == attribute && !payload.at_end()) values.push_back(payload.read<std::uint32_t>());
  }
  return values;
}

}  // namespace cusleuth::binary
