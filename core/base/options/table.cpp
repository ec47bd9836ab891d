#include "core/base/options/table.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <numeric>
#include <utility>

#include "core/base/options/file_names.hpp"
#include "core/base/text.hpp"

namespace cusleuth {
namespace {

constexpr std::string_view variable_prefix = "CUSLEUTH_";

template <auto Member>
bool store_file(Options& options, const Option& /*option*/, std::string_view value) {
  options.*Member = absolute_name(value);
  return true;
}

template <auto Member>
bool store_files(Options& options, const Option& /*option*/, std::string_view value) {
  (options.*Member).clear();
  for (const std::string& name : split_names(value)) (options.*Member).push_back(absolute_name(name));
  return true;
}

std::vector<std::string_view> words_in(std::string_view list) {
  constexpr std::string_view separators = ", ";
  std::vector<std::string_view> words;
  for (std::size_t start = 0; (start = list.find_first_not_of(separators, start)) != std::string_view::npos;) {
    start += words.emplace_back(list.substr(start, list.find_first_of(separators, start) - start)).size();
  }
  return words;
}

// A switch that also takes a list of globs.
template <auto Member>
bool store_filter(Options& options, const Option& /*option*/, std::string_view value) {
  (options.*Member).clear();
  if (value == "0") return true;
  if (value == "1") value = "*";
  for (const std::string_view glob : words_in(value)) (options.*Member).emplace_back(glob);
  return !(options.*Member).empty();
}

std::optional<std::string_view> first_stranger(std::string_view list, const std::vector<std::string_view>& choices) {
  for (const std::string_view word : words_in(list)) {
    if (std::ranges::find(choices, word) == choices.end()) return word;
  }
  return std::nullopt;
}

template <auto Member>
bool store_deep_checks(Options& options, const Option& option, std::string_view value) {
  const auto words = words_in(value);
  if (words.empty() || first_stranger(value, option.choices())) return false;
  const auto has = [&](std::string_view check) {
    return std::ranges::any_of(words, [&](std::string_view word) { return word == check || word == "all"; });
  };
  DeepChecks& deep = options.*Member = {.races = has("races"),
                                        .unwritten = has("unwritten"),
                                        .stale = has("stale"),
                                        .redzones = has("redzones"),
                                        .nans = has("nans"),
                                        .threads = has("threads")};
  // All but the red zones go by what each kernel reads and writes.
  deep.every_launch = has("kernels") || deep.races || deep.unwritten || deep.stale || deep.nans;
  deep.kernels = deep.every_launch || deep.threads;
  return true;
}

// The enumerators are in the order of the choices.
template <auto Member>
bool store_choice(Options& options, const Option& option, std::string_view value) {
  const auto choices = option.choices();
  const auto choice = std::find(choices.begin(), choices.end(), value);
  if (choice == choices.end()) return false;
  options.*Member = static_cast<std::remove_reference_t<decltype(options.*Member)>>(choice - choices.begin());
  return true;
}

template <auto Member>
bool store_exit_status(Options& options, const Option& /*option*/, std::string_view value) {
  const auto status = parse_number<unsigned char>(value);
  if (status) options.*Member = *status;
  return status.has_value();
}

// Options::tolerance takes 0 for the default, so the least positive number stands for equal bits.
template <auto Member>
bool store_tolerance(Options& options, const Option& /*option*/, std::string_view value) {
  std::string text = lower_case(value);
  std::ranges::replace(text, 'd', 'e');
  double tolerance = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), tolerance);
  if (error != std::errc() || end != text.data() + text.size() || !(tolerance >= 0 && tolerance < 1)) return false;
  options.*Member = std::max(tolerance, std::numeric_limits<double>::denorm_min());
  return true;
}

template <auto Member>
bool store_seconds(Options& options, const Option& /*option*/, std::string_view value) {
  constexpr double most_seconds = 1e7;
  double seconds = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), seconds);
  if (error != std::errc() || end != value.data() + value.size() || !(seconds >= 0 && seconds <= most_seconds))
    return false;
  options.*Member = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
  return true;
}

