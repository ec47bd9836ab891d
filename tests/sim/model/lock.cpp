#include "model/lock.hpp"

#include <pthread.h>

namespace sim {
namespace {

// Threads that copy without pause must not starve one that allocates or forks.
constexpr pthread_rwlock_t unlocked = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

pthread_rwlock_t rwlock = unlocked;
thread_local bool held = false;

// Added at load, so that a fork takes this lock after those of any library that calls the device while it holds them.
[[gnu::constructor]] void add_fork_handlers() {
  pthread_atfork([] { pthread_rwlock_wrlock(&rwlock); }, [] { pthread_rwlock_unlock(&rwlock); },
                 [] { rwlock = unlocked; });
}

}  // namespace

Lock::Lock(Access access) : outermost_(!held) {
  if (!outermost_) return;
  access == Access::write ? pthread_rwlock_wrlock(&rwlock) : pthread_rwlock_rdlock(&rwlock);
  held = true;
}

Lock::~Lock() {
  if (!outermost_) return;
  held = false;
  pthread_rwlock_unlock(&rwlock);
}

}  // namespace sim
