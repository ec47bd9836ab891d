#pragma once

#include <cuda_runtime_api.h>
#include <unistd.h>

#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <random>
#include <span>
#include <string>
#include <vector>

// Takes any of the libraries' statuses, all of which are zero for success.
inline void require(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "a call failed with status %d\n", status);
  std::exit(1);
}

// Zeros would make the GPU faster than real data does.
inline float* random_device_array(std::size_t count) {
  std::vector<float> values(count);
  std::minstd_rand generator(count);
  std::uniform_real_distribution<float> between(-1, 1);
  for (float& value : values) value = between(generator);
  void* array = nullptr;
  require(cudaMalloc(&array, count * sizeof(float)));
  require(cudaMemcpy(array, values.data(), count * sizeof(float), cudaMemcpyHostToDevice));
  return static_cast<float*>(array);
}

// What lets run.py see that kernels were checked, and that their results kept their bits.
struct Proof {
  std::map<std::string, std::span<const std::byte>> results;  // by operation, on the device
  bool overruns = false;                                      // whether the operation that now runs is to
};

inline std::uint64_t digest_of(std::span<const std::byte> result) {
  static std::vector<std::uint64_t> words;
  words.assign(result.size() / sizeof(std::uint64_t) + 1, 0);
  require(cudaMemcpy(words.data(), result.data(), result.size(), cudaMemcpyDeviceToHost));
  std::uint64_t digest = 0;
  for (const std::uint64_t word : words) digest = (std::rotl(digest, 5) ^ word) * 0x9e3779b97f4a7c15;
  return digest;
}

using Operations = std::map<std::string, std::function<void()>>;

// The worker's side of the protocol in workers.py.
inline int serve(const Operations& operations, Proof& proof) {
  require(cudaDeviceSynchronize());
  std::cout << "ready " << getpid() << '\n' << std::flush;
  for (std::string word; std::cin >> word;) {
    std::string name = word;
    if (word == "digest" || word == "plant") std::cin >> name;
    if (word == "digest") {
      std::cout << "digest " << digest_of(proof.results.at(name)) << '\n' << std::flush;
      continue;
    }
    long count = 0;
    std::cin >> count;
    const long overrunning = word == "plant" ? count - count / 8 : 0;
    const std::function<void()>& operation = operations.at(name);
    const auto start = std::chrono::steady_clock::now();
    for (long i = 1; i <= count; i++) {
      proof.overruns = i == overrunning;
      operation();
    }
    require(cudaDeviceSynchronize());
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    require(cudaGetLastError());
    std::cout << "seconds " << taken.count() << '\n' << std::flush;
  }
  return 0;
}

inline int serve(const Operations& operations) {
  Proof none;
  return serve(operations, none);
}
