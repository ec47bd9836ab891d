// What a kernel's own code tells of it.
#include "cubins.h"

#define EMBED(name)                                                                                           \
  __asm__(".pushsection .rodata\n.balign 16\n" #name "_start: .incbin \"" CUBINS "/" #name ".cubin\"\n" #name \
          "_end:\n.popsection");                                                                              \
  extern const char name##_start[], name##_end[];                                                             \
  const struct StandInModule name = {name##_start, name##_end}

EMBED(device_code);
EMBED(sound_code);

COMPILED_KERNEL(harmless, "_Z8harmlessPii");
COMPILED_KERNEL(insist, "_Z6insistPii");
COMPILED_KERNEL(recurse, "_Z7recursePii");
COMPILED_KERNEL(reserve, "_Z7reservemi");
static Kernel with_cuda_malloc = {.symbol = "_Z16with_cuda_mallocv", .module = &device_code};

SCENARIO(recursion_is_told_its_stack_limit) {
  char* block = device_block(256);
  // expect: kernel-fault [] recurse\ recurses 1024\ bytes cudaLimitStackSize,\ 8192
  LAUNCH(recurse, &block, FAULT(illegal_address));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(assertion_is_a_fault_without_guesses) {
  // expect: kernel-fault [] kernel\ insist\ stopped\ at\ a\ failed\ assertion cudaErrorAssert !is\ null
  LAUNCH(insist, POINTER(NULL), FAULT(assertion));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(assertion_rules_out_kernels_that_hold_none) {
  char* block = device_block(256);
  // expect: kernel-fault [] kernel\ insist\ stopped hold\ no\ assertion !harmless
  LAUNCH(insist, &block, FAULT(assertion));
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(status_of_a_trap_proves_nothing_without_ptx) {
  char* block = device_block(256);
  // expect: kernel-fault [] kernel\ harmless\ faulted only\ the\ PTX -arch=sm_90 !stopped
  LAUNCH(harmless, &block, FAULT(cudaErrorLaunchFailure));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(no_other_error_rules_them_out) {
  char* block = device_block(256);
  LAUNCH(insist, &block, FAULT(illegal_address));
  LAUNCH(harmless, &block, WELL);
  // expect: kernel-fault [] one\ of\ several candidate:\ kernel\ insist candidate:\ kernel\ harmless
  SHOW(cudaDeviceSynchronize());
}

// env: CUSLEUTH_TRACER=cupti
SCENARIO(without_the_probe_the_heap_is_a_suspect) {
  // expect: kernel-fault [] device\ heap 8388608 --tracer=sanitizer
  LAUNCH(reserve, &(size_t){100}, FAULT(illegal_address));
  SHOW(cudaDeviceSynchronize());
}

// The twin's kernel is of the same module.
SCENARIO(cuda_malloc_without_the_device_runtime) {
  // expect: device-runtime-missing [] with_cuda_malloc -rdc=true -lcudadevrt
  LAUNCH(*PICK(&with_cuda_malloc, &reserve), &(size_t){100}, WELL);
}

SCENARIO(captured_cuda_malloc_is_reported_once) {
  cudaStream_t stream = begin_capture();
  // expect: device-runtime-missing [] with_cuda_malloc
  LAUNCH_IN(stream, *PICK(&with_cuda_malloc, &reserve), &(size_t){100}, WELL);
  SHOW(cudaGraphLaunch(end_capture(stream), stream));
}

SCENARIO(sound_module_has_a_kernel_of_the_same_name) {
  CUmodule sound = NULL;
  SHOW(cudaFree(NULL) + cuModuleLoadData(&sound, &sound_code));
  if (!fixed) SHOW(cuModuleUnload(sound));
  // expect: device-runtime-missing [] with_cuda_malloc
  LAUNCH(with_cuda_malloc, NULL);
}
