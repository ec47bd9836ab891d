#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/report/finding.hpp"
#include "core/state/timeline/launch_ring.hpp"
#include "core/state/waits/wait.hpp"

// What a thread is waiting for, in words: the findings `hang` and `killed`, and a process's last state. For the cold
// path. None of it calls CUDA or MPI, which may be stuck.
namespace cusleuth::waits {

// Launches of one kernel or graph from one stack.
struct Launches {
  StartedLaunch first;
  std::uint64_t count = 0;
};

struct Situation {
  Wait wait;
  std::string call;  // empty for a thread in the program's own code
  bool is_in_mpi = false;
  bool is_waiting = false;        // for the GPU or for MPI
  StackId stack = StackId::none;  // from the user's frame on
  std::optional<Instant> lasted;
  std::vector<Launches> running;  // oldest first
  std::vector<Launches> queued;   // behind those
  bool is_marked = false;         // otherwise `running` are only not known to have finished

  // The running kernel's launch, if it is known which, or else the call's.
  [[nodiscard]] StackId place() const;
};

Situation situation_of(const Wait& wait);

// Looks up the names and lines that the findings will need, which is the slow part of them.
void look_up_frames(const Situation& situation);

// `is_advancing` says that launches have still been finishing lately.
Finding hang_finding(const Situation& situation, bool is_advancing);
Finding killed_finding(const Situation& situation, int signal);

// Such as "cudaMemcpy has waited 60 s for kernel relax".
std::string in_words(const Situation& situation);
std::string in_seconds(Instant time);
const char* name_of_signal(int signal);

// The record that `cusleuth report` shows. `signal` is 0 for a hang.
enum class Place : std::uint8_t { given, left_out };
void write_state(const Situation& situation, int signal, Place place = Place::given);

// For a process that has gone on after such a record.
void withdraw_state();

}  // namespace cusleuth::waits
