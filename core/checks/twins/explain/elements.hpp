#pragma once

#include <optional>
#include <string>

#include "core/checks/twins/bad_access.hpp"
#include "core/symbols/variables/assignment.hpp"

// What the findings about one element inside an array have in common: its flaws, its races and its value.
namespace cusleuth {

FaultyLaunch faulty_launch(const TwinRun& run);

// Nothing where the launch had no array at the address. Shared memory has no addresses.
std::optional<BadAccess> access_at(const TwinRun& run, const ptx::Site& site, const ptx::Root& source,
                                   std::uintptr_t address);

// Whether it lies in an array that the program has allocated, declared or mapped, and not in a runtime's memory.
bool is_in_users_array(const BadAccess& access);

// The rest is for the cold path. What a site's statement assigns, or the one so many lines before it.
std::optional<variables::Assignment> assignment_at(const ptx::Site& site, StackId launch, int lines_up = 0);

// The finding is at the access, and has the array's variable and the launch.
struct ElementFinding {
  Finding finding;
  std::string actor;    // "a loop" or "kernel scale"
  std::string array;    // its name, or else what it is
  std::string element;  // may be empty
  bool has_name = false;
  bool is_scalar = false;
};
ElementFinding finding_at_element(Rule rule, const TwinRun& run, const BadAccess& access);

}  // namespace cusleuth
