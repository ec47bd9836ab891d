// Kernels that end their own launch. The finding has the statement, with no option wherever the code leaves no doubt.
#include <cassert>

#include "arrays.hpp"

__global__ void count_on(double* values) { values[thread_index()] += 1; }

__global__ void insist_on_mass(double* values, double mass) {
  // expect: kernel-fault [] kernel\ insist_on_mass\ stopped\ at\ a\ failed\ assertion,\ assert(mass\ >=\ 0) cudaErrorAssert are\ left\ out !count_on !each\ access
  assert(mass >= 0);
  if (mass > 1e9) __trap();
  values[0] = mass;
}

// faults
SCENARIO(sole_assertion_has_its_line_and_text) {
  double* values = ones();
  count_on<<<1, count>>>(values);
  insist_on_mass<<<1, 1>>>(values, PICK(-1, 1));
  count_on<<<1, count>>>(values);
  SHOW(cudaDeviceSynchronize());
}

__global__ void trap_if_dry(const double* unused, int depth) {
  assert(depth < 1000);
  // expect: kernel-fault [] kernel\ trap_if_dry\ stopped\ at\ a\ trap,\ which\ gives\ cudaErrorLaunchFailure !assert !is\ null !unspecified
  if (depth == 0) __trap();
}

// faults
SCENARIO(sole_trap_has_its_line) {
  double* values = ones();
  count_on<<<1, count>>>(values);
  trap_if_dry<<<1, 1>>>(nullptr, PICK(0, 1));
  SHOW(cudaDeviceSynchronize());
}

__device__ __noinline__ void check_speed(int speed) {
  // site: it\ may\ be\ a\ failed\ assertion,\ assert(speed\ <\ 300)
  assert(speed < 300);
}

__global__ void check_both(int height, int speed) {
  // site: it\ may\ be\ a\ failed\ assertion,\ assert(height\ >\ 0)
  assert(height > 0);
  check_speed(speed);
}

// faults
SCENARIO(several_assertions_are_candidates) {
  // expect: kernel-fault [] stopped\ at\ a\ failed\ assertion,\ which 2\ statements --deep=kernels,\ which\ names\ the\ statement
  check_both<<<1, 1>>>(1, PICK(300, 3));
  SHOW(cudaDeviceSynchronize());
}

__global__ void check_on_one_line(int low, int high) {
  // clang-format off
  // expect: kernel-fault [] assert(high\ <\ 9) !,\ assert(low !may\ be !--deep=kernels
  assert(low > 0); assert(high < 9);
  // clang-format on
}

// faults
// env: CUSLEUTH_DEEP=kernels
SCENARIO(twin_tells_which_assertion) {
  check_on_one_line<<<1, 1>>>(1, PICK(9, 8));
  SHOW(cudaDeviceSynchronize());
}

__global__ void stride_or_trap(double* values, long stride) {
  if (stride == 0) __trap();
  values[stride] = 1;
}

// faults
SCENARIO(bad_access_beside_a_trap_is_no_stop) {
  // expect: kernel-fault [] faulted\ with\ cudaErrorIllegalAddress !stopped !may\ be
  stride_or_trap<<<1, 1>>>(ones(), PICK(1L << 40, 1));
  SHOW(cudaDeviceSynchronize());
}

// needs: stand-ins
// env: SIM_FAIL=cudaStreamSynchronize:719
SCENARIO(status_of_a_trap_from_a_kernel_without_one) {
  // expect: kernel-fault [] faulted\ with\ cudaErrorLaunchFailure !stopped !may\ be
  count_on<<<1, count>>>(ones());
  SHOW(fixed ? cudaDeviceSynchronize() : cudaStreamSynchronize(nullptr));
}
