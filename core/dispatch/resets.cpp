// A reset ends a device's primary context. The program may have others there, as libgomp does.
#include <array>
#include <atomic>

#include "core/checks/causes.hpp"
#include "core/dispatch/record.hpp"
#include "core/state/ledger.hpp"
#include "core/state/peers.hpp"
#include "core/state/vendor/driver_entry.hpp"
#include "core/state/vendor/module_calls.hpp"

namespace cusleuth {
namespace {

constexpr std::uintptr_t no_context = 0;
constexpr std::uintptr_t several_contexts = 1;
constexpr std::uint64_t no_buffers_id = UINT64_MAX;

// By device: the context in which its handles were made.
constinit std::array<std::atomic<std::uintptr_t>, 64> handle_contexts{};

constinit driver::Entry<decltype(cuDevicePrimaryCtxGetState)> primary_state("cuDevicePrimaryCtxGetState");

std::atomic<std::uintptr_t>& handle_context(int device) {
  return handle_contexts[static_cast<unsigned>(device) % handle_contexts.size()];
}

// Under another context, cudaDeviceReset clears only the runtime's own state.
bool has_ended_current_context(const Call& call, int device) {
  unsigned flags = 0;
  int is_active = 0;
  primary_state(device, &flags, &is_active);
  return is_active == 0 && call.function->library == Library::runtime;
}

// Stream-ordered allocations belong to the device, not to its context.
bool survives(Kind kind) {
  return kind == Kind::pooled || kind == Kind::virtual_range || kind == Kind::pool || kind > Kind::plan ||
         is_on_host_device(kind);
}

}  // namespace

void note_context_of_new_handle(int device) {
  if (device == unknown_device) return;
  const std::uintptr_t context = driver::current_context();
  std::uintptr_t known = handle_context(device).load(std::memory_order_relaxed);
  if (known == no_context && handle_context(device).compare_exchange_strong(known, context)) return;
  if (known != context) handle_context(device).store(several_contexts);
}

void record_reset(const Call& call, int device) {
  const StackId stack = capture_stack(call.caller);
  // A reset leaves the current context as it was.
  const bool handles_have_ended = handle_context(device).exchange(no_context) == driver::current_context() &&
                                  has_ended_current_context(call, device);
  for (const Table table : {Table::blocks, Table::views, Table::handles}) {
    ledger.for_each(table, [&](const Region& region) {
      if (region.device != device || survives(region.kind)) return;
      // The driver is asked about ended memory before a report, but cannot be asked about a handle.
      const bool may_live_on = table == Table::handles && !handles_have_ended;
      ledger.end(table, region.start, {call.function, stack, may_live_on ? no_buffers_id : 0});
    });
  }
  peers.reset(device);
  forget_sticky_error();
}

}  // namespace cusleuth
