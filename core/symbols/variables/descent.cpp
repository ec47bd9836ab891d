#include "core/symbols/variables/descent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/symbols/variables/arrays.hpp"
#include "core/symbols/variables/layout.hpp"
#include "core/symbols/variables/spelling.hpp"

namespace cusleuth::variables {
namespace {

using Relation = Variable::Relation;
using What = Wanted::What;

// One variable, such as a long list, must leave time for the others.
constexpr int most_steps = 20000;
constexpr int deepest_part = 12;
constexpr std::size_t most_matches = 4;
// A search for pointers goes through whole arrays of structures.
constexpr int most_steps_for_pointers = 400000;
constexpr std::size_t most_pointers = 2048;
// A longer array of integers is data, and no table of addresses.
constexpr std::int64_t longest_integer_table = 64;

// A variable, or something that is reached from one.
struct Part {
  Dwarf_Die holder;  // the entry that has its type as an attribute
  Dwarf_Die type;
  std::uintptr_t address;
  std::string name;
  Relation relation;
  int depth = 0;
  bool is_polymorphic = false;
  bool is_dereferenced = false;  // in C, where the name is still the pointer's
};

Relation relation_of(Dwarf_Die variable) {
  return tag_of(variable) == DW_TAG_formal_parameter ? Relation::stands_for : Relation::owns;
}

class Descent {
 public:
  Descent(const Wanted& wanted, const Evaluator& evaluator, ContentsCache& contents, Budget& budget, bool in_fortran)
      : wanted_(wanted), evaluator_(evaluator), contents_(contents), budget_(budget), in_fortran_(in_fortran) {}

  std::vector<Variable> take() { return std::move(found_); }

  void visit(const Part& part) {
    ++steps_;
    if (is_over() || part.depth > deepest_part) return;
    if (tag_of(part.type) == DW_TAG_array_type) return visit_array(part);
    if (is_record(part.type) && !is_c_ptr_record(part.type)) return visit_record(part);
    const std::uint64_t bytes = size_of(evaluator_, part.type, in_fortran_).value_or(0);
    if (lies_in(part.address, std::max<std::uint64_t>(bytes, 1)) && !has_descriptor(part.type)) {
      return add_scalar(part, bytes);
    }
    if (may_lead_to(wanted_, contents_.of(part.type))) visit_word(part, bytes);
  }

 private:
  bool is_over() {
    if (wants_pointers())
      return steps_ > most_steps_for_pointers || found_.size() >= most_pointers || budget_.is_spent();
    return steps_ > most_steps || found_.size() >= most_matches || has_owner_ || budget_.is_spent();
  }
  [[nodiscard]] bool wants_pointers() const { return wanted_.what == What::pointers; }
  [[nodiscard]] bool wants_storage() const { return wanted_.what == What::data || wanted_.what == What::scalar; }
  [[nodiscard]] bool lies_in(std::uintptr_t start, std::uint64_t bytes) const {
    return wants_storage() && wanted_.address - start < bytes;
  }

  static Part inner(const Part& outer, Dwarf_Die holder, Dwarf_Die type, std::uintptr_t address, std::string name) {
    return {holder, type, address, std::move(name), outer.relation, outer.depth + 1};
  }

  Variable& add(const Part& part, ElementType type, const Array* array) {
    if (part.is_polymorphic && type.name.starts_with("type(")) type.name.replace(0, type.name.find('('), "class");
    Variable& variable = found_.emplace_back();
    variable.relation = part.relation;
    variable.name = part.is_dereferenced ? "*" + part.name : part.name;
    variable.declaration = in_fortran_ ? fortran_declaration(type.name, variable.name, array)
                                       : c_declaration(part.holder, variable.name, array);
    variable.is_fortran = in_fortran_;
    variable.type = std::move(type);
    variable.start = part.address;
    return variable;
  }

