#pragma once

#include <optional>
#include <string>
#include <string_view>

// Reads an assignment in Fortran or C. The source knows what debug info does not: a variable on the device's stack, and
// an update whose load the compiler has dropped.
namespace cusleuth::variables {

struct Assignment {
  std::string variable;         // without subscripts: "grid%flux" for "if (wet) grid%flux(i,j) = 0"
  bool has_subscripts = false;  // or a star
  bool is_update = false;       // the value is computed from the same element
  std::string combiner{};       // of an update, as a reduction clause has it; or empty
  bool is_reduction = false;
  std::string loop_index{};  // of the last `for` before it that declares none
};

// A directive counts as an update of the first variable of its reduction clause.
std::optional<Assignment> assignment_in(std::string_view statement);

}  // namespace cusleuth::variables
