// The first NaN or infinity of kernels and library calls, and the programs that store such values on purpose.
// env for all: CUSLEUTH_DEEP=nans
#include <cublas_v2.h>

#include <cmath>

#include "arrays.hpp"

namespace {

template <class Real>
Real* ones_but(int index, Real value) {
  std::vector<Real> values(count, 1);
  values[index] = value;
  return upload(values);
}

cublasHandle_t new_handle() {
  cublasHandle_t handle = nullptr;
  SHOW(cublasCreate(&handle));
  return handle;
}

}  // namespace

__global__ void smooth(const double* from, double* to) {
  const int i = thread_index();
  if (i > 0 && i < count - 1) to[i] = (from[i - 1] + from[i] + from[i + 1]) / 3;
}

__global__ void drain(double* depth, double* speed, double least) {
  const int i = thread_index();
  depth[i] = fmax(depth[i] - 0.125, least);
  // expect: first-nan:warning [] speed[37] 0/0 launch\ 4 thread\ 37
  speed[i] = depth[i] * depth[i] / (2 * depth[i]);
}

SCENARIO(zero_by_zero_in_a_late_launch_spreads) {
  double *depth = ones_but(37, 0.5), *speed = ones(), *mean = ones();
  for (int step = 0; step < 7; ++step) {
    drain<<<1, count>>>(depth, speed, PICK(0, 1e-6));
    smooth<<<1, count>>>(speed, mean);
  }
  SHOW(cudaDeviceSynchronize());
}

__global__ void find_sound_speed(const float* pressure, float* speed) {
  // site: "the operation is"
  const float root = sqrtf(pressure[thread_index()]);
  const float scaled = 1.4F * root;
  const float shifted = scaled + 3;
  // expect: first-nan:warning [] speed[9] square\ root\ of\ a\ negative
  speed[thread_index()] = shifted;
}

SCENARIO(root_of_a_negative_is_stored_later) {
  find_sound_speed<<<1, count>>>(ones_but(9, PICK(-1e-9F, 0.F)), ones_but(0, 1.F));
  SHOW(cudaDeviceSynchronize());
}

__global__ void invert(float* values) {
  // expect: first-nan:warning [] an\ infinity values[2] division\ by\ zero
  values[thread_index()] = 1 / values[thread_index()];
}

SCENARIO(division_by_zero_in_place) {
  invert<<<1, count>>>(ones_but(2, PICK(0.F, 2.F)));
  SHOW(cudaDeviceSynchronize());
}

__global__ void find_entropy(double* values) {
  // expect: first-nan:warning [] values[5] logarithm\ of\ zero
  values[thread_index()] = log(values[thread_index()]);
}

SCENARIO(logarithm_of_zero) {
  find_entropy<<<1, count>>>(ones_but(5, PICK(0., 2.)));
  SHOW(cudaDeviceSynchronize());
}

__global__ void find_pressure(double* values) {
  // expect: first-nan:warning [] values[6] power\ that\ is\ not\ whole
  values[thread_index()] = pow(values[thread_index()], 1.4);
}

SCENARIO(power_of_a_negative) {
  find_pressure<<<1, count>>>(ones_but(6, PICK(-2., 2.)));
  SHOW(cudaDeviceSynchronize());
}

__global__ void find_friction(float* values) {
  // expect: first-nan:warning [] values[6] power\ that\ is\ not\ whole
  values[thread_index()] = powf(values[thread_index()], 1.5F);
}

SCENARIO(single_power_of_a_negative) {
  find_friction<<<1, count>>>(ones_but(6, PICK(-2.F, 2.F)));
  SHOW(cudaDeviceSynchronize());
}

__global__ void grow(float* values, float rate) {
  // expect: first-nan:warning [] an\ infinity values[3] launch\ 3 too\ large\ for\ single
  values[thread_index()] += rate * values[thread_index()];
}

__global__ void subtract_neighbour(const float* from, float* to) {
  to[thread_index()] = from[thread_index()] - 2 * from[thread_index() ^ 1];
}

