// CUDA programs for cases.py. The arguments are a case, a size, and 1 for the run that has the case's mistake.
#include <cublas_v2.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

namespace {

int n;
bool is_wrong;

void require(int status) {
  if (status != 0) std::exit(3);
}

template <typename T>
T* uploaded(T value) {
  const std::vector<T> values(n, value);
  T* array = nullptr;
  require(cudaMalloc(&array, n * sizeof(T)));
  require(cudaMemcpy(array, values.data(), n * sizeof(T), cudaMemcpyHostToDevice));
  return array;
}

int blocks(int count) { return (count + 63) / 64; }

}  // namespace

__global__ void smooth(const double* from, double* to, int count, int wrong_index) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) to[i] = 0.5 * from[i] + 1.0 / (i + 1) + (i == wrong_index ? 0.125 : 0);
}

__global__ void add_up(const float* terms, float* total, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) atomicAdd(total, terms[i] / (i % 7 + 1));
}

struct Node {
  Node* next;
  double value;
};

struct List {
  Node* nodes;
  int count;
};

__global__ void chain(List list, int wrong_index) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < list.count) list.nodes[i] = {list.nodes + (i + 1) % list.count, (i == wrong_index ? -1.0 : 1.0) / 3};
}

struct Tagged {
  float x, y, z;
  int id;
};

__global__ void tag(Tagged* all, int count, int wrong_index) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) all[i] = {0.1F * i, 1, 2, i + (i == wrong_index)};
}

__global__ void fill_both(float* reals, int* integers, int count, int wrong_index) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  reals[i] = 0.3F * i;
  integers[i] = i + (i == wrong_index);
}

namespace {

void swaps() {
  double* old = uploaded(1.0);
  double* next = uploaded(0.0);
  for (int step = 1; step <= 4; step++) {
    smooth<<<blocks(n), 64>>>(old, next, n, is_wrong && step == 3 ? 99 : -1);  // @swaps
    std::swap(old, next);
  }
}

void atomics() {
  float* terms = uploaded(0.1F);
  float* total = nullptr;
  require(cudaMalloc(&total, sizeof(float)));
  require(cudaMemset(total, 0, sizeof(float)));
  add_up<<<blocks(n), 64>>>(terms, total, is_wrong ? n / 2 : n);  // @atomics
}

// The pointers differ from run to run.
void pointers() {
  Node* unused = nullptr;
  if (std::getenv("IS_RECORDED") != nullptr) require(cudaMalloc(&unused, 4096));
  chain<<<blocks(n), 64>>>({uploaded(Node{}), n}, is_wrong ? 5 : -1);  // @pointers
}

void tags() {
  void* bytes = uploaded(Tagged{});
  tag<<<blocks(n), 64>>>(static_cast<Tagged*>(bytes), n, is_wrong ? 5 : -1);  // @tags
  require(cudaGetLastError());
}

void pool() {
  float* reals = reinterpret_cast<float*>(uploaded(0.0));
  fill_both<<<blocks(n), 64>>>(reals, reinterpret_cast<int*>(reals + n), n, is_wrong ? 4 : -1);  // @pool
  require(cudaGetLastError());
}

void upload() {
  double* from = uploaded(is_wrong ? 2.0 : 1.0);
  smooth<<<blocks(n), 64>>>(from, uploaded(0.0), n, -1);  // @upload
  require(cudaGetLastError());
}

void library() {
  double* x = uploaded(1.5);
  double* y = uploaded(0.0);
  cublasHandle_t handle = nullptr;
  require(cublasCreate(&handle));
  for (const double alpha : {1.0, is_wrong ? 3.0 : 2.0})
    require(cublasDaxpy(handle, n, &alpha, x, 1, y, 1));  // @library
  require(cublasDestroy(handle));
}

// Each stream has a quarter of both arrays.
void chunks() {
  const int part = n / 4;
  double* host = nullptr;
  require(cudaMallocHost(&host, n * sizeof(double)));
  for (int i = 0; i < n; i++) host[i] = i % 100;
  double* from = uploaded(0.0);
  double* to = uploaded(0.0);
  for (int k = 0; k < 4; k++) {
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    require(cudaMemcpyAsync(from + k * part, host + k * part, part * sizeof(double), cudaMemcpyHostToDevice, stream));
    const int wrong_index = is_wrong && k == 2 ? 0 : -1;
    smooth<<<blocks(part), 64, 0, stream>>>(from + k * part, to + k * part, part, wrong_index);  // @chunks
  }
}

void graph() {
  double* old = uploaded(1.0);
  double* next = uploaded(0.0);
  cudaStream_t stream = nullptr;
  cudaGraph_t captured = nullptr;
  cudaGraphExec_t instance = nullptr;
  require(cudaStreamCreate(&stream));
  require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  smooth<<<blocks(n), 64, 0, stream>>>(old, next, n, -1);
  smooth<<<blocks(n), 64, 0, stream>>>(next, old, n, is_wrong ? 7 : -1);
  require(cudaStreamEndCapture(stream, &captured));
  require(cudaGraphInstantiate(&instance, captured, 0));
  for (int step = 0; step < 2; step++) require(cudaGraphLaunch(instance, stream));  // @graph
}

void managed() {
  double* from = nullptr;
  require(cudaMallocManaged(&from, n * sizeof(double)));
  double* to = uploaded(0.0);
  for (int step = 1; step <= 2; step++) {
    for (int i = 0; i < n; i++) from[i] = is_wrong ? 1 : step;
    smooth<<<blocks(n), 64>>>(from, to, n, -1);  // @managed
    require(cudaDeviceSynchronize());
  }
}

void reset() {
  const bool will_be_wrong = std::exchange(is_wrong, false);
  swaps();
  require(cudaDeviceSynchronize());
  require(cudaDeviceReset());
  is_wrong = will_be_wrong;
  swaps();
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) return 2;
  n = std::atoi(arguments[2]);
  is_wrong = std::atoi(arguments[3]) != 0;
  const std::pair<std::string, void (*)()> cases[] = {{"swaps", swaps},   {"atomics", atomics}, {"pointers", pointers},
                                                      {"upload", upload}, {"library", library}, {"chunks", chunks},
                                                      {"graph", graph},   {"managed", managed}, {"reset", reset},
                                                      {"tags", tags},     {"pool", pool}};
  for (const auto& [name, run] : cases) {
    if (name == arguments[1]) run();
  }
  require(cudaDeviceSynchronize());
  std::printf("last error: %d\n", cudaGetLastError());
}
