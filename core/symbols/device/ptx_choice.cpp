#include "core/symbols/device/ptx_choice.hpp"

#include <algorithm>
#include <tuple>

#include "core/symbols/device/cubin_image.hpp"
#include "core/symbols/device/module_ptx.hpp"

namespace cusleuth::binary {
namespace {

Bytes unpack_within_limit(const FatEntry& entry, std::string& buffer) {
  return entry.unpacked_size <= ModulePtx::most_bytes ? entry.unpack(buffer) : Bytes();
}

// The driver takes the newest that runs, and of those the most specific.
std::optional<FatEntry> best_entry(const std::vector<FatEntry>& entries, FatEntry::Kind kind, unsigned capability) {
  std::optional<FatEntry> best;
  for (const FatEntry& entry : entries) {
    if (entry.kind != kind || !entry.runs_on(capability)) continue;
    if (!best || std::tie(entry.architecture, entry.reach) > std::tie(best->architecture, best->reach)) best = entry;
  }
  return best;
}

}  // namespace

ChosenCode::ChosenCode(Bytes image, unsigned capability, bool is_object) {
  if (const Bytes fat_binary = fat_binary_at(image); !fat_binary.empty()) {
    choose(fat_binary, capability, is_object);
  } else if (CubinImage::starts(image)) {
    const FatEntry entry{
        .kind = FatEntry::Kind::cubin, .architecture = CubinImage(image).architecture(), .payload = {}};
    if (!entry.runs_on(capability)) return;
    cubin_ = image;
    architecture_ = entry.architecture;
  } else if (const Bytes text = image.substr(0, image.find('\0')); contains(text, ".target")) {
    ptx_ = FatEntry{.kind = FatEntry::Kind::ptx, .payload = text, .unpacked_size = text.size()};
  }
}

void ChosenCode::choose(Bytes fat_binary, unsigned capability, bool is_object) {
  const std::vector<FatEntry> entries = entries_of(fat_binary);
  const std::optional<FatEntry> cubin = best_entry(entries, FatEntry::Kind::cubin, capability);
  if (!cubin) {
    // Link-time optimisation makes other code than the PTX would.
    if (is_object && std::ranges::count(entries, FatEntry::Kind::other, &FatEntry::kind) != 0) return;
    ptx_ = best_entry(entries, FatEntry::Kind::ptx, capability);
    return;
  }
  cubin_ = unpack_within_limit(*cubin, buffer_);
  architecture_ = cubin->architecture;
  const unsigned source = CubinImage::starts(cubin_) ? CubinImage(cubin_).virtual_architecture() : 0;
  const auto ptx = std::ranges::find_if(entries, [&](const FatEntry& entry) {
    return entry.is_ptx() && entry.architecture == source && entry.reach == cubin->reach;
  });
  if (ptx != entries.end()) ptx_ = *ptx;
}

std::vector<std::string> ChosenCode::texts() const {
  if (!ptx_) return CubinImage(cubin_).embedded_ptx();
  std::string buffer;
  const Bytes padded = unpack_within_limit(*ptx_, buffer);
  const Bytes text = padded.substr(0, padded.find('\0'));
  if (text.empty()) return {};
  return {std::string(text)};
}

ChosenCode ChosenCode::object(Bytes image, unsigned capability) const {
  return {image, architecture_ != 0 ? architecture_ : capability, true};
}

std::vector<std::string> ChosenCode::texts_among(Bytes objects, unsigned capability) const {
  std::vector<std::string> found;
  for (const Bytes each : fat_binaries_in(objects)) {
    for (std::string& text : object(each, capability).texts()) found.push_back(std::move(text));
  }
  const auto is_defined = [&](const std::string& kernel) {
    return std::ranges::any_of(found, [&](Bytes text) { return contains(text, ".entry " + kernel + "("); });
  };
  if (!std::ranges::any_of(kernels(), is_defined)) found.clear();
  return found;
}

std::vector<std::string> ChosenCode::kernels() const {
  const CubinImage image(cubin_);
  std::vector<std::string> names;
  for (const CubinSymbol& symbol : image.symbols()) {
    if (symbol.is_kernel) names.emplace_back(symbol.name);
  }
  return names;
}

}  // namespace cusleuth::binary
