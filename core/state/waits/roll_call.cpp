#include "core/state/waits/roll_call.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/other_stack.hpp"
#include "core/base/text.hpp"
#include "core/base/thread_sanitizer.hpp"
#include "core/state/signals/trap_signal.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth {
namespace {

using namespace std::chrono_literals;

constinit std::atomic<AfterAnswer> after_answer{AfterAnswer::go_on};

void answer_roll_call() {
  Waiter* waiter = this_thread.waiter;
  const HiddenFromThreadSanitizer hidden;
  bool may_stand = false;
  if (cusleuth_deferred_signals.sections == 0) {
    cusleuth_deferred_signals.has_taken_any = true;
    call_with_room(
        [](void* stands) {
          if (this_thread.waiter != nullptr) this_thread.waiter->answer = interrupted_wait();
          *static_cast<bool*>(stands) = after_answer.load() == AfterAnswer::hold && !signal_interrupted_malloc();
        },
        &may_stand);
  } else if (const Operation* operation = this_thread.users_operation(); operation != nullptr && waiter != nullptr) {
    // It may hold a lock of ours, which it must give back, and which its stack may need.
    waiter->answer = wait_in(*operation);
  }
  if (waiter != nullptr) waiter->is_asked = false;
  if (may_stand) stand_still();
}

bool has_waiter(pid_t thread) {
  const Waiter* waiter = first_waiter();
  while (waiter != nullptr && waiter->thread != thread) waiter = waiter_after(*waiter);
  return waiter != nullptr;
}

// Those that have made no call of CUDA's or MPI's. opendir would call malloc.
void hold_other_threads() {
  const int folder = static_cast<int>(syscall(SYS_openat, AT_FDCWD, "/proc/self/task", O_RDONLY | O_CLOEXEC));
  alignas(dirent64) std::array<char, 4096> entries;
  for (ssize_t bytes = 0; (bytes = getdents64(folder, entries.data(), entries.size())) > 0;) {
    for (ssize_t at = 0; at < bytes;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries.at(at));
      const pid_t thread = parse_number<pid_t>(static_cast<const char*>(entry->d_name)).value_or(0);
      if (thread != 0 && thread != gettid() && !has_waiter(thread)) trap_signal::ask(thread, answer_roll_call);
      at += entry->d_reclen;
    }
  }
  if (folder >= 0) syscall(SYS_close, folder);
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
  if (after == AfterAnswer::hold) hold_other_threads();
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

// nanosleep itself would be a cancellation point.
void nap_until(bool (*holds)(), Instant longest) {
  constexpr timespec nap{0, 500'000};
  for (const Instant end = coarse_now() + longest; !holds() && coarse_now() < end;)
    syscall(SYS_nanosleep, &nap, nullptr);
}

}  // namespace cusleuth
