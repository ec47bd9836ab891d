// Puts a kernel's bad accesses into words.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/checks/twins/explain/strays.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/state/twins/run.hpp"
#include "core/symbols/stack/device_frames.hpp"

namespace cusleuth {
namespace {

Rule rule_for(Defect defect) {
  if (defect == Defect::ended) return Rule::use_after_free;
  if (defect == Defect::null) return Rule::null_pointer;
  return defect == Defect::host_for_device ? Rule::wrong_memory_space : Rule::out_of_bounds;
}

bool is_same_fault(const BadAccess& one, const BadAccess& other) {
  const auto array_of = [](const BadAccess& access) {
    return access.violation.place.region.value_or(Region{access.root}).start;
  };
  return one.violation.defect == other.violation.defect && array_of(one) == array_of(other) &&
         one.source->variable == other.source->variable;
}

// An unrolled loop has several sites for one statement.
bool is_same_stray(const BadAccess& one, const BadAccess& other) {
  return one.site->frames == other.site->frames && one.site->act == other.site->act && is_same_fault(one, other);
}

void join_stray(BadAccess& into, const BadAccess& other) {
  const auto is_beyond = [&](std::uintptr_t address, std::uintptr_t mark) {
    return into.violation.defect == Defect::before_start ? lies_before(address, mark) : lies_before(mark, address);
  };
  if (is_beyond(other.farthest, into.farthest)) into.farthest = other.farthest;
  if (is_beyond(into.nearest, other.nearest)) {
    into.nearest = other.nearest;
    if (other.neighbour) into.neighbour = other.neighbour;
  }
  const auto order_of = [](const BadAccess& access) {
    return std::tuple(access.block[2], access.block[1], access.block[0], access.thread[2], access.thread[1],
                      access.thread[0]);
  };
  if (other.has_thread() && (!into.has_thread() || order_of(other) < order_of(into))) {
    into.block = other.block;
    into.thread = other.thread;
  }
  into.count = into.count == 0 || other.count == 0 ? 0 : into.count + other.count;
  into.is_partial |= other.is_partial;
}

std::vector<BadAccess> by_statement(std::span<const BadAccess> accesses) {
  std::vector<BadAccess> joined;
  for (const BadAccess& access : accesses) {
    const auto same = std::ranges::find_if(joined, [&](const BadAccess& one) { return is_same_stray(one, access); });
    same == joined.end() ? joined.push_back(access) : join_stray(*same, access);
  }
  return joined;
}

// "110", or "(3,7)"
std::string coordinates(const Dim3& index) {
  if (index[1] == 0 && index[2] == 0) return std::to_string(index[0]);
  return fmt::format("({})", fmt::join(index.begin(), index.end() - (index[2] == 0 ? 1 : 0), ","));
}

// Such as "64 reads go there, up to height(63,33); the first is by thread 0 of block 31".
void show_reach(Finding& finding, const Strays& strays) {
  constexpr const char* nouns[] = {"read", "write", "update", "access"};
  const BadAccess& access = strays.access;
  const char* noun = nouns[static_cast<int>(access.site->act)];
  const bool has_elements = strays.array.shape.has_value();
  const std::string nearest = strays.element_at(has_elements ? strays.nearest_byte() : access.nearest);
  const std::string farthest = strays.element_at(has_elements ? strays.farthest_byte() : access.farthest);
  const std::string reach =
      nearest == farthest ? "" : fmt::format("{} to {}", strays.is_early() ? "down" : "up", farthest);
  const bool is_counted = access.count != 0 && !access.is_partial;

  std::vector<std::string> parts;
  if (access.count > 1) {
    parts.push_back(fmt::format("{}{} go there{}{}", is_counted ? "" : "at least ", counted(access.count, noun),
                                reach.empty() ? "" : ", ", reach));
  } else if (!reach.empty()) {
    parts.push_back("that goes on " + reach);
  }
  if (access.has_thread()) {
    std::string which = is_counted ? "the first" : "one";
    if (access.count <= 1) which = fmt::format("{} such {}", is_counted ? "the only" : "one", noun);
    parts.push_back(fmt::format("{} is by {}", which, thread_of(access)));
  }
  if (!parts.empty()) finding.details.push_back(fmt::format("{}", fmt::join(parts, "; ")));
}

void show_consequence(Finding& finding, const FaultyLaunch& launch, const Strays& strays, ArrayNamer& namer) {
  if (const std::optional<Region>& neighbour = strays.access.neighbour; neighbour && strays.is_overrun()) {
    const AccessedArray other = namer.neighbour(strays.access, *neighbour);
    const bool is_named = !other.name.empty() && other.name != strays.array.name;
    finding.details.push_back(fmt::format(
        "{} {}{}", neighbour->contains(strays.access.nearest) ? "that memory belongs to" : "they reach into",
        is_named ? other.name : other.noun_and_size(), launch.has_faulted ? "" : ", so nothing crashes"));
  }
  if (launch.has_faulted) finding.details.emplace_back("the launch ended in a fault, and later CUDA calls will fail");
}

void show_argument(Finding& finding, const FaultyLaunch& launch, const Strays& strays) {
  const BadAccess& access = strays.access;
  if (access.source->source != ptx::Root::Source::parameter || is_from_directive(*launch.kernel)) return;
  const int position = static_cast<int>(access.source->word.parameter) + 1;
  const std::string name = fmt::format("argument {}", position);
  finding.culprits = {name};
  std::string note = description_of(access.violation.place, access.root);
  const std::optional<Region>& region = access.violation.place.region;
  if (region && !region->contains(access.root)) note.clear();
  if (!strays.array.parameter.empty()) note = strays.array.parameter + (note.empty() ? "" : ": " + note);
  if (access.source->word.offset != 0) note = fmt::format("at its byte {}: {}", access.source->word.offset, note);
  finding.arguments = {{name, position, fmt::format("{:#x}", access.root), note}};
}

void show_variables(Finding& finding, const AccessedArray& array) {
  if (!array.naming) return;
  const auto add = [&](std::string role, const variables::Variable& variable) {
    finding.variables.push_back(
        {std::move(role), variable.name, variable.declaration, variable.file, variable.line, variable.scope});
  };
  const char* role = array.naming->nearest.is_scalar() ? "the variable" : "the array";
  add(finding.culprits.empty() ? role : "the host's name for it", array.naming->nearest);
  const auto& behind = array.naming->behind;
  if (behind && behind->declaration != array.naming->nearest.declaration) {
    add("the variable behind " + array.naming->nearest.name, *behind);
  }
}

// A suppression may go by the message's name for the array, though no debug info declares it.
void add_own_name(Finding& finding, const AccessedArray& array) {
  if (array.name.empty() || std::ranges::count(finding.variables, array.name, &NamedVariable::name) != 0) return;
  finding.variables.insert(finding.variables.begin(), {"the array", array.name, "", "", 0, ""});
}

// Other ways to spell the element.
void show_element(Finding& finding, const Strays& strays) {
  const AccessedArray& array = strays.array;
  const std::uintptr_t byte = strays.nearest_byte();
  if (const auto& host = array.host_shape) {
    finding.details.push_back("in Fortran that is " + host->element(host->number_at(byte), strays.dimension_in(*host)));
  }
  if (!strays.is_overrun()) return;
  if (const auto& shape = array.shape) {
    const std::string by_last = shape->element(shape->number_at(byte));
    if (by_last != strays.element_at(byte)) {
      finding.details.push_back(fmt::format("{} has the same address, and may be what the code asks for", by_last));
    }
  } else if (const std::int64_t each = strays.access.site->element_bytes; each > 1) {
    const auto offset = static_cast<std::int64_t>(byte - array.bounds.start);
    const auto size = static_cast<std::int64_t>(array.bounds.bytes);
    if (offset % each != 0 || size % each != 0 || size == 0) return;
    finding.details.push_back(
        fmt::format("in elements of {} bytes that is index {}, outside 0 to {}", each, offset / each, size / each - 1));
  }
}

// A declaration says more than a picture of bytes.
void show_overrun(Finding& finding, const Strays& strays) {
  if (strays.defect() != Defect::past_end || !strays.array.declaration.empty()) return;
  const Region& bounds = strays.array.bounds;
  const std::uintptr_t start = strays.access.nearest;
  finding.overrun = {strays.access.site->act == ptx::Site::Act::reads ? "read" : "write", bounds.bytes,
                     start - bounds.start, strays.farthest_byte() + 1 - start};
}

void show_launch(Finding& finding, const FaultyLaunch& launch) {
  const std::string kernel = is_from_directive(*launch.kernel) ? "the loop" : "kernel " + finding.kernel;
  const std::string which = launch.first_number != 0 && launch.first_number < launch.number
                                ? fmt::format("one of launches {} to {}", launch.first_number, launch.number)
                                : fmt::format("launch {}", launch.number);
  finding.sites.push_back(
      {fmt::format("in {} of {}{}", which, kernel, launch.is_in_graph ? ", by the graph launched" : ""), launch.stack});
  const StackId captured = launch.kernel->captured_at;
  if (launch.is_in_graph && captured != StackId::none) finding.sites.push_back({kernel + " was captured", captured});
}

void list_others(Finding& finding, const FaultyLaunch& launch, std::span<const BadAccess> all, ArrayNamer& namer) {
  constexpr std::size_t most_listed = 6;
  const std::span<const BadAccess> others = all.subspan(1);
  for (const BadAccess& access : others.first(std::min(others.size(), most_listed))) {
    const Frame* site = user_stack(stack_of(*access.site, launch.stack)).site_frame();
    const std::string place = site != nullptr && site->is_on_device ? position_of(*site) : "the kernel";
    const Strays strays{access, namer.array_of(access)};
    const BadAccess& first = all.front();
    const bool is_same = is_same_fault(access, first);
    const std::string line = is_same && access.site->frames == first.site->frames && access.nearest == first.nearest
                                 ? fmt::format("the line also {} there", strays.verb())
                                 : fmt::format("{} also {}", place, is_same ? strays.act() : strays.deed());
    if (std::ranges::count(finding.details, line) == 0) finding.details.push_back(line);
  }
  if (others.size() <= most_listed) return;
  finding.details.push_back(fmt::format("and so on, in {}", counted(others.size() - most_listed, "more place")));
}

}  // namespace

void set_thread(BadAccess& access, const TwinRun& run, std::uint64_t thread) {
  constexpr std::uint64_t most_threads = 1024;
  const auto place_in = [](std::uint64_t index, const Dim3& sizes) {
    return Dim3{static_cast<std::uint32_t>(index % sizes[0]), static_cast<std::uint32_t>(index / sizes[0] % sizes[1]),
                static_cast<std::uint32_t>(index / sizes[0] / sizes[1])};
  };
  access.block = place_in(thread / most_threads, run.grid);
  access.thread = place_in(thread % most_threads, run.block);
}

std::string thread_of(const BadAccess& access) {
  return fmt::format("thread {} of block {}", coordinates(access.thread), coordinates(access.block));
}

StackId stack_of(const ptx::Site& site, StackId launch) {
  std::vector<std::uintptr_t> addresses;
  addresses.reserve(site.frames.size());
  for (const ptx::SourceLine& frame : site.frames) {
    addresses.push_back(device_return_address(frame.function, frame.file, frame.line, &frame != &site.frames.back()));
  }
  return stack_within(launch, addresses);
}

void show_array_and_launch(Finding& finding, const FaultyLaunch& launch, const AccessedArray& array) {
  show_variables(finding, array);
  show_launch(finding, launch);
}

Finding bad_access_finding(const FaultyLaunch& launch, std::span<const BadAccess> accesses) {
  const std::vector<BadAccess> joined = by_statement(accesses);
  const BadAccess& access = joined.front();
  ArrayNamer namer(launch);
  const Strays strays{access, namer.array_of(access)};

  Finding finding = finding_at(rule_for(strays.defect()), launch.api, stack_of(*access.site, launch.stack));
  finding.kernel = launch.kernel->name();
  finding.variant = fmt::format("{} {}", strays.is_early() ? "before" : "after", access.source->variable);
  finding.message =
      fmt::format("{} {}", is_from_directive(*launch.kernel) ? "a loop" : "kernel " + finding.kernel, strays.deed());
  show_argument(finding, launch, strays);
  show_variables(finding, strays.array);
  add_own_name(finding, strays.array);
  show_overrun(finding, strays);
  show_element(finding, strays);
  show_reach(finding, strays);
  show_consequence(finding, launch, strays, namer);
  list_others(finding, launch, joined, namer);
  show_launch(finding, launch);
  if (!strays.is_shared()) add_history(finding, access.violation.place);
  advise_on_strays(finding, launch, strays);
  return finding;
}

}  // namespace cusleuth
