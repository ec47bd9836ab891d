#include "core/rewriter/watch_writer.hpp"

#include <bit>
#include <cstddef>

#include "core/rewriter/watch_routine.hpp"

namespace cusleuth::ptx {
namespace {

std::string state_at(std::size_t offset) { return fmt::format("[{}+{}]", watch_state_name, offset); }
std::string warps_at(std::size_t offset) { return fmt::format("[%cs_warp+{}]", offset); }

// Each thread reads the phase before the barrier, and raises it afterwards. So all get the same, whichever wakes first.
void write_phase_load(Code& code, const std::string& phase) {
  code.add("ld.volatile.shared.u32 %cs_phase, {}", phase);
  code.add("add.u32 %cs_phase, %cs_phase, 1");
}

void write_phase_raise(Code& code, const std::string& guard, const std::string& phase) {
  code.add("{}red.shared.max.u32 {}, %cs_phase", guard, phase);
}

void write_sync(Insertions& probes, const Body& body, const Sync& sync) {
  using enum Sync::Kind;
  const std::string guard = guard_of(body, body.statements[sync.statement]);
  const std::string phase = sync.kind == warp || sync.kind == join ? warps_at(offsetof(WatchState::Warp, phase))
                                                                   : state_at(offsetof(WatchState, phase));
  Code& before = probes.before[sync.position];
  Code& after = probes.after[sync.end];
  if (sync.kind == acquire)
    return before.add("{}st.volatile.shared.u32 {}, 1", guard, state_at(offsetof(WatchState, has_acquired)));
  if (sync.kind == unknown) return before.add("{}red.shared.max.u32 {}, {}", guard, phase, Accessor::most_phase);
  write_phase_load(before, phase);
  if (sync.kind == join) {
    before.add("bar.warp.sync -1");
    return write_phase_raise(before, "", phase);
  }
  if (sync.kind == warp) {
    before.add("mov.b32 %cs_a, {}", sync.lanes);
    before.add("setp.eq.u32 %cs_p, %cs_a, -1");
    before.add("selp.b32 %cs_phase, %cs_phase, {}, %cs_p", Accessor::most_phase);
  } else if (sync.kind == fork) {
    write_phase_raise(before, guard, phase);
    write_phase_load(after, phase);
  }
  write_phase_raise(after, guard, phase);
}

// Leaves the access's generic address in %cs_base.
void write_address(Code& code, const Body& body, const Statement& statement, const MemoryAccess& access) {
  const Operand& operand = statement.operands[access.operand];
  const auto [base, offset] = address_in(operand).value_or(Address{&operand.front()});
  if (base->kind == Term::Kind::reg && body.registers[base->index].bits == 64) {
    code.add("add.s64 %cs_base, {}, {}", base->text, offset);
  } else {
    code.add("mov.u32 %cs_a, {}", base->text);
    code.add("add.s32 %cs_a, %cs_a, {}", static_cast<std::int32_t>(offset));
    code.add("cvt.u64.u32 %cs_base, %cs_a");
  }
  if (access.space == Space::shared) code.add("cvta.shared.u64 %cs_base, %cs_base");
}

// Leaves the bytes that are stored in %cs_root.
void write_stored_value(Code& code, const Body& body, const Operand& element, std::uint32_t bytes) {
  const int reg = register_of(element);
  const std::uint32_t bits = reg != none && body.registers[reg].bits >= 16 ? body.registers[reg].bits : 8 * bytes;
  const std::string value = text_of(element);
  if (bits == 64) {
    code.add("mov.b64 %cs_root, {}", value);
  } else if (bits == 32 || reg == none) {
    code.add("mov.b32 %cs_a, {}", value);
    code.add("cvt.u64.u32 %cs_root, %cs_a");
  } else {
    code.add("cvt.u64.u{} %cs_root, {}", bits, value);
  }
  if (bytes < 8) code.add("and.b64 %cs_root, %cs_root, {}", (std::uint64_t{1} << 8 * bytes) - 1);
}

void write_watch_test(Insertions& probes, const Function& function, const Shadows& shadows, const WatchTest& test) {
  const Statement& statement = function.body.statements[test.statement];
  const std::uint32_t record = function.first_group + test.record;
  if (record + watch_records > 1 << Accessor::probe_bits) return;
  const std::uint32_t bytes = test.access.element_bytes;
  const bool writes = test.access.act == Site::Act::writes;
  const std::vector<Operand> values = writes ? elements_of(statement, 1) : std::vector<Operand>{};
  const std::uint32_t word = std::countr_zero(bytes) | (writes ? watch_writes : 0U) |
                             (test.access.act == Site::Act::updates ? watch_updates : 0U) |
                             (function.watches.are_warps_threads ? watch_is_by_warp : 0U) |
                             record << watch_record_shift;
  Code& code = probes.before[test.statement];
  probes.branches.insert(test.statement);
  const std::string done = fmt::format("$cs_watched{}", test.record);
  code.add("ld.volatile.shared.u32 %cs_a, {}", warps_at(offsetof(WatchState::Warp, budget)));
  code.add("setp.le.s32 %cs_p, %cs_a, 0");
  code.add("@%cs_p bra {}", done);
  for (std::uint32_t lane = 0; lane < test.access.bytes / bytes; ++lane) {
    write_address(code, function.body, statement, test.access);
    code.add("add.s64 %cs_base, %cs_base, {}", lane * bytes);
    if (lane < values.size()) {
      write_stored_value(code, function.body, values[lane], test.watch.site.is_edge ? sizeof(void*) : bytes);
    } else {
      code.add("mov.u64 %cs_root, 0");
    }
    shadows.load_argument(code, "%cs_x", offsetof(TwinArguments, records));
    shadows.load_argument(code, "%cs_y", offsetof(TwinArguments, watch.shadow));
    shadows.load_argument(code, "%cs_z", offsetof(TwinArguments, watch.index_bits));
    code.add("{}call {}, (%cs_base, %cs_root, {}, %cs_warp, %cs_x, %cs_y, %cs_z)", guard_of(function.body, statement),
             watch_routine, word);
  }
  code.label(done);
}

}  // namespace

void write_watch_start(Code& code, const Function& function, const Shadows& shadows) {
  code.add(".reg .b32 %cs_warp, %cs_phase");
  code.add("mov.u32 %cs_warp, %tid.z");
  for (const char axis : {'y', 'x'}) {
    code.add("mov.u32 %cs_a, %ntid.{}", axis);
    code.add("mov.u32 %cs_b, %tid.{}", axis);
    code.add("mad.lo.u32 %cs_warp, %cs_warp, %cs_a, %cs_b");
  }
  code.add("shr.u32 %cs_warp, %cs_warp, 5");
  code.add("mov.u32 %cs_a, {}", watch_state_name);
  code.add("mad.lo.u32 %cs_warp, %cs_warp, {}, %cs_a", sizeof(WatchState::Warp));
  code.add("add.u32 %cs_warp, %cs_warp, {}", offsetof(WatchState, warps));
  if (!function.body.is_kernel()) return;
  shadows.load_argument(code, "%cs_x", offsetof(TwinArguments, watch.budget));
  code.add("cvt.u32.u64 %cs_a, %cs_x");
  code.add("st.shared.u32 {}, %cs_a", warps_at(offsetof(WatchState::Warp, budget)));
  code.add("st.shared.u32 {}, 0", warps_at(offsetof(WatchState::Warp, phase)));
  code.add("st.shared.u32 {}, 0", state_at(offsetof(WatchState, phase)));
  code.add("st.shared.u32 {}, 0", state_at(offsetof(WatchState, has_acquired)));
  code.add("bar.sync 0");
}

// An atomic is compared before it counts as an acquire.
void write_watch_probes(Insertions& probes, const Function& function, const Shadows& shadows) {
  for (const WatchTest& test : function.watches.tests) write_watch_test(probes, function, shadows, test);
  for (const Sync& sync : function.watches.syncs) write_sync(probes, function.body, sync);
}

}  // namespace cusleuth::ptx
