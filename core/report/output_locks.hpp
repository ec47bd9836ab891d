#pragma once

#include <string_view>

// Locks that keep the reports of processes apart. Each wait is bounded: a process that is stopped in a debugger must
// not stop the rest. After one wait in vain, this process waits no more. They are for the cold path.
namespace cusleuth {

// The lock among the processes that write to the same file, pipe or terminal. One write is not enough
// for that: a full pipe takes a long one in pieces, and NFS appends where it last saw the end.
class FileLock {
 public:
  explicit FileLock(int descriptor);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  [[nodiscard]] bool is_held() const { return is_held_; }

 private:
  int descriptor_;
  bool is_held_ = false;
};

// Writes under that lock, and under one among a node's ranks. Each rank has a pipe of its own to its launcher, which
// forwards a few thousand bytes from each in turn. So that lock is held until the launcher has read the whole text.
void write_locked(int descriptor, std::string_view text);

// For a job that is being killed. Its launcher may have stopped reading, so the ranks no longer take turns.
void stop_taking_turns();

}  // namespace cusleuth
