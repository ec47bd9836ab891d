// GCC's OpenMP offload under --deep=kernels. Its kernels keep their stacks in global memory, and call libgomp's code.
#include <omp.h>
#include <stdio.h>

enum { count = 1000, window = 4 };

#pragma omp declare target
static int weights[window] = {1, 2, 3, 4};

__attribute__((noinline)) static int weighted_sum(const int* values) {
  int sum = 0;
  for (int k = 0; k < window; k++) sum += weights[k] * values[k];
  return sum;
}
#pragma omp end declare target

static void smooth(const int* in, int* out, int last) {
  long total = 0;
  int is_on_host = 1;
#pragma omp target map(from : is_on_host)
  is_on_host = omp_is_initial_device();
#pragma omp target teams distribute parallel for simd reduction(+ : total) map(to : in[:count]) map(out[:count])
  for (int i = 0; i <= last; i++) {
    int near[window];
    for (int k = 0; k < window; k++) near[k] = in[i + k];  // @smooth
    out[i] = weighted_sum(near);
    if (i < count - window) total += out[i];
  }
  printf("%ld and %d on the %s\n", total, out[count / 2], is_on_host ? "host" : "device");
}

int main(int argc, char** argv) {
  static int in[count], out[count];
  (void)argv;
  for (int i = 0; i < count; i++) in[i] = i * i % 101;
  smooth(in, out, argc > 1 ? count - window + 1 : count - window);
}
