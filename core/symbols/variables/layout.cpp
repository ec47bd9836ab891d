#include "core/symbols/variables/layout.hpp"

#include <utility>

#include "core/symbols/variables/types.hpp"

namespace cusleuth::variables {
namespace {

class LayoutReader {
 public:
  using Layout = std::vector<Stored>;

  explicit LayoutReader(bool in_fortran) : in_fortran_(in_fortran) {}

  Layout of(Dwarf_Die type) {
    const Dwarf_Word bytes = number_attribute(type, DW_AT_byte_size);
    if (++visits_ > most_visits || bytes > most_bytes) return {};
    if (is_pointer(type) || has_descriptor(type) || is_c_ptr_record(type)) return Layout(sizeof(std::uintptr_t));
    if (tag_of(type) == DW_TAG_array_type) return of_array(type);
    if (is_record(type)) return tag_of(type) != DW_TAG_union_type ? of_record(type, bytes) : Layout{};
    const auto kind = kind_of(type, bytes);
    return kind ? Layout(bytes, *kind) : Layout{};
  }

 private:
  // Damaged debug info may refer in a circle.
  static constexpr int most_visits = 256;
  static constexpr std::uint64_t most_bytes = 16 << 10;

  static std::optional<Stored> kind_of(Dwarf_Die type, Dwarf_Word bytes) {
    const int tag = tag_of(type);
    if (tag == DW_TAG_string_type) return Stored::short_integer;
    if (tag != DW_TAG_base_type && tag != DW_TAG_enumeration_type) return std::nullopt;
    const Dwarf_Word encoding = number_attribute(type, DW_AT_encoding);
    if (encoding != DW_ATE_float && encoding != DW_ATE_complex_float)
      return bytes % sizeof(int) == 0 ? Stored::integer : Stored::short_integer;
    if (encoding == DW_ATE_complex_float) bytes /= 2;
    if (bytes != sizeof(double) && bytes != sizeof(float)) return std::nullopt;
    return bytes == sizeof(double) ? Stored::real8 : Stored::real4;
  }

  Layout of_type_in(Dwarf_Die holder) {
    const std::optional<Dwarf_Die> type = type_of(holder);
    return type ? of(*type) : Layout{};
  }

  Layout of_array(Dwarf_Die type) {
    Layout layout = of_type_in(type);
    any_child(type, [&](const Dwarf_Die& range) {
      const Dwarf_Word lower = has_attribute(range, DW_AT_lower_bound) ? number_attribute(range, DW_AT_lower_bound)
                               : in_fortran_                           ? 1
                                                                       : 0;
      const Dwarf_Word count = has_attribute(range, DW_AT_upper_bound)
                                   ? number_attribute(range, DW_AT_upper_bound) - lower + 1
                                   : number_attribute(range, DW_AT_count);
      const Layout one = std::exchange(layout, {});
      for (Dwarf_Word i = 0; count <= most_bytes && count * one.size() <= most_bytes && i < count; ++i)
        layout.insert(layout.end(), one.begin(), one.end());
      return layout.empty();
    });
    return layout;
  }

  Layout of_record(Dwarf_Die type, Dwarf_Word bytes) {
    Layout layout(bytes);
    const bool is_in_doubt = any_child(type, [&](const Dwarf_Die& child) {
      if (!is_part(child)) return has_attribute(child, DW_AT_bit_size);
      const Layout member = of_type_in(child);
      const Dwarf_Word offset = number_attribute(child, DW_AT_data_member_location);
      if (member.empty() || offset > bytes || member.size() > bytes - offset) return true;
      for (std::size_t i = 0; i < member.size(); ++i) {
        if (member[i] == Stored::nothing) continue;
        // Members overlap where their places are no constants.
        if (std::exchange(layout[offset + i], member[i]) != Stored::nothing) return true;
      }
      return false;
    });
    return is_in_doubt ? Layout{} : layout;
  }

  bool in_fortran_;
  int visits_ = 0;
};

}  // namespace

std::vector<Stored> layout_of(Dwarf_Die record, bool in_fortran) { return LayoutReader(in_fortran).of(record); }

}  // namespace cusleuth::variables
