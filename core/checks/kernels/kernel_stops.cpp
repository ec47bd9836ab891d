#include "core/checks/kernels/kernel_stops.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "core/base/options/current.hpp"
#include "core/checks/twins/bad_access.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/counted.hpp"
#include "core/state/twins/module_sources.hpp"
#include "core/state/vendor/status_text.hpp"
#include "core/symbols/device/build_flags.hpp"

namespace cusleuth {
namespace {

using StopKind = ptx::Stop::Kind;

constexpr int status_of_assertion = 710;
constexpr int status_of_trap = 719;
constexpr std::size_t most_statements_shown = 8;

const char* noun_for(StopKind kind) {
  switch (kind) {
    case StopKind::assertion:
    case StopKind::library_assertion:
      return "a failed assertion";
    case StopKind::stop:
      return "a stop statement";
    case StopKind::error_stop:
      return "an error stop statement";
    case StopKind::abort:
      return "a call of abort";
    case StopKind::exit:
      return "a call of exit";
    case StopKind::runtime_error:
      return "a Fortran run-time error";
    case StopKind::trap:
      break;
  }
  return "a trap";
}

// The values that a message's format would show are not known here.
std::string without_conversions(std::string_view format) {
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const std::size_t end = format[at] == '%' ? format.find_first_not_of("lz", at + 1) : format.npos;
    text += end == format.npos ? format.substr(at, 1) : "?";
    if (end != format.npos) at = end;
  }
  return text;
}

std::string name_of(const ptx::Stop& stop) {
  if (stop.text.empty()) return noun_for(stop.kind);
  if (stop.kind == StopKind::stop) return "stop " + stop.text;
  if (stop.kind == StopKind::error_stop) return "error stop " + stop.text;
  if (stop.kind == StopKind::exit) return fmt::format("exit({})", stop.text);
  if (stop.kind == StopKind::runtime_error)
    return fmt::format("{} ({})", noun_for(stop.kind), without_conversions(stop.text));
  return fmt::format("{}, assert({})", noun_for(stop.kind), stop.text);
}

bool has_line(const ptx::Stop& stop) { return stop.frames.front().line > 0 && !stop.frames.front().file.empty(); }

// What the user wrote comes before the checks that the compiler has added.
auto order_of(const ptx::Stop& stop) {
  const ptx::SourceLine& frame = stop.frames.front();
  return std::tuple<bool, std::string_view, int, StopKind, std::string_view>(
      stop.kind == StopKind::runtime_error, frame.file, frame.line, stop.kind, stop.text);
}

}  // namespace

KernelStops::KernelStops(const StickyError& error) : error_(error) {
  const int status = error.status.code;
  if (status != status_of_assertion && status != status_of_trap) return;
  if (error.stop && fits(*error.stop)) {
    statements_.push_back({*error.stop, error.place});
    is_proved_ = true;
    return;
  }
  run_cold([&] {
    std::set<std::tuple<const Kernel*, const Graph*, bool>> examined;
    for (const auto& [launch, number] : error.started) {
      if (examined.emplace(launch.kernel, launch.graph, launch.is_checked).second) examine(launch);
    }
  });
  has_suspect_ = std::ranges::any_of(error.started, [&](const StartedLaunch& each) { return can_stop(each.launch); });
  is_proved_ = status == status_of_assertion || (is_complete_ && !statements_.empty());

  // A compiler copies a statement when it unrolls or inlines.
  const auto order = [](const Statement& each) { return order_of(each.stop); };
  const auto is_copy = [&](const Statement& one, const Statement& other) {
    return order(one) == order(other) && (has_line(one.stop) || !one.stop.text.empty());
  };
  std::ranges::stable_sort(statements_, {}, order);
  for (auto each = statements_.begin(); each != statements_.end(); ++each) {
    const auto end = std::find_if_not(each + 1, statements_.end(), [&](auto& other) { return is_copy(*each, other); });
    // Which of a routine's callers it was is not known.
    if (std::any_of(each + 1, end, [&](const Statement& other) { return other.stop.frames != each->stop.frames; }))
      each->stop.frames.resize(1);
    statements_.erase(each + 1, end);
  }
}

void KernelStops::examine(const Launch& launch) {
  const KernelSet all = kernels_of(launch);
  const bool is_trap = error_.status.code == status_of_trap;
  if (all.empty()) is_complete_ = false;
  for (const Kernel* kernel : all) {
    const auto [entry, is_new] = code_.try_emplace(kernel);
    if (is_new && !kernel->from_vendor) entry->second = twins::stops_of(kernel->symbol);
    const std::optional<ptx::Stops>& code = entry->second;
    if (!code) {
      is_complete_ &= !is_trap && launch.traits.cannot_assert;
      if (!kernel->from_vendor) unread_ = kernel;
      continue;
    }
    is_complete_ &= code->is_complete && !(is_trap && code->may_fail_alike);
    runtime_may_trap_ |= is_trap && code->runtime_may_trap;
    // Its twin would have told of the statement.
    if (is_trap && launch.is_checked) continue;
    for (const ptx::Stop& stop : code->statements) {
      if (fits(stop)) statements_.push_back({stop, launch.stack});
    }
  }
}

bool KernelStops::fits(const ptx::Stop& stop) const {
  return error_.status.code == (stop.kind == StopKind::assertion ? status_of_assertion : status_of_trap);
}

