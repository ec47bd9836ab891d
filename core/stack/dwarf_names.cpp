#include "core/stack/dwarf_names.hpp"

#include <optional>

namespace cusleuth {
namespace {

// Damaged debug info may refer in a circle.
constexpr int max_nesting = 16;

// The entry that stands where the source has the function, and not where the compiler put its code.
Dwarf_Die declaration_of(Dwarf_Die entry) {
  for (int i = 0; i < max_nesting; ++i) {
    Dwarf_Attribute reference;
    Dwarf_Die target;
    const bool refers = libdw.dwarf_attr(&entry, DW_AT_abstract_origin, &reference) != nullptr ||
                        libdw.dwarf_attr(&entry, DW_AT_specification, &reference) != nullptr;
    if (!refers || libdw.dwarf_formref_die(&reference, &target) == nullptr) break;
    entry = target;
  }
  return entry;
}

Dwarf_Die unit_of(Dwarf_Die entry) {
  Dwarf_Die unit{};
  libdw.dwarf_diecu(&entry, &unit, nullptr, nullptr);
  return unit;
}

Language language_of(Dwarf_Die entry) {
  Dwarf_Die unit = unit_of(entry);
  switch (libdw.dwarf_srclang(&unit)) {
    case DW_LANG_Fortran77:
    case DW_LANG_Fortran90:
    case DW_LANG_Fortran95:
    case DW_LANG_Fortran03:
    case DW_LANG_Fortran08:
    case 0x2d:  // Fortran 2018
      return Language::fortran;
    case DW_LANG_C89:
    case DW_LANG_C:
    case DW_LANG_C99:
    case DW_LANG_C11:
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
    case 0x2a:  // C++17
    case 0x2b:  // C++20
    case 0x2c:  // C17
      return Language::c_family;
    default:
      return Language::unknown;
  }
}

// The nearest named module, namespace, type or procedure around the entry. Entries have no link to their parent, but
// each lies within the last child that starts before it.
std::optional<Dwarf_Die> enclosing(Dwarf_Die entry) {
  const Dwarf_Off target = libdw.dwarf_dieoffset(&entry);
  std::optional<Dwarf_Die> nearest;
  for (Dwarf_Die scope = unit_of(entry);;) {
    std::optional<Dwarf_Die> holder;
    any_child(scope, [&](Dwarf_Die& child) {
      if (libdw.dwarf_dieoffset(&child) > target) return true;
      holder = child;
      return false;
    });
    if (!holder || libdw.dwarf_dieoffset(&*holder) == target) return nearest;
    scope = *holder;
    if (*text_attribute(scope, DW_AT_name) != '\0') nearest = scope;
  }
}

// The compiler's names for outlined bodies and clones have a dot, which none in the source has.
bool is_generated(Dwarf_Die function) {
  const std::string_view name = text_attribute(function, DW_AT_name);
  return libdw.dwarf_tag(&function) == DW_TAG_subprogram &&
         name.substr(0, name.find('<')).find('.') != std::string_view::npos;
}

bool is_main_program(Dwarf_Die function) {
  return flag_attribute(function, DW_AT_main_subprogram) ||
         number_attribute(function, DW_AT_calling_convention) == DW_CC_program;
}

std::string own_name(Dwarf_Die entry) {
  const std::string_view name = text_attribute(entry, DW_AT_name);
  // gfortran's name for `program main`, and for a program that has none.
  if (name == "MAIN__") return "main";
  // A submodule is "module.submodule", and its procedures are known by the module.
  return std::string(libdw.dwarf_tag(&entry) == DW_TAG_module ? name.substr(0, name.find('.')) : name);
}

std::string qualified_name(Dwarf_Die entry) {
  std::string name = own_name(entry);
  std::optional<Dwarf_Die> outer = enclosing(entry);
  for (int i = 0; outer && i < max_nesting; ++i, outer = enclosing(declaration_of(*outer))) {
    if (!is_generated(*outer)) name.insert(0, own_name(*outer) + "::");
  }
  return name;
}

// The procedure that an OpenMP body was taken from, where the compiler nests the one in the other.
Dwarf_Die written_function(Dwarf_Die function) {
  for (int i = 0; i < max_nesting && is_generated(function); ++i) {
    std::optional<Dwarf_Die> host = enclosing(function);
    if (!host || libdw.dwarf_tag(&*host) != DW_TAG_subprogram) break;
    function = declaration_of(*host);
  }
  return function;
}

std::string_view linkage_name(Dwarf_Die function, std::string_view symbol) {
  for (const unsigned attribute : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name}) {
    if (const char* name = text_attribute(function, attribute); *name != '\0') return name;
  }
  return symbol;
}

}  // namespace

SourceName name_of_function(Dwarf_Die function, std::string_view symbol) {
  function = written_function(declaration_of(function));
  const Language language = language_of(function);
  const std::string_view name = text_attribute(function, DW_AT_name);
  const SourceName linked = decode_symbol(linkage_name(function, symbol));
  if (name.empty() || linked.language == Language::c_family) return {linked.text, language};
  if (is_generated(function)) return {readable_name(name), language};
  if (language == Language::fortran && is_main_program(function)) return {"program " + own_name(function), language};
  const std::string qualified = qualified_name(function);
  // Not every compiler nests a procedure's entry in its module's.
  const bool linker_knows_more = language == Language::fortran && linked.text.ends_with("::" + qualified);
  return {linker_knows_more ? linked.text : qualified, language};
}

}  // namespace cusleuth
