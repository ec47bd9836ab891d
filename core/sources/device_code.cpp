#include "core/sources/device_code.hpp"

#include <cstring>
#include <string_view>

namespace cusleuth {
namespace {

// A callback's struct has a word for each of these functions' first parameters.
template <typename T>
T argument_of(const Callback& callback, int index) {
  T value{};
  std::memcpy(&value, static_cast<const Word*>(callback.arguments) + index, sizeof(Word));
  return value;
}

}  // namespace

void translate_code(Operation& operation, CodeChange& code, const Callback& callback) {
  const CodeUse use = operation.function->behaviour.code;
  if (use == CodeUse::none && operation.step.verb != Verb::destroys_graph) return;
  if (callback.library != Library::driver || callback.arguments == nullptr) return;
  operation.code = &(code = {.handle = argument_of<Word>(callback, 0)});
  code.is_library = std::string_view(callback.name).starts_with("cuLibrary");
  if (use == CodeUse::loads_data) code.data = argument_of<const void*>(callback, 1);
  if (use == CodeUse::loads_file) code.path = argument_of<const char*>(callback, 1);
  if (use == CodeUse::links_file) code.path = argument_of<const char*>(callback, 2);
  if (use == CodeUse::links_data || use == CodeUse::sets_node) code.data = argument_of<const void*>(callback, 2);
  if (use == CodeUse::links_data) code.bytes = argument_of<std::size_t>(callback, 3);
  if (use == CodeUse::sets_node) code.node = argument_of<Word>(callback, 1);
}

void translate_made_code(Operation& operation, const Callback& callback) {
  const CodeUse use = operation.function->behaviour.code;
  CodeChange& code = *operation.code;
  if (use == CodeUse::loads_data || use == CodeUse::loads_file) code.handle = *argument_of<const Word*>(callback, 0);
  if (use != CodeUse::completes_link) return;
  if (const auto* image = argument_of<const void* const*>(callback, 1)) code.data = *image;
}

void substitute_graph(const CodeChange& code, const Callback& callback) {
  std::memcpy(const_cast<void*>(callback.arguments), &code.substitute, sizeof code.substitute);
}

}  // namespace cusleuth
