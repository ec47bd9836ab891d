#include "core/checks/activity/call_trace.hpp"

#include <fmt/format.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/options/current.hpp"
#include "core/catalogue/formulas.hpp"
#include "core/checks/activity/directives.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/counted.hpp"
#include "core/report/frames.hpp"
#include "core/report/glob.hpp"
#include "core/report/reporter.hpp"
#include "core/state/memory.hpp"

namespace cusleuth::activity {
namespace {

bool matches(const std::string& glob, const Tally& tally) {
  return matches_glob(glob, tally.name, LetterCase::ignored) || matches_glob(glob, tally.entry, LetterCase::ignored);
}

bool passes_filter(const Tally& tally) {
  bool names_any = false;
  bool is_named = false;
  for (const std::string& glob : options().trace) {
    if (glob.starts_with('-')) {
      if (matches(glob.substr(1), tally)) return false;
      continue;
    }
    names_any = true;
    is_named |= matches(glob, tally);
  }
  return is_named || !names_any;
}

const char* short_noun(Kind kind) {
  if (kind == Kind::managed) return "managed";
  if (is_page_locked(kind)) return "pinned";
  return kind == Kind::mapping || kind == Kind::host_mapping ? "mapped" : "device";
}

// From the ledger alone, so that tracing asks the driver nothing.
std::string block_around(std::uintptr_t address) {
  Region region;
  if (!Memory::find_recorded(address, region, true)) return "";
  const std::string offset = address == region.start ? "" : fmt::format("+{}", address - region.start);
  return fmt::format(" <{} {}{}>", short_noun(region.kind), region.bytes, offset);
}

std::string shown_argument(const Call& call, int index, bool has_failed) {
  const Function& function = *call.function;
  const Parameter& parameter = function.parameters[index];
  const Value value = call.values[index];
  std::string text = fmt::format("{}={}", parameter.name, spelled(parameter, value));
  if (parameter.role == Role::memory || parameter.role == Role::released) text += block_around(call.address(index));
  if (parameter.role != Role::result || index != function.subject || value == 0 || has_failed) return text;
  if (function.effect != Effect::allocates && function.effect != Effect::creates) return text;
  if (function.kind == Kind::plan) return fmt::format("{} -> {}", text, stored_int(value, 0).value());
  return fmt::format("{} -> {:#x}", text, static_cast<Word>(stored(value, 0).value()));
}

std::string shown_status(Status status) {
  const char* name = status_name(status);
  if (name == nullptr) return fmt::format(" = {}", status.code);
  return status.code == 0 ? fmt::format(" = {}", name) : fmt::format(" = {} ({})", name, status.code);
}

std::string shown_result(const Function& function, Word result) {
  if (function.returns == Returns::status) return shown_status({function.library, static_cast<int>(result)});
  if (function.returns == Returns::address) return fmt::format(" = {:#x}", result);
  // The hooks do not keep a floating-point result.
  const std::string_view type = function.fortran_result == nullptr ? "" : function.fortran_result;
  const bool is_int = function.returns == Returns::value && type == "integer(c_int)";
  return is_int ? fmt::format(" = {}", static_cast<int>(result)) : "";
}

std::string shown_bytes(const Movement& movement) {
  if (movement.bytes == 0) return movement.what;
  return fmt::format("{}{} {}", counted(movement.bytes, "byte"), movement.moves ? "" : ",", movement.what);
}

std::string shown_directive(const Operation& operation, const std::vector<Movement>& movements) {
  std::string text = written_name(operation) + written_queues(operation);
  for (const Movement& movement : movements) {
    text += fmt::format(" {} [{}]", written_clause(operation, *movement.access, name_of(operation, movement)),
                        shown_bytes(movement));
  }
  return text;
}

std::string shown_call(const Operation& operation, const std::vector<Movement>& movements, bool has_failed) {
  const Function& function = *operation.function;
  if (operation.call == nullptr)
    return fmt::format("{}(...){}", function.name, shown_status({function.library, operation.status}));
  std::vector<std::string> arguments;
  for (int i = 0; i < function.parameter_count() && !function.parameters[i].is_held(); ++i) {
    arguments.push_back(shown_argument(*operation.call, i, has_failed));
  }
  std::string text =
      fmt::format("{}({}){}", function.name, fmt::join(arguments, ", "), shown_result(function, operation.result));
  for (const Movement& movement : movements)
    text += fmt::format(" [{}: {}]", name_of(operation, movement), shown_bytes(movement));
  return text;
}

}  // namespace

bool is_traced(Tally& tally) {
  if (options().trace.empty()) return false;
  if (tally.traced.load() == Tally::Traced::undecided) {
    run_cold([&] { tally.traced = passes_filter(tally) ? Tally::Traced::yes : Tally::Traced::no; });
  }
  return tally.traced.load() == Tally::Traced::yes;
}

void trace(const Operation& operation, const std::vector<Movement>& movements, bool has_failed) {
  const StackId stack = operation.stack();
  run_cold([&] {
    const bool is_directive = operation.directive && !operation.is_routine();
    const long thread = syscall(SYS_gettid);
    tell(
        fmt::format("trace: {} at {}{}",
                    is_directive ? shown_directive(operation, movements) : shown_call(operation, movements, has_failed),
                    where(stack), thread == getpid() ? "" : fmt::format(", thread {}", thread)));
  });
}

void trace_completion(const Operation& launch) {
  run_cold([&] {
    std::vector<std::string> parts;
    for (const Access& access : launch.accesses) {
      parts.push_back(fmt::format("{}{} bytes {} to {} of {:#x}{}",
                                  access.likelihood == Likelihood::certain ? "" : "maybe ",
                                  access.writes() ? "wrote" : "read", access.offset, access.offset + access.bytes - 1,
                                  access.address, block_around(access.address)));
    }
    tell(fmt::format("trace: kernel {} {}, launched at {}", launch.launch->kernel->name(), fmt::join(parts, ", "),
                     where(launch.stack())));
  });
}

void mention_idle_filter() {
  const std::vector<const Tally*> tallies = used_tallies();
  for (const std::string& glob : options().trace) {
    const auto is_matched = [&](const Tally* tally) { return matches(glob, *tally); };
    if (glob.starts_with('-') || std::ranges::any_of(tallies, is_matched)) continue;
    tell(fmt::format("note: --trace={} matched no call", glob));
  }
}

}  // namespace cusleuth::activity
