#include "core/rewriter/reals.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

std::vector<Operand> sources_in(const Statement& statement, std::size_t most = SIZE_MAX) {
  std::vector<Operand> inputs;
  for (std::size_t place = 1; place < statement.operands.size() && place <= most; ++place)
    std::ranges::move(elements_of(statement, place), std::back_inserter(inputs));
  return inputs;
}

RealStep conversion_of(const Statement& statement) {
  using enum RealStep::Kind;
  const std::string_view rest = std::string_view(statement.name).substr(0, statement.name.rfind('.'));
  const std::string_view to = rest.substr(rest.rfind('.') + 1);
  const std::uint32_t result = real_bytes(to);
  const std::uint32_t input = real_bytes(type_of(statement));
  if (result != 0 && input != 0) return {result < input ? narrowing : copy, input, result, sources_in(statement)};
  if (result != 0) return {has_part(type_of(statement), "f16") ? entry : opaque, 0, result};
  return input == 0 ? RealStep{bits, 0, 0, sources_in(statement)} : RealStep{};
}

RealStep step_of(const Statement& statement) {
  using enum RealStep::Kind;
  const std::string_view verb = verb_of(statement);
  const std::uint32_t bytes = real_bytes(type_of(statement));
  if (registers_written(statement).empty() || is_among(verb, {"setp", "set", "testp", "vote", "cvta"})) return {};
  if (is_among(verb, {"ld", "ldu", "atom", "call", "tex", "tld4", "suld", "ldmatrix", "mma", "wmma", "wgmma", "redux"}))
    return {entry, 0, bytes};
  if (verb == "cvt") return conversion_of(statement);
  if (verb == "shfl") return {shuffle, 0, 0, sources_in(statement, 1)};
  if (is_among(verb, {"selp", "slct"})) return {choice, bytes, bytes, sources_in(statement, 2)};
  if (verb == "mov") {
    const auto is_list = [](const Operand& operand) { return operand.front().text == "{"; };
    const bool packs = std::ranges::count_if(statement.operands, is_list) == 1 && !has_part(statement.name, ".v");
    return {packs ? bits : copy, bytes, bytes, sources_in(statement)};
  }
  if (bytes == 0) return {bits, 0, 0, sources_in(statement)};
  if (is_among(verb, {"min", "max"})) return {choice, bytes, bytes, sources_in(statement)};
  return {is_among(verb, {"abs", "neg", "copysign"}) ? copy : arithmetic, bytes, bytes, sources_in(statement)};
}

// As __divdc3 and cexp are.
bool is_complex(std::string_view routine) { return routine.starts_with('c') || routine.ends_with("c3"); }

}  // namespace

std::uint32_t real_bytes(std::string_view type) { return is_among(type, {"f32", "f64"}) ? bytes_of_type(type) : 0; }

bool is_math_routine(const Module& module, const Item& item) {
  return module.object_of(item).is_runtime() || starts_with_any(item.name, {"__internal_", "__nv_"});
}

// A call's arguments are stored just before it, and its result is loaded just after.
std::vector<RealStep> real_steps_of(const Probed& function) {
  std::vector<RealStep> steps;
  RealStep call;
  RealStep complex_result;  // of a routine that leaves it on the stack
  int parts_left = 0;
  for (const Statement& statement : function.body.statements) {
    RealStep& step = steps.emplace_back(step_of(statement));
    const bool is_parameter = space_of(statement) == Space::param;
    if (statement.kind == Statement::Kind::block_start || statement.kind == Statement::Kind::label) call = {};
    if (statement.kind == Statement::Kind::label) parts_left = 0;
    if (const Term* callee = callee_of(statement); callee != nullptr && callee->kind == Term::Kind::item) {
      if (is_math_routine(function.module, function.module.items[callee->index])) call.routine = callee;
      complex_result = call;
      parts_left =
          call.routine != nullptr && statement.operands.front().front().text != "(" && is_complex(callee->text) ? 2 : 0;
    } else if (is_parameter && verb_of(statement) == "st") {
      std::ranges::move(elements_of(statement, 1), std::back_inserter(call.inputs));
    } else if (is_parameter && step.result_bytes != 0 && call.routine != nullptr && !call.inputs.empty()) {
      step = {RealStep::Kind::arithmetic, 0, step.result_bytes, call.inputs, call.routine};
    } else if (parts_left > 0 && verb_of(statement) == "ld" && step.result_bytes != 0) {
      parts_left--;
      step = {RealStep::Kind::arithmetic, 0, step.result_bytes, complex_result.inputs, complex_result.routine};
    } else if (!is_parameter && statement.kind == Statement::Kind::instruction) {
      call = {};
    }
  }
  return steps;
}

bool has_marker(const Statement& statement) {
  return std::ranges::any_of(statement.operands, [](const Operand& operand) {
    const std::string text = operand.back().text.starts_with('%') ? "" : lower_case(operand.back().text);
    return starts_with_any(text, {"0f7fc", "0fffc", "0f7fff", "0d7ff8", "0dfff8"}) ||
           is_among(text, {"2143289344", "9221120237041090560", "2251799813685248"});
  });
}

Constants::Constants(const Body& body) : literals_(body.registers.size()) {
  std::vector<bool> is_written(body.registers.size());
  for (const Statement& statement : body.statements) {
    const bool sets_literal = verb_of(statement) == "mov" && statement.operands.size() == 2 &&
                              statement.operands[0].size() == 1 && registers_read(statement).empty();
    for (const int reg : registers_written(statement)) {
      literals_[reg] = sets_literal && !is_written[reg] ? &statement.operands[1] : nullptr;
      is_written[reg] = true;
    }
  }
}

const Operand* Constants::literal_of(const Operand& operand) const {
  const int reg = register_of(operand);
  return reg != none ? literals_[reg] : &operand;
}

Special Constants::special(const Operand& operand, std::uint32_t bytes) const {
  const Operand* literal = literal_of(operand);
  if (literal == nullptr) return Special::no;
  const std::string text = lower_case(literal->back().text);
  const bool is_spelled = starts_with_any(text, {"0f", "0d"});
  if (is_spelled) bytes = text[1] == 'f' ? 4 : 8;
  std::uint64_t bits = (is_spelled ? parse_number<std::uint64_t>(text.substr(2), 16) : integer_of(text)).value_or(0);
  if (!is_spelled && literal->front().text == "-") bits = 0 - bits;
  const double value =
      bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
  if ((bytes != 4 && bytes != 8) || std::isfinite(value)) return Special::no;
  return std::isnan(value) ? Special::nan : (value > 0 ? Special::infinity : Special::negative_infinity);
}

}  // namespace cusleuth::ptx
