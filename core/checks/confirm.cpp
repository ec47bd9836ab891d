// The OpenACC runtime's word on its own memory. Asking starts its device for this thread, and takes a lock that it
// holds while it calls the driver. So it is asked only about what would otherwise be reported, and never from inside.
#include "core/checks/inspect.hpp"
#include "core/ledger/ledger.hpp"
#include "core/vendor/openacc.hpp"

namespace cusleuth {
namespace {

// libgomp makes up a host address for any part of a block that is still in use.
bool is_mapped_again(std::uintptr_t device) {
  const std::uintptr_t host = openacc::host_address(device);
  return host != 0 && openacc::device_address(host) == device;
}

}  // namespace

bool confirm_with_openacc(const Call& call, const Verdict& verdict, Locator& locator) {
  const bool from_inside =
      call.real == nullptr || (call.function->library != Library::openacc && openacc::runtime_holds(call.caller));
  bool holds = true;
  for (const Violation& violation : verdict.all()) {
    const Place& place = violation.place;
    const bool is_live_mapping = place.record && place.record->kind == Kind::mapping && place.ending.by == nullptr;
    const bool lingers =
        place.ending.by != nullptr && place.ending.buffer != 0 && place.ending.by->library == Library::openacc;
    if (!is_live_mapping && !lingers) continue;
    if (from_inside) {
      locator = Locator(Locator::Mappings::ignored);
      return false;
    }
    // Directives that no hook sees may have ended the mapping, or used the memory again.
    if (is_live_mapping && openacc::device_address(place.record->owner) != place.record->start) {
      ledger.drop(*place.record);
      holds = false;
    } else if (lingers &&
               is_mapped_again(violation.operand != nullptr ? violation.entry_address : place.record->start)) {
      ledger.forget_ended(place.record->start, place.record->bytes);
      holds = false;
    }
  }
  if (!holds) locator = Locator();
  return holds;
}

}  // namespace cusleuth
