#include "core/checks/copies/flawed_reads.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/addresses.hpp"
#include "core/checks/wording/words.hpp"
#include "core/state/twins/exact.hpp"
#include "core/state/vendor/device_bytes.hpp"
#include "core/state/vendor/offload_device.hpp"

namespace cusleuth {
namespace {

constexpr std::uint64_t longest_look = 64 << 20;
constexpr std::size_t most_runs_in_a_look = 4096;

// Steps through a footprint's flawed bytes. Each look at the marks narrows down what has to be looked at again.
class FlawWalk {
 public:
  FlawWalk(Flaw::Cause cause, const Footprint& footprint, std::optional<Word> stream)
      : cause_(cause), footprint_(footprint), stream_(stream) {}

  // Nothing at the end, and where the marks cannot be read.
  std::optional<std::vector<Run>> next(std::uint64_t most_bytes) {
    std::vector<Run> runs;
    bool are_sure = true;
    while (most_bytes > 0 && runs.size() < most_runs_in_a_look) {
      const auto flawed = copies->first_flaw(cause_, footprint_, from_);
      if (!flawed || (!runs.empty() && flawed->value.is_sure != are_sure)) break;
      are_sure = flawed->value.is_sure;
      const std::uint64_t bytes = are_sure ? flawed->run.bytes() : std::min(flawed->run.bytes(), most_bytes);
      from_ = flawed->run.start + bytes;
      twins::append_run(runs, {flawed->run.start, from_});
      most_bytes -= std::min(bytes, most_bytes);
    }
    if (runs.empty()) return std::nullopt;
    return are_sure ? runs : look_at_marks(runs);
  }

 private:
  [[nodiscard]] bool await_kernels(std::uintptr_t address) const {
    if (!copies->has_open_launches()) return true;
    const Run byte{address, address + 1};
    std::byte unused{};
    return stream_ && copies->do_open_launches_clear_marks() &&
           read_in_order({&byte, 1}, &unused, drivers_stream(*stream_));
  }

  [[nodiscard]] std::optional<std::vector<Run>> look_at_marks(std::span<const Run> runs) const {
    std::optional<std::vector<Run>> marked = await_kernels(runs.front().start) ? twins::marked_in(runs) : std::nullopt;
    if (!marked) return marked;
    auto next = marked->begin();
    for (Run run : runs) {
      for (; next != marked->end() && next->start < run.end; run.start = (next++)->end)
        copies->mend({run.start, next->start});
      copies->mend(run);
    }
    return marked;
  }

  Flaw::Cause cause_;
  const Footprint& footprint_;
  std::optional<Word> stream_;
  std::uintptr_t from_ = 0;
};

class ReadFinder {
 public:
  ReadFinder(const Operation& launch, Flaw::Cause cause)
      : launch_(launch), run_(*launch.run), twin_(run_.binding->twin->twin), cause_(cause) {}

  std::vector<FlawedRead> find() {
    for (const auto& [group, seen] : run_.sightings) {
      if (seen.marked.code == 0 || seen.marked.site() >= twin_.groups[group].sites.size()) continue;
      // A structure's padding may be loaded with its members.
      if (cause_ == Flaw::Cause::unwritten && !seen.marked.is_whole()) continue;
      const ptx::Site& site = twin_.groups[group].sites[seen.marked.site()];
      const Run bytes{seen.marked.address(), seen.marked.address() + site.bytes};
      if (has_met(bytes) && !may_have_written_unmarked(bytes)) add(twin_.groups[group].root, site, bytes.start, true);
    }
    for (const twins::Touch& touch : run_.touches) {
      if (!touch.writes) try_ends(touch);
    }
    return std::move(reads_);
  }

 private:
  [[nodiscard]] std::optional<Flaw> has_met(const Run& bytes) const {
    const std::optional<Flaw> flaw = copies->flaw_for(run_.scrutiny.turn, bytes);
    return flaw && flaw->cause == cause_ ? flaw : std::nullopt;
  }

  [[nodiscard]] bool may_have_written(const Run& bytes) const {
    return std::ranges::any_of(launch_.accesses,
                               [&](const Access& access) { return access.writes() && access.run().meets(bytes); });
  }

  // Of a routine such as memcpy a twin sees only the ends, and clears no marks between them.
  [[nodiscard]] bool may_have_written_unmarked(const Run& bytes) const {
    const auto has_edges = [&](const twins::Touch& touch) {
      return std::ranges::any_of(twin_.groups, [&](const ptx::Group& group) {
        return group.root == touch.root && std::ranges::any_of(group.sites, &ptx::Site::is_edge);
      });
    };
    return twin_.writes_edges && std::ranges::any_of(run_.touches, [&](const twins::Touch& touch) {
             return touch.writes && touch.run.meets(bytes) && has_edges(touch);
           });
  }

