// Puts a race between threads into words, with the clause that mends it.
#include <fmt/format.h>

#include "core/checks/threads/judge.hpp"
#include "core/checks/twins/explain/arrays.hpp"
#include "core/checks/twins/explain/elements.hpp"
#include "core/checks/wording/fix_code.hpp"
#include "core/checks/wording/words.hpp"
#include "core/report/frames.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {
namespace {

using Cause = ThreadRace::Cause;

// What the advice goes by.
struct RacyVariable {
  std::string name;  // or a placeholder
  bool is_scalar = false;
  bool is_component = false;  // no clause can name one
};

const char* deed_of_thread(const BadAccess& access) {
  constexpr const char* deeds[] = {"reads it", "writes it", "updates it atomically"};
  return deeds[static_cast<int>(access.site->act)];
}

std::string headline_of(const ThreadRace& race, const std::string& threads, const std::string& element) {
  if (race.cause == Cause::scratch) return fmt::format("{} overwrite each other's {}", threads, element);
  if (race.cause == Cause::accumulation)
    return fmt::format("{} update {} at once, so some updates are lost", threads, element);
  return fmt::format("{} depend on each other: one writes {}, and another {}", threads, element,
                     deed_of_thread(race.other));
}

void advise_on_loop(Finding& finding, const TwinRun& run, const ThreadRace& race, const RacyVariable& variable) {
  const bool is_openmp = run.construct != nullptr && run.construct->library == Library::openmp;
  const std::string model = is_openmp ? "omp" : "acc";
  if (race.cause == Cause::scratch) {
    finding.fix =
        variable.is_component
            ? fmt::format("use a local variable in place of {}, and name it in a private clause", variable.name)
            : fmt::format("add private({}) to the directive of the innermost parallel loop around this line",
                          variable.name);
    finding.hints.push_back(
        fmt::format("if {} is a result and no scratch variable, its subscripts lack the loop's index", variable.name));
  } else if (race.cause == Cause::dependence) {
    finding.fix =
        is_openmp
            ? "run the loop that carries the dependence in order: take it out of the directive, or out of its collapse"
            : "mark the loop that carries the dependence seq, so that its iterations run in order";
    if (!is_openmp) finding.fix_code = {directive_line(finding.stack, "acc loop seq")};
    finding.hints.emplace_back("if each iteration is to read the old values, write the new ones to a second array");
    finding.hints.emplace_back(
        "if the two lines are in different loops of one region, give each loop a region of its own");
  } else if (variable.is_scalar && !variable.is_component) {
    const bool is_known = !race.combiner.empty();
    finding.fix = fmt::format("add reduction({}:{}) to the directive of each parallel loop around this line{}",
                              is_known ? race.combiner : "OPERATOR", variable.name,
                              is_known ? "" : ", with max, min or whichever applies");
  } else {
    finding.fix = "put an atomic directive before the statement";
    finding.fix_code = {directive_line(finding.stack, model + " atomic update")};
    finding.hints.emplace_back("a reduction into a scalar is quicker, where all iterations update one element");
  }
}

void advise_on_kernel(Finding& finding, const ThreadRace& race, const RacyVariable& variable) {
  const bool is_fortran = user_stack(finding.stack).language() == Language::fortran;
  const char* barrier = is_fortran ? "call syncthreads()" : "__syncthreads()";
  const bool is_one_block = race.write.block == race.other.block;
  if (race.cause == Cause::accumulation) {
    const std::string routine =
        race.combiner == "max" ? "atomicMax" : (race.combiner == "min" ? "atomicMin" : "atomicAdd");
    finding.fix =
        fmt::format("update {} with an atomic function, such as {}, or by a reduction", variable.name, routine);
  } else if (race.cause == Cause::scratch) {
    finding.fix = fmt::format("give each thread a private {}: a local variable, or elements of its own", variable.name);
    if (is_one_block)
      finding.hints.push_back(fmt::format("if the threads are to take turns, put {} between them", barrier));
  } else if (race.write.source->source == ptx::Root::Source::shared) {
    finding.fix = fmt::format("put {} between the two accesses", barrier);
  } else {
    finding.fix = "write the new values to a second array, or make the two accesses in separate launches";
    if (is_one_block)
      finding.hints.push_back(fmt::format("{} between them is enough if only threads of one block meet", barrier));
  }
}

}  // namespace

Finding thread_race_finding(const TwinRun& run, const ThreadRace& race) {
  auto [finding, actor, array, element, has_name] = finding_at_element(Rule::kernel_race, run, race.write);
  const bool is_loop = is_from_directive(*run.kernel);
  finding.variant = array;
  finding.message = headline_of(race, (is_loop ? "iterations of " : "threads of ") + actor,
                                !element.empty() ? element : (has_name ? array : "value in " + array));
  finding.details.push_back(thread_of(race.write) + " writes it here");
  const std::string other = fmt::format("{} {}", thread_of(race.other), deed_of_thread(race.other));
  finding.sites.insert(finding.sites.begin(),
                       {"with no barrier between, " + other, stack_of(*race.other.site, run.stack)});
  if (is_in_users_array(race.write)) add_history(finding, race.write.violation.place);
  const RacyVariable variable{has_name ? array : "NAME", element == array || !is_in_users_array(race.write),
                              has_name && array.find_first_of("%.>") != std::string::npos};
  if (!has_name) finding.hints.emplace_back("NAME stands for the variable that the line assigns to");
  is_loop ? advise_on_loop(finding, run, race, variable) : advise_on_kernel(finding, race, variable);
  return finding;
}

}  // namespace cusleuth
