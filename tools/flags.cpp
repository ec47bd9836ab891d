#include "tools/flags.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>
#include <set>

#include "tools/complain.hpp"
#include "tools/help.hpp"
#include "tools/text.hpp"

namespace cusleuth {
namespace {

std::set<std::string_view> given;

// Turns a flag into its variable. A list of files grows with each flag that names it.
void export_flag(const Option& option, const std::string& value) {
  const std::string variable = option.variable();
  const bool adds_up = option.is_file_list() || (option.name == "deep" && value != "none");
  const char* earlier = !given.insert(option.name).second && adds_up ? std::getenv(variable.c_str()) : nullptr;
  const char separator = option.is_file_list() ? ':' : ',';
  setenv(variable.c_str(), (earlier == nullptr ? value : earlier + (separator + value)).c_str(), 1);
}

void take_flag(std::string_view argument) {
  if (asks_for_help(argument)) answer(help_text());
  if (argument == "--version" || argument == "-V") answer("cusleuth " CUSLEUTH_VERSION "\n");
  if (argument == "--manual=options") answer(options_table());
  if (argument == "--manual=functions") answer(functions_table());

  const std::size_t equals = argument.find('=');
  const std::string_view flag = argument.substr(0, equals);
  if (flag == "--help" || flag == "--version") refuse(fmt::format("{} takes no value", flag));
  const Option& option = option_named(flag, option_table(), "");
  std::string value = option.is_switch() ? "1" : "";
  if (equals != std::string_view::npos) value = argument.substr(equals + 1);
  Options unused;
  if (const auto complaint = set_option(unused, option, flag, value)) refuse(*complaint);
  export_flag(option, value);
}

}  // namespace

const Option& option_named(std::string_view flag, std::span<const Option> options, std::string_view whose) {
  std::vector<std::string> flags = {"--help"};
  if (whose.empty()) flags.emplace_back("--version");
  for (const Option& option : options) {
    if (flags.emplace_back(fmt::format("--{}", option.name)) == flag) return option;
  }
  refuse(fmt::format("{} is no option{}; did you mean {}?", flag, whose, nearest(flag, flags)));
}

// The variable may be meant for `cusleuth report`.
void mention_idle_flags(const Options& options) {
  if (given.contains("tolerance") && options.against.empty())
    complain("note: --tolerance changes nothing without --against");
  if (!given.contains("fail-on") || options.fail_on == FailOn::never) return;
  if (options.error_exitcode != 0 || options.on_error != OnError::go_on) return;
  complain("note: --fail-on alone changes nothing; add --error-exitcode=1 or --on-error=abort");
}

char** take_flags(char** arguments) {
  for (; *arguments != nullptr && (*arguments)[0] == '-'; ++arguments) {
    if (std::strcmp(*arguments, "--") == 0) return arguments + 1;
    take_flag(*arguments);
  }
  return arguments;
}

}  // namespace cusleuth
