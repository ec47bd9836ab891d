#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cusleuth::variables {

// What a byte of a structure belongs to. `nothing` is padding, a pointer or a descriptor.
enum class Stored : std::uint8_t { nothing, real8, real4, integer, short_integer };

// The type of a scalar, of an array's elements, or of what a C pointer points to.
struct ElementType {
  enum class Category : std::uint8_t { other, integer, real, complex };

  Category category = Category::other;
  std::uint64_t bytes = 0;
  std::string name;  // such as "real(8)" or "double"
  bool is_record = false;
  std::vector<Stored> layout{};  // of a structure, by byte; empty if it is not known
};

// A variable of the program's, or a component of one, that has to do with an address.
struct Variable {
  // From the closest tie to the loosest.
  enum class Relation : std::uint8_t {
    owns,
    stands_for,  // a dummy argument, or what an OpenMP region shares
    points_to,   // a Fortran pointer or an associate name
    holds,       // its value is the address: a type(c_ptr), an integer or a C pointer
  };

  Relation relation = Relation::owns;
  std::string name;         // such as "grid%flux"
  std::string declaration;  // such as "real(8), allocatable :: grid%flux(64,64)"
  std::string file;         // may be empty, and so may the scope
  int line = 0;
  std::string scope;
  bool is_fortran = false;

  ElementType type;
  std::uintptr_t start = 0;            // for one that holds an address, that address
  std::optional<std::uint64_t> bytes;  // where the end is known, and there are no gaps
  std::vector<std::int64_t> extents;   // the one that varies fastest first; 0 for one that is not known
  std::string element;                 // such as "flux(3,5)", where the address is not the first element's
  std::vector<std::int64_t> indices;   // that element's, as the source writes them; none if a bound is not known
  // In the order of `extents`. Only for an array without gaps, whose extents are known but perhaps for the last.
  std::vector<std::int64_t> lower_bounds;
  std::uintptr_t pointer = 0;  // from a search for pointers: where this one, or its descriptor, lies

  [[nodiscard]] bool is_scalar() const { return extents.empty() && relation != Relation::holds; }
};

// Picks the pointers that a search is to list.
class PointerFilter {
 public:
  // `bytes` are the target's, or 0 where the type does not tell. `is_variable` is for a C pointer that is no part of
  // anything else.
  virtual bool takes(std::uintptr_t pointer, std::uintptr_t value, std::uint64_t bytes, bool is_variable) = 0;

  // The bytes of the array that starts at the address, which a C pointer's type does not tell; or 0.
  virtual std::uint64_t bytes_from(std::uintptr_t address) = 0;

 protected:
  ~PointerFilter() = default;
};

// What to look for.
struct Wanted {
  enum class What : std::uint8_t {
    data,      // an array if there is one, and else whatever lies there or holds the address
    scalar,    // the innermost component or element that lies there
    word,      // a pointer or an 8-byte integer that has this value
    integer,   // a 4-byte integer that has this value
    pointers,  // all the pointers and descriptors that the filter takes
  };

  What what = What::data;
  std::uintptr_t address = 0;
  std::uintptr_t block = 0;  // the start of the allocation, which a variable may hold instead; 0 if unknown
  PointerFilter* filter = nullptr;
};

}  // namespace cusleuth::variables
