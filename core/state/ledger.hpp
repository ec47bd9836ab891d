#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/address_index.hpp"
#include "core/base/lock.hpp"
#include "core/operation/footprint.hpp"
#include "core/operation/region.hpp"
#include "core/state/host_cache.hpp"

namespace cusleuth {

// Views lie inside blocks, and handles may lie inside registered host memory, so each has a table of its own.
enum class Table : std::uint8_t { blocks, views, handles };

constexpr Table table_of(Kind kind) {
  if (is_handle(kind)) return Table::handles;
  return is_view(kind) ? Table::views : Table::blocks;
}

// What is alive, and what ended lately. It never calls malloc, and finding a live record takes no lock.
class Ledger {
 public:
  static constexpr std::size_t history_length = 8192;

  bool find(Table table, std::uintptr_t address, Region& found) const {
    return floor(table, address, found) && found.contains(address);
  }
  [[nodiscard]] std::optional<Region> find(Table table, std::uintptr_t address) const {
    Region found;
    return find(table, address, found) ? std::optional(found) : std::nullopt;
  }
  bool floor(Table table, std::uintptr_t address, Region& found) const { return index(table).floor(address, found); }

  // False until the first block or view is added.
  [[nodiscard]] bool has_held_memory() const { return has_held_memory_.load(std::memory_order_relaxed); }

  // Where blocks and views have come or gone since `seen` changes, which it moves on. Nothing if there were too many.
  using Change = std::pair<Table, std::uintptr_t>;
  std::optional<std::vector<Change>> changes_since(std::uint64_t& seen);

  // From the highest address down. `visit` may change the ledger.
  template <typename Visit>
  void for_each(Table table, Visit visit) const {
    Region region;
    for (std::uintptr_t next = UINTPTR_MAX; floor(table, next, region) && region.start != 0; next = region.start - 1) {
      visit(region);
    }
  }

  // Whatever the record overlaps has ended unseen, and is dropped.
  void add(const Region& region);

  // For a block that only the driver knows. It stays out if it would hide live or ended parts of itself.
  void adopt(const Region& block, std::uint64_t buffer);

  void drop(const Region& region);

  // Moves the record that starts at the address into the history, and gives it.
  std::optional<Region> end(Table table, std::uintptr_t start, const Ending& ending);

  // Gives a mapping of the host device its bounds, unless it lies in a block that has its own. No listener hears of it.
  void put_host_mapping(const Region& mapping);
  void drop_host_mapping(std::uintptr_t start);

  // The latest ended handle, or the latest ended memory, at the address.
  // With `among`, it counts only if it was one of the first so many records to end.
  [[nodiscard]] std::optional<Ended> find_ended(std::uintptr_t address, bool handle, std::uint64_t among = UINT64_MAX);
  [[nodiscard]] std::uint64_t ended_count();

  // For a range that is in use again, though no record will say so.
  void forget_ended(std::uintptr_t start, std::uint64_t bytes);

  // The same for blocks of the host device alone. It costs a lookup unless there is one.
  void forget_ended_host_blocks(std::uintptr_t start, std::uint64_t bytes);

  // Hears of each record that add() brings or that goes again, under the writers' lock. Of a mapping it hears from
  // the present table, since not every mapping has a view.
  using Listener = void (*)(const Region& region, bool is_added);
  void listen(Listener listener);
  void tell_listener(const Region& region, bool is_added) const {
    if (listener_ != nullptr) listener_(region, is_added);
  }

  HostCache& known_host() { return known_host_; }

  // Held across fork.
  Lock& writers() { return writers_; }

 private:
  struct EndedHostBlock {
    Run run;
    std::size_t place = 0;  // in the history
  };

  [[nodiscard]] const AddressIndex<Region>& index(Table table) const { return indexes_[static_cast<int>(table)]; }
  AddressIndex<Region>& index(Table table) { return indexes_[static_cast<int>(table)]; }
  std::optional<Region> overlapping(const Region& region) const;
  void erase(const Region& region);
  void note_change(const Region& region);
  void remember(const Ended& ended);
  void forget_ended_host_blocks_locked(std::uintptr_t start, std::uint64_t bytes);

  std::array<AddressIndex<Region>, 3> indexes_;
  std::atomic<bool> has_held_memory_{false};
  alignas(64) Lock writers_;
  Listener listener_ = nullptr;
  std::atomic<std::uint64_t> change_count_{0};
  std::array<Change, 256> changes_{};
  Ended* history_ = nullptr;
  std::uint64_t ended_count_ = 0;
  AddressIndex<EndedHostBlock> ended_host_blocks_;
  HostCache known_host_;
};

extern constinit Ledger ledger;

}  // namespace cusleuth
