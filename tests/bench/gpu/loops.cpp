// Kernels that are launched again and again, among 18 live arrays.
//
// A launch overruns when its input is shifted. No array ends where the driver's pages do, so that does not fault.
#include "loops.hpp"

#include <utility>

#include "worker.hpp"

namespace {

constexpr dim3 grid(256, 256, 250);
constexpr std::size_t points = std::size_t{grid.x} * grid.y * grid.z;

template <typename Real>
std::span<Real> filled_array(std::size_t count) {
  void* array = nullptr;
  require(cudaMalloc(&array, count * sizeof(Real)));
  launch_fill(static_cast<Real*>(array), count);
  return {static_cast<Real*>(array), count};
}

template <typename Real>
struct Sweep {
  std::size_t spare = 0;  // elements. With arrays of one size, a row's overrun would count as a repeat of another's
  std::span<Real> in = filled_array<Real>(points + spare);
  std::span<Real> out = filled_array<Real>(points + spare);

  // The stencil never reads the last row.
  void launch(bool overruns, cudaStream_t stream) const {
    launch_stencil(in.data() + (overruns ? 2 * grid.x : 0), out.data(), grid, stream);
  }
};

}  // namespace

int main() {
  constexpr int order = 1056;
  constexpr int long_count = 32'000'000;
  constexpr int tiny_count = 250;

  cudaStream_t stream = nullptr;
  cudaStream_t second_stream = nullptr;
  require(cudaStreamCreate(&stream));
  require(cudaStreamCreate(&second_stream));
  const Sweep<double> steady;
  const Sweep<double> first{2}, second{2};
  const Sweep<float> single;
  Sweep<double> swapped{4};
  const auto a = filled_array<float>(std::size_t{order} * order), b = filled_array<float>(a.size());
  const auto c = filled_array<float>(a.size());
  const auto x = filled_array<float>(long_count), y = filled_array<float>(long_count);
  const auto z = filled_array<float>(long_count);
  const auto tiny_in = filled_array<float>(tiny_count), tiny_out = filled_array<float>(tiny_count);

  Proof proof{.results = {{"stencil", std::as_bytes(steady.out)},
                          {"stencil-float", std::as_bytes(single.out)},
                          {"stencil-swapped", std::as_bytes(swapped.out)},
                          {"stencil-streams", std::as_bytes(second.out)},
                          {"product", std::as_bytes(c)},
                          {"streaming", std::as_bytes(z)},
                          {"tiny", std::as_bytes(tiny_out)}}};
  const auto shifted = [&](std::span<float> array) { return array.data() + (proof.overruns ? 1 : 0); };
  bool is_second = false;
  return serve(
      {
          {"stencil", [&] { steady.launch(proof.overruns, stream); }},
          {"stencil-float", [&] { single.launch(proof.overruns, stream); }},
          {"stencil-swapped",
           [&] {
             swapped.launch(proof.overruns, stream);
             std::swap(swapped.in, swapped.out);
           }},
          {"stencil-streams",
           [&] {
             (is_second ? second : first).launch(proof.overruns, is_second ? second_stream : stream);
             is_second = !is_second;
           }},
          {"product", [&] { launch_product(a.data(), shifted(b), c.data(), order, stream); }},
          {"streaming", [&] { launch_triad(x.data(), shifted(y), z.data(), long_count, stream); }},
          {"tiny", [&] { launch_triad(tiny_in.data(), shifted(tiny_in), tiny_out.data(), tiny_count, stream); }},
      },
      proof);
}
