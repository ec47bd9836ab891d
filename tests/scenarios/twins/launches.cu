// The ways to launch a kernel, each of which must run its twin.
// env for all: CUSLEUTH_DEEP=kernels
#include <thread>

#include "arrays.hpp"

namespace {

template <class Work>
cudaGraph_t captured(cudaStream_t stream, Work work) {
  cudaGraph_t graph = nullptr;
  SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  SHOW(cudaStreamEndCapture(stream, &graph));
  return graph;
}

}  // namespace

__global__ void add(double* values, double amount) { values[thread_index()] += amount; }

__global__ void in_graph(double* values, int n) {
  // expect: out-of-bounds ["argument 1"] writes\ values[100] past\ the\ end graph
  if (thread_index() < n) values[thread_index()] = 2;
}

SCENARIO(graph_that_outlives_its_source) {
  double* array = ones();
  cudaStream_t stream = new_stream();
  cudaGraph_t graph = captured(stream, [&] {
    in_graph<<<1, 128, 0, stream>>>(array, PICK(101, count));
    add<<<1, count, 0, stream>>>(array, 1);
  });
  cudaGraphExec_t instance = nullptr;
  SHOW(cudaGraphInstantiateWithFlags(&instance, graph, 0));
  SHOW(cudaGraphDestroy(graph));
  for (int step = 0; step < 3; ++step) SHOW(cudaGraphLaunch(instance, stream));
  expect_sum(array, count, 3 * count);
  SHOW(cudaGraphExecDestroy(instance));
}

__global__ void in_old_graph(double* values) {
  // expect: use-after-free ["argument 1"] writes\ values[0] cudaFree
  values[thread_index()] = 2;
}

// undefined
SCENARIO(graph_that_outlives_its_array) {
  double *kept = ones(), *array = ones();
  cudaStream_t stream = new_stream();
  cudaGraphExec_t instance = nullptr;
  SHOW(cudaGraphInstantiateWithFlags(&instance, captured(stream, [&] { in_old_graph<<<1, count, 0, stream>>>(array); }),
                                     0));
  SHOW(cudaGraphLaunch(instance, stream));
  expect_sum(array, count, 2 * count);
  SHOW(cudaFree(PICK(array, kept)));
  SHOW(cudaGraphLaunch(instance, stream));
  SHOW(cudaDeviceSynchronize());
}

__global__ void in_updated_graph(double* values) {
  // expect: out-of-bounds ["argument 1"] writes\ values[99] past\ the\ end
  values[thread_index()] = 2;
}

SCENARIO(graph_that_is_updated) {
  double *first = ones(), *second = ones(PICK(99, count));
  cudaStream_t stream = new_stream();
  const auto graph_for = [&](double* array) {
    return captured(stream, [&] { in_updated_graph<<<1, count, 0, stream>>>(array); });
  };
  cudaGraphExec_t instance = nullptr;
  cudaGraphExecUpdateResultInfo result;
  SHOW(cudaGraphInstantiateWithFlags(&instance, graph_for(first), 0));
  SHOW(cudaGraphLaunch(instance, stream));
  SHOW(cudaGraphExecUpdate(instance, graph_for(second), &result));
  SHOW(cudaGraphLaunch(instance, stream));
  expect_sum(second, 99, 2 * 99);
}

__global__ void meet(double* values, unsigned* arrived, int n) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (*static_cast<volatile unsigned*>(arrived) < gridDim.x) continue;
  }
  __syncthreads();
  // expect: out-of-bounds ["argument 1"] writes\ values[100] past\ the\ end
  if (thread_index() < n) values[thread_index()] = 2;
}

SCENARIO(cooperative_launch) {
  double* array = ones();
  unsigned* arrived = upload<unsigned>({0});
  int n = PICK(101, count);
  void* arguments[] = {&array, &arrived, &n};
  SHOW(cudaLaunchCooperativeKernel(meet, 4, 32, arguments));
  expect_sum(array, count, 2 * count);
}

struct Slice {
  int n;
  double* values;
};

