#include "core/report/output_locks.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <limits>

#include "core/base/options/rank.hpp"
#include "core/report/log_file.hpp"

namespace cusleuth {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constinit bool takes_turns = true;

// Asks again and again, since the calls that block have no time limit.
template <typename Ready>
void wait_until(Ready is_ready, Clock::duration timeout, bool& has_given_up) {
  constexpr useconds_t longest_nap = 2000;
  const Clock::time_point deadline = Clock::now() + timeout;
  for (useconds_t nap = 20; !is_ready() && !has_given_up; nap = std::min(2 * nap, longest_nap)) {
    has_given_up = Clock::now() > deadline;
    usleep(nap);
  }
}

// Locks a byte that no program has a use for. This kind of lock belongs to the process, so it also works on a
// descriptor that all of them inherited.
bool set_lock(int descriptor, short type) {
  struct flock last_byte {};
  last_byte.l_type = type;
  last_byte.l_start = std::numeric_limits<off_t>::max() - 1;
  last_byte.l_len = 1;
  return fcntl(descriptor, F_SETLK, &last_byte) == 0;
}

bool has_room(int descriptor) {
  pollfd ready{descriptor, POLLOUT, 0};
  return poll(&ready, 1, 0) != 0;
}

void wait_for_reader(int descriptor) {
  static constinit bool has_given_up = false;
  const auto is_done = [&] {
    int unread = 0;
    pollfd broken{descriptor, 0, 0};
    return ioctl(descriptor, FIONREAD, &unread) != 0 || unread == 0 || poll(&broken, 1, 0) > 0;
  };
  wait_until(is_done, 1s, has_given_up);
}

}  // namespace

FileLock::FileLock(int descriptor) : descriptor_(descriptor) {
  static constinit bool has_given_up = false;
  const auto is_settled = [&] {
    is_held_ = set_lock(descriptor_, F_WRLCK);
    // Some file systems have no locks.
    return is_held_ || (errno != EAGAIN && errno != EACCES);
  };
  const bool had_given_up = has_given_up;
  // While a pager holds up the pipe, a write would wait just as long.
  do {
    has_given_up = had_given_up;
    wait_until(is_settled, 5s, has_given_up);
  } while (has_given_up && !had_given_up && !has_room(descriptor_));
}

FileLock::~FileLock() {
  if (is_held_) set_lock(descriptor_, F_UNLCK);
}

void stop_taking_turns() { takes_turns = false; }

void write_locked(int descriptor, std::string_view text) {
  static constinit bool has_given_up = false;
  const FileLock among_writers(descriptor);
  struct stat status {};
  if (!takes_turns || !own_rank() || fstat(descriptor, &status) != 0 || !S_ISFIFO(status.st_mode)) {
    write_all(descriptor, text);
    return;
  }
  // In an empty pipe the report starts one of the launcher's pieces, so a short one stays whole across nodes too.
  wait_for_reader(descriptor);
  // The ranks need something that they all can open, that is local to the node, and that leaves no file behind.
  const int among_ranks = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  wait_until([&] { return flock(among_ranks, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }, 5s, has_given_up);
  write_all(descriptor, text);
  wait_for_reader(descriptor);
  if (among_ranks >= 0) close(among_ranks);
}

}  // namespace cusleuth
