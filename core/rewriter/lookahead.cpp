#include "core/rewriter/lookahead.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/rewriter/instructions.hpp"

namespace cusleuth::ptx {
namespace {

bool is_integer_arithmetic(const Statement& statement) {
  return is_among(verb_of(statement),
                  {"add", "sub", "mul", "mad", "mul24", "mad24", "shl", "shr", "shf", "cvt", "cvta", "mov",
                   "and", "or",  "xor", "not", "neg",   "abs",   "min", "max", "bfe", "bfi", "selp", "setp"}) &&
         !has_part(statement.name, ".f") && !has_part(statement.name, ".bf") && !has_suffix(statement, "cc");
}

bool loads_kernels_parameter(const Body& body, const Statement& statement) {
  if (!body.is_kernel() || verb_of(statement) != "ld" || statement.operands.size() != 2) return false;
  const auto place = address_in(statement.operands[1]);
  return place && place->base->kind == Term::Kind::local && body.locals[place->base->index].parameter != none;
}

bool is_steady(const Term& term) {
  return term.kind != Term::Kind::other || !term.text.starts_with('%') ||
         starts_with_any(term.text, {"%tid.", "%ntid.", "%ctaid.", "%nctaid.", "%laneid"});
}

}  // namespace

std::string Step::text(std::string_view result) const {
  std::string text = register_declaration(result, bits).append(instruction).append(" ").append(result);
  for (const std::string& input : inputs) text.append(", ").append(input);
  return text + ";\n";
}

void Lookahead::pass(int at, int pointer) {
  at_ = at;
  const Statement& statement = body_.statements[at];
  const int target = register_at(statement, 0);
  for (const int reg : registers_written(statement)) {
    const bool is_plain = reg == target && statement.guard == none && body_.registers[reg].bits != 0;
    std::optional<Value> value = is_plain ? result_of(reg, pointer) : std::nullopt;
    changed_[reg] = std::move(value);
  }
}

std::optional<Lookahead::Value> Lookahead::value_of(int reg) const {
  const auto found = changed_.find(reg);
  return found != changed_.end() ? found->second : Value{body_.registers[reg].name};
}

std::optional<Lookahead::Value> Lookahead::sum_with_constant(const Statement& statement, std::uint32_t bits) const {
  const std::string_view verb = verb_of(statement);
  const int first = register_at(statement, 1);
  if (first == none || body_.registers[first].bits != bits || bits < 32) return std::nullopt;
  std::optional<std::int64_t> added;
  if (verb == "mov" || (verb == "cvta" && space_of(statement) == Space::global)) added = 0;
  if (verb == "add" && !has_suffix(statement, "sat")) added = constant_at(statement, 2);
  const auto value = value_of(first);
  if (!value || !added || !is_small(*added) || !is_small(value->offset + *added)) return std::nullopt;
  return Value{value->name, value->offset + *added};
}

std::optional<Lookahead::Value> Lookahead::result_of(int target, int pointer) {
  const Statement& statement = body_.statements[at_];
  const std::string_view verb = verb_of(statement);
  const bool is_load = statement.variable != none || loads_kernels_parameter(body_, statement);
  if (!is_load && !is_integer_arithmetic(statement)) return std::nullopt;
  Step step{statement.name, {}, body_.registers[target].bits};
  if (auto sum = sum_with_constant(statement, step.bits)) return sum;

  for (std::size_t index = 1; index < statement.operands.size(); ++index) {
    const Operand& operand = statement.operands[index];
    const int reg = register_at(statement, index);
    if (reg == none) {
      if (!is_load && !constant_at(statement, index) && (operand.size() > 1 || !is_steady(operand.front())))
        return std::nullopt;
      step.inputs.push_back(text_of(operand));
      continue;
    }
    auto name = body_.registers[reg].bits != 0 ? name_of(reg) : std::nullopt;
    if (!name) return std::nullopt;
    const bool is_addend = verb == "add" || (verb == "sub" && index == 1) || (verb == "mad" && index == 3);
    if (reg == pointer && is_addend && step.bits == 64) step.pointer = static_cast<int>(step.inputs.size());
    step.inputs.push_back(std::move(*name));
  }
  return Value{add_step(std::move(step))};
}

std::optional<std::string> Lookahead::name_of(int reg) {
  const auto value = value_of(reg);
  if (!value) return std::nullopt;
  if (value->offset == 0) return value->name;
  const std::uint32_t bits = body_.registers[reg].bits;
  return add_step(
      {fmt::format("add.s{}", bits), {value->name, std::to_string(value->offset)}, bits, bits == 64 ? 0 : none});
}

std::string Lookahead::add_step(Step step) {
  const std::string& name = order_.emplace_back(fmt::format("%cs_{}_{}", at_, order_.size()));
  steps_.emplace(name, std::move(step));
  return name;
}

void Lookahead::want(const std::string& name, bool is_address) {
  auto step = steps_.find(name);
  while (is_address && step != steps_.end() && step->second.pointer != none) {
    if (!address_steps_.insert(*step).second) return;
    const std::vector<std::string>& inputs = step->second.inputs;
    for (int index = 0; std::cmp_less(index, inputs.size()); ++index) {
      if (index != step->second.pointer) want(inputs[index], false);
    }
    step = steps_.find(inputs[step->second.pointer]);
  }
  if (step == steps_.end() || !wanted_.insert(step->first).second || step->second.instruction.starts_with("ld")) return;
  // The GPU scales and adds an index of 32 bits in one instruction.
  cost_ += step->second.bits == 64 && !has_part(step->second.instruction, ".wide") ? 2 : 1;
}

std::string Lookahead::code() const {
  std::unordered_set<std::string_view> needed(wanted_.begin(), wanted_.end());
  for (std::size_t index = order_.size(); index-- > 0;) {
    if (!needed.contains(order_[index])) continue;
    const std::vector<std::string>& inputs = steps_.at(order_[index]).inputs;
    needed.insert(inputs.begin(), inputs.end());
  }
  std::string code;
  for (const std::string& name : order_) {
    if (needed.contains(name)) code += steps_.at(name).text(name);
  }
  return code;
}

}  // namespace cusleuth::ptx
