#include "core/checks/kernels/kernel_fault.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/base/options/current.hpp"
#include "core/checks/causes.hpp"
#include "core/checks/kernels/device_heap.hpp"
#include "core/checks/kernels/kernel_stops.hpp"
#include "core/checks/kernels/loose_pointers.hpp"
#include "core/checks/kernels/pointer_arguments.hpp"
#include "core/checks/kernels/remedies.hpp"
#include "core/checks/wording/driver_words.hpp"
#include "core/checks/wording/launches.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/state/kernels.hpp"

namespace cusleuth {
namespace {

constexpr std::size_t most_sites_shown = 32;
constexpr std::size_t most_hints = 6;

constexpr int illegal_address = 700;
constexpr int timeout = 702;
constexpr int assertion = 710;

// From the weakest to the strongest.
enum class Suspicion : std::uint8_t {
  vendor_kernel,
  none,
  null_pointer,    // which many kernels take for an absent array
  never_finished,  // no launch of it is known to have gone well
  new_with_null,
  stray_word,
  unwatched_heap,
  recursion,
  wild_pointer,
  missing_runtime,
  warned_pointer,
  heap_failure,
};

// All started launches of one kernel or graph from one stack.
struct Candidate {
  const Launch* latest = nullptr;
  std::uint64_t launches = 0;
  std::uint64_t number = 0;  // of the latest, where its stream has a marker
  Suspicion suspicion = Suspicion::none;
  bool has_unreachable_pointer = false;
  bool has_wild_pointer = false;
  bool pointer_explains = false;  // it has one of the two, and no launch of the kernel has gone well with the like
  std::vector<std::string> hints;
  std::vector<LoosePointer> loose_pointers;

  [[nodiscard]] bool follows_loose_pointer() const { return !loose_pointers.empty() && loose_pointers.front().is_used; }

  void suspect(Suspicion strength, std::string hint) {
    suspicion = std::max(suspicion, strength);
    if (hints.size() < most_hints && std::ranges::find(hints, hint) == hints.end()) hints.push_back(std::move(hint));
  }
};

class Investigation {
 public:
  Investigation(const StickyError& error, const KernelStops& stops) : error_(error), stops_(stops) {}

  // The likeliest first. Among equals that is the latest, since a fault soon makes further launches fail.
  std::vector<Candidate> candidates() {
    std::map<std::tuple<const Kernel*, const Graph*, StackId>, Candidate> by_site;
    std::map<const Kernel*, std::uint64_t> unfinished;
    std::map<const Kernel*, std::uint64_t> unfinished_with_unreachable_pointer;
    for (const Launch& launch : error_.unfinished) {
      unfinished[launch.kernel] += launch.times;
      if (launch.has_unreachable_pointer) unfinished_with_unreachable_pointer[launch.kernel] += launch.times;
    }
    for (const auto& [launch, number] : error_.started) {
      Candidate& candidate = by_site[{launch.kernel, launch.graph, launch.stack}];
      if (candidate.launches == 0) examine_code(launch, candidate);
      candidate.launches += launch.times;
      candidate.has_unreachable_pointer |= launch.has_unreachable_pointer;
      candidate.latest = &launch;
      candidate.number = number;
      for (const ArgumentWord& word : launch.words()) examine_word(word, launch, candidate);
    }
    std::vector<Candidate> ranked;
    ranked.reserve(by_site.size());
    for (auto& [site, candidate] : by_site) {
      const Kernel* kernel = candidate.latest->kernel;
      const bool never_finished = kernel != nullptr && !kernel->from_vendor && kernel->launches <= unfinished[kernel];
      candidate.pointer_explains =
          (candidate.has_wild_pointer && never_finished) ||
          (candidate.has_unreachable_pointer && kernel != nullptr &&
           kernel->launches_with_unreachable_pointer <= unfinished_with_unreachable_pointer[kernel]);
      if (never_finished) {
        const bool has_null = candidate.suspicion == Suspicion::null_pointer;
        candidate.suspicion =
            std::max(candidate.suspicion, has_null ? Suspicion::new_with_null : Suspicion::never_finished);
      }
      ranked.push_back(std::move(candidate));
    }
    std::ranges::sort(ranked, std::greater{},
                      [](const Candidate& each) { return std::pair(each.suspicion, each.latest->end.serial); });
    return ranked;
  }

