#include "core/rewriter/watch_routine.hpp"

#include <cstddef>

#include "core/rewriter/layout.hpp"
#include "core/rewriter/probes.hpp"

namespace cusleuth::ptx {
namespace {

constexpr std::uint64_t wide_hash_factor = 0x9e3779b97f4a7c15;
constexpr int kept_thread_bits = 64 - Accessor::thread_shift;

void write_budget(Code& code) {
  const std::size_t budget = offsetof(WatchState::Warp, budget);
  code.add("ld.volatile.shared.u32 %a, [{}+{}]", watch_state_name, offsetof(WatchState, has_acquired));
  code.add("setp.ne.u32 %p, %a, 0");
  code.add("@%p st.volatile.shared.u32 [%warp+{}], 0", budget);
  code.add("isspacep.local %q, %address");
  code.add("or.pred %p, %p, %q");
  code.add("@%p bra $return");
  code.add("ld.volatile.shared.u32 %a, [%warp+{}]", budget);
  code.add("sub.s32 %a, %a, 1");
  code.add("st.volatile.shared.u32 [%warp+{}], %a", budget);
  code.add("setp.eq.s32 %p, %a, 0");
  code.add("@%p ld.volatile.global.u64 %x, [%records+{}]", offsetof(RecordsHeader, posts));
  code.add("@%p st.volatile.global.u32 [%x+{}], 1", offsetof(PostsHeader, is_cut_short));
}

// Sets %entry and %tag. Each block's shared memory gets addresses of its own. Elements that lie side by side get
// entries that do, so those of one array never take each other's.
void write_entry_lookup(Code& code) {
  constexpr int shared_bits = 18;
  code.add("mov.u64 %y, %address");
  code.add("isspacep.shared %p, %address");
  code.add("@!%p bra $placed");
  code.add("cvta.to.shared.u64 %y, %address");
  code.add("and.b64 %y, %y, {}", (1 << shared_bits) - 1);
  code.add("shr.u64 %x, %thread, 10");
  code.add("mad.lo.u64 %y, %x, {}, %y", (1 << shared_bits) + (1 << 14));
  code.add("or.b64 %y, %y, {:#x}", std::uint64_t{1} << 60);
  code.label("$placed");
  code.add("and.b32 %a, %code, 3");
  code.add("shr.u64 %y, %y, %a");
  code.add("mov.b64 {{%b, %c}}, %keys");
  code.add("shr.u64 %x, %y, %b");
  code.add("mad.lo.u32 %c, %c, 4, %a");
  code.add("cvt.u64.u32 %entry, %c");
  code.add("mad.lo.u64 %x, %x, {:#x}, %entry", wide_hash_factor);
  for (int round = 0; round < 2; ++round) {
    code.add("shr.u64 %entry, %x, 31");
    code.add("xor.b64 %x, %x, %entry");
    code.add("mul.lo.u64 %x, %x, {:#x}", wide_hash_factor);
  }
  code.add("mov.b64 {{%a, %tag}}, %x");
  code.add("shr.u32 %a, %a, 6");
  code.add("cvt.u32.u64 %c, %y");
  code.add("add.u32 %a, %a, %c");
  code.add("shl.b32 %c, 1, %b");
  code.add("sub.u32 %c, %c, 1");
  code.add("and.b32 %a, %a, %c");
  code.add("mad.wide.u32 %entry, %a, {}, %shadow", sizeof(ShadowEntry));
}

// Sets %key and %by, which are this access's ShadowRecord.
void write_own_record(Code& code) {
  code.add("cvt.u32.u64 %me, %thread");
  code.add("and.b32 %me, %me, {}", (1U << kept_thread_bits) - 1);
  code.add("and.b32 %a, %code, {}", +watch_is_by_warp);
  code.add("setp.ne.u32 %p, %a, 0");
  code.add("@%p and.b32 %me, %me, -32");
  code.add("ld.volatile.shared.u32 %block_phase, [{}+{}]", watch_state_name, offsetof(WatchState, phase));
  code.add("ld.volatile.shared.u32 %warp_phase, [%warp+{}]", offsetof(WatchState::Warp, phase));
  code.add("min.u32 %block_phase, %block_phase, {}", Accessor::most_phase);
  code.add("min.u32 %warp_phase, %warp_phase, {}", Accessor::most_phase);
  code.add("mad.lo.u32 %a, %block_phase, {}, %warp_phase", 1 << Accessor::phase_bits);
  code.add("cvt.u64.u32 %by, %a");
  code.add("shr.u32 %record, %code, {}", watch_record_shift);
  code.add("mad.wide.u32 %by, %record, {}, %by", 1 << Accessor::probe_shift);
  code.add("cvt.u64.u32 %x, %me");
  code.add("shl.b64 %x, %x, {}", Accessor::thread_shift);
  code.add("or.b64 %by, %by, %x");
  code.add("shr.u64 %x, %value, 32");
  code.add("xor.b64 %x, %x, %value");
  code.add("mul.lo.u64 %x, %x, {:#x}", wide_hash_factor);
  code.add("mov.b64 {{%a, %b}}, %x");
  code.add("and.b32 %b, %b, 0xffff0000");
  code.add("mul.lo.u32 %a, %me, {:#x}", hash_factor);
  code.add("shr.u32 %a, %a, 16");
  code.add("or.b32 %hashes, %a, %b");
  code.add("mov.b64 %key, {{%hashes, %tag}}");
}

// For the record in %old_key and %old_by. Its halves are written one after the other, so the thread's hash must show
// that they belong together. This leaves in %c the bits in which the hashes differ from ours.
void write_comparison_with_old(Code& code) {
  code.add("mov.b64 {{%c, %a}}, %old_key");
  code.add("setp.eq.u32 %is_here, %a, %tag");
  code.add("shr.u64 %x, %old_by, {}", Accessor::thread_shift);
  code.add("cvt.u32.u64 %b, %x");
  code.add("mul.lo.u32 %a, %b, {:#x}", hash_factor);
  code.add("shr.u32 %a, %a, 16");
  code.add("xor.b32 %a, %a, %c");
  code.add("and.b32 %a, %a, 0xffff");
  code.add("setp.eq.and.u32 %is_whole, %a, 0, %is_here");
  code.add("xor.b32 %c, %c, %hashes");
  code.add("xor.b32 %b, %b, %me");
  code.add("setp.eq.u32 %is_mine, %b, 0");
  code.add("cvt.u32.u64 %a, %old_by");
  code.add("and.b32 %a, %a, {}", Accessor::most_phase);
  code.add("setp.ne.u32 %p, %a, %warp_phase");
  code.add("setp.eq.or.u32 %p, %a, {}, %p", Accessor::most_phase);
  code.add("setp.lt.and.u32 %p, %b, 32, %p");
  code.add("cvt.u32.u64 %a, %old_by");
  code.add("shr.u32 %a, %a, {}", Accessor::phase_bits);
  code.add("and.b32 %a, %a, {}", Accessor::most_phase);
  code.add("setp.ne.or.u32 %p, %a, %block_phase, %p");
  code.add("setp.eq.or.u32 %p, %a, {}, %p", Accessor::most_phase);
  code.add("setp.lt.and.u32 %p, %b, 1024, %p");
  code.add("and.pred %is_earlier, %p, %is_whole");
  code.add("or.pred %p, %is_earlier, %is_mine");
  code.add("not.pred %p, %p");
  code.add("and.pred %races, %p, %is_whole");
}

void write_old_load(Code& code, std::size_t offset) {
  code.add("ld.volatile.global.v2.u64 {{%old_key, %old_by}}, [%entry+{}]", offset);
  write_comparison_with_old(code);
}

void write_post_if(Code& code, std::string_view condition, WatchRecord which, std::string_view label) {
  code.add("@!{} bra {}", condition, label);
  code.add("add.u32 %which, %record, {}", +which);
  code.text += post_text("%which", "%old_by");
  code.label(label);
}

constexpr std::size_t reader_at(std::size_t index) {
  return offsetof(ShadowEntry, readers) + index * sizeof(ShadowRecord);
}

// A reader that is there keeps its place, so the many threads that read one scalar only load. Several may store at
// once.
void write_read(Code& code) {
  for (const std::size_t index : {0, 1}) {
    write_old_load(code, reader_at(index));
    code.add("@%races bra $taken{}", index);
    code.add("setp.eq.and.u64 %p, %old_by, %by, %is_whole");
    code.add("@%p bra $noted");
    code.add("st.volatile.global.v2.u64 [%entry+{}], {{%key, %by}}", reader_at(index));
    code.add("ld.volatile.global.u64 %x, [%entry+{}]", reader_at(index) + offsetof(ShadowRecord, by));
    code.add("setp.eq.u64 %p, %x, %by");
    code.add("@%p bra $noted");
    code.label(fmt::format("$taken{}", index));
  }
  code.label("$noted");
  write_old_load(code, offsetof(ShadowEntry, writer));
  write_post_if(code, "%races", meets_writer, "$read");
  // An atomic is a reader to stores, and a writer to loads where no store is.
  code.add("and.b32 %a, %code, {}", +watch_updates);
  code.add("setp.ne.u32 %p, %a, 0");
  code.add("not.pred %q, %is_whole");
  code.add("or.pred %q, %q, %is_earlier");
  code.add("and.pred %p, %p, %q");
  code.add("@%p st.volatile.global.v2.u64 [%entry+{}], {{%key, %by}}", offsetof(ShadowEntry, writer));
  code.add("bra $return");
}

// Only an exchange is sure to show another thread's store of the same moment.
void write_write(Code& code) {
  static_assert(offsetof(ShadowEntry, writer) == 0);
  code.add("atom.global.exch.b64 %old_key, [%entry+{}], %key", offsetof(ShadowRecord, key));
  code.add("atom.global.exch.b64 %old_by, [%entry+{}], %by", offsetof(ShadowRecord, by));
  write_comparison_with_old(code);
  code.add("setp.gt.and.u32 %races, %c, 0xffff, %races");
  code.add("sub.u32 %c, %c, 1");
  code.add("setp.lt.and.u32 %q, %c, 0xffff, %is_here");
  code.add("@%is_earlier mov.pred %q, 0");
  code.add("@!%is_whole mov.u64 %old_by, %by");
  write_post_if(code, "%races", meets_writer, "$differed");
  write_post_if(code, "%q", agrees_with_writer, "$agreed");
  write_old_load(code, reader_at(0));
  code.add("@%races bra $found");
  write_old_load(code, reader_at(1));
  code.label("$found");
  write_post_if(code, "%races", meets_reader, "$written");
}

}  // namespace

// Its size leaves the alignment that programs have come to expect of their dynamic shared memory.
std::string watch_state_declaration() {
  return fmt::format(".shared .align 16 .b8 {}[{}];\n", watch_state_name, (sizeof(WatchState) + 127) / 128 * 128);
}

// Its lanes leave together, since GCC's OpenMP code relies on that.
std::string watch_routine_body() {
  Code code;
  code.add(".reg .pred %p, %q, %is_here, %is_whole, %is_mine, %is_earlier, %races");
  code.add(".reg .b32 %a, %b, %c, %callers, %me, %tag, %hashes, %record, %which, %block_phase, %warp_phase");
  code.add(".reg .b64 %x, %y, %thread, %entry, %key, %by, %old_key, %old_by");
  code.add("activemask.b32 %callers");
  write_budget(code);
  code.text += thread_number_text;
  write_entry_lookup(code);
  write_own_record(code);
  code.add("and.b32 %a, %code, {}", +watch_writes);
  code.add("setp.ne.u32 %p, %a, 0");
  code.add("@%p bra $write");
  write_read(code);
  code.label("$write");
  write_write(code);
  code.label("$return");
  code.add("bar.warp.sync %callers");
  return code.text;
}

}  // namespace cusleuth::ptx
