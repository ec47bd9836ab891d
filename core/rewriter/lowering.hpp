#pragma once

#include <map>
#include <string>

#include "core/rewriter/body.hpp"

// Makes a function fit for a twin's module, before it gets any checks.
namespace cusleuth::ptx {

// The place in `variables_symbol` of each variable that twins share with the original. They have copies of the others.
using VariableSlots = std::map<int, std::size_t>;

// Puts a global or constant variable's address into a register.
Statement address_statement(const Module& module, const VariableSlots& slots, int variable, const Term& target);

struct Lowered {
  std::string refusal;  // or empty
  bool calls_through_pointers = false;
  bool may_wait = false;
  bool has_unchecked = false;
};

// Has variables reached by their addresses, and adds the statements of instructions.hpp that stand for what calls do.
Lowered lower(const Module& module, const VariableSlots& slots, Body& body);

}  // namespace cusleuth::ptx
