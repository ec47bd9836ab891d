#include "ptx/arithmetic.hpp"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>

namespace sim::ptx {
namespace {

using std::int64_t;
using std::uint32_t;
using std::uint64_t;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

[[noreturn]] void refuse(const Instruction& it) { give_up("does not know the instruction", it.opcode); }

Wide integer(Type type, uint64_t bits) {
  return type.is_signed() ? Wide{static_cast<int64_t>(type.of(bits))} : Wide{type.of(bits)};
}

double real(Type type, uint64_t bits) {
  return type.bits == 32 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
}

uint64_t bits_of(float value) { return std::bit_cast<uint32_t>(value); }
uint64_t bits_of(double value) { return std::bit_cast<uint64_t>(value); }

uint64_t low_bits(uint64_t count) { return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1; }

template <class Real>
Real compute_real(const Instruction& it, Word operation, Real a, Real b, Real c) {
  switch (operation) {
    case Word::add:
      return a + b;
    case Word::sub:
      return a - b;
    case Word::mul:
      return a * b;
    case Word::div:
      return a / b;
    case Word::fma:
    case Word::mad:
      return std::fma(a, b, c);
    case Word::abs:
      return std::fabs(a);
    case Word::neg:
      return -a;
    case Word::min:
      return std::fmin(a, b);
    case Word::max:
      return std::fmax(a, b);
    case Word::copysign:
      return std::copysign(b, a);
    case Word::rcp:
      return 1 / a;
    case Word::sqrt:
      return std::sqrt(a);
    case Word::rsqrt:
      return 1 / std::sqrt(a);
    case Word::ex2:
      return std::exp2(a);
    case Word::lg2:
      return std::log2(a);
    case Word::sin:
      return std::sin(a);
    case Word::cos:
      return std::cos(a);
    default:
      refuse(it);
  }
}

uint64_t rounded(const Instruction& it, long double value) {
  if (it.has(Word::sat)) value = value > 0 ? std::min(value, 1.0L) : 0;
  return it.type.bits == 32 ? bits_of(static_cast<float>(value)) : bits_of(static_cast<double>(value));
}

uint64_t clamped(Type type, Wide value) {
  const Wide most = low_bits(type.bits - type.is_signed());
  return static_cast<uint64_t>(std::clamp(value, type.is_signed() ? -most - 1 : 0, most));
}

uint64_t convert(const Instruction& it, uint64_t bits) {
  if (it.source.kind != 'f') {
    const Wide value = integer(it.source, bits);
    if (it.type.kind == 'f') return rounded(it, static_cast<long double>(value));
    return it.has(Word::sat) ? clamped(it.type, value) : static_cast<uint64_t>(value);
  }
  double value = real(it.source, bits);
  if (it.has(Word::rni)) value = std::nearbyint(value);
  if (it.has(Word::rzi)) value = std::trunc(value);
  if (it.has(Word::rmi)) value = std::floor(value);
  if (it.has(Word::rpi)) value = std::ceil(value);
  if (it.type.kind == 'f') return rounded(it, value);
  return std::isnan(value) ? 0 : clamped(it.type, static_cast<Wide>(std::clamp(value, -1e20, 1e20)));
}

// It stays a call, so that the compiler cannot move its work past a change of the rounding mode.
[[gnu::noinline]] uint64_t compute_rounded(const Instruction& it, Word operation, const Inputs& in) {
  if (operation == Word::cvt) return convert(it, in[0]);
  const double a = real(it.type, in[0]), b = real(it.type, in[1]), c = real(it.type, in[2]);
  if (it.type.bits == 64) return rounded(it, compute_real(it, operation, a, b, c));
  return rounded(it, compute_real(it, operation, static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)));
}

uint64_t in_rounding_mode(const Instruction& it, const Inputs& in) {
  if (!it.has(Word::rz) && !it.has(Word::rm) && !it.has(Word::rp)) return compute_rounded(it, it.operation, in);
  const int callers = std::fegetround();
  std::fesetround(it.has(Word::rz) ? FE_TOWARDZERO : (it.has(Word::rm) ? FE_DOWNWARD : FE_UPWARD));
  const volatile uint64_t result = compute_rounded(it, it.operation, in);
  std::fesetround(callers);
  return result;
}

uint64_t product(const Instruction& it, Wide a, Wide b) {
  const UnsignedWide whole = static_cast<UnsignedWide>(a) * static_cast<UnsignedWide>(b);
  return static_cast<uint64_t>(it.has(Word::hi) ? whole >> it.type.bits : whole);
}

uint64_t sum(const Instruction& it, uint64_t a, uint64_t b, bool& carry) {
  const Type bits{'u', it.has(Word::wide) ? 2 * it.type.bits : it.type.bits};
  const Word operation = it.operation;
  const bool takes_carry = carry && (operation == Word::addc || operation == Word::subc || operation == Word::madc);
  const Wide second = integer(bits, b) + takes_carry;
  const Wide whole = integer(bits, a) + (operation == Word::sub || operation == Word::subc ? -second : second);
  if (it.has(Word::cc)) carry = whole >> bits.bits != 0;
  return static_cast<uint64_t>(whole);
}

uint64_t permute(const Inputs& in) {
  const uint64_t bytes = in[1] << 32 | static_cast<uint32_t>(in[0]);
  uint64_t result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const uint64_t choice = in[2] >> 4 * i, byte = bytes >> 8 * (choice & 7) & 0xff;
    result |= (choice & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}

uint64_t compute_bits(const Instruction& it, const Inputs& in) {
  const unsigned width = it.type.bits;
  const uint64_t a = in[0] & low_bits(width);
  uint64_t result = 0;
  switch (it.operation) {
    case Word::popc:
      return std::popcount(a);
    case Word::clz:
      return width - std::bit_width(a);
    case Word::prmt:
      return permute(in);
    case Word::brev:
      for (unsigned i = 0; i < width; ++i) result |= (a >> i & 1) << (width - 1 - i);
      return result;
    case Word::bfind: {
      const unsigned length = std::bit_width(integer(it.type, a) < 0 ? ~it.type.of(a) : a);
      return length != 0 && it.has(Word::shiftamt) ? width - length : length - 1;
    }
    case Word::bfe: {
      const auto length = static_cast<unsigned>(std::min<uint64_t>(in[2] & 0xff, 64));
      const auto shifted = static_cast<uint64_t>(integer(it.type, a) >> std::min<uint64_t>(in[1] & 0xff, 64));
      return length == 0 ? 0 : Type{it.type.kind, length}.of(shifted);
    }
    case Word::bfi: {
      const uint64_t start = in[2] & 0xff;
      if (start >= width) return in[1];
      const uint64_t field = low_bits(in[3] & 0xff) << start;
      return (in[1] & ~field) | (a << start & field);
    }
    case Word::lop3:
      for (unsigned row = 0; row < 8; ++row) {
        if (in[3] >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? in[1] : ~in[1]) & (row & 1 ? in[2] : ~in[2]);
      }
      return result;
    case Word::shf: {
      const uint64_t count = it.has(Word::clamp) ? std::min<uint32_t>(in[2], 32) : in[2] & 31, both = in[1] << 32 | a;
      return it.has(Word::l) ? both << count >> 32 : both >> count;
    }
    default:
      refuse(it);
  }
}

uint64_t compute_integer(const Instruction& it, Word operation, const Inputs& in, bool& carry) {
  const Wide a = integer(it.type, in[0]), b = integer(it.type, in[1]);
  const uint32_t shift = std::min<uint32_t>(in[1], 64);
  switch (operation) {
    case Word::add:
    case Word::addc:
    case Word::sub:
    case Word::subc:
      if (it.has(Word::sat)) return clamped(it.type, operation == Word::add ? a + b : a - b);
      return sum(it, in[0], in[1], carry);
    case Word::mul:
      return product(it, a, b);
    case Word::mad:
    case Word::madc:
      return sum(it, product(it, a, b), in[2], carry);
    case Word::vadd:
      return it.has(Word::add) ? in[0] + in[1] + in[2] : (refuse(it), 0);
    case Word::vsub:
      return it.has(Word::add) ? in[0] - in[1] + in[2] : (refuse(it), 0);
    case Word::div:
      return b == 0 ? -1 : a / b;
    case Word::rem:
      return b == 0 ? -1 : a % b;
    case Word::abs:
      return a < 0 ? -a : a;
    case Word::neg:
      return -a;
    case Word::min:
      return std::min(a, b);
    case Word::max:
      return std::max(a, b);
    case Word::and_:
      return a & b;
    case Word::or_:
      return a | b;
    case Word::xor_:
      return a ^ b;
    case Word::not_:
      return ~a;
    case Word::cnot:
      return a == 0;
    case Word::shl:
      return static_cast<UnsignedWide>(a) << shift;
    case Word::shr:
      return a >> shift;
    default:
      return compute_bits(it, in);
  }
}

template <class Number>
bool holds(const Instruction& it, Number a, Number b) {
  const auto is = [&](auto... words) { return (it.has(words) || ...); };
  if (a < b) return is(Word::lt, Word::le, Word::ne, Word::lo, Word::ls, Word::ltu, Word::leu, Word::neu, Word::num);
  if (a > b) return is(Word::gt, Word::ge, Word::ne, Word::hi, Word::hs, Word::gtu, Word::geu, Word::neu, Word::num);
  if (a == b) return is(Word::eq, Word::le, Word::ge, Word::ls, Word::hs, Word::equ, Word::leu, Word::geu, Word::num);
  return is(Word::nan, Word::equ, Word::neu, Word::ltu, Word::leu, Word::gtu, Word::geu);
}

bool has_class(const Instruction& it, double value) {
  if (std::isnan(value)) return it.has(Word::notanumber);
  return it.has(Word::number) || it.has(std::isinf(value) ? Word::infinite : Word::finite);
}

}  // namespace

bool compare(const Instruction& it, const Inputs& in, bool is_opposite) {
  const Type type = it.source;
  const bool result = is_opposite != (type.kind == 'f' ? holds(it, real(type, in[0]), real(type, in[1]))
                                                       : holds(it, integer(type, in[0]), integer(type, in[1])));
  const bool other = in[2] & 1;
  if (it.has(Word::and_)) return result && other;
  if (it.has(Word::or_)) return result || other;
  return it.has(Word::xor_) ? result != other : result;
}

uint64_t compute(const Instruction& it, const Inputs& in, bool& carry) {
  switch (it.operation) {
    case Word::selp:
      return in[2] & 1 ? in[0] : in[1];
    case Word::set:
      return compare(it, in) ? (it.type.kind == 'f' ? bits_of(1.0F) : low_bits(32)) : 0;
    case Word::testp:
      return has_class(it, real(it.type, in[0]));
    case Word::cvt:
      return it.type.of(in_rounding_mode(it, in));
    default:
      if (it.type.kind == 'f') return in_rounding_mode(it, in);
      const uint64_t result = compute_integer(it, it.operation, in, carry);
      return it.has(Word::wide) || it.operation == Word::bfind ? result : it.type.of(result);
  }
}

uint64_t combine(const Instruction& it, uint64_t old, uint64_t b, uint64_t c) {
  old = it.type.of(old);
  b = it.type.of(b);
  if (it.has(Word::exch)) return b;
  if (it.has(Word::cas)) return old == b ? c : old;
  if (it.has(Word::inc)) return old >= b ? 0 : old + 1;
  if (it.has(Word::dec)) return old == 0 || old > b ? b : old - 1;
  for (const Word operation : {Word::add, Word::min, Word::max, Word::and_, Word::or_, Word::xor_}) {
    if (!it.has(operation)) continue;
    bool carry = false;
    return it.type.kind == 'f' ? compute_rounded(it, operation, {old, b})
                               : compute_integer(it, operation, {old, b}, carry);
  }
  refuse(it);
}

}  // namespace sim::ptx
