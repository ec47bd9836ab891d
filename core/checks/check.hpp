#pragma once

#include <optional>

#include "core/operation/operation.hpp"
#include "core/report/identity.hpp"
#include "core/state/place.hpp"

namespace cusleuth {

// One family of faults. A check hears of operations from any thread, and never of its own CUDA calls.
class Check {
 public:
  // The operation is about to be made. The ledger and the timeline have not seen it, unless it is an event.
  virtual void before(Operation& /*operation*/) {}

  // It has returned, and the ledger has recorded it.
  virtual void after(Operation& /*operation*/) {}

  // It was a wait, so some of the device's work may be over. The timeline says which.
  virtual void waited(const Operation& /*wait*/) {}

  // A launch that --deep=kernels has checked is over. Its accesses are now what it read and wrote, by array.
  virtual void completed(Operation& /*launch*/) {}

  // After that, or in its place if the context has died or the process is ending: the launch has its probes' posts.
  // A check must not call CUDA here.
  virtual void probed(Operation& /*launch*/) {}

  // An event of a profiling interface has come. Its runtime may hold a lock, and must not be asked anything.
  virtual void heard(Operation& /*event*/) {}

  // `copies` has taken in an operation, an event or a launch that is over. The hooks above come before that.
  virtual void recorded(const Operation& /*operation*/) {}

  // The program's own code has loaded or stored a watched word, or is about to hand an array to an I/O routine. There
  // is one access, and the stack starts at the user's line. A trap's access is what the instruction touched of the
  // word, and only `possible` if that is in doubt. An instruction that loads and stores comes twice, the load first.
  virtual void host_accessed(Operation& /*operation*/) {}

 protected:
  ~Check() = default;
};

// The checks that are always on.
extern constinit Check* const argument_check;
extern constinit Check* const mapping_check;
extern constinit Check* const mpi_check;
extern constinit Check* const kernel_check;

// Those that an option turns on. Each is made once, and lives as long as the process.
Check* new_activity_check();
Check* new_race_check();
Check* new_host_race_check();
Check* new_kernel_race_check();
Check* new_stale_check();
Check* new_host_copy_check();
Check* new_unwritten_check();
Check* new_thread_race_check();
Check* new_nan_check();
Check* new_divergence_check();
Check* new_sync_check();
Check* new_twin_check();
Check* new_red_zone_check();

// Applies --on-error=abort and trap to a finding about the operation. An error makes it faulty, and the user's call
// around it too.
void add_finding(Operation& operation, const std::optional<Reported>& reported);

// Applies --on-error=refuse, if the operation has an error and a hook that can refuse it.
void refuse_if_asked(Operation& operation);

// The user's own call, if this one is made inside it.
const Operation& outermost(const Operation& operation);

// Tells arrays apart as their findings will: by the call that made one, or by a static's address.
inline void add_array(Occasion& occasion, const Place& place) {
  if (place.region) occasion.origins.push_back(place.region->stack);
  if (!place.host) return;
  occasion.facts.push_back(place.host->storage == Storage::variable ? place.host->start : place.host->site);
  if (place.host->storage == Storage::heap) occasion.blocks.push_back(place.host->start);
}

}  // namespace cusleuth
