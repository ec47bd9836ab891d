#include "model/log.hpp"

#include <pthread.h>

#include <cstdio>
#include <cstring>
#include <ctime>
#include <deque>
#include <string>

namespace sim {
namespace {

constexpr size_t most_log_lines = 100;

// It has a lock of its own, since a failure may come under the model's.
class Log {
 public:
  Log() { pthread_mutex_lock(&lock_); }
  ~Log() { pthread_mutex_unlock(&lock_); }

  static std::deque<std::string>& lines() {
    static auto* const all = new std::deque<std::string>;
    return *all;
  }

  static inline unsigned dropped = 0;

 private:
  static inline pthread_mutex_t lock_ = PTHREAD_MUTEX_INITIALIZER;
};

}  // namespace

Status because(Status status, std::string_view cause) {
  if (status == cudaSuccess) return status;
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  char start[80];
  std::snprintf(start, sizeof start, "[%02ld:%02ld:%02ld.%03ld][%lu][CUDA][E] ", now.tv_sec / 3600 % 24,
                now.tv_sec / 60 % 60, now.tv_sec % 60, now.tv_nsec / 1000000, pthread_self());
  const Log log;
  Log::lines().push_back(start + std::string(cause) + '\n');
  if (Log::lines().size() > most_log_lines) {
    Log::lines().pop_front();
    ++Log::dropped;
  }
  return status;
}

Status returning(Status status, const char* function) {
  if (status == cudaSuccess || status == cudaErrorNotReady) return status;
  const StatusWords* words = words_for(status);
  const char* name = words && words->driver_name ? words->driver_name : "CUDA_ERROR_UNKNOWN";
  return because(status, "Returning " + std::to_string(status) + " (" + name + ") from " + function);
}

unsigned end_of_log() {
  const Log log;
  return Log::dropped + Log::lines().size();
}

// What does not fit is the oldest.
Status dump_log(unsigned* iterator, char* buffer, size_t* bytes) {
  SIM_TRY(require(buffer && bytes && *bytes > 0));
  const Log log;
  const size_t first = iterator && *iterator > Log::dropped ? *iterator - Log::dropped : 0;
  std::string text;
  for (size_t i = Log::lines().size(); i > first && text.size() + Log::lines()[i - 1].size() < *bytes; --i) {
    text.insert(0, Log::lines()[i - 1]);
  }
  std::memcpy(buffer, text.c_str(), text.size() + 1);
  *bytes = text.size();
  if (iterator) *iterator = Log::dropped + Log::lines().size();
  return cudaSuccess;
}

}  // namespace sim