 private:
  // A stop is the kernel's own doing, whatever its pointers and stack are like.
  [[nodiscard]] bool memory_can_explain() const { return !stops_.is_proved() && error_.status.code != timeout; }

  void examine_code(const Launch& launch, Candidate& candidate) {
    if (launch.kernel != nullptr && launch.kernel->from_vendor) {
      candidate.suspicion = Suspicion::vendor_kernel;
      return;
    }
    for (const Kernel* kernel : kernels_of(launch)) {
      const KernelTraits traits = launch.graph != nullptr ? kernels->traits_of(*kernel) : launch.traits;
      examine_heap(*kernel, traits, launch, candidate);
      if (traits.lacks_device_runtime) {
        candidate.suspect(Suspicion::missing_runtime, fmt::format("cudaMalloc always fails in {}", kernel->name()));
      }
      if (traits.recurses && memory_can_explain()) candidate.suspect(Suspicion::recursion, recursion_hint(*kernel));
    }
  }

  void examine_heap(const Kernel& kernel, const KernelTraits& traits, const Launch& launch, Candidate& candidate) {
    const bool failed = std::ranges::any_of(error_.heap_failures, [&](const HeapFailure& failure) {
      return failure.symbol == kernel.symbol && failure.stack == launch.stack;
    });
    if (failed) {
      candidate.suspect(
          Suspicion::heap_failure,
          fmt::format("{} got a null pointer from the device heap, and may not check for one", kernel.name()));
    } else if (traits.uses_heap && stops_.heap_can_explain() &&
               (tracer_.heap == nullptr || !tracer_.heap->watches(kernel.symbol))) {
      const std::string limit = error_.limits.heap != 0 ? fmt::format(" of {} bytes", error_.limits.heap) : "";
      candidate.suspect(
          Suspicion::unwatched_heap,
          fmt::format("{} allocates from the device heap, which gives null once cudaLimitMallocHeapSize{} "
                      "is used up. For proof, {}",
                      kernel.name(), limit, tracer_.how_to_probe));
    }
  }

  [[nodiscard]] std::string recursion_hint(const Kernel& kernel) const {
    constexpr std::uint64_t usual_stack = 1024;
    const std::uint64_t stack = error_.limits.stack;
    return fmt::format("{} recurses{}. Try {}", kernel.name(),
                       stack != 0 ? fmt::format(", and each thread has {} bytes of stack", stack) : "",
                       stack_limit_setting(compiler_of(kernel.symbol), 8 * std::max(stack, usual_stack)));
  }

  void examine_word(const ArgumentWord& word, const Launch& launch, Candidate& candidate) {
    if (!memory_can_explain()) return;
    const auto suspect = [&](Suspicion strength, std::string_view what) {
      const std::string where = word.in_struct ? fmt::format("the word at byte {} of ", word.offset) : "";
      candidate.suspect(strength,
                        fmt::format("{}argument {} of {} {}", where, word.position, launch.kernel->name(), what));
    };
    if (word.warned) return suspect(Suspicion::warned_pointer, "is unusable on the device, as reported above");
    if (word.value == 0) return suspect(Suspicion::null_pointer, "is null");

    const auto [entry, is_new] = places_.try_emplace(word.value);
    if (is_new) entry->second = unusable_by_kernels(word.value);
    const std::optional<Place>& place = entry->second;
    if (!place) return;
    if (place->space == Space::host) {
      suspect(Suspicion::stray_word, fmt::format("is {:#x}, an address in host memory", word.value));
    } else if (place->space == Space::ended) {
      suspect(Suspicion::stray_word, fmt::format("is {:#x}, an address in freed memory", word.value));
    } else if (word.is_pointer) {
      candidate.has_wild_pointer = true;
      suspect(Suspicion::wild_pointer, fmt::format("is {:#x}, where nothing is mapped", word.value));
    }
  }

