#pragma once

#include <cstdint>

#include "core/base/arch/registers.hpp"

// Two ways to raise SIGTRAP that show a debugger one of this thread's outer frames.
namespace cusleuth {

// Traps in a frame whose unwind rules lead straight to that one.
void trap_beneath(const RegisterFile& frame);

// The frames inside a call, while their thread stands before that call again.
struct SuspendedCall {
  std::uintptr_t stack_pointer = 0;  // the innermost
  char* copy = nullptr;
  std::uintptr_t end = 0;  // the caller's stack pointer
};

// Whether the frames from the stack pointer up to `frame` can be set aside: they lie on one stack, and no shadow stack
// has them.
bool can_suspend_call(std::uintptr_t stack_pointer, const RegisterFile& frame);

// Copies those frames, and traps with the caller's registers, whose program counter must be that of the call
// instruction. When the debugger goes on, the call is made again. Its function must then call resume_call, by which
// this returns. The debugger may use the stack meanwhile.
void trap_before_call(const RegisterFile& frame, SuspendedCall& call);
[[noreturn]] void resume_call(const SuspendedCall& call) asm("cusleuth_resume_call");

}  // namespace cusleuth
