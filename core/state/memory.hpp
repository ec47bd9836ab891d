#pragma once

#include <array>
#include <cstdint>

#include "core/operation/access.hpp"
#include "core/state/ledger.hpp"
#include "core/state/place.hpp"

namespace cusleuth {

// Addresses below this are null, or an element or member of null: Linux maps nothing there.
constexpr std::uintptr_t null_pages_end = 1 << 16;

// The one lookup of what lies at an address. An object lives for one operation, and remembers its answers.
class Memory {
 public:
  // A mapping can be confirmed only by its runtime, which must not be asked from inside one of its own calls.
  enum class Mappings : std::uint8_t { trusted, ignored };

  explicit Memory(Mappings mappings = Mappings::trusted) : mappings_(mappings) {}

  // By the ledger alone, in a few nanoseconds: the mapped array's device copy or else the block. With `host_views`, the
  // arrays and blocks of OpenACC's host device count too.
  static bool find_recorded(std::uintptr_t address, Region& found, bool host_views = false) {
    return (ledger.find(Table::views, address, found) && (host_views || found.kind == Kind::mapping)) ||
           ledger.find(Table::blocks, address, found);
  }
  static std::optional<Region> find_recorded(std::uintptr_t address, bool host_views = false) {
    Region found;
    return find_recorded(address, found, host_views) ? std::optional(found) : std::nullopt;
  }
  static Placement placement_of(std::uintptr_t address);
  static Placement placement_of(Kind kind);

  // A record counts only if the driver still agrees, and the ledger learns from what it says.
  Place find(std::uintptr_t address, bool host_views = false);

  // Whether the driver has answered, so that memory which it does not know is really not the device's.
  [[nodiscard]] bool driver_answers() const { return driver_answers_; }

 private:
  struct Remembered {
    std::uintptr_t address = 0;
    bool host_views = false;
    Place place;
  };

  Place look_up(std::uintptr_t address, bool host_views);

  Mappings mappings_;
  std::array<Remembered, 8> remembered_;
  std::size_t lookups_ = 0;
  bool driver_answers_ = false;
};

}  // namespace cusleuth
