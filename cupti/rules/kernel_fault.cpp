#include "cupti/rules/kernel_fault.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "cupti/rules/pointer_arguments.hpp"
#include "cupti/rules/remedies.hpp"

namespace cusleuth::tracing {
namespace {

constexpr std::size_t most_sites_shown = 8;
constexpr std::size_t most_kernels_named = 4;
constexpr std::size_t most_hints = 6;

// From the weakest to the strongest.
enum class Evidence : std::uint8_t {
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

// All unfinished launches of one kernel or graph from one stack.
struct Candidate {
  const Launch* latest = nullptr;
  std::uint64_t launches = 0;
  Evidence evidence = Evidence::none;
  std::vector<std::string> hints;

  void suspect(Evidence strength, std::string hint) {
    evidence = std::max(evidence, strength);
    if (std::ranges::find(hints, hint) == hints.end()) hints.push_back(std::move(hint));
  }
};

KernelSet kernels_of(const Launch& launch) {
  return launch.graph != nullptr ? launch.graph->kernels : KernelSet{launch.kernel};
}

std::string name_of(const Launch& launch) {
  if (launch.graph == nullptr) return "kernel " + launch.kernel->name();
  const KernelSet& kernels = launch.graph->kernels;
  if (kernels.empty()) return "a graph";
  std::vector<std::string> names;
  for (const Kernel* kernel : std::span(kernels).first(std::min(kernels.size(), most_kernels_named))) {
    names.push_back(kernel->name());
  }
  const std::size_t more = kernels.size() - names.size();
  return fmt::format("a graph of {}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

class Investigation {
 public:
  Investigation(const Fault& fault, TracerHost& host, Kernels& kernels)
      : fault_(fault), host_(host), kernels_(kernels) {}

  // The likeliest first. Among equals that is the latest, since a fault soon makes further launches fail.
  std::vector<Candidate> candidates() {
    std::map<std::tuple<const Kernel*, const Graph*, StackId>, Candidate> by_site;
    std::map<const Kernel*, std::uint64_t> unfinished;
    for (const Launch& launch : fault_.unfinished.launches) {
      unfinished[launch.kernel]++;
      Candidate& candidate = by_site[{launch.kernel, launch.graph, launch.stack}];
      if (candidate.launches++ == 0) examine_code(launch, candidate);
      candidate.latest = &launch;
      for (const ArgumentWord& word : launch.words()) examine_word(word, launch, candidate);
    }
    std::vector<Candidate> ranked;
    ranked.reserve(by_site.size());
    for (auto& [site, candidate] : by_site) {
      const Kernel* kernel = candidate.latest->kernel;
      if (kernel != nullptr && !kernel->from_vendor && kernel->launches <= unfinished[kernel]) {
        const bool has_null = candidate.evidence == Evidence::null_pointer;
        candidate.evidence =
            std::max(candidate.evidence, has_null ? Evidence::new_with_null : Evidence::never_finished);
      }
      ranked.push_back(std::move(candidate));
    }
    std::ranges::sort(ranked, std::greater{},
                      [](const Candidate& each) { return std::pair(each.evidence, each.latest->serial); });
    return ranked;
  }

 private:
  // A failed assertion is the kernel's own doing, whatever its pointers and stack are like.
  [[nodiscard]] bool memory_can_explain() const {
    constexpr int assertion = 710;
    constexpr int timeout = 702;
    return fault_.status.code != assertion && fault_.status.code != timeout;
  }

  void examine_code(const Launch& launch, Candidate& candidate) {
    if (launch.kernel != nullptr && launch.kernel->from_vendor) {
      candidate.evidence = Evidence::vendor_kernel;
      return;
    }
    for (const Kernel* kernel : kernels_of(launch)) {
      const KernelTraits traits = launch.graph != nullptr ? kernels_.traits_of(*kernel) : launch.traits;
      examine_heap(*kernel, traits, launch, candidate);
      if (traits.lacks_device_runtime) {
        candidate.suspect(Evidence::missing_runtime, fmt::format("cudaMalloc always fails in {}", kernel->name()));
      }
      if (traits.recurses && memory_can_explain()) candidate.suspect(Evidence::recursion, recursion_hint(*kernel));
    }
  }

  void examine_heap(const Kernel& kernel, const KernelTraits& traits, const Launch& launch, Candidate& candidate) {
    const bool failed = std::ranges::any_of(fault_.heap_failures, [&](const HeapFailure& failure) {
      return failure.symbol == kernel.symbol && failure.stack == launch.stack;
    });
    if (failed) {
      candidate.suspect(Evidence::heap_failure,
                        fmt::format("{} got a null pointer from the device heap, as reported above", kernel.name()));
    } else if (traits.uses_heap && (fault_.heap == nullptr || !fault_.heap->watches(kernel.symbol))) {
      const std::string limit = fault_.limits.heap != 0 ? fmt::format(" of {} bytes", fault_.limits.heap) : "";
      candidate.suspect(
          Evidence::unwatched_heap,
          fmt::format("{} allocates from the device heap, which gives null once cudaLimitMallocHeapSize{} "
                      "is used up. For proof, {}",
                      kernel.name(), limit, fault_.how_to_probe));
    }
  }

  [[nodiscard]] std::string recursion_hint(const Kernel& kernel) const {
    constexpr std::uint64_t usual_stack = 1024;
    const std::uint64_t stack = fault_.limits.stack;
    return fmt::format("{} recurses{}. Try {}", kernel.name(),
                       stack != 0 ? fmt::format(", and each thread has {} bytes of stack", stack) : "",
                       stack_limit_setting(compiler_of(kernel.symbol), 8 * std::max(stack, usual_stack)));
  }

  void examine_word(const ArgumentWord& word, const Launch& launch, Candidate& candidate) {
    if (!memory_can_explain() || candidate.hints.size() >= most_hints) return;
    const auto suspect = [&](Evidence strength, std::string_view what) {
      const std::string where = word.in_struct ? fmt::format("the word at byte {} of ", word.offset) : "";
      candidate.suspect(strength,
                        fmt::format("{}argument {} of {} {}", where, word.position, launch.kernel->name(), what));
    };
    if (word.warned) return suspect(Evidence::warned_pointer, "is unusable on the device, as reported above");
    if (word.value == 0) return suspect(Evidence::null_pointer, "is null");

    const auto [entry, is_new] = places_.try_emplace(word.value);
    if (is_new) entry->second = unusable_by_kernels(host_, word.value);
    const std::optional<Place>& place = entry->second;
    if (!place) return;
    if (place->space == Space::host) {
      suspect(Evidence::stray_word, fmt::format("is {:#x}, an address in host memory", word.value));
    } else if (place->space == Space::ended) {
      suspect(Evidence::stray_word, fmt::format("is {:#x}, an address in freed memory", word.value));
    } else if (word.is_pointer) {
      suspect(Evidence::wild_pointer, fmt::format("is {:#x}, where nothing is mapped", word.value));
    }
  }

  const Fault& fault_;
  TracerHost& host_;
  Kernels& kernels_;
  std::map<std::uintptr_t, std::optional<Place>> places_;
};

void list_launches(Finding& finding, const std::vector<Candidate>& ranked) {
  for (const Candidate& candidate : std::span(ranked).first(std::min(ranked.size(), most_sites_shown))) {
    const std::string times = candidate.launches > 1 ? fmt::format(" {} times", candidate.launches) : "";
    finding.sites.push_back({fmt::format("{} launched{}", name_of(*candidate.latest), times), candidate.latest->stack});
  }
  if (ranked.size() > most_sites_shown) {
    finding.details.push_back(fmt::format("{} less likely places are not listed", ranked.size() - most_sites_shown));
  }
}

void list_captures(Finding& finding, const Graph& graph) {
  for (const Kernel* kernel : std::span(graph.kernels).first(std::min(graph.kernels.size(), most_kernels_named))) {
    if (kernel->captured_at == StackId::none) continue;
    finding.sites.push_back({fmt::format("kernel {} captured", kernel->name()), kernel->captured_at});
  }
}

}  // namespace

Finding kernel_fault_finding(const Fault& fault, TracerHost& host, Kernels& kernels) {
  const std::vector<Candidate> ranked = Investigation(fault, host, kernels).candidates();
  const Launch& likeliest = *ranked.front().latest;
  const bool certain = ranked.size() == 1 && fault.unfinished.forgotten == 0;

  Finding finding;
  finding.rule = Rule::kernel_fault;
  finding.api = fault.api;
  finding.stack = likeliest.stack;
  finding.identity = name_of(likeliest);
  const std::string error = host.describe(fault.status);
  if (certain) {
    finding.message = fmt::format("{} faulted with {}", finding.identity, error);
  } else if (ranked.front().evidence > Evidence::new_with_null) {
    finding.message = fmt::format("a launch, most likely of {}, faulted with {}", finding.identity, error);
  } else {
    finding.message = fmt::format("one of several launches, perhaps of {}, faulted with {}", finding.identity, error);
  }
  if (likeliest.graph == nullptr) {
    finding.details.push_back(
        fmt::format("grid ({}), block ({})", fmt::join(likeliest.grid, ", "), fmt::join(likeliest.block, ", ")));
  }
  const std::uint64_t launches = fault.unfinished.launches.size() + fault.unfinished.forgotten;
  finding.details.push_back(fmt::format(
      "{} launch{} since the last good synchronisation{}", launches, launches == 1 ? "" : "es",
      fault.unfinished.forgotten > 0 ? fmt::format(", of which the first {} were not kept", fault.unfinished.forgotten)
                                     : ""));
  if (launches > 1) list_launches(finding, ranked);
  if (likeliest.graph != nullptr) list_captures(finding, *likeliest.graph);

  for (const Candidate& candidate : ranked) {
    for (const std::string& hint : candidate.hints) {
      const bool is_new = std::ranges::find(finding.hints, hint) == finding.hints.end();
      if (is_new && finding.hints.size() < most_hints) finding.hints.push_back(hint);
    }
  }
  if (!certain && !host.options().sync) {
    finding.fix = "run again with --sync, which waits after each launch and so names the one";
  } else if (ranked.front().evidence < Evidence::missing_runtime) {
    finding.fix = "compute-sanitizer shows the instruction, and with -lineinfo its source line";
  }
  return finding;
}

}  // namespace cusleuth::tracing
