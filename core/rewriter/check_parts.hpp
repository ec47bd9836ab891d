#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "core/rewriter/shadows.hpp"

// What the writers of a check's paths have in common.
namespace cusleuth::ptx {

struct CheckContext {
  const Surroundings& surroundings;
  const Function& function;
  const Shadows& shadows;
  const Check& check;
  std::map<Holder, BoundsRegisters> bounds{};  // of its tests in global memory
  int names = 0;                               // of registers that it has made

  [[nodiscard]] const Root& root_of(const Test& test) const { return function.plan.root_of(test); }
  [[nodiscard]] std::size_t ranges_place(const Test& test) const {
    return (function.first_root + function.plan.groups[test.group].root) * sizeof(Ranges);
  }
  [[nodiscard]] bool is_shared(const Test& test) const { return root_of(test).source == Root::Source::shared; }
  [[nodiscard]] std::string label(std::string_view part) const { return fmt::format("$cs_{}{}", part, check.position); }
  [[nodiscard]] const std::string& base_of(const Test& test) const {
    return test.base.empty() ? bounds.at(test.holder).root : test.base;
  }
  std::string new_name() { return fmt::format("%cs_s{}_{}", check.position, names++); }
};

// Works out the bases of tests less one amount. See Lookahead for why.
class ShiftedBases {
 public:
  ShiftedBases(CheckContext& context, Code& code, std::string amount)
      : context_(context), code_(code), amount_(std::move(amount)) {}

  std::string of(const Test& test);

 private:
  CheckContext& context_;
  Code& code_;
  std::string amount_;
  std::unordered_map<std::string, std::string> known_;
};

// Gives a register with a zero that the compiler cannot see through, to shift the bases of a cold path by. In a loop it
// must depend on the counter, or all the bases would be worked out before the loop and kept.
std::string write_hidden_zero(CheckContext& context, Code& code, std::string_view counter = {});

// Clears %cs_p where the test's guard does not hold.
void write_guard(Code& code, const Test& test);

// Sets %cs_p if a test of shared memory strays. It leaves the base's offset in %cs_a, and the bounds' size in %cs_b.
void write_shared_test(const CheckContext& context, Code& code, const Test& test);

}  // namespace cusleuth::ptx
