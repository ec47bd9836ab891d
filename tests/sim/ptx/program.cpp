// Links objects, and lays out each kernel's shared memory.
#include "ptx/program.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "ptx/parser.hpp"

namespace sim::ptx {
namespace {

// By their Special.
constexpr std::string_view special_names[] = {"%tid.x",
                                              "%tid.y",
                                              "%tid.z",
                                              "%ntid.x",
                                              "%ntid.y",
                                              "%ntid.z",
                                              "%ctaid.x",
                                              "%ctaid.y",
                                              "%ctaid.z",
                                              "%nctaid.x",
                                              "%nctaid.y",
                                              "%nctaid.z",
                                              "%laneid",
                                              "%warpid",
                                              "%smid",
                                              "%nsmid",
                                              "%lanemask_eq",
                                              "%lanemask_lt",
                                              "%lanemask_le",
                                              "%lanemask_gt",
                                              "%lanemask_ge",
                                              "%clock",
                                              "%dynamic_smem_size",
                                              "%total_smem_size",
                                              "%reserved_smem_offset_end"};

// What every object can use without defining it.
Symbols given_symbols(Program& program) {
  Symbols given;
  for (std::uint32_t i = 0; i < std::size(special_names); ++i)
    given[special_names[i]] = {.kind = Operand::Kind::special, .index = i};
  given["%clock64"] = given["%globaltimer"] = given["%clock"];
  given["WARP_SZ"] = {.value = 32};
  for (const char* name : {"vprintf", "malloc", "free", "__assertfail"}) {
    given[name] = {.kind = Operand::Kind::function, .index = static_cast<std::uint32_t>(program.functions.size())};
    program.functions.push_back({.name = name});
  }
  return given;
}

void link(Operand& operand, const Symbols& own, const Symbols& visible, std::string& error) {
  for (Operand& item : operand.items) link(item, own, visible, error);
  if (operand.kind != Operand::Kind::name) return;
  const Symbols& symbols = own.contains(operand.name) ? own : visible;
  if (const auto found = symbols.find(operand.name); found != symbols.end()) {
    operand.kind = found->second.kind;
    operand.index = found->second.index;
    operand.value += found->second.value;
  } else if (error.empty()) {
    error.append(operand.name).append(" is not defined");
  }
}

struct Uses {
  std::vector<bool> functions;
  std::vector<bool> variables;
};

// A call through a pointer may reach any function.
void add_uses(Uses& uses, const Program& program, size_t function) {
  if (uses.functions[function]) return;
  uses.functions[function] = true;
  for (const Instruction& instruction : program.functions[function].code) {
    for (const Operand& operand : instruction.operands) {
      if (operand.kind == Operand::Kind::variable) uses.variables[operand.index] = true;
      if (operand.kind == Operand::Kind::function) add_uses(uses, program, operand.index);
    }
    if (instruction.operation != Word::call || instruction.operands[1].kind != Operand::Kind::reg) continue;
    for (size_t i = 0; i < program.functions.size(); ++i) {
      if (!program.functions[i].is_kernel) add_uses(uses, program, i);
    }
  }
}

void lay_out_shared_memory(Program& program, size_t index) {
  Uses uses{std::vector<bool>(program.functions.size()), std::vector<bool>(program.variables.size())};
  add_uses(uses, program, index);
  Function& kernel = program.functions[index];
  kernel.shared_addresses.resize(program.variables.size());
  for (const bool is_dynamic : {false, true}) {
    for (size_t i = 0; i < program.variables.size(); ++i) {
      const Variable& variable = program.variables[i];
      if (!uses.variables[i] || variable.space != Space::shared || is_dynamic != (variable.bytes == 0)) continue;
      kernel.shared_bytes = aligned(kernel.shared_bytes, variable.alignment);
      kernel.shared_addresses[i] = shared_start + kernel.shared_bytes;
      kernel.shared_bytes += variable.bytes;
    }
  }
}

}  // namespace

Program::Program(std::vector<std::string> objects) : texts_(std::move(objects)) {
  struct Object {
    Symbols own;
    size_t functions_end;
    size_t variables_end;
  };
  Symbols visible = given_symbols(*this);
  std::vector<Object> parsed;
  for (const std::string& text : texts_) {
    Symbols own;
    parse(text, *this, own, visible);
    parsed.push_back({std::move(own), functions.size(), variables.size()});
  }
  size_t function = 0, variable = 0;
  for (const Object& object : parsed) {
    for (; function < object.functions_end; ++function) {
      for (Instruction& instruction : functions[function].code) {
        link(instruction.guard, object.own, visible, error);
        for (Operand& operand : instruction.operands) link(operand, object.own, visible, error);
      }
    }
    for (; variable < object.variables_end; ++variable) {
      for (Variable::Pointer& pointer : variables[variable].pointers) link(pointer.target, object.own, visible, error);
    }
  }
  for (size_t i = 0; i < functions.size() && error.empty(); ++i) {
    if (functions[i].is_kernel) lay_out_shared_memory(*this, i);
  }
}

void give_up(const char* problem, std::string_view subject) {
  std::fprintf(stderr, "the stand-in device %s %.*s\n", problem, static_cast<int>(subject.size()), subject.data());
  std::abort();
}

}  // namespace sim::ptx
