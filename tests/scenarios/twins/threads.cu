// Races between the threads of one launch, and the correct kernels that look like them.
// env for all: CUSLEUTH_DEEP=threads
#include "arrays.hpp"

namespace {

constexpr int threads = 64;

double* ramp(int elements = 4 * threads) {
  std::vector<double> values(elements);
  for (int i = 0; i < elements; ++i) values[i] = i + 1;
  return upload(values);
}

int* zeros(int elements = 4) { return upload(std::vector<int>(elements)); }

}  // namespace

__global__ void count_plainly(int* hits, bool is_atomic) {
  if (is_atomic) {
    atomicAdd(hits, 1);
  } else {
    // expect: kernel-race [] hits[0] updates\ are\ lost atomicAdd
    *hits += 1;
  }
}

SCENARIO(one_warp_counts_without_an_atomic) {
  count_plainly<<<1, 32>>>(zeros(), fixed);
  SHOW(cudaDeviceSynchronize());
}

__global__ void shift(const double* from, double* to) {
  const int i = thread_index();
  // site: "with no barrier between"
  const double next = from[i + 1];
  // expect: kernel-race [] depend\ on\ each\ other second\ array
  to[i] = next / 2;
}

SCENARIO(stencil_runs_in_place) {
  double* values = ramp();
  for (int step = 0; step < 3; ++step) shift<<<2, threads>>>(values, PICK(values, ramp()));
  SHOW(cudaDeviceSynchronize());
}

__global__ void wrap_around(double* values, int last) {
  const int i = thread_index();
  // expect: kernel-race [] values[0] thread\ 0\ of\ block\ 0 thread\ 63\ of\ block\ 2
  values[i] = values[i == last ? 0 : i] + 1;
}

SCENARIO(first_and_last_blocks_meet) {
  wrap_around<<<3, threads>>>(ramp(), PICK(3 * threads - 1, 0));
  SHOW(cudaDeviceSynchronize());
}

__global__ void reverse(double* values, bool has_barrier) {
  __shared__ double tile[threads];
  // expect: kernel-race [] tile __syncthreads()
  tile[threadIdx.x] = values[thread_index()];
  if (has_barrier) __syncthreads();
  values[thread_index()] = tile[threads - 1 - threadIdx.x];
}

SCENARIO(shared_tile_lacks_its_barrier) {
  reverse<<<2, threads>>>(ramp(), fixed);
  SHOW(cudaDeviceSynchronize());
}

__global__ void sum_tiles(const double* values, double* sums, int tiles, bool has_second_barrier) {
  extern __shared__ double part[];
  double sum = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    // expect: kernel-race [] part __syncthreads()
    part[threadIdx.x] = values[tile * threads + threadIdx.x];
    __syncthreads();
    sum += part[(threadIdx.x + 33) % threads];
    if (has_second_barrier) __syncthreads();
  }
  sums[thread_index()] = sum;
}

SCENARIO(tile_is_refilled_while_it_is_read) {
  sum_tiles<<<2, threads, threads * sizeof(double)>>>(ramp(), ramp(), 4, fixed);
  SHOW(cudaDeviceSynchronize());
}

__device__ __noinline__ double through(double* work, double value) {
  // expect: kernel-race [] overwrite private
  work[0] = value;
  work[1] = 2 * value;
  return work[static_cast<int>(value) % 2];
}

__global__ void use_work(double* values, double* work, int each) {
  values[thread_index()] = through(work + each * thread_index(), values[thread_index()]);
}

SCENARIO(routine_shares_its_work_array) {
  use_work<<<2, threads>>>(ramp(), ramp(), PICK(0, 2));
  SHOW(cudaDeviceSynchronize());
}

__global__ void clear_and_add(int* total, bool clears) {
  // expect: kernel-race [] total[0] atomically
  if (clears && thread_index() == 0) *total = 0;
  atomicAdd(total, 1);
}

SCENARIO(one_thread_clears_what_others_add_to) {
  clear_and_add<<<2, threads>>>(zeros(), !fixed);
  SHOW(cudaDeviceSynchronize());
}

