#include "core/symbols/variables/live_frames.hpp"

#include <algorithm>

#include "core/symbols/stack/code_location.hpp"
#include "core/symbols/stack/dwarf_units.hpp"
#include "core/symbols/stack/object_files.hpp"

namespace cusleuth::variables {
namespace {

constexpr std::size_t most_frames = 256;

void declare(Dwarf_Die entry, Activation& activation) {
  const int tag = tag_of(entry);
  if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
    activation.variables.push_back({entry, activation.function, std::nullopt});
  } else if (tag == DW_TAG_common_block) {
    any_child(entry, [&](const Dwarf_Die& member) {
      activation.variables.push_back({member, activation.function, entry});
      return false;
    });
  }
}

void add_function(LiveFrame& frame, Dwarf_Die function, int depth);

void add_scope(LiveFrame& frame, Dwarf_Die scope, Activation& activation, int depth) {
  if (depth > deepest_scope) return;
  any_child(scope, [&](const Dwarf_Die& child) {
    const int tag = tag_of(child);
    if (tag == DW_TAG_lexical_block) {
      const bool has_code = has_attribute(child, DW_AT_low_pc) || has_attribute(child, DW_AT_ranges);
      if (has_code && covers(child, frame.file_address())) add_scope(frame, child, activation, depth + 1);
    } else if (tag == DW_TAG_inlined_subroutine) {
      if (covers(child, frame.file_address())) add_function(frame, child, depth + 1);
    } else {
      declare(child, activation);
    }
    return false;
  });
}

void add_function(LiveFrame& frame, Dwarf_Die function, int depth) {
  Activation activation{function, {}};
  add_scope(frame, function, activation, depth);
  // Saved variables are listed only in the original of a function that has copies.
  if (const std::optional<Dwarf_Die> original = referent(function, DW_AT_abstract_origin)) {
    any_child(*original, [&](const Dwarf_Die& child) {
      if (tag_of(child) == DW_TAG_common_block || has_attribute(child, DW_AT_location)) declare(child, activation);
      return false;
    });
  }
  frame.activations.push_back(std::move(activation));
}

void read_scopes(LiveFrame& frame) {
  // Their own copies of an address are no names that the user knows.
  if (frame.object->library.owner == Owner::offload || frame.object->library.owner == Owner::wrapper) return;
  Dwarf* dwarf = ObjectFiles::of(*frame.object).dwarf();
  const std::optional<DwarfUnit> unit = dwarf != nullptr ? unit_at(dwarf, frame.file_address()) : std::nullopt;
  const std::optional<Dwarf_Die> function = unit ? subprogram_at(unit->entries, frame.file_address()) : std::nullopt;
  if (function) add_function(frame, *function, 0);
}

std::optional<Dwarf_Word> register_in(const Dwarf_Op& operation) {
  const unsigned atom = operation.atom;
  if (atom >= DW_OP_reg0 && atom <= DW_OP_reg31) return atom - DW_OP_reg0;
  if (atom >= DW_OP_breg0 && atom <= DW_OP_breg31) return atom - DW_OP_breg0;
  const bool names_one =
      atom == DW_OP_regx || atom == DW_OP_bregx || atom == DW_OP_regval_type || atom == DW_OP_GNU_regval_type;
  return names_one ? std::optional(operation.number) : std::nullopt;
}

bool needs_other_register(Dwarf_Die variable, const LiveFrame& frame) {
  Dwarf_Attribute location;
  Dwarf_Op* operations = nullptr;
  std::size_t count = 0;
  if (libdw.dwarf_attr(&variable, DW_AT_location, &location) == nullptr ||
      libdw.dwarf_getlocation_addr(&location, frame.file_address(), &operations, &count, 1) != 1) {
    return false;
  }
  return std::ranges::any_of(std::span(operations, count), [&](const Dwarf_Op& operation) {
    const std::optional<Dwarf_Word> used = register_in(operation);
    return used && (*used >= RegisterFile::count || !frame.registers.values.at(*used));
  });
}

}  // namespace

[[gnu::noinline]] std::vector<LiveFrame> live_frames(Budget& budget) {
  std::vector<LiveFrame> frames;
  RegisterFile registers = preserved_registers_here();
  bool interrupted = true;
  for (std::size_t count = 0; count < most_frames && !budget.is_spent(); ++count) {
    const CodeLocation* location = locations.at(registers.values[RegisterFile::pc].value_or(0), interrupted);
    const std::optional<RegisterFile> callers =
        location != nullptr ? callers_registers(*location, registers) : std::nullopt;
    if (!callers) break;
    // Reading their debug info would only cost time.
    if (!location->is_ours() && !location->is_in_glibc()) {
      LiveFrame& frame = frames.emplace_back();
      frame.object = location->object;
      frame.instruction = location->instruction;
      frame.registers = registers;
      frame.end = callers->values[RegisterFile::sp].value_or(0);
      const auto same = std::ranges::find(frames, frame.instruction, &LiveFrame::instruction);
      if (&*same != &frame) {
        frame.activations = same->activations;
      } else {
        read_scopes(frame);
      }
    }
    interrupted = location->rule.kind == UnwindRule::Kind::signal;
    registers = *callers;
  }
  for (std::size_t i = 0; i + 1 < frames.size(); ++i) {
    if (frames[i + 1].registers.values[RegisterFile::sp] == frames[i].end) frames[i].caller = &frames[i + 1];
  }
  return frames;
}

std::optional<LiveFrame> past_frame(std::uintptr_t code, std::uintptr_t start, std::uintptr_t end) {
  LiveFrame frame;
  frame.object = object_at(code);
  if (frame.object == nullptr) return std::nullopt;
  frame.instruction = code - 1;
  frame.registers.values[RegisterFile::sp] = start;
  frame.end = end;
  read_scopes(frame);
  return frame;
}

bool suffice_for_variables(const RegisterFile& registers) {
  std::optional<LiveFrame> frame = past_frame(registers.values[RegisterFile::pc].value_or(0) + 1, 0, 0);
  if (!frame) return false;
  frame->registers = registers;
  return std::ranges::none_of(frame->activations, [&](const Activation& activation) {
    return std::ranges::any_of(activation.variables,
                               [&](const Declared& each) { return needs_other_register(each.variable, *frame); });
  });
}

}  // namespace cusleuth::variables
