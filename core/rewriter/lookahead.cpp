#include "core/rewriter/lookahead.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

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

bool is_steady(const Term& term) {
  return term.kind != Term::Kind::other || !term.text.starts_with('%') ||
         starts_with_any(term.text, {"%tid.", "%ntid.", "%ctaid.", "%nctaid.", "%laneid"});
}

}  // namespace

void Lookahead::pass(int at) {
  at_ = at;
  const Statement& statement = body_.statements[at];
  const int target = register_at(statement, 0);
  for (const int reg : registers_written(statement)) {
    const bool is_plain = reg == target && statement.guard == none && body_.registers[reg].bits != 0;
    std::optional<Value> value = is_plain ? result_of(at, reg) : std::nullopt;
    changed_[reg] = std::move(value);
  }
}

std::optional<Lookahead::Value> Lookahead::value_of(int reg) const {
  const auto found = changed_.find(reg);
  return found != changed_.end() ? found->second : Value{body_.registers[reg].name};
}

std::optional<Lookahead::Value> Lookahead::result_of(int at, int target) {
  const Statement& statement = body_.statements[at];
  const std::string_view verb = verb_of(statement);
  const std::uint32_t bits = body_.registers[target].bits;
  const auto place = verb == "ld" && statement.operands.size() == 2 ? address_in(statement.operands[1]) : std::nullopt;
  const bool is_parameter = place && place->base->kind == Term::Kind::local && body_.is_kernel() &&
                            body_.locals[place->base->index].parameter != none;
  if (!is_parameter && statement.variable == none && !is_integer_arithmetic(statement)) return std::nullopt;

  const int first = register_at(statement, 1);
  if (first != none && body_.registers[first].bits == bits && bits >= 32) {
    const bool is_same = verb == "mov" || (verb == "cvta" && space_of(statement) == Space::global);
    const auto added =
        is_same ? 0 : (verb == "add" && !has_suffix(statement, "sat") ? constant_at(statement, 2) : std::nullopt);
    const auto is_small = [](std::int64_t offset) { return offset >= -most_offset && offset <= most_offset; };
    if (const auto value = value_of(first); value && added && is_small(*added) && is_small(value->offset + *added)) {
      return Value{value->name, value->offset + *added};
    }
  }
  std::vector<std::string> inputs;
  for (std::size_t index = 1; index < statement.operands.size(); ++index) {
    Operand operand = statement.operands[index];
    if (operand.front().text == "{" ||
        (operand.size() > 1 && !is_parameter && statement.variable == none && !constant_at(statement, index))) {
      return std::nullopt;
    }
    if (Term& term = operand.front(); term.kind == Term::Kind::reg) {
      const auto name = body_.registers[term.index].bits != 0 ? name_of(term.index) : std::nullopt;
      if (!name) return std::nullopt;
      term.text = *name;
    } else if (!is_steady(term)) {
      return std::nullopt;
    }
    inputs.push_back(text_of(operand));
  }
  return Value{add_copy(at, bits, statement.name, std::move(inputs))};
}

std::optional<std::string> Lookahead::name_of(int reg) {
  const auto value = value_of(reg);
  if (!value) return std::nullopt;
  if (value->offset == 0) return value->name;
  const std::uint32_t bits = body_.registers[reg].bits;
  return add_copy(at_, bits, fmt::format("add.s{}", bits), {value->name, std::to_string(value->offset)});
}

std::string Lookahead::add_copy(int at, std::uint32_t bits, std::string_view instruction,
                                std::vector<std::string> inputs) {
  std::string name = fmt::format("%cs_{}_{}", at, copies_.size());
  std::string text = fmt::format("{} {}", instruction, name);
  for (const std::string& input : inputs) text += ", " + input;
  copies_.push_back({name, bits, std::move(inputs), std::move(text)});
  return name;
}

std::string Lookahead::code_for(std::vector<std::string> names) const {
  std::unordered_set<std::string_view> needed(names.begin(), names.end());
  for (auto copy = copies_.rbegin(); copy != copies_.rend(); ++copy) {
    if (needed.contains(copy->name)) needed.insert(copy->inputs.begin(), copy->inputs.end());
  }
  std::string code;
  for (const Copy& copy : copies_) {
    if (needed.contains(copy.name)) code += register_declaration(copy.name, copy.bits) + copy.text + ";\n";
  }
  return code;
}

}  // namespace cusleuth::ptx
