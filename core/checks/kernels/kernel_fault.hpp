#pragma once

#include <string>
#include <vector>

#include "core/operation/status.hpp"
#include "core/rewriter/rewriter.hpp"
#include "core/state/timeline/launch_ring.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/launch_queries.hpp"

namespace cusleuth {

// What another check knows of a fault.
struct FaultEvidence {
  std::optional<Reported> cause;          // a finding that the fault folds under
  std::optional<Moment> launch;           // otherwise, the end of the launch that trapped or asserted
  StackId stack = StackId::none;          // and where: the device's frames, and then the launch's
  std::shared_ptr<const ptx::Stop> stop;  // and at which statement
};

// The witness is called when a kernel fault first surfaces, once the timeline has caught up. It may report findings.
// Other threads' failures wait for it.
void ask_at_fault(FaultEvidence (*witness)(int status));

// A status which says that a kernel has brought its context down, with what is known at that time.
struct StickyError {
  Status status;
  std::string api;  // the call that got the error
  std::vector<Launch> unfinished;
  std::vector<StartedLaunch> started;  // those of them that may be at fault; at least one
  StackId place = StackId::none;       // these two from the evidence
  std::shared_ptr<const ptx::Stop> stop;
  ContextLimits limits;
  std::vector<HeapFailure> heap_failures;  // of these launches and earlier ones, and already reported
};

// The error in a call whose kernel is still unfinished, unless another launch of the user's may be at fault.
std::optional<Reported> diagnosed_cause_of(const StickyError& error);

// It names a kernel, or has a stack, only where the evidence leaves no doubt of that.
Finding kernel_fault_finding(const StickyError& error);

}  // namespace cusleuth
