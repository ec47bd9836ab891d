// Calls that fail, of which the driver logs some causes. Each argument names a step.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "../../../sim/kernel.h"

static char* block;

static void* no_such_device(void* number) {
  cudaSetDevice((int)(size_t)number);
  return NULL;
}

static void threads(void) {
  pthread_t all[8];
  for (size_t i = 0; i < 8; ++i) pthread_create(&all[i], NULL, no_such_device, (void*)(10 + i));
  for (size_t i = 0; i < 8; ++i) pthread_join(all[i], NULL);
}

static void spoil_capture(void) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaStreamSynchronize(stream);
  cudaStreamEndCapture(stream, &graph);
}

static void launch_too_wide(void) {
  static struct StandInKernel kernel = {.symbol = "_Z4widev"};
  cudaLaunchKernel(&kernel, (dim3){1, 1, 1}, (dim3){2000, 1, 1}, NULL, 0, NULL);
}

// Prints each line without its time and thread.
static void read_log(unsigned* iterator) {
  CUresult (*dump)(unsigned*, char*, size_t*, unsigned) = dlsym(RTLD_DEFAULT, "cuLogsDumpToMemory");
  static char log[25600];
  size_t bytes = sizeof log;
  dump(iterator, log, &bytes, 0);
  for (char* line = strtok(log, "\n"); line != NULL; line = strtok(NULL, "\n")) puts(strstr(line, "[E]"));
}

int main(int count, char** steps) {
  CUresult (*end_of_log)(unsigned*, unsigned) = dlsym(RTLD_DEFAULT, "cuLogsCurrent");
  unsigned iterator = 0;
  for (int i = 1; i < count; ++i) {
    const char* step = steps[i];
    if (strcmp(step, "allocate") == 0) cudaMalloc((void**)&block, 256);
    if (strcmp(step, "too-much") == 0) cudaMalloc((void**)&block, (size_t)1 << 40);
    if (strcmp(step, "device") == 0) no_such_device((void*)7);
    if (strcmp(step, "threads") == 0) threads();
    if (strcmp(step, "overrun") == 0) cudaMemset(block, 0, 1 << 20);
    if (strcmp(step, "overrun-by-driver") == 0) cuMemsetD8((CUdeviceptr)block, 0, 1 << 20);
    if (strcmp(step, "limit") == 0) cudaDeviceSetLimit((enum cudaLimit)77, 1);
    if (strcmp(step, "unlogged") == 0) cudaDeviceEnablePeerAccess(0, 77);
    if (strcmp(step, "capture") == 0) spoil_capture();
    if (strcmp(step, "launch") == 0) launch_too_wide();
    if (strcmp(step, "mark") == 0) end_of_log(&iterator, 0);
    if (strcmp(step, "read") == 0) read_log(&iterator);
    if (strcmp(step, "read-all") == 0) read_log(NULL);
  }
  return 0;
}
