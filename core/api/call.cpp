#include "core/api/call.hpp"

#include <algorithm>
#include <cstring>

namespace cusleuth {
namespace {

Passing passing_of(const Function& function, int argument, ArgumentSet by_reference) {
  return (by_reference & only(argument)) != 0 ? Passing::pointer : function.arguments[argument].passing;
}

}  // namespace

int slot_of(const Function& function, int argument, ArgumentSet by_reference) {
  int next_register = 0;
  int next_on_stack = argument_registers;
  for (int i = 0;; ++i) {
    const bool whole_struct = passing_of(function, i, by_reference) == Passing::struct_value;
    int& next = whole_struct || next_register == argument_registers ? next_on_stack : next_register;
    if (i == argument) return next;
    next += whole_struct ? function.arguments[i].bytes / static_cast<int>(sizeof(Word)) : 1;
  }
}

std::optional<int> decode(Call& call, HostReader read, ArgumentSet by_reference) {
  const Function& function = *call.function;
  std::optional<int> unreadable;
  for (int i = 0; i < function.parameter_count(); ++i) {
    const Parameter& parameter = function.parameters[i];
    const int slot = function.flat ? i : slot_of(function, parameter.argument, by_reference);
    Word word = 0;
    if (passing_of(function, parameter.argument, by_reference) != Passing::pointer) {
      word = call.words[slot + parameter.offset / sizeof(Word)];
    } else if (!read(call.words[slot] + parameter.offset, &word, parameter.width == Width::word ? 8 : 4)) {
      unreadable = unreadable.value_or(parameter.argument);
    }
    call.values[i] = narrowed(word, parameter.width);
  }
  return unreadable;
}

void unpack(Call& call, const void* members) {
  const Function& function = *call.function;
  call.words = {};
  std::size_t offset = 0;
  for (int i = 0; i < static_cast<int>(function.arguments.size()); ++i) {
    const std::size_t bytes = function.arguments[i].bytes;
    const std::size_t alignment = std::min(bytes, sizeof(Word));
    offset = (offset + alignment - 1) & -alignment;
    std::memcpy(&call.words[function.flat ? i : slot_of(function, i)], static_cast<const char*>(members) + offset,
                bytes);
    offset += bytes;
  }
}

}  // namespace cusleuth
