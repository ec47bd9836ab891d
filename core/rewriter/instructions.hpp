#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/rewriter/body.hpp"
#include "core/rewriter/rewriter.hpp"

// What instructions mean.
namespace cusleuth::ptx {

// "ld" of "ld.global.f32". Empty for a statement that is no instruction.
std::string_view verb_of(const Statement& statement);
bool has_suffix(const Statement& statement, std::string_view suffix);
std::string_view type_of(const Statement& statement);  // its last suffix
Space space_of(const Statement& statement);            // the first that it names

// These give nothing unless the operand at that place is just that.
int register_at(const Statement& statement, std::size_t place);
std::optional<std::int64_t> constant_at(const Statement& statement, std::size_t place);

// A register or a symbol, plus a constant, with or without brackets.
struct Address {
  const Term* base = nullptr;
  std::int64_t offset = 0;
};
std::optional<Address> address_in(const Operand& operand);

// Larger constants are left to the GPU, so that sums of offsets cannot overflow.
constexpr std::int64_t most_offset = std::int64_t{1} << 30;
constexpr bool is_small(std::int64_t offset) { return offset >= -most_offset && offset <= most_offset; }

std::vector<int> registers_written(const Statement& statement);
std::vector<int> registers_read(const Statement& statement);

// Whether it is a product or a sum that the compiler is free to round only once, together with another.
bool may_be_fused(const Statement& statement);

// Whether the next statement may run without this one, or this one without the next.
bool ends_segment(const Statement& statement);

// Whether it declares or stores an argument. No branch may come between that and the call.
bool prepares_call(const Statement& statement);

// The operand that names a call's function, or null.
const Term* callee_of(const Statement& statement);

struct MemoryAccess {
  std::size_t operand = 0;
  Space space = Space::generic;  // or global, constant or shared
  Site::Act act = Site::Act::reads;
  std::uint32_t bytes = 0;
  std::uint32_t element_bytes = 0;
};

// Statements of our own, which are checked but never written out. The first two stand for the first or last element
// that a routine or a matrix instruction touches.
constexpr std::string_view edge_read = "cusleuth_reads";
constexpr std::string_view edge_written = "cusleuth_writes";
constexpr std::string_view trap_follows = "cusleuth_traps";

std::vector<MemoryAccess> accesses_of(const Statement& statement);

// Textures and surfaces do not count, since the hardware keeps them within their memory.
bool touches_memory_unchecked(const Statement& statement);
bool is_ordered_access(const Statement& statement);
bool may_wait_for_others(const Statement& statement);

}  // namespace cusleuth::ptx
