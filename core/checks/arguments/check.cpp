// The check of a call's arguments and of its status. It decides what is a finding, and reports it.
#include "core/checks/arguments/check.hpp"

#include <driver_types.h>
#include <fmt/format.h>

#include "core/base/addresses.hpp"
#include "core/base/options/current.hpp"
#include "core/base/other_stack.hpp"
#include "core/catalogue/operands.hpp"
#include "core/checks/arguments/explain/explain.hpp"
#include "core/checks/arguments/inspect.hpp"
#include "core/checks/arguments/quick.hpp"
#include "core/checks/causes.hpp"
#include "core/checks/check.hpp"
#include "core/checks/start/check.hpp"
#include "core/checks/wording/driver_words.hpp"
#include "core/checks/wording/variables.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/frames.hpp"
#include "core/state/vendor/status_text.hpp"

#include <cerrno>

namespace cusleuth {
namespace {

constinit thread_local Failure latest_failure;
constinit thread_local std::array<int, library_count> latest_code{};  // by Library

// The same violations and repairs, on the same arrays, are a repeat.
Occasion occasion_of(const Call& call, StackId stack, const Verdict& verdict, const Violation* proven,
                     const Repairs& repairs) {
  Occasion occasion{
      stack,
      {number(call.function), proven != nullptr ? Word(proven - verdict.all().data()) : ~Word{0}, repairs.swapped}};
  const auto add = [&](auto... facts) { (occasion.facts.push_back(static_cast<Word>(facts)), ...); };
  for (const Violation& violation : verdict.all()) {
    add(violation.defect, violation.certainty, violation.parameter);
    add_array(occasion, violation.place);
  }
  for (const Repair& repair : repairs.list) add(repair.mend, repair.parameter);
  return occasion;
}

// libgomp's Fortran entries pass the user's arguments on to its C ones.
bool comes_from_vendor(const Call& call, StackId stack) {
  return !is_offload(call.function->library) && user_stack(stack).starts_in_vendor_code();
}

// A library may probe with a bad argument, but it never means to overrun or outlive the user's buffer. What one
// math library asks of another is its own business, though.
bool is_users_fault_anyway(const Call& call, StackId stack, const Violation& violation) {
  if (is_math(call.function->library) && user_stack(stack).caller() == Owner::math) return false;
  if (violation.certainty == Certainty::definite && is_below_copy_routine(stack)) return true;
  return violation.certainty == Certainty::definite &&
         (violation.defect == Defect::past_end || violation.defect == Defect::ended);
}

Finding explain(const Case& about, const Verdict& verdict, const Violation* proven, const Repairs& repairs) {
  // A leftover in a register may happen to be an address, and dereferencing it cures nothing.
  const bool is_leftover = repairs.is_partial && proven != nullptr && repairs.list.size() == 1 &&
                           repairs.list[0].mend == Mend::dereference &&
                           start_of_garbage(about, verdict).value_or(max_parameters) < repairs.list[0].parameter;
  const bool is_as_passed = proven != nullptr && (repairs.empty() || is_leftover);
  Finding finding = is_as_passed ? explain_violation(about, *proven, verdict) : explain_repairs(about, repairs);
  name_variables(finding, about, is_as_passed ? proven : nullptr);
  return finding;
}

std::optional<Cause> cause_of(const Violation& violation) {
  const auto cause = cause_about(violation.place.bounds().value_or(Region{}).start);
  return cause ? cause : cause_about(violation.entry_address);
}

// Without a GPU or a handle, nothing has been made and no size has been told. An enumerator is wrong in itself.
std::optional<Reported> fold_if_unmade(Operation& operation, const Verdict& verdict) {
  std::optional<Reported> cause;
  for (const Violation& violation : verdict.all()) {
    const bool is_enumerator = violation.defect == Defect::bad_choice || violation.defect == Defect::odd_flags;
    if (is_enumerator && violation.certainty == Certainty::definite) return std::nullopt;
    if (!cause) cause = cause_of_handle(*operation.call, violation.parameter);
  }
  cause = cause ? fold_under(*cause) : starting::lack_of_gpu_behind(operation);
  operation.is_faulty |= cause.has_value();
  return cause;
}

std::optional<Reported> conclude(Operation& operation, const Verdict& verdict, const Violation* proven,
                                 Evidence& evidence) {
  const Call& call = *operation.call;
  const StackId stack = operation.stack();
  const bool works = proven != nullptr && proven->certainty == Certainty::tolerated && verdict.all().size() == 1;
  const Repairs repairs = works ? Repairs{} : find_repairs(call, verdict, evidence);
  if (repairs.empty() && proven == nullptr) return std::nullopt;
  if (!comes_from_vendor(call, stack)) {
    const std::optional<Reported> unmade = fold_if_unmade(operation, verdict);
    if (operation.is_faulty) return unmade;
  }
  // A runtime makes the copy that a faulty clause has named, and so does a tool that stands in for an MPI routine.
  std::optional<Cause> cause = proven != nullptr ? cause_of(*proven) : std::nullopt;
  if (cause && cause->finding && std::ranges::count(return_addresses(stack), number(cause->caller)) != 0) {
    cause->finding->is_new = false;
    return cause->finding;
  }
  if (comes_from_vendor(call, stack) && (proven == nullptr || cause || !is_users_fault_anyway(call, stack, *proven))) {
    if (!evidence.failure) pass_over(stack);
    operation.is_passed_over |= !evidence.failure;
    return std::nullopt;
  }
  return report_once(occasion_of(call, stack, verdict, proven, repairs), [&] {
    Finding finding = explain({call, stack, evidence.memory, last_null_allocation}, verdict, proven, repairs);
    if (evidence.failure) add_driver_words(finding);
    return finding;
  });
}

// Now that the call has failed, what was only unknown counts as wrong.
std::optional<Reported> check_again(Operation& operation, const Failure& failure, Evidence& evidence) {
  const Call& call = *operation.call;
  const Outcome outcome = outcome_of(failure.status);
  evidence.failure = outcome;
  for (const Operand& operand : call.function->operands) {
    if (operand.side == Side::symbol && outcome == Outcome::bad_symbol)
      evidence.rejected_symbol = call.values[operand.parameter];
  }
  if (outcome == Outcome::out_of_memory && call.function->effect == Effect::allocates) {
    const Repairs repairs = references_behind_impossible_size(call, evidence);
    if (repairs.empty() || comes_from_vendor(call, failure.stack)) return std::nullopt;
    return report(explain({call, failure.stack, evidence.memory, last_null_allocation}, Verdict(), nullptr, repairs));
  }
  const Verdict verdict = inspect(call, evidence);
  for (const Violation& violation : verdict.all()) {
    if (accounts_for(violation, outcome, failure.status.library)) {
      return conclude(operation, verdict, &violation, evidence);
    }
  }
  return std::nullopt;
}

Failure failure_of(const Operation& operation, int code) {
  const Function& function = *operation.function;
  const Call* call = operation.call;
  return {&function,
          call != nullptr ? call->real : nullptr,
          {function.library, code},
          operation.stack(),
          call != nullptr ? function.asked(call->values.data()) : 0};
}

// The status may go to a decoder next.
Failure remember_failure(const Operation& operation, int code) {
  latest_code.at(static_cast<int>(operation.function->library)) = code;
  return latest_failure = failure_of(operation, code);
}

std::optional<Reported> report_failure(const Operation& operation, const Failure& failure, Memory& memory) {
  const Outcome outcome = outcome_of(failure.status);
  if (outcome != Outcome::sticky && user_stack(failure.stack).starts_in_vendor_code()) {
    if (!operation.is_passed_over) pass_over(failure.stack);
    return std::nullopt;
  }
  Finding finding;
  if (operation.call != nullptr) finding = finding_about(*operation.call, failure.stack, memory);
  finding.api = failure.function->name;
  finding.stack = failure.stack;
  if (outcome == Outcome::out_of_memory && operation.call != nullptr && failure.function->effect == Effect::allocates) {
    explain_out_of_memory(finding, failure);
  } else {
    explain_failure(finding, failure);
  }
  const Reported reported = report(finding);
  if (outcome == Outcome::sticky) blame_sticky_errors_on(reported);
  return reported;
}

// Asks the libraries, and corrects what they contradict.
bool rests_on_stale_facts(const Call& call, const Verdict& verdict, Evidence& evidence) {
  const bool mode_is_unknown = call.function->mode_owner != no_parameter && pointer_mode(call) == PointerMode::unknown;
  if ((verdict.is_suspicious() || mode_is_unknown) && is_math(call.function->library) && refresh_handles(call))
    return true;
  return !confirm_with_openacc(call, verdict, evidence.memory);
}

// The careful check, for a call that the quick one did not clear.
std::optional<Reported> inspect_call(Operation& operation) {
  constexpr int most_corrections = 2;
  Evidence evidence;
  evidence.may_read_entries = options().batch_entries;
  for (int corrections = 0;; ++corrections) {
    const Verdict verdict = decode_and_inspect(*operation.call, evidence);
    if (corrections < most_corrections && rests_on_stale_facts(*operation.call, verdict, evidence)) continue;
    list_accesses(operation);
    if (!verdict.is_suspicious()) return std::nullopt;
    evidence.may_read_entries = false;
    const Violation* proven = verdict.first(Certainty::definite);
    if (proven == nullptr) proven = verdict.first(Certainty::tolerated);
    static_cast<void>(operation.stack());  // the cold path has a stack of its own
    std::optional<Reported> diagnosed;
    run_cold([&] { diagnosed = conclude(operation, verdict, proven, evidence); });
    return diagnosed;
  }
}

// The line that follows a finding once its call has returned.
void tell_outcome(const Operation& operation, const std::optional<Reported>& finding, int code,
                  const std::vector<std::string>& causes = {}) {
  if (!finding || !finding->is_new || (finding->severity != Severity::error && !operation.is_refused)) return;
  const Call& call = *operation.call;
  run_cold([&] {
    const Function& function = *call.function;
    tell(code == 0 ? fmt::format("{} then reported success, so the program cannot notice", function.name)
                   : fmt::format("{} then returned {}", function.name, describe({function.library, code}, call.real)));
    for (const std::string& cause : causes) tell(cause);
  });
}

std::optional<Reported> diagnose_failure(Operation& operation, int code) {
  const Function& function = *operation.function;
  if (function.behaviour.reply == Reply::answer && outcome_of({function.library, code}) != Outcome::sticky) {
    return std::nullopt;
  }
  if (operation.was_inspected) tell_outcome(operation, operation.finding, code, driver_words());
  const Failure failure = remember_failure(operation, code);
  // The driver's own bounds are what made the call fail.
  Evidence evidence{.memory = Memory(Memory::Mappings::ignored)};
  std::optional<Reported> reported;
  run_cold([&] {
    if (function.effect == Effect::allocates && function.kind != Kind::registered) last_null_allocation = failure;
    if (operation.is_faulty || follows_from_earlier_error(failure.status)) return;
    if (const std::optional<Reported> cause = failed_creation_behind(operation)) {
      reported = fold_under(*cause);
      return;
    }
    if (operation.call != nullptr) {
      reported = check_again(operation, failure, evidence);
      if (reported || operation.is_faulty) return tell_outcome(operation, reported, code);
    }
    reported = report_failure(operation, failure, evidence.memory);
  });
  return reported;
}

std::optional<Reported> diagnose_null_allocation(const Operation& operation) {
  const Failure failure = failure_of(operation, 0);
  std::optional<Reported> reported;
  run_cold([&] {
    last_null_allocation = failure;
    if (failure.bytes == 0 || operation.is_faulty) return;
    Memory memory;
    Finding finding = finding_about(*operation.call, failure.stack, memory);
    explain_out_of_memory(finding, failure);
    reported = report(finding);
  });
  return reported;
}

std::optional<Reported> diagnose_decoder(const Operation& operation) {
  const Call& call = *operation.call;
  const Value code = call.values[call.function->subject];
  if (code == 0 || code != latest_failure.status.code ||
      code == latest_code.at(static_cast<int>(call.function->library))) {
    return std::nullopt;
  }
  const StackId stack = operation.stack();
  std::optional<Reported> reported;
  run_cold([&] {
    Memory memory;
    if (comes_from_vendor(call, stack)) return pass_over(stack);
    reported = report(explain_wrong_decoder({call, stack, memory, {}}, latest_failure));
  });
  return reported;
}

// Such a block is malloc's, and the report has just allocated. Freeing it again would free something of ours or of the
// loader's, and the program that would have aborted might hang instead.
bool frees_host_block_again(const Operation& operation) {
  const Function& function = *operation.function;
  if (!operation.is_faulty || function.effect != Effect::releases || !is_offload(function.library)) return false;
  const auto ended = ledger.find_ended(operation.call->address(function.subject), false);
  return ended && ended->region.kind == Kind::acc_host_block;
}

class ArgumentCheck final : public Check {
  void before(Operation& operation) override {
    if (operation.call == nullptr) return;
    const Function& function = *operation.function;
    if (!is_clear(operation)) inspect(operation);
    if (function.effect == Effect::decodes) add_finding(operation, diagnose_decoder(operation));
    if (function.library == Library::openmp && function.has_several_dimensions && !operation.is_faulty) {
      add_finding(operation, report_part_past_dimension(*operation.call));
      refuse_if_asked(operation);
    }
  }

