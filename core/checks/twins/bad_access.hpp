#pragma once

#include <optional>
#include <span>

#include "core/checks/violation.hpp"
#include "core/operation/launch.hpp"
#include "core/report/finding.hpp"
#include "core/rewriter/rewriter.hpp"

// The findings about accesses inside a kernel.
namespace cusleuth {

struct TwinRun;

// Addresses have a sign here, since an index may lead below null, or below the start of shared memory.
inline bool lies_before(std::uintptr_t address, std::uintptr_t other) {
  return static_cast<std::int64_t>(address) < static_cast<std::int64_t>(other);
}

// What one site did wrong to one array, in one launch.
struct BadAccess {
  const ptx::Site* site = nullptr;
  const ptx::Root* source = nullptr;

  // past_end, before_start, ended, null, host_for_device, or wild for an address that belongs to nothing.
  // Its place has the array: for an overrun, the one that was left. In shared memory that starts at 0.
  Violation violation;
  std::uintptr_t root = 0;     // the pointer that the addresses were computed from
  std::uintptr_t nearest = 0;  // the address that lies closest to the array, or else the lowest
  std::uintptr_t farthest = 0;
  std::uint64_t count = 0;            // 0 if it is unknown. Some accesses may then lie nearer than `nearest`
  bool is_partial = false;            // there may have been more accesses, and they may have gone farther
  std::optional<Region> neighbour{};  // the array that `nearest` lies in, or else `farthest`
  Dim3 block{};                       // of the first thread that made one
  Dim3 thread{};                      // starts with UINT32_MAX if it is unknown

  [[nodiscard]] bool has_thread() const { return thread[0] != UINT32_MAX; }
};

struct FaultyLaunch {
  const Kernel* kernel = nullptr;
  const char* api = "";
  StackId stack = StackId::none;  // of the launch, or of the graph's launch
  std::uint64_t number = 0;       // among the kernel's launches, from 1
  bool is_in_graph = false;
  bool has_faulted = false;        // the context has died of it
  std::uint64_t first_number = 0;  // where the launch is only known to be one from this to `number`
  bool is_under_way = false;       // this thread is still inside its directive, whose variables are thus alive
};

// For a thread's number as a twin gives it.
void set_thread(BadAccess& access, const TwinRun& run, std::uint64_t thread);

// Such as "thread 3 of block (1,2)".
std::string thread_of(const BadAccess& access);

// The site's frames, and then the launch's.
StackId stack_of(const ptx::Site& site, StackId launch);

// The rest is for the cold path. The finding is about the first access, and lists the others, which the same threads
// made for what looks like the same reason.
Finding bad_access_finding(const FaultyLaunch& launch, std::span<const BadAccess> accesses);

// For the other findings about an access inside a kernel.
struct AccessedArray;
void show_array_and_launch(Finding& finding, const FaultyLaunch& launch, const AccessedArray& array);

}  // namespace cusleuth
