#pragma once

#include <map>
#include <optional>
#include <span>

#include "core/checks/nans/allowance.hpp"
#include "core/operation/operation.hpp"

namespace cusleuth::nans {

// A NaN or an infinity that the host has sent to the device.
struct Uploaded {
  const Function* function = nullptr;
  StackId stack = StackId::none;
  Run host;
  std::uintptr_t device = 0;
  std::uint64_t offset = 0;  // of the first
};

// The latest upload from each place to each array. One is scanned at once if there is time, since the host may change
// its copy, and else when it is asked about. The caller holds a lock.
class Uploads {
 public:
  enum class Value : std::uint8_t { nan, infinity };

  void note(const Function& function, StackId stack, const Run& host, std::uintptr_t device);

  // The latest that has such a value among reals of that size, and has gone to one of the arrays.
  std::optional<Uploaded> find(Value value, std::uint32_t bytes, std::span<const Run> arrays);

 private:
  // The offset of the first of each value, for floats and for doubles.
  using Firsts = std::array<std::array<std::optional<std::uint64_t>, 2>, 2>;

  struct Upload {
    Uploaded what;
    std::uint64_t turn = 0;
    std::optional<Firsts> firsts{};
  };

  static Firsts scan(const Run& host);

  std::map<std::pair<StackId, std::uintptr_t>, Upload> uploads_;
  std::uint64_t turn_ = 0;
  Allowance allowance_;
};

}  // namespace cusleuth::nans
