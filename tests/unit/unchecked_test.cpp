// What --deep=kernels says of unchecked kernels, and how their red zones give way to a twin's finding.
#include "core/checks/redzones/watch_list.hpp"
#include "core/report/coverage.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/symbols/device/build_flags.hpp"
#include "tests/unit/catch.hpp"

namespace {

cusleuth::PaddedBlock padded_at(std::uintptr_t start) {
  cusleuth::PaddedBlock block;
  block.buffer = {start, start};
  block.before = {start - 0x100, start};
  block.after = {start + 0x100, start + 0x200};
  return block;
}

}  // namespace

TEST_CASE("only the first unchecked kernel gets a note, and the summary stays short") {
  cusleuth::Coverage coverage;
  CHECK(coverage.summary_lines().empty());
  coverage.add_checked("good");
  coverage.add_checked("partly");
  CHECK(coverage.add_unchecked("partly", "partly\x1b", "has no PTX", "rebuild"));
  CHECK_FALSE(coverage.add_unchecked("partly", "partly", "has no PTX", "rebuild"));
  CHECK_FALSE(coverage.has_news());
  CHECK(coverage.add_without_lines("bare", "bare", "add -g"));
  CHECK(coverage.summary_lines() ==
        "  kernels: 2 of 3 checked\n"
        "    checked without source lines: bare\n      fix: add -g\n"
        "    unchecked, as it has no PTX: partly\\x1b\n      fix: rebuild\n");
  CHECK_THAT(coverage.members().json(),
             Catch::Contains(R"({"kernels":{"launched":3,"checked":2,"unchecked":[{"kernel")"));

  for (int i = 0; i < 5000; ++i) {
    const std::string name = "k" + std::to_string(i);
    if (coverage.add_unchecked(name, name, "calls f" + std::to_string(i % 50), "")) FAIL(name << " gets a note");
  }
  CHECK(coverage.has_news());
  CHECK_THAT(coverage.summary_lines(), Catch::Contains("2 of 5003") && Catch::Contains("and 44 more reasons"));
  CHECK(coverage.summary_lines().size() < 1000);
}

TEST_CASE("the flag is that of the kernel's compiler") {
  using cusleuth::how_to_get_lines, cusleuth::how_to_get_ptx;
  CHECK_THAT(how_to_get_ptx("_Z4stepPf", 90),
             Catch::Contains("nvcc -arch=sm_90") && Catch::Contains("ARCHITECTURES=90"));
  CHECK_THAT(how_to_get_ptx("flow_step_12_gpu", 80), Catch::Contains("nvfortran -gpu=cc80"));
  CHECK_THAT(how_to_get_lines("flow_step_", 80), Catch::Contains("-gpu=lineinfo"));
  CHECK_THAT(how_to_get_lines("_Z4stepPfS_", 80), Catch::Contains("nvcc -lineinfo"));
  CHECK_THAT(how_to_get_lines("MAIN__$_omp_fn$0", 80), Catch::EndsWith("-g"));
}

TEST_CASE("a reported stray excuses the blocks whose zones it touches") {
  cusleuth::WatchList list;
  for (const std::uintptr_t start : {0x1000, 0x2000, 0x3000, 0x4000}) list.add(padded_at(start));
  list.excuse({0x1100, 0x1f01});
  list.excuse({0x3200, 0x3f00});
  CHECK_FALSE(list.find(0x1000));
  CHECK_FALSE(list.find(0x2000));
  CHECK(list.find(0x3000));
  CHECK(list.find(0x4000));
}

TEST_CASE("damage waits for the twin that was running, and for no later one") {
  cusleuth::Timeline own;
  cusleuth::timeline = &own;
  cusleuth::WatchList list;
  list.add(padded_at(0x1000));
  CHECK_FALSE(list.postpone(0x1000));
  const auto launch_twin = [&] {
    cusleuth::Launch launch;
    launch.end.queue = {7, 16};
    own.add(launch);
    list.note_checked_launch(launch.end);
    return launch.end.serial;
  };
  const std::uint64_t first = launch_twin();
  CHECK(list.postpone(0x1000));
  CHECK(list.take_due().empty());
  launch_twin();
  own.prove({cusleuth::Verb::finishes_stream, 16}, 7, first);
  CHECK(list.take_due().size() == 1);
  CHECK_FALSE(list.postpone(0x1000));
  cusleuth::timeline = nullptr;
}
