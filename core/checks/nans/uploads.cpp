#include "core/checks/nans/uploads.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

#include "core/base/host_memory.hpp"

namespace cusleuth::nans {
namespace {

// An upload has no type, and small negative integers have the bits of NaNs. So only those count that processors and
// compilers make, whose payload is 0 or 1.
template <typename Real, typename Bits>
void note_firsts(std::span<const std::byte> bytes, std::uint64_t offset,
                 std::array<std::optional<std::uint64_t>, 2>& firsts) {
  constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;
  constexpr Bits infinity = std::bit_cast<Bits>(std::numeric_limits<Real>::infinity());
  constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
  constexpr Bits kind_bits = Bits{3} << (fraction_bits - 2) | 1;
  for (std::size_t at = 0; at + sizeof(Bits) <= bytes.size(); at += sizeof(Bits)) {
    Bits bits = 0;
    std::memcpy(&bits, &bytes[at], sizeof bits);
    if ((bits & ~(sign | kind_bits)) != infinity) continue;
    auto& first = firsts[static_cast<int>((bits & kind_bits) != 0 ? Uploads::Value::nan : Uploads::Value::infinity)];
    if (!first) first = offset + at;
  }
}

}  // namespace

Uploads::Firsts Uploads::scan(const Run& host) {
  constexpr std::uint64_t piece = 64 << 10;
  Firsts firsts;
  std::vector<std::byte> bytes;
  for (std::uint64_t done = 0; done < host.bytes(); done += piece) {
    bytes.resize(std::min(piece, host.bytes() - done));
    if (!read_host(host.start + done, bytes.data(), bytes.size())) break;
    note_firsts<float, std::uint32_t>(bytes, done, firsts[0]);
    note_firsts<double, std::uint64_t>(bytes, done, firsts[1]);
  }
  return firsts;
}

void Uploads::note(const Function& function, StackId stack, const Run& host, std::uintptr_t device) {
  constexpr std::size_t most_kept = 4096;
  constexpr std::uint64_t bytes_in_a_nanosecond = 2;
  constexpr std::chrono::nanoseconds system_call{1000};
  turn_++;
  if (uploads_.size() >= most_kept) {
    std::erase_if(uploads_, [&](const auto& each) { return each.second.turn + most_kept / 2 < turn_; });
  }
  Upload& upload = uploads_[{stack, device}];
  // A buffer that has brought a NaN stays to blame for it, though it has been filled again since.
  if (upload.firsts && ((*upload.firsts)[0][0] || (*upload.firsts)[1][0])) {
    upload.turn = turn_;
    return;
  }
  upload = {{&function, stack, host, device}, turn_};
  if (allowance_.take(system_call + std::chrono::nanoseconds(host.bytes() / bytes_in_a_nanosecond)))
    upload.firsts = scan(host);
}

std::optional<Uploaded> Uploads::find(Value value, std::uint32_t bytes, std::span<const Run> arrays) {
  std::optional<Uploaded> found;
  std::uint64_t latest = 0;
  for (auto& [key, upload] : uploads_) {
    const Run device{upload.what.device, upload.what.device + upload.what.host.bytes()};
    if (upload.turn < latest || std::ranges::none_of(arrays, [&](const Run& array) { return array.meets(device); }))
      continue;
    if (!upload.firsts) upload.firsts = scan(upload.what.host);
    const std::optional<std::uint64_t> first = (*upload.firsts)[bytes / sizeof(double)][static_cast<int>(value)];
    if (!first) continue;
    latest = upload.turn;
    found = upload.what;
    found->offset = *first;
  }
  return found;
}

}  // namespace cusleuth::nans
