// A program that launches many different kernels before it is ready. run.py times how long that takes.
#include "loops.hpp"
#include "worker.hpp"

int main() {
  constexpr int side = 128;
  constexpr std::size_t points = std::size_t{side} * side;
  const float* in = random_device_array(points);
  float* out = random_device_array(points);
  Proof proof{.results = {{"all", std::as_bytes(std::span(out, points))}}};
  // The driver takes both arrays from one of its blocks, so an overrun does not fault.
  const auto launch_all = [&] { launch_distinct_kernels(in, in + (proof.overruns ? 1 : 0), out, side); };
  launch_all();
  return serve({{"all", launch_all}}, proof);
}
