#include "core/rewriter/value_writer.hpp"

#include <cstddef>

namespace cusleuth::ptx {
namespace {

// Gives a register with the value's magnitude. An integer register cannot be a real's operand.
const char* write_magnitude(Code& code, const std::string& value, std::uint32_t bytes) {
  const char* magnitude = bytes == 4 ? "%cs_single" : "%cs_double";
  code.add("mov.b{} {}, {}", 8 * bytes, magnitude, value);
  code.add("abs.f{0} {1}, {1}", 8 * bytes, magnitude);
  return magnitude;
}

const char* infinity_of(std::uint32_t bytes) { return bytes == 4 ? "0f7F800000" : "0d7FF0000000000000"; }

const char* zero_of(std::uint32_t bytes) { return bytes == 4 ? "0f00000000" : "0d0000000000000000"; }

// Sets %cs_p if it is not finite.
void write_finite_test(Code& code, const std::string& value, std::uint32_t bytes) {
  const char* magnitude = write_magnitude(code, value, bytes);
  code.add("setp.geu.f{} %cs_p, {}, {}", 8 * bytes, magnitude, infinity_of(bytes));
}

void write_entry_test(Code& code, const EntryTest& entry, const std::string& value, const std::string& guard) {
  const char* magnitude = write_magnitude(code, value, entry.bytes);
  if (entry.notes == 0) {
    return code.add("{}setp.geu.or.f{} %cs_has_loaded, {}, {}, %cs_has_loaded", guard, 8 * entry.bytes, magnitude,
                    infinity_of(entry.bytes));
  }
  code.add("setp.geu.f{} %cs_p, {}, {}", 8 * entry.bytes, magnitude, infinity_of(entry.bytes));
  code.add("{}or.pred %cs_has_loaded, %cs_has_loaded, %cs_p", guard);
  code.add("@%cs_p or.b32 %cs_struck, %cs_struck, {}", entry.notes);
}

// Clears %cs_p unless the statement runs.
void write_statements_guard(Code& code, const Body& body, const Statement& statement) {
  if (statement.guard == none) return;
  code.add("@{}{} mov.pred %cs_p, 0", statement.is_guard_negated ? "" : "!", body.registers[statement.guard].name);
}

void write_hazard_test(Insertions& probes, const Body& body, const PlannedHazard& hazard) {
  const Statement& statement = body.statements[hazard.statement];
  const bool is_routine = hazard.test.kind == Hazard::Kind::routine;
  Code& code = (is_routine ? probes.after : probes.before)[hazard.statement];
  if (is_routine) {
    write_finite_test(code, text_of(elements_of(statement, 0).front()), hazard.result_bytes);
  } else {
    code.add("mov.pred %cs_p, 1");
  }
  for (const auto& [comparison, operand] : hazard.test.conditions) {
    const std::size_t dot = comparison.find('.');
    if (comparison.empty()) {
      code.add("and.pred %cs_p, %cs_p, {}", operand);
    } else {
      code.add("setp.{}.and{} %cs_p, {}, {}, %cs_p", comparison.substr(0, dot), comparison.substr(dot), operand,
               zero_of(comparison.ends_with("32") ? 4 : 8));
    }
  }
  write_statements_guard(code, body, statement);
  code.add("@%cs_p or.b32 %cs_struck, %cs_struck, {}", hazard.bit);
}

// Sets %cs_b to the value's NonFinite, and %cs_p if it is a NaN.
void write_notes(Code& code, const OutletTest& test, const std::string& value) {
  const std::uint32_t bytes = test.outlet.site.bytes;
  code.add("and.b32 %cs_b, %cs_struck, {}", test.hazards | NonFinite::scalar_was_loaded | NonFinite::may_be_copy);
  for (const auto& [how, note] :
       {std::pair("gt", NonFinite::is_positive), {"lt", NonFinite::is_negative}, {"nan", NonFinite::is_nan}}) {
    code.add("setp.{}.f{} %cs_p, {}, {}", how, 8 * bytes, value, zero_of(bytes));
    code.add("@%cs_p or.b32 %cs_b, %cs_b, {}", note);
  }
  code.add("@%cs_has_loaded or.b32 %cs_b, %cs_b, {}", NonFinite::was_loaded);
}

// Sets %cs_q if those notes say that the thread has made it.
void write_verdict(Code& code, const OutletTest& test) {
  const auto add_condition = [&](const char* how, std::uint32_t notes) {
    code.add("and.b32 %cs_a, %cs_b, {}", notes);
    code.add("setp.{}.u32 %cs_q, %cs_a, 0, %cs_q", how);
  };
  code.add("mov.pred %cs_q, 0");
  add_condition("ne.or", test.hazards);
  if (test.has_choices) add_condition("eq.and", NonFinite::was_loaded);
  if (test.is_made_by_default)
    add_condition("eq.or", NonFinite::was_loaded | (test.may_be_nan ? NonFinite::is_nan : 0));
  add_condition("eq.and", test.outlet.infinite_markers);
}

std::string kept_value(const OutletTest& test) { return fmt::format("%cs_value{}", test.record); }
std::string kept_address(const OutletTest& test) { return fmt::format("%cs_address{}", test.record); }

void write_keeping(Code& code, const Body& body, const OutletTest& test) {
  const Statement& statement = body.statements[test.statement];
  const std::uint32_t bits = 8 * test.outlet.site.bytes;
  code.add("mov.b{} {}, {}", bits, kept_value(test), test.value);
  if (statement.guard != none) {
    code.add("@{}{} mov.b{} {}, 0", statement.is_guard_negated ? "" : "!", body.registers[statement.guard].name, bits,
             kept_value(test));
  }
  code.add("mov.u64 {}, {}", kept_address(test), test.base.empty() ? "0" : test.base);
}

void write_post(Code& code, const Function& function, const Shadows& shadows, const OutletTest& test) {
  const std::uint32_t bytes = test.outlet.site.bytes;
  write_finite_test(code, kept_value(test), bytes);
  code.add("@!%cs_p bra $cs_finite{}", test.record);
  write_notes(code, test, kept_value(test));
  write_verdict(code, test);
  const std::uint32_t first = function.first_group + test.record;
  code.add("selp.b32 %cs_group, {}, {}, %cs_p", first + nan_passed_on, first + infinity_passed_on);
  code.add("@%cs_q mov.u32 %cs_group, {}", first + made_here);
  code.add("add.s64 %cs_base, {}, {}", kept_address(test), test.outlet.site.offset);
  shadows.load_argument(code, "%cs_z", offsetof(TwinArguments, records));
  code.add("call {}, (%cs_z, %cs_group, %cs_b, %cs_base)", value_routine);
  code.label(fmt::format("$cs_finite{}", test.record));
}

// The lanes go to the cold path together, as at a check.
void write_outlet_tests(Insertions& probes, const Function& function, const Shadows& shadows, int at,
                        const Code& waiting_entries, const std::vector<const OutletTest*>& tests) {
  Code& hot = probes.before[at];
  hot.add("mov.pred %cs_p, 0");
  probes.cold.label(fmt::format("$cs_nonfinite{}", at));
  probes.cold.text += waiting_entries.text;
  for (const OutletTest* test : tests) {
    const std::uint32_t bytes = test->outlet.site.bytes;
    const char* magnitude = write_magnitude(hot, kept_value(*test), bytes);
    hot.add("setp.geu.or.f{} %cs_p, {}, {}, %cs_p", 8 * bytes, magnitude, infinity_of(bytes));
    write_post(probes.cold, function, shadows, *test);
  }
  hot.add("activemask.b32 %cs_lanes");
  hot.add("vote.sync.any.pred %cs_p, %cs_p, %cs_lanes");
  hot.add("@%cs_p bra $cs_nonfinite{}", at);
  hot.label(fmt::format("$cs_tested{}", at));
  probes.cold.add("bar.warp.sync %cs_lanes");
  probes.cold.add("bra $cs_tested{}", at);
  probes.branches.insert(at);
}

}  // namespace

std::string value_routine_body() {
  Code code;
  code.add(".reg .b64 %root");
  code.add("cvt.u64.u32 %root, %notes");
  code.text += post_text("%record", "%root");
  return code.text;
}

void write_values_start(Code& code, const Function& function) {
  if (function.values.outlets.empty()) return;
  code.add(".reg .pred %cs_has_loaded");
  code.add(".reg .b32 %cs_struck, %cs_single");
  code.add(".reg .b64 %cs_double");
  code.add("mov.pred %cs_has_loaded, 0");
  code.add("mov.u32 %cs_struck, 0");
}

void write_value_probes(Insertions& probes, const Function& function, const Shadows& shadows) {
  std::map<int, std::vector<const OutletTest*>> tests;
  for (const OutletTest& test : function.values.outlets) {
    probes.declarations += register_declaration(kept_value(test), 8 * test.outlet.site.bytes) +
                           register_declaration(kept_address(test), 64);
    write_keeping(probes.before[test.position], function.body, test);
    tests[test.tested_at].push_back(&test);
  }
  std::map<int, Code> waiting_entries;
  for (const EntryTest& entry : function.values.entries) {
    if (entry.bytes == 0) continue;
    Code& code = probes.after[entry.statement];
    if (entry.tested_at == none) {
      write_entry_test(code, entry, entry.value, guard_of(function.body, function.body.statements[entry.statement]));
    } else {
      const std::string kept = fmt::format("%cs_entry{}", &entry - function.values.entries.data());
      code.add("mov.b{} {}, {}", 8 * entry.bytes, kept, entry.value);
      probes.declarations += register_declaration(kept, 8 * entry.bytes);
      write_entry_test(waiting_entries[entry.tested_at], entry, kept, "");
    }
  }
  for (const auto& [at, together] : tests)
    write_outlet_tests(probes, function, shadows, at, waiting_entries[at], together);
  for (const EntryTest& entry : function.values.entries) {
    if (entry.bytes == 0) probes.before[entry.statement].add("@{} mov.pred %cs_has_loaded, 1", entry.value);
  }
  for (const PlannedHazard& hazard : function.values.hazards) write_hazard_test(probes, function.body, hazard);
}

}  // namespace cusleuth::ptx
