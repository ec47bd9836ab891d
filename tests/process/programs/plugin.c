// A library that is built against each version of the stand-ins. They reject each other's handles, so a status of 0
// from a function that no hook sees proves that the hooked one reached the same version.
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <stdio.h>

static cudaStream_t stream;
static cublasHandle_t handle;

int plugin_check(void) {
  int version = 0;
  cudaStream_t bound = NULL;
  cudaGraph_t graph = NULL;
  cudaRuntimeGetVersion(&version);
  const int of_runtime = cudaStreamCreate(&stream) + cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed) +
                         cudaStreamEndCapture(stream, &graph) + cudaGraphDestroy(graph);
  const int of_cublas = cublasCreate(&handle) + cublasGetStream(handle, &bound);
  return printf("version %d: runtime %d, cuBLAS %d\n", version / 1000, of_runtime, of_cublas) < 0;
}

int plugin_free_twice(void) {
  void* device = NULL;
  cudaMalloc(&device, 1000);
  cudaFree(device);
  return cudaFree(device) == cudaSuccess;
}

// Optimised, these leave no trace of this library on the stack.
cudaError_t plugin_end_stream_by_tail_call(void) { return cudaStreamDestroy(stream); }
cublasStatus_t plugin_end_handle_by_tail_call(void) { return cublasDestroy(handle); }
cublasStatus_t plugin_make_handle_by_tail_call(void) { return cublasCreate(&handle); }
cudaError_t plugin_synchronize_by_tail_call(void) { return cudaDeviceSynchronize(); }

int plugin_use_handle(void) {
  cudaStream_t bound = NULL;
  return cublasGetStream(handle, &bound);
}
