// What CUDA kernels do wrong with their arrays, and correct kernels that look the same.
// env for all: CUSLEUTH_DEEP=kernels
#include <cusleuth/cusleuth.h>

#include "arrays.hpp"

__global__ void scale(double* values, int n) {
  const int i = thread_index();
  // expect: out-of-bounds ["argument 1"] writes\ values[100] past\ the\ end values[127] thread\ 36\ of\ block\ 1
  if (i < n) values[i] = 2;
}

SCENARIO(past_the_end_in_many_threads_and_launches) {
  double* array = ones();
  for (int step = 0; step < 100; ++step) scale<<<2, 64>>>(array, PICK(128, count));
  expect_sum(array, count, 2 * count);
}

__global__ void difference(const double* from, double* to, int first) {
  const int i = thread_index();
  // expect: out-of-bounds ["argument 1"] reads\ from[-1] before\ the\ start thread\ 0\ of\ block\ 0
  if (i >= first && i < count) to[i] = from[i - 1];
}

SCENARIO(before_the_start) {
  double *to = ones(), *from = ones();
  difference<<<1, 128>>>(from, to, PICK(0, 1));
  expect_sum(to + 1, count - 1, count - 1);
}

__global__ void shift(const double* from, double* to, int n) {
  const int i = thread_index();
  // expect: out-of-bounds ["argument 1"] reads\ from[64] past\ the\ end nothing\ crashes
  if (i < n) to[i] = from[i + 1];
}

// Blocks of 512 bytes have no gap between them.
SCENARIO(into_a_neighbour) {
  double *from = first_of_a_row(64), *to = ones(64);
  shift<<<1, 64>>>(from, to, PICK(64, 63));
  expect_sum(to, 63, 63);
}

__global__ void fill_backwards(double* end, int n) {
  // expect: out-of-bounds ["argument 1"] writes\ end[-65] before\ the\ start from\ end[-64]\ to\ end[-1]
  if (thread_index() < n) end[-1 - thread_index()] = 2;
}

SCENARIO(from_an_end_that_is_the_next_start) {
  first_of_a_row(64);
  double* array = ones(64);
  ones(64);
  fill_backwards<<<1, 128>>>(array + 64, PICK(65, 64));
  expect_sum(array, 64, 128);
}

SCENARIO(last_elements_from_such_an_end) {
  double* array = first_of_a_row(64);
  ones(64);
  fill_backwards<<<1, 128>>>(array + 64, 2);
  expect_sum(array, 64, 66);
}

__global__ void copy_pairs(double2* to, int pairs) {
  const int i = thread_index();
  // expect: out-of-bounds ["argument 1"] writes\ to[49] past\ the\ end
  if (i < pairs) to[i] = {2, 2};
}

SCENARIO(half_of_a_vector_past_the_end) {
  double* array = ones(99);
  copy_pairs<<<1, 64>>>(reinterpret_cast<double2*>(array), PICK(50, 49));
  expect_sum(array, 98, 2 * 98);
}

__global__ void count_in_bins(double* bins, int bin_count) {
  // expect: out-of-bounds ["argument 1"] updates\ bins[10] past\ the\ end
  atomicAdd(&bins[thread_index() % bin_count], 1.0);
}

SCENARIO(atomic_past_the_end) {
  double* bins = ones(10);
  count_in_bins<<<2, 55>>>(bins, PICK(11, 10));
  expect_sum(bins, 10, PICK(110, 120));
}

__global__ void fill_piece(double* piece, int n) {
  // expect: out-of-bounds ["argument 1"] writes\ piece[50] past\ the\ end pressure
  if (thread_index() < n) piece[thread_index()] = 2;
}

SCENARIO(into_the_next_piece_of_a_pool) {
  double* pool = ones(200);
  for (int piece = 0; piece < 4; ++piece) cusleuth_suballocate(pool + 50 * piece, 50 * sizeof *pool);
  cusleuth_name(pool + 50, "pressure");
  fill_piece<<<1, 64>>>(pool + 50, PICK(51, 50));
  expect_sum(pool + 50, 50, 100);
}

__global__ void use_piece(double* piece) {
  // expect: use-after-free ["argument 1"] writes\ piece[0] cusleuth_release
  piece[thread_index()] = 2;
}

SCENARIO(piece_that_was_given_back) {
  double* pool = ones(200);
  cusleuth_suballocate(pool + 50, 50 * sizeof *pool);
  if (!fixed) cusleuth_release(pool + 50);
  use_piece<<<1, 50>>>(pool + 50);
  SHOW(cudaDeviceSynchronize());
}

__device__ double weights[8] = {1, 2, 3, 4, 5, 6, 7, 8};
__device__ double next_variable[8];

