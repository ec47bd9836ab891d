#include <random>
#include <vector>

#include "core/symbols/device/module_ptx.hpp"
#include "tests/unit/binary/fixtures.hpp"

using namespace cusleuth;

namespace {

// In a block of its exact size, so that a sanitizer sees a read past the end.
std::vector<char> mutated(const std::string& original, std::mt19937_64& random) {
  const std::size_t size = random() % 8 == 0 ? 1 + random() % original.size() : original.size();
  std::vector<char> bytes(original.data(), original.data() + size);
  for (std::size_t left = 1 + random() % 64; left > 0; --left) {
    // The headers lie at the two ends.
    const std::size_t near_edge = random() % std::min<std::size_t>(size, random() % 8 == 0 ? 128 : 8192);
    const std::size_t places[] = {random() % size, near_edge, size - 1 - near_edge};
    const std::uint64_t values[] = {0, UINT64_MAX, INT32_MAX, random() % 64, random()};
    const std::size_t at = places[random() % std::size(places)];
    std::memcpy(&bytes[at], &values[random() % std::size(values)], std::min(size - at, std::size_t{1} << random() % 4));
  }
  return bytes;
}

bool is_consistent(const Cubin& cubin) {
  for (const std::string& kernel : kernels_of(cubin)) {
    const std::optional<KernelTraits> traits = cubin.traits_of(kernel);
    if (cubin.sole_heap_call(kernel) && !(traits && traits->uses_heap)) return false;
    const std::optional<DeviceLine> line = cubin.line_of(kernel, 16);
    if (line && (line->line <= 0 || !cubin.imports_malloc())) return false;
  }
  return true;
}

constexpr int rounds = 1000;

}  // namespace

TEST_CASE("a damaged cubin gives consistent facts or none", "[nvcc]") {
  const std::string build = GENERATE("whole_oldest.cubin", "whole_newest.cubin", "debug.cubin", "linked.cubin");
  const std::string original = read_fixture(build);
  std::mt19937_64 random(Catch::rngSeed());
  int with_kernels = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<char> bytes = mutated(original, random);
    const Cubin cubin = cubin_of({bytes.data(), bytes.size()});
    if (!is_consistent(cubin)) FAIL(build << ", round " << round);
    with_kernels += kernels_of(cubin).empty() ? 0 : 1;
  }
  // Otherwise the damage never gets past the first check, or does nothing.
  CHECK(with_kernels > rounds / 10);
  CHECK(with_kernels < rounds);
}

TEST_CASE("damaged code is searched to its end", "[nvcc]") {
  const std::string format = GENERATE("ptx", "cubin.none", "cubin.speed", "cubin.size", "ptx.speed", "ptx.size");
  CAPTURE(format);
  const std::string original = read_fixture("twin_1." + format);
  std::mt19937_64 random(Catch::rngSeed());
  int found = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<char> bytes = mutated(original, random);
    found += uses_heap({bytes.data(), bytes.size()}, Holds::anything, std::chrono::milliseconds(50)) ? 1 : 0;
  }
  CHECK(found < rounds);
  CHECK(uses_heap(original));
}

TEST_CASE("a damaged image gives some PTX or none", "[nvcc]") {
  const std::string original = read_fixture(GENERATE("matched.fatbin", "twin_1.ptx.speed", "whole_oldest.cubin"));
  std::mt19937_64 random(Catch::rngSeed());
  int found = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<char> bytes = mutated(original, random);
    binary::ModulePtx module;
    module.add_bytes({bytes.data(), bytes.size()});
    found += module.objects_for(80).empty() && module.objects_for(90).empty() ? 0 : 1;
  }
  CHECK(found > 0);
  CHECK(found < rounds);
}

TEST_CASE("what is not a cubin has no facts") {
  const std::string bytes = GENERATE(std::string(), std::string("\177ELF"), std::string(4096, '\xff'));
  const Cubin cubin = cubin_of(bytes);
  CHECK_FALSE(cubin.imports_malloc());
  CHECK(cubin.functions().empty());
  CHECK_FALSE(cubin.traits_of(""));
  CHECK_FALSE(uses_heap(bytes));
}
