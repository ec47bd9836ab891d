#pragma once

#include <pthread.h>

#include <csignal>
#include <ctime>
#include <optional>

namespace cusleuth {

// Starts the job on a thread that takes none of the program's signals.
inline std::optional<pthread_t> new_helper_thread(void (*job)()) {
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
  return started ? std::optional(helper) : std::nullopt;
}

inline void start_helper_thread(void (*job)()) {
  if (const std::optional<pthread_t> helper = new_helper_thread(job)) pthread_detach(*helper);
}

// The job is abandoned if it takes too long. True if it has ended.
inline bool run_on_helper_thread(void (*job)(), int most_seconds) {
  const std::optional<pthread_t> helper = new_helper_thread(job);
  timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += most_seconds;
  return helper && pthread_timedjoin_np(*helper, nullptr, &deadline) == 0;
}

}  // namespace cusleuth
