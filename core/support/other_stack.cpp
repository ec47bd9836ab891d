#include "core/support/other_stack.hpp"

#include "core/support/pages.hpp"

// swapcontext would do, but AddressSanitizer warns the program's user about it.
extern "C" void cusleuth_call_on_stack(void* context, void (*work)(void*), void* stack_top);
asm(R"(
  .pushsection .text.cusleuth_call_on_stack, "ax", @progbits
  .globl cusleuth_call_on_stack
  .hidden cusleuth_call_on_stack
  .type cusleuth_call_on_stack, @function
cusleuth_call_on_stack:
  .cfi_startproc
  pushq %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  movq %rsp, %rbp
  .cfi_def_cfa_register %rbp
  movq %rdx, %rsp
  call *%rsi
  leave
  .cfi_def_cfa %rsp, 8
  ret
  .cfi_endproc
  .size cusleuth_call_on_stack, . - cusleuth_call_on_stack
  .popsection
)");

namespace cusleuth {

void call_on_stack(void* top, void (*work)(void*), void* context) { cusleuth_call_on_stack(context, work, top); }

void call_with_room(void (*work)(void*), void* context) {
  constexpr std::size_t stack_bytes = 1 << 20;
  auto* bottom = static_cast<char*>(map_pages(stack_bytes));
  if (bottom == nullptr) return work(context);
  call_on_stack(bottom + stack_bytes, work, context);
  unmap_pages(bottom, stack_bytes);
}

}  // namespace cusleuth
