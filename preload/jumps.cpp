// The ways out of a call that pass its hook by: longjmp, setcontext, an exception and a cancellation. Unless we hear of
// them, all of the thread's later calls seem nested in that one, and go unchecked.
#include <ucontext.h>
#include <unwind.h>

#include <cstdint>

#include "core/base/arch/contexts.hpp"
#include "core/base/signal_safe_section.hpp"
#include "core/state/thread_state.hpp"
#include "core/symbols/stack/loaded_object.hpp"
#include "preload/next_definition.hpp"

namespace cusleuth {
namespace {

// The driver's compiler, for one, jumps about within a call.
bool stays_within_call(std::uintptr_t destination) {
  const Owner owner = owner_at(destination);
  return is_cuda_itself(owner) || owner == Owner::math || owner == Owner::gpu_library || owner == Owner::cusleuth;
}

void before_jump(std::uintptr_t destination) {
  if ((this_thread.depth() == 0 && this_thread.timed_call == 0) || stays_within_call(destination)) return;
  this_thread.abandon_call();
  leave_all_signal_safe_sections();
}

}  // namespace

#define CUSLEUTH_JUMP_HOOK(name)                                            \
  CUSLEUTH_INTERPOSE(void, name, (const std::uintptr_t* buffer, int value), \
                     (before_jump(destination_of(buffer)), next(buffer, value)))

CUSLEUTH_JUMP_HOOK(longjmp)
CUSLEUTH_JUMP_HOOK(_longjmp)
CUSLEUTH_JUMP_HOOK(siglongjmp)
CUSLEUTH_JUMP_HOOK(__longjmp_chk)
CUSLEUTH_INTERPOSE(int, setcontext, (const ucontext_t* context), (before_jump(instruction_in(*context)), next(context)))

// The personality routine of a hook's frame. It leaves the unwinder's context alone, so any unwinder may call it.
extern "C" [[gnu::used]] _Unwind_Reason_Code cusleuth_call_is_unwound(int /*version*/, _Unwind_Action actions) {
  if ((actions & _UA_CLEANUP_PHASE) != 0) this_thread.abandon_call();
  return _URC_CONTINUE_UNWIND;
}

}  // namespace cusleuth