__global__ void bin_in_block(int* bins, bool has_barrier) {
  __shared__ int own[4];
  if (threadIdx.x < 4) own[threadIdx.x] = 0;
  __syncthreads();
  // expect: kernel-race [] atomically\ updates\ own __syncthreads()
  atomicAdd(&own[threadIdx.x / 16], 1);
  if (has_barrier) __syncthreads();
  if (threadIdx.x < 4) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

SCENARIO(bins_are_read_before_all_have_counted) {
  bin_in_block<<<2, threads>>>(zeros(), fixed);
  SHOW(cudaDeviceSynchronize());
}

__global__ void scatter(char* flags, int stride) {
  // expect: kernel-race [] launch\ 4 flags[
  flags[thread_index() / 2 * 2 + thread_index() % 2 * stride] = static_cast<char>(thread_index());
}

SCENARIO(bytes_collide_only_in_later_launches) {
  char* flags = device_block(threads);
  // Each place that launches it has its own samples, so the loop must not be unrolled.
  for (volatile int step = 1; step <= 5; step = step + 1) scatter<<<1, threads>>>(flags, step < 3 || fixed ? 1 : 0);
  SHOW(cudaDeviceSynchronize());
}

__global__ void add_in_graph(double* total, int each) {
  // expect: kernel-race [] total[0] graph
  total[each * thread_index()] += 1;
}

SCENARIO(kernel_of_a_graph_races) {
  double* total = ramp();
  cudaStream_t stream = new_stream();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t instance = nullptr;
  SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add_in_graph<<<2, threads, 0, stream>>>(total, PICK(0, 1));
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaGraphInstantiate(&instance, graph, 0));
  for (int step = 0; step < 5; ++step) SHOW(cudaGraphLaunch(instance, stream));
  SHOW(cudaDeviceSynchronize());
}

__global__ void agree(int* seen, double* scale, double* values) {
  *seen = 1;
  *scale = 3;
  asm volatile("" ::: "memory");
  values[thread_index()] *= *scale;
}

SCENARIO(all_threads_store_the_same_and_read_it) {
  agree<<<4, threads>>>(zeros(), ramp(), ramp());
  SHOW(cudaDeviceSynchronize());
}

__global__ void exchange_in_warps(double* values) {
  const int i = thread_index();
  double next = values[i ^ 1];
  __syncwarp();
  values[i] = next;
  next = __shfl_xor_sync(~0U, next, 2);
  next += values[i ^ 2];
  if (i % 32 < 16) {
    __syncwarp(0xffff);
    values[i] = next;
    __syncwarp(0xffff);
    next = values[i ^ 3];
  }
  __syncthreads();
  values[i ^ 32] = next;
}

SCENARIO(warps_and_blocks_take_turns) {
  exchange_in_warps<<<2, threads>>>(ramp());
  SHOW(cudaDeviceSynchronize());
}

__global__ void pass_around(double* values, int turns) {
  for (int turn = 0; turn < turns; ++turn) {
    if (threadIdx.x == (turn == 0 ? 0 : 33) && turn % 2048 == 0) values[0] += 1;
    __syncthreads();
  }
}

SCENARIO(more_barriers_than_are_counted) {
  pass_around<<<1, threads>>>(ramp(), 2049);
  SHOW(cudaDeviceSynchronize());
}

__global__ void last_block_sums(double* parts, int* done, double* total) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x + 0.5;
    __threadfence();
    is_last = atomicAdd(done, 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x) atomicAdd(total, parts[threadIdx.x]);
  if (is_last && threadIdx.x == 0) *done = 0;
}

__global__ void add_under_lock(int* lock, double* total) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total += blockIdx.x;
  atomicExch(lock, 0);
}

__global__ void keep_largest(int* largest) {
  if (thread_index() > *largest) atomicMax(largest, thread_index());
}

SCENARIO(atomics_put_blocks_in_order) {
  last_block_sums<<<4, threads>>>(ramp(), zeros(), ramp());
  add_under_lock<<<4, threads>>>(zeros(), ramp());
  keep_largest<<<4, threads>>>(zeros());
  SHOW(cudaDeviceSynchronize());
}

__global__ void sweep(double* values, int colour) {
  const int i = 2 * thread_index() + 1 + colour;
  values[i] = (values[i - 1] + values[i + 1]) / 2;
}

SCENARIO(colours_are_swept_in_turn) {
  double* values = ramp();
  for (int step = 0; step < 4; ++step) sweep<<<1, threads>>>(values, step % 2);
  SHOW(cudaDeviceSynchronize());
}

__global__ void add_up_often(const double* values, double* sums, int turns) {
  double sum = 0;
  for (int turn = 0; turn < turns; ++turn) sum += values[turn % count];
  sums[thread_index()] = sum;
}

// says: "add_up_often.*only the first accesses of each thread"
SCENARIO(long_kernel_is_watched_in_part) {
  add_up_often<<<1, 1>>>(ramp(), ramp(), 70000);
  SHOW(cudaDeviceSynchronize());
}
