#include "model/log.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>

namespace sim {
namespace {

// It takes no memory, since a call may fail for want of that. Its lock is its own, since a failure may come under the
// model's.
class Log {
 public:
  static constexpr unsigned most_lines = 100;
  static constexpr size_t line_bytes = 512;

  Log() { pthread_mutex_lock(&lock_); }
  ~Log() { pthread_mutex_unlock(&lock_); }

  static char* line(unsigned number) { return lines_[number % most_lines]; }

  static inline unsigned written = 0;

 private:
  static inline pthread_mutex_t lock_ = PTHREAD_MUTEX_INITIALIZER;
  static inline char lines_[most_lines][line_bytes];
};

}  // namespace

Status because(Status status, std::string_view cause) {
  constexpr size_t most_cause_bytes = 400;
  if (status == cudaSuccess) return status;
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const Log log;
  std::snprintf(Log::line(Log::written++), Log::line_bytes, "[%02ld:%02ld:%02ld.%03ld][%lu][CUDA][E] %.*s\n",
                now.tv_sec / 3600 % 24, now.tv_sec / 60 % 60, now.tv_sec % 60, now.tv_nsec / 1000000, pthread_self(),
                static_cast<int>(std::min(cause.size(), most_cause_bytes)), cause.data());
  return status;
}

Status returning(Status status, const char* function) {
  if (status == cudaSuccess || status == cudaErrorNotReady) return status;
  const StatusWords* words = words_for(status);
  char ending[160];
  std::snprintf(ending, sizeof ending, "Returning %d (%s) from %s", status,
                words && words->driver_name ? words->driver_name : "CUDA_ERROR_UNKNOWN", function);
  return because(status, ending);
}

unsigned end_of_log() {
  const Log log;
  return Log::written;
}

// What does not fit is the oldest.
Status dump_log(unsigned* iterator, char* buffer, size_t* bytes) {
  SIM_TRY(require(buffer && bytes && *bytes > 0));
  const Log log;
  const unsigned oldest = std::max(iterator ? *iterator : 0, Log::written - std::min(Log::written, Log::most_lines));
  unsigned first = Log::written;
  size_t taken = 0;
  for (; first > oldest && taken + std::strlen(Log::line(first - 1)) < *bytes; --first) {
    taken += std::strlen(Log::line(first - 1));
  }
  *buffer = 0;
  for (; first < Log::written; ++first) buffer = stpcpy(buffer, Log::line(first));
  *bytes = taken;
  if (iterator) *iterator = Log::written;
  return cudaSuccess;
}

}  // namespace sim
