#pragma once

#include <csetjmp>
#include <csignal>

namespace cusleuth::blas_test {

// Whether the action ends in a segmentation fault or a division by zero, which the program then outlives.
template <typename Action>
bool crashes(Action action) {
  static sigjmp_buf before;
  struct sigaction leave = {};
  struct sigaction on_segv = {};
  struct sigaction on_fpe = {};
  leave.sa_handler = [](int) { siglongjmp(before, 1); };
  leave.sa_flags = SA_NODEFER;
  sigaction(SIGSEGV, &leave, &on_segv);
  sigaction(SIGFPE, &leave, &on_fpe);
  volatile bool crashed = true;
  if (sigsetjmp(before, 0) == 0) {
    action();
    crashed = false;
  }
  sigaction(SIGSEGV, &on_segv, nullptr);
  sigaction(SIGFPE, &on_fpe, nullptr);
  return crashed;
}

}  // namespace cusleuth::blas_test
