#include "core/symbols/variables/spelling.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/symbols/variables/layout.hpp"
#include "core/symbols/variables/types.hpp"

namespace cusleuth::variables {
namespace {

using Category = ElementType::Category;

Category category_of(Dwarf_Die type) {
  if (is_integer(type)) return Category::integer;
  const Dwarf_Word encoding = tag_of(type) == DW_TAG_base_type ? number_attribute(type, DW_AT_encoding) : 0;
  if (encoding == DW_ATE_float) return Category::real;
  return encoding == DW_ATE_complex_float ? Category::complex : Category::other;
}

// Compilers write real(kind=8), REAL(8), real*8 or just real. Only the first tells real(10) from real(16).
std::string intrinsic_type(Dwarf_Die type, std::uint64_t bytes) {
  std::string name(name_of(type));
  constexpr std::string_view keyword = "kind=";
  if (const std::size_t at = name.find(keyword); at != std::string::npos) return name.erase(at, keyword.size());
  switch (category_of(type)) {
    case Category::integer:
      return fmt::format("integer({})", bytes);
    case Category::real:
      return fmt::format("real({})", bytes);
    case Category::complex:
      return fmt::format("complex({})", bytes / 2);
    default:
      return number_attribute(type, DW_AT_encoding) == DW_ATE_boolean ? fmt::format("logical({})", bytes) : name;
  }
}

std::string fortran_type(std::optional<Dwarf_Die> type, std::uint64_t bytes) {
  if (!type) return "type(*)";
  if (is_pointer(*type)) return "type(c_ptr)";
  if (is_c_ptr_record(*type)) return name_of(*type).ends_with("devptr") ? "type(c_devptr)" : "type(c_ptr)";
  if (is_record(*type)) return fmt::format("type({})", name_of(*type));
  if (tag_of(*type) != DW_TAG_string_type) return intrinsic_type(*type, bytes);
  return bytes == 0 ? "character(*)" : fmt::format("character({})", bytes);
}

std::string number_or_unknown(std::optional<std::int64_t> number) { return number ? std::to_string(*number) : "?"; }

std::string fortran_bounds(const Dimension& along) {
  std::string upper = along.is_assumed_size ? "*" : "?";
  if (along.lower && along.extent) upper = std::to_string(*along.lower + *along.extent - 1);
  return along.lower == 1 || !along.lower ? upper : fmt::format("{}:{}", *along.lower, upper);
}

std::string c_bounds(Dwarf_Die type, const Array* array) {
  std::string text;
  if (array != nullptr) {
    for (const Dimension& along : array->dimensions) {
      text += fmt::format("[{}]", along.is_assumed_size ? "" : number_or_unknown(along.extent));
    }
    return text;
  }
  any_child(type, [&](const Dwarf_Die& range) {
    const Dwarf_Word upper = number_attribute(range, DW_AT_upper_bound);
    const Dwarf_Word extent = upper != 0 ? upper + 1 : number_attribute(range, DW_AT_count);
    text += extent != 0 ? fmt::format("[{}]", extent) : "[]";
    return false;
  });
  return text;
}

// Default template arguments only make a name long.
std::string without_allocator(std::string name) {
  const std::size_t at = name.find(", std::allocator<");
  return at == std::string::npos ? name : name.replace(at, std::string::npos, ">");
}

std::string c_type_name(Dwarf_Die type) {
  const std::string name = without_allocator(std::string(name_of(type)));
  const bool is_plain_struct = tag_of(type) == DW_TAG_structure_type && name.find('<') == std::string::npos;
  return (is_plain_struct ? "struct " : "") + (name.empty() ? "{...}" : name);
}

}  // namespace

bool is_class_wrapper(Dwarf_Die type) { return is_record(type) && name_of(type).starts_with("__class_"); }

ElementType element_type_in(Dwarf_Die entry, std::uint64_t bytes, bool in_fortran) {
  const std::optional<Dwarf_Die> type = type_of(entry);
  const Category category = type ? category_of(*type) : Category::other;
  const bool has_components = type && is_record(*type);
  std::vector<Stored> layout = has_components ? layout_of(*type, in_fortran) : std::vector<Stored>{};
  if (in_fortran) return {category, bytes, fortran_type(type, bytes), has_components, std::move(layout)};
  std::string name = c_declaration(entry, "", nullptr);
  name.erase(name.find_last_not_of(' ') + 1);
  return {category, bytes, name, has_components, std::move(layout)};
}

std::string fortran_declaration(const std::string& type, const std::string& name, const Array* array) {
  if (array == nullptr) return fmt::format("{} :: {}", type, name);
  std::vector<std::string> bounds;
  for (const Dimension& along : array->dimensions) bounds.push_back(fortran_bounds(along));
  const char* attribute = array->is_allocatable ? ", allocatable" : array->is_pointer ? ", pointer" : "";
  if (bounds.empty()) return fmt::format("{}{} :: {}", type, attribute, name);
  return fmt::format("{}{} :: {}({})", type, attribute, name, fmt::join(bounds, ","));
}

std::string c_declaration(Dwarf_Die entry, const std::string& name, const Array* array) {
  constexpr int longest_declarator = 16;
  std::string declarator = name;
  bool is_const = false;
  std::optional<Dwarf_Die> type = referent(entry, DW_AT_type);
  for (int i = 0; type && name_of(*type).empty() && i < longest_declarator; ++i, type = referent(*type, DW_AT_type)) {
    const int tag = tag_of(*type);
    if (is_record(*type) || tag == DW_TAG_enumeration_type) break;
    if (is_pointer(*type)) {
      declarator.insert(0, tag == DW_TAG_pointer_type ? "*" : "&");
      is_const = false;
    } else if (tag == DW_TAG_array_type || tag == DW_TAG_subroutine_type) {
      if (declarator.starts_with('*') || declarator.starts_with('&')) declarator = fmt::format("({})", declarator);
      declarator += tag == DW_TAG_array_type ? c_bounds(*type, std::exchange(array, nullptr)) : "()";
    } else if (tag == DW_TAG_const_type) {
      is_const = true;
    }
  }
  return fmt::format("{}{} {}", is_const ? "const " : "", type ? c_type_name(*type) : "void", declarator);
}

std::string subscripts(const Array& array, const Element& element, bool in_fortran) {
  std::vector<std::string> indices;
  for (std::size_t i = 0; i < element.steps.size(); ++i) {
    const std::optional<std::int64_t> lower = array.dimensions[i].lower;
    indices.push_back(number_or_unknown(lower ? std::optional(*lower + element.steps[i]) : std::nullopt));
  }
  return in_fortran ? fmt::format("({})", fmt::join(indices, ",")) : fmt::format("[{}]", fmt::join(indices, "]["));
}

}  // namespace cusleuth::variables