  void add_scalar(const Part& part, std::uint64_t bytes) {
    add(part, element_type_in(part.holder, bytes, in_fortran_), nullptr).bytes = bytes;
  }

  void add_array(const Part& part, const Array& array, const Element& element) {
    Variable& variable = add(part, element_type_in(part.type, array.element_bytes, in_fortran_), &array);
    variable.start = array.start;
    if (const auto count = array.count(); count && array.is_contiguous()) variable.bytes = *count * array.element_bytes;
    for (const Dimension& along : array.dimensions) variable.extents.push_back(along.extent.value_or(0));
    if (!in_fortran_) std::ranges::reverse(variable.extents);
    if (element.address != array.start) variable.element = part.name + subscripts(array, element, in_fortran_);
    if (std::ranges::all_of(array.dimensions, [](const Dimension& along) { return along.lower.has_value(); })) {
      for (std::size_t i = 0; i < element.steps.size(); ++i) {
        variable.indices.push_back(array.dimensions[i].lower.value_or(0) + element.steps[i]);
        if (array.is_contiguous()) variable.lower_bounds.push_back(array.dimensions[i].lower.value_or(0));
      }
      if (!in_fortran_) std::ranges::reverse(variable.lower_bounds);
    }
    has_owner_ = part.relation == Relation::owns;
  }

  void add_holder(const Part& part, std::uint64_t bytes, std::uintptr_t value) {
    Variable& variable = add(part, element_type_in(part.holder, bytes, in_fortran_), nullptr);
    variable.relation = Relation::holds;
    variable.start = value;
    variable.type = {};
    std::optional<Dwarf_Die> target = is_pointer(part.type) ? type_of(part.type) : std::nullopt;
    variable.type.is_record = target && is_record(*target);
    if (variable.type.is_record) variable.type.layout = layout_of(*target, in_fortran_);
    if (!target || tag_of(*target) != DW_TAG_base_type) return;
    variable.type = element_type_in(part.type, number_attribute(*target, DW_AT_byte_size), in_fortran_);
    const std::uint64_t offset = wanted_.address - value;
    if (offset != 0 && variable.type.bytes != 0 && offset % variable.type.bytes == 0) {
      variable.element = fmt::format("{}[{}]", variable.name, offset / variable.type.bytes);
    }
  }

  void visit_word(const Part& part, std::uint64_t bytes) {
    if (has_descriptor(part.type)) return visit_described_scalar(part);
    const std::optional<std::uint64_t> value = evaluator_.memory().number_at(part.address, bytes);
    if (!value || value == 0) return;
    const std::optional<Dwarf_Die> target = is_pointer(part.type) ? type_of(part.type) : std::nullopt;
    const bool is_transparent = target && (in_fortran_ || tag_of(part.type) != DW_TAG_pointer_type);
    if (wants_pointers() && is_pointer(part.type) && list_pointer(part, target, *value)) return;
    const bool is_comparable = (wanted_.what == What::integer) == (bytes == sizeof(std::uint32_t));
    if (!is_transparent && is_comparable && wanted_.what != What::scalar &&
        (value == wanted_.address || value == wanted_.block)) {
      return add_holder(part, bytes, *value);
    }
    if (!target || tag_of(*target) == DW_TAG_subroutine_type || (!is_transparent && !is_record(*target))) return;
    if (!followed_.emplace(*value, target->addr).second) return;
    Part pointee = inner(part, part.type, *target, *value, part.name);
    // DWARF does not tell an allocatable scalar from a pointer.
    if (part.relation == Relation::owns) pointee.relation = Relation::points_to;
    pointee.is_polymorphic = part.is_polymorphic;
    pointee.is_dereferenced = !is_transparent;
    visit(pointee);
  }

