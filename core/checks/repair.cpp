#include "core/checks/repair.hpp"

#include <algorithm>

#include "core/checks/scalars.hpp"
#include "core/ledger/ledger.hpp"

namespace cusleuth {
namespace {

class Search {
 public:
  Search(const Call& call, ArgumentSet by_reference, Evidence& evidence) : passed_(call), evidence_(evidence) {
    found_.call = call;
    found_.structs_by_reference = by_reference;
    for (int i = 0; i < call.function->parameter_count(); ++i) {
      readings_.push_back(readings_of(call, i, by_reference, evidence));
    }
  }

  bool make_valid() {
    const auto open = std::count_if(readings_.begin(), readings_.end(), [](const auto& r) { return !r.empty(); });
    for (int count = 0; count <= open; ++count) {
      if (choose(count, 0)) return true;
    }
    return false;
  }

  // For a call that has another fault besides.
  void cure_the_impossible(const Verdict& verdict) {
    for (const Violation& violation : verdict.all()) {
      const Parameter& parameter = passed_.function->parameters[violation.parameter];
      if (violation.fault != Fault::too_small && violation.fault != Fault::huge &&
          violation.fault != Fault::bad_choice) {
        continue;
      }
      for (const Repair& reading : readings_[violation.parameter]) {
        if (scalar_fault(parameter, reading.value) != Fault::none) continue;
        apply(reading);
        break;
      }
    }
  }

  // An address's low half is often a legal int by chance, and the address of a pointer is valid host memory.
  void add_other_references(bool valid) {
    const auto is_dereference = [](const Repair& repair) { return repair.mend == Mend::dereference; };
    if (found_.structs_by_reference == 0 && std::none_of(found_.list.begin(), found_.list.end(), is_dereference))
      return;
    for (bool grew = true; grew;) {
      grew = false;
      for (const std::vector<Repair>& readings : readings_) {
        for (const Repair& reading : readings) {
          if (!is_dereference(reading) || is_repaired(reading.parameter)) continue;
          apply(reading);
          const bool fits = valid ? is_valid() : is_fair_alone(reading);
          if (!fits) undo();
          grew |= fits;
        }
      }
    }
  }

  Repairs result() {
    std::sort(found_.list.begin(), found_.list.end(), [](auto& a, auto& b) { return a.parameter < b.parameter; });
    return found_;
  }

 private:
  void apply(const Repair& repair) {
    found_.list.push_back(repair);
    found_.call.values[repair.parameter] = repair.value;
  }

  void undo() {
    found_.call.values[found_.list.back().parameter] = passed_.values[found_.list.back().parameter];
    found_.list.pop_back();
  }

  [[nodiscard]] bool is_repaired(int parameter) const {
    return std::any_of(found_.list.begin(), found_.list.end(),
                       [&](const Repair& r) { return r.parameter == parameter; });
  }

  bool is_fair_alone(const Repair& reading) {
    const Parameter& parameter = passed_.function->parameters[reading.parameter];
    if (parameter.role == Role::handle) return !inspect_handle(parameter, reading.value);
    if (parameter.role != Role::memory && parameter.role != Role::released) {
      return scalar_fault(parameter, reading.value) == Fault::none;
    }
    const Place place = evidence_.locator.at(reading.value);
    return place.record.has_value() || place.space == Space::host;
  }

  // A handle from a call that we did not see stays unknown whatever is repaired, and is no obstacle.
  bool is_valid() {
    const Verdict verdict = inspect(found_.call, evidence_);
    return std::all_of(verdict.all().begin(), verdict.all().end(), [&](const Violation& violation) {
      if (is_repaired(violation.parameter) || evidence_.failure) return false;
      return violation.certainty == Certainty::if_failed ||
             (violation.fault == Fault::unknown_handle && violation.certainty != Certainty::definite &&
              readings_[violation.parameter].empty());
    });
  }

  bool choose(int count, std::size_t from) {  // NOLINT(misc-no-recursion): one level for each parameter
    if (count == 0) return --budget_ >= 0 && is_valid();
    for (std::size_t parameter = from; parameter < readings_.size() && budget_ > 0; ++parameter) {
      for (const Repair& reading : readings_[parameter]) {
        apply(reading);
        if (choose(count - 1, parameter + 1)) return true;
        undo();
      }
    }
    return false;
  }

  const Call& passed_;
  Evidence& evidence_;
  std::vector<std::vector<Repair>> readings_;
  Repairs found_;
  int budget_ = 20000;
};

ArgumentSet by_value_structs(const Function& function) {
  ArgumentSet structs = 0;
  for (int i = 0; i < static_cast<int>(function.arguments.size()); ++i) {
    if (function.arguments[i].passing == Passing::struct_value) structs |= only(i);
  }
  return structs;
}

// Twice the room is a mix-up of kinds, even if a program's variable happens to have that number as its address.
bool is_plain_overrun(const Call& call, const Verdict& verdict) {
  const Violation* first = verdict.first(Certainty::definite);
  if (first == nullptr || first->fault != Fault::past_end || first->wanted <= 0) return false;
  const Value bytes = call.bytes(*first->operand);
  return bytes % first->wanted == 0 && bytes / first->wanted <= 16;
}

}  // namespace

Repairs find_repairs(const Call& call, const Verdict& verdict, Evidence& evidence) {
  if (is_plain_overrun(call, verdict)) return {};
  const bool decoded = verdict.all().front().fault != Fault::bad_reference;
  Search as_passed(call, 0, evidence);
  if (decoded && as_passed.make_valid()) {
    as_passed.add_other_references(true);
    return as_passed.result();
  }
  // A struct's address takes a register where the struct takes none, which moves the other arguments.
  const ArgumentSet structs = by_value_structs(*call.function);
  for (ArgumentSet subset = structs; subset != 0; subset = (subset - 1) & structs) {
    Call other = call;
    const Verdict remaining = decode_and_inspect(other, evidence, subset);
    if (!remaining.all().empty() && remaining.all().front().fault == Fault::bad_reference) continue;
    Search search(other, subset, evidence);
    if (call.real == nullptr || !search.make_valid()) continue;
    search.add_other_references(true);
    return search.result();
  }
  if (!decoded) return {};
  as_passed.cure_the_impossible(verdict);
  as_passed.add_other_references(false);
  return as_passed.result();
}

}  // namespace cusleuth
