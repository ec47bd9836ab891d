// Other ways for kernels to reach the GPU, under --deep=kernels. This program has none of its own.
#include <cublas_v2.h>
#include <cuda.h>
#include <dlfcn.h>
#include <nvrtc.h>

#include <fstream>
#include <sstream>

#include "digest.hpp"

constexpr int few = 100;

void library() {
  void* twins = dlopen("./twins_library", RTLD_NOW);
  if (twins == nullptr) std::exit(2);
  const char* arguments[] = {"twins", "routine"};
  reinterpret_cast<int (*)(int, const char**)>(dlsym(twins, "main"))(2, arguments);
}

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path).rdbuf();
  return contents.str();
}

// The correct launch has a list of arguments, and the overrunning one has them in one buffer.
void launch_from(CUmodule module) {
  CUfunction weigh = nullptr;
  cuModuleGetFunction(&weigh, module, "weigh");
  struct {
    float *in, *out;
    int shift;
  } values{uneven_array(few), device_array<float>(few), 0};
  void* list[] = {&values.in, &values.out, &values.shift};
  std::printf("launch %d\n", cuLaunchKernel(weigh, 1, 1, 1, few, 1, 1, 0, nullptr, list, nullptr));
  print_digest(values.out, few);
  values.shift = 1;
  std::size_t bytes = 2 * sizeof(float*) + sizeof(int);
  void* buffer[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &values, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes, CU_LAUNCH_PARAM_END};
  std::printf("launch %d\n", cuLaunchKernel(weigh, 1, 1, 1, few, 1, 1, 0, nullptr, nullptr, buffer));  // @from-module
  wait_and_print();
  std::printf("unload %d\n", cuModuleUnload(module));
}

void module_file() {
  cudaFree(nullptr);
  CUmodule module = nullptr;
  cuModuleLoad(&module, "weighted_fatbin");
  launch_from(module);
}

// The text is gone before the first launch.
void compiled_at_run_time() {
  const std::string here = __FILE__;
  const std::string path = here.substr(0, here.rfind('/') + 1) + "weighted.cu";
  const char* options[] = {"-lineinfo"};
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, contents_of(path).c_str(), path.c_str(), 0, nullptr, nullptr);
  nvrtcCompileProgram(program, 1, options);
  std::size_t bytes = 0;
  nvrtcGetPTXSize(program, &bytes);
  std::string ptx(bytes, '\0');
  nvrtcGetPTX(program, ptx.data());
  cudaFree(nullptr);
  CUmodule module = nullptr;
  cuModuleLoadData(&module, ptx.c_str());
  ptx.assign(bytes, ' ');
  launch_from(module);
}

void vendor() {
  constexpr int order = 300;
  const float *a = uneven_array(order * order), *b = uneven_array(order * order + 1), one = 1, zero = 0;
  float* c = device_array<float>(order * order);
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, order, order, order, &one, a, order, b, order, &zero, c, order);
  cublasSaxpy(handle, order, &one, a, 1, c, 1);
  print_digest(c, order * order);
}

int main(int argc, char** argv) {
  return run_scenario(argc, argv,
                      {{"library", library},
                       {"module-file", module_file},
                       {"compiled-at-run-time", compiled_at_run_time},
                       {"vendor", vendor}});
}
