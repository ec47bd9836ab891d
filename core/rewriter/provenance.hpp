#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/rewriter/body.hpp"
#include "core/rewriter/rewriter.hpp"

// Which root each register's address is computed from.
//
// Where that is one origin on all paths, the register uses that origin's bounds. Any other has bounds of its own, which
// follow each assignment at run time.
namespace cusleuth::ptx {

struct Origin {
  enum class Kind : std::uint8_t {
    unchecked,  // a stack, or memory that the compiler manages
    null,       // a constant
    parameter,
    variable,
    shared,
    loaded,
    varying,
  };

  Kind kind = Kind::unchecked;
  ParameterWord word{};
  Term symbol{};         // of a variable, or a shared one
  int statement = none;  // that loads it

  [[nodiscard]] bool is_looked_up() const { return kind == Kind::loaded || kind == Kind::varying; }
};

// How one assignment gives a register its root.
struct Flow {
  enum class Kind : std::uint8_t {
    origin,
    copy,     // that of `first`
    select,   // that of `first` or `second`, as a selp chooses
    larger,   // that of the larger addend, since either may be the pointer
    shuffle,  // its own in another lane
    send,     // its own, which it leaves in GCC's broadcast buffer
    receive,  // its own in the thread that has sent it
  };

  Kind kind = Kind::origin;
  int statement = 0;
  int target = none;
  int first = none;  // a register, or else an origin
  int second = none;
};

struct Provenance {
  static constexpr int several = -2;
  static constexpr int unknown = -3;
  static constexpr int unchecked = 0;  // these two are always the first origins
  static constexpr int null = 1;

  std::vector<Origin> origins;
  std::vector<int> origin_of;  // for each register: an origin, `several`, `unknown`, or `none` if it holds no address
  std::vector<std::optional<std::int64_t>> offset_of;  // from its root, where that is constant
  std::vector<bool> is_pointer;                        // it is used as one
  std::vector<bool> is_rounded;                        // its low bits were cleared
  std::vector<Flow> flows;                             // in the order of their statements

  [[nodiscard]] bool is(int reg, Origin::Kind kind) const {
    return origin_of[reg] >= 0 && origins[origin_of[reg]].kind == kind;
  }
};

// GCC's OpenACC code sends registers to a block's other threads through this shared variable.
constexpr std::string_view broadcast_buffer = "__oacc_bcast";

// A twin's has a second half, for the registers' roots.
inline std::uint64_t broadcast_half(const Declaration& buffer) { return (buffer.bytes + 7) / 8 * 8; }

Provenance provenance_of(const Module& module, const Body& body);

const Declaration& declaration_of(const Module& module, const Body& body, const Term& symbol);

}  // namespace cusleuth::ptx
