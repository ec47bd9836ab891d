#pragma once

#include <cstdint>

// Decodes a few instructions. Any address is safe to ask about, and each question costs system calls.
namespace cusleuth {

// The slot of the global offset table that the call or jump which ends here goes through, or zero.
std::uintptr_t slot_used_before(std::uintptr_t end);

// Where the call before this return address went, if it is a direct one; or else zero.
std::uintptr_t target_of_call_before(std::uintptr_t return_address);

// Where that call starts, if it is a direct one or goes through a slot; or else zero.
std::uintptr_t start_of_call_before(std::uintptr_t return_address);

// Whether a 64-bit mov or add starts here that writes to the place where a ucontext_t keeps the instruction pointer.
bool stores_instruction_pointer(std::uintptr_t at);

}  // namespace cusleuth
