#include <utility>

#include "loops.hpp"

// Adds a weighted cross of 5, 9 or 13 points to each point of a periodic grid.
template <int Number>
__global__ void add_cross(const float* in, float* out, int side) {
  constexpr int radius = 1 + Number % 3;
  const int i = threadIdx.x;
  const int j = blockIdx.x;
  const int wrap = side - 1;
  float sum = in[j * side + i];
  for (int r = 1; r <= radius; r++) {
    const float across = in[j * side + ((i + r) & wrap)] + in[j * side + ((i - r) & wrap)];
    const float along = in[((j + r) & wrap) * side + i] + in[((j - r) & wrap) * side + i];
    sum += across * (1.0F / (Number + r)) + along * (1.0F / (Number + r + 1));
  }
  out[j * side + i] += sum;
}

template <int... Numbers>
void launch_each(const float* in, const float* last_in, float* out, int side, std::integer_sequence<int, Numbers...>) {
  void (*const kernels[])(const float*, float*, int) = {add_cross<Numbers>...};
  for (int k = 0; k < distinct_kernels; k++)
    kernels[k]<<<side, side>>>(k + 1 < distinct_kernels ? in : last_in, out, side);
}

void launch_distinct_kernels(const float* in, const float* last_in, float* out, int side) {
  launch_each(in, last_in, out, side, std::make_integer_sequence<int, distinct_kernels>());
}
