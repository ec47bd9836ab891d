#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <unordered_map>

#include "core/state/twins/marks.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth::twins {

// The twin that one function gets when it is launched from one stack, and what it was last given.
struct Caller {
  LaunchShape shape;
  std::uint64_t launches = 0;
  std::uint64_t threads = 0;  // these two of its last launch
  Sample sample;
  std::uint64_t epoch = 0;  // in which the choice was made for that shape
  Choice choice;
  bool is_told = false;         // the check has heard of that choice
  Word stream = legacy_stream;  // the last one that was seen to be the context's own
  std::shared_ptr<History> history = std::make_shared<History>();
  std::shared_ptr<const Binding> binding;
};

// What twins need in one of the driver's contexts. It is never destroyed, since another thread may be using it.
struct Context {
  explicit Context(Word context);

  const Word handle;

  // This lock is held across the driver's calls, so nothing takes it in a callback about a resource.
  Lock launch_lock;
  Arena arena;
  Loader loader;
  std::map<std::pair<Word, StackId>, Caller> callers;
  std::shared_ptr<BoundsTable> settled_table;
  std::weak_ptr<BoundsTable> plain_table;  // the latest without aliases
  std::uint64_t epoch = 1;                 // it ends when the program sets a function's attribute

  // For exact launches.
  struct ExactCount {
    std::uint64_t epoch = 0;  // of the flaws
    std::uint64_t launches = 0;
  };
  std::unordered_map<StackId, ExactCount> exact_counts;
  Marks marks;
  bool has_tried_log = false;
  std::atomic<std::uintptr_t> log{0};

  // For watched launches.
  std::optional<ptx::WatchArguments> watch;  // of the last one

  // This one is not. It guards the histories, and each slot's count of runs.
  Lock lock;
  std::map<Word, std::deque<TwinRun>> pending;  // by stream, the oldest first
  std::unordered_map<const Kernel*, std::uint64_t> launch_counts;
  std::uint64_t stuck_through = 0;  // work up to this mark did not end when we waited for it

  std::atomic<bool> has_memory{false};
  std::atomic<bool> has_heap{false};
  std::atomic<bool> has_signals{false};  // a stream has waited for a value, or for a host function
};

Context& context_of(Word handle);
std::vector<Context*> all_contexts();

// The driver may wait for all work before it loads a module, and that work may be waiting for this very thread.
bool may_load_in(Word handle);

// Null if the context has had no twins. Its handle may be another's from now on.
Context* retire_context(Word handle);

}  // namespace cusleuth::twins
