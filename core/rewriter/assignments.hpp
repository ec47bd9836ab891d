#pragma once

#include <cstdint>
#include <vector>

#include "core/rewriter/provenance.hpp"

namespace cusleuth::ptx {

// One assignment to an integer register, as far as it matters to addresses.
struct Assignment {
  enum class Kind : std::uint8_t {
    integer,
    constant,
    zero,    // GCC's, which it also gives to a register that is undefined on some path
    source,  // an origin
    load,
    sum,  // or a copy, with no second operand
    rounding,
    difference,
    select,
    shuffle,  // these three are GCC's, and leave a register the value that it has in one thread
    send,
    receive,
    resize,
    from_shared,  // cvta.shared
    opaque,       // it may be an address if an operand is, but of no known root
  };

  Kind kind = Kind::integer;
  int first = none;
  int second = none;
  std::optional<std::int64_t> added{};  // to `first` or to the origin, if nothing else is done
  int origin = none;
  int statement = 0;
  int target = none;

  [[nodiscard]] bool is_broadcast() const {
    return kind == Kind::shuffle || kind == Kind::send || kind == Kind::receive;
  }
};

struct Assignments {
  static constexpr int many = -2;

  std::vector<Assignment> all;  // in the order of their statements
  std::vector<int> only;        // for each register: the one that gives it its value, `many` or `none`
  std::vector<Origin> origins;
};

Assignments assignments_of(const Module& module, const Body& body);

}  // namespace cusleuth::ptx
