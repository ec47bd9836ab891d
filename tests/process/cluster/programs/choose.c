// Takes the steps that its arguments name. One that starts with a digit makes that device the current one.
#include <ctype.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../../sim/kernel.h"

static const struct StandInKernel idle = {.symbol = "idle"};
static void* block = NULL;

// No hook sees this change of device.
static int take_context(int device) {
  CUcontext context = NULL;
  return cuDevicePrimaryCtxRetain(&context, device) || cuCtxSetCurrent(context);
}

static int fill_often(void) {
  for (int i = 0; i < 3000; ++i) {
    if (cudaMemset(block, 0, 64) != cudaSuccess) return 1;
  }
  return 0;
}

static int print_context(void) {
  CUcontext context = NULL;
  cuCtxGetCurrent(&context);
  return puts(context == NULL ? "no context" : "a context") < 0;
}

static int take(const char* step) {
  const dim3 one = {1, 1, 1};
  int count = 0;
  if (isdigit(step[0])) return cudaSetDevice(atoi(step));
  if (strncmp(step, "context=", 8) == 0) return take_context(atoi(step + 8));
  if (strcmp(step, "count") == 0) return cudaGetDeviceCount(&count);
  if (strcmp(step, "touch") == 0) return cudaFree(NULL);
  if (strcmp(step, "pinned") == 0) return cudaMallocHost(&block, 64);
  if (strcmp(step, "allocate") == 0) return cudaMalloc(&block, 64);
  if (strcmp(step, "managed") == 0) return cudaMallocManaged(&block, 64, cudaMemAttachGlobal);
  if (strcmp(step, "too-much") == 0) return cudaMalloc(&block, (size_t)100 << 30) != cudaErrorMemoryAllocation;
  if (strcmp(step, "fill") == 0) return cudaMemset(block, 0, 64);
  if (strcmp(step, "fill-often") == 0) return fill_often();
  if (strcmp(step, "launch") == 0) return cudaLaunchKernel(&idle, one, one, NULL, 0, NULL);
  if (strcmp(step, "wait") == 0) return cudaDeviceSynchronize();
  if (strcmp(step, "print-context") == 0) return print_context();
  if (strcmp(step, "kill") == 0) return raise(SIGKILL);
  return 1;
}

int main(int count, char** steps) {
  for (int i = 1; i < count; ++i) {
    if (take(steps[i]) != 0) return 9;
  }
  return 0;
}
