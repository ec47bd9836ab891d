#include "tools/help.hpp"

#include <fmt/format.h>

#include "core/options/table.hpp"

namespace cusleuth {
namespace {

std::string wrapped(std::string_view text, std::string_view indent) {
  const std::size_t room = 80 - indent.size();
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
    lines += fmt::format("{}{}\n", indent, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string flag_of(const Option& option) {
  return option.is_switch() ? fmt::format("--{}", option.name) : fmt::format("--{}={}", option.name, option.values);
}

}  // namespace

std::string help_text() {
  std::string text =
      "Usage: cusleuth [options] [--] PROGRAM [ARGUMENT...]\n"
      "       cusleuth interface NAME... | --all\n\n"
      "Runs PROGRAM, and explains its wrong calls to CUDA, cuBLAS, cuSOLVER, cuFFT,\n"
      "cuSPARSE and OpenACC.\n\n"
      "`interface` prints the bind(c) Fortran interfaces of the named functions, or a\n"
      "module of all of them with their enumerators. cublasDgemm means the routine that\n"
      "takes a handle, and cublasDgemm_legacy the one that does not.\n\n"
      "Each option is also a variable. Of a list of choices, the first is the default.\n\n";
  for (const Option& option : option_table()) {
    text += fmt::format("  {:<42}{}\n{}", flag_of(option), option.variable(), wrapped(option.help, "      "));
  }
  return text + "  --help, --version\n";
}

std::string options_table() {
  std::string text = "| flag | variable | meaning |\n|---|---|---|\n";
  for (const Option& option : option_table()) {
    std::string flag;
    for (const char letter : flag_of(option)) flag += letter == '|' ? std::string("\\|") : std::string(1, letter);
    text +=
        fmt::format("| `{}` | `{}{}` | {} |\n", flag, option.variable(), option.is_switch() ? "=1" : "", option.help);
  }
  return text;
}

}  // namespace cusleuth
