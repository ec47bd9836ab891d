#pragma once

#include <string_view>
#include <vector>

namespace cusleuth {

struct Enumerator {
  std::string_view name;
  int value;
};

// The statuses, enumerators and flags that callers of the catalogue's functions need, each once.
std::vector<Enumerator> enumerators();

}  // namespace cusleuth
