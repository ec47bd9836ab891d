#include "core/checks/twins/bad_access.hpp"

#include "core/checks/twins/explain/parameters.hpp"
#include "core/checks/twins/explain/strays.hpp"
#include "core/report/frames.hpp"
#include "tests/unit/catch.hpp"

namespace cusleuth {
namespace {

constexpr std::uintptr_t array_start = 0x7f0000000000;

std::string stray(const ArrayShape& shape, std::int64_t nearest, std::int64_t farthest) {
  return shape.element(nearest, shape.straying_dimension(farthest));
}

TEST_CASE("The reach of the accesses says which subscript is at fault") {
  const ArrayShape height{"height", true, array_start, 8, {0, 1}, {64, 32}};
  CHECK(stray(height, 2048, 2111) == "height(0,33)");
  CHECK(stray(height, 2048, 2048) == "height(64,32)");
  CHECK(stray(height, -1, -1) == "height(-1,1)");
  CHECK(stray(height, -1, -64) == "height(63,0)");
  CHECK(height.number_at(array_start - 1) == -1);
  CHECK(height.allowed(0, 0, 2047) == "the first subscript within 0:63");
  CHECK(height.allowed(1, 0, 2047) == "the second subscript within 1:32");

  const ArrayShape cube{"u", true, array_start, 4, {1, 1, 1}, {10, 20, 30}};
  CHECK(stray(cube, 6000, 6009) == "u(1,21,30)");
  CHECK(stray(cube, 6011, 6188) == "u(2,2,31)");
  const ArrayShape vectors{"v", true, array_start, 8, {1, 1}, {3, 100}};
  CHECK(stray(vectors, 300, 300) == "v(1,101)");
}

TEST_CASE("One access of several says nothing about their reach") {
  const ptx::Site site{ptx::Site::Act::reads, 0, 8, 8, {}};
  Strays strays;
  strays.array.shape = ArrayShape{"height", true, array_start, 8, {0, 1}, {64, 32}};
  strays.access.site = &site;
  strays.access.violation.defect = Defect::past_end;
  strays.access.farthest = array_start + 16384;
  CHECK(strays.element_at(strays.access.farthest) == "height(64,32)");
  strays.access.is_partial = true;
  CHECK(strays.element_at(strays.access.farthest) == "height(0,33)");
}

TEST_CASE("C writes the fastest index last, and a section by its length") {
  const ArrayShape grid{"grid", false, array_start, 8, {0, 0}, {64, 32}};
  CHECK(stray(grid, 2048, 2111) == "grid[32][0]");
  CHECK(grid.allowed(1, 0, 2047) == "the first index from 0 to 31");
  CHECK(grid.section(64, 200) == "grid[1:3][0:64]");
  const ArrayShape pointer{"bins", false, array_start, 8};
  CHECK(stray(pointer, -2, -2) == "bins[-2]");
  CHECK(pointer.section(0, 9) == "bins[0:10]");
  CHECK(ArrayShape{"a", true, array_start, 8, {0, 1}, {64, 32}}.section(64, 200) == "a(0:63,2:4)");
}

TEST_CASE("A kernel's parameter is named only where the source leaves no doubt") {
  const auto name = [](std::string_view source, std::size_t index, std::size_t count) {
    return pointer_parameter(source, "k", index, count).value_or(PointerParameter{}).name;
  };
  const char* plain = "__global__ void __launch_bounds__(64) k(int n, // of (both)\n const float* __restrict__ x) {\n";
  CHECK(name(plain, 1, 2) == "x");
  CHECK(name(plain, 0, 2).empty());
  CHECK(name(plain, 1, 3).empty());
  CHECK(name("__global__ void k(float* a) {} __global__ void other(float* b) {", 0, 1).empty());
  CHECK(name("__global__ void k(COMMON, float* a, float* b) {", 1, 0).empty());
  CHECK(name("__global__ void k(float* const, int n) {", 0, 2).empty());
  CHECK(name("__global__ void k(float* a /* open", 0, 1).empty());
  CHECK(pointee_bytes("unsigned long long const*") == 8);
  CHECK(pointee_bytes("Particle*") == 0);
}

TEST_CASE("A kernel's frames have the user's names, and the user's line is the site") {
  ptx::Site site;
  site.frames = {{"_ZN17_INTERNAL_52bc_cu9atomicAddEPff", "/usr/local/cuda/include/sm_20_atomic_functions.hpp", 84},
                 {"__terrain_MOD_gradient$_omp_fn$0", "/nowhere/slope.f90", 15}};
  const StackId stack = stack_of(site, StackId::none);
  CHECK(stack == stack_of(site, StackId::none));
  CHECK(where(stack) == "slope.f90:15 in terrain::gradient, on the GPU");
  CHECK(user_stack(stack).frames.front().inlined);
  CHECK(user_stack(stack).frames.front().function == "atomicAdd");
  CHECK(user_stack(stack).language() == Language::fortran);
  site.frames.back().line = 16;
  CHECK(stack != stack_of(site, StackId::none));
}

TEST_CASE("An array without a name is described in bytes, and an unrolled loop's sites count as one") {
  const Kernel kernel{"_Z4fillPfi", {}};
  const ptx::Site site{ptx::Site::Act::writes, 0, 4, 4, {{kernel.symbol, "", 0}}};
  const ptx::Root source{ptx::Root::Source::parameter};
  BadAccess first;
  first.site = &site;
  first.source = &source;
  first.violation = {.defect = Defect::past_end, .place = {Space::device, Region{array_start, 440}, {}}};
  first.root = array_start;
  first.nearest = first.farthest = array_start + 444;
  first.count = 1;
  BadAccess second = first;
  second.nearest = second.farthest = array_start + 440;

  const Finding finding = bad_access_finding({&kernel, "cudaLaunchKernel"}, std::vector{first, second});
  CHECK(finding.rule == Rule::out_of_bounds);
  CHECK(finding.message == "kernel fill writes 4 bytes at offset 440, past the end of an allocation of 440 bytes");
  CHECK(finding.details.at(0) == "in elements of 4 bytes that is index 110, outside 0 to 109");
  CHECK(finding.details.at(1) == "2 writes go there, up to offset 444; the first is by thread 0 of block 0");
  CHECK(finding.culprits == std::vector<std::string>{"argument 1"});

  const auto details = [&](const std::vector<BadAccess>& accesses) {
    return bad_access_finding({&kernel, "cudaLaunchKernel"}, accesses).details;
  };
  second.thread = {110, 0, 0};
  CHECK(details({second}).at(1) == "the only such write is by thread 110 of block 0");
  SECTION("the line reads what it writes") {
    ptx::Site read = site;
    read.act = ptx::Site::Act::reads;
    first = second;
    first.site = &read;
    CHECK(details({first, second}).back() == "the line also writes there");
  }
  SECTION("a fault has left only one access") {
    second.is_partial = true;
    CHECK(details({second}).at(1) == "one such write is by thread 110 of block 0");
  }
  SECTION("a count and a thread that are unknown") {
    first.count = 0;
    first.thread = {UINT32_MAX, 0, 0};
    CHECK(details({first}).size() == 1);
    CHECK(details({first, second}).at(1) ==
          "that goes on up to offset 444; one such write is by thread 110 of block 0");
  }
}

}  // namespace
}  // namespace cusleuth
