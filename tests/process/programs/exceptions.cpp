// Throws past CUDA calls in destructors, before and after a finding has brought in the unwinder and libdw.
#include <cuda_runtime_api.h>

#include <cstdio>
#include <stdexcept>

namespace {

struct Buffer {
  void* device = nullptr;
  Buffer() { cudaMalloc(&device, 1000); }
  ~Buffer() { std::printf("freed %d\n", cudaFree(device)); }
};

void clear(std::size_t bytes) {
  const Buffer buffer;
  throw std::runtime_error(cudaGetErrorName(cudaMemset(buffer.device, 0, bytes)));
}

}  // namespace

int main() {
  for (const std::size_t bytes : {1000, 2000, 1000}) {
    try {
      clear(bytes);
    } catch (const std::runtime_error& error) {
      std::printf("caught %s\n", error.what());
    }
  }
}
