#include "core/catalogue/formulas.hpp"

#include <library_types.h>

#include <algorithm>
#include <array>

#include "core/base/host_memory.hpp"
#include "core/state/ledger.hpp"

namespace cusleuth {
namespace {

std::optional<Value> host_integer(Exact array, Value index, Exact bytes) {
  const auto address = static_cast<std::uintptr_t>((array + bytes * index).value());
  Word word = 0;
  if (ledger.known_host().has(address) && address % bytes.value() == 0) {
    std::memcpy(&word, reinterpret_cast<const void*>(address), bytes.value());
  } else if (!read_host(address, &word, bytes.value())) {
    return std::nullopt;
  }
  return bytes == 4 ? static_cast<std::int32_t>(word) : static_cast<Value>(word);
}

// How many elements lie before the one whose index in each dimension is the given one, less `base`.
std::optional<Exact> elements_before(Exact rank, Exact indices, Value base, Exact dimensions) {
  constexpr Value highest_rank = 64;
  if (rank < 1 || rank > highest_rank) return std::nullopt;
  Exact elements = 0;
  for (Value i = 0; i < rank.value(); ++i) {
    const auto index = host_integer(indices, i, sizeof(std::size_t));
    const auto dimension = host_integer(dimensions, i, sizeof(std::size_t));
    if (!index || !dimension || *index < base) return std::nullopt;
    elements = elements * *dimension + (*index - base);
  }
  return elements;
}

}  // namespace

Exact real_bytes(Exact type) {
  if (type == CUDA_R_32F || type == CUDA_C_32F) return 4;
  return type == CUDA_R_64F || type == CUDA_C_64F ? 8 : 0;
}

Exact type_bytes(Exact type) {
  switch (type.value()) {
    case CUDA_R_8I:
    case CUDA_R_8U:
#if __has_include(<cuda_fp8.h>)
    case CUDA_R_8F_E4M3:
    case CUDA_R_8F_E5M2:
#endif
      return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF:
    case CUDA_R_16I:
    case CUDA_R_16U:
    case CUDA_C_8I:
    case CUDA_C_8U:
      return 2;
    case CUDA_R_32F:
    case CUDA_R_32I:
    case CUDA_R_32U:
    case CUDA_C_16F:
    case CUDA_C_16BF:
    case CUDA_C_16I:
    case CUDA_C_16U:
      return 4;
    case CUDA_R_64F:
    case CUDA_R_64I:
    case CUDA_R_64U:
    case CUDA_C_32F:
    case CUDA_C_32I:
    case CUDA_C_32U:
      return 8;
    case CUDA_C_64F:
    case CUDA_C_64I:
    case CUDA_C_64U:
      return 16;
    default:
      return 0;
  }
}

Exact nonzero(Exact scalar, Exact bytes) {
  const auto word = static_cast<Word>(scalar.value());
  if (bytes == 0) return word << 1 != 0 ? 1 : 0;
  std::array<unsigned char, 16> value{};
  const auto count = std::min<std::size_t>(bytes.value(), value.size());
  // Reading managed memory would move it.
  const auto block = ledger.find(Table::blocks, word);
  if (block && !is_page_locked(block->kind)) return 2;
  // The cache of host memory will not do: the scalar may lie in device memory that we did not see being allocated.
  if (!read_host_scalar(word, value.data(), count)) return 2;
  // The signs, of which a complex number has two.
  value[count - 1] &= 0x7f;
  if (count >= sizeof(double)) value[count / 2 - 1] &= 0x7f;
  return std::any_of(value.begin(), value.end(), [](unsigned char byte) { return byte != 0; }) ? 1 : 0;
}

Exact host_sum(Exact array, Exact count, Exact bytes) {
  Exact sum = 0;
  for (Value i = 0; i < count.value(); ++i) {
    const auto term = host_integer(array, i, bytes);
    if (!term || *term < 0) return 0;
    sum = sum + *term;
  }
  return sum;
}

Exact part_start(Exact element_bytes, Exact rank, Exact offsets, Exact dimensions) {
  return elements_before(rank, offsets, 0, dimensions).value_or(0) * element_bytes;
}

Exact part_span(Exact element_bytes, Exact rank, Exact volume, Exact dimensions) {
  const auto before_last = elements_before(rank, volume, 1, dimensions);
  return before_last ? (*before_last + 1) * element_bytes : 0;
}

}  // namespace cusleuth
