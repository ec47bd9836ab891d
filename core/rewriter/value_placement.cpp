#include "core/rewriter/value_placement.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

// No test may wait beyond these statements. A load that may read what was stored would make it look like a value taken
// in.
std::set<int> stops_of(const Probed& function, const Plan& plan, const ValuePlan& values) {
  std::set<int> stops{function.statement_count()};
  for (const Check& check : plan.checks) stops.insert(check.position);
  for (const EntryTest& entry : values.entries) {
    if (!has_suffix(function.body.statements[entry.statement], "nc")) stops.insert(entry.statement);
  }
  for (int at = 0; at < function.statement_count(); ++at) {
    const Statement& statement = function.body.statements[at];
    if (ends_segment(statement) || prepares_call(statement) || is_among(verb_of(statement), {"bar", "barrier", "shfl"}))
      stops.insert(at);
  }
  return stops;
}

void place_outlets(const Probed& function, const std::set<int>& stops, ValuePlan& values) {
  constexpr int most_waiting = 8;
  int waiting = 0;
  int last_stop = none;
  for (OutletTest& test : values.outlets) {
    const Statement& statement = function.body.statements[test.statement];
    const int stop = *stops.upper_bound(test.position);
    waiting = std::exchange(last_stop, stop) == stop ? waiting + 1 : 1;
    const bool may_wait = verb_of(statement) == "st" && !prepares_call(statement) && stop < function.statement_count();
    test.tested_at = may_wait && waiting <= most_waiting ? stop : test.position;
  }
}

// Whether the value, if it is not finite, makes that of an outlet so which is tested at `end`.
bool surely_reaches(const Probed& function, const std::vector<RealStep>& steps, const EntryTest& entry,
                    const std::multimap<int, const OutletTest*>& outlets, int end) {
  std::set<std::string> spoilt{entry.value};
  for (int at = entry.statement + 1; at <= end; ++at) {
    const Statement& statement = function.body.statements[at];
    for (auto [each, last] = outlets.equal_range(at); each != last && statement.guard == none; ++each) {
      if (each->second->tested_at == end && spoilt.contains(each->second->value)) return true;
    }
    if (ends_segment(statement)) return false;
    const bool spreads =
        statement.guard == none && steps[at].kind != RealStep::Kind::bits && !has_suffix(statement, "sat") &&
        is_among(verb_of(statement), {"add", "sub", "mul", "fma", "neg", "abs", "mov"}) &&
        std::ranges::any_of(steps[at].inputs, [&](const Operand& input) { return spoilt.contains(text_of(input)); });
    for (const int reg : registers_written(statement)) spoilt.erase(function.body.registers[reg].name);
    if (spreads && register_at(statement, 0) != none) spoilt.insert(text_of(statement.operands[0]));
  }
  return false;
}

// Each that waits keeps a register.
void place_entries(const Probed& function, const std::vector<RealStep>& steps, ValuePlan& values) {
  constexpr std::uint32_t most_bytes = 96;
  constexpr int farthest = 256;
  std::multimap<int, const OutletTest*> outlets;
  std::map<int, std::uint32_t> waiting_bytes;
  for (const OutletTest& test : values.outlets) {
    outlets.emplace(test.position, &test);
    waiting_bytes[test.tested_at] = 0;
  }
  for (EntryTest& entry : values.entries) {
    const auto next = waiting_bytes.upper_bound(entry.statement);
    if (entry.bytes == 0 || function.body.statements[entry.statement].guard != none || next == waiting_bytes.end() ||
        next->first - entry.statement > farthest || next->second + entry.bytes > most_bytes ||
        !surely_reaches(function, steps, entry, outlets, next->first)) {
      continue;
    }
    next->second += entry.bytes;
    entry.tested_at = next->first;
  }
}

}  // namespace

void place_tests(const Probed& function, const std::vector<RealStep>& steps, const Plan& plan, ValuePlan& values) {
  place_outlets(function, stops_of(function, plan, values), values);
  place_entries(function, steps, values);
}

}  // namespace cusleuth::ptx
