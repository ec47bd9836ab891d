#include "core/report/coverage.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "core/report/counted.hpp"
#include "core/report/escape.hpp"
#include "core/report/some_of.hpp"

namespace cusleuth {
namespace {

constinit Coverage* own_coverage = nullptr;

}  // namespace

void Coverage::add_checked(const std::string& symbol) { kernels_.try_emplace(symbol); }

bool Coverage::add_unchecked(const std::string& symbol, std::string name, std::string reason, std::string fix) {
  Shortfall& known = kernels_[symbol];
  if (!known.reason.empty()) return false;
  known = {std::move(name), reason.empty() ? "has no twin" : std::move(reason), std::move(fix)};
  return ++unchecked_ == 1;
}

bool Coverage::add_without_lines(const std::string& symbol, std::string name, std::string fix) {
  Shortfall& known = kernels_[symbol];
  if (!known.name.empty()) return false;
  known = {std::move(name), "", std::move(fix)};
  return !std::exchange(has_lacked_lines_, true);
}

bool Coverage::add_partly_watched(const std::string& symbol, std::string name, std::string reason) {
  return partly_watched_.try_emplace(symbol, Shortfall{std::move(name), std::move(reason), ""}).second &&
         partly_watched_.size() == 1;
}

std::string Coverage::summary_lines() const {
  constexpr std::size_t most_lines = 8;
  constexpr std::size_t most_names = 6;
  if (kernels_.empty()) return "";
  std::map<std::pair<std::string, std::string_view>, std::vector<std::string_view>> groups;
  for (const auto& [symbol, each] : kernels_) {
    if (each.name.empty()) continue;
    groups[{each.reason.empty() ? "checked without source lines" : "unchecked, as it " + each.reason, each.fix}]
        .push_back(each.name);
  }
  for (const auto& [symbol, each] : partly_watched_)
    groups[{"may have more races between threads, as it " + each.reason, ""}].push_back(each.name);
  std::string text = fmt::format("  kernels: {} of {} checked\n", kernels_.size() - unchecked_, kernels_.size());
  std::size_t lines = 0;
  for (const auto& [cause, names] : groups) {
    if (lines++ == most_lines) {
      return text +
             fmt::format("    and {}, which --json records\n", counted(groups.size() - most_lines, "more reason"));
    }
    const auto& [heading, fix] = cause;
    text += fmt::format("    {}\n", printable(heading + ": " + some_of(names, most_names)));
    if (!fix.empty()) text += fmt::format("      fix: {}\n", fix);
  }
  return text;
}

JsonObject Coverage::members() const {
  constexpr std::size_t most_listed = 1000;
  if (kernels_.empty()) return {};
  std::vector<const Shortfall*> unchecked;
  for (const auto& [symbol, each] : kernels_) {
    if (!each.reason.empty() && unchecked.size() < most_listed) unchecked.push_back(&each);
  }
  std::vector<const Shortfall*> partly_watched;
  for (const auto& [symbol, each] : partly_watched_) {
    if (partly_watched.size() < most_listed) partly_watched.push_back(&each);
  }
  const auto spell = [](const Shortfall* each) {
    return JsonObject().text("kernel", each->name).text("reason", each->reason).text_or_null("fix", each->fix).json();
  };
  return JsonObject().object("kernels", JsonObject()
                                            .number("launched", kernels_.size())
                                            .number("checked", kernels_.size() - unchecked_)
                                            .raw("unchecked", json_array(unchecked, spell))
                                            .raw("partly_watched", json_array(partly_watched, spell)));
}

Coverage& coverage() {
  if (own_coverage == nullptr) own_coverage = new Coverage;
  return *own_coverage;
}

void forget_coverage() { own_coverage = nullptr; }

}  // namespace cusleuth
