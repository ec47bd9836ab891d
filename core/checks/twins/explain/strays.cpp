#include "core/checks/twins/explain/strays.hpp"

#include <fmt/format.h>

#include "core/checks/wording/words.hpp"
#include "core/report/counted.hpp"

namespace cusleuth {
namespace {

// What an overrun leaves.
std::string bounds_of(const Strays& strays) {
  const AccessedArray& array = strays.array;
  if (!array.shape) {
    const std::string whole = array.noun_and_size();
    if (strays.leaves_section()) {
      return fmt::format("the {} of {} that were mapped", counted(array.bounds.bytes, "byte"),
                         array.name.empty() ? "an array" : array.name);
    }
    return array.name.empty() || array.noun.ends_with(" " + array.name) ? whole : array.name + ", " + whole;
  }
  const ArrayShape& shape = *array.shape;
  const std::int64_t first = shape.number_at(array.bounds.start);
  const std::int64_t last = shape.number_at(array.bounds.end() - 1);
  if (array.bounds.bytes < shape.element_bytes) return array.noun_and_size();
  if (strays.leaves_section() || strays.may_leave_section()) {
    return fmt::format("the section {} that was mapped", shape.section(first, last));
  }
  if (shape.lacks(shape.number_at(strays.nearest_byte()))) {
    return array.declaration.empty() ? shape.section(0, shape.count() - 1) : array.declaration;
  }
  return fmt::format("{}, from {} to {}", array.noun_and_size(), shape.element(first), shape.element(last));
}

}  // namespace

std::uintptr_t Strays::nearest_byte() const {
  if (defect() == Defect::past_end && lies_before(access.nearest, array.bounds.end())) return array.bounds.end();
  if (!is_early()) return access.nearest;
  const std::uintptr_t last = access.nearest + access.site->bytes - 1;
  const std::uintptr_t outside = lies_before(last, array.bounds.start) ? last : array.bounds.start - 1;
  return outside - (outside - access.nearest) % std::max(access.site->element_bytes, 1U);
}

std::uintptr_t Strays::farthest_byte() const {
  return is_early() ? access.farthest : access.farthest + access.site->bytes - 1;
}

bool Strays::leaves_section() const { return is_overrun() && array.on_host && array.on_host->contains(nearest_byte()); }

bool Strays::may_leave_section() const {
  if (!is_overrun() || array.bounds.kind != Kind::mapping || array.on_host || !array.shape) return false;
  return array.declaration.empty() && !lies_before(nearest_byte(), array.shape->start);
}

std::size_t Strays::dimension_in(const ArrayShape& shape) const {
  return access.is_partial ? shape.last_dimension() : shape.straying_dimension(shape.number_at(farthest_byte()));
}

std::string Strays::element_at(std::uintptr_t address) const {
  if (const auto& shape = array.shape) return shape->element(shape->number_at(address), dimension_in(*shape));
  if (array.bounds.bytes == 0 && !is_shared()) return fmt::format("address {:#x}", address);
  return fmt::format("offset {}", static_cast<std::int64_t>(address - array.bounds.start));
}

const char* Strays::verb() const {
  constexpr const char* verbs[] = {"reads", "writes", "updates", "touches"};
  return verbs[static_cast<int>(access.site->act)];
}

std::string Strays::act() const {
  const std::string what = array.shape ? element_at(nearest_byte())
                                       : counted(access.site->bytes, "byte") + " at " + element_at(access.nearest);
  return fmt::format("{} {}", verb(), what);
}

std::string Strays::deed() const {
  const std::string of_name = array.shape || array.name.empty() ? "" : " of " + array.name;
  switch (defect()) {
    case Defect::past_end:
      return fmt::format("{}, past the end of {}", act(), bounds_of(*this));
    case Defect::before_start:
      return fmt::format("{}, before the start of {}", act(), bounds_of(*this));
    case Defect::ended: {
      const Function* ender = access.violation.place.ending.by;
      return fmt::format("{}{}, in {} that {}", act(), of_name, array.noun_and_size(),
                         ender == nullptr ? "has ended" : "was ended by " + as_written(*ender));
    }
    case Defect::null:
      if (array.shape) return fmt::format("{}, but {} is a null pointer", act(), array.name);
      return fmt::format("{}, through {}", act(),
                         array.name.empty() ? "a null pointer" : "the null pointer " + array.name);
    case Defect::host_for_device:
      return fmt::format("{}{} in host memory, which this device cannot reach", act(), of_name);
    default:
      return fmt::format("{}, where the program has no array", act());
  }
}

}  // namespace cusleuth
