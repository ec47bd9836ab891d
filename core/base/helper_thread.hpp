#pragma once

#include <pthread.h>

#include <csignal>
#include <ctime>

namespace cusleuth {

// Runs the job on a thread that takes no signals, and that is abandoned if it takes too long. True if it has ended.
inline bool run_on_helper_thread(void (*job)(), int most_seconds) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t helper;
  const auto run = [](void* given) -> void* {
    reinterpret_cast<void (*)()>(given)();
    return nullptr;
  };
  const bool started = pthread_create(&helper, nullptr, run, reinterpret_cast<void*>(job)) == 0;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += most_seconds;
  return started && pthread_timedjoin_np(helper, nullptr, &deadline) == 0;
}

}  // namespace cusleuth
