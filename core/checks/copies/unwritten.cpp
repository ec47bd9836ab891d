// --deep=unwritten: warns when a kernel or a call reads device memory that nothing has written.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/host_memory.hpp"
#include "core/base/libraries.hpp"
#include "core/base/prefixes.hpp"
#include "core/checks/check.hpp"
#include "core/checks/copies/flawed_reads.hpp"
#include "core/checks/wording/sections.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/twins/run.hpp"
#include "core/state/vendor/device_bytes.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth {
namespace {

constexpr Flaw::Cause unwritten = Flaw::Cause::unwritten;

bool works_unheard(const DynamicSection& section) {
  const KnownLibrary library = object_at(reinterpret_cast<std::uintptr_t>(section.entries())) != nullptr
                                   ? object_at(reinterpret_cast<std::uintptr_t>(section.entries()))->library
                                   : KnownLibrary{Owner::system};
  if (library.owner == Owner::gpu_library || library.owner == Owner::framework || library.owner == Owner::wrapper ||
      (library.owner == Owner::offload && library.title != libgomp_title)) {
    return true;
  }
  return is_users(library.owner) && std::ranges::any_of(section.imported_symbols(), [&](const Elf64_Sym& symbol) {
           const std::string_view name = section.name_of(symbol);
           return starts_with_any(name, {"cu", "__cuda"}) &&
                  (has_part(name, "Launch") || has_part(name, "Batch") || name.starts_with("cublasXt"));
         });
}

// Without the tracer, only in a program that has no way to launch a kernel of its own or of another library.
bool are_all_writes_heard() {
  static constinit std::atomic<bool> has_told{false};
  if (is_tracing.load() || (attached_tracer.load() == nullptr && !any_loaded_object(works_unheard))) return true;
  if (!has_told.exchange(true)) {
    run_cold([] { tell("note: reads of unwritten memory are not checked: without the tracer, kernels are not seen"); });
  }
  return false;
}

bool is_users_reading(const Operation& operation) {
  const Caller caller = caller_of(operation.stack_for_record());
  return (caller == Caller::user || (caller == Caller::libgomp && is_offload(operation.function->library))) &&
         are_all_writes_heard();
}

// What is known of the host's side of a device copy that was not sent.
struct HostSide {
  Region mapping;
  bool copies_out = false;
  bool is_changed = false;  // since it was mapped
  bool is_partly_sent = false;
};

std::optional<HostSide> host_side_of(std::uintptr_t device, std::span<const OwnArray> own_arrays) {
  for (const OwnArray& array : own_arrays) {
    if (!array.view.contains(device)) continue;
    HostSide side{array.view, array.copies_out};
    std::swap(side.mapping.start, side.mapping.twin);
    return side;
  }
  const std::optional<Mirror> mirror = copies->mirror_behind(device);
  if (!mirror) return std::nullopt;
  return HostSide{mirror->mapping, mirror->copies_out, mirror->host_has_changed, mirror->was_uploaded};
}

// `subject` is the array's name, and `may_add` says that the reader writes there too.
void advise_on_mapping(Finding& finding, const HostSide& side, const std::string& subject, bool may_add) {
  const Region& mapping = side.mapping;
  const bool is_openmp = mapping.origin->library == Library::openmp;
  std::string section = section_for(mapping.start, mapping.bytes);
  // A section's bounds are expressions in the source, and must stay so.
  if (const std::size_t colon = section.find(':'); colon != std::string::npos)
    section = section.substr(0, section.find_last_of("([", colon)) + (is_in_c(finding.stack) ? "[...]" : "(...)");
  if (section == "...") section = subject;
  if (side.is_changed || side.is_partly_sent || mapping.origin->effect == Effect::maps) {
    if (side.is_changed) finding.details.emplace_back("the host has set its own copy since the array was mapped");
    if (side.is_partly_sent) finding.details.emplace_back("other parts of it were sent to the device");
    finding.fix = mapping.origin->effect == Effect::maps && !side.is_changed && !side.is_partly_sent
                      ? fmt::format("map it with acc_copyin in place of {}, or send the host's values first",
                                    mapping.origin->name)
                      : "send the host's values first";
    finding.fix_code = update_directive(finding.stack, mapping);
  } else {
    const char* is =
        is_openmp ? (side.copies_out ? "map(from: " : "map(alloc: ") : (side.copies_out ? "copyout(" : "create(");
    const char* ought =
        is_openmp ? (side.copies_out ? "map(tofrom: " : "map(to: ") : (side.copies_out ? "copy(" : "copyin(");
    finding.details.push_back(fmt::format("{}{}) sends none of the host's values to the device", is, section));
    finding.fix = fmt::format("write {0}{2}) in place of {1}{2}), at {3}", ought, is, section, where(mapping.stack));
    finding.hints.emplace_back(
        "if the host's copy is not set either, a loop that should fill it is missing or too short");
    finding.hints.emplace_back("if the host sets it anew in each step, add an update after that");
  }
  if (may_add) finding.hints.emplace_back("if this adds to the array, set it to zero on the device first");
}

Finding explain_read(const TwinRun& run, const FlawedRead& read) {
  auto [finding, reader, array, element, has_name, is_scalar] = finding_at_read(Rule::never_written, run, read);
  const Region region = read.access.violation.place.region.value_or(Region{});
  const std::string what =
      element.empty() ? fmt::format("byte {} of {}", read.access.nearest - region.start, array) : element;
  finding.message = fmt::format("{} reads {}, which nothing has written on the device", reader, what);
  if (const auto side = host_side_of(read.access.nearest, run.own_arrays)) {
    advise_on_mapping(finding, *side, array, read.writes_array);
  } else {
    finding.fix = read.writes_array ? fmt::format("clear {} first, as with cudaMemset, or copy values to it", array)
                                    : fmt::format("copy values to {} or compute them first", array);
  }
  finding.hints.emplace_back("this is harmless if the value is only copied or dropped, and never enters a result");
  return finding;
}

void report_use(const Operation& operation, const Access& access, const FlawedBytes& found) {
  report_and_stop(Rule::never_written, operation, origin_of(access.footprint.start), access.argument, [&] {
    Finding finding = finding_about(Rule::never_written, operation, access.argument);
    const std::string argument = access.label;
    const std::string subject = name_subject(finding, argument, access.footprint.start);
    finding.message =
        fmt::format("{} reads {} of {} that nothing has written", finding.api, counted(found.bytes, "byte"), subject);
    if (found.bytes < access.footprint.bytes()) {
      finding.details.push_back(
          fmt::format("it reads {} bytes there in all; the first unwritten one is {} bytes into {}",
                      access.footprint.bytes(), found.first - access.address, argument));
    }
    const bool has_beta =
        access.writes() && std::ranges::count(operation.function->parameters, Meaning::beta, &Parameter::meaning) != 0;
    finding.fix = fmt::format("copy values to {} or clear it first", argument);
    if (const auto side = host_side_of(found.first, {})) advise_on_mapping(finding, *side, subject, false);
    if (has_beta)
      finding.fix =
          fmt::format("pass beta = 0 if the old values of {} do not count; otherwise {}", argument, finding.fix);
    return finding;
  });
}

// A directive has no parameter, but a clause.
void report_download(const Operation& operation, int parameter, int clause, const Run& bytes) {
  report_and_stop(Rule::never_written, operation, origin_of(bytes.start), parameter + clause, [&] {
    Finding finding = finding_about(Rule::never_written, operation, parameter);
    finding.variant = std::to_string(clause);
    const std::string argument = parameter == no_parameter ? "" : operation.function->parameters[parameter].name;
    const std::string subject = name_subject(finding, argument, bytes.start);
    finding.message = fmt::format("{} brings back {} bytes of {}, and nothing has written any of them",
                                  as_written(*operation.function), bytes.bytes(), subject);
    finding.hints.emplace_back("did the kernel that should fill it run, and was it given this array?");
    finding.fix = parameter == no_parameter
                      ? "compute the array on the device first, or map it with its values, or do not copy it back"
                      : "compute or upload the values first, or drop this copy";
    return finding;
  });
}

class UnwrittenCheck final : public Check {
  void before(Operation& operation) override {
    if (operation.call == nullptr || operation.is_faulty || operation.mpi != nullptr || !operation.stream) return;
    const bool is_download = std::ranges::any_of(operation.footprints(), [](const Access& access) {
      return access.writes() && access.placement != Placement::device;
    });
    for (const Access& access : operation.footprints()) {
      const bool computes = access.reading == Reading::all;
      const bool is_brought_back = access.reading == Reading::in_doubt && is_download && access.element == 0;
      if (access.placement != Placement::device || (!computes && !is_brought_back)) continue;
      if (!copies->first_flaw(unwritten, access.footprint) || !takes_work(operation) || !is_users_reading(operation))
        continue;
      computes ? check_use(operation, access) : check_download(operation, access);
    }
  }

