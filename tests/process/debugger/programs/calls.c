// Wrong calls, each in a frame with variables for a debugger to show. The argument names one.
#include <cuda_runtime_api.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "../../../sim/kernel.h"

#define SEPARATE __attribute__((noinline, noclone, used))

static char* block;
static volatile int one = 1;

// For the debugger to call.
SEPARATE int use_much_stack(void) {
  volatile char filler[32768];
  for (size_t i = 0; i < sizeof filler; ++i) filler[i] = 1;
  return cudaMemset(block, 0, 1) + filler[9];
}

SEPARATE static void overrun(size_t bytes) {
  const int status = cudaMemset(block, 0, bytes);  // @overrun
  printf("status %d\n", status);                   // @after
}

SEPARATE static void failure(int device) {
  const int status = cudaSetDevice(device);  // @failure
  printf("status %d\n", status);
}

// Optimised, this jumps to the function, and so leaves no frame.
SEPARATE static int wrapper(size_t bytes) {
  puts("wrapper");
  return cudaMemset(block, 0, bytes);
}

static inline __attribute__((always_inline)) int inlined(size_t bytes) {
  return cudaMemset(block, 0, bytes) + one;  // @inlined
}

// Optimised, `scale` is still in a register that the call does not keep.
SEPARATE static void real_in_register(double scale) {
  __asm__ volatile("" : : "x"(scale));
  printf("status %d\n", cudaSetDevice(7));  // @real
}

SEPARATE static void launch(unsigned threads) {
  static struct StandInKernel kernel = {.symbol = "_Z4widev"};
  const int status = cudaLaunchKernel(&kernel, (dim3){1, 1, 1}, (dim3){threads, 1, 1}, NULL, 0, NULL);  // @launch
  printf("status %d of %u\n", status, threads);
}

static int fault(const struct StandInKernel* kernel, void** arguments, const struct StandInDevice* device) {
  (void)kernel, (void)arguments, (void)device;
  return cudaErrorIllegalAddress;
}

SEPARATE static void late_fault(int step) {
  static struct StandInKernel kernel = {.symbol = "_Z5faultv", .body = fault};
  cudaLaunchKernel(&kernel, (dim3){1, 1, 1}, (dim3){1, 1, 1}, NULL, 0, NULL);  // @faulty-launch
  const int status = cudaDeviceSynchronize();                                  // @wait
  printf("status %d of %d\n", status, step);
}

SEPARATE static void touch(int index) { printf("%d\n", block[index]); }  // @touch

// The stop must leave the thread's signal mask and rounding as they were.
static void keeps_state(void) {
  sigset_t mask;
  sigemptyset(&mask);
  sigaddset(&mask, SIGTRAP);
  sigaddset(&mask, SIGUSR1);
  sigprocmask(SIG_BLOCK, &mask, NULL);
  const unsigned wanted = __builtin_ia32_stmxcsr() | 0x6000;
  __builtin_ia32_ldmxcsr(wanted);
  overrun(300 * one);
  sigprocmask(SIG_BLOCK, NULL, &mask);
  printf("mask %d%d%d, rounding %d\n", sigismember(&mask, SIGTRAP), sigismember(&mask, SIGUSR1),
         sigismember(&mask, SIGUSR2), (__builtin_ia32_stmxcsr() & 0x6000) == 0x6000);
}

int main(int count, char** words) {
  setvbuf(stdout, NULL, _IONBF, 0);
  cudaMalloc((void**)&block, 256);  // @allocation
  for (int i = 1; i < count; ++i) {
    if (strcmp(words[i], "overrun") == 0) overrun(300 * one);
    if (strcmp(words[i], "failure") == 0) failure(7 * one);
    if (strcmp(words[i], "wrapper") == 0) printf("status %d\n", wrapper(300 * one));  // @wrapper
    if (strcmp(words[i], "inlined") == 0) printf("status %d\n", inlined(300 * one));
    if (strcmp(words[i], "real") == 0) real_in_register(2.5 * one);
    if (strcmp(words[i], "launch") == 0) launch(2000 * one);
    if (strcmp(words[i], "fault") == 0) late_fault(42 * one);
    if (strcmp(words[i], "touch") == 0) touch(5 * one);
    if (strcmp(words[i], "state") == 0) keeps_state();
  }
  puts("done");
  return 0;
}
