// The same sums as those of kernel.cpp.
#include "core/state/fingerprints/on_host.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

namespace cusleuth::fingerprints {
namespace {

// The program's sanitizer may have poisoned a part that nobody uses.
template <Lens Kind>
[[gnu::no_sanitize("address", "thread")]] std::uint64_t bits_at(std::uintptr_t start, std::uint64_t index) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, reinterpret_cast<const void*>(start + index * width_of(Kind)), width_of(Kind));
  return bits;
}

template <Lens Kind>
double value_of(std::uint64_t bits) {
  if constexpr (width_of(Kind) == sizeof(double)) return std::bit_cast<double>(bits);
  if constexpr (Kind == Lens::real4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return static_cast<std::int32_t>(bits);
}

std::uint32_t integers_mark(std::uint32_t half, std::uint32_t factor) {
  if (half < least_faint) return half * factor << faint_count_bits;
  return (half & INT32_MAX) != 0 && (half & INT32_MAX) < least_clear ? 1 : 0;
}

template <Lens Kind>
Sums sums_by(const Request& request, std::uint32_t part, std::uintptr_t baseline) {
  Sums sums;
  const std::uint64_t first = request.shape.first_of(part, Kind);
  const std::uint64_t end = first + request.shape.length_of(part, Kind);
  const Members members = request.shape.members;
  double number = 0;
  for (std::uint64_t index = first; index < end; ++index) {
    ++number;
    if (!members.has(index)) continue;
    std::uint64_t bits = bits_at<Kind>(request.start, index);
    if (baseline != 0 && bits == bits_at<Kind>(baseline, index)) {
      sums.kept += bits != 0 ? 1 : std::uint64_t{1} << 32;
      continue;
    }
    if (Kind == Lens::word && (bits >> 32) - first_address_half < address_halves) continue;
    const std::uint32_t hash = hash_of_index(index);
    sums.digest += (bits & UINT32_MAX) * (hash | 1) + (bits >> 32) * (hash * hash_factors[2] | 1);
    sums.not_zero += bits != 0 ? 1 : 0;
    if constexpr (Kind == Lens::word) {
      // Under any other high half, the low one may be a double's last bits.
      const std::uint32_t low = bits >> 32 < least_faint ? bits : 0;
      sums.not_zero +=
          std::uint64_t{integers_mark(bits >> 32, hash * hash_factors[2] | 1) + integers_mark(low, hash | 1)} << 32;
    }
    const double value = value_of<Kind>(bits);
    if (std::abs(value) < least_large) [[likely]] {
      const double weighted = weight_of(hash) * value;
      sums.sum += weighted;
      sums.moment += weighted * number;
      sums.squares += value * value;
    } else if (std::isfinite(value)) {
      const double scaled = value * large_scale;
      sums.large_sum += weight_of(hash) * scaled;
      sums.large_squares += scaled * scaled;
    } else {
      sums.not_finite += std::uint64_t{hash} << 32 | 1;
    }
  }
  return sums;
}

// It runs over every array before and after each region, where std::hash takes twice as long.
std::uint64_t quick_hash(std::uintptr_t start, std::uint64_t bytes) {
  constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
  std::array<std::uint64_t, 4> lanes{};
  std::uint64_t word = 0;
  for (; word + lanes.size() <= bytes / sizeof word; word += lanes.size()) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < lanes.size(); ++i)
      lanes[i] = std::rotl((lanes[i] ^ bits_at<Lens::word>(start, word + i)) * odd, 29);
  }
  std::uint64_t hash = 0;
  for (const std::uint64_t lane : lanes) hash = std::rotl((hash ^ lane) * odd, 29);
  for (std::uint64_t at = word * sizeof word; at < bytes; ++at) hash = (hash ^ bits_at<Lens::byte>(start, at)) * odd;
  return hash;
}

Sums sums_of(const Request& request, Lens lens, std::uint32_t part, std::uintptr_t baseline) {
  constexpr std::array by_lens = {sums_by<Lens::real8>, sums_by<Lens::real4>, sums_by<Lens::integer4>,
                                  sums_by<Lens::byte>, sums_by<Lens::word>};
  return by_lens.at(static_cast<std::size_t>(lens))(request, part, baseline);
}

}  // namespace

bool HostReader::look(std::uintptr_t start, const Shape& shape) {
  const bool is_first = hashes_.empty();
  hashes_.resize(shape.parts());
  PartSet changed = 0;
  for (std::uint32_t part = 0; part < hashes_.size(); ++part) {
    const std::uint64_t hash = quick_hash(start + shape.first_of(part, Lens::byte), shape.length_of(part, Lens::byte));
    if (std::exchange(hashes_[part], hash) != hash || is_first) changed |= PartSet{1} << part;
  }
  outdated_ |= changed | changed << (shape.lenses().size() - 1) * shape.parts();
  return changed != 0;
}

Fingerprint HostReader::take(const Request& request) {
  const Shape& shape = request.shape;
  if (request.fills_baseline) {
    std::memcpy(reinterpret_cast<void*>(request.baseline), reinterpret_cast<const void*>(request.start), shape.bytes);
  }
  has_written_ &= request.fills_baseline ? 0 : ~outdated_;
  parts_.resize(shape.size());
  std::uint32_t i = 0;
  for (const Lens lens : shape.lenses()) {
    for (std::uint32_t part = 0; part < shape.parts(); ++part, ++i) {
      if ((outdated_ >> i & 1) != 0) parts_[i].all = sums_of(request, lens, part, 0);
      if (((request.held_against_baseline & ~has_written_) >> i & 1) != 0)
        parts_[i].written = sums_of(request, lens, part, request.baseline);
    }
  }
  has_written_ |= request.held_against_baseline;
  outdated_ = 0;
  return {parts_};
}

}  // namespace cusleuth::fingerprints
