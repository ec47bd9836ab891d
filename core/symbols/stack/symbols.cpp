#include "core/symbols/stack/symbols.hpp"

#include <algorithm>
#include <cerrno>

#include "core/base/detail.hpp"
#include "core/base/errno_guard.hpp"
#include "core/symbols/stack/code_location.hpp"
#include "core/symbols/stack/device_frames.hpp"
#include "core/symbols/stack/dwarf_frames.hpp"
#include "core/symbols/stack/mangling.hpp"
#include "core/symbols/stack/object_files.hpp"

namespace cusleuth {
namespace {

// These are told by their place, since a stripped glibc has no names for them: _start or clone, which say that they
// have no caller, and the frames of glibc that follow.
std::span<const LocationId> without_start_up(std::span<const LocationId> ids) {
  while (ids.size() > 1) {
    const CodeLocation& outer = locations[ids.back()];
    if (outer.rule.kind != UnwindRule::Kind::outermost && !outer.is_in_glibc() && !outer.is_ours()) break;
    ids = ids.first(ids.size() - 1);
  }
  return ids;
}

// Fortran compilers make up a C main to call the main program.
void drop_generated_main(std::vector<Frame>& frames) {
  if (frames.size() < 2 || frames.back().function != "main") return;
  const Frame& callee = frames[frames.size() - 2];
  const bool is_program = callee.function == unnamed_program || callee.function.starts_with("program ");
  if (!is_program && frames.back().language != Language::fortran) return;
  frames.pop_back();
  frames.back().inlined = false;
}

std::vector<Frame> look_up(Frame frame, ObjectFiles& files) {
  frame.object = files.path();
  const std::optional<ElfSymbol> symbol = files.symbol_at(frame.object_offset, STT_FUNC);
  if (symbol) {
    const SourceName name = decode_symbol(symbol->name, files.mangling());
    frame.function = name.text;
    frame.language = name.language;
    frame.function_offset = frame.object_offset - symbol->address;
  }
  Dwarf* dwarf = files.dwarf();
  return dwarf != nullptr ? dwarf_frames(dwarf, frame, symbol ? symbol->name : "") : std::vector{frame};
}

std::vector<Frame> frames_at(const CodeLocation& location) {
  Frame bare;
  bare.object_offset = location.instruction;
  if (location.object == nullptr) return {bare};
  bare.object = location.object->is_program() ? program_invocation_name : location.object->name;
  bare.object_offset -= location.object->bias;
  bare.owner = location.owner();
  std::vector frames{bare};
  try_for_detail([&] {
    ObjectFiles& files = ObjectFiles::of(*location.object);
    std::vector<Frame>& known = files.frames_at(bare.object_offset);
    if (known.empty()) known = look_up(bare, files);
    frames = std::vector(known);
  });
  return frames;
}

}  // namespace

std::vector<Frame> frames_of(StackId stack) {
  const ErrnoGuard errno_guard;
  std::vector<Frame> frames;
  const std::span<const LocationId> ids = without_start_up(locations_of(stack));
  const auto on_host =
      std::ranges::find_if_not(ids, [](LocationId id) { return is_device_address(locations[id].instruction); });
  for (const LocationId id : std::span(on_host, ids.end())) {
    if (!locations[id].is_ours()) std::ranges::move(frames_at(locations[id]), std::back_inserter(frames));
  }
  drop_generated_main(frames);
  std::vector<Frame> on_device;
  for (const LocationId id : std::span(ids.begin(), on_host)) {
    on_device.push_back(device_frame(locations[id].instruction, frames));
  }
  frames.insert(frames.begin(), on_device.begin(), on_device.end());
  return frames;
}

std::optional<StaticVariable> static_variable_at(std::uintptr_t address) {
  const ErrnoGuard errno_guard;
  const LoadedObject* object = object_at(address);
  if (object == nullptr) return std::nullopt;
  std::optional<StaticVariable> variable;
  try_for_detail([&] {
    const ObjectFiles& files = ObjectFiles::of(*object);
    const std::optional<ElfSymbol> symbol = files.symbol_at(address - object->bias, STT_OBJECT);
    if (!symbol) return;
    const std::string name = packs_variables(symbol->name) ? "" : decode_symbol(symbol->name, files.mangling()).text;
    variable = {name, object->bias + symbol->address, symbol->bytes};
  });
  return variable;
}

}  // namespace cusleuth
