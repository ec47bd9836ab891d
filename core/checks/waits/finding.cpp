#include "core/checks/waits/finding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "core/base/addresses.hpp"
#include "core/base/options/current.hpp"
#include "core/base/options/rank.hpp"
#include "core/checks/wording/launches.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/counted.hpp"
#include "core/report/formats.hpp"
#include "core/report/frames.hpp"
#include "core/report/totals.hpp"
#include "core/state/tracer.hpp"

namespace cusleuth::waits {
namespace {

constexpr std::size_t most_places_shown = 8;

// The process whose last record is a state. A forked child has none.
constinit pid_t process_with_state = 0;

std::span<const Launches> shown_of(std::span<const Launches> groups) {
  return groups.first(std::min(groups.size(), most_places_shown));
}

// Those that it may be waiting for, each once. The markers leave only the first.
std::vector<const Launch*> awaited_kernels(const Situation& situation) {
  std::vector<const Launch*> distinct;
  if (situation.is_in_mpi) return distinct;
  for (const Launches& group : situation.running) {
    const Launch& launch = group.first.launch;
    const auto is_same = [&](const Launch* other) { return kernels_of(*other) == kernels_of(launch); };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(&launch);
    if (situation.is_marked) break;
  }
  return distinct;
}

std::string message_to(const Partner& partner) {
  const std::string rank = partner.rank < 0 ? "any rank" : fmt::format("rank {}", partner.rank);
  if (partner.role == Partner::Role::root) return rank + " as its root";
  return fmt::format("a message {} {} with {}", partner.role == Partner::Role::source ? "from" : "to", rank,
                     partner.tag < 0 ? "any tag" : fmt::format("tag {}", partner.tag));
}

std::vector<std::string> messages_to(const std::array<Partner, 2>& partners) {
  std::vector<std::string> messages;
  for (const Partner& partner : partners) {
    if (partner.role != Partner::Role::none) messages.push_back(message_to(partner));
  }
  return messages;
}

// " for kernel relax", or the like; or nothing.
std::string object_of(const Situation& situation) {
  const Wait& wait = situation.wait;
  if (situation.is_in_mpi) {
    const auto& partners = wait.request_count == 1 ? wait.requests().front().partners : wait.partners;
    const std::vector<std::string> messages = messages_to(partners);
    if (messages.empty()) return "";
    return (partners[0].role == Partner::Role::root ? ", with " : " for ") + listed(messages);
  }
  const std::vector<const Launch*> kernels = awaited_kernels(situation);
  if (kernels.empty()) return " for the GPU";
  if (kernels.size() == 1) return " for " + name_of(*kernels.front());
  std::vector<std::string> names;
  names.reserve(kernels.size());
  for (const Launch* launch : kernels) names.push_back(name_of(*launch));
  constexpr std::size_t longest_list = 100;
  const std::string list = listed(names, "or");
  return list.size() <= longest_list ? " for " + list : fmt::format(" for one of {} kernels", kernels.size());
}

std::string duration_of(const Situation& situation) {
  return situation.lasted ? ' ' + in_seconds(*situation.lasted) : "";
}

void list_launches(Finding& finding, std::string_view label, std::span<const Launches> groups) {
  for (const Launches& group : shown_of(groups)) {
    const Launch& launch = group.first.launch;
    finding.sites.push_back({fmt::format("{}: {} launched{}", label, name_of(launch),
                                         group.count > 1 ? fmt::format(" {} times", group.count) : ""),
                             launch.stack});
  }
  if (groups.size() <= most_places_shown) return;
  finding.details.push_back(fmt::format("{}, and not shown: launches from {}", label,
                                        counted(groups.size() - most_places_shown, "more place")));
}

void describe_kernels(Finding& finding, const Situation& situation) {
  if (situation.running.empty()) {
    finding.hints.emplace_back(
        is_tracing.load()
            ? "no kernel is running, so it may be waiting for a copy, a host function, a value or another process"
            : "without the tracer, cusleuth sees no kernels");
    return;
  }
  const Launches& first = situation.running.front();
  const Launch& launch = first.first.launch;
  const std::vector<const Launch*> kernels = awaited_kernels(situation);
  if (kernels.size() == 1 && launch.kernel != nullptr) finding.kernel = launch.kernel->name();
  if (!situation.is_marked && situation.running.size() > 1) {
    list_launches(finding, "candidate", situation.running);
    finding.fix = "run again with --hang=60, which follows each launch and so names the one that is running";
    return;
  }
  if (first.first.number != 0) {
    finding.details.push_back(fmt::format("it is launch {} from this place", first.first.number));
  } else if (first.count > 1) {
    finding.details.push_back(fmt::format("{} launches from here are not known to have finished", first.count));
  }
  if (launch.kernel != nullptr) {
    finding.details.push_back(
        fmt::format("grid ({}), block ({})", fmt::join(launch.grid, ", "), fmt::join(launch.block, ", ")));
  }
  if (where(situation.stack) != where(launch.stack))
    finding.sites.push_back({situation.call + " waits", situation.stack});
  list_launches(finding, "also started", std::span(situation.running).subspan(1));
  list_launches(finding, "queued behind it", situation.queued);
}

void describe_messages(Finding& finding, const Situation& situation) {
  const Wait& wait = situation.wait;
  for (auto maker = wait.requests().rbegin(); maker != wait.requests().rend(); ++maker) {
    const std::vector<std::string> messages = messages_to(maker->partners);
    finding.sites.push_back({fmt::format("{}: {}{}{}", wait.request_count == 1 ? "its request" : "among its requests",
                                         maker->function->name, messages.empty() ? "" : ", ", listed(messages)),
                             stack_of_one(number(maker->caller))});
  }
  if (wait.request_count > wait.requests().size())
    finding.details.push_back(counted(wait.request_count - wait.requests().size(), "earlier request") + " not shown");
  list_launches(finding, "still running", situation.running);
  if (own_rank().value_or(Rank{}).of == 1) return;
  finding.hints.push_back(fmt::format(
      "the cause is often on another rank{} shows where each is",
      options().json.empty() ? ". After a run with --json=logs/%r.jsonl, cusleuth report logs" : ": cusleuth report"));
}

Finding finding_for(Rule rule, const Situation& situation) {
  const Function* function = situation.wait.function;
  Finding finding = finding_at(rule, function != nullptr ? function->name : situation.call, situation.place());
  situation.is_in_mpi ? describe_messages(finding, situation) : describe_kernels(finding, situation);
  return finding;
}

}  // namespace

std::string in_seconds(Instant time) {
  const auto tenths = time.count() / 100;
  return tenths < 100 ? fmt::format("{}.{} s", tenths / 10, tenths % 10) : fmt::format("{} s", tenths / 10);
}

const char* name_of_signal(int signal) {
  return signal == SIGTERM ? "SIGTERM" : signal == SIGINT ? "SIGINT" : "SIGXCPU";
}

std::string in_words(const Situation& situation) {
  return fmt::format("{} has {}{}{}", situation.call, situation.wait.is_poll ? "polled" : "waited",
                     duration_of(situation), object_of(situation));
}

void look_up_frames(const Situation& situation) {
  user_stack(situation.place());
  user_stack(situation.stack);
  if (!situation.is_waiting) return;
  for (const auto* groups : {&situation.running, &situation.queued}) {
    for (const Launches& group : shown_of(*groups)) user_stack(group.first.launch.stack);
  }
  for (const MpiCall& maker : situation.wait.requests()) user_stack(stack_of_one(number(maker.caller)));
}

Finding hang_finding(const Situation& situation, bool is_advancing) {
  Finding finding = finding_for(Rule::hang, situation);
  finding.message = in_words(situation);
  if (situation.is_in_mpi || situation.running.empty()) return finding;
  finding.hints.emplace_back(
      is_advancing ? "launches are still finishing, so the queue is long and not stuck"
                   : "a kernel that never ends may have a loop whose test is never met, as with a NaN or a tolerance "
                     "below rounding, or a barrier or lock that some threads do not reach");
  return finding;
}

Finding killed_finding(const Situation& situation, int signal) {
  Finding finding = finding_for(Rule::killed, situation);
  finding.message =
      fmt::format("{} ended the process while {} {}{}{}", name_of_signal(signal), situation.call,
                  situation.lasted ? "had waited" : "was waiting", duration_of(situation), object_of(situation));
  if (situation.lasted && *situation.lasted < Instant(100))
    finding.hints.insert(finding.hints.begin(), "the wait had only just begun, so the job may simply need more time");
  return finding;
}

void write_state(const Situation& situation, int signal, Place place) {
  if (options().json.empty()) return;
  std::vector<std::string> names;
  for (const Launch* launch : awaited_kernels(situation)) {
    if (situation.is_waiting && names.size() < most_places_shown)
      names.push_back(launch->kernel != nullptr ? launch->kernel->name() : name_of(*launch));
  }
  std::optional<std::int64_t> seconds;
  if (situation.lasted) seconds = situation.lasted->count() / 1000;
  const StackId stack = names.empty() ? situation.stack : situation.place();
  write_totals("state", JsonObject()
                            .text("in", !names.empty()           ? "kernel"
                                        : situation.call.empty() ? "host"
                                                                 : "call")
                            .texts("names", names)
                            .text_or_null("call", situation.call)
                            .number("seconds", seconds)
                            .text_or_null("signal", signal != 0 ? name_of_signal(signal) : "")
                            .raw("time", json_time_now())
                            .add(stack_members(place == Place::given ? stack : StackId::none)));
  process_with_state = getpid();
}

void withdraw_state() {
  if (std::exchange(process_with_state, 0) == getpid()) write_totals("state", JsonObject().raw("in", "null"));
}

}  // namespace cusleuth::waits