  const StickyError& error_;
  const KernelStops& stops_;
  const Tracer& tracer_ = *attached_tracer.load();
  std::map<std::uintptr_t, std::optional<Place>> places_;
};

void keep_those_that_can_stop(std::vector<Candidate>& ranked, const KernelStops& stops, Status status,
                              Finding& finding) {
  if (std::erase_if(ranked, [&](const Candidate& each) { return stops.rules_out(*each.latest); }) == 0) return;
  finding.details.push_back(
      fmt::format("those that hold no {} are left out", status.code == assertion ? "assertion" : "such statement"));
}

// True if the only candidate with a bad pointer, which is then the only one left, explains an illegal address.
bool keep_sole_bad_pointer(std::vector<Candidate>& ranked, Finding& finding) {
  const auto is_clean = [](const Candidate& each) { return !each.has_unreachable_pointer && !each.has_wild_pointer; };
  const auto bad = std::ranges::find_if_not(ranked, is_clean);
  if (bad == ranked.end() || !bad->pointer_explains || !std::all_of(bad + 1, ranked.end(), is_clean)) return false;
  if (std::erase_if(ranked, is_clean) > 0) {
    finding.details.emplace_back("only this one was given a pointer that the device cannot follow");
  }
  return true;
}

// A kernel whose source follows a loose pointer is bound to fault, so the first such launch is the one. True if there
// is one.
bool keep_loose_pointers_user(std::vector<Candidate>& ranked, Finding& finding) {
  constexpr std::size_t most_examined = 16;
  std::vector<Candidate*> in_order;
  in_order.reserve(ranked.size());
  for (Candidate& candidate : ranked) in_order.push_back(&candidate);
  std::ranges::sort(in_order, {}, [](const Candidate* each) { return each->latest->end.serial; });
  in_order.resize(std::min(in_order.size(), most_examined));
  for (Candidate* candidate : in_order) {
    run_cold([&] { candidate->loose_pointers = loose_pointers_of(*candidate->latest); });
    if (!candidate->follows_loose_pointer()) continue;
    if (ranked.size() > 1) finding.details.emplace_back("this is the first that follows a pointer which cannot work");
    ranked = {Candidate(*candidate)};
    return true;
  }
  return false;
}

// Without proof that the kernel follows them, they are only a guess.
void state_loose_pointers(Finding& finding, const Candidate& candidate) {
  const std::vector<LoosePointer>& pointers = candidate.loose_pointers;
  for (const LoosePointer& pointer : pointers) {
    const variables::Variable& array = pointer.variable;
    if (!pointer.is_used) {
      finding.hints.push_back(state_of(pointer) + ". Does the kernel use it?");
      continue;
    }
    const bool is_first = finding.variables.empty();
    is_first ? void(finding.message += ": " + state_of(pointer)) : finding.details.push_back(state_of(pointer));
    finding.variables.push_back(
        {is_first ? "the array" : "another", array.name, array.declaration, array.file, array.line, array.scope});
  }
  const std::string otherwise = finding.fix;
  run_cold([&] { advise_on_loose_pointers(finding, pointers, candidate.latest->stack); });
  if (candidate.follows_loose_pointer()) return;
  finding.fix = fmt::format("{}{}f the kernel uses it, {}", otherwise, otherwise.empty() ? "i" : ". I", finding.fix);
}

// Null unless the candidates hold one kernel between them.
const Kernel* sole_kernel(const std::vector<Candidate>& ranked) {
  const KernelSet first = kernels_of(*ranked.front().latest);
  const auto is_the_same = [&](const Candidate& each) { return kernels_of(*each.latest) == first; };
  return first.size() == 1 && std::ranges::all_of(ranked, is_the_same) ? first.front() : nullptr;
}

std::set<std::string> names_of(std::span<const Candidate> candidates) {
  std::set<std::string> names;
  for (const Candidate& candidate : candidates) names.insert(name_of(*candidate.latest));
  return names;
}

void list_candidates(Finding& finding, std::span<const Candidate> ranked) {
  const std::size_t shown = std::min(ranked.size(), most_sites_shown);
  for (const Candidate& candidate : ranked.first(shown)) {
    std::string times = candidate.launches > 1 ? fmt::format(" {} times", candidate.launches) : "";
    if (times.empty() && candidate.number > 1) times = fmt::format(" (launch {} from there)", candidate.number);
    finding.sites.push_back(
        {fmt::format("candidate: {} launched{}", name_of(*candidate.latest), times), candidate.latest->stack});
  }
  if (shown == ranked.size()) return;
  finding.details.push_back(fmt::format("besides the candidates below, {} of: {}",
                                        counted(ranked.size() - shown, "more place"),
                                        fmt::join(names_of(ranked.subspan(shown)), "; ")));
}

void list_captures(Finding& finding, const Graph& graph) {
  for (const Kernel* kernel : std::span(graph.kernels).first(std::min(graph.kernels.size(), most_kernels_named))) {
    if (kernel->captured_at == StackId::none) continue;
    finding.sites.push_back({fmt::format("kernel {} captured", kernel->name()), kernel->captured_at});
  }
}

// The message, and as much of the kernel and its launch as the candidates agree on.
void state_culprit(Finding& finding, const std::vector<Candidate>& ranked, const std::string& deed) {
  const Launch& first = *ranked.front().latest;
  const Kernel* kernel = sole_kernel(ranked);
  if (kernel != nullptr) {
    finding.kernel = kernel->name();
  } else {
    finding.variant = fmt::to_string(fmt::join(names_of(ranked), "; "));
  }
  if (ranked.size() > 1) {
    finding.message = kernel != nullptr ? fmt::format("kernel {} {}", finding.kernel, deed)
                                        : fmt::format("one of several kernels {}", deed);
    return list_candidates(finding, ranked);
  }
  finding.message = fmt::format("{} {}", name_of(first), deed);
  finding.stack = first.stack;
  if (ranked.front().launches == 1 && ranked.front().number != 0) {
    finding.details.push_back(fmt::format("in launch {} from {}", ranked.front().number, where(first.stack)));
  }
  if (first.graph != nullptr) return list_captures(finding, *first.graph);
  // Other launches from the place may have had other shapes.
  finding.details.push_back(fmt::format(
      "grid ({}), block ({}){}", fmt::join(first.grid, ", "), fmt::join(first.block, ", "),
      ranked.front().launches > 1 ? fmt::format(", in the last of {} launches from here", ranked.front().launches)
                                  : ""));
}

// A failed allocation is only a warning, so the error that follows it must tell of it in full. A kernel that has
// finished may have left its null pointers to a later one.
void state_heap_failures(Finding& finding, const StickyError& error, const std::vector<Candidate>& ranked) {
  const HeapFailure* cause = &error.heap_failures.back();
  bool is_candidates = false;
  for (const HeapFailure& failure : error.heap_failures) {
    finding.sites.push_back({fmt::format("{} failed in kernel {}, launched", failed_allocations(failure),
                                         kernels->named(failure.symbol).name()),
                             failure.stack});
    if (std::ranges::any_of(ranked, [&](const Candidate& each) { return may_be_behind(*each.latest, failure); })) {
      cause = &failure;
      is_candidates = true;
    }
  }
  finding.message += fmt::format(", after {} from the device heap failed", failed_allocations(*cause));
  if (is_candidates) return advise_on_heap(finding, *cause, error.limits.heap);
  finding.hints.emplace_back(
      "if that earlier kernel stored its null pointers, they are the cause: enlarge cudaLimitMallocHeapSize");
}

// What would tell more.
std::string next_step(const std::vector<Candidate>& ranked, bool has_stopped) {
  const bool is_deep = options().deep.kernels;
  if (has_stopped) {
    return is_deep ? "run again with --sync, which waits after each launch and so names the one"
                   : "run again with --deep=kernels, which names the launch and the statement";
  }
  if (ranked.size() > 1 && !options().sync) {
    return options().deep.any()
               ? fmt::format("run again with --sync, which waits after each launch and so names the one{}",
                             is_deep ? "" : ", or with --deep=kernels, which shows the line of a bad access")
               : "run again with --deep=kernels, which names the launch and the line of a bad access, or with --sync, "
                 "which waits after each launch";
  }
  const Suspicion suspicion = ranked.front().suspicion;
  if (suspicion >= Suspicion::missing_runtime) return "";
  if (!is_deep && suspicion != Suspicion::vendor_kernel) {
    return "run again with --deep=kernels, which checks each access inside the kernel, and shows the line of a bad one";
  }
  return "compute-sanitizer shows the instruction, and with -lineinfo its source line";
}

}  // namespace

std::optional<Reported> diagnosed_cause_of(const StickyError& error) {
  std::optional<Reported> cause;
  for (const auto& [launch, number] : error.started) {
    if (launch.cause && (!cause || !makes_kernels_fault(*cause))) cause = launch.cause;
  }
  if (!cause || !is_bad_access(error.status)) return std::nullopt;
  const Suspicion least = makes_kernels_fault(*cause) ? Suspicion::wild_pointer : Suspicion::none;
  const auto may_be_at_fault = [&](const Candidate& each) { return !each.latest->cause && each.suspicion >= least; };
  return std::ranges::any_of(Investigation(error, KernelStops(error)).candidates(), may_be_at_fault) ? std::nullopt
                                                                                                     : cause;
}

Finding kernel_fault_finding(const StickyError& error) {
  Finding finding = finding_at(Rule::kernel_fault, error.api, StackId::none);
  std::uint64_t launches = 0;
  for (const Launch& launch : error.unfinished) launches += launch.times;
  const bool is_marked = std::ranges::any_of(error.started, [](const StartedLaunch& each) { return each.number != 0; });
  if (!is_marked) {
    finding.details.push_back(
        fmt::format("{} launch{} since the last good synchronisation", launches, launches == 1 ? "" : "es"));
  }

  const KernelStops stops(error);
  std::vector<Candidate> ranked = Investigation(error, stops).candidates();
  keep_those_that_can_stop(ranked, stops, error.status, finding);
  const bool heap_failed = ranked.front().suspicion == Suspicion::heap_failure;
  const bool is_pointers = error.status.code == illegal_address && !heap_failed &&
                           (keep_sole_bad_pointer(ranked, finding) || keep_loose_pointers_user(ranked, finding));
  state_culprit(finding, ranked, stops.deed());
  add_driver_words(finding);

  for (const Candidate& candidate : ranked) {
    for (const std::string& hint : candidate.hints) {
      const bool is_new = std::ranges::find(finding.hints, hint) == finding.hints.end();
      if (is_new && finding.hints.size() < most_hints) finding.hints.push_back(hint);
    }
  }
  if (error.place != StackId::none) {
    finding.stack = error.place;
  } else {
    finding.fix = next_step(ranked, stops.is_proved());
  }
  stops.state(finding);
  const auto loose = std::ranges::find_if(ranked, [](const Candidate& each) { return !each.loose_pointers.empty(); });
  if (loose != ranked.end()) state_loose_pointers(finding, *loose);
  const bool null_explains = heap_failed || (!is_pointers && error.status.code == illegal_address);
  if (!error.heap_failures.empty() && null_explains) state_heap_failures(finding, error, ranked);
  return finding;
}

}  // namespace cusleuth
