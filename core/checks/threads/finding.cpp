// Puts a race between threads into words, with the clause that mends it.
#include <fmt/format.h>

#include <algorithm>
#include "core/checks/threads/judge.hpp"
#include "core/checks/threads/lost_sums.hpp"
#include "core/checks/twins/explain/arrays.hpp"
#include "core/checks/twins/explain/elements.hpp"
#include "core/checks/wording/fix_code.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/frames.hpp"
#include "core/state/twins/run.hpp"
#include "core/symbols/variables/mentions.hpp"

namespace cusleuth {
namespace {

enum class Cause : std::uint8_t {
  scratch,       // several threads set the element anew
  accumulation,  // several change what is there
  dependence,    // one sets it, and others read it
};

// What the advice goes by.
struct Mistake {
  Cause cause;
  std::string name;  // or a placeholder
  bool is_scalar = false;
  std::string combiner{};
};

// A scratch variable is set before it is updated.
Cause cause_of(const TwinRun& run, const ThreadRace& race) {
  if (!race.has_several_writers || race.other.site->act == ptx::Site::Act::updates) return Cause::dependence;
  const auto is_update = [&](const ptx::Site* site) {
    return !race.shares_line && assignment_at(*site, run.stack).value_or(variables::Assignment{}).is_update;
  };
  // The last step of an inner loop's reduction may have any line.
  const auto read = assignment_at(*race.other.site, run.stack);
  return (read && read->is_reduction) || std::ranges::all_of(race.setters, is_update) ? Cause::accumulation
                                                                                      : Cause::scratch;
}

// The nearest scalar that is set before the line.
std::string scalar_before(const TwinRun& run, const ptx::Site& site) {
  constexpr int most_lines = 3;
  for (int lines = 1; lines <= most_lines; ++lines) {
    const std::optional<variables::Assignment> assignment = assignment_at(site, run.stack, lines);
    if (assignment && !assignment->has_subscripts) return assignment->variable;
  }
  return "";
}

const char* deed_of_thread(const BadAccess& access) {
  constexpr const char* deeds[] = {"reads", "writes", "atomically updates"};
  return deeds[static_cast<int>(access.site->act)];
}

std::string headline_of(const ThreadRace& race, Cause cause, const std::string& threads, const std::string& element) {
  if (cause == Cause::scratch) return fmt::format("{} overwrite each other's {}", threads, element);
  if (cause == Cause::accumulation)
    return fmt::format("{} update {} at once, so some updates are lost", threads, element);
  return fmt::format("{} depend on each other: one {} {}, and another {} it", threads, deed_of_thread(race.write),
                     element, deed_of_thread(race.other));
}

void advise_on_scratch(Finding& finding, const Mistake& mistake) {
  const std::string whole = mistake.name.substr(0, mistake.name.find_first_of("%.-"));
  finding.fix = fmt::format("add private({}) to the innermost parallel loop that has all its uses inside", whole);
  finding.hints.push_back(
      whole != mistake.name
          ? fmt::format("if the loop needs other parts of {}, use a local variable for {}", whole, mistake.name)
          : fmt::format("if {} is a result, two iterations have the same subscripts for it", whole));
}

void advise_on_dependence(Finding& finding, bool is_openmp) {
  finding.fix =
      is_openmp
          ? "run the loop that carries the dependence in order: take it out of the directive, or out of its collapse"
          : "mark the loop that carries the dependence seq, so that its iterations run in order";
  if (!is_openmp) finding.fix_code = {directive_line(finding.stack, "acc loop seq")};
  finding.hints.emplace_back("if each iteration is to read the old values, write the new ones to a second array");
  finding.hints.emplace_back(
      "if the two lines are in different loops of one region, give each loop a region of its own");
}

void advise_on_accumulation(Finding& finding, const Mistake& mistake, bool is_openmp) {
  if (mistake.is_scalar) {
    const bool is_known = !mistake.combiner.empty();
    finding.fix = fmt::format("add reduction({}:{}) to each parallel loop around this line that shares it{}",
                              is_known ? mistake.combiner : "OPERATOR", mistake.name,
                              is_known ? "" : ", with max, min or whichever applies");
  } else {
    finding.fix = "put an atomic directive before the statement";
    finding.fix_code = {directive_line(finding.stack, is_openmp ? "omp atomic update" : "acc atomic update")};
  }
  finding.hints.emplace_back(
      "if the loop also uses the running value, it needs an atomic capture, or must run in order");
}

void advise_on_loop(Finding& finding, const TwinRun& run, const ThreadRace& race, const Mistake& mistake) {
  const bool is_openmp = run.construct != nullptr && run.construct->library == Library::openmp;
  if (race.other.site->act == ptx::Site::Act::updates) {
    finding.fix = fmt::format("set {} before the region, or in a region of its own", mistake.name);
  } else if (mistake.cause == Cause::scratch) {
    advise_on_scratch(finding, mistake);
  } else {
    mistake.cause == Cause::dependence ? advise_on_dependence(finding, is_openmp)
                                       : advise_on_accumulation(finding, mistake, is_openmp);
  }
}

void advise_on_kernel(Finding& finding, const ThreadRace& race, const Mistake& mistake) {
  const bool is_fortran = user_stack(finding.stack).language() == Language::fortran;
  const char* barrier = is_fortran ? "call syncthreads()" : "__syncthreads()";
  const bool is_one_block = race.write.block == race.other.block;
  if (mistake.cause == Cause::accumulation) {
    const std::string routine =
        mistake.combiner == "max" ? "atomicMax" : (mistake.combiner == "min" ? "atomicMin" : "atomicAdd");
    finding.fix =
        fmt::format("update {} with an atomic function, such as {}, or by a reduction", mistake.name, routine);
  } else if (mistake.cause == Cause::scratch) {
    finding.fix = fmt::format("give each thread a private {}: a local variable, or elements of its own", mistake.name);
    if (is_one_block)
      finding.hints.push_back(fmt::format("if the threads are to take turns, put {} between them", barrier));
  } else if (race.write.source->source == ptx::Root::Source::shared) {
    finding.fix = fmt::format("put {} between the two accesses", barrier);
  } else {
    const bool is_plain =
        race.write.site->act == ptx::Site::Act::writes && race.other.site->act == ptx::Site::Act::reads;
    finding.fix = fmt::format("{}make the two accesses in separate launches",
                              is_plain ? "write the new values to a second array, or " : "");
    if (is_one_block)
      finding.hints.push_back(fmt::format("{} between them is enough if only threads of one block meet", barrier));
  }
}

}  // namespace

Finding thread_race_finding(const TwinRun& run, const ThreadRace& race) {
  auto [finding, actor, array, element, has_name, is_scalar] = finding_at_element(Rule::kernel_race, run, race.write);
  const bool is_users = is_in_users_array(race.write);
  const std::string index =
      is_users || race.is_real
          ? ""
          : assignment_at(*race.write.site, run.stack).value_or(variables::Assignment{}).loop_index;
  if ((race.shares_line && !is_users) || !index.empty()) {
    element = index.empty() ? scalar_before(run, *race.write.site) : index;
    is_scalar = true;
    has_name = !element.empty();
    array = has_name ? element : "the device's stack";
  }
  Mistake mistake{index.empty() ? cause_of(run, race) : Cause::scratch, has_name ? array : "NAME", is_scalar,
                  race.combiner};
  for (const ptx::Site* site : {race.write.site, race.other.site}) {
    if (mistake.combiner.empty())
      mistake.combiner = assignment_at(*site, run.stack).value_or(variables::Assignment{}).combiner;
  }
  const bool is_loop = is_from_directive(*run.kernel);
  if (element.empty() || element == array) element = has_name ? array : "value in " + array;
  finding.variant = array;
  finding.message = headline_of(race, mistake.cause, (is_loop ? "iterations of " : "threads of ") + actor, element);
  finding.details.push_back(fmt::format("{} {} it here", thread_of(race.write), deed_of_thread(race.write)));
  finding.sites.insert(finding.sites.begin(), {fmt::format("with no barrier between, {} {} it", thread_of(race.other),
                                                           deed_of_thread(race.other)),
                                               stack_of(*race.other.site, run.stack)});
  if (is_users) add_history(finding, race.write.violation.place);
  if (!has_name)
    finding.hints.emplace_back("NAME stands for the variable that is assigned on this line, or just before it");
  is_loop ? advise_on_loop(finding, run, race, mistake) : advise_on_kernel(finding, race, mistake);
  return finding;
}

std::optional<Finding> lost_sum_finding(const TwinRun& run) {
  const Frame* directive = user_stack(run.users_stack).site_frame();
  variables::Mentions mentions;
  const variables::Mentions::Lines* lines = directive != nullptr ? mentions.source_of(*directive) : nullptr;
  const auto sum =
      lines != nullptr ? lost_sum_in(*lines, directive->line, directive->language == Language::fortran) : std::nullopt;
  if (!sum) return std::nullopt;
  const auto stack_at = [&](int line) {
    return stack_of({.frames = {{run.kernel->symbol, directive->file, line}}}, run.stack);
  };
  const std::string& name = sum->update.variable;
  Finding finding = finding_at(Rule::kernel_race, run.function->name, stack_at(sum->line));
  finding.kernel = run.kernel->name();
  finding.variant = name;
  finding.variables = {{"the variable", name, "", "", 0, ""}};
  finding.message = fmt::format("iterations of a loop update {} with no reduction, so the updates are lost", name);
  finding.details.emplace_back("each thread has a copy of its own, which nothing adds to the others");
  finding.sites.push_back({"the loop is", stack_at(sum->loop_line)});
  finding.fix = fmt::format("add reduction({}:{}) to that loop's directive", sum->update.combiner, name);
  return finding;
}

}  // namespace cusleuth
