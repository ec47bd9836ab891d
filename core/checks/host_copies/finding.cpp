#include "core/checks/host_copies/finding.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/checks/twins/explain/arrays.hpp"
#include "core/checks/wording/mappings.hpp"
#include "core/checks/wording/sections.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/checks/wording/variables.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/frames.hpp"
#include "core/symbols/variables/search.hpp"

namespace cusleuth::host_copies {
namespace {

using variables::ElementType;
using variables::Variable;

// Each may be empty.
struct Names {
  std::string element;
  std::string in_update;  // as the line that reads would write it
  std::string in_clause;  // as its owner would
  ElementType type;
};

bool lies_in(const Variable& variable, const Region& mapping) {
  return variable.relation != Variable::Relation::holds && variable.bytes &&
         mapping.contains(variable.start, *variable.bytes);
}

Names names_of(const StaleRead& read, const std::string& array) {
  using What = variables::Wanted::What;
  const Region& mapping = read.part.mirror.mapping;
  variables::Search search;
  std::optional<variables::Naming> naming = search.find({What::data, read.clue.host.start});
  // The update of a whole structure would bring the device's pointers with it.
  if (naming && naming->nearest.type.is_record && naming->nearest.is_scalar())
    naming = search.find({What::scalar, read.clue.host.start});
  const std::string section = section_for(mapping.start, mapping.bytes);
  Names names{element_named(read.clue.host.start), section == "..." ? "" : section, "", {}};
  if (!naming) naming = search.find({What::data, mapping.start});
  if (naming) {
    names.type = naming->nearest.type;
    // A reference to one element is no name for the array.
    const bool is_element = naming->nearest.is_scalar() && naming->nearest.relation != Variable::Relation::owns &&
                            !naming->nearest.is_fortran;
    if (lies_in(naming->nearest, mapping) && !is_element) names.in_update = naming->nearest.name;
    if (names.element.empty() && naming->nearest.is_scalar()) names.element = naming->nearest.name;
  }
  if (names.in_update.empty() && !naming) names.in_update = array;
  const bool is_owners = naming && naming->fullest().start == mapping.start && naming->fullest().bytes == mapping.bytes;
  names.in_clause = is_owners ? naming->fullest().name : section == "..." ? names.in_update : section;
  return names;
}

// Empty where the type is not known.
std::string value_of(const ElementType& type, const Run& bytes, std::uint64_t word) {
  using Category = ElementType::Category;
  if (type.bytes == 0 || bytes.bytes() < type.bytes || bytes.start % type.bytes != 0) return "";
  word >>= bytes.start % sizeof word * 8;
  const auto half = static_cast<std::uint32_t>(word);
  if (type.category == Category::real && type.bytes == 8) return fmt::format("{}", std::bit_cast<double>(word));
  if (type.category == Category::real && type.bytes == 4) return fmt::format("{}", std::bit_cast<float>(half));
  if (type.category == Category::integer && type.bytes == 8) return std::to_string(static_cast<std::int64_t>(word));
  if (type.category == Category::integer && type.bytes == 4) return std::to_string(static_cast<std::int32_t>(half));
  return "";
}

// A word may hold two elements, of which the first is the same on both sides.
Clue first_difference(Clue clue) {
  constexpr std::uint64_t half = 4;
  const bool starts_alike = static_cast<std::uint32_t>(clue.on_host ^ clue.on_device) == 0;
  if (!starts_alike || clue.host.bytes() != 2 * half) return clue;
  const std::string second = element_named(clue.host.start + half);
  if (!second.empty() && second != element_named(clue.host.start)) clue.host.start += half;
  return clue;
}

// A compiler loads whole vectors for a loop with a stride. So where the two sides own alternate elements, the host
// loads the device's too.
bool stands_alone(const StaleRead& read, const ElementType& type) {
  const std::uint64_t size = type.bytes == 4 ? 4 : 8;
  if (read.newer.bytes() <= size) return false;
  const std::uintptr_t element = read.clue.host.start / size * size;
  return !read.clue.differs_near({element - size, element}) &&
         !read.clue.differs_near({element + size, element + 2 * size});
}

std::string writer_of(const Author& by) {
  if (by.kernel == nullptr) return as_written(*by.function);
  return is_from_directive(*by.kernel) ? "the loop" : "kernel " + by.kernel->name();
}

bool is_openmp(const Mirror& mirror) { return mirror.mapping.origin->library == Library::openmp; }

// An update that was too short comes after the write.
void advise_update(Finding& finding, const StaleRead& read, const std::string& name) {
  const Mirror& mirror = read.part.mirror;
  const bool is_short = mirror.is_transfer_download && mirror.transfer.turn > read.part.write.by.turn;
  if (mirror.has_transfer && mirror.transfer.stack != mirror.mapping.stack) {
    finding.sites.push_back({fmt::format("{} by {}", is_short ? "another part was downloaded" : "last transferred",
                                         as_written(*mirror.transfer.function)),
                             mirror.transfer.stack});
  }
  finding.fix =
      is_short ? "widen that update, or download the rest before this line" : "download the device's values first";
  if (mirror.host_has_changed) finding.fix += "; if the host computes a part, narrow that to the device's section";
  finding.fix_code = update_directive(finding.stack, mirror.mapping, true, name);
  if (!read.has_waited && !is_openmp(mirror))
    finding.fix_code.insert(finding.fix_code.begin(), directive_line(finding.stack, "acc wait"));
  if (mirror.copies_out) finding.details.emplace_back("its clause copies it back only when the mapping ends");
}

// Copying out alone would overwrite what the device has not written.
bool is_all_written(const Mirror& mirror) {
  std::uint64_t bytes = 0;
  for (const NewerOnDevice& part : copies->newer_on_device(mirror.mapping.run())) bytes += part.host.bytes();
  return bytes == mirror.mapping.bytes;
}

void advise_clause(Finding& finding, const Mirror& mirror, const Author& end, const std::string& name) {
  const bool goes_both_ways = mirror.was_uploaded || !is_all_written(mirror);
  const std::string both = is_openmp(mirror) ? fmt::format("map({}: {})", goes_both_ways ? "tofrom" : "from", name)
                                             : fmt::format("{}({})", goes_both_ways ? "copy" : "copyout", name);
  const std::string out = fmt::format(fmt::runtime(is_openmp(mirror) ? "map(from: {})" : "copyout({})"), name);
  const Effect effect = end.function->effect;
  if (effect == Effect::applies_clauses) {
    finding.fix = fmt::format("bring the values back: change its clause at {} to {}", where(end.stack), out);
  } else if (effect == Effect::closes_data || mirror.mapping.origin->effect == Effect::computes) {
    finding.fix =
        fmt::format("bring the values back: change its clause at {} to {}", where(mirror.mapping.stack), both);
  } else if (is_offload(end.function->library) && effect != Effect::none) {
    finding.fix = fmt::format("bring the values back before the call at {}", where(end.stack));
    finding.fix_code = update_directive(end.stack, mirror.mapping, true, name);
  } else {
    // A profiling interface does not say which clause it was.
    finding.fix =
        fmt::format("bring the values back: change its clause to {} on a region, or to {} on an exit data", both, out);
  }
}

}  // namespace

std::optional<Finding> explain_stale_read(const Operation& operation, const StaleRead& found) {
  StaleRead read = found;
  read.clue = first_difference(read.clue);
  const Mirror& mirror = read.part.mirror;
  const Region& mapping = mirror.mapping;
  Finding finding = finding_about(Rule::stale_copy, operation, read.argument);
  finding.variant = "host";
  std::string array = name_variable_at(finding, "the array", mapping.start);
  if (array.empty()) {
    array = runtimes_name_for(mapping);
    if (!array.empty()) finding.variables.push_back({"the array", array, "", "", 0, ""});
  }
  const Names names = names_of(read, array);
  if (read.is_vector && stands_alone(read, names.type)) return std::nullopt;
  const std::string element =
      !names.element.empty() ? names.element
                             : fmt::format("byte {} of {}", read.clue.host.start - mapping.start,
                                           array.empty() ? fmt::format("an array of {} bytes", mapping.bytes) : array);
  finding.message = fmt::format("{} reads the host's copy of {}, {}", as_written(*operation.function), element,
                                mirror.end ? "whose newer value was left on the device when its mapping ended"
                                           : "which the device has changed since its last transfer");
  const std::string on_host = value_of(names.type, read.clue.host, read.clue.on_host);
  if (!on_host.empty()) {
    finding.details.push_back(
        fmt::format("it is {} on the host, and {} on the device", on_host,
                    (mirror.end ? "was " : "") + value_of(names.type, read.clue.host, read.clue.on_device)));
  }
  const Run& newer = read.newer;
  if (const std::string elements = elements_from_to(newer.start, newer.bytes());
      newer.bytes() < mapping.bytes && newer.bytes() > names.type.bytes && !elements.empty()) {
    finding.details.push_back("the newer values lie " + elements);
  }
  finding.sites.push_back({"written on the device by " + writer_of(read.part.write.by), read.part.write.by.stack});
  const bool has_own_end = mirror.end && mapping.origin->effect != Effect::computes;
  add_history(finding,
              {Space::device, mapping, has_own_end ? Ending{mirror.end->function, mirror.end->stack} : Ending{}});
  finding.hints.emplace_back("this is harmless if the host is meant to use its older values here");
  if (read.is_upload) {
    finding.details.emplace_back(
        "the host has changed another part, and this update overwrites the device's values with old ones");
    finding.fix = "narrow this update to what the host has set; or download the array before the host changes it";
    finding.fix_code = update_directive(finding.stack, mapping, true, names.in_update);
  } else if (mirror.end) {
    advise_clause(finding, mirror, *mirror.end, names.in_clause.empty() ? "..." : names.in_clause);
  } else {
    advise_update(finding, read, names.in_update);
  }
  return finding;
}

Finding explain_lost_value(const Operation& operation, const LostValue& lost) {
  const Region& mapping = lost.mapping;
  Finding finding = finding_about(Rule::never_written, operation, no_parameter);
  const std::string array = name_variable_at(finding, "the array", mapping.start);
  const Names names = names_of(
      {.part = {.mirror = {mapping}, .host = lost.host, .write = {}}, .newer = lost.host, .clue = {lost.host}}, array);
  const std::string element =
      names.element.empty() ? fmt::format("byte {} of a mapped array", lost.host.start - mapping.start) : names.element;
  finding.message = fmt::format("{} reads {}, which came back from the device, where nothing had written it",
                                as_written(*operation.function), element);
  finding.sites.push_back(
      {"the host's value was overwritten by " + as_written(*lost.download.function), lost.download.stack});
  add_history(finding, {Space::device, mapping, {}});
  const bool is_openmps = mapping.origin->library == Library::openmp;
  const bool is_region = mapping.origin->effect == Effect::computes || mapping.origin->effect == Effect::opens_data;
  const char* clause = is_openmps ? (is_region ? "map(tofrom: " : "map(to: ") : (is_region ? "copy(" : "copyin(");
  finding.fix = fmt::format("send the host's values too: change its clause at {} to {}{})", where(mapping.stack),
                            clause, names.in_clause.empty() ? "..." : names.in_clause);
  finding.hints.emplace_back("if the host's copy was not set either, a loop that should fill it is too short");
  return finding;
}

}  // namespace cusleuth::host_copies
