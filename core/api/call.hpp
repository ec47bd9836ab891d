#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "core/api/function.hpp"

namespace cusleuth {

constexpr int argument_registers = 6;
constexpr int max_words = 16;

using ArgumentSet = std::uint32_t;
using HostReader = bool (*)(std::uintptr_t address, void* into, std::size_t bytes);

// One call of a catalogued function. The arrays are left unset, since this is built on every call.
struct Call {
  const Function* function;
  const void* caller;                 // the return address
  const void* real;                   // the vendor's function; null when the tracer saw the call
  bool per_thread_stream;             // stream 0 means this thread's
  std::array<Word, max_words> words;  // the six registers, then the stack
  std::array<Value, max_parameters> values;

  [[nodiscard]] std::uintptr_t address(int parameter) const { return static_cast<std::uintptr_t>(values[parameter]); }
  [[nodiscard]] Value bytes(const Operand& operand) const { return operand.bytes(values.data()); }
  [[nodiscard]] Value offset(const Operand& operand) const {
    return operand.offset == nullptr ? 0 : operand.offset(values.data());
  }
};

constexpr Value narrowed(Word word, Width width) {
  if (width == Width::int32) return static_cast<std::int32_t>(word);
  return static_cast<Value>(width == Width::uint32 ? static_cast<std::uint32_t>(word) : word);
}

// Where an argument starts in Call::words, had the by-value structs in `by_reference` been passed as addresses.
int slot_of(const Function& function, int argument, ArgumentSet by_reference = 0);

// Fills the values from the words. Gives the argument that could not be read, if there is one.
std::optional<int> decode(Call& call, HostReader read, ArgumentSet by_reference = 0);

// Fills the words from a C struct that has the function's arguments as its members, as a tracer callback's has.
void unpack(Call& call, const void* members);

}  // namespace cusleuth
