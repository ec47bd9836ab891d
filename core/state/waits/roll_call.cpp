#include "core/state/waits/roll_call.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/other_stack.hpp"
#include "core/base/thread_sanitizer.hpp"
#include "core/state/signals/trap_signal.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth {
namespace {

using namespace std::chrono_literals;

constinit std::atomic<AfterAnswer> after_answer{AfterAnswer::go_on};

// nanosleep itself would be a cancellation point.
template <typename Condition>
void nap_until(Condition holds, Instant longest) {
  constexpr timespec nap{0, 500'000};
  for (const Instant end = coarse_now() + longest; !holds() && coarse_now() < end;)
    syscall(SYS_nanosleep, &nap, nullptr);
}

void answer_roll_call() {
  Waiter* waiter = this_thread.waiter;
  if (waiter == nullptr) return;
  const HiddenFromThreadSanitizer hidden;
  // One that holds a lock of ours must give it back, and its stack may need that very lock.
  if (cusleuth_deferred_signals.sections > 0) {
    if (const Operation* operation = this_thread.users_operation()) waiter->answer = wait_in(*operation);
    waiter->is_asked = false;
    return;
  }
  cusleuth_deferred_signals.has_taken_any = true;
  bool may_stand = after_answer.load() == AfterAnswer::hold;
  call_with_room(
      [](void* stands) {
        this_thread.waiter->answer = interrupted_wait();
        *static_cast<bool*>(stands) &= !signal_interrupted_malloc();
      },
      &may_stand);
  waiter->is_asked = false;
  if (may_stand) stand_still();
}

bool have_all_answered() {
  for (const Waiter* waiter = first_waiter(); waiter != nullptr; waiter = waiter_after(*waiter)) {
    if (waiter->is_asked && waiter != this_thread.waiter) return false;
  }
  return true;
}

}  // namespace

std::span<Wait> call_roll(AfterAnswer after, std::span<Wait> waits) {
  after_answer.store(after);
  for (Waiter* waiter = first_waiter(); waiter != nullptr; waiter = waiter_after(*waiter)) {
    waiter->answer.reset();
    const bool may_be_in_call = waiter->read_state().depth() > 0 || waiter->mpi_call_count != 0;
    if (waiter == this_thread.waiter || (after == AfterAnswer::go_on && !may_be_in_call)) continue;
    waiter->is_asked = true;
    if (!trap_signal::ask(waiter->thread, answer_roll_call)) waiter->is_asked = false;
  }
  std::size_t count = 0;
  if (const std::optional<Wait> own = interrupted_wait()) waits[count++] = *own;
  nap_until(have_all_answered, 150ms);
  // Those in a call are worth the room.
  for (const bool is_in_call : {true, false}) {
    for (const Waiter* waiter = first_waiter(); waiter != nullptr; waiter = waiter_after(*waiter)) {
      if (waiter->is_asked || !waiter->answer || (waiter->answer->function != nullptr) != is_in_call) continue;
      if (count < waits.size()) waits[count++] = *waiter->answer;
    }
  }
  return waits.first(count);
}

void stand_still(Instant longest) {
  nap_until([] { return false; }, longest);
}

}  // namespace cusleuth