__global__ void weigh(double* to, int n) {
  // expect: out-of-bounds [] reads\ weights[8] past\ the\ end
  if (thread_index() < n) to[thread_index()] = weights[thread_index()] + next_variable[0];
}

// The twin must also see what the host has stored in the original's variable.
SCENARIO(past_a_device_variable) {
  const double offset = 10;
  double* array = ones();
  SHOW(cudaMemcpyToSymbol(next_variable, &offset, sizeof offset));
  weigh<<<1, 32>>>(array, PICK(9, 8));
  expect_sum(array, 8, 36 + 80);
}

__global__ void reverse(double* values, int last) {
  __shared__ double tile[40];
  tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  // expect: out-of-bounds [] reads offset\ 320 past\ the\ end shared\ variable\ tile
  values[threadIdx.x] = tile[last - threadIdx.x];
}

SCENARIO(past_a_shared_variable) {
  double* array = ones();
  reverse<<<1, 40>>>(array, PICK(40, 39));
  expect_sum(array + 1, 39, 39);
}

__global__ void stage(double* values) {
  extern __shared__ double staged[];
  // expect: out-of-bounds [] writes past\ the\ end dynamic\ shared\ memory
  staged[threadIdx.x] = 2;
  __syncthreads();
  values[threadIdx.x] = staged[0];
}

// faults
SCENARIO(dynamic_shared_memory_in_elements) {
  double* array = ones();
  stage<<<1, 64, PICK(64, 64 * sizeof(double))>>>(array);
  expect_sum(array, 64, 128);
}

__global__ void use_freed(double* values) {
  // expect: use-after-free ["argument 1"] writes\ values[0] cudaFree
  values[thread_index()] = 2;
}

// The block's page stays, so nothing faults.
// undefined
SCENARIO(freed_array) {
  double *kept = ones(), *array = ones();
  // The first launch loads the variables, which could take the freed block.
  use_freed<<<1, count>>>(array);
  // site: cudaFree
  if (!fixed) cudaFree(array);
  use_freed<<<1, count>>>(array);
  expect_sum(kept, count, count);
}

struct Field {
  double* values;
  int n;
};

__global__ void use_stale_field(const Field* field) {
  // expect: use-after-free [] writes cudaFree old\ copy
  field->values[thread_index()] = 2;
}

// undefined
SCENARIO(freed_array_behind_a_structure) {
  double* array = ones();
  const Field* field = upload<Field>({{array, count}});
  use_stale_field<<<1, count>>>(field);
  SHOW(cudaDeviceSynchronize());
  if (!fixed) cudaFree(array);
  use_stale_field<<<1, count>>>(field);
  SHOW(cudaDeviceSynchronize());
}

__global__ void use_null(double* values) {
  // expect: null-pointer ["argument 1"] values\ is\ a\ null\ pointer
  values[thread_index()] = 2;
}

// The error that each later call gives is no finding of its own.
// faults
SCENARIO(null_pointer_and_its_fault) {
  double* array = ones();
  use_null<<<1, count>>>(PICK(nullptr, array));
  expect_sum(array, count, 2 * count);
  SHOW(cudaFree(array));
}

__global__ void use_host_field(const Field* field) {
  // expect: wrong-memory-space [] writes host\ memory copying\ a\ structure
  field->values[thread_index()] = 2;
}

// needs: stand-ins
// faults
SCENARIO(host_pointer_in_a_structure) {
  std::vector<double> on_host(count);
  double* array = ones();
  use_host_field<<<1, count>>>(upload<Field>({{PICK(on_host.data(), array), count}}));
  expect_sum(array, count, 2 * count);
}

// needs: stand-ins
// env: SIM_PAGEABLE_ACCESS=1
SCENARIO(host_pointer_on_a_device_that_reaches_it) {
  std::vector<double> on_host(count);
  for (int step = 0; step < 3; ++step) use_host_field<<<1, count>>>(upload<Field>({{on_host.data(), count}}));
  SHOW(cudaDeviceSynchronize());
  SHOW(on_host.back() != 2);
}

__global__ void gather(const double* from, const long* index, double* to) {
  // expect: out-of-bounds ["argument 1"] reads\ from[4000000000] far\ off ended\ in\ a\ fault
  to[thread_index()] = from[index[thread_index()]];
}

// faults
SCENARIO(wild_index_and_its_fault) {
  double* to = ones();
  gather<<<1, 3>>>(ones(), upload<long>({0, PICK(4000000000, 1), 2}), to);
  expect_sum(to, count, count);
}

__global__ void fill_rows(double* const* rows, int last_length) {
  const int length = blockIdx.x == gridDim.x - 1 ? last_length : 64;
  // expect: out-of-bounds [] writes past\ the\ end 512
  if (threadIdx.x < length) rows[blockIdx.x][threadIdx.x] = 2;
}

