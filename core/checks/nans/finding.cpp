#include "core/checks/nans/finding.hpp"

#include <fmt/format.h>

#include "core/base/prefixes.hpp"
#include "core/checks/twins/explain/elements.hpp"
#include "core/checks/wording/sections.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/checks/wording/variables.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/frames.hpp"
#include "core/state/ledger.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth::nans {
namespace {

const char* noun_of(bool is_nan) { return is_nan ? "a NaN" : "an infinity"; }

constexpr const char* overflow_hint =
    "values that grow from step to step point at an unstable scheme, such as too long a time step";

struct HazardWords {
  std::string operation;
  const char* fix;
};

HazardWords words_for(const ptx::Hazard& hazard) {
  using enum ptx::Hazard::Kind;
  constexpr const char* divisor = "keep the divisor away from zero, or leave out the elements where it is zero";
  constexpr const char* sign =
      "find out why the value is negative; if that is only rounding, take the greater of it and zero";
  switch (hazard.kind) {
    case zero_by_zero:
      return {"0/0", divisor};
    case by_zero:
      return {"a division by zero", divisor};
    case root_of_negative:
      return {"the square root of a negative number", sign};
    case logarithm_of_negative:
      return {"the logarithm or a power of a negative number", sign};
    case logarithm_of_zero:
      return {"the logarithm of zero", "keep the argument above zero"};
    case power_of_negative:
      return {"a negative number to a power that is not whole", sign};
    default:
      if (hazard.routine.starts_with("__div")) return {"a complex division by zero", divisor};
      return {fmt::format("{}, of an argument outside its range",
                          hazard.routine.starts_with("__") ? "a function of the math library" : hazard.routine),
              "keep the function's argument within its range"};
  }
}

// "speed(17,23)", or as near to that as is known.
std::string place_of(const ElementFinding& at, const BadAccess& access) {
  if (!at.element.empty()) return at.element;
  const std::uint64_t offset = access.nearest - access.violation.place.region.value_or(Region{}).start;
  return fmt::format("element {} (from 0) of {}", offset / access.site->bytes, at.array);
}

// The array has the name that the statement gives it, and the element is counted if it has none.
std::string name_element(Finding& finding, const std::string& role, std::uintptr_t start, std::uintptr_t address,
                         std::uint32_t bytes) {
  const std::string array = name_subject(finding, role, start);
  const auto view = ledger.find(Table::views, address);
  const std::string element = element_named(view && view->twin != 0 ? view->twin + (address - view->start) : address);
  return element.empty() ? fmt::format("element {} (from 0) of {}", (address - start) / bytes, array) : element;
}

// `result` gets the words for the element.
Finding finding_at_call(const SpoiltCall& call, std::string& result) {
  Finding finding = finding_at(Rule::first_nan, call.function->name, call.stack);
  const BadElement& bad = call.result;
  const std::string argument = call.function->parameters[bad.argument].name;
  finding.culprits = {argument};
  if (bad.address == 0 || (bad.is_on_host && bad.address == bad.operand)) {
    result = bad.is_on_host ? argument : name_subject(finding, argument, bad.operand);
  } else {
    result = name_element(finding, argument, bad.operand, bad.address, std::max(bad.element_bytes, bad.real_bytes));
  }
  finding.details.push_back(call.first_number != 0 && call.first_number < call.number
                                ? fmt::format("in one of calls {} to {} from here", call.first_number, call.number)
                                : fmt::format("in call {} from here", call.number));
  return finding;
}

}  // namespace

StackId stack_of_making(const TwinRun& run, const BadValue& made) {
  const ptx::Hazard* hazard = made.hazard();
  return stack_of(hazard != nullptr && !made.is_in_array ? hazard->site : made.outlet->site, run.stack);
}

