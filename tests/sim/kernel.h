// A kernel of the stand-in driver. Its address is what cudaLaunchKernel takes, and is also its CUfunction.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// What a kernel's body can do.
struct StandInDevice {
  // Sets bytes to 7. What leaves its allocation is dropped, as a small overrun is silent on a GPU.
  void (*write)(void* address, size_t bytes);
  // The device heap, which gives null beyond cudaLimitMallocHeapSize.
  void* (*allocate)(size_t bytes);
  void (*release)(void* block);
};

// A cubin, which is only shown to tools. Its address is what cuModuleLoadData takes, and is also its CUmodule.
struct StandInModule {
  const char* start;
  const char* end;
};

struct StandInKernel {
  const char* symbol;
  size_t parameter_bytes[6];  // ended by 0
  // Runs once for a launch, and gives 0 or the sticky error that the next wait is to meet. It may be null.
  int (*body)(const struct StandInKernel* kernel, void** arguments, const struct StandInDevice* device);
  const struct StandInModule* module;  // loaded at the first launch, if not null
  size_t code_bytes;                   // device memory that it takes when it is first launched or asked about
  int most_threads;                    // its __launch_bounds__, or 0
  int most_dynamic_shared;             // what cudaFuncSetAttribute has allowed, or 0
  bool is_slow;                        // it runs only when its stream next gets work, an event or a wait
  bool is_queued;                      // the same, but it goes behind such kernels and does not hurry them
};

#ifdef __cplusplus
extern "C" {
#endif

// This thread's next driver call runs `work` after its own, and before its exit callback.
// It is weak, so that a program that has it still starts on a GPU.
__attribute__((weak)) void stand_in_during_next_call(void (*work)(void));

#ifdef __cplusplus
}
#endif