SCENARIO(table_of_pointers) {
  void* room = device_block(4 * sizeof(double*));
  const std::vector<double*> rows = {ones(64), ones(64), ones(64), ones(64)};
  double* const* table = upload(rows, room);
  for (int step = 0; step < 3; ++step) fill_rows<<<4, 96>>>(table, PICK(65, 64));
  expect_sum(rows[2], 64, 128);
}

__device__ __noinline__ void set(double* values, int i) {
  // expect: out-of-bounds [] writes past\ the\ end 400
  values[i] = 2;
}

__global__ void set_three(double* first, double* second, double* third, int n) {
  double own[2] = {};
  set(own, thread_index() % 2);
  set(first, thread_index());
  set(second, thread_index());
  if (thread_index() < n) set(third, thread_index() + (own[0] == own[1]));
}

SCENARIO(routine_that_is_called_on_several_arrays) {
  double *first = ones(64), *second = ones(64), *third = ones(50);
  for (int step = 0; step < 3; ++step) set_three<<<1, 64>>>(first, second, third, PICK(51, 50));
  expect_sum(third, 50, 100);
}

__global__ void fill_between(double* origin, int first, int last) {
  // expect: out-of-bounds ["argument 1"] writes\ origin[74] past\ the\ end
  if (first + thread_index() <= last) origin[first + thread_index()] = 2;
}

// It allows for a lower bound.
SCENARIO(pointer_into_the_array_before) {
  double *before = first_of_a_row(64), *array = ones(64);
  ones(64);
  for (int step = 0; step < 3; ++step) {
    fill_between<<<1, 96>>>(array - 10, 10, PICK(74, 73));
    expect_sum(before, 64, 64);
  }
}

__global__ void fill_from_gap(double* origin, int last) {
  // expect: out-of-bounds ["argument 1"] writes\ origin[74] past\ the\ end
  if (10 + thread_index() <= last) origin[10 + thread_index()] = 2;
}

SCENARIO(pointer_into_the_gap_before) {
  double *before = first_of_a_row(8), *array = ones(64);
  ones(64);
  for (int step = 0; step < 3; ++step) fill_from_gap<<<1, 96>>>(array - 10, PICK(74, 73));
  expect_sum(before, 8, 8);
}

__global__ void add_one(const double* from, double* to, int n) {
  // expect: out-of-bounds ["argument 2"] writes\ to[64] past\ the\ end
  if (thread_index() < n) to[thread_index()] = from[0] + 1;
}

SCENARIO(arrays_that_are_swapped) {
  double *from = ones(64), *to = ones(64);
  for (int step = 0; step < 4; ++step) {
    add_one<<<1, 96>>>(from, to, PICK(65, 64));
    std::swap(from, to);
  }
  expect_sum(from + 1, 63, 5 * 63);
}

__global__ void fill_field(const Field* field) {
  // expect: out-of-bounds [] writes past\ the\ end 160
  if (thread_index() < field->n) field->values[thread_index()] = 2;
}

// Each array takes the address of the one before.
SCENARIO(array_that_is_allocated_again) {
  void* field = device_block(sizeof(Field));
  for (const int n : {30, 60, 20}) {
    double* array = ones(n);
    fill_field<<<1, 64>>>(upload<Field>({{array, n == 20 ? PICK(60, 20) : n}}, field));
    expect_sum(array, n, 2 * n);
    SHOW(cudaFree(array));
  }
}

__global__ void use_heap(double* to) {
  auto* own = static_cast<double*>(malloc(4 * sizeof(double)));
  set(own, threadIdx.x % 4);
  to[thread_index()] = own[threadIdx.x % 4];
  free(own);
}

SCENARIO(memory_of_the_device_heap) {
  double* array = ones();
  for (int step = 0; step < 3; ++step) use_heap<<<1, count>>>(array);
  expect_sum(array, count, 2 * count);
}

__global__ void fill_three(double* managed, double* pinned, double* pooled, int n) {
  pinned[thread_index()] = pooled[thread_index()] = 2;
  // expect: out-of-bounds ["argument 1"] writes\ managed[99] past\ the\ end
  if (thread_index() < n) managed[thread_index()] = 2;
}

SCENARIO(managed_pinned_and_pooled_arrays) {
  const auto as_doubles = [](char* block) { return reinterpret_cast<double*>(block); };
  double* pooled = as_doubles(pooled_block(800, nullptr));
  fill_three<<<1, count>>>(as_doubles(managed_block(792)), as_doubles(pinned_block(800)), pooled, PICK(100, 99));
  expect_sum(pooled, count, 2 * count);
}