constexpr Option table[] = {
    {"json", "FILE",
     "Also append each finding to FILE, as one line of JSON. In any file name, %r is the rank, %p the process, %h the "
     "host and %q{VAR} a variable.",
     store_file<&Options::json>},
    {"log", "FILE", "Append the text to FILE instead of standard error.", store_file<&Options::log>},
    {"suppressions", "FILES",
     "Drop the findings that these files list by rule, api, function, file, line, object, caller or variable. Put "
     "colons between the files' names.",
     store_files<&Options::suppressions>},
    {"print-suppressions", "0|1", "With each finding, print the line that would suppress it.",
     store_choice<&Options::print_suppressions>},
    {"fail-on", "error|warning|never",
     "What --on-error and --error-exitcode react to: errors, warnings as well, or nothing.",
     store_choice<&Options::fail_on>},
    {"on-error", "continue|refuse|abort|trap",
     "After an error: make the call anyway, return its library's error without making it, abort, or raise SIGTRAP "
     "for a debugger.",
     store_choice<&Options::on_error>},
    {"error-exitcode", "N", "Exit with N (1 to 255) in place of 0 if there was an error. 0 leaves the status alone.",
     store_exit_status<&Options::error_exitcode>},
    {"summary", "findings|always|never",
     "When to print the summary at exit. With always, it also counts the calls that were seen.",
     store_choice<&Options::summary>},
    {"leaks", "0|1", "At exit, report the device, pinned and managed memory that was never freed, by call site.",
     store_choice<&Options::leaks>},
    {"stats", "0|1", "At exit, print the calls, the bytes moved, the peak memory and the call sites that held it.",
     store_choice<&Options::stats>},
    {"trace", "0|1",
     "Print each call with its arguments and result. --trace=GLOBS picks functions: commas go between the globs, and a "
     "minus before one that excludes.",
     store_filter<&Options::trace>},
    {"tracer", "auto|cupti|sanitizer|off",
     "What traces kernels, static runtimes and the driver. auto takes the Sanitizer API's heap probe if the "
     "program's kernels allocate, else CUPTI.",
     store_choice<&Options::tracer>},
    {"deep", "none|kernels|nans|threads|races|unwritten|stale|redzones|all",
     "Look for wrong answers that come with no error; kernels checks each read and write inside your kernels. Put "
     "commas between the checks. They may wait for the GPU and pad allocations.",
     store_deep_checks<&Options::deep>},
    {"record", "FILE",
     "Write a fingerprint of what each compute construct, kernel and library call has written to FILE.",
     store_file<&Options::record>},
    {"against", "FILE", "Report the first result that differs from the run that --record wrote to FILE.",
     store_file<&Options::against>},
    {"tolerance", "FRACTION",
     "For --against: how far a result may differ, relative to its array's size, such as 1e-6. 0 asks for equal bits. "
     "The "
     "default allows for rounding in each precision.",
     store_tolerance<&Options::tolerance>},
    {"hang", "SECONDS",
     "When a wait for the GPU or for MPI lasts this long, name the call, the kernel that is running and what is queued "
     "behind it. The program goes on. 0 turns it off.",
     store_seconds<&Options::hang>},
    {"sync", "0|1",
     "Wait for each kernel, asynchronous copy and library call. A fault then names the one launch that caused it, "
     "and a result that changes points at a race.",
     store_choice<&Options::sync>},
    {"batch-entries", "0|1",
     "Also check each matrix of a batched call. Reading their addresses back waits for the stream.",
     store_choice<&Options::batch_entries>},
    {"host-heap", "on|off", "Whether to keep the bounds of the blocks that allocate, malloc and new give.",
     store_choice<&Options::host_heap>},
    {"host-access", "on|off",
     "Whether to explain a segmentation fault at a device address, and a signal that ends a waiting process.",
     store_choice<&Options::host_access>},
    {"mpi", "on|off", "Whether to check the device buffers of MPI calls.", store_choice<&Options::mpi>},
};

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const bool same = std::tolower(static_cast<unsigned char>(letter)) == std::tolower(b[j]);
      diagonal = std::exchange(row[j + 1], std::min({row[j] + 1, row[j + 1] + 1, diagonal + (same ? 0 : 1)}));
    }
  }
  return row.back();
}