  // Any launch has surely read the first and the last of its bytes.
  void try_ends(const twins::Touch& touch) {
    if (run_.is_in_graph || !has_met(touch.run)) return;
    std::vector<const ptx::Site*> sites;
    for (const ptx::Group& group : twin_.groups) {
      for (const ptx::Site& site : group.sites) {
        if (group.root == touch.root && site.act == ptx::Site::Act::reads) sites.push_back(&site);
      }
    }
    if (sites.empty() || twin_.roots[touch.root].source == ptx::Root::Source::shared) return;
    const ptx::Site& site = *sites.front();
    const bool is_one_line =
        std::ranges::all_of(sites, [&](const ptx::Site* other) { return other->frames == site.frames; });
    const std::uint64_t bytes = std::min<std::uint64_t>(site.bytes, touch.run.bytes());
    const auto is_flawed = [&](const Run& part) { return has_met(part).value_or(Flaw{.is_sure = false}).is_sure; };
    for (const std::uintptr_t start : {touch.run.start, touch.run.end - bytes}) {
      const bool is_met = cause_ == Flaw::Cause::unwritten
                              ? is_flawed({start, start + 1}) && is_flawed({start + bytes - 1, start + bytes})
                              : is_flawed({start, start + bytes});
      if (is_met && !may_have_written({start, start + bytes})) return add(touch.root, site, start, is_one_line);
    }
  }

  void add(std::uint32_t root_number, const ptx::Site& site, std::uintptr_t address, bool has_its_site) {
    const std::optional<BadAccess> access = access_at(run_, site, twin_.roots[root_number], address);
    const auto is_same = [&](const FlawedRead& read) { return read.access.violation.place.region->contains(address); };
    if (access && std::ranges::none_of(reads_, is_same))
      reads_.push_back({*access, has_its_site, may_have_written({address, address + 1})});
  }

  const Operation& launch_;
  const TwinRun& run_;
  const ptx::Twin& twin_;
  Flaw::Cause cause_;
  std::vector<FlawedRead> reads_;
};

}  // namespace

std::optional<FlawedBytes> find_flawed(Flaw::Cause cause, const Footprint& footprint, std::uint32_t element,
                                       std::optional<Word> stream) {
  FlawWalk walk(cause, footprint, stream);
  FlawedBytes found;
  while (const auto runs = walk.next(longest_look)) {
    for (const Run& run : *runs) {
      const std::uintptr_t start = (run.start + element - 1) / element * element;
      const std::uintptr_t end = run.end / element * element;
      if (start >= end) continue;
      if (found.bytes == 0) found.first = start;
      found.bytes += end - start;
    }
  }
  return found.bytes != 0 ? std::optional(found) : std::nullopt;
}

bool is_all_unwritten(const Footprint& footprint, std::optional<Word> stream) {
  constexpr std::uint64_t first_look = 4096;
  const auto first = copies->first_flaw(Flaw::Cause::unwritten, footprint);
  if (!first || first->run.start != footprint.hull().start) return false;
  FlawWalk walk(Flaw::Cause::unwritten, footprint, stream);
  std::uint64_t bytes = 0;
  std::optional<Run> expected = footprint.run_from(0);
  for (std::uint64_t most = first_look; const auto runs = walk.next(most); most = longest_look) {
    if (runs->empty() || !expected || runs->front().start != expected->start) return false;
    for (const Run& run : *runs) bytes += run.bytes();
    expected = footprint.run_from(runs->back().end);
  }
  return bytes == footprint.bytes();
}

std::vector<FlawedRead> flawed_reads_of(const Operation& launch, Flaw::Cause cause) {
  // A stray read lands anywhere, and an earlier error may be why the array is as it is.
  if (launch.is_faulty || launch.run->cause || !copies->has_flaws()) return {};
  // What a kernel writes unchecked, or a graph's other kernels write, is known only by the marks.
  const TwinRun& run = *launch.run;
  if (!launch.launch->is_checked || (run.is_in_graph && !run.scrutiny.clears_marks)) return {};
  return ReadFinder(launch, cause).find();
}

ElementFinding finding_at_read(Rule rule, const TwinRun& run, const FlawedRead& read) {
  ElementFinding made = finding_at_element(rule, run, read.access);
  if (!read.has_its_site) made.finding.details.emplace_back("the line is the kernel's first that reads this array");
  add_history(made.finding, read.access.violation.place);
  return made;
}

void report_read(Flaw::Cause cause, const TwinRun& run, const FlawedRead& read,
                 const std::function<Finding()>& explain) {
  const Region array = read.access.violation.place.region.value_or(Region{});
  const Occasion occasion{stack_of(*read.access.site, run.stack),
                          {number(run.kernel), number(read.access.source), array.bytes},
                          {array.stack}};
  const auto reported = report_once(occasion, explain);
  copies->dismiss(cause, array.run());
  if (reported) stop_if_asked(*reported);
}

}  // namespace cusleuth
