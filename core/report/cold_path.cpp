#include "core/report/cold_path.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include <csignal>
#include <mutex>

#include "core/support/errno_keeper.hpp"
#include "core/support/lock.hpp"
#include "core/support/other_stack.hpp"
#include "core/support/pages.hpp"

namespace cusleuth {
namespace {

constinit Lock turn;
constinit thread_local bool is_inside = false;

// Null when there is no memory for it.
char* stack_top() {
  constexpr std::size_t stack_bytes = 8 << 20;
  constexpr std::size_t guard_bytes = 64 << 10;
  static constinit char* bottom = nullptr;
  if (bottom == nullptr) {
    bottom = static_cast<char*>(map_pages(stack_bytes));
    if (bottom == nullptr) return nullptr;
    mprotect(bottom, guard_bytes, PROT_NONE);
  }
  return bottom + stack_bytes;
}

// What a write raises when its pipe is broken, or its file is past the size limit.
constexpr int signals_from_writing[] = {SIGPIPE, SIGXFSZ};

class Undisturbed {
 public:
  Undisturbed() {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state_);
    sigemptyset(&ours_);
    for (const int number : signals_from_writing) sigaddset(&ours_, number);
    pthread_sigmask(SIG_BLOCK, &ours_, &mask_);
    sigset_t pending;
    sigpending(&pending);
    for (const int number : signals_from_writing) {
      if (sigismember(&pending, number) == 1) sigdelset(&ours_, number);
    }
  }
  Undisturbed(const Undisturbed&) = delete;
  Undisturbed& operator=(const Undisturbed&) = delete;
  ~Undisturbed() {
    const timespec at_once{};
    while (sigtimedwait(&ours_, nullptr, &at_once) > 0) {
    }
    pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
    pthread_setcancelstate(cancel_state_, nullptr);
  }

 private:
  int cancel_state_ = 0;
  sigset_t ours_{};  // those that the program had not left pending
  sigset_t mask_{};
};

}  // namespace

void run_cold(void (*work)(void*), void* context) {
  if (is_inside) return work(context);
  const ErrnoKeeper keeper;
  const Undisturbed undisturbed;
  const std::lock_guard guard(turn);
  is_inside = true;
  if (char* top = stack_top()) {
    call_on_stack(top, work, context);
  } else {
    work(context);
  }
  is_inside = false;
}

void cold_path_before_fork() {
  if (!is_inside) turn.lock();
}

void cold_path_after_fork() {
  if (!is_inside) turn.unlock();
}

}  // namespace cusleuth
