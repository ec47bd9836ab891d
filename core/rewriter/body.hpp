#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/rewriter/module.hpp"
#include "core/rewriter/rewriter.hpp"

// A parsed function. Its blocks are flattened, and what they declared is renamed, so that code can go anywhere.
namespace cusleuth::ptx {

// One token of an operand.
struct Term {
  enum class Kind : std::uint8_t { other, reg, local, item };

  std::string text;
  Kind kind = Kind::other;
  int index = none;  // among the body's registers or locals, or the module's items
};

using Operand = std::vector<Term>;

struct Statement {
  enum class Kind : std::uint8_t { instruction, label, directive, block_start };

  Kind kind = Kind::instruction;
  std::string name;  // an instruction's with its suffixes, a label's, or a directive
  std::vector<Operand> operands{};
  int guard = none;
  bool is_guard_negated = false;
  int location = none;
  int variable = none;  // the item whose address it loads, if it is one of ours
  int stop = none;      // among the body's
};

struct Register {
  std::string name;
  std::uint32_t bits = 0;  // of an integer; 1 for a predicate; otherwise 0
  bool is_parameter = false;
};

// A parameter, or a variable that is declared in the body.
struct Local {
  Declaration declaration;
  std::string name;
  int parameter = none;  // its place among the function's own
};

struct Location {
  std::uint64_t file = 0;
  int line = 0;
  std::string_view function;  // a label in .debug_str, if it is inlined
  int inlined_at = none;      // always an earlier one
};

struct Body {
  static constexpr std::size_t most_statements = 1 << 20;
  static constexpr std::size_t most_depth = 64;

  const Item* item = nullptr;
  std::vector<Declaration> parameters;
  std::string declarations;  // but for those of shared variables, which a twin has outside its functions
  std::vector<Register> registers;
  std::vector<Local> locals;
  std::vector<Location> locations;
  std::vector<Statement> statements;
  std::vector<Stop> stops;  // once they are marked

  [[nodiscard]] bool is_kernel() const { return item->kind == Item::Kind::kernel; }

  // Declares one more: a predicate for 1 bit, and else an integer.
  Term new_register(std::uint32_t bits);
};

std::optional<SyntaxError> read_body(const Module& module, const Item& item, Body& body);

// Innermost first, and never empty.
std::vector<SourceLine> frames_of(const Module& module, const Body& body, const Statement& statement);

std::string register_declaration(std::string_view name, std::uint32_t bits);
std::string text_of(const Operand& operand);
std::string guard_of(const Body& body, const Statement& statement);  // as in "@!%p1 ", or empty
std::string text_of(const Body& body, const Statement& statement);

}  // namespace cusleuth::ptx
