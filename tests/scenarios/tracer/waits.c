// Which launches a fault can have come from: those that no wait has seen finish.
#include <pthread.h>

#include "launching.h"

KERNEL(scatter, "_Z7scatterPii");
KERNEL(harmless, "_Z8harmlessPii");

// Both kernels have run well once, and so neither is the likelier.
static char* warm_up(void) {
  char* block = device_block(256);
  LAUNCH(scatter, &block, WELL);
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaDeviceSynchronize());
  return block;
}

SCENARIO(fault_surfaces_late) {
  char* block = warm_up();
  // expect: kernel-fault [] kernel\ scatter\ faulted\ with cudaErrorIllegalAddress block\ (64,\ 1,\ 1) --deep=kernels !--sync !harmless !heap !recurses
  LAUNCH(scatter, &block, FAULT(illegal_address));
  SHOW(cudaMemset(block, 0, 4));
  // site: surfaced\ in\ cudaMemcpy
  SHOW(cudaMemcpy(host, block, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaFree(block));
  SHOW(cudaGetLastError());
}

SCENARIO(fault_among_others) {
  char* block = warm_up();
  // site: candidate:\ kernel\ harmless
  LAUNCH(harmless, &block, WELL);
  // site: candidate:\ kernel\ scatter
  LAUNCH(scatter, &block, FAULT(illegal_address));
  LAUNCH(harmless, &block, WELL);
  // expect: kernel-fault [] one\ of\ several 3\ launches --deep=kernels --sync '!"kernel":' 'harmless launched | candidate: kernel scatter launched | candidate: kernel harmless'
  SHOW(cudaDeviceSynchronize());
}

// env: CUSLEUTH_SYNC=1
// undefined
SCENARIO(sync_names_the_launch) {
  char* block = warm_up();
  LAUNCH(harmless, &block, WELL);
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH(scatter, &block, FAULT(illegal_address));
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaDeviceSynchronize());
}

// env: CUDA_LAUNCH_BLOCKING=1
SCENARIO(blocking_launch_is_its_own_culprit) {
  char* block = warm_up();
  LAUNCH(harmless, &block, WELL);
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH(scatter, &block, FAULT(illegal_address));
}

// A wait of cusleuth's own would bring the fault out.
SCENARIO(nothing_waits_unasked) {
  char* block = warm_up();
  LAUNCH(scatter, &block, &(int){illegal_address});
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaGetLastError());
}

SCENARIO(wait_for_a_stream_clears_only_that_one) {
  char* block = warm_up();
  cudaStream_t first = separate_stream(), second = separate_stream();
  LAUNCH_IN(second, harmless, &block, WELL);
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH_IN(first, scatter, &block, FAULT(illegal_address));
  SHOW(cudaStreamSynchronize(second));
  SHOW(cudaStreamQuery(first));
}

SCENARIO(event_covers_its_stream_up_to_its_record) {
  char* block = warm_up();
  cudaStream_t stream = separate_stream();
  cudaEvent_t event = new_event();
  LAUNCH_IN(stream, harmless, &block, WELL);
  SHOW(cudaEventRecord(event, stream));
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH_IN(stream, scatter, &block, FAULT(illegal_address));
  SHOW(cudaEventSynchronize(event));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(event_says_nothing_of_another_stream) {
  char* block = warm_up();
  cudaStream_t first = separate_stream(), second = separate_stream();
  cudaEvent_t event = new_event();
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH_IN(first, scatter, &block, FAULT(illegal_address));
  LAUNCH_IN(second, harmless, &block, WELL);
  SHOW(cudaEventRecord(event, second) + cudaEventQuery(event));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(blocking_copy_clears_the_default_stream) {
  char* block = warm_up();
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaMemcpy(host, block, 4, cudaMemcpyDeviceToHost));
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH(scatter, &block, FAULT(illegal_address));
  SHOW(cudaMemcpy(host, block, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaDeviceSynchronize());
}

// The new stream gets the destroyed one's handle.
// env: SIM_REUSE_HANDLES=1
SCENARIO(launch_outlives_its_stream) {
  char* block = warm_up();
  cudaStream_t stream = separate_stream();
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH_IN(stream, scatter, &block, FAULT(illegal_address));
  SHOW(cudaStreamDestroy(stream));
  cudaStream_t successor = separate_stream();
  SHOW(successor != stream);
  LAUNCH_IN(successor, harmless, &block, WELL);
  SHOW(cudaStreamSynchronize(successor));
  SHOW(cudaDeviceSynchronize());
}

static void* launch_and_wait(void* block) {
  for (int round = 0; round < 200; ++round) {
    void* arguments[] = {&block, WELL};
    for (int i = 0; i < 3; ++i) cudaLaunchKernel(&harmless, ONE, ONE, arguments, 0, cudaStreamPerThread);
    cudaStreamSynchronize(cudaStreamPerThread);
  }
  return NULL;
}

SCENARIO(each_thread_has_its_own_stream) {
  char* block = warm_up();
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH_IN(cudaStreamPerThread, scatter, &block, FAULT(illegal_address));
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, launch_and_wait, block);
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  SHOW(cudaStreamSynchronize(cudaStreamPerThread));
}

// needs: per-thread
SCENARIO(null_is_the_per_thread_stream) {
  char* block = warm_up();
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaStreamSynchronize(cudaStreamPerThread));
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH(scatter, &block, FAULT(illegal_address));
  SHOW(cudaDeviceSynchronize());
}