  [[gnu::noinline]] static void inspect(Operation& operation) {
    operation.was_inspected = true;
    std::optional<Reported> reported;
    make_room_for([&] { reported = inspect_call(operation); });
    add_finding(operation, reported);
    if (operation.function->effect == Effect::decodes) return;
    operation.is_refused = frees_host_block_again(operation);
    refuse_if_asked(operation);
    if (operation.is_refused) forget_blamed_kernels();
    if (operation.is_refused && operation.function->returns == Returns::status) {
      diagnose_failure(operation, static_cast<int>(refusal_of(operation)));
    }
  }

  void after(Operation& operation) override {
    const Function& function = *operation.function;
    if (operation.step.is_wait() && operation.has_succeeded()) forget_blamed_kernels();
    if (function.effect == Effect::recalls) {
      if (static_cast<int>(operation.result) != 0) remember_failure(operation, static_cast<int>(operation.result));
    } else if (operation.has_failed()) {
      explain_failure(operation);
    } else if (gave_null(operation)) {
      add_finding(operation, diagnose_null_allocation(operation));
    } else if (operation.was_inspected && function.returns == Returns::status) {
      tell_outcome(operation, operation.finding, 0);
    }
  }

  [[gnu::noinline]] static void explain_failure(Operation& operation) {
    if (operation.is_faulty && outcome_of({operation.function->library, operation.status}) == Outcome::bad_argument)
      forget_blamed_kernels();
    add_finding(operation, diagnose_failure(operation, operation.status));
    if (operation.finding && operation.finding->is_new) run_cold([&] { blame_use_on(operation); });
    if (makes_handle_or_code(operation)) run_cold([&] { blame_creation_on(operation); });
  }

  static bool makes_handle_or_code(const Operation& operation) {
    if (operation.call != nullptr) return operation.function->effect == Effect::creates && operation.is_decoded;
    const CodeUse use = operation.function->behaviour.code;
    return use >= CodeUse::loads_data && use <= CodeUse::completes_link;
  }

  static bool gave_null(const Operation& operation) {
    const Effect effect = operation.call != nullptr ? operation.function->effect : Effect::none;
    return (effect == Effect::allocates && address_made(*operation.call, operation.result) == 0) ||
           (effect == Effect::locates && operation.result == 0);
  }
};

constinit ArgumentCheck check;

}  // namespace

constinit Check* const argument_check = &check;

Word refusal_of(const Operation& operation) {
  const Function& function = *operation.function;
  if (function.library == Library::openmp && function.returns == Returns::value) return EINVAL;
  if (function.returns != Returns::status) return 0;
  if (is_math(function.library)) return status_code(function.library, "INVALID_VALUE");
  const bool is_handle = operation.finding && operation.finding->rule == Rule::bad_handle;
  return is_handle ? cudaErrorInvalidResourceHandle : cudaErrorInvalidValue;
}

}  // namespace cusleuth
