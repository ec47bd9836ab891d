#include "math/routine.hpp"

#include <algorithm>
#include <vector>

#include "model/lock.hpp"
#include "model/settings.hpp"

namespace sim {
namespace {

// The handle behind each of cuFFT's plan numbers, which start at 1.
struct Plans : std::vector<void*> {};

int number_plan(void* handle) {
  const Lock lock(Access::write);
  auto& plans = lasting<Plans>();
  auto unused = std::ranges::find(plans, nullptr);
  if (unused == plans.end()) unused = plans.insert(unused, nullptr);
  *unused = handle;
  return static_cast<int>(unused - plans.begin()) + 1;
}

// Call it under the lock. Null for a number that was never given out.
void** plan_slot(Word number) {
  auto& plans = lasting<Plans>();
  const unsigned index = static_cast<unsigned>(number) - 1;
  return index < plans.size() ? &plans[index] : nullptr;
}

void* address_of(const MathLibrary& library, Word handle) {
  if (!library.numbers_handles) return reinterpret_cast<void*>(handle);
  const Lock lock(Access::write);
  void** slot = plan_slot(handle);
  return slot ? *slot : nullptr;
}

}  // namespace

int refusal(const MathLibrary& library, const char* function) {
  return prepare(Needs::runtime_context) == cudaSuccess ? injected_status(function) : library.unusable;
}

int& legacy_status() {
  static thread_local int status = 0;
  return status;
}

int make(const MathLibrary& library, Word result) {
  if (!result) return library.invalid_value;
  void* handle = add_handle(std::make_unique<Settable>(), Settable::kind, any_owner);
  if (library.numbers_handles) return store(reinterpret_cast<int*>(result), number_plan(handle));
  return store(reinterpret_cast<void**>(result), handle);
}

int destroy(const MathLibrary& library, Word handle) {
  const Lock lock(Access::write);
  if (remove_handle(address_of(library, handle), Settable::kind, any_owner) != cudaSuccess) return library.bad_handle;
  if (library.numbers_handles) *plan_slot(handle) = nullptr;
  return 0;
}

Settable* state_of(const MathLibrary& library, Word handle) {
  Settable* state;
  find(state, address_of(library, handle), any_owner);
  return state;
}

}  // namespace sim
