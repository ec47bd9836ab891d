#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "core/base/options/table.hpp"
#include "core/base/own_files.hpp"
#include "tools/commands.hpp"
#include "tools/complain.hpp"
#include "tools/flags.hpp"
#include "tools/program/obstacles.hpp"

namespace cusleuth {
namespace {

// A run inside a run adds nothing twice.
void prepend(const char* variable, const std::string& item) {
  const char* old = std::getenv(variable);
  if (old == nullptr || *old == 0) {
    setenv(variable, item.c_str(), 1);
  } else if (!fmt::format("{}:", old).starts_with(item + ':')) {
    setenv(variable, fmt::format("{}:{}", item, old).c_str(), 1);
  }
}

void preload() {
  // LD_PRELOAD splits at spaces, and LD_LIBRARY_PATH does not. That folder holds nothing that a program asks for.
  if (const std::string library = library_path(); library.find(' ') == library.npos) {
    prepend("LD_PRELOAD", library);
  } else {
    prepend("LD_LIBRARY_PATH", private_file(""));
    prepend("LD_PRELOAD", "libcusleuth.so");
  }
  // A program's own __asan_default_options would hide the library's.
  prepend("ASAN_OPTIONS", "verify_asan_link_order=0");
}

void tell_of(std::string_view lead, const Obstacle& obstacle) {
  complain(fmt::format("{}{}", lead, obstacle.text));
  if (!obstacle.fix.empty()) std::fprintf(stderr, "  fix: %s\n", printable(obstacle.fix).c_str());
}

// Warns of what would show only after exec, when nobody is left to explain it. The program is tried all the same.
// The loader names a missing library itself.
void warn_of_obstacles(const std::string& name, const Executable& program) {
  if (const auto obstacle = why_it_cannot_run(name, program)) {
    const bool may_crash = (program.kind == Executable::Kind::library || program.kind == Executable::Kind::damaged) &&
                           access(program.path.c_str(), X_OK) == 0;
    if (may_crash) tell_of(fmt::format("note: {} may not run: ", name), *obstacle);
    return;
  }
  if (const auto obstacle = why_it_goes_unseen(program)) tell_of("note: ", *obstacle);
}

// Empty unless the name is a command's, or looks like one mistyped.
std::string command_meant(const std::string& name) {
  if (name == "help" || name == "version") return fmt::format("did you mean cusleuth --{}?", name);
  if (command_named(name) != nullptr) return fmt::format("a command comes before any option: cusleuth {} ...", name);
  std::vector<std::string> names;
  for (const Command& command : commands()) names.emplace_back(command.name);
  const std::string meant = nearest(name, names);
  const auto is_foreign = [&](char letter) { return meant.find(letter) == meant.npos; };
  const bool is_near = name.size() + 2 >= meant.size() && name.size() <= meant.size() + 2 && name[0] == meant[0] &&
                       std::ranges::count_if(name, is_foreign) <= 1;
  return is_near ? fmt::format("did you mean cusleuth {}?", meant) : "";
}

}  // namespace

int launch(char** command) {
  if (const auto complaint = why_library_is_unusable()) refuse(*complaint);
  const std::string name = command[0];
  const Executable program = Executable::read(find_program(name));
  warn_of_obstacles(name, program);
  if (!uses_musl(program)) preload();
  if (!why_it_cannot_run(name, program)) empty_old_record();

  // execvp would hand an ELF file that the kernel refuses to the shell.
  using enum Executable::Kind;
  if (program.kind == damaged || program.kind == foreign || program.kind == object || program.kind == narrow) {
    execv(program.path.c_str(), command);
  } else {
    execvp(command[0], command);
  }
  const int cause = errno;
  Obstacle obstacle = why_it_cannot_run(name, program).value_or(Obstacle{std::strerror(cause), ""});
  if (program.path.empty() && obstacle.fix.empty()) obstacle.fix = command_meant(name);
  tell_of(fmt::format("cannot run {}: ", name), obstacle);
  return cause == ENOENT ? 127 : 126;
}

}  // namespace cusleuth