// What people type for a choice that is spelled quite differently.
std::string_view plain_form(std::string_view typed, const std::vector<std::string_view>& choices) {
  constexpr std::pair<std::string_view, std::string_view> synonyms[] = {{"0", "off"},
                                                                        {"no", "off"},
                                                                        {"false", "off"},
                                                                        {"1", "on"},
                                                                        {"yes", "on"},
                                                                        {"true", "on"},
                                                                        {"0", "none"},
                                                                        {"no", "none"},
                                                                        {"off", "none"},
                                                                        {"1", "all"},
                                                                        {"yes", "all"},
                                                                        {"on", "all"},
                                                                        {"0", "never"},
                                                                        {"no", "never"},
                                                                        {"off", "never"},
                                                                        {"none", "never"},
                                                                        {"all", "warning"},
                                                                        {"stream-race", "races"},
                                                                        {"never-written", "unwritten"},
                                                                        {"first-nan", "nans"},
                                                                        {"kernel-race", "threads"},
                                                                        {"out-of-bounds", "redzones"}};
  for (const auto& [other, choice] : synonyms) {
    if (typed == other && std::ranges::count(choices, choice) != 0) return choice;
  }
  return typed;
}

}  // namespace

std::span<const Option> option_table() { return table; }

std::string Option::variable() const {
  std::string text(variable_prefix);
  for (const char letter : name) text += letter == '-' ? '_' : static_cast<char>(letter - 'a' + 'A');
  return text;
}

std::vector<std::string_view> Option::choices() const {
  return values.find('|') == std::string_view::npos ? std::vector<std::string_view>() : split(values, '|');
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  // Longer than any candidate. The work grows with the length, and a suppression file may hold a megabyte of mistakes.
  constexpr std::size_t most_compared = 64;
  word = word.substr(0, most_compared);
  std::vector<std::size_t> distances;
  distances.reserve(candidates.size());
  // The start of a long name is nearer to it than to a short name that has nothing in common.
  for (const std::string& to : candidates) distances.push_back(to.starts_with(word) ? 0 : edit_distance(word, to));
  return candidates[std::min_element(distances.begin(), distances.end()) - distances.begin()];
}

std::optional<std::string> set_option(Options& options, const Option& option, std::string_view spelling,
                                      std::string_view value) {
  if (value.empty()) return fmt::format("{} needs a value: {}={}", spelling, spelling, option.values);
  if (option.store(options, option, value)) return std::nullopt;
  const auto choices = option.choices();
  if (option.values == "FRACTION")
    return fmt::format("{} takes a number from 0 to below 1, such as 1e-6, not '{}'", spelling, value);
  if (option.values == "SECONDS")
    return fmt::format("{} takes a number of seconds from 0 to 10000000, such as 60, not '{}'", spelling, value);
  if (choices.empty()) return fmt::format("{} takes a number from 0 to 255, not '{}'", spelling, value);
  const std::string wrong = fmt::format("{} takes {}, not '{}'", spelling, option.values, value);
  if (option.is_switch()) return wrong;
  const std::string_view typed = plain_form(first_stranger(value, choices).value_or(value), choices);
  return fmt::format("{}; did you mean '{}'?", wrong, nearest(typed, {choices.begin(), choices.end()}));
}

std::vector<Complaint> read_environment(Options& options) {
  std::vector<Complaint> complaints;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (!text.starts_with(variable_prefix) || equals >= text.size() - 1) continue;
    const std::string name(text.substr(0, equals));
    std::vector<std::string> variables;
    for (const Option& option : table) variables.push_back(option.variable());
    const auto known = std::find(variables.begin(), variables.end(), name);
    if (known == variables.end()) {
      complaints.push_back({name, fmt::format("{} is no option; did you mean {}?", name, nearest(name, variables))});
    } else if (auto wrong = set_option(options, table[known - variables.begin()], name, text.substr(equals + 1))) {
      complaints.push_back({name, *wrong});
    }
  }
  return complaints;
}

}  // namespace cusleuth