bool KernelStops::can_stop(const Launch& launch) const {
  const bool is_trap = error_.status.code == status_of_trap;
  const auto can = [&](const Kernel* kernel) {
    const auto code = code_.find(kernel);
    if (code == code_.end() || !code->second) return is_trap || !launch.traits.cannot_assert;
    return !code->second->is_complete || (is_trap && code->second->runtime_may_trap) ||
           std::ranges::any_of(code->second->statements, [&](const ptx::Stop& stop) { return fits(stop); });
  };
  const KernelSet all = kernels_of(launch);
  return all.empty() || std::ranges::any_of(all, can);
}

bool KernelStops::heap_can_explain() const {
  const auto is_fortrans = [](const Statement& each) {
    return each.stop.kind == StopKind::runtime_error && !each.stop.text.starts_with("Index");
  };
  const auto is_cudas = [](const StartedLaunch& each) {
    return each.launch.kernel == nullptr || compiler_of(each.launch.kernel->symbol) == Compiler::cuda;
  };
  // The libraries of GCC's that print a stop's message allocate too.
  return !is_proved_ || std::ranges::any_of(statements_, is_fortrans) || std::ranges::all_of(error_.started, is_cudas);
}

std::string KernelStops::deed() const {
  if (!is_proved_) return "faulted with " + describe(error_.status, nullptr);
  std::vector<std::string> names;
  for (const Statement& each : statements_) {
    const std::string name = is_sole() ? name_of(each.stop) : noun_for(each.stop.kind);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (names.empty()) names.emplace_back(noun_for(StopKind::assertion));
  const std::string last = names.back();
  names.pop_back();
  return fmt::format("stopped at {}{}{}{}, which gives {} ({})", fmt::join(names, ", "), names.empty() ? "" : " or ",
                     last, runtime_may_trap_ ? " or else in its runtime library" : "", status_name(error_.status),
                     error_.status.code);
}

void KernelStops::list_statements(Finding& finding) const {
  for (const auto& [stop, launch] : std::span(statements_).first(std::min(statements_.size(), most_statements_shown))) {
    const std::string label = is_proved_ && is_sole() ? "the statement is" : "it may be " + name_of(stop);
    if (has_line(stop)) {
      finding.sites.push_back({label, stack_of({.frames = stop.frames}, launch)});
    } else if (!is_proved_ || !is_sole()) {
      finding.details.push_back(label);
    }
  }
  if (statements_.size() < 2) return;
  finding.details.push_back(fmt::format("{} can give this status{}", counted(statements_.size(), "statement"),
                                        statements_.size() > most_statements_shown
                                            ? fmt::format(", of which {} are listed", most_statements_shown)
                                            : ""));
}

// Other faults give a trap's status too.
void KernelStops::hint_at_stop(Finding& finding) const {
  if (error_.status.code != status_of_trap) return;
  if (!statements_.empty()) {
    finding.hints.emplace_back("a stop, an abort or a trap gives this status, but so may other code that was running");
    list_statements(finding);
  } else if (unread_ != nullptr) {
    finding.hints.push_back(
        fmt::format("a stop, an abort or a trap gives this status, and only the PTX of {} shows whether it has one: {}",
                    unread_->name(), how_to_get_ptx(unread_->symbol, driver::compute_capability())));
  } else if (runtime_may_trap_) {
    finding.hints.emplace_back(
        "the kernel's runtime library gives this status when it gives up, as for want of device heap. It prints why");
  }
}

std::string KernelStops::advice() const {
  if (statements_.empty()) return "CUDA prints the assertion's text and line on standard error. Look at what it tests";
  if ((!is_sole() || runtime_may_trap_) && !options().deep.kernels)
    return "see what the kernel has printed, or run again with --deep=kernels, which names the statement and its "
           "launch";
  const ptx::Stop& stop = statements_.front().stop;
  if (stop.kind == StopKind::runtime_error) return "mend what the kernel's own message tells of, which has the values";
  std::string text = "the kernel's own test has ended it, so look at the values that it tests";
  if (!options().deep.stale) text += ". If the host has other values, --deep=all finds stale and unwritten arrays";
  if (stop.kind == StopKind::stop || stop.kind == StopKind::exit)
    text += ". To end a run normally, set a flag in the kernel and stop on the host";
  return text;
}

void KernelStops::state(Finding& finding) const {
  if (!is_proved_) return hint_at_stop(finding);
  const bool is_exact = error_.stop && fits(*error_.stop);
  if (!is_exact && is_sole() && finding.stack != StackId::none && has_line(statements_.front().stop)) {
    finding.stack = stack_of({.frames = statements_.front().stop.frames}, finding.stack);
  } else if (!is_exact) {
    list_statements(finding);
  }
  const auto unplaced = std::ranges::find_if_not(statements_, has_line, &Statement::stop);
  if (unplaced != statements_.end()) {
    const Kernel* kernel = error_.started.back().launch.kernel;
    finding.hints.push_back("for the statement's line, " +
                            how_to_get_lines(kernel != nullptr ? kernel->symbol : unplaced->stop.frames.back().function,
                                             driver::compute_capability()));
  }
  // Where the launch is in doubt, the advice for that stands.
  if (finding.stack != StackId::none) finding.fix = advice();
}

}  // namespace cusleuth
