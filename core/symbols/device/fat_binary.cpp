#include "core/symbols/device/fat_binary.hpp"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <climits>
#include <tuple>

namespace cusleuth::binary {
namespace {

struct FileHeader {
  std::uint32_t magic;
  std::uint16_t version;
  std::uint16_t header_size;
  std::uint64_t entries_size;
};

struct EntryHeader {
  std::uint16_t kind;
  std::uint16_t version;
  std::uint32_t header_size;
  std::uint64_t padded_size;
  std::uint32_t compressed_size;
  std::uint32_t unused;
  std::uint16_t minor_version;
  std::uint16_t major_version;
  std::uint32_t architecture;
  std::uint32_t name[2];
  std::uint64_t flags;
  std::uint64_t reserved;
  std::uint64_t unpacked_size;
};
static_assert(sizeof(EntryHeader) == 64);

constexpr std::uint32_t fat_binary_magic = 0xba55ed50;
constexpr std::uint16_t ptx_kind = 1;
constexpr std::uint16_t cubin_kind = 2;
constexpr std::uint64_t lz4_flag = 0x2000;
constexpr std::uint64_t zstd_flag = 0x8000;
constexpr std::uint64_t one_device_flag = 0x100000;
constexpr std::uint64_t family_flag = 0x200000;

FatEntry describe(const EntryHeader& header, Bytes payload) {
  FatEntry entry{.architecture = header.architecture, .payload = payload, .unpacked_size = payload.size()};
  if (header.kind == ptx_kind) entry.kind = FatEntry::Kind::ptx;
  if (entry.is_ptx()) entry.ptx_version = header.major_version * 10U + header.minor_version;
  if (header.kind == cubin_kind) entry.kind = FatEntry::Kind::cubin;
  if ((header.flags & family_flag) != 0) entry.reach = FatEntry::Reach::family;
  if ((header.flags & one_device_flag) != 0) entry.reach = FatEntry::Reach::one_device;
  if ((header.flags & (lz4_flag | zstd_flag)) == 0) return entry;
  entry.compression = (header.flags & zstd_flag) != 0 ? FatEntry::Compression::zstd : FatEntry::Compression::lz4;
  entry.payload = slice(payload, 0, header.compressed_size);
  entry.unpacked_size = header.unpacked_size;
  return entry;
}

auto cost(const FatEntry& entry) {
  return std::tuple(entry.is_ptx(), entry.compression != FatEntry::Compression::none, entry.unpacked_size);
}

}  // namespace

Bytes FatEntry::unpack(std::string& buffer) const {
  if (compression == Compression::none) return payload;
  if (payload.empty() || payload.size() > INT_MAX || unpacked_size > INT_MAX) return {};
  if (buffer.size() < unpacked_size) buffer.assign(unpacked_size, '\0');
  if (compression == Compression::zstd) {
    const std::size_t size = ZSTD_decompress(buffer.data(), unpacked_size, payload.data(), payload.size());
    return ZSTD_isError(size) != 0 ? Bytes() : Bytes(buffer.data(), size);
  }
  const int size = LZ4_decompress_safe(payload.data(), buffer.data(), static_cast<int>(payload.size()),
                                       static_cast<int>(unpacked_size));
  return size < 0 ? Bytes() : Bytes(buffer.data(), size);
}

bool FatEntry::runs_on(unsigned capability) const {
  if (reach == Reach::one_device) return architecture == capability;
  const bool is_of_family = architecture / 10 == capability / 10;
  return architecture <= capability && (is_of_family || (is_ptx() && reach == Reach::later_devices));
}

std::uint64_t fat_binary_size(Bytes start) {
  const auto header = value_at<FileHeader>(start, 0);
  if (header.magic != fat_binary_magic || header.version != 1 || header.header_size != sizeof header) return 0;
  return header.entries_size < UINT64_MAX - sizeof header ? sizeof header + header.entries_size : 0;
}

Bytes fat_binary_at(Bytes bytes) { return slice(bytes, 0, fat_binary_size(bytes)); }

std::vector<Bytes> fat_binaries_in(Bytes bytes) {
  const Bytes magic(reinterpret_cast<const char*>(&fat_binary_magic), sizeof fat_binary_magic);
  std::vector<Bytes> found;
  for (std::size_t at = bytes.find(magic); at != Bytes::npos; at = bytes.find(magic, at)) {
    const Bytes fat_binary = fat_binary_at(bytes.substr(at));
    if (!fat_binary.empty()) found.push_back(fat_binary);
    at += std::max(fat_binary.size(), magic.size());
  }
  return found;
}

std::vector<FatEntry> entries_of(Bytes fat_binary) {
  std::vector<FatEntry> entries;
  Reader reader(fat_binary);
  reader.take(sizeof(FileHeader));
  while (!reader.at_end()) {
    const auto header = value_at<EntryHeader>(reader.rest(), 0);
    if (header.header_size < sizeof header) break;
    reader.take(header.header_size);
    const FatEntry entry = describe(header, reader.take(header.padded_size));
    if (!entry.payload.empty()) entries.push_back(entry);
  }
  return entries;
}

std::optional<FatEntry> cheapest_entry(Bytes fat_binary) {
  std::optional<FatEntry> cheapest;
  for (const FatEntry& entry : entries_of(fat_binary)) {
    if (entry.kind != FatEntry::Kind::other && (!cheapest || cost(entry) < cost(*cheapest))) cheapest = entry;
  }
  return cheapest;
}

}  // namespace cusleuth::binary
