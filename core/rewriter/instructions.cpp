#include "core/rewriter/instructions.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

template <typename Test>
bool any_suffix(const Statement& statement, Test test) {
  std::string_view rest = statement.name;
  for (std::size_t dot = rest.find('.'); dot != std::string_view::npos; dot = rest.find('.')) {
    rest.remove_prefix(dot + 1);
    if (test(rest.substr(0, rest.find('.')))) return true;
  }
  return false;
}

bool is_bracketed(const Operand& operand) { return operand.front().text == "["; }

bool writes_first_operand(const Statement& statement) {
  const std::string_view verb = verb_of(statement);
  if (verb.empty() || statement.operands.empty() || is_bracketed(statement.operands[0])) return false;
  if (is_among(verb, {"bar", "barrier"})) return has_suffix(statement, "red");
  if (verb == "call") return statement.operands[0].front().text == "(";
  return !is_among(verb, {"brx", "nanosleep", "stackrestore"});
}

void add_registers(const Operand& operand, std::vector<int>& registers) {
  for (const Term& term : operand) {
    if (term.kind == Term::Kind::reg) registers.push_back(term.index);
  }
}

// The bytes of a cp.async that copies all of them, or 0.
std::uint32_t bytes_copied(const Statement& statement) {
  if (!statement.name.starts_with("cp.async.ca.") && !statement.name.starts_with("cp.async.cg.")) return 0;
  const std::int64_t bytes = constant_at(statement, 2).value_or(0);
  const std::size_t plain_operands = has_suffix(statement, "L2::cache_hint") ? 4 : 3;
  if (statement.operands.size() != plain_operands && constant_at(statement, 3) != bytes) return 0;
  return bytes > 0 && bytes <= 16 ? static_cast<std::uint32_t>(bytes) : 0;
}

}  // namespace

std::string_view verb_of(const Statement& statement) {
  if (statement.kind != Statement::Kind::instruction) return {};
  return {statement.name.begin(), std::ranges::find(statement.name, '.')};
}

bool has_suffix(const Statement& statement, std::string_view suffix) {
  return any_suffix(statement, [&](std::string_view word) { return word == suffix; });
}

std::string_view type_of(const Statement& statement) {
  return std::string_view(statement.name).substr(statement.name.rfind('.') + 1);
}

Space space_of(const Statement& statement) {
  std::optional<Space> space;
  any_suffix(statement, [&](std::string_view word) { return (space = space_named(word)).has_value(); });
  return space.value_or(Space::generic);
}

int register_at(const Statement& statement, std::size_t place) {
  if (place >= statement.operands.size()) return none;
  const Operand& operand = statement.operands[place];
  return operand.size() == 1 && operand[0].kind == Term::Kind::reg ? operand[0].index : none;
}

std::optional<std::int64_t> constant_at(const Statement& statement, std::size_t place) {
  if (place >= statement.operands.size()) return std::nullopt;
  const Operand& operand = statement.operands[place];
  const bool is_negative = operand.front().text == "-";
  const auto value = integer_of(operand.back().text);
  if (!value || operand.size() != (is_negative ? 2U : 1U)) return std::nullopt;
  return static_cast<std::int64_t>(is_negative ? 0 - *value : *value);
}

std::optional<Address> address_in(const Operand& operand) {
  std::span<const Term> terms = operand;
  if (is_bracketed(operand) && terms.size() > 2) terms = terms.subspan(1, terms.size() - 2);
  if (terms.front().kind == Term::Kind::other) return std::nullopt;
  std::uint64_t sum = 0;
  bool is_negative = false;
  for (const Term& term : terms.subspan(1)) {
    if (const auto value = integer_of(term.text)) {
      sum += std::exchange(is_negative, false) ? 0 - *value : *value;
    } else if (term.text == "-") {
      is_negative = !is_negative;
    } else if (term.text != "+") {
      return std::nullopt;
    }
  }
  const auto offset = static_cast<std::int64_t>(sum);
  if (offset < -4 * most_offset || offset > 4 * most_offset) return std::nullopt;
  return Address{&terms.front(), offset};
}

