#pragma once

#include <map>
#include <memory>

#include "core/state/vendor/own_kernel.hpp"

namespace cusleuth::fingerprints {

// The memory of baselines. The device's is never freed, since that would wait for all its work, but is used again.
class BaselineMemory {
 public:
  // Null where that would take too much.
  std::shared_ptr<std::byte> on_host(std::uint64_t bytes);
  std::shared_ptr<std::byte> on_device(const std::shared_ptr<OwnKernel>& context, std::uint64_t bytes);

 private:
  struct Pool {
    std::multimap<std::uint64_t, std::uintptr_t> spare;
    std::uint64_t bytes = 0;
  };

  std::map<std::shared_ptr<OwnKernel>, std::shared_ptr<Pool>> pools_;
  std::uint64_t host_bytes_ = 0;
};

}  // namespace cusleuth::fingerprints
