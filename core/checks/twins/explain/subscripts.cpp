#include "core/checks/twins/explain/subscripts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace cusleuth {
namespace {

std::int64_t divide_down(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

// In elements.
std::int64_t stride_of(const ArrayShape& shape, std::size_t dimension) {
  std::int64_t stride = 1;
  for (std::size_t i = 0; i < dimension; ++i) stride *= shape.extents[i];
  return stride;
}

std::vector<std::int64_t> subscripts_of(const ArrayShape& shape, std::int64_t number, std::size_t straying) {
  std::vector<std::int64_t> subscripts = shape.lower_bounds;
  for (std::size_t i = subscripts.size(); i-- > 0;) {
    const std::int64_t stride = stride_of(shape, i);
    std::int64_t steps = divide_down(number, stride);
    if (i > straying) steps = number < 0 ? 0 : std::min(steps, shape.extents[i] - 1);
    subscripts[i] += steps;
    number -= steps * stride;
  }
  return subscripts;
}

template <typename Subscript>
std::string with_subscripts(const ArrayShape& shape, const std::vector<Subscript>& subscripts) {
  if (shape.is_fortran) return fmt::format("{}({})", shape.name, fmt::join(subscripts, ","));
  return fmt::format("{}[{}]", shape.name, fmt::join(subscripts.rbegin(), subscripts.rend(), "]["));
}

}  // namespace

std::int64_t ArrayShape::count() const { return stride_of(*this, extents.size()); }

std::int64_t ArrayShape::number_at(std::uintptr_t address) const {
  // No address is as far away as this, and sums of such numbers do not overflow.
  constexpr std::int64_t limit = INT64_MAX / 4;
  return divide_down(std::clamp(static_cast<std::int64_t>(address - start), -limit, limit),
                     static_cast<std::int64_t>(element_bytes));
}

std::size_t ArrayShape::straying_dimension(std::int64_t farthest) const {
  if (!lacks(farthest)) return last_dimension();
  const std::int64_t reach = farthest < 0 ? -farthest : farthest - count() + 1;
  constexpr std::int64_t much = 4;
  std::size_t dimension = 0;
  while (dimension < last_dimension() && reach * much >= stride_of(*this, dimension + 1)) ++dimension;
  return dimension;
}

std::string ArrayShape::element(std::int64_t number, std::size_t straying) const {
  return with_subscripts(*this, subscripts_of(*this, number, straying));
}

std::string ArrayShape::section(std::int64_t first, std::int64_t last) const {
  std::vector<std::int64_t> from = subscripts_of(*this, first, last_dimension());
  std::vector<std::int64_t> to = subscripts_of(*this, last, last_dimension());
  std::vector<std::string> ranges(extents.size());
  bool is_whole = false;
  for (std::size_t i = extents.size(); i-- > 0;) {
    if (is_whole) {
      from[i] = lower_bounds[i];
      to[i] = lower_bounds[i] + extents[i] - 1;
    }
    is_whole |= from[i] != to[i];
    ranges[i] = fmt::format("{}:{}", from[i], is_fortran ? to[i] : to[i] - from[i] + 1);
  }
  return with_subscripts(*this, ranges);
}

std::string ArrayShape::allowed(std::size_t dimension, std::int64_t first, std::int64_t last) const {
  constexpr const char* ordinals[] = {"first ", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh "};
  const std::size_t position = is_fortran ? dimension : last_dimension() - dimension;
  std::string which = position < std::size(ordinals) ? ordinals[position] : fmt::format("{}th ", position + 1);
  if (extents.size() == 1) which.clear();
  const std::int64_t from = subscripts_of(*this, first, last_dimension())[dimension];
  const std::int64_t to = subscripts_of(*this, last, last_dimension())[dimension];
  return is_fortran ? fmt::format("the {}subscript within {}:{}", which, from, to)
                    : fmt::format("the {}index from {} to {}", which, from, to);
}

}  // namespace cusleuth
