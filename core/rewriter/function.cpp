#include "core/rewriter/function.hpp"

#include <cstddef>
#include <utility>

#include "core/base/text.hpp"
#include "core/rewriter/check_writer.hpp"
#include "core/rewriter/fusion.hpp"
#include "core/rewriter/instructions.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/value_writer.hpp"
#include "core/rewriter/watch_writer.hpp"

namespace cusleuth::ptx {
namespace {

void write_progress(Code& code) {
  code.add("ld.param.u64 %cs_x, [{}+{}]", arguments_name, offsetof(TwinArguments, progress));
  code.add("setp.eq.u64 %cs_p, %cs_x, 0");
  code.add("@%cs_p bra $cs_started");
  code.add("mov.u32 %cs_a, 0");
  for (const char* index : {"tid.x", "tid.y", "tid.z", "ctaid.x", "ctaid.y", "ctaid.z"}) {
    code.add("mov.u32 %cs_b, %{}", index);
    code.add("or.b32 %cs_a, %cs_a, %cs_b");
  }
  code.add("setp.eq.u32 %cs_p, %cs_a, 0");
  code.add("ld.param.u32 %cs_a, [{}+{}]", arguments_name, offsetof(TwinArguments, finished));
  code.add("@%cs_p st.volatile.global.u32 [%cs_x], %cs_a");
  code.label("$cs_started");
}

// From the start of the first shared variable to the end of the last. With none, any address will do.
void write_shared_bounds(Code& code, const KernelDuties& duties) {
  constexpr int any_size = (1 << 23) - 1;
  const bool has_variables = !duties.shared_variables.empty();
  code.add("mov.u32 %cs_shared_start, {}", has_variables ? UINT32_MAX : 0);
  code.add("mov.u32 %cs_c, {}", has_variables ? 0 : any_size);
  for (const auto& [name, bytes] : duties.shared_variables) {
    code.add("mov.u32 %cs_a, {}", name);
    code.add("min.u32 %cs_shared_start, %cs_shared_start, %cs_a");
    code.add("mov.u32 %cs_b, {}", shared_size(bytes));
    code.add("add.u32 %cs_a, %cs_a, %cs_b");
    code.add("max.u32 %cs_c, %cs_c, %cs_a");
  }
  code.add("sub.u32 %cs_shared_bytes, %cs_c, %cs_shared_start");
}

// Each thread stores the same values, so none has to wait for another.
void write_routine_arguments(Code& code, const Surroundings& surroundings, const Shadows& shadows,
                             const KernelDuties& duties) {
  std::size_t end = surroundings.checks_words ? offsetof(RoutineArguments, watch) : offsetof(RoutineArguments, exact);
  if (surroundings.watches_threads) end = offsetof(RoutineArguments, shared_start);
  for (std::size_t offset = 0; offset < end; offset += sizeof(std::uint64_t)) {
    shadows.load_argument(code, "%cs_x", offset);
    code.add("st.shared.u64 [{}+{}], %cs_x", routine_arguments_name, offset);
  }
  if (!duties.needs_shared_bounds) return;
  code.add("st.shared.u32 [{}+{}], %cs_shared_start", routine_arguments_name, offsetof(RoutineArguments, shared_start));
  code.add("st.shared.u32 [{}+{}], %cs_shared_bytes", routine_arguments_name, offsetof(RoutineArguments, shared_bytes));
}

void write_entry(Code& code, const Surroundings& surroundings, const Function& function, const Shadows& shadows,
                 const KernelDuties& duties) {
  if (!function.body.is_kernel() && !function.has_checks()) return;
  write_checks_start(code, function, shadows);
  write_values_start(code, function);
  if (surroundings.watches_threads) write_watch_start(code, function, shadows);
  if (function.body.is_kernel()) {
    write_progress(code);
    if (duties.needs_shared_bounds) write_shared_bounds(code, duties);
    if (duties.has_checked_routines) write_routine_arguments(code, surroundings, shadows, duties);
  } else if (function.plan.holders.contains({Holder::Kind::block})) {
    code.add("ld.shared.u32 %cs_shared_start, [{}+{}]", routine_arguments_name,
             offsetof(RoutineArguments, shared_start));
    code.add("ld.shared.u32 %cs_shared_bytes, [{}+{}]", routine_arguments_name,
             offsetof(RoutineArguments, shared_bytes));
  }
}

}  // namespace

std::string checked_text(const Surroundings& surroundings, const Function& function, const KernelDuties& duties) {
  const Body& body = function.body;
  Shadows shadows(surroundings, function);
  Insertions probes;
  write_value_probes(probes, function, shadows);
  write_watch_probes(probes, function, shadows);
  for (const Check& check : function.plan.checks) probes.branches.insert(check.position);
  const Fusions fusions = keep_fusions(body, probes.branches);
  Code hot{"{\n" + body.declarations + fusions.declarations + probes.declarations};
  Code& cold = probes.cold;
  write_entry(hot, surroundings, function, shadows, duties);
  auto check = function.plan.checks.begin();
  auto flow = function.provenance.flows.begin();
  for (int at = 0; std::cmp_less(at, body.statements.size()); ++at) {
    const Statement& statement = body.statements[at];
    if (check != function.plan.checks.end() && check->position == at) {
      write_check(hot, cold, surroundings, function, shadows, *check++);
    }
    if (const auto code = probes.before.find(at); code != probes.before.end()) hot.text += code->second.text;
    if (statement.kind == Statement::Kind::label || is_among(verb_of(statement), {"bra", "brx"})) shadows.fill_all(hot);
    const auto first_flow = flow;
    for (; flow != function.provenance.flows.end() && flow->statement == at; ++flow) shadows.write_before(hot, *flow);
    if (const auto changed = fusions.statements.find(at); changed != fusions.statements.end()) {
      hot.text += changed->second;
    } else if (!is_among(verb_of(statement), {edge_read, edge_written, trap_follows})) {
      hot.text += text_of(body, statement);
    }
    for (auto each = first_flow; each != flow; ++each) shadows.write_after(hot, *each);
    if (const auto code = probes.after.find(at); code != probes.after.end()) hot.text += code->second.text;
  }
  if (!cold.text.empty()) {
    hot.add("bra $cs_end");
    hot.text += cold.text;
    hot.label("$cs_end");
  }
  return hot.text + "}\n";
}

}  // namespace cusleuth::ptx
