#pragma once

#include <optional>
#include <vector>

#include "core/operation/access.hpp"
#include "core/operation/call.hpp"
#include "core/operation/launch.hpp"
#include "core/operation/mpi.hpp"
#include "core/operation/region.hpp"
#include "core/operation/status.hpp"

namespace cusleuth {

struct CodeChange;
struct TwinRun;

// Where an operation was heard of.
enum class Channel : std::uint8_t { hook, runtime_callback, driver_callback, profiling_event, host_access };

// What a runtime's profiling interface tells of. It gives a mapping in pieces: `created` has the host address and the
// exact size, `allocated` the device address, and only `copied` the variable's name. `deleted` may have nothing but the
// device address.
enum class DataEvent : std::uint8_t {
  none,
  created,
  allocated,
  copied,
  deleted,
  directive_ended,
  device_shut_down,
  // Only for the checks of --deep. The operation's stream is the queue, or the legacy one for none and for all.
  transfers_ended,  // a directive that may download
  queue_ended,
};

// An OpenACC or OpenMP directive, a routine that stands for one clause, or an event in either. Its clauses are the
// operation's accesses.
struct Directive {
  Construct construct = Construct::routine;
  DataEvent event = DataEvent::none;
  bool is_exit = false;                 // it ends mappings, though its clauses for pointers do not show that
  bool has_dependences = false;         // it may wait for other tasks, so what is present now says nothing
  std::optional<int> device{};          // the number that it names; otherwise it works on the current or default one
  const MappingLabel* label = nullptr;  // from an event that has the array's name
};

// What an operation has done to one mapping.
struct MappingChange {
  enum class What : std::uint8_t { made, copied, ended, forgotten };

  What what;
  Access clause;
  Region mapping;
};

// One thing that the program does with the GPU: a call, a directive, an MPI call or a launch.
// A source fills in the first part, and hands it to dispatch.
struct Operation {
  Operation(const Function& what, Channel from) : function(&what), channel(from) {}

  const Function* function;
  const void* caller = nullptr;  // the return address; null in a callback
  Channel channel;
  bool is_forwarded_later = false;  // its hook jumps to the real function, so it ends before that begins
  Step step;                        // the order that it makes if it succeeds
  std::vector<Step> waits;          // what it waits for before it does anything else
  std::optional<Word> stream;       // where its work is queued, if it has any and that is known
  Word context = 0;                 // the driver's, in a callback

  // The forms that it has. A directive and an MPI call have a `call` too.
  Call* call = nullptr;
  bool is_decoded = false;  // false if the call's values could not be read without risk
  std::optional<Directive> directive;
  const mpi::Route* mpi = nullptr;
  Launch* launch = nullptr;
  CodeChange* code = nullptr;
  TwinRun* run = nullptr;  // for a launch that was checked, once it is over

  // A call that is made inside another is not the user's, and only its order and its launch count.
  bool is_inner = false;
  bool repeats_outer = false;  // the outer call's own step covers this one's

  // Once it has returned.
  Word result = 0;
  int status = 0;
  std::uintptr_t made = 0;  // the stream or event that a callback has shown

  // What the checks have found.
  std::optional<Reported> finding;  // the first error, or else the first finding
  bool is_faulty = false;           // an error explains it, so its failure is no news and its work is unknown
  bool is_refused = false;          // by --on-error=refuse
  bool is_passed_over = false;      // a vendor's own fault, which has been counted
  bool was_inspected = false;       // the quick check did not clear it
  bool has_read_log = false;        // the driver's, after its own failure or an inner one

  // What dispatch keeps until the call returns.
  bool follows_mappings = false;
  bool has_freed = false;  // an inner call has freed a block
  bool is_padded = false;
  int device = unknown_device;
  std::uint64_t mark = 0;  // how much work had been queued when it began
  std::optional<Region> released;
  std::vector<MappingChange> changes;

  mutable StackId known_stack = StackId::none;
  mutable StackId known_record_stack = StackId::none;
  Accesses accesses;

  // The first is for a finding, and the second for what a correct program does all the time.
  [[nodiscard]] StackId stack() const {
    if (known_stack == StackId::none) known_stack = capture_stack(caller);
    return known_stack;
  }
  [[nodiscard]] StackId stack_for_record() const {
    if (known_record_stack == StackId::none) known_record_stack = capture_stack(caller, Purpose::record);
    return known_record_stack;
  }

  [[nodiscard]] bool is_callback() const {
    return channel == Channel::runtime_callback || channel == Channel::driver_callback;
  }

  // "Not ready" is neither.
  [[nodiscard]] bool has_succeeded() const { return status == 0; }
  [[nodiscard]] bool has_failed() const {
    return status != 0 && outcome_of({function->library, status}) != Outcome::success;
  }

  [[nodiscard]] bool is_routine() const {
    return call != nullptr && directive && directive->construct == Construct::routine;
  }
  [[nodiscard]] SomeAccesses<&Access::is_clause> clauses() const { return {accesses}; }

  // The accesses whose bytes are sure.
  [[nodiscard]] SomeAccesses<&Access::has_footprint> footprints() const { return {accesses}; }
};

}  // namespace cusleuth