  // True if that leaves nothing to follow.
  bool list_pointer(const Part& part, const std::optional<Dwarf_Die>& target, std::uintptr_t value) {
    if (target ? tag_of(*target) == DW_TAG_subroutine_type : in_fortran_) return true;
    const bool is_variable = !in_fortran_ && part.depth == 0 && tag_of(part.type) == DW_TAG_pointer_type;
    const std::uint64_t each = target ? number_attribute(*target, DW_AT_byte_size) : 0;
    if (wanted_.filter->takes(part.address, value, in_fortran_ ? each : 0, is_variable)) {
      if (in_fortran_) {
        add(part, element_type_in(part.type, each, in_fortran_), nullptr).bytes = each;
      } else {
        add_holder(part, sizeof value, value);
      }
      found_.back().start = value;
      found_.back().pointer = part.address;
      found_.back().element.clear();
    }
    if (in_fortran_ || each == 0 || !contents_.of(*target).pointers) return false;
    const std::uint64_t bytes = wanted_.filter->bytes_from(value);
    if (bytes % each != 0 || bytes < (is_record(*target) ? 2 * each : each)) return false;
    if (!followed_.emplace(value, target->addr).second) return true;
    for (std::uint64_t i = 0; i < bytes / each && !is_over(); ++i) {
      visit(inner(part, part.type, *target, value + i * each, fmt::format("{}[{}]", part.name, i)));
    }
    return true;
  }

  // A string whose length is deferred or assumed.
  void visit_described_scalar(Part part) {
    const Evaluator::Number start = evaluator_.property(part.type, DW_AT_data_location, part.address);
    if (!start || !lies_in(*start, 1)) return;
    part.address = *start;
    add(part, element_type_in(part.holder, 0, in_fortran_), nullptr);
  }

  void visit_array(Part part) {
    const std::optional<Array> array = array_at(evaluator_, part.type, part.address, in_fortran_);
    if (!array) return;
    const bool is_associate_name = part.relation == Relation::owns && !is_automatic(part.type);
    if (has_descriptor(part.type) && !array->is_allocatable && (array->is_pointer || is_associate_name)) {
      part.relation = Relation::points_to;
    }
    if (wants_pointers() && has_descriptor(part.type) && array->count() != 0 &&
        wanted_.filter->takes(part.address, array->start, array->count().value_or(0) * array->element_bytes, false)) {
      add_array(part, *array, {std::vector<std::int64_t>(array->dimensions.size()), array->start});
      found_.back().pointer = part.address;
    }
    const auto visit_element = [&](const Element& element) {
      visit(inner(part, part.type, array->element_type, element.address,
                  part.name + subscripts(*array, element, in_fortran_)));
    };
    const std::optional<Element> element = wants_storage() ? array->element_at(wanted_.address) : std::nullopt;
    if (element) {
      const std::size_t before = found_.size();
      const bool is_inside = element->address != wanted_.address && is_record(array->element_type);
      if (array->count() && (is_inside || wanted_.what == What::scalar)) visit_element(*element);
      if (found_.size() == before) add_array(part, *array, *element);
      return;
    }
    const TypeContents contents = contents_.of(array->element_type);
    const std::int64_t count = array->count().value_or(0);
    if (!may_lead_to(wanted_, contents) || (!contents.pointers && count > longest_integer_table)) return;
    for (std::int64_t i = 0; i < count && !is_over(); ++i) {
      const std::optional<Element> next = array->nth_element(i);
      if (!next) return;
      visit_element(*next);
    }
  }

  void visit_record(const Part& part) {
    const std::uint64_t bytes = number_attribute(part.type, DW_AT_byte_size);
    const bool is_here = lies_in(part.address, bytes);
    if (!is_here && !may_lead_to(wanted_, contents_.of(part.type))) return;
    const std::size_t before = found_.size();
    any_child(part.type, [&](const Dwarf_Die& member) {
      if (is_part(member)) visit_member(part, member);
      return is_over();
    });
    // A record and its first component have one address, and a copy is more likely of the whole.
    const bool is_whole = is_here && part.address == wanted_.address && wanted_.what == What::data &&
                          found_.size() == before + 1 && found_.back().is_scalar() && !is_class_wrapper(part.type);
    if (is_whole) found_.pop_back();
    if (is_here && found_.size() == before && !is_class_wrapper(part.type)) add_scalar(part, bytes);
  }

