#pragma once

namespace sim {

enum class Access { read, write };

// Holds the one lock of all the stand-ins, which fork() also takes. A thread that writes may lock again.
class Lock {
 public:
  explicit Lock(Access access);
  ~Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

 private:
  bool outermost_;
};

// State that is made at its first use and never destroyed, since programs call CUDA from exit handlers.
// Ask for it under the lock, so that no fork() happens while it is half made.
template <class State>
State& lasting() {
  static State& state = *new State;
  return state;
}

}  // namespace sim
