#pragma once

#include <cstdint>
#include <span>

namespace cusleuth {

// An interned list of return addresses. Equal stacks have equal ids, which stay valid until the process ends.
enum class StackId : std::uint32_t { none };

// The calling thread's stack, from the frame with the return address `caller` outwards: what lies below it is ours.
// A null `caller`, or one that is not on the stack, gives all the frames. On a known stack this makes no system call,
// takes no shared lock and does not call malloc. It never changes errno.
StackId capture_stack(const void* caller);

std::span<const std::uintptr_t> return_addresses(StackId stack);

// For pthread_atfork. `after` serves the parent and the child.
void stacks_before_fork();
void stacks_after_fork(bool in_child);

// To be called after dlclose, since other code may now come to the same addresses.
void forget_unloaded_code();

}  // namespace cusleuth
