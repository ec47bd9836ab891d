#pragma once

#include <map>
#include <memory>

#include "core/state/twins/arena.hpp"
#include "core/state/twins/array_map.hpp"

namespace cusleuth::twins {

// A pointer that lies outside the array which it is used for, as one for a Fortran lower bound or a section does.
struct Alias {
  Array array;  // or a window around several
  Run anchor;   // the alias holds as long as an array has these bounds

  bool operator==(const Alias&) const = default;
};

using Aliases = std::map<std::uintptr_t, Alias>;

// Which bounds each root gets. A launch's twin and its judge go by the same table.
class BoundsTable {
 public:
  // The large table of a settled layer, which those of many launches lie over.
  explicit BoundsTable(std::shared_ptr<const Layer> settled);

  // Aliases that no longer hold are left out.
  BoundsTable(std::shared_ptr<const ArrayMap> map, const Aliases& aliases, std::shared_ptr<BoundsTable> under);

  [[nodiscard]] const std::shared_ptr<const ArrayMap>& map() const { return map_; }
  [[nodiscard]] bool has_alias(std::uintptr_t root) const { return aliases_.contains(root); }

  // The array that the root stands for; or null.
  [[nodiscard]] const Array* array_of(std::uintptr_t root) const;

  // A root that is in no array gets the next one's bounds, since it is most often meant for that. One that is
  // between a block's arrays gets the gap's, since the block's would hide their overruns.
  [[nodiscard]] ptx::Bounds bounds_of(std::uintptr_t root) const;

  // Puts it on the device, at the first call. Gives zeros if it cannot.
  ptx::TableAddresses upload(Arena& arena);

 private:
  [[nodiscard]] std::vector<std::uintptr_t> edges() const;
  [[nodiscard]] std::vector<ptx::TableEntry> entries(std::uintptr_t under_address) const;
  [[nodiscard]] std::vector<ptx::Bounds> hashed_starts() const;
  [[nodiscard]] bool hides_a_start() const;

  std::shared_ptr<const ArrayMap> map_;
  std::shared_ptr<BoundsTable> under_;
  Aliases aliases_;
  ptx::TableAddresses addresses_;
  std::shared_ptr<const Run> block_;
};

}  // namespace cusleuth::twins