__global__ void configured(Slice slice) {
  extern __shared__ double staged[];
  staged[7000 + threadIdx.x] = 2;
  __syncthreads();
  // expect: out-of-bounds ["argument 1"] writes past\ the\ end 800
  if (thread_index() < slice.n) slice.values[thread_index()] = staged[7000];
}

// The twin needs the original's attribute too.
SCENARIO(configured_launch_with_much_shared_memory) {
  double* array = ones();
  const cudaLaunchConfig_t config{1, 128, 60000};
  SHOW(cudaFuncSetAttribute(configured, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  SHOW(cudaLaunchKernelEx(&config, configured, Slice{PICK(101, count), array}));
  expect_sum(array, count, 2 * count);
}

__global__ void in_threads(double* values, int n) {
  // expect: out-of-bounds ["argument 1"] values[100] past\ the\ end
  if (thread_index() < n) values[thread_index()] += 1;
}

SCENARIO(streams_of_several_threads) {
  std::vector<double*> arrays(4);
  std::vector<std::thread> threads;
  for (double*& array : arrays) {
    threads.emplace_back([&array] {
      array = ones();
      cudaDeviceSynchronize();
      cudaStream_t stream = new_stream();
      for (int step = 0; step < 40; ++step) in_threads<<<1, 128, 0, stream>>>(array, PICK(101, count));
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const double* array : arrays) expect_sum(array, count, 41 * count);
}

__global__ void after_reset(double* values, int n) {
  // expect: out-of-bounds ["argument 1"] writes\ values[100] past\ the\ end
  if (thread_index() < n) values[thread_index()] = 2;
}

SCENARIO(launch_after_a_reset) {
  for (const int n : {count, PICK(101, count)}) {
    double* array = ones();
    after_reset<<<1, 128>>>(array, n);
    expect_sum(array, count, 2 * count);
    SHOW(cudaDeviceReset());
  }
}

__global__ void never_awaited(double* values, int n) {
  // expect: out-of-bounds ["argument 1"] writes\ values[100] past\ the\ end
  if (thread_index() < n) values[thread_index()] = 2;
}

// needs: stand-ins
SCENARIO(launch_that_nothing_waits_for) { never_awaited<<<1, 128>>>(ones(), PICK(101, count)); }

__global__ void give_up_at(int step, int last) {
  // expect: kernel-fault [] give_up_at launch\ 42
  if (step == last) __trap();
}

// faults
SCENARIO(trap_in_a_long_queue) {
  for (int step = 1; step <= 100; ++step) give_up_at<<<1, 1>>>(step, PICK(42, 0));
  SHOW(cudaDeviceSynchronize());
}

// needs: stand-ins
// env: SIM_FAIL=cuModuleLoadDataEx:218
// says: goes\ unchecked kernel\ add,.*could\ not\ be\ loaded
SCENARIO(twin_that_fails_to_compile) {
  double* array = ones();
  for (int step = 0; step < 3; ++step) add<<<1, count>>>(array, 1);
  after_reset<<<1, count>>>(ones(), count);
  expect_sum(array, count, 4 * count);
}

// needs: stand-ins
// env: SIM_FAIL=cuModuleGetFunction:500
// says: goes\ unchecked kernel\ add,.*could\ not\ be\ loaded
SCENARIO(twin_that_fails_to_load) {
  double* array = ones();
  cudaStream_t stream = new_stream();
  cudaGraphExec_t instance = nullptr;
  SHOW(cudaGraphInstantiateWithFlags(&instance, captured(stream, [&] { add<<<1, count, 0, stream>>>(array, 1); }), 0));
  for (int step = 0; step < 3; ++step) SHOW(cudaGraphLaunch(instance, stream));
  expect_sum(array, count, 4 * count);
}

__global__ void copy_part(const double* from, double* to) { to[thread_index() + 20] = from[thread_index() + 10]; }

// env: CUSLEUTH_TRACE=1
// says: kernel\ copy_part\ .*read\ bytes\ 80\ to\ 479\ of kernel\ copy_part\ .*wrote\ bytes\ 160\ to\ 559\ of
SCENARIO(ranges_in_the_trace) {
  double* to = ones();
  copy_part<<<2, 25>>>(ones(), to);
  expect_sum(to, count, count);
}