// env: SIM_DEVICES=2
SCENARIO(wait_says_nothing_of_another_device) {
  char* block = managed_block(256);
  SHOW(cudaSetDevice(1));
  // site: candidate:\ kernel\ harmless
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaSetDevice(0) + cudaDeviceSynchronize());
  LAUNCH(scatter, &block, FAULT(illegal_address));
  // expect: kernel-fault [] one\ of\ several 2\ launches
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(reset_forgets_its_launches) {
  char* block = warm_up();
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaDeviceReset());
  block = device_block(256);
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH(scatter, &block, FAULT(illegal_address));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(old_launch_is_remembered_behind_many) {
  char* block = warm_up();
  // site: candidate:\ kernel\ scatter\ launched
  LAUNCH(scatter, &block, FAULT(illegal_address));
  for (int i = 0; i < 20000; ++i) cudaLaunchKernel(&harmless, ONE, ONE, (void*[]){&block, WELL}, 0, NULL);
  // expect: kernel-fault [] 20001\ launches harmless\ launched\ 20000\ times
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(wait_clears_many_launches) {
  char* block = warm_up();
  for (int i = 0; i < 20000; ++i) cudaLaunchKernel(&harmless, ONE, ONE, (void*[]){&block, WELL}, 0, NULL);
  SHOW(cudaStreamSynchronize(NULL));
  // expect: kernel-fault [] kernel\ scatter\ faulted 1\ launch\ since
  LAUNCH(scatter, &block, FAULT(illegal_address));
  SHOW(cudaDeviceSynchronize());
}

// env: SIM_FAIL=cudaStreamQuery:700
SCENARIO(sticky_error_with_no_launch_behind_it) {
  warm_up();
  // expect: api-error [] cudaErrorIllegalAddress !scatter
  if (!fixed) SHOW(cudaStreamQuery(NULL));
}

SCENARIO(fault_in_a_graph) {
  char* block = warm_up();
  cudaStream_t stream = begin_capture();
  // site: kernel\ scatter\ captured
  LAUNCH_IN(stream, scatter, &block, FAULT(illegal_address));
  cudaGraphExec_t graph = end_capture(stream);
  // expect: kernel-fault [] a\ graph\ of\ scatter\ faulted 1\ launch\ since
  SHOW(cudaGraphLaunch(graph, stream));
  SHOW(cudaDeviceSynchronize());
}

// env: CUSLEUTH_SYNC=1
// undefined
SCENARIO(sync_spares_a_capture_and_waits_for_the_graph) {
  char* block = warm_up();
  cudaStream_t stream = begin_capture();
  LAUNCH_IN(stream, harmless, &block, WELL);
  LAUNCH_IN(stream, scatter, &block, FAULT(illegal_address));
  cudaGraphExec_t graph = end_capture(stream);
  // expect: kernel-fault [] a\ graph\ of\ scatter,\ harmless\ faulted
  SHOW(cudaGraphLaunch(graph, stream));
}

// Its result is a pointer, which is no status.
SCENARIO(error_text_is_no_failure) {
  char* block = warm_up();
  LAUNCH(harmless, &block, WELL);
  SHOW(cudaGetErrorString(cudaErrorIllegalAddress) == NULL);
  SHOW(cudaGetErrorName(cudaErrorIllegalAddress) == NULL);
}

SCENARIO(fault_surfaces_in_the_driver) {
  char* block = warm_up();
  size_t free_bytes = 0, all_bytes = 0;
  // expect: kernel-fault [] kernel\ scatter\ faulted surfaced\ in\ cuMemFree
  LAUNCH(scatter, &block, FAULT(illegal_address));
  SHOW(cuMemFree((CUdeviceptr)block));
  SHOW(cuMemGetInfo(&free_bytes, &all_bytes));
}
