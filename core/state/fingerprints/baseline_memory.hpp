#pragma once

#include <map>
#include <memory>

#include "core/state/vendor/own_kernel.hpp"

namespace cusleuth::fingerprints {

// The memory of baselines. It is used again but never freed, which on the device would wait for all its work.
class BaselineMemory {
 public:
  // In the kernel's context, or without one on the host. Null where that would take too much.
  std::shared_ptr<std::byte> take(const std::shared_ptr<OwnKernel>& context, std::uint64_t bytes);

 private:
  struct Pool {
    std::multimap<std::uint64_t, std::uintptr_t> spare;
    std::uint64_t bytes = 0;
  };

  std::map<std::shared_ptr<OwnKernel>, std::shared_ptr<Pool>> pools_;
};

}  // namespace cusleuth::fingerprints
