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

// Sets %cs_p if it is not finite, or with "gtu" if it is a NaN.
void write_finite_test(Code& code, const std::string& value, std::uint32_t bytes, const char* how = "geu") {
  const char* magnitude = write_magnitude(code, value, bytes);
  code.add("setp.{}.f{} %cs_p, {}, {}", how, 8 * bytes, magnitude, infinity_of(bytes));
}

void write_entry_test(Insertions& probes, const Body& body, const EntryTest& entry) {
  const std::string guard = guard_of(body, body.statements[entry.statement]);
  if (entry.bytes == 0) return probes.before[entry.statement].add("@{} mov.pred %cs_has_loaded, 1", entry.value);
  Code& code = probes.after[entry.statement];
  const char* magnitude = write_magnitude(code, entry.value, entry.bytes);
  code.add("{}setp.geu.or.f{} %cs_has_loaded, {}, {}, %cs_has_loaded", guard, 8 * entry.bytes, magnitude,
           infinity_of(entry.bytes));
  if (entry.notes == 0) return;
  code.add("setp.gtu.f{} %cs_p, {}, {}", 8 * entry.bytes, magnitude, infinity_of(entry.bytes));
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
               comparison.ends_with("32") ? "0f00000000" : "0d0000000000000000");
    }
  }
  write_statements_guard(code, body, statement);
  code.add("@%cs_p or.b32 %cs_struck, %cs_struck, {}", hazard.bit);
}

// Sets %cs_q if the thread has made the value. %cs_p says that it is a NaN, and %cs_b has the hazards that struck.
void write_verdict(Code& code, const OutletTest& test) {
  code.add("setp.ne.u32 %cs_q, %cs_b, 0");
  if (test.has_choices) code.add("@%cs_has_loaded mov.pred %cs_q, 0");
  if (!test.is_made_by_default) return;
  code.add("not.pred %cs_strays, %cs_has_loaded");
  if (test.may_be_nan) code.add("@%cs_p mov.pred %cs_strays, 0");
  if (test.may_be_infinite) code.add("mov.pred %cs_strays, 0");
  code.add("or.pred %cs_q, %cs_q, %cs_strays");
}

void write_outlet_test(Insertions& probes, const Function& function, const Shadows& shadows, const OutletTest& test) {
  const Statement& statement = function.body.statements[test.statement];
  const std::uint32_t bytes = test.outlet.site.bytes;
  Code& hot = probes.before[test.position];
  write_finite_test(hot, test.value, bytes);
  write_statements_guard(hot, function.body, statement);
  hot.add("@%cs_p bra $cs_nonfinite{}", test.record);
  hot.label(fmt::format("$cs_posted{}", test.record));
  probes.branches.insert(test.position);

  Code& code = probes.cold;
  code.label(fmt::format("$cs_nonfinite{}", test.record));
  write_finite_test(code, test.value, bytes, "gtu");
  code.add("and.b32 %cs_b, %cs_struck, {}", test.hazards);
  write_verdict(code, test);
  const std::uint32_t first = function.first_group + test.record;
  code.add("selp.b32 %cs_group, {}, {}, %cs_q", first + made_here, first + passed_on);
  code.add("and.b32 %cs_b, %cs_struck, {}", test.hazards | NonFinite::scalar_was_nan | NonFinite::may_be_copy);
  code.add("@%cs_p or.b32 %cs_b, %cs_b, {}", NonFinite::is_nan);
  code.add("@%cs_has_loaded or.b32 %cs_b, %cs_b, {}", NonFinite::was_loaded);
  if (test.access) {
    write_address(code, function.body, statement, *test.access);
    code.add("add.s64 %cs_base, %cs_base, {}", test.outlet.site.offset);
  } else {
    code.add("mov.u64 %cs_base, 0");
  }
  shadows.load_argument(code, "%cs_z", offsetof(TwinArguments, records));
  code.add("call {}, (%cs_z, %cs_group, %cs_b, %cs_base)", value_routine);
  code.add("bra $cs_posted{}", test.record);
}

}  // namespace

// Its lanes leave together, since GCC's OpenMP code relies on that.
std::string value_routine_body() {
  Code code;
  code.add(".reg .b32 %callers");
  code.add(".reg .b64 %root");
  code.add("activemask.b32 %callers");
  code.add("cvt.u64.u32 %root, %notes");
  code.text += post_text("%record", "%root");
  code.add("bar.warp.sync %callers");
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
  for (const OutletTest& test : function.values.outlets) write_outlet_test(probes, function, shadows, test);
  for (const EntryTest& entry : function.values.entries) write_entry_test(probes, function.body, entry);
  for (const PlannedHazard& hazard : function.values.hazards) write_hazard_test(probes, function.body, hazard);
}

}  // namespace cusleuth::ptx
