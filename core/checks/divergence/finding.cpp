#include "core/checks/divergence/finding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/checks/divergence/extent.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/some_of.hpp"

namespace cusleuth::divergence {
namespace {

using Cause = Input::Cause;
using PlaceKind = records::Place::Kind;

Finding finding_at_launch(const Occurrence& at) {
  Finding finding = finding_at(Rule::diverged, at.function->name, at.stack);
  if (at.site->place.kind == PlaceKind::kernel) finding.kernel = at.site->place.name;
  return finding;
}

void add_declaration(Finding& finding, const std::string& role, const Label& label) {
  if (!label.variable) return;
  const variables::Variable& variable = *label.variable;
  finding.variables.push_back(
      {role, variable.name, variable.declaration, variable.file, variable.line, variable.scope});
}

std::string position_of(const records::Place& place) { return place.position.empty() ? "" : " at " + place.position; }

std::string name_of_input(const Input& input) { return input.label->name.empty() ? "that array" : input.label->name; }

bool is_mapped_on_gpu(const Input& input) { return input.mapping && input.mapping->kind == Kind::mapping; }

// A compiler passes it by address, often as a copy that has no name.
void blame_scalar(Finding& finding, const Input& input) {
  const std::string& name = input.label->name;
  finding.message += name.empty() ? ", but a scalar that it takes differed already"
                                  : fmt::format(", but the scalar {} differed already", name);
  add_declaration(finding, "the input", *input.label);
  if (!input.values.empty())
    finding.details.push_back(fmt::format("{} {}", name.empty() ? "that scalar" : name, input.values));
  finding.hints.emplace_back("if nothing here reads that scalar, the cause is in this launch");
  finding.fix =
      "look at how the host computes it, such as from a result that it has not brought back; --deep=stale names that";
}

void blame_input(Finding& finding, const Difference& difference, const Input& input) {
  const std::string name = name_of_input(input);
  finding.message += input.is_result && input.label == difference.label ? ", but it differed already before that"
                     : input.label->name.empty()                        ? ", but one of its inputs differed already"
                                                 : fmt::format(", but its input {} differed already", name);
  if (input.label != difference.label) add_declaration(finding, "the input", *input.label);
  const std::string then = input.since ? launch_named(*input.since) : "";
  const bool can_update = is_mapped_on_gpu(input) && !input.label->name.empty();
  // An earlier operation that could not be judged may have left it as it was.
  const Cause cause = input.was_unlike_at_first ? Cause::from_start : input.cause;
  switch (cause) {
    case Cause::not_sent:
      finding.details.push_back(
          fmt::format("the recorded run had changed {} by then, and nothing has changed it here", name));
      finding.fix = fmt::format("send {} to the device after the host has changed it", name);
      break;
    case Cause::only_here:
      finding.details.push_back(fmt::format("this run has changed {} by then, and nothing had changed it there", name));
      finding.fix = fmt::format("if this run is right, the recorded one lacked an update of {} on the device", name);
      break;
    case Cause::sent:
      finding.details.push_back(fmt::format("{} has come from the host with other values", name));
      finding.fix =
          "look for a result that the host uses without bringing it back from the device; --deep=stale names it";
      break;
    case Cause::earlier:
      finding.details.push_back(
          fmt::format("{} has differed since {}, where that could not be judged or was suppressed", name, then));
      finding.fix = "start from that launch, and from what it reads";
      break;
    case Cause::from_start:
      finding.details.push_back(
          fmt::format("{} has had other values since it was {}", name, input.mapping ? "mapped" : "first used"));
      finding.hints.push_back("that may be only in elements that nothing sets or reads; the cause is then in " +
                              (input.was_unlike_at_first ? then + ", or in this launch" : "this launch"));
      finding.fix = fmt::format(
          "if {} is read here, see that it is set, and copied to the device rather than only created", name);
      break;
  }
  if (can_update && (cause == Cause::not_sent || cause == Cause::from_start))
    finding.fix_code = update_directive(difference.at.stack, *input.mapping, false, input.label->name);
  if (input.since && cause != Cause::from_start) {
    finding.sites.push_back({input.cause == Cause::earlier ? "first differed after " + then
                                                           : fmt::format("{} still agreed after {}", name, then),
                             input.since->stack});
  }
  std::vector<std::string> others;
  for (const Input& other : difference.inputs) {
    if (&other != &input && !other.is_weak())
      others.push_back(other.label->name.empty() ? "an array" : other.label->name);
  }
  if (!others.empty()) finding.details.push_back(fmt::format("other inputs that differed: {}", some_of(others, 4)));
}

void blame_operation(Finding& finding, const Difference& difference) {
  if (difference.inputs.empty()) {
    if (difference.beside.empty()) finding.details.emplace_back("its arrays agreed before this launch");
  } else {
    finding.hints.push_back(fmt::format(
        "{} held other values before this launch too, which matters only if it is read here",
        difference.inputs.front().label->name.empty() ? "an array" : difference.inputs.front().label->name));
  }
  if (difference.gaps.is_exact)
    finding.hints.emplace_back(
        "integers must be equal; one that comes from comparing or rounding reals may differ without a fault");
  switch (difference.at.site->place.kind) {
    case PlaceKind::construct:
      finding.fix =
          "look for iterations that depend on each other, a missing private or reduction, or a scalar that differs; "
          "--deep=threads finds races";
      break;
    case PlaceKind::call:
      finding.fix =
          "compare the call's scalar arguments, and the library's version and settings, with the recorded run's";
      break;
    default:
      finding.fix =
          "look for a race between threads or streams, or a scalar argument that differs; --deep=threads,races finds "
          "races";
  }
}

}  // namespace

std::string launch_named(const Occurrence& occurrence) {
  const records::Place& place = occurrence.site->place;
  return fmt::format("{} {} of {}", place.kind == PlaceKind::call ? "call" : "launch", occurrence.launch, place.title);
}

Finding finding_for(const Difference& difference, const std::string& record) {
  Finding finding = finding_at_launch(difference.at);
  finding.message = fmt::format("{} differs from the recorded run after {}",
                                name_in(*difference.label, difference.ours.shape.bytes), launch_named(difference.at));
  // An optimised reduction works on a copy that has no name.
  const std::string& reduced = difference.at.site->reduced;
  if (difference.label->name.empty() && difference.gaps.is_scalar() && !reduced.empty())
    finding.hints.push_back(fmt::format("it is probably the result of the reduction over {}", reduced));
  if (!difference.beside.empty()) finding.message += ", or after work that may run at the same time";
  add_declaration(finding, "the result", *difference.label);
  finding.details = extent_of(difference);
  std::vector<std::string> others;
  for (const auto& label : difference.other_results) others.push_back(label->name.empty() ? "an array" : label->name);
  if (!others.empty()) finding.details.push_back(fmt::format("other results that differ: {}", some_of(others, 4)));
  for (const Occurrence& other : difference.beside)
    finding.sites.push_back({fmt::format("it may also be from {}", launch_named(other)), other.stack});

  const Input* input = difference.inputs.empty() ? nullptr : &difference.inputs.front();
  if (difference.is_gradual && (input == nullptr || input->frozen_norm == 0)) {
    finding.severity = Severity::note;
    finding.variant = "rounding";
    finding.message += ", though rounding can explain it";
    finding.details.emplace_back(
        "the difference has grown gradually, or these values are small beside others that the operation has");
    finding.details.emplace_back("smaller faults will go unseen in what is computed from it");
    finding.fix = "to see where it passes a limit of your own, give --tolerance";
  } else if (input != nullptr && !input->is_weak() && input->is_scalar && input->cause == Cause::from_start &&
             difference.at.site->place.kind == PlaceKind::construct) {
    blame_scalar(finding, *input);
  } else if (input != nullptr && !input->is_weak()) {
    blame_input(finding, difference, *input);
  } else {
    blame_operation(finding, difference);
  }
  finding.details.push_back(
      fmt::format("the record is {}, where this ran on the {}", record, difference.was_on_host ? "host" : "GPU"));
  return finding;
}

Finding finding_for(const Parting& parting, const std::optional<Occurrence>& last, bool may_be_rounding,
                    const std::string& record) {
  const std::optional<Occurrence>& at = parting.ours ? parting.ours : last;
  Finding finding = at ? finding_at_launch(*at) : finding_at(Rule::diverged, "exit", StackId::none);
  const std::string here = parting.ours
                               ? "comes to " + launch_named(*parting.ours) + position_of(parting.ours->site->place)
                           : last ? "has ended after " + launch_named(*last)
                                  : "has ended";
  std::string there = "had ended";
  if (parting.theirs) {
    there = "came to " + parting.theirs->title + position_of(*parting.theirs);
    if (parting.theirs->kind == PlaceKind::construct && !parting.theirs->name.empty())
      there += " in " + parting.theirs->name;
  }
  finding.message =
      parting.other_size.empty()
          ? fmt::format("the runs stop doing the same work: this one {}, where the recorded one {}", here, there)
          : fmt::format("the runs stop doing the same work at {}: {}", launch_named(*at), parting.other_size);
  finding.details.emplace_back(last ? "the results agreed up to here, and later ones are not compared"
                                    : "no result was compared");
  if (parting.theirs && !parting.theirs->text.empty() && parting.other_size.empty())
    finding.details.push_back("in the recorded program, that line was: " + parting.theirs->text);
  finding.details.push_back("the record is " + record);
  if (last && parting.ours) finding.sites.push_back({"the last that both had is " + launch_named(*last), last->stack});
  if (may_be_rounding) {
    finding.severity = Severity::note;
    finding.hints.emplace_back(
        "the loop's last results differed by rounding, which can move the end of a loop that tests them");
    finding.fix = "to compare what follows, give the loop a fixed count in both runs";
  } else {
    finding.fix =
        last ? "look at what the host decides on here, such as a result that it has not brought back; and see that "
               "both runs have the same input and directives"
             : "record and compare the same program, with the same input";
  }
  return finding;
}

}  // namespace cusleuth::divergence
