// Under any deep check each stream tells how far it has come, so a fault names its launch without a wait.
// env for all: CUSLEUTH_DEEP=redzones
#include <pthread.h>

#include "launching.h"

KERNEL(weigh, "_Z5weighPii");
KERNEL(scale, "_Z5scalePii");

#define QUEUE(stream, kernel, block, status) \
  cudaLaunchKernel(&(kernel), ONE, ONE, (void*[]){&(block), status}, 0, stream)

SCENARIO(one_launch_among_thousands) {
  char* block = device_block(256);
  cudaStream_t stream = separate_stream();
  for (int i = 1; i <= 3000; ++i) {
    QUEUE(stream, scale, block, WELL);
    // expect: kernel-fault [] kernel\ weigh\ stopped cudaErrorAssert in\ launch\ 1200\ from standard\ error !scale !--sync !since
    QUEUE(stream, weigh, block, i == 1200 ? FAULT(assertion) : WELL);
    QUEUE(stream, weigh, block, WELL);
  }
  SHOW(cudaStreamSynchronize(stream));
}

SCENARIO(queue_is_deeper_than_the_log) {
  char* block = device_block(256);
  // site: candidate:\ kernel\ weigh
  QUEUE(NULL, weigh, block, FAULT(illegal_address));
  for (int i = 0; i < 70000; ++i) QUEUE(NULL, scale, block, WELL);
  // expect: kernel-fault [] one\ of\ several
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(first_unfinished_launch_of_each_stream) {
  char* block = device_block(256);
  cudaStream_t first = separate_stream(), second = separate_stream(), idle = separate_stream();
  QUEUE(idle, scale, block, WELL);
  // site: candidate:\ kernel\ weigh
  QUEUE(first, weigh, block, FAULT(illegal_address));
  QUEUE(first, scale, block, WELL);
  // site: candidate:\ kernel\ scale
  QUEUE(second, scale, block, WELL);
  QUEUE(second, weigh, block, WELL);
  // expect: kernel-fault [] one\ of\ several --sync '!weigh launched | candidate: kernel scale launched | candidate' '!scale launched | candidate: kernel weigh launched | candidate'
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(launch_behind_an_event_has_not_started) {
  char* block = device_block(256);
  cudaStream_t first = separate_stream(), second = separate_stream();
  cudaEvent_t event = new_event();
  // expect: kernel-fault [] kernel\ weigh\ faulted !scale
  QUEUE(first, weigh, block, FAULT(illegal_address));
  SHOW(cudaEventRecord(event, first) + cudaStreamWaitEvent(second, event, 0));
  QUEUE(second, scale, block, WELL);
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(launch_behind_a_past_event_may_be_running) {
  char* block = device_block(256);
  cudaStream_t first = separate_stream(), second = separate_stream();
  cudaEvent_t event = new_event();
  QUEUE(first, scale, block, WELL);
  SHOW(cudaEventRecord(event, first) + cudaStreamWaitEvent(second, event, 0));
  // site: candidate:\ kernel\ weigh
  QUEUE(second, weigh, block, FAULT(illegal_address));
  // site: candidate:\ kernel\ scale
  QUEUE(first, scale, block, WELL);
  // expect: kernel-fault [] one\ of\ several
  SHOW(cudaDeviceSynchronize());
}

// env: SIM_REUSE_HANDLES=1
SCENARIO(marker_outlives_its_stream) {
  char* block = device_block(256);
  for (int i = 1; i <= 2000; ++i) {
    cudaStream_t stream = NULL;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    QUEUE(stream, scale, block, WELL);
    // expect: kernel-fault [] kernel\ weigh\ faulted in\ launch\ 2000\ from !scale
    QUEUE(stream, weigh, block, i == 2000 ? FAULT(illegal_address) : WELL);
    QUEUE(stream, scale, block, WELL);
    cudaStreamDestroy(stream);
  }
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(markers_end_with_their_context) {
  char* block = device_block(256);
  QUEUE(NULL, scale, block, WELL);
  SHOW(cudaDeviceReset());
  block = device_block(256);
  QUEUE(NULL, scale, block, WELL);
  // expect: kernel-fault [] kernel\ weigh\ faulted !scale
  QUEUE(NULL, weigh, block, FAULT(illegal_address));
  QUEUE(NULL, scale, block, WELL);
  SHOW(cudaDeviceSynchronize());
}

static void* launch_many(void* block) {
  for (int i = 0; i < 500; ++i) QUEUE(i % 2 == 0 ? cudaStreamLegacy : cudaStreamPerThread, scale, block, WELL);
  return NULL;
}

SCENARIO(threads_share_a_stream_and_have_their_own) {
  char* block = device_block(256);
  for (int round = 0; round < 2; ++round) {
    pthread_t threads[4];
    for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, launch_many, block);
    for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  }
  // expect: kernel-fault [] kernel\ weigh\ faulted !scale
  QUEUE(cudaStreamLegacy, weigh, block, FAULT(illegal_address));
  QUEUE(cudaStreamLegacy, scale, block, WELL);
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(graph_is_marked_and_its_capture_is_not) {
  char* block = device_block(256);
  cudaStream_t stream = begin_capture();
  QUEUE(stream, weigh, block, FAULT(illegal_address));
  cudaGraph_t graph = NULL;
  cudaGraphExec_t instance = NULL;
  size_t nodes = 0;
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cuGraphGetNodes(graph, NULL, &nodes));
  SHOW((int)nodes);
  SHOW(cudaGraphInstantiateWithFlags(&instance, graph, 0));
  QUEUE(stream, scale, block, WELL);
  // expect: kernel-fault [] a\ graph\ of\ weigh\ faulted in\ launch\ 1\ from !scale
  SHOW(cudaGraphLaunch(instance, stream));
  QUEUE(stream, scale, block, WELL);
  SHOW(cudaDeviceSynchronize());
}

// env: SIM_FAIL=cuStreamWriteValue32:801
SCENARIO(driver_that_cannot_write_leaves_all_in_doubt) {
  char* block = device_block(256);
  // site: candidate:\ kernel\ scale
  QUEUE(NULL, scale, block, WELL);
  // site: candidate:\ kernel\ weigh
  QUEUE(NULL, weigh, block, FAULT(illegal_address));
  // expect: kernel-fault [] one\ of\ several 2\ launches\ since
  SHOW(cudaDeviceSynchronize());
}

// env: CUSLEUTH_DEEP=kernels
SCENARIO(advice_does_not_repeat_the_option) {
  char* block = device_block(256);
  // expect: kernel-fault [] kernel\ weigh\ faulted compute-sanitizer !run\ again
  QUEUE(NULL, weigh, block, FAULT(illegal_address));
  QUEUE(NULL, scale, block, WELL);
  SHOW(cudaDeviceSynchronize());
}
