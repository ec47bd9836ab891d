#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/checks/twins/explain/elements.hpp"
#include "core/operation/operation.hpp"
#include "core/state/copies/copies.hpp"

// Finds where the device reads bytes that have a flaw.
namespace cusleuth {

struct FlawedBytes {
  std::uintptr_t first = 0;
  std::uint64_t bytes = 0;
};

// These two are for a call that is about to read the footprint. They wait for its stream if a kernel may still be
// writing there. The first counts only whole elements.
std::optional<FlawedBytes> find_flawed(Flaw::Cause cause, const Footprint& footprint, std::uint32_t element,
                                       std::optional<Word> stream);
bool is_all_unwritten(const Footprint& footprint, std::optional<Word> stream);

// A read inside a kernel.
struct FlawedRead {
  BadAccess access;           // its place has the array
  bool has_its_site = true;   // otherwise the site is only the first that reads the array
  bool writes_array = false;  // the launch also writes there
};

// For a launch that is over: one for each array, in the order of the kernel's code.
std::vector<FlawedRead> flawed_reads_of(const Operation& launch, Flaw::Cause cause);

// For the cold path. A finding at the read, with the array's name, the launch and where the array was made.
ElementFinding finding_at_read(Rule rule, const TwinRun& run, const FlawedRead& read);

// Reports it once, and dismisses the array's flaws, so that other readers do not repeat it. One read has
// one fix, whichever flaw it meets.
void report_read(Flaw::Cause cause, const TwinRun& run, const FlawedRead& read,
                 const std::function<Finding()>& explain);

}  // namespace cusleuth
