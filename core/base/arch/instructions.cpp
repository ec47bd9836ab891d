#include "core/base/arch/instructions.hpp"

#include <ucontext.h>

#include <cstddef>

#include "core/base/host_memory.hpp"

namespace cusleuth {
namespace {

constexpr std::uint8_t direct_call = 0xe8;
constexpr std::uint8_t direct_jump = 0xe9;
constexpr std::uint16_t call_through_slot = 0x15ff;
constexpr std::uint16_t jump_through_slot = 0x25ff;

// Where the 32-bit displacement that ends an instruction leads.
std::uintptr_t target_of(std::uintptr_t end) { return end + read_host<std::int32_t>(end - 4).value_or(0); }

std::uintptr_t slot_of_stub(std::uintptr_t stub) {
  constexpr std::uint32_t endbr64 = 0xfa1e0ff3;
  constexpr std::uint8_t bnd_prefix = 0xf2;
  if (read_host<std::uint32_t>(stub) == endbr64) stub += sizeof endbr64;
  if (read_host<std::uint8_t>(stub) == bnd_prefix) stub += sizeof bnd_prefix;
  return read_host<std::uint16_t>(stub) == jump_through_slot ? target_of(stub + 6) : 0;
}

}  // namespace

std::uintptr_t slot_used_before(std::uintptr_t end) {
  const std::uint16_t opcode = read_host<std::uint16_t>(end - 6).value_or(0);
  if (opcode == call_through_slot || opcode == jump_through_slot) return target_of(end);
  return opcode >> 8 == direct_call || opcode >> 8 == direct_jump ? slot_of_stub(target_of(end)) : 0;
}

std::uintptr_t target_of_call_before(std::uintptr_t return_address) {
  return read_host<std::uint8_t>(return_address - 5) == direct_call ? target_of(return_address) : 0;
}

std::uintptr_t start_of_call_before(std::uintptr_t return_address) {
  if (read_host<std::uint16_t>(return_address - 6) == call_through_slot) return return_address - 6;
  return read_host<std::uint8_t>(return_address - 5) == direct_call ? return_address - 5 : 0;
}

bool stores_instruction_pointer(std::uintptr_t at) {
  struct [[gnu::packed]] Store {
    std::uint8_t prefix, opcode, operands;
    std::uint32_t displacement;
  };
  const auto store = read_host<Store>(at);
  if (!store || store->displacement != offsetof(ucontext_t, uc_mcontext.gregs) + REG_RIP * sizeof(greg_t)) return false;
  const bool moves = store->opcode == 0x89 || store->opcode == 0xc7;
  const bool adds = store->opcode == 0x01 || (store->opcode == 0x83 && (store->operands & 0x38) == 0);
  return (store->prefix & 0xf8) == 0x48 && store->operands >> 6 == 2 && (moves || adds);
}

}  // namespace cusleuth
