// The offload runtime's word on its own memory. Asking starts its device for this thread, takes a lock that it holds
// while it calls the driver, and reorders libgomp's table. So it is asked only about what would otherwise be reported,
// and never from inside.
#include <string_view>

#include "core/checks/arguments/inspect.hpp"
#include "core/state/ledger.hpp"
#include "core/state/present_table.hpp"
#include "core/state/vendor/openacc.hpp"
#include "core/state/vendor/openmp.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth {
namespace {

bool is_openaccs(const Region& mapping) { return mapping.origin->library == Library::openacc; }

// Nothing where the host address is absent. Zero where it is present, but the runtime is too old to say more.
std::optional<std::uintptr_t> device_address_now(const Region& mapping, std::uintptr_t host) {
  if (is_openaccs(mapping)) {
    const std::uintptr_t address = openacc::device_address(host);
    return address == 0 ? std::nullopt : std::optional(address);
  }
  if (!openmp::is_present(host, mapping.device)) return std::nullopt;
  return openmp::device_address(host, mapping.device);
}

bool is_still_at(const Region& view) {
  const auto address = device_address_now(view, view.twin);
  return address && (*address == 0 || *address == view.start);
}

// The clause that we took for a new mapping may have named a part of one that we did not see.
bool goes_on(const Region& view) {
  if (is_openaccs(view)) return openacc::is_present(view.twin, view.bytes + 1);
  const std::uintptr_t next = view.twin + view.bytes;
  return !present_table.find_on(view.device, next) && openmp::is_present(next, view.device);
}

// libgomp makes up a host address for any part of a block that is still in use.
bool is_mapped_again(std::uintptr_t device) {
  const std::uintptr_t host = openacc::host_address(device);
  return host != 0 && openacc::device_address(host) == device;
}

// A runtime that keeps deleted blocks need not say which of them a new mapping has got.
bool may_be_reused_unseen() {
  bool may_be = false;
  present_table.for_each_in(0, UINTPTR_MAX,
                            [&](const Region& mapping) { may_be |= is_profiled(mapping) && mapping.twin == 0; });
  return may_be;
}

bool is_live_mapping(const Place& place) {
  return place.region && place.region->kind == Kind::mapping && place.ending.by == nullptr;
}

bool lingers(const Place& place) {
  return place.ending.by != nullptr && place.ending.buffer != 0 && is_offload(place.ending.by->library);
}

bool has_stayed_ended(const Place& place, std::uintptr_t address, bool may_ask) {
  const Region& region = *place.region;
  if (may_be_reused_unseen()) return false;
  if (!may_ask) return true;
  if (place.ending.by->library == Library::openacc && is_mapped_again(address)) return false;
  return region.kind != Kind::mapping || is_profiled(region) || !is_still_at(region);
}

// A call that no hook sees may have ended the mapping, or used the memory again.
bool confirms(const Place& place, std::uintptr_t address, bool may_ask) {
  const Region& region = *place.region;
  if (is_live_mapping(place) && !is_profiled(region) && (!is_still_at(region) || goes_on(region))) {
    ledger.drop(region);
    return false;
  }
  if (lingers(place) && !has_stayed_ended(place, address, may_ask)) {
    ledger.forget_ended(region.start, region.bytes);
    return false;
  }
  return true;
}

// For a host address that went where a device address belongs. The finding will say that its array is present, and
// where.
bool confirms_device_copy(std::uintptr_t host) {
  const auto mapping = present_table.find(host);
  if (!mapping || !has_gpu_copy(*mapping) || mapping->twin != 0) return true;
  const auto address = device_address_now(*mapping, mapping->start);
  if (!address || *address == mapping->start) {
    present_table.drop(*mapping);
    return false;
  }
  present_table.locate(*mapping, *address, false);
  return true;
}

// Whether the innermost frame that is not CUDA's is the user's. A program with a static cudart has such calls.
bool starts_in_users_code(StackId stack) {
  for (const std::uintptr_t address : return_addresses(stack)) {
    const Owner owner = owner_at(address);
    if (owner != Owner::cusleuth && !is_cuda_itself(owner) && !passes_arguments_on(owner)) return is_users(owner);
  }
  return false;
}

}  // namespace

bool is_below_copy_routine(StackId stack) {
  std::uintptr_t entry = 0;
  for (const std::uintptr_t address : return_addresses(stack)) {
    const Owner owner = owner_at(address);
    if (owner == Owner::offload) {
      entry = address;
    } else if (owner != Owner::cusleuth && !is_cuda_itself(owner)) {
      break;
    }
  }
  return entry != 0 && exported_name_at(entry - 1).find("acc_memcpy_") != std::string_view::npos;
}

bool offload_runtime_confirms(const Place& place, std::uintptr_t address) {
  return !place.region || confirms(place, address, true);
}

bool confirm_with_openacc(const Call& call, const Verdict& verdict, Memory& memory) {
  const auto caller = reinterpret_cast<std::uintptr_t>(call.caller);
  const bool from_inside =
      call.real == nullptr || (!is_offload(call.function->library) &&
                               (owner_at(caller) == Owner::offload || openacc::runtime_holds(call.caller)));
  const auto has_users_arguments = [&] {
    const StackId stack = capture_stack(call.caller);
    return starts_in_users_code(stack) || is_below_copy_routine(stack);
  };
  bool holds = true;
  for (const Violation& violation : verdict.all()) {
    if (violation.defect == Defect::host_for_device && !from_inside) {
      holds &= confirms_device_copy(violation.entry_address);
    }
    const Place& place = violation.place;
    if (!place.region || (!is_live_mapping(place) && !lingers(place))) continue;
    // What the profiling interface has told us needs no question.
    if (from_inside && !(is_profiled(*place.region) && has_users_arguments())) {
      memory = Memory(Memory::Mappings::ignored);
      return false;
    }
    holds &=
        confirms(place, violation.operand != nullptr ? violation.entry_address : place.region->start, !from_inside);
  }
  if (!holds) memory = Memory();
  return holds;
}

}  // namespace cusleuth
