#include "core/api/fortran.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace cusleuth {
namespace {

std::string attributes_of(const Function& function, int argument) {
  const std::string_view type = function.arguments[argument].fortran_type;
  return function.arguments[argument].has_value_attribute ? fmt::format("{}, value", type) : std::string(type);
}

void define_struct(const Function& function, int argument, std::vector<std::string>& lines) {
  const std::string_view type = function.arguments[argument].fortran_type;
  const std::size_t open = type.find('(') + 1;
  lines.push_back(fmt::format("    type, bind(c) :: {}", type.substr(open, type.size() - open - 1)));
  for (const Parameter& member : function.parameters) {
    if (member.argument != argument) continue;
    const std::string_view name = member.name;
    lines.push_back(fmt::format("      {} :: {}", member.fortran_type, name.substr(name.find('.') + 1)));
  }
  lines.emplace_back("    end type");
}

}  // namespace

std::vector<std::string> fortran_declarations(const Function& function, ArgumentSet arguments) {
  std::vector<std::string> lines;
  for (int i = 0; i < static_cast<int>(function.arguments.size()); ++i) {
    if ((arguments & only(i)) == 0) continue;
    const std::string start = attributes_of(function, i) + " :: ";
    const auto line = std::find_if(lines.begin(), lines.end(), [&](const auto& l) { return l.starts_with(start); });
    if (line == lines.end()) {
      lines.push_back(start + function.arguments[i].name);
    } else {
      *line += fmt::format(", {}", function.arguments[i].name);
    }
  }
  return lines;
}

std::vector<std::string> fortran_interface(const Function& function) {
  const char* unit = function.returns == Returns::nothing ? "subroutine" : "function";
  constexpr std::size_t longest_line = 90;
  std::vector<std::string> lines = {"interface", fmt::format("  {} {}(", unit, function.name)};
  for (const Argument& argument : function.arguments) {
    if (&argument != function.arguments.data()) lines.back() += ", ";
    if (lines.back().size() > longest_line) {
      lines.back() += "&";
      lines.emplace_back("      ");
    }
    lines.back() += argument.name;
  }
  lines.back() += ") &";
  lines.push_back(fmt::format("      bind(c, name='{}')", function.binds));
  lines.emplace_back("    use, intrinsic :: iso_c_binding");
  for (int i = 0; i < static_cast<int>(function.arguments.size()); ++i) {
    if (function.arguments[i].passing == Passing::struct_value) define_struct(function, i, lines);
  }
  for (const std::string& line : fortran_declarations(function, ~ArgumentSet{0})) lines.push_back("    " + line);
  if (function.returns != Returns::nothing) {
    lines.push_back(fmt::format("    {} :: {}", function.fortran_result, function.name));
  }
  lines.push_back(fmt::format("  end {}", unit));
  lines.emplace_back("end interface");
  return lines;
}

}  // namespace cusleuth
