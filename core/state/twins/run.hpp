#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/operation/launch.hpp"
#include "core/state/open_construct.hpp"
#include "core/state/twins/bounds_table.hpp"
#include "core/state/twins/loader.hpp"

namespace cusleuth {
namespace twins {

// A root's value, and the array that it stands for and was used for.
struct DirectUse {
  std::uintptr_t value = 0;
  Run array;
};

// What the launches of one twin from one stack have shown. The context's lock guards it.
struct History {
  Aliases aliases;
  std::uint64_t revision = 0;     // of the aliases
  std::vector<DirectUse> direct;  // for each root
  bool wants_ranges = true;       // the next launch is to show which arrays the roots are used for
  std::uint64_t launches = 0;
};

// A twin, and the bounds that it is given. Launches share one until their pointers or the arrays change.
struct Binding {
  std::shared_ptr<const LoadedTwin> twin;
  std::shared_ptr<History> history;
  std::shared_ptr<BoundsTable> table{};
  ptx::TableAddresses table_addresses{};
  std::uint64_t revision = 0;  // of the history's aliases

  // For each parameter root.
  std::vector<std::uintptr_t> values{};
  std::vector<ptx::Bounds> bounds{};
  std::vector<std::optional<Array>> unrecorded{};  // what the driver alone knows, and must be asked again
};

// The accesses of one group that left their root's bounds.
struct Stray {
  std::uint32_t group = 0;

  // Of one of them.
  std::uintptr_t root = 0;
  std::uintptr_t base = 0;
  std::uint64_t thread = 0;

  // Of all; but of that one alone, where the device's memory could not be read.
  std::uintptr_t lowest = 0;
  std::uintptr_t highest = 0;
  std::uint64_t least_thread = 0;
  std::uint64_t count = 1;
  bool is_partial = true;
};

// What was touched from one root.
struct Touch {
  std::uint32_t root = 0;
  bool writes = false;
  Run run;
};

// What a group has met in an exact launch.
struct Sighting {
  std::uint32_t group = 0;
  ptx::Sighting seen;
};

// The first of what a probe has met.
struct Probing {
  std::uint32_t record = 0;
  ptx::Post post;
};

// What --deep=threads wants of a launch.
struct Sample {
  std::uint64_t number = 0;       // among its caller's launches, from 1; or 0 if it is not to be watched
  ptx::WatchArguments arguments;  // zeros, for want of memory
};

struct Context;

}  // namespace twins

// One launch of a twin, from its call until it is judged.
struct TwinRun {
  twins::Context* context = nullptr;
  std::shared_ptr<const twins::Binding> binding;
  std::shared_ptr<twins::Slot> slot;
  const Kernel* kernel = nullptr;
  Dim3 grid{};
  Dim3 block{};
  twins::Sample sample{};
  std::uint64_t number = 0;  // among the kernel's launches, from 1
  std::uint64_t number_in_history = 0;
  std::uint64_t ended_count = 0;  // the ledger's, at the launch

  // Of the call that launched it, or its graph.
  const Function* function = nullptr;
  StackId stack = StackId::none;
  Moment end{};
  Word stream = 0;
  std::optional<Reported> cause{};
  bool is_in_graph = false;
  Scrutiny scrutiny{};  // without its construct, of which these are kept
  const Function* construct = nullptr;
  StackId users_stack = StackId::none;  // that of the construct, or else of the launch
  std::vector<OwnArray> own_arrays{};

  // Once it is over.
  std::vector<twins::Stray> strays{};
  std::vector<twins::Touch> touches{};
  std::vector<twins::Sighting> sightings{};
  std::vector<twins::Probing> probings{};  // in the order of time
  std::uint64_t first_number = 0;          // less than `number` where they may be from an earlier launch of its graph
  bool is_cut_short = false;               // its watching was
  bool has_ranges = false;
  int fault = 0;  // the status with which the context has died before the launch was known to be over
};

}  // namespace cusleuth
