#include <random>

#include "core/operation/function.hpp"
#include "core/state/ledger.hpp"
#include "core/state/twins/live_arrays.hpp"
#include "tests/unit/catch.hpp"

namespace cusleuth::twins {
namespace {

constexpr std::uintptr_t first_block = 0x6e0000000000;
constexpr std::uint64_t block_bytes = 64;
constexpr std::uint64_t view_bytes = 8;
constinit const Function allocator = function_named("an allocation", Library::driver);

Region block_number(std::uint64_t number) {
  return {.start = first_block + 2 * number * block_bytes,
          .bytes = block_bytes,
          .origin = &allocator,
          .kind = Kind::device};
}

Region view_in(const Region& block, std::uint64_t place) {
  return {.start = block.start + place * view_bytes,
          .bytes = view_bytes,
          .origin = &allocator,
          .twin = 1,
          .kind = Kind::mapping};
}

void free_with_views(const Region& block) {
  for (std::uint64_t place = 0; place < block_bytes / view_bytes; place++) ledger.drop(view_in(block, place));
  ledger.drop(block);
}

Run innermost_record_at(std::uintptr_t address) {
  Region region;
  const bool is_found = ledger.find(Table::views, address, region) || ledger.find(Table::blocks, address, region);
  return is_found ? Run{region.start, region.end()} : Run{};
}

TEST_CASE("The two layers of arrays agree with the ledger, whatever comes and goes") {
  constexpr std::uint64_t blocks = 40;
  const Run all{first_block, block_number(blocks).start};
  std::minstd_rand random(GENERATE(1, 2, 3));
  for (int launch = 0; launch < 300; launch++) {
    // Now and then there are more changes than the ledger remembers.
    for (std::uint64_t changes = launch % 100 == 99 ? 400 : random() % 3; changes > 0; changes--) {
      const Region block = block_number(random() % blocks);
      const Region view = view_in(block, random() % (block_bytes / view_bytes));
      if (!ledger.find(Table::blocks, block.start)) {
        ledger.add(block);
      } else if (random() % 8 == 0) {
        free_with_views(block);
      } else {
        ledger.find(Table::views, view.start) ? ledger.drop(view) : ledger.add(view);
      }
    }
    const auto map = live_arrays();
    std::vector<Run> listed(all.bytes() / view_bytes);
    for (const Segment& segment : map->segments_in(all)) {
      for (std::uintptr_t at = segment.run.start; at < segment.run.end; at += view_bytes) {
        listed.at((at - first_block) / view_bytes) = segment.array->run();
      }
    }
    std::size_t wrong = 0;
    for (std::uintptr_t at = all.start; at < all.end; at += view_bytes) {
      const Array* array = map->at(at);
      const Run expected = innermost_record_at(at);
      if ((array != nullptr ? array->run() : Run{}) != expected || listed[(at - first_block) / view_bytes] != expected)
        wrong++;
    }
    REQUIRE(wrong == 0);
  }
  for (std::uint64_t number = 0; number < blocks; number++) free_with_views(block_number(number));
}

TEST_CASE("Launches share the arrays that stay, while each has a block of its own") {
  constexpr std::uint64_t lasting = 100;
  for (std::uint64_t number = 0; number < lasting; number++) ledger.add(block_number(number));
  const std::shared_ptr<const Layer> settled = live_arrays()->settled();
  const Region own = block_number(lasting);
  for (int launch = 0; launch < 200; launch++) {
    ledger.add(own);
    const auto map = live_arrays();
    REQUIRE(map->settled() == settled);
    REQUIRE(map->recent().segments().size() == 1);
    ledger.drop(own);
  }
  CHECK(live_arrays()->at(own.start) == nullptr);
  for (std::uint64_t number = 0; number < lasting; number++) ledger.drop(block_number(number));
}

}  // namespace
}  // namespace cusleuth::twins
