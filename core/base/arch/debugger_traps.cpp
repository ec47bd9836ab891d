#include "core/base/arch/debugger_traps.hpp"

#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <vector>

#include "core/base/arch/platform.hpp"

// It takes the words of RegisterFile::preserved. The rules say that the caller's stack pointer is the second of them,
// and that each other register is saved among them. At a `ret`, gdb would ignore them.
CUSLEUTH_ASSEMBLY(cusleuth_trap, R"(
  .cfi_escape 0x0f, 3, 0x75, 8, 0x06
  .cfi_escape 0x10, 16, 2, 0x75, 0
  .cfi_escape 0x10, 6, 2, 0x75, 16
  .cfi_escape 0x10, 3, 2, 0x75, 24
  .cfi_escape 0x10, 12, 2, 0x75, 32
  .cfi_escape 0x10, 13, 2, 0x75, 40
  .cfi_escape 0x10, 14, 2, 0x75, 48
  .cfi_escape 0x10, 15, 2, 0x75, 56
  int3
  nop
  ret
)");

// It clears the place of the return address, so that only the call itself fills that in again. System call 15 is
// rt_sigreturn, which alone sets all registers and lets a signal in at one moment.
CUSLEUTH_ASSEMBLY(cusleuth_suspend_call, R"(
  .irp register, rbx, rbp, r12, r13, r14, r15
  pushq %\register
  .cfi_adjust_cfa_offset 8
  .endr
  movq %rsi, %r8
  movq %rsp, (%rdi)
  movq 16(%rdi), %rcx
  movq 8(%rdi), %rdi
  movq %rsp, %rsi
  subq %rsp, %rcx
  rep movsb
  movq $0, -8(%rsi)
  movq %r8, %rsp
  movl $15, %eax
  syscall
)");

CUSLEUTH_ASSEMBLY(cusleuth_resume_call, R"(
  .cfi_undefined %rip
  movq (%rdi), %rsp
  movq 8(%rdi), %rsi
  movq 16(%rdi), %rcx
  movq %rsp, %rdi
  subq %rsp, %rcx
  rep movsb
  .irp register, r15, r14, r13, r12, rbp, rbx
  popq %\register
  .endr
  ret
)");

namespace cusleuth {

void trap_with(const std::uintptr_t* preserved) asm("cusleuth_trap");
void suspend_call(SuspendedCall& call, const ucontext_t& context) asm("cusleuth_suspend_call");

namespace {

bool has_shadow_stack() {
  std::uintptr_t pointer = 0;
  // Without one, this does nothing.
  asm volatile("rdsspq %0" : "+r"(pointer));
  return pointer != 0;
}

void change_mask(int how, std::uint64_t signals, std::uint64_t* before) {
  syscall(SYS_rt_sigprocmask, how, &signals, before, sizeof signals);
}

}  // namespace

void trap_beneath(const RegisterFile& frame) {
  std::array<std::uintptr_t, RegisterFile::preserved.size()> words{};
  for (std::size_t i = 0; i < words.size(); ++i)
    words.at(i) = frame.values.at(RegisterFile::preserved.at(i)).value_or(0);
  trap_with(words.data());
}

bool can_suspend_call(std::uintptr_t stack_pointer, const RegisterFile& frame) {
  constexpr std::uintptr_t most_bytes = 64 << 10;
  return frame.values[RegisterFile::sp].value_or(0) - stack_pointer < most_bytes && !has_shadow_stack();
}

void trap_before_call(const RegisterFile& frame, SuspendedCall& call) {
  constexpr std::array by_dwarf_number = {REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                                          REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                          REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
  constexpr std::uint64_t only_trap = std::uint64_t{1} << (SIGTRAP - 1);
  ucontext_t context{};
  greg_t* const registers = context.uc_mcontext.gregs;
  for (std::size_t i = 0; i < by_dwarf_number.size(); ++i)
    registers[by_dwarf_number.at(i)] = static_cast<greg_t>(frame.values.at(i).value_or(0));
  std::uint16_t code_segment = 0;
  std::uint16_t stack_segment = 0;
  asm("movw %%cs, %0; movw %%ss, %1" : "=r"(code_segment), "=r"(stack_segment));
  registers[REG_CSGSFS] = static_cast<greg_t>(code_segment | std::uint64_t{stack_segment} << 48);
  // It has the program's rounding mode and floating-point traps.
  alignas(64) _libc_fpstate floating{};
  asm volatile("fxsave64 %0" : "+m"(floating));
  context.uc_mcontext.fpregs = &floating;
  sigaltstack(nullptr, &context.uc_stack);

  call.end = frame.values[RegisterFile::sp].value_or(0);
  std::vector<char> copy(call.end - registers_here().sp + page_bytes);
  call.copy = copy.data();
  std::uint64_t mask = 0;
  change_mask(SIG_SETMASK, ~std::uint64_t{0}, &mask);
  context.uc_sigmask.__val[0] = mask & ~only_trap;
  syscall(SYS_tgkill, getpid(), gettid(), SIGTRAP);
  suspend_call(call, context);
  change_mask(SIG_BLOCK, mask & only_trap, nullptr);
}

}  // namespace cusleuth
