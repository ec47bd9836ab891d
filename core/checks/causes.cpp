#include "core/checks/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/addresses.hpp"
#include "core/base/host_memory.hpp"
#include "core/operation/code.hpp"
#include "core/report/cold_path.hpp"
#include "core/state/ledger.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/status_text.hpp"

namespace cusleuth {
namespace {

// What a failed creation has left in the program's variable.
struct Leftover {
  Kind kind = Kind::none;
  std::uintptr_t handle = 0;
  Reported cause;
};

// These belong to the cold path.
constinit std::array<Leftover, 16> leftovers{};  // the latest first
constinit std::optional<Reported> failed_load;
constinit std::array<Cause, 16> causes{};  // the latest first
constinit std::optional<Reported> sticky_cause;
constinit Reported unfinished_error;  // without the tracer, it stands for the launches that nobody sees

constinit std::atomic<bool> has_unfinished_error{false};
constinit thread_local Cause blamed_call;

template <typename Predicate>
std::optional<Cause> find_cause(Predicate is_it) {
  const auto found = std::ranges::find_if(causes, is_it);
  return found == causes.end() ? std::nullopt : std::optional(*found);
}

Leftover* leftover_in(const Call& call, int parameter) {
  if (parameter == no_parameter || call.function->parameters[parameter].role != Role::handle) return nullptr;
  const Parameter& about = call.function->parameters[parameter];
  const std::uintptr_t handle = call.handle(parameter);
  // A null stream is the default one, and a variable may still hold an earlier handle.
  if ((handle == 0 && about.lenient) || ledger.find(Table::handles, handle)) return nullptr;
  const auto found = std::ranges::find_if(
      leftovers, [&](const Leftover& each) { return each.kind == about.kind && each.handle == handle; });
  return found == leftovers.end() ? nullptr : &*found;
}

}  // namespace

void blame_array_on(const Operation& operation, std::uintptr_t array, const std::optional<Reported>& finding) {
  run_cold([&] {
    std::shift_right(causes.begin(), causes.end(), 1);
    causes.front() = {array, operation.caller, finding};
  });
}

void blame_kernels_on(const Operation& operation, const Reported& error) {
  blamed_call = {0, operation.caller, error};
  if (is_tracing.load() || !makes_kernels_fault(error)) return;
  run_cold([&] { unfinished_error = error; });
  has_unfinished_error.store(true);
}

bool makes_kernels_fault(const Reported& error) {
  constexpr std::array rules = {Rule::wrong_memory_space, Rule::null_pointer, Rule::truncated_pointer,
                                Rule::pointer_mode,       Rule::misaligned,   Rule::wrong_device};
  return std::ranges::count(rules, error.rule) != 0;
}

bool is_bad_access(Status status) {
  constexpr int illegal_address = 700;
  constexpr int misaligned_address = 716;
  return status.code == illegal_address || status.code == misaligned_address;
}

// A compute construct's hook is over by the time of its launch, but the call is still on the stack.
std::optional<Reported> cause_of_launch(StackId stack) {
  if (!blamed_call.finding) return std::nullopt;
  const bool is_in_hook = this_thread.operation != nullptr && this_thread.operation->caller == blamed_call.caller;
  const bool is_within = is_in_hook || std::ranges::count(return_addresses(stack), number(blamed_call.caller)) != 0;
  return is_within ? blamed_call.finding : std::nullopt;
}

void forget_blamed_call() { blamed_call.finding.reset(); }

void forget_blamed_kernels() {
  if (has_unfinished_error.load(std::memory_order_relaxed)) has_unfinished_error.store(false);
}

std::optional<Cause> cause_about(std::uintptr_t array) {
  return find_cause([&](const Cause& cause) { return array != 0 && cause.array == array; });
}

std::optional<Cause> latest_cause(Rule rule) {
  return find_cause([&](const Cause& cause) {
    return cause.finding && cause.finding->rule == rule && cause.finding->severity == Severity::error;
  });
}

void blame_creation_on(const Operation& creation) {
  const std::optional<Reported> cause = creation.finding ? creation.finding : sticky_cause;
  if (!cause) return;
  if (creation.call == nullptr) {
    failed_load = cause;
    return;
  }
  const Function& function = *creation.function;
  const std::uintptr_t variable = creation.call->address(function.subject);
  Value left = 0;
  if (function.parameters[function.subject].role != Role::result) {
    left = static_cast<Value>(variable);
  } else if (!read_host(variable, &left, function.kind == Kind::plan ? sizeof(int) : sizeof left)) {
    return;
  }
  std::shift_right(leftovers.begin(), leftovers.end(), 1);
  leftovers.front() = {function.kind, handle_key(function.kind, left), *cause};
}

std::optional<Reported> cause_of_handle(const Call& call, int parameter) {
  const Leftover* leftover = leftover_in(call, parameter);
  const bool is_error =
      leftover != nullptr && (leftover->cause.severity == Severity::error || leftover->cause.is_dropped_error);
  return is_error ? std::optional(leftover->cause) : std::nullopt;
}

void blame_use_on(const Operation& use) {
  if (use.call == nullptr || !use.is_decoded || !use.finding || use.finding->rule != Rule::bad_handle) return;
  for (int i = 0; i < use.function->parameter_count(); ++i) {
    if (Leftover* leftover = leftover_in(*use.call, i)) leftover->cause = *use.finding;
  }
}

std::optional<Reported> failed_creation_behind(const Operation& operation) {
  const Function& function = *operation.function;
  for (int i = 0; operation.call != nullptr && operation.is_decoded && i < function.parameter_count(); ++i) {
    if (const std::optional<Reported> cause = cause_of_handle(*operation.call, i)) return cause;
  }
  if (function.library != Library::driver || operation.call != nullptr) return std::nullopt;
  const CodeUse use = function.behaviour.code;
  const bool lacks_code = use == CodeUse::completes_link ||
                          (use == CodeUse::loads_data && operation.code != nullptr && operation.code->data == nullptr);
  const Outcome outcome = outcome_of({function.library, operation.status});
  const bool takes_code = use >= CodeUse::unloads || function.behaviour.work == Work::launch;
  return lacks_code || (takes_code && outcome == Outcome::bad_handle) ? failed_load : std::nullopt;
}

Reported fold_under(Reported cause) {
  count_consequence(cause);
  cause.is_new = false;
  return cause;
}

void blame_sticky_errors_on(const Reported& cause) { sticky_cause = cause; }

void fold_kernel_fault(const Reported& cause, Status status) {
  sticky_cause = cause;
  count_consequence(cause);
  tell(fmt::format("a kernel then faulted with {}, as follows from {}", describe(status, nullptr), title_of(cause)));
}

bool follows_from_earlier_error(Status status) {
  if (!sticky_cause) {
    const bool follows = is_bad_access(status) && has_unfinished_error.exchange(false);
    if (follows) fold_kernel_fault(unfinished_error, status);
    return follows;
  }
  const bool follows = is_math(status.library) ? outcome_of(status) != Outcome::success &&
                                                     status.code != status_code(status.library, "INVALID_VALUE")
                                               : outcome_of(status) == Outcome::sticky;
  if (follows) count_consequence(*sticky_cause);
  return follows;
}

void forget_sticky_error() {
  forget_blamed_kernels();
  run_cold([] { sticky_cause.reset(); });
}

}  // namespace cusleuth
