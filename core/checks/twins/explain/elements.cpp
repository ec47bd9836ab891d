#include "core/checks/twins/explain/elements.hpp"

#include <algorithm>

#include "core/checks/twins/explain/arrays.hpp"
#include "core/checks/wording/sections.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/frames.hpp"
#include "core/state/copies/copies.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/twins/run.hpp"
#include "core/symbols/variables/mentions.hpp"

namespace cusleuth {

FaultyLaunch faulty_launch(const TwinRun& run) {
  const std::span<const std::uintptr_t> construct = return_addresses(run.users_stack);
  const bool is_under_way =
      run.construct != nullptr && !construct.empty() && this_thread.operation != nullptr &&
      std::ranges::count(return_addresses(this_thread.operation->stack()), construct.front()) != 0;
  return {run.kernel,      run.function->name, run.stack,        run.number,
          run.is_in_graph, run.fault != 0,     run.first_number, is_under_way};
}

std::optional<BadAccess> access_at(const TwinRun& run, const ptx::Site& site, const ptx::Root& source,
                                   std::uintptr_t address) {
  BadAccess access{.site = &site, .source = &source, .violation = {}};
  if (source.source == ptx::Root::Source::shared) {
    access.violation.place.region = Region{.bytes = source.variable_bytes};
    return access;
  }
  const twins::Binding& binding = *run.binding;
  const twins::Array* array = binding.table->map()->at(address);
  std::optional<Region> region = array != nullptr ? std::optional(array->region) : std::nullopt;
  // A declared variable is no array of the ledger's.
  const auto mirror = copies != nullptr ? copies->mirror_behind(address) : std::nullopt;
  if (mirror && (!region || region->twin == 0)) {
    region = mirror->mapping;
    std::swap(region->start, region->twin);
  }
  if (!region) return std::nullopt;
  access.violation.place = {Space::device, region, {}};
  access.nearest = access.farthest = address;
  const std::vector<ptx::ParameterWord>& words = binding.twin->twin.bounded_words;
  const auto word = source.source == ptx::Root::Source::parameter ? std::ranges::find(words, source.word) : words.end();
  access.root = word != words.end() ? binding.values[word - words.begin()] : region->start;
  return access;
}

bool is_in_users_array(const BadAccess& access) {
  const ptx::Root::Source source = access.source->source;
  const Region array = access.violation.place.region.value_or(Region{});
  return source == ptx::Root::Source::shared || source == ptx::Root::Source::variable || array.kind == Kind::mapping ||
         (array.origin != nullptr && caller_of(array.stack) == Caller::user);
}

std::optional<variables::Assignment> assignment_at(const ptx::Site& site, StackId launch, int lines_up) {
  const Frame* found = user_stack(stack_of(site, launch)).site_frame();
  if (found == nullptr || !found->is_on_device || found->line <= lines_up) return std::nullopt;
  Frame frame = *found;
  frame.line -= lines_up;
  return variables::assignment_in(variables::Mentions().statement_at(frame).value_or(""));
}

ElementFinding finding_at_element(Rule rule, const TwinRun& run, const BadAccess& access) {
  const FaultyLaunch launch = faulty_launch(run);
  ElementFinding made{finding_at(rule, launch.api, stack_of(*access.site, run.stack)), "", "", ""};
  made.finding.kernel = run.kernel->name();
  made.actor = is_from_directive(*run.kernel) ? "a loop" : "kernel " + made.finding.kernel;
  const AccessedArray array = ArrayNamer(launch).array_of(access);
  // The compiler has one shared variable for all that is private to a gang.
  const bool has_own_name = !array.name.empty() && !array.name.starts_with("__");
  const auto assignment =
      has_own_name || access.site->act == ptx::Site::Act::reads ? std::nullopt : assignment_at(*access.site, run.stack);
  made.array = has_own_name ? array.name : assignment.value_or(variables::Assignment{}).variable;
  made.is_scalar = assignment ? !assignment->has_subscripts : array.bounds.bytes == access.site->bytes;
  if (array.naming) made.is_scalar = array.naming->nearest.is_scalar() && !array.naming->nearest.type.is_record;
  made.has_name = !made.array.empty();
  if (!made.has_name) made.array = array.noun_and_size();
  if (array.shape) made.element = array.shape->element(array.shape->number_at(access.nearest));
  const std::uintptr_t on_host = array.bounds.twin + (access.nearest - array.bounds.start);
  const bool is_structure = array.naming && array.naming->nearest.type.is_record && array.bounds.twin != 0;
  if (const std::string component = is_structure ? component_at(on_host) : ""; !component.empty()) {
    made.element = component;
    made.array = component.substr(
        0, component.ends_with(')') || component.ends_with(']') ? component.find_last_of("([") : component.size());
  }
  if (made.element.empty() && (made.is_scalar || array.bounds.bytes == access.site->bytes)) made.element = made.array;
  show_array_and_launch(made.finding, launch, array);
  return made;
}

}  // namespace cusleuth
