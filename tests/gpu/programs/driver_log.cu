// Calls whose failures the driver logs, from CUDA 12.9 on.
#include <dlfcn.h>

#include <cstring>

#include "scenario.hpp"

__global__ void nothing() {}

// The second call's failure has no cause in the log, and must not get the first one's.
void causes() {
  std::printf("%d\n", cudaSetDevice(99));                                  // @no-device
  std::printf("%d\n", cudaDeviceSetLimit(static_cast<cudaLimit>(77), 1));  // @no-limit
  nothing<<<1, 2000>>>();                                                  // @too-wide
}

void own_reading() {
  cudaFree(nullptr);
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  const auto mark = reinterpret_cast<int (*)(unsigned*, unsigned)>(dlsym(driver, "cuLogsCurrent"));
  const auto dump =
      reinterpret_cast<int (*)(unsigned*, char*, std::size_t*, unsigned)>(dlsym(driver, "cuLogsDumpToMemory"));
  unsigned iterator = 0;
  mark(&iterator, 0);
  cudaSetDevice(98);  // @read-by-both
  for (unsigned* from : {&iterator, static_cast<unsigned*>(nullptr)}) {
    static char log[25600];
    std::size_t bytes = sizeof log;
    log[0] = 0;
    dump(from, log, &bytes, 0);
    std::printf("%s ", std::strstr(log, "number 98") != nullptr ? "logged" : "lost");
  }
}

int main(int argc, char** argv) { return run_scenario(argc, argv, {{"causes", causes}, {"own-reading", own_reading}}); }
