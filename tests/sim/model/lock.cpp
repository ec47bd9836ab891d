#include "model/lock.hpp"

#include <pthread.h>

namespace sim {
namespace {

// Threads that copy without pause must not starve one that allocates or forks.
constexpr pthread_rwlock_t unlocked = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

pthread_rwlock_t rwlock = unlocked;
pthread_once_t fork_handlers_once = PTHREAD_ONCE_INIT;
thread_local bool held = false;

void add_fork_handlers() {
  pthread_atfork([] { pthread_rwlock_wrlock(&rwlock); }, [] { pthread_rwlock_unlock(&rwlock); },
                 [] { rwlock = unlocked; });
}

}  // namespace

Lock::Lock(Access access) : outermost_(!held) {
  if (!outermost_) return;
  pthread_once(&fork_handlers_once, add_fork_handlers);
  access == Access::write ? pthread_rwlock_wrlock(&rwlock) : pthread_rwlock_rdlock(&rwlock);
  held = true;
}

Lock::~Lock() {
  if (!outermost_) return;
  held = false;
  pthread_rwlock_unlock(&rwlock);
}

}  // namespace sim
