#pragma once

#include <vector>

#include "core/symbols/stack/unwind_rule.hpp"
#include "core/symbols/variables/budget.hpp"
#include "core/symbols/variables/types.hpp"

namespace cusleuth::variables {

// A procedure that is running, be it inlined.
struct Activation {
  Dwarf_Die function;
  std::vector<Declared> variables;  // those in scope
};

// A frame of this thread's stack.
struct LiveFrame {
  const LoadedObject* object = nullptr;
  std::uintptr_t instruction = 0;  // within the call, or where a signal came
  RegisterFile registers;
  RegisterFile at_entry;                // the arguments that are known without asking the caller
  std::uintptr_t end = 0;               // the caller's stack pointer, which DWARF calls the CFA
  std::vector<Activation> activations;  // innermost first; none without debug info
  const LiveFrame* caller = nullptr;

  [[nodiscard]] Dwarf_Addr file_address() const { return instruction - object->bias; }
  [[nodiscard]] Dwarf_Die subprogram() const { return activations.back().function; }
  [[nodiscard]] bool holds(std::uintptr_t address) const {
    return address >= registers.values[RegisterFile::sp].value_or(end) && address < end;
  }
};

// Innermost first, without our own. The frames point at each other, so the list must not be copied.
std::vector<LiveFrame> live_frames(Budget& budget);

// One that has gone, with no registers but the stack pointer. Nothing if its code has gone too.
std::optional<LiveFrame> past_frame(std::uintptr_t code, std::uintptr_t start, std::uintptr_t end);

// Whether no variable at the program counter lies in a register but those that are known.
bool suffice_for_variables(const RegisterFile& registers);

}  // namespace cusleuth::variables
