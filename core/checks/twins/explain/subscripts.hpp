#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace cusleuth {

// How an array's elements lie, which gives subscripts to the addresses outside it too. An element's number counts from
// the first, which is 0. Dimensions come in the order of memory, the one that varies fastest first.
struct ArrayShape {
  std::string name;
  bool is_fortran = false;
  std::uintptr_t start = 0;
  std::uint64_t element_bytes = 1;
  std::vector<std::int64_t> lower_bounds{0};
  std::vector<std::int64_t> extents{0};  // the last is 0 where it is not known, as for a C pointer

  [[nodiscard]] std::size_t last_dimension() const { return extents.size() - 1; }
  [[nodiscard]] std::int64_t count() const;  // or 0
  [[nodiscard]] std::int64_t number_at(std::uintptr_t address) const;

  // Whether the element lies outside an array whose size is known.
  [[nodiscard]] bool lacks(std::int64_t number) const { return count() != 0 && (number < 0 || number >= count()); }

  // Which subscript has left its bounds, when the accesses reach as far as this element. An address cannot tell
  // a(65,32) from a(1,33), but a fault in the first subscript leaves the array by much less than a column.
  [[nodiscard]] std::size_t straying_dimension(std::int64_t farthest) const;

  // Such as "height(0,33)" or "grid[33][0]". Only the subscript of `straying` may be out of its bounds.
  [[nodiscard]] std::string element(std::int64_t number, std::size_t straying) const;
  [[nodiscard]] std::string element(std::int64_t number) const { return element(number, last_dimension()); }

  // The least section without gaps that has both, as a clause would name it: "height(0:63,2:9)" or "bins[0:10]".
  [[nodiscard]] std::string section(std::int64_t first, std::int64_t last) const;

  // Such as "the second subscript within 1:32", for the dimension's values in the elements from `first` to `last`.
  [[nodiscard]] std::string allowed(std::size_t dimension, std::int64_t first, std::int64_t last) const;
};

}  // namespace cusleuth
