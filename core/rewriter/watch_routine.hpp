#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The device code that compares one access with the shadow. layout.hpp has the shadow.
namespace cusleuth::ptx {

// What a block of a watched launch keeps in shared memory.
struct WatchState {
  struct Warp {
    std::uint32_t phase = 0;
    std::int32_t budget = 0;
  };

  std::uint32_t phase = 0;
  std::uint32_t has_acquired = 0;
  Warp warps[32];
};
constexpr std::string_view watch_state_name = "__cusleuth_watch_state";

std::string watch_state_declaration();

// (address, value, code, warp, records, shadow, keys): `warp` is the shared address of the caller's part of the state,
// and `keys` has the two numbers of WatchArguments.
constexpr std::string_view watch_routine = "__cusleuth_compare";
constexpr std::string_view watch_routine_parameters =
    ".reg .b64 %address, .reg .b64 %value, .reg .b32 %code, .reg .b32 %warp, .reg .b64 %records, .reg .b64 %shadow, "
    ".reg .b64 %keys";

// A code has the logarithm of the element's size in its two lowest bits, and its first record above these.
enum WatchCode : std::uint32_t { watch_writes = 4, watch_updates = 8, watch_is_by_warp = 16 };
constexpr int watch_record_shift = 5;

std::string watch_routine_body();

}  // namespace cusleuth::ptx