  void visit_member(const Part& record, Dwarf_Die member) {
    const std::optional<Dwarf_Die> type = type_of(member);
    const std::string_view name = name_of(member);
    if (!type || name == "_vptr" || name.starts_with("_vptr.")) return;
    const std::uintptr_t address = record.address + number_attribute(member, DW_AT_data_member_location);
    Part part = inner(record, member, *type, address, record.name);
    if (is_class_wrapper(record.type)) {
      part.is_polymorphic = true;
      if (name == "_data") visit(part);
    } else if (name.empty()) {
      part.is_dereferenced = record.is_dereferenced;
      part.holder = record.holder;
      visit(part);
    } else if (name.starts_with("_M_")) {
      visit_library_member(record, part, name);
    } else {
      part.name += in_fortran_ ? "%" : record.is_dereferenced ? "->" : ".";
      part.name += name;
      visit(part);
    }
  }

  // The data of a std::vector, std::array or std::unique_ptr goes by the container's name.
  void visit_library_member(const Part& container, Part member, std::string_view name) {
    if (name == "_M_finish" || name == "_M_end_of_storage") return;
    const std::size_t before = found_.size();
    member.is_dereferenced = container.is_dereferenced;
    visit(member);
    for (std::size_t i = before; i < found_.size(); ++i) {
      Variable& found = found_[i];
      if (found.name == container.name) found.declaration = c_declaration(container.holder, found.name, nullptr);
    }
  }

  const Wanted& wanted_;
  const Evaluator& evaluator_;
  ContentsCache& contents_;
  Budget& budget_;
  bool in_fortran_;
  std::vector<Variable> found_;
  std::set<std::pair<std::uintptr_t, const void*>> followed_;
  int steps_ = 0;
  bool has_owner_ = false;
};

std::vector<Variable> match_untyped_c_ptr(const Wanted& wanted, Dwarf_Die entry, std::uintptr_t address,
                                          MemoryView& memory) {
  const std::uintptr_t value = memory.number_at(address).value_or(0);
  const bool lies_there = address == wanted.address && (wanted.what == What::data || wanted.what == What::scalar);
  const bool holds_it = value != 0 && (value == wanted.address || value == wanted.block) &&
                        (wanted.what == What::data || wanted.what == What::word);
  if (!lies_there && !holds_it) return {};
  Variable variable;
  variable.relation = lies_there ? relation_of(entry) : Relation::holds;
  variable.name = name_of(entry);
  variable.declaration = fortran_declaration("type(c_ptr)", variable.name, nullptr);
  variable.is_fortran = true;
  variable.start = lies_there ? address : value;
  return {variable};
}

}  // namespace

bool may_lead_to(const Wanted& wanted, const TypeContents& contents) {
  if (wanted.what == What::integer) return contents.integers || contents.pointers;
  // A count can equal an address of 32 bits by chance.
  return contents.pointers || (contents.long_integers && wanted.what != What::scalar && wanted.address >> 32 != 0);
}

std::vector<Variable> parts_that_match(const Wanted& wanted, Dwarf_Die variable, std::uintptr_t address,
                                       const Evaluator& evaluator, ContentsCache& contents, Budget& budget) {
  if (is_untyped_c_ptr(variable)) return match_untyped_c_ptr(wanted, variable, address, evaluator.memory());
  const std::optional<Dwarf_Die> type = type_of(variable);
  if (!type) return {};
  Descent descent(wanted, evaluator, contents, budget, is_fortran(variable));
  descent.visit({variable, *type, address, std::string(name_of(variable)), relation_of(variable)});
  return descent.take();
}

}  // namespace cusleuth::variables
