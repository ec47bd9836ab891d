#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/rewriter/lookahead.hpp"
#include "core/rewriter/provenance.hpp"

// Where a function's checks go, and what each of them tests.
//
// A branch keeps the GPU from starting later loads early. So one check tests all the accesses ahead whose addresses can
// be worked out there, and has a single branch.
namespace cusleuth::ptx {

// What has the bounds for an access.
struct Holder {
  enum class Kind : std::uint8_t {
    origin,
    reg,    // one with several origins
    cache,  // of the array that an address with no known root was last found in
    block,  // all of the block's shared memory
    trap,
  };

  Kind kind = Kind::origin;
  int index = 0;

  bool operator==(const Holder&) const = default;
  bool operator<(const Holder& other) const { return std::pair(kind, index) < std::pair(other.kind, other.index); }
};

// Nothing for a register without a known root.
std::optional<Holder> holder_of(const Provenance& provenance, int reg);

// Nothing unless it is one of the user's shared variables.
std::optional<Holder> holder_of_symbol(const Provenance& provenance, const Term& symbol);

// Whether it has a shadow: registers with its root and that root's bounds, which are found at run time.
bool has_shadow(const Provenance& provenance, const Holder& holder);

Root root_of(const Module& module, const Body& body, const Provenance& provenance, const Holder& holder);

// A group, as its check sees it.
struct Test {
  Holder holder;
  std::string base;  // a register; or empty, for the root
  std::uint32_t base_bits = 64;
  bool is_generic = false;
  std::string guard;  // as in "!%p1", or empty
  Site::Act act = Site::Act::reads;
  std::int64_t first = 0;  // the bytes of all its sites, from the base
  std::int64_t end = 0;
  std::int64_t slack = 0;  // so many of the last may lie outside the bounds
  bool is_inside = false;  // the text shows that, so it only adds to the ranges
  std::uint32_t group = 0;
};

// By their places among a check's tests, and among that group's sites.
struct SiteOfTest {
  std::uint32_t test = 0;
  std::uint32_t site = 0;
};

struct Check {
  int position = 0;       // it comes before this statement
  std::string prelude{};  // works out the bases and guards, but for these last steps to addresses in global memory
  std::map<std::string, Step> steps{};
  std::vector<Test> tests{};
  std::vector<SiteOfTest> order{};  // as the program has them
  bool is_brief = false;            // it leaves its cold path to a routine, which is slower but far quicker to compile
};

// Bytes from a root.
struct Extent {
  std::int64_t first = 0;
  std::int64_t end = 0;
};

struct Plan {
  std::vector<Check> checks;  // in order
  std::vector<Root> roots;
  std::vector<Group> groups;
  std::set<Holder> holders;  // that the checks need, themselves or through others
  // Descriptors and scalars are used only at constant offsets. So one bit, for whether all those are inside, does for
  // their bounds.
  std::map<Holder, Extent> fixed_extents;
  // These keep their bounds until the root changes. They take registers throughout an inner loop in any case.
  std::set<Holder> lasting;
  std::vector<ParameterWord> bounded_words;
  bool needs_table = false;

  [[nodiscard]] const Root& root_of(const Test& test) const { return roots[groups[test.group].root]; }

  // For a probe. Gives the first of them.
  std::uint32_t add_records(std::uint32_t count) {
    groups.resize(groups.size() + count);
    return static_cast<std::uint32_t>(groups.size() - count);
  }
};

Plan plan_of(const Module& module, const Body& body, const Provenance& provenance);

}  // namespace cusleuth::ptx
