#include "core/checks/twins/unchecked.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>

#include "core/base/addresses.hpp"
#include "core/checks/redzones/check.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/coverage.hpp"
#include "core/report/frames.hpp"
#include "core/state/vendor/module_calls.hpp"
#include "core/symbols/device/build_flags.hpp"

namespace cusleuth {
namespace {

enum class Told : std::uint8_t { checked, unchecked, without_lines };

// Spares most repeats the cold path. The rest are dropped there.
bool may_be_news(const Kernel& kernel, Told told) {
  static constinit std::array<std::atomic<std::uintptr_t>, 4093> seen{};
  const std::uintptr_t key = number(&kernel) + static_cast<std::uintptr_t>(told);
  std::atomic<std::uintptr_t>& slot = seen[key % seen.size()];
  return slot.load(std::memory_order_relaxed) != key && slot.exchange(key) != key;
}

void add_unchecked(const Kernel& kernel, StackId launch, std::string_view reason, const std::string& fix) {
  expect_unchecked_code();
  run_cold([&] {
    if (!coverage().add_unchecked(kernel.symbol, kernel.name(), std::string(reason), fix)) return;
    tell(fmt::format("note: kernel {}, launched at {}, goes unchecked: it {}. {}The summary lists any others",
                     kernel.name(), where(launch), reason, fix.empty() ? "" : fmt::format("To check it, {}. ", fix)));
  });
}

}  // namespace

void note_kernel_without_ptx(const Kernel& kernel, StackId launch) {
  if (!may_be_news(kernel, Told::unchecked)) return;
  add_unchecked(kernel, launch, "has no PTX for this GPU", how_to_get_ptx(kernel.symbol, driver::compute_capability()));
}

void note_unchecked_kernel(const Kernel& kernel, StackId launch, std::string_view reason) {
  if (may_be_news(kernel, Told::unchecked)) add_unchecked(kernel, launch, reason, "");
}

void note_partly_watched(const Kernel& kernel, StackId launch, const std::string& reason) {
  run_cold([&] {
    if (!coverage().add_partly_watched(kernel.symbol, kernel.name(), reason)) return;
    tell(
        fmt::format("note: kernel {}, launched at {}, may have races between threads that go unseen: it {}. The "
                    "summary lists any others",
                    kernel.name(), where(launch), reason));
  });
}

void note_checked_kernel(const Kernel& kernel) {
  if (may_be_news(kernel, Told::checked)) run_cold([&] { coverage().add_checked(kernel.symbol); });
}

void note_kernel_without_lines(const Kernel& kernel, StackId launch) {
  if (!may_be_news(kernel, Told::without_lines)) return;
  const std::string fix = how_to_get_lines(kernel.symbol, driver::compute_capability());
  run_cold([&] {
    if (!coverage().add_without_lines(kernel.symbol, kernel.name(), fix)) return;
    tell(fmt::format("note: kernel {}, launched at {}, is checked, but its PTX has no source lines. For them, {}",
                     kernel.name(), where(launch), fix));
  });
}

}  // namespace cusleuth
