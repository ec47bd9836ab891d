// --deep=stale: warns when the device reads a part of a mapped array that the host has changed since its last transfer.
#include <fmt/format.h>

#include <atomic>

#include "core/base/host_memory.hpp"
#include "core/catalogue/formulas.hpp"
#include "core/checks/check.hpp"
#include "core/checks/copies/flawed_reads.hpp"
#include "core/checks/copies/host_changes.hpp"
#include "core/checks/wording/sections.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/cold_path.hpp"
#include "core/state/attachments.hpp"
#include "core/state/kernels.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/twins/module_sources.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {
namespace {

constexpr Flaw::Cause outdated = Flaw::Cause::outdated;

Run device_run(const Region& mapping) { return device_side(mapping, mapping.run()); }

constexpr std::uint64_t widest_element = 16;

// These runs are the host's, and of whole elements.
struct Changes {
  Run hull;
  Run first_piece{};
  std::uint64_t runs = 0;
  std::uint64_t widest_gap = 0;
  bool is_sample = false;
  std::string component{};  // the one that is read, if the mapping is of a whole derived type
};

// For the cold path.
Changes changes_of(const Region& mapping, std::uintptr_t read_at, std::uint64_t element) {
  Changes changes{{read_at, read_at + 1}};
  Run first = changes.hull;
  std::uintptr_t last_end = 0;
  for (const auto& [run, flaw] : copies->recent_flaws(outdated, device_run(mapping))) {
    changes.is_sample |= flaw.is_sample;
    changes.hull = {std::min(changes.hull.start, run.start), std::max(changes.hull.end, run.end)};
    if (changes.runs++ == 0) first = run;
    if (last_end != 0) changes.widest_gap = std::max(changes.widest_gap, run.start - last_end);
    if (changes.widest_gap < widest_element) first.end = run.end;
    last_end = run.end;
  }
  const auto on_host = [&](const Run& device) {
    const std::uint64_t end = (device.end - mapping.twin + element - 1) / element * element;
    return Run{mapping.start + (device.start - mapping.twin) / element * element,
               mapping.start + std::min(end, mapping.bytes)};
  };
  changes.hull = on_host(changes.hull);
  changes.first_piece = on_host(first);
  if (is_derived_type(mapping.start, mapping.bytes) == true)
    changes.component = component_at(host_side(mapping, {read_at, read_at}).start);
  return changes;
}

std::optional<Attachment> attached_in(const Region& mapping, const Run& host) {
  for (const Attachment& pointer : attachments::within(mapping.device, mapping.start, mapping.bytes)) {
    if (pointer.state == Attachment::State::attached && host.meets({pointer.pointer, pointer.pointer + sizeof(Word)}))
      return pointer;
  }
  return std::nullopt;
}

// Empty where it cannot be named. gfortran sends whole columns for a section of several dimensions.
std::vector<std::string> update_of_part(StackId stack, const Region& mapping, const Run& host) {
  const std::string section = section_for(host.start, host.bytes());
  if (section == "...") return {};
  if (is_in_c(stack) || section.find(',', section.rfind('(')) == std::string::npos)
    return update_directive(stack, mapping, false, section);
  if (mapping.origin->library == Library::openmp) return {};
  return {"! with `use openacc`",
          fmt::format("call acc_update_device({}, {})", element_named(host.start), host.bytes())};
}

// Completes a finding that has the array and the reader's place.
void explain_staleness(Finding& finding, const std::string& deed, const std::string& name, const Mirror& mirror,
                       const Changes& changes) {
  const Region& mapping = mirror.mapping;
  const Run& hull = changes.hull;
  finding.message = fmt::format("{} the device copy of {} ({} bytes), which has changed on the host since {}", deed,
                                name, mapping.bytes, mirror.has_transfer ? "its last transfer" : "it was mapped");
  const bool is_whole = changes.is_sample || (hull.bytes() == mapping.bytes && changes.widest_gap < widest_element);
  const bool is_scalar = mapping.bytes <= widest_element;
  const std::string elements = is_whole ? "" : elements_from_to(hull.start, hull.bytes());
  if (changes.is_sample)
    finding.details.emplace_back("the host has set it anew, to values that its own copy had already");
  if (!is_scalar && !changes.is_sample && changes.component.empty())
    finding.details.push_back(is_whole ? "it has changed throughout"
                                       : fmt::format("changes lie between its bytes {} and {}{}",
                                                     hull.start - mapping.start, hull.end - mapping.start,
                                                     elements.empty() ? "" : ", which is " + elements));
  if (!changes.component.empty())
    finding.details.push_back(fmt::format("the part that it reads is {}", changes.component));
  const Author& transfer = mirror.transfer;
  if (mirror.has_transfer)
    finding.sites.push_back({fmt::format("last transferred by {}", as_written(*transfer.function)), transfer.stack});
  if (mirror.has_transfer && mirror.is_transfer_download) {
    finding.hints.emplace_back("if the host has changed it only for its own use, as for output, let it work on a copy");
  } else if (mirror.has_transfer && transfer.function->effect == Effect::updates) {
    finding.hints.emplace_back("if the host is preparing values for a later step, send nothing yet");
  }
  const auto pointer = attached_in(mapping, hull);
  if (pointer && read_host<Word>(pointer->pointer) != pointer->value) {
    finding.details.emplace_back("a pointer in it leads elsewhere than when it was attached");
    finding.sites.push_back({"that pointer was attached", pointer->stack});
    finding.fix =
        "let exit data for that component come before the change, and enter data after it. An update of the whole "
        "variable would send the host's addresses to the device";
    return;
  }
  finding.fix = "send the host's values first";
  // All of it would overwrite the pointers that are attached there, or what the device has computed.
  if (!changes.component.empty() || attached_in(mapping, mapping.run())) {
    finding.fix += ", by the components that have changed. An update of the whole variable would undo its pointers";
    if (changes.component.empty() && !is_in_c(finding.stack))
      finding.hints.emplace_back(
          "if a component was allocated after this variable was mapped, the device lacks its bounds: allocate it "
          "before that");
    if (!changes.component.empty())
      finding.fix_code = update_directive(finding.stack, mapping, false, changes.component);
    return;
  }
  const bool has_results = !is_whole && !copies->newer_on_device(mapping.run()).empty();
  const bool is_scattered =
      has_results && changes.runs > 1 && changes.widest_gap >= widest_element && !copies->newer_on_device(hull).empty();
  const Run sent = is_scattered ? changes.first_piece : hull;
  finding.fix_code = has_results ? update_of_part(finding.stack, mapping, sent) : std::vector<std::string>();
  const bool is_narrowed = !finding.fix_code.empty();
  if (!is_narrowed) finding.fix_code = update_directive(finding.stack, mapping);
  if (is_scattered && is_narrowed) {
    finding.fix += ", one contiguous piece at a time like this first one; or set them in a loop on the device";
  } else if (!is_whole) {
    finding.fix += "; if the device computes the rest, narrow that to the section that the host sets";
  }
}

constexpr const char* clauses_copy_nothing = "a clause copies nothing if its array is present already";

Finding explain_stale_read(const TwinRun& run, const FlawedRead& read, const Mirror& mirror) {
  auto [finding, reader, array, element, has_name, is_scalar] = finding_at_read(Rule::stale_copy, run, read);
  if (!element.empty() && element != array)
    finding.details.push_back(fmt::format("it reads the old value of {}", element));
  const std::uint64_t element_bytes = std::max(read.access.site->element_bytes, 1U);
  explain_staleness(finding, reader + " reads", array, mirror,
                    changes_of(mirror.mapping, read.access.nearest, element_bytes));
  if (run.construct != nullptr && mirror.has_transfer) finding.details.emplace_back(clauses_copy_nothing);
  return finding;
}

// Its host side holds counters and addresses that the device may not use.
bool may_be_derived_type(const Region& mapping, const Changes& changes) {
  if (const auto by_debug_info = is_derived_type(mapping.start, mapping.bytes)) return *by_debug_info;
  const std::uint64_t least_sure_array = changes.hull.bytes() > 256 ? 1 << 10 : 8 << 10;
  return mapping.bytes < least_sure_array;
}

// For a region whose kernel is not checked, so that only its clauses say what it reads. A scalar's two sides often lead
// lives of their own.
void check_clauses(const Operation& region, std::span<const Access> clauses) {
  constexpr std::uint64_t largest_scalar = 16;
  for (const Access& clause : clauses) {
    // An array in a copyout or create clause is one that the region writes.
    const bool reads = clause.use == Use::needs || (clause.use == Use::maps && clause.copies_in && !clause.is_always);
    const bool is_pointer = clause.use == Use::touches && !clause.host_is_pointer;
    const auto mirror = reads || is_pointer ? copies->mirror_at(clause.address) : std::nullopt;
    if (!mirror || mirror->mapping.bytes <= largest_scalar || mirror->mapping.twin == 0) continue;
    const Region& mapping = mirror->mapping;
    const Run used = device_side(mapping, is_pointer ? Run{clause.address, mapping.end()} : clause.run());
    const auto flawed = copies->first_flaw(outdated, footprint_of(used));
    if (!flawed || !flawed->value.is_sure) continue;
    const Value detail = question(no_parameter, clause.argument, static_cast<Value>(mapping.bytes)).value();
    report_and_stop(Rule::stale_copy, region, mapping.stack, detail, [&]() -> std::optional<Finding> {
      const Changes changes = changes_of(mapping, flawed->run.start, sizeof(double));
      if (may_be_derived_type(mapping, changes)) return std::nullopt;
      Finding finding = finding_about(Rule::stale_copy, region, no_parameter);
      finding.variant = std::to_string(clause.argument);
      explain_staleness(finding, as_written(*region.function) + " uses", name_subject(finding, "", mapping.start),
                        *mirror, changes);
      finding.details.emplace_back(clauses_copy_nothing);
      finding.hints.emplace_back("the region's kernel is not checked: this is harmless if it only writes the array");
      return finding;
    });
    copies->dismiss(outdated, device_run(mapping));
  }
}

std::vector<Run> parts_named(std::span<const Access> clauses) {
  std::vector<Run> parts;
  for (const Access& clause : clauses) {
    const auto mirror = clause.is_clause() && !clause.is_always ? copies->mirror_at(clause.address) : std::nullopt;
    if (!mirror) continue;
    const Run part{mirror->mapping.start, mirror->mapping.end()};
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  return parts;
}

// The mapped arrays that the words of a launch's arguments point into.
std::vector<Run> parts_passed(const Launch& launch) {
  std::vector<Run> parts;
  for_each_argument_word(launch, [&](Word word) {
    const auto mirror = copies->mirror_behind(word);
    const Run part = mirror ? Run{mirror->mapping.start, mirror->mapping.end()} : Run{};
    if (mirror && std::ranges::count(parts, part) == 0) parts.push_back(part);
  });
  return parts;
}

void note_lack_of_memory() {
  static constinit std::atomic<bool> has_told{false};
  if (!Snapshot::has_run_out() || has_told.exchange(true)) return;
  run_cold([] {
    tell(
        "note: some mapped arrays are not checked for stale copies: the copies of them that this takes may fill only "
        "a sixteenth of the machine's memory");
  });
}

class StaleCheck final : public Check {
  void before(Operation& operation) override {
    if (!copies->has_mirrors()) return;
    note_lack_of_memory();
    if (operation.launch != nullptr) return look_before_launch(*operation.launch);
    if (operation.function->effect == Effect::computes) return check_region_without_launch(operation);
    if (operation.directive || operation.is_faulty) return;
    for (const Access& access : operation.footprints()) {
      if (access.placement == Placement::device) check_operand(operation, access);
    }
  }

  void look_before_launch(const Launch& launch) {
    if ((launch.kernel != nullptr && launch.kernel->from_vendor) || timeline->is_capturing()) return;
    const OpenConstruct* construct = launch.scrutiny.construct;
    changes_.look_before(launch.stack, launch.scrutiny.begun,
                         construct != nullptr ? parts_named(construct->clauses) : parts_passed(launch), true);
  }

  // Without the tracer, for one.
  void check_region_without_launch(const Operation& region) {
    if (region.is_faulty || !region.stream || twins::has_modules()) return;
    const std::span<const Access> clauses(region.accesses.begin(), region.accesses.end());
    changes_.look_before(region.stack_for_record(), copies->next_turn(), parts_named(clauses), false);
    check_clauses(region, clauses);
  }

  void check_operand(const Operation& operation, const Access& access) {
    const bool reads = access.reading == Reading::all || (operation.mpi != nullptr && !access.writes());
    const auto mirror = reads || access.writes() ? copies->mirror_behind(access.footprint.start) : std::nullopt;
    if (!mirror || timeline->is_capturing() || caller_of(operation.stack_for_record()) != Caller::user) return;
    const Region& mapping = mirror->mapping;
    const Turn turn = copies->next_turn();
    changes_.look_before(operation.stack_for_record(), turn, {mapping.run()}, false);
    changes_.note_touch(operation.stack_for_record(), turn, mapping, access, {.is_in_place = reads});
    const auto found = reads ? find_flawed(outdated, access.footprint, 1, operation.stream) : std::nullopt;
    if (!found) return;
    const int parameter = operation.mpi != nullptr ? no_parameter : access.argument;
    report_and_stop(Rule::stale_copy, operation, mapping.stack, access.argument, [&] {
      Finding finding = finding_about(Rule::stale_copy, operation, parameter);
      explain_staleness(finding, as_written(*operation.function) + " reads", name_subject(finding, "", mapping.start),
                        *mirror,
                        changes_of(mapping, found->first, access.element != 0 ? access.element : sizeof(double)));
      return finding;
    });
    copies->dismiss(outdated, device_run(mapping));
  }

  void after(Operation& operation) override {
    const OpenConstruct* construct = operation.launch != nullptr ? operation.launch->scrutiny.construct : nullptr;
    if (construct == nullptr || operation.launch->scrutiny.twins != 0 || !operation.has_succeeded()) return;
    Operation region(*construct->function, Channel::hook);
    region.known_stack = region.known_record_stack = construct->stack;
    check_clauses(region, construct->clauses);
  }

  void completed(Operation& launch) override {
    if (!copies->has_mirrors()) return;
    const TwinRun& run = *launch.run;
    for (const FlawedRead& read : flawed_reads_of(launch, outdated)) {
      if (const auto mirror = copies->mirror_behind(read.access.nearest))
        report_read(outdated, run, read, [&] { return explain_stale_read(run, read, *mirror); });
    }
    for (const Access& access : launch.accesses) {
      const auto mirror = copies->mirror_behind(access.start());
      const auto reads_it = [&](const Access& other) { return !other.writes() && other.run().meets(access.run()); };
      if (mirror) {
        changes_.note_touch(run.stack, run.scrutiny.begun, mirror->mapping, access,
                            {.is_launch = true, .is_in_place = std::ranges::any_of(launch.accesses, reads_it)});
      }
    }
  }

  // Comparing cannot see a store of the values that were there, as when a sum is set to zero at each step.
  void host_accessed(Operation& operation) override {
    const Access& access = *operation.accesses.begin();
    if (!access.writes() || access.likelihood != Likelihood::certain || access.bytes > sizeof(Word)) return;
    const std::vector<NewerOnDevice> newer = copies->newer_on_device(access.run());
    if (!newer.empty() && !newer.front().mirror.end && copies->host_is_unchanged(access.run()))
      changes_.note_store(newer.front().mirror, access.run());
  }

  HostChanges changes_;
};

}  // namespace

Check* new_stale_check() { return new StaleCheck; }

}  // namespace cusleuth
