#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/rewriter/probes.hpp"

// What instructions do with floating-point values. Only single and double precision count.
namespace cusleuth::ptx {

// How an instruction's results follow from its inputs.
struct RealStep {
  enum class Kind : std::uint8_t {
    opaque,      // no NaN or infinity passes through it
    copy,        // or a change of sign, or to more precision
    choice,      // of one of them
    narrowing,   // to less precision
    arithmetic,  // a call of the math library too
    bits,        // work on integers, which may be the parts of a real
    shuffle,
    entry,  // the value comes from memory or another function
  };

  Kind kind = Kind::opaque;
  std::uint32_t input_bytes = 0;   // where the instruction takes them as reals
  std::uint32_t result_bytes = 0;  // likewise
  std::vector<Operand> inputs{};
  const Term* routine = nullptr;  // of the math library
};

std::vector<RealStep> real_steps_of(const Probed& function);

// 4 or 8; or 0 for any other type.
std::uint32_t real_bytes(std::string_view type);

// GCC's libm, and the parts of NVIDIA's that are not inlined.
bool is_math_routine(const Module& module, const Item& item);

enum class Special : std::uint8_t { no, infinity, negative_infinity, nan };

// Whether it has a NaN as a literal. Of integers only the usual spellings count, since -1 has the bits of one too.
bool has_marker(const Statement& statement);

// Knows the registers that only ever hold one literal.
class Constants {
 public:
  explicit Constants(const Body& body);

  [[nodiscard]] bool has(const Operand& operand) const { return literal_of(operand) != nullptr; }

  // An integer counts as the bits of a real of that size.
  [[nodiscard]] Special special(const Operand& operand, std::uint32_t bytes) const;

 private:
  [[nodiscard]] const Operand* literal_of(const Operand& operand) const;

  std::vector<const Operand*> literals_;  // by register
};

}  // namespace cusleuth::ptx