std::vector<int> registers_written(const Statement& statement) {
  std::vector<int> written;
  if (writes_first_operand(statement)) add_registers(statement.operands[0], written);
  return written;
}

std::vector<int> registers_read(const Statement& statement) {
  std::vector<int> read;
  if (statement.guard != none) read.push_back(statement.guard);
  for (std::size_t place = writes_first_operand(statement) ? 1 : 0; place < statement.operands.size(); ++place) {
    add_registers(statement.operands[place], read);
  }
  return read;
}

bool may_be_fused(const Statement& statement) {
  if (!is_among(verb_of(statement), {"mul", "add", "sub"})) return false;
  return is_among(type_of(statement), {"f16", "f16x2", "bf16", "bf16x2", "f32", "f32x2", "f64"}) &&
         !any_suffix(statement, [](std::string_view word) {
           return is_among(word, {"rn", "rz", "rm", "rp"});
         });
}

bool ends_segment(const Statement& statement) {
  return statement.kind == Statement::Kind::label ||
         is_among(verb_of(statement), {"bra", "brx", "call", "ret", "exit", "trap", "brkpt", trap_follows});
}

bool prepares_call(const Statement& statement) {
  return statement.kind == Statement::Kind::directive ||
         (verb_of(statement) == "st" && space_of(statement) == Space::param);
}

const Term* callee_of(const Statement& statement) {
  if (verb_of(statement) != "call") return nullptr;
  const auto found =
      std::ranges::find_if(statement.operands, [](const Operand& operand) { return operand.front().text != "("; });
  return found == statement.operands.end() ? nullptr : &found->front();
}

std::vector<MemoryAccess> accesses_of(const Statement& statement) {
  using Act = Site::Act;
  const std::string_view verb = verb_of(statement);
  if (statement.operands.empty() || statement.variable != none) return {};
  if (verb == "cp") {
    const std::uint32_t bytes = bytes_copied(statement);
    if (bytes == 0) return {};
    return {{1, Space::global, Act::reads, bytes, bytes}, {0, Space::shared, Act::writes, bytes, bytes}};
  }
  if (!is_among(verb, {"ld", "ldu", "st", "atom", "red", edge_read, edge_written})) return {};
  if (has_suffix(statement, "async") || has_suffix(statement, "bulk")) return {};

  MemoryAccess access{.operand = is_among(verb, {"ld", "ldu", "atom"}) ? 1U : 0U, .space = space_of(statement)};
  if (is_among(verb, {"st", edge_written})) access.act = Act::writes;
  if (is_among(verb, {"atom", "red"})) access.act = Act::updates;
  std::uint32_t lanes = 1;
  any_suffix(statement, [&](std::string_view word) {
    lanes = std::max(lanes, lanes_of_vector(word));
    access.element_bytes = std::max(access.element_bytes, bytes_of_type(word));
    return false;
  });
  access.bytes = lanes * access.element_bytes;
  const Space space = access.space;
  if (space == Space::param || space == Space::local || space == Space::cluster) return {};
  if (access.bytes == 0 || access.operand >= statement.operands.size()) return {};
  return {access};
}

bool touches_memory_unchecked(const Statement& statement) {
  const std::string_view verb = verb_of(statement);
  if (is_among(verb, {"multimem", "tensormap", "discard"})) return true;
  if (is_among(verb, {"st", "red"})) return has_suffix(statement, "async") && has_suffix(statement, "global");
  return verb == "cp" && has_suffix(statement, "global") && bytes_copied(statement) == 0;
}

bool is_ordered_access(const Statement& statement) {
  return is_among(verb_of(statement), {"atom", "red"}) || any_suffix(statement, [](std::string_view word) {
           return is_among(word, {"volatile", "relaxed", "acquire", "release", "cv"});
         });
}

bool may_wait_for_others(const Statement& statement) {
  return is_among(verb_of(statement), {"ld", "atom", "red"}) && space_of(statement) != Space::shared &&
         is_ordered_access(statement);
}

}  // namespace cusleuth::ptx
