// The findings about statuses: api-error, out-of-memory and wrong-error-decoder.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/checks/arguments/explain/explain.hpp"
#include "core/checks/wording/driver_words.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/frames.hpp"
#include "core/state/ledger.hpp"
#include "core/state/present_table.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/status_text.hpp"

namespace cusleuth {
namespace {

struct Holding {
  const Function* origin = nullptr;
  StackId stack = StackId::none;
  std::uint64_t bytes = 0;
  std::uint64_t blocks = 0;
};

std::vector<Holding> largest_holdings(bool page_locked, int device) {
  constexpr std::size_t most_stacks = 64;
  constexpr std::size_t most_shown = 5;
  const auto largest = [](const auto& groups, std::size_t most) {
    std::vector<Holding> list;
    list.reserve(groups.size());
    for (const auto& group : groups) list.push_back(group.second);
    std::sort(list.begin(), list.end(), [](const Holding& a, const Holding& b) { return a.bytes > b.bytes; });
    list.resize(std::min(list.size(), most));
    return list;
  };
  const auto add = [](Holding& sum, const Holding& more) {
    sum = {more.origin, more.stack, sum.bytes + more.bytes, sum.blocks + more.blocks};
  };
  std::map<StackId, Holding> by_stack;
  const auto count = [&](const Region& region) {
    const bool elsewhere = !page_locked && device != unknown_device && region.device != device;
    if (region.origin == nullptr || elsewhere || is_page_locked(region.kind) != page_locked) return;
    add(by_stack[region.stack], {region.origin, region.stack, region.bytes, 1});
  };
  ledger.for_each(Table::blocks, count);
  present_table.for_each_in(0, UINTPTR_MAX, [&](const Region& mapping) {
    if (owns_gpu_memory(mapping)) count(mapping);
  });
  // Reading symbols is slow, so only the largest stacks are merged by their source line.
  std::map<std::string, Holding> by_site;
  for (const Holding& holding : largest(by_stack, most_stacks)) add(by_site[where(holding.stack)], holding);
  return largest(by_site, most_shown);
}

// A program may ask for less when it cannot have a block, a handle or a plan. It cannot do without a computation.
bool makes_something(const Failure& failure) {
  if (!failure.function->is_catalogued()) return failure.function->behaviour.work != Work::launch;
  return failure.function->effect == Effect::creates || !failure.function->stores.empty();
}

bool takes_device(const Function* function) {
  return std::any_of(function->parameters.begin(), function->parameters.end(),
                     [](const Parameter& parameter) { return parameter.role == Role::device; });
}

}  // namespace

void explain_failure(Finding& finding, const Failure& failure) {
  const Outcome outcome = outcome_of(failure.status);
  finding.rule = Rule::api_error;
  finding.message = fmt::format("{} failed with {}", failure.function->name, describe(failure.status, failure.real));
  finding.variant = std::to_string(failure.status.code);
  // Frameworks ask cuBLASLt for an algorithm, and do without it when there is none.
  const bool is_probe = failure.function->behaviour.reply == Reply::decline &&
                        failure.status.code == status_code(Library::cublas, "NOT_SUPPORTED");
  if (outcome == Outcome::expected || is_probe) finding.severity = Severity::note;
  if (outcome == Outcome::out_of_memory && makes_something(failure)) finding.severity = Severity::warning;
  add_driver_words(finding);
  if (outcome == Outcome::sticky) {
    constexpr int failed_assertion = 710;
    finding.details.push_back(
        fmt::format("an earlier kernel {}, and every later call will fail the same way",
                    failure.status.code == failed_assertion ? "stopped at a failed assertion" : "caused this"));
  }
  const std::optional<int> devices = driver::device_count();
  if (outcome == Outcome::bad_argument && takes_device(failure.function) && devices) {
    finding.details.push_back(fmt::format("this process sees {} device{}, numbered from 0 (see CUDA_VISIBLE_DEVICES)",
                                          *devices, *devices == 1 ? "" : "s"));
  }
}

void explain_out_of_memory(Finding& finding, const Failure& failure) {
  const bool page_locked = is_page_locked(failure.function->kind);
  finding.rule = Rule::out_of_memory;
  finding.message = fmt::format("{} could not get {} bytes of {}", failure.function->name, failure.bytes,
                                noun_for(failure.function->kind));
  if (failure.status.code != 0) finding.details.push_back("it returned " + describe(failure.status, failure.real));
  add_driver_words(finding);
  finding.fix = "release memory sooner, or ask for less";
  if (const auto memory = page_locked ? std::nullopt : driver::memory_info()) {
    finding.details.push_back(fmt::format("the device has {} bytes free, of {}", memory->free, memory->total));
    if (static_cast<std::uint64_t>(failure.bytes) > memory->total) {
      finding.fix = "that is more than the whole device: check how the size is computed, or split the work";
    }
  }
  for (const Holding& holding : largest_holdings(page_locked, driver::current_device())) {
    finding.sites.push_back({fmt::format("{} bytes in {} block{} are held by {}", holding.bytes, holding.blocks,
                                         holding.blocks == 1 ? "" : "s", holding.origin->name),
                             holding.stack});
  }
}

Finding explain_wrong_decoder(const Case& about, const Failure& failure) {
  const Function& decoder = *about.call.function;
  const char* right = decoder_name(failure.status.library);
  Finding finding = finding_about(about.call, about.stack, about.memory);
  finding.rule = Rule::wrong_error_decoder;
  finding.culprits = {decoder.parameters[decoder.subject].name};
  finding.message = fmt::format("{} was given a status of {}, so its text will be about something else", decoder.name,
                                library_name(failure.status.library));
  finding.details = {
      fmt::format("to {} it means {}", library_name(failure.status.library), describe(failure.status, failure.real)),
      fmt::format("to {} it means {}", library_name(decoder.library),
                  describe({decoder.library, failure.status.code}, about.call.real))};
  finding.sites = {{fmt::format("returned by {}", failure.function->name), failure.stack}};
  finding.fix = right != nullptr
                    ? fmt::format("decode it with {}", right)
                    : fmt::format("{} has no such function: print the number, and look it up in its header",
                                  library_name(failure.status.library));
  return finding;
}

}  // namespace cusleuth