SCENARIO(values_grow_until_they_overflow) {
  float *values = ones_but(3, 1e20F), *other = ones_but(0, 1.F);
  for (int step = 0; step < 8; ++step) {
    grow<<<1, count>>>(values, PICK(1e7F, 1.F));
    subtract_neighbour<<<1, count>>>(values, other);
  }
  SHOW(cudaDeviceSynchronize());
}

__global__ void sum_ratios(const float* values, float* total) {
  __shared__ float sums[2];
  // expect: first-nan:warning [] total[0] division\ by\ zero thread\ 45
  float sum = 1 / values[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
  __syncthreads();
  // site: "it is stored"
  if (threadIdx.x == 0) atomicAdd(total, sums[0] + sums[1]);
}

SCENARIO(another_thread_stores_it_after_a_reduction) {
  sum_ratios<<<1, 64>>>(ones_but(45, PICK(0.F, 1.F)), ones_but(0, 0.F));
  SHOW(cudaDeviceSynchronize());
}

__global__ void copy_values(const double* from, double* to) { to[thread_index()] = from[thread_index()]; }

__global__ void add_half(const double* from, double* to) {
  // expect: first-nan:warning [] to[12] came\ from\ the\ host uploaded\ by\ cudaMemcpy
  to[thread_index()] += 0.5 * from[thread_index()];
}

SCENARIO(nan_comes_from_the_host_by_way_of_a_copy) {
  double *sent = ones_but(12, PICK(std::nan(""), 1.)), *unpacked = ones(), *sum = ones();
  copy_values<<<1, count>>>(sent, unpacked);
  add_half<<<1, count>>>(unpacked, sum);
  smooth<<<1, count>>>(sum, unpacked);
  SHOW(cudaDeviceSynchronize());
}

__global__ void add_opposites(const float* values, float* sums) {
  // expect: first-nan:warning [] sums[60] infinity\ that\ came\ from\ the\ host
  sums[thread_index()] = values[thread_index()] * (thread_index() - 60);
}

SCENARIO(hosts_infinities_turn_into_one_nan) {
  add_opposites<<<1, count>>>(upload(std::vector<float>(count, PICK(INFINITY, 1))), ones_but(0, 1.F));
  SHOW(cudaDeviceSynchronize());
}

__global__ void step_by(double* values, double time_step) {
  // expect: first-nan:warning [] scalar,\ which\ is\ not\ finite
  values[thread_index()] *= 1 + time_step;
}

SCENARIO(argument_is_a_nan) {
  step_by<<<1, count>>>(ones(), PICK(std::nan(""), 1.));
  SHOW(cudaDeviceSynchronize());
}

__global__ void first_fault(double* values) {
  // expect: first-nan:warning [] values[1] square\ root
  values[thread_index()] = sqrt(values[thread_index()]);
}

__global__ void second_fault(double* values) {
  // expect: first-nan:warning [] values[2] division\ by\ zero
  values[thread_index()] = 3 / values[thread_index()];
}

SCENARIO(two_faults_that_have_nothing_in_common) {
  first_fault<<<1, count>>>(ones_but(1, PICK(-1., 1.)));
  second_fault<<<1, count>>>(ones_but(2, PICK(0., 1.)));
  SHOW(cudaDeviceSynchronize());
}

__global__ void divide_where_wet(const float* flux, const float* depth, float* speed, float* lowest) {
  const int i = thread_index();
  speed[i] = depth[i] != 0 ? flux[i] / depth[i] : NAN;
  lowest[i] = depth[i] > 0 ? 2 * depth[i] : -INFINITY;
}

__global__ void scale_all(float* values) { values[thread_index()] *= 2; }

SCENARIO(markers_are_stored_and_computed_with) {
  float *speed = ones_but(0, 1.F), *lowest = ones_but(0, 1.F);
  ones_but(9, NAN);
  divide_where_wet<<<1, count>>>(ones_but(4, 0.F), ones_but(4, 0.F), speed, lowest);
  scale_all<<<1, count>>>(speed);
  scale_all<<<1, count>>>(lowest);
  SHOW(cudaDeviceSynchronize());
}

__global__ void reverse_through_shared(const double* from, double* to, float* narrow) {
  __shared__ double tile[count];
  tile[threadIdx.x] = from[threadIdx.x];
  __syncthreads();
  to[threadIdx.x] = tile[count - 1 - threadIdx.x];
  narrow[threadIdx.x] = static_cast<float>(tile[threadIdx.x]);
}

__global__ void scale_the_sea(const int* is_sea, double* values) {
  const double old = values[thread_index()];
  values[thread_index()] = is_sea[thread_index()] != 0 ? 2 * old + 1 : old;
}

__global__ void fill_gaps(const double* from, double* to) {
  const double value = from[thread_index()];
  to[thread_index()] = std::isnan(value) ? 0 : 3 * value;
}

SCENARIO(missing_values_from_the_host_are_only_copied) {
  double* field = ones_but(7, std::nan(""));
  reverse_through_shared<<<1, count>>>(field, ones(), ones_but(0, 1.F));
  scale_the_sea<<<1, count>>>(ones_but(7, 0), field);
  fill_gaps<<<1, count>>>(field, ones());
  SHOW(cudaDeviceSynchronize());
}

__global__ void relax(const float* distance, float* shorter, float* largest) {
  const int i = thread_index();
  shorter[i] = fminf(distance[i], distance[i ^ 1]) + 1;
  float most = i < 5 ? 2 * distance[i + 50] : -INFINITY;
  for (int step = 16; step > 0; step /= 2) most = fmaxf(most, __shfl_xor_sync(~0U, most, step));
  largest[i] = most;
}

SCENARIO(infinities_stand_for_no_path) {
  std::vector<float> distances(count, INFINITY);
  relax<<<1, 64>>>(upload(distances), ones_but(0, 1.F), ones_but(0, 1.F));
  SHOW(cudaDeviceSynchronize());
}

__global__ void count_down(int* counts, long long* wide, float* bits) {
  counts[thread_index()] -= 2;
  wide[thread_index()] -= 2;
  bits[thread_index()] = __int_as_float(counts[thread_index()]);
}

SCENARIO(integers_have_the_bits_of_nans) {
  count_down<<<1, count>>>(ones_but(0, 1), ones_but(0, 1LL), ones_but(0, 1.F));
  SHOW(cudaDeviceSynchronize());
}

__global__ void guarded_roots(double* values) {
  const double value = values[thread_index()];
  const double root = sqrt(value);
  values[thread_index()] = value >= 0 ? root : 0;
}

SCENARIO(nan_is_made_and_dropped) {
  guarded_roots<<<1, count>>>(ones_but(3, -1.));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(library_call_overflows) {
  const double factor = PICK(1e100, 2);
  double *values = ones_but(8, 1e50), *mean = ones();
  cublasHandle_t handle = new_handle();
  for (int step = 0; step < 5; ++step) {
    // expect: first-nan:warning [x] cublasDscal an\ infinity element\ 8 call\ 3
    SHOW(cublasDscal(handle, count, &factor, values, 1));
    smooth<<<1, count>>>(values, mean);
  }
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(library_call_computes_with_the_hosts_nan) {
  const double one = 1;
  double* x = ones_but(20, PICK(std::nan(""), 1.));
  // expect: first-nan:warning [y] cublasDaxpy element\ 10 came\ from\ the\ host
  SHOW(cublasDaxpy(new_handle(), count / 2, &one, x, 2, ones(), 1));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(library_calls_factor_is_not_finite) {
  const double factor = PICK(HUGE_VAL, 1.);
  // expect: first-nan:warning [x] alpha,\ which\ is\ an\ infinity
  SHOW(cublasDscal(new_handle(), count, &factor, ones(), 1));
  SHOW(cudaDeviceSynchronize());
}

SCENARIO(library_call_leaves_the_nans_in_its_padding_alone) {
  const double one = 1, zero = 0;
  double *a = ones_but(9, std::nan("")), *c = ones_but(0, std::nan(""));
  SHOW(cublasDgemm(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, 9, 9, 9, &one, a, 10, a, 10, &zero, c, 10));
  SHOW(cudaDeviceSynchronize());
}
