#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/address_index.hpp"
#include "core/operation/region.hpp"

namespace cusleuth {

// A part of the program's own pool. It has an ending once it has been released.
struct Piece {
  Region region;
  Ending ending;
  std::uint64_t pool_bytes = 0;  // only for a piece that starts where its pool does
};

// What the program has said about its own pools: their pieces, and the names of buffers. Finding a piece takes no lock;
// writers take the ledger's.
class Pieces {
 public:
  static constexpr std::size_t longest_name = 200;

  [[nodiscard]] bool empty() const { return pieces_.empty(); }
  [[nodiscard]] std::uint64_t version() const { return pieces_.version(); }

  // From the highest address down.
  template <typename Visit>
  void for_each(Visit visit) const {
    Piece piece;
    for (std::uintptr_t next = UINTPTR_MAX; pieces_.floor(next, piece); next = piece.region.start - 1) visit(piece);
  }

  [[nodiscard]] std::optional<Piece> at(std::uintptr_t address) const;

  // The piece at the address, if the range may not be used.
  [[nodiscard]] std::optional<Piece> broken_by(std::uintptr_t address, std::uint64_t bytes) const;

  // It replaces those that it overlaps.
  void add(const Piece& piece);
  void release(Piece piece, const Ending& ending);

  // A piece of no bytes may start where a real one does, so they are counted. False if there was none to take.
  void add_empty(std::uintptr_t address);
  bool take_empty(std::uintptr_t address);

  void name(const Region& buffer, std::string_view text);
  [[nodiscard]] std::string name_of(const Region& buffer) const;

  // For memory that is put to a new use. The caller holds the ledger's lock.
  void forget(std::uintptr_t start, std::uint64_t bytes);

 private:
  struct Empties {
    Region region;
    std::uint64_t count = 0;
  };

  struct Name {
    Region region;
    std::array<char, longest_name + 8> text{};
  };

  AddressIndex<Piece> pieces_;
  AddressIndex<Empties> empties_;
  AddressIndex<Name> piece_names_;
  AddressIndex<Name> block_names_;
  bool is_used_ = false;
};

extern constinit Pieces pieces;

}  // namespace cusleuth
