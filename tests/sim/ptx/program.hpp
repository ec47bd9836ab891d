// PTX, as the interpreter holds it. This shares no code with the product's parser, so that it can judge that one.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sim::ptx {

// The parts of an opcode. Those that C++ reserves end in an underscore.
// clang-format off
#define SIM_PTX_WORDS(X) \
  X(abs) X(activemask) X(add) X(addc) X(all) X(and_) X(any) X(arrive) X(atom) X(ballot) X(bar) X(barrier) X(bfe) \
  X(bfi) X(bfind) X(bfly) X(bra) X(brev) X(call) X(cas) X(cc) X(clamp) X(clz) X(cnot) X(const_) X(copysign) X(cos) \
  X(cvt) X(cvta) X(dec) X(div) X(down) X(eq) X(equ) X(ex2) X(exch) X(exit) X(fence) X(finite) X(fma) X(ge) X(geu) \
  X(global) X(gt) X(gtu) X(hi) X(hs) X(idx) X(inc) X(infinite) X(isspacep) X(l) X(ld) X(ldu) X(le) X(leu) X(lg2) X(lo) \
  X(local) X(lop3) X(ls) X(lt) X(ltu) X(mad) X(madc) X(match) X(max) X(membar) X(min) X(mov) X(mul) X(nan) \
  X(nanosleep) X(ne) X(neg) X(neu) X(not_) X(notanumber) X(num) X(number) X(or_) X(param) X(popc) X(prefetch) X(prmt) \
  X(r) X(rcp) X(red) X(redux) X(rem) X(ret) X(rm) X(rmi) X(rni) X(rp) X(rpi) X(rsqrt) X(rz) X(rzi) X(sat) X(selp) \
  X(set) X(setp) X(shared) X(shf) X(shfl) X(shiftamt) X(shl) X(shr) X(sin) X(sqrt) X(st) X(sub) X(subc) X(testp) X(to) \
  X(trap) X(uni) X(up) X(vadd) X(vote) X(vsub) X(warp) X(wide) X(wrap) X(xor_)
// clang-format on

#define SIM_PTX_ENUMERATOR(word) word,
enum class Word : std::uint8_t { SIM_PTX_WORDS(SIM_PTX_ENUMERATOR) unknown };

struct Type {
  char kind = 0;  // b, u, s, f, or p for a predicate
  unsigned bits = 0;

  bool is_signed() const { return kind == 's'; }
  // The low bits of a register, extended to 64.
  std::uint64_t of(std::uint64_t value) const {
    const unsigned spare = (64 - bits) % 64;
    return is_signed() ? static_cast<std::int64_t>(value << spare) >> spare : value << spare >> spare;
  }
};

enum class Space : std::uint8_t { generic, global, constant, shared, local };  // parameters lie in local memory

// Each of the first four is followed by its y and z.
enum Special : std::uint8_t {
  tid = 0,
  ntid = 3,
  ctaid = 6,
  nctaid = 9,
  laneid = 12,
  warpid,
  smid,
  nsmid,
  lanemask_eq,
  lanemask_lt,
  lanemask_le,
  lanemask_gt,
  lanemask_ge,
  clock,
  dynamic_smem_size,
  total_smem_size,
  reserved_smem_size,
};

struct Operand {
  enum class Kind : std::uint8_t { number, real, name, reg, frame, special, variable, function, list };

  Kind kind = Kind::number;
  bool is_negated = false;
  std::uint32_t index = 0;  // of a register, variable or function; or the offset in the frame
  std::uint32_t bytes = 0;  // of a variable in the frame
  std::uint64_t value = 0;  // is added to the rest. A label is a number, and a real has a double's bits
  std::string_view name{};
  std::vector<Operand> items{};  // of {a, b}, (a, b) or a|b
};

struct Instruction {
  Word operation = Word::unknown;
  Space space = Space::generic;
  Type type;    // the first that the opcode names
  Type source;  // and the last
  std::bitset<static_cast<size_t>(Word::unknown)> modifiers;
  Operand guard{.value = 1};
  std::vector<Operand> operands;  // a call's are its results, its target and its arguments
  std::string_view opcode;
  unsigned scope = 0;

  bool has(Word modifier) const { return modifiers[static_cast<size_t>(modifier)]; }
};

struct Variable {
  struct Pointer {
    size_t offset;
    Operand target;
  };

  std::string_view name;
  Space space = Space::generic;  // which stands for a register
  size_t bytes = 0;              // 0 for dynamic shared memory
  size_t alignment = 1;
  bool is_managed = false;
  std::string initial{};
  std::vector<Pointer> pointers{};
};

// Shared memory starts here, as on compute capability 9.0.
constexpr std::uint32_t shared_start = 0x400;

struct Function {
  std::string_view name;
  bool is_kernel = false;
  std::vector<Operand> parameters{};  // a kernel's come first in its frame, as a launch packs them
  std::vector<Operand> results{};
  std::vector<Instruction> code{};  // empty for one of the system's, such as vprintf
  std::uint32_t registers = 0;
  std::uint32_t frame_bytes = 0;
  std::uint32_t most_threads = 0;
  std::uint32_t shared_bytes = 0;
  std::vector<std::uint32_t> shared_addresses{};  // of a kernel, by variable; 0 for those in other spaces
};

// Some objects, linked by name. Its views point into its own texts, so it stays where it is.
class Program {
 public:
  explicit Program(std::vector<std::string> objects);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  std::string error;  // empty if all is well
  std::vector<Variable> variables;
  std::vector<Function> functions;

 private:
  std::vector<std::string> texts_;
};

// Functions have addresses only for calls through pointers.
constexpr std::uint64_t function_address(std::uint32_t index) { return (index + std::uint64_t{1}) * 16; }

constexpr std::uint64_t aligned(std::uint64_t offset, std::uint64_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

// Ends the process: a test must not pass on what the interpreter could not do.
[[noreturn]] void give_up(const char* problem, std::string_view subject);

}  // namespace sim::ptx