  // What is captured reads nothing yet.
  static bool takes_work(const Operation& operation) {
    return !timeline->is_capturing() || takes_work_now(drivers_stream(operation.stream.value_or(legacy_stream)));
  }

  static void check_use(const Operation& operation, const Access& access) {
    const auto found = find_flawed(unwritten, access.footprint, std::max(access.element, 1U), operation.stream);
    if (found) report_use(operation, access, *found);
  }

  static void check_download(const Operation& operation, const Access& access) {
    const Footprint& footprint = access.footprint;
    if (is_all_unwritten(footprint, operation.stream))
      report_download(operation, access.argument, 0, {footprint.start, footprint.start + footprint.bytes()});
  }

  void heard(Operation& event) override { after(event); }

  // The model has yet to hear that these mappings have ended.
  void after(Operation& operation) override {
    for (const auto& [what, clause, mapping] : operation.changes) {
      const bool is_event = operation.channel == Channel::profiling_event;
      const bool is_over = what == (is_event ? MappingChange::What::copied : MappingChange::What::ended);
      if (!is_over || !clause.copies_out || mapping.twin == 0 || !mapping.contains(clause.address, clause.bytes))
        continue;
      if (is_all_unwritten(footprint_of(device_side(mapping, clause.run())), std::nullopt) && are_all_writes_heard())
        report_download(operation, no_parameter, clause.argument, clause.run());
    }
  }

  void completed(Operation& launch) override {
    for (const FlawedRead& read : flawed_reads_of(launch, unwritten))
      report_read(unwritten, *launch.run, read, [&] { return explain_read(*launch.run, read); });
  }
};

}  // namespace

Check* new_unwritten_check() { return new UnwrittenCheck; }

}  // namespace cusleuth