Finding made_in_kernel(const TwinRun& run, const BadValue& made, const BadValue* stored) {
  const BadAccess& access = (stored != nullptr ? *stored : made).access;
  ElementFinding at = finding_at_element(Rule::first_nan, run, access);
  Finding& finding = at.finding;
  const StackId store = std::exchange(finding.stack, stack_of_making(run, made));
  const ptx::Hazard* hazard = made.hazard();
  const std::string target = stored != nullptr ? place_of(at, access) : "";
  finding.message = fmt::format("{} makes {} from finite values{}", at.actor, noun_of(made.is_nan()),
                                target.empty() ? "" : ", in " + target);
  if (hazard != nullptr) {
    const HazardWords words = words_for(*hazard);
    finding.message += ": " + words.operation;
    finding.fix = words.fix;
    if (const StackId operation = stack_of(hazard->site, run.stack); operation != finding.stack)
      finding.sites.insert(finding.sites.begin(), {"the operation is", operation});
  } else if (!made.has_hazard()) {
    finding.details.push_back(fmt::format("most likely a result is too large for {} precision",
                                          made.outlet->site.bytes == sizeof(float) ? "single" : "double"));
    finding.hints.emplace_back(overflow_hint);
  }
  finding.details.push_back(fmt::format("the first is by {}", thread_of(made.access)));
  if (stored != nullptr && store != finding.stack) finding.sites.insert(finding.sites.begin(), {"it is stored", store});
  if (stored == nullptr) finding.details.emplace_back("it was not seen to be stored, but later work computes with it");
  finding.details.emplace_back("the NaNs that spread from it are not reported");
  return std::move(finding);
}

Finding made_by_call(const SpoiltCall& call) {
  std::string result;
  Finding finding = finding_at_call(call, result);
  const char* name = call.function->name;
  if (call.first_number != 0) {
    finding.message = fmt::format("{} has most likely made the NaN or infinity that {} holds", name, result);
    finding.details.emplace_back(
        "there was no time to scan those calls, and the results of the one before them were finite");
  } else {
    finding.message = fmt::format("{} makes {} from finite values, in {}", name, noun_of(call.result.is_nan), result);
  }
  const bool divides = call.function->library == Library::cusolver || has_part(name, "sv") || has_part(name, "trsm");
  finding.hints.emplace_back(divides ? "a zero on the diagonal, as a singular matrix has, leads to a division by zero"
                                     : overflow_hint);
  return finding;
}

Finding computed_in_kernel(const TwinRun& run, const BadValue& stored) {
  ElementFinding at = finding_at_element(Rule::first_nan, run, stored.access);
  at.finding.message = fmt::format("{} computes a NaN for {}", at.actor, place_of(at, stored.access));
  at.finding.details.push_back(fmt::format("the first is by {}", thread_of(stored.access)));
  return std::move(at.finding);
}

Finding computed_by_call(const SpoiltCall& call) {
  std::string result;
  Finding finding = finding_at_call(call, result);
  finding.message = fmt::format("{} computes {} for {}", call.function->name, noun_of(call.result.is_nan), result);
  return finding;
}

void blame_upload(Finding& finding, const Uploaded& upload, Uploads::Value value, std::uint32_t bytes) {
  std::string element = element_named(upload.host.start + upload.offset);
  const std::string array = name_variable_at(finding, "the host's array", upload.host.start);
  if (element.empty() && upload.host.bytes() == bytes) element = array.empty() ? "a scalar" : array;
  if (element.empty())
    element = fmt::format("element {} (from 0) of {}", upload.offset / bytes, array.empty() ? "an upload" : array);
  finding.message +=
      fmt::format(", from {} that came from the host in {}", noun_of(value == Uploads::Value::nan), element);
  finding.sites.insert(finding.sites.begin(), {"uploaded by " + as_written(*upload.function), upload.stack});
  finding.fix = "find where the host sets that value, or fails to set it, before the upload";
  finding.hints.emplace_back(
      user_stack(upload.stack).language() == Language::fortran
          ? "gfortran's -ffpe-trap=invalid,zero,overflow stops the host where it makes one"
          : "feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) stops the host where it makes one");
}

void blame_scalar(Finding& finding, const std::string& scalar, const char* value) {
  finding.message += fmt::format(", from {}, which is {} already", scalar, value);
  finding.fix = "find where the host computes the scalars that are used here";
}

}  // namespace cusleuth::nans
