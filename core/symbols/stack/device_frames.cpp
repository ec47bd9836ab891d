#include "core/symbols/stack/device_frames.hpp"

#include <unistd.h>

#include <algorithm>

#include "core/base/digest.hpp"
#include "core/base/paths.hpp"
#include "core/base/prefixes.hpp"
#include "core/symbols/device/device_code.hpp"
#include "core/symbols/device/line_table.hpp"
#include "core/symbols/stack/intern_table.hpp"
#include "core/symbols/stack/mangling.hpp"
#include "core/symbols/stack/outlined_names.hpp"

namespace cusleuth {
namespace {

// Followed by the symbol, and then by the file.
struct DevicePlace {
  std::uint32_t symbol_bytes;
  std::uint32_t file_bytes;
  int line;
  bool is_inlined;

  char* text() { return reinterpret_cast<char*>(this + 1); }
  std::string_view symbol() { return {text(), symbol_bytes}; }
  std::string_view file() { return {text() + symbol_bytes, file_bytes}; }
};

// No process has code here. A place's instruction is this plus its id.
constexpr std::uintptr_t first_device_address = std::uintptr_t{0xd} << 60;

constinit InternTable<DevicePlace, 8, 16 << 20> device_places;

// Whether the host's name for a procedure, such as terrain::gradient, is a fuller form of the device's.
bool is_fuller_name(std::string host, std::string_view device) {
  if (device == unnamed_program) return host.starts_with("program ") && !has_part(host, "::");
  // nvfortran joins a module's name to the procedure's.
  if (const std::size_t at = host.find("::"); at != std::string::npos && !has_part(device, "::")) {
    if (std::string(host).replace(at, 2, "_") == device) return true;
  }
  if (!host.ends_with(device)) return false;
  host.resize(host.size() - device.size());
  return host.empty() || host.ends_with(' ') || host.ends_with("::");
}

// A directive's kernel goes by the procedure that holds the directive, which is on the launch's stack.
SourceName device_function_name(std::string symbol, std::span<const Frame> launch) {
  if (has_part(symbol, "$_omp_fn$") || has_part(symbol, "_MOD_")) std::ranges::replace(symbol, '$', '.');
  const std::optional<OutlinedRegion> doubtful = nvidia_openacc_region_named(symbol);
  const bool is_region = region_named(symbol).has_value();
  if (!is_region && !doubtful) {
    const SourceName decoded = decode_symbol(symbol, Mangling::not_intel);
    const bool is_plain = decoded.language == Language::unknown && !symbol.starts_with("__nv_static_");
    return is_plain ? decoded : SourceName{kernel_display_name(symbol), decoded.language};
  }
  const SourceName procedure = decode_symbol(is_region ? std::string_view(symbol) : doubtful->procedure);
  const auto holder = std::ranges::find_if(launch, [&](const Frame& frame) {
    return is_users(frame.owner) && is_fuller_name(frame.function, procedure.text);
  });
  if (holder != launch.end()) return {holder->function, holder->language};
  return is_region ? procedure : SourceName{within_name_limit(symbol)};
}

// GCC's PTX names a file as the compiler's command line did.
std::string device_source_path(std::string_view recorded, std::span<const Frame> launch) {
  if (recorded.empty() || recorded.starts_with('/')) {
    return has_part(recorded, "./") ? real_path(std::string(recorded)) : std::string(recorded);
  }
  std::string_view tail = recorded;
  while (starts_with_any(tail, {"./", "../"})) tail.remove_prefix(tail.find('/') + 1);
  const std::string ending = "/" + std::string(tail);
  const auto same = std::ranges::find_if(launch, [&](const Frame& frame) { return frame.file.ends_with(ending); });
  if (same != launch.end()) return same->file;
  // Another file of the same build, such as that of a routine which the kernel calls.
  const auto own = std::ranges::find_if(launch, [](const Frame& frame) { return is_users(frame.owner); });
  std::string folder = own == launch.end() ? "" : folder_of(own->file);
  for (; folder.size() > 1; folder = folder_of(std::string_view(folder).substr(0, folder.size() - 1))) {
    std::string path = path_from(folder, tail);
    if (access(path.c_str(), R_OK) == 0) return path;
  }
  return std::string(recorded);
}

}  // namespace

std::uintptr_t device_return_address(std::string_view symbol, std::string_view file, int line, bool is_inlined) {
  symbol = symbol.substr(0, max_name_bytes + 1);
  file = file.substr(0, max_name_bytes);
  const std::uint64_t hash = digest_of(symbol) + static_cast<std::uint64_t>(line);
  const auto is_same = [&](DevicePlace& known) {
    return known.line == line && known.is_inlined == is_inlined && known.symbol() == symbol && known.file() == file;
  };
  const auto fill = [&](DevicePlace& place) {
    place = {static_cast<std::uint32_t>(symbol.size()), static_cast<std::uint32_t>(file.size()), line, is_inlined};
    std::ranges::copy(file, std::ranges::copy(symbol, place.text()).out);
  };
  const DevicePlace* place = device_places.find(hash, is_same);
  if (place == nullptr) place = device_places.add(hash, is_same, fill, symbol.size() + file.size());
  return place == nullptr ? 0 : first_device_address + device_places.id_of(*place) + 1;
}

bool is_device_address(std::uintptr_t instruction) { return instruction - first_device_address <= UINT32_MAX; }

Frame device_frame(std::uintptr_t instruction, std::span<const Frame> launch) {
  DevicePlace& place = device_places[static_cast<std::uint32_t>(instruction - first_device_address)];
  const SourceName name = device_function_name(std::string(place.symbol()), launch);
  Frame frame;
  frame.is_on_device = true;
  frame.function = name.text;
  frame.language = name.language;
  frame.inlined = place.is_inlined;
  if (place.line <= 0 || place.file().empty()) return frame;
  frame.file = device_source_path(place.file(), launch);
  frame.line = place.line;
  if (binary::is_system_source(place.file())) frame.owner = Owner::gpu_library;
  const auto in_same_file = std::ranges::find(launch, frame.file, &Frame::file);
  frame.form = in_same_file != launch.end() ? in_same_file->form : source_form("", frame.file);
  if (frame.language != Language::unknown) return frame;
  frame.language = frame.form != SourceForm::unknown ? Language::fortran : Language::c_family;
  return frame;
}

}  // namespace cusleuth
