#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/rewriter/module.hpp"

namespace cusleuth::ptx {

// Finds what a kernel needs of its module, without parsing any body.
class Reach {
 public:
  explicit Reach(const Module& module) : module_(module) {}

  // The items that a function's body or a variable's initialiser names.
  const std::vector<int>& mentions_of(int item);

  // The kernel, the functions that it may call, and the variables that those name, in the module's order.
  std::vector<int> of(int kernel);

  // Whether any of the user's routines among those may call itself, at whatever remove.
  bool has_recursion(const std::vector<int>& reached);

 private:
  const Module& module_;
  std::unordered_map<int, std::vector<int>> mentions_;
};

// Whether it is a global or constant variable, and so outlasts a launch.
bool is_lasting(const Item& item);

// Whether the driver can be asked for the original's variable.
bool may_be_shared_with_twin(const Item& item);

// Whether a twin may have a copy of its own, if it cannot use the original's variable.
bool may_be_copied(const Module& module, const Item& item);

// Its declaration in a twin's module, where constant variables are global.
std::string copy_of(const Module& module, const Item& item);

}  // namespace cusleuth::ptx
