// Takes the steps that its arguments name, and heeds no status.
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef WITH_MATH
#include <cublas_v2.h>
#include <cufft.h>
#endif

#define SHOW(call) printf("%d\n", (int)(call))

static double host[100];

static void ask(void) {
  int count = 0;
  void* pinned = NULL;
  SHOW(cudaGetDeviceCount(&count));
  SHOW(cudaSetDevice(0));
  SHOW(cudaFree(NULL));
  SHOW(cudaMallocHost(&pinned, 100));
  SHOW(cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
}

static void copy(void) {
  void* block = NULL;
  SHOW(cudaMalloc(&block, sizeof host));
  for (int i = 0; i < 3; i++) SHOW(cudaMemcpy(block, host, sizeof host, cudaMemcpyHostToDevice));
  SHOW(cudaFree(block));
}

static void try_to_allocate(void) {
  void* block = NULL;
  for (int i = 0; i < 2; i++) SHOW(cudaMalloc(&block, sizeof host));
  SHOW(cudaFree(block));
}

static void queue(void) {
  cudaStream_t stream = (cudaStream_t)0x1230;
  SHOW(cudaStreamCreate(&stream));
  SHOW(cudaStreamSynchronize(stream));
  SHOW(cudaStreamDestroy(stream));
}

#ifdef WITH_MATH
static void scale(void) {
  cublasHandle_t handle = NULL;
  double* block = NULL;
  SHOW(cublasCreate(&handle));
  SHOW(cudaMalloc((void**)&block, sizeof host));
  SHOW(cublasDscal(handle, 100, host, block, 1));
  SHOW(cublasDestroy(handle));
}

static void transform(void) {
  cufftHandle plan = 77;
  SHOW(cufftPlan1d(&plan, 8, CUFFT_Z2Z, 1));
  SHOW(cufftSetStream(plan, NULL));
  SHOW(cufftDestroy(plan));
}
#endif

int main(int count, char** steps) {
  for (int i = 1; i < count; i++) {
    const char* step = steps[i];
    if (strcmp(step, "ask") == 0) ask();
    if (strcmp(step, "count") == 0) SHOW(cudaGetDeviceCount(&(int){0}));
    if (strcmp(step, "exec") == 0) execl("/bin/true", "true", NULL);
    if (strcmp(step, "copy") == 0) copy();
    if (strcmp(step, "try") == 0) try_to_allocate();
    if (strcmp(step, "give-up") == 0) return 1;
    if (strcmp(step, "queue") == 0) queue();
    if (strcmp(step, "other-stream") == 0) SHOW(cudaStreamSynchronize((cudaStream_t)0x4560));
    if (strcmp(step, "bad-kind") == 0) SHOW(cudaMemcpy(host, host + 1, 8, (enum cudaMemcpyKind)77));
    if (strcmp(step, "bad-size") == 0) SHOW(cudaMemset(NULL, 0, (size_t)-8));
    if (strcmp(step, "dlerror") == 0) puts(dlerror() == NULL ? "none" : "some");
    if (strcmp(step, "crash") == 0) raise(SIGSEGV);
    if (strcmp(step, "end") == 0) raise(SIGTERM);
    if (strcmp(step, "abort") == 0) abort();
#ifdef WITH_MATH
    if (strcmp(step, "scale") == 0) scale();
    if (strcmp(step, "transform") == 0) transform();
#endif
  }
}
