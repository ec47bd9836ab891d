#pragma once

#include <map>

#include "ptx/program.hpp"

namespace sim::ptx {

using Symbols = std::map<std::string_view, Operand>;

// Adds one object's definitions to the program, or sets its error. The names that the object defines go into `own`, and
// the visible ones into `visible` too. Operands that use either kind stay names.
void parse(std::string_view text, Program& program, Symbols& own, Symbols& visible);

// Fills in all that the opcode says. The operation stays unknown if any part is.
void decode(Instruction& instruction);

// It has no bits if the word names no type.
Type type_named(std::string_view word);

}  // namespace sim::ptx
