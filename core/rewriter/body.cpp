#include "core/rewriter/body.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <unordered_map>
#include <utility>

#include "core/base/text.hpp"

namespace cusleuth::ptx {
namespace {

std::uint32_t register_bits(const Declaration& declaration) {
  if (declaration.is_vector) return 0;
  if (declaration.type == "pred") return 1;
  if (!is_among(declaration.type, {"b16", "s16", "u16", "b32", "s32", "u32", "b64", "s64", "u64"})) return 0;
  return bytes_of_type(declaration.type) * 8;
}

class BodyReader {
 public:
  BodyReader(const Module& module, const Item& item, Body& body)
      : module_(module), item_(item), body_(body), lexer_(item.body), scopes_(1) {}

  std::optional<SyntaxError> read() {
    body_.item = &item_;
    std::vector<Declaration> results;
    if (auto error = read_parameters(item_.results, results)) return error;
    if (auto error = read_parameters(item_.parameters, body_.parameters)) return error;
    for (const Declaration& result : results) declare(result, none, false);
    int place = 0;
    for (const Declaration& parameter : body_.parameters) declare(parameter, place++, false);
    while (!lexer_.at_end()) {
      if (auto error = read_statement()) return error;
      if (body_.statements.size() > Body::most_statements) {
        return SyntaxError{lexer_.peek(), "a function has over 1,048,576 statements"};
      }
    }
    resolve_other_names();
    return std::nullopt;
  }

 private:
  // A declared name. Those of a range such as %r<12> are made when they are first used.
  struct Declared {
    Declaration declaration;
    int parameter = none;
  };

  struct Scope {
    int parent = none;
    std::size_t depth = 0;
    std::unordered_map<std::string_view, Declared> ranges;
    std::unordered_map<std::string_view, Term> names;
  };

  [[nodiscard]] static std::string name_in(int scope, std::string_view name) {
    return scope == 0 ? std::string(name) : fmt::format("{}$in{}_", name, scope);
  }

  Term make(const Declared& declared, std::string name) {
    if (declared.declaration.space == Space::reg) {
      body_.registers.push_back({name, register_bits(declared.declaration), declared.parameter != none});
      return {std::move(name), Term::Kind::reg, static_cast<int>(body_.registers.size() - 1)};
    }
    body_.locals.push_back({declared.declaration, name, declared.parameter});
    return {std::move(name), Term::Kind::local, static_cast<int>(body_.locals.size() - 1)};
  }

  void declare(const Declaration& declaration, int parameter, bool is_in_body) {
    std::string name = name_in(scope_, declaration.name);
    if (declaration.space == Space::shared) name += fmt::format("$of{}", &item_ - module_.items.data());
    if (declaration.count > 0) {
      scopes_[scope_].ranges[declaration.name] = {declaration, parameter};
    } else {
      scopes_[scope_].names[declaration.name] = make({declaration, parameter}, name);
    }
    if (!is_in_body) return;
    if (declaration.space == Space::param) {
      add({.kind = Statement::Kind::directive, .name = declaration.text(Space::param, name)});
    } else if (declaration.space != Space::shared) {
      body_.declarations += declaration.text(declaration.space, name) + ";\n";
    }
  }

  const Term* find(int innermost, std::string_view name) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    for (int at = innermost; at != none; at = scopes_[at].parent) {
      Scope& scope = scopes_[at];
      if (const auto found = scope.names.find(name); found != scope.names.end()) return &found->second;
      const auto range = scope.ranges.find(name.substr(0, digits));
      const auto number = parse_number<std::uint64_t>(name.substr(digits));
      if (range == scope.ranges.end() || !number || *number >= range->second.declaration.count) continue;
      return &(scope.names[name] = make(range->second, name_in(at, range->first) + std::string(name.substr(digits))));
    }
    return nullptr;
  }

  // Labels may be used before they are declared, so what is not known yet waits for the end.
  Term term_of(std::string_view token) {
    if (is_name(token)) {
      const std::string_view name = token.substr(0, token.find('.'));
      if (const Term* found = find(scope_, name)) {
        return {found->text + std::string(token.substr(name.size())), found->kind, found->index};
      }
      return {std::string(token), Term::Kind::other, scope_};
    }
    return {std::string(token)};
  }

  void resolve_other_names() {
    for (Statement& statement : body_.statements) {
      for (Operand& operand : statement.operands) {
        for (Term& term : operand) {
          if (term.kind == Term::Kind::other && term.index != none) resolve(term);
        }
      }
    }
  }

  void resolve(Term& term) {
    for (int at = std::exchange(term.index, none); at != none; at = scopes_[at].parent) {
      if (const auto found = scopes_[at].names.find(term.text); found != scopes_[at].names.end()) {
        if (found->second.kind != Term::Kind::other) continue;
        term = found->second;
        return;
      }
    }
    if (const int item = module_.find(item_.object, term.text); item != none) {
      term = {module_.items[item].unique_name, Term::Kind::item, item};
    }
  }

  void add(Statement statement) {
    statement.location = location_;
    body_.statements.push_back(std::move(statement));
  }

  std::optional<SyntaxError> read_statement() {
    const std::string_view first = lexer_.peek();
    if (lexer_.accept(";")) return std::nullopt;
    if (lexer_.accept("{")) {
      const std::size_t depth = scopes_[scope_].depth + 1;
      if (depth > Body::most_depth) return SyntaxError{first, "blocks are nested more than 64 deep"};
      scopes_.push_back({scope_, depth, {}, {}});
      scope_ = static_cast<int>(scopes_.size() - 1);
      add({.kind = Statement::Kind::block_start, .name = {}});
      return std::nullopt;
    }
    if (lexer_.accept("}")) {
      if (scope_ == 0) return SyntaxError{first, "a block ends that has not begun"};
      scope_ = scopes_[scope_].parent;
      return std::nullopt;
    }
    if (lexer_.accept(".loc")) return read_location(first);
    if (is_among(first, {".pragma", ".callprototype", ".calltargets", ".branchtargets"})) {
      return read_operands({.kind = Statement::Kind::directive, .name = std::string(lexer_.next())});
    }
    if (!first.starts_with('.')) return read_instruction();

    std::vector<Declaration> declarations;
    if (auto error = read_declarations(lexer_, declarations)) return error;
    for (const Declaration& declaration : declarations) declare(declaration, none, true);
    return std::nullopt;
  }

  using Position = std::array<std::uint64_t, 3>;

  bool read_position(Position& position) {
    return std::ranges::all_of(position, [&](std::uint64_t& part) {
      const auto number = integer_of(lexer_.next());
      part = number.value_or(0);
      return number && part <= INT_MAX;
    });
  }

  int add_location(const Position& position, std::string_view function, int inlined_at) {
    body_.locations.push_back({position[0], static_cast<int>(position[1]), function, inlined_at});
    return positions_[position] = static_cast<int>(body_.locations.size() - 1);
  }

  std::optional<SyntaxError> read_location(std::string_view first) {
    Position position{};
    if (!read_position(position)) return SyntaxError{first, "a location is not three numbers"};
    std::string_view function;
    int inlined_at = none;
    while (lexer_.accept(",")) {
      Position call{};
      if (lexer_.accept("function_name")) {
        function = lexer_.next();
        if (lexer_.accept("+")) lexer_.next();
      } else if (lexer_.accept("inlined_at") && read_position(call)) {
        const auto found = positions_.find(call);
        inlined_at = found != positions_.end() ? found->second : add_location(call, {}, none);
      } else {
        return SyntaxError{first, "a location has an unknown part"};
      }
    }
    const int location = add_location(position, function, inlined_at);
    // Line 0 is for code that the compiler has moved. The line before is a better guess than none.
    if (position[1] != 0) location_ = location;
    return std::nullopt;
  }

  std::optional<SyntaxError> read_instruction() {
    Statement statement;
    if (lexer_.accept("@")) {
      statement.is_guard_negated = lexer_.accept("!");
      const std::string_view name = lexer_.next();
      const Term guard = term_of(name);
      if (guard.kind != Term::Kind::reg) return SyntaxError{name, "a guard is no register"};
      statement.guard = guard.index;
    }
    const std::string_view name = lexer_.next();
    if (!is_name(name)) return SyntaxError{name, "an instruction was expected"};
    if (lexer_.accept(":")) {
      const Term& label = scopes_[scope_].names[name] = {name_in(scope_, name)};
      add({.kind = Statement::Kind::label, .name = label.text});
      return std::nullopt;
    }
    statement.name = name;
    while (lexer_.peek().starts_with('.')) statement.name += lexer_.next();
    return read_operands(std::move(statement));
  }

  std::optional<SyntaxError> read_operands(Statement statement) {
    constexpr std::size_t most_terms = 1 << 16;
    const std::string_view first = lexer_.peek();
    const bool has_names = statement.name != ".callprototype";
    Operand operand;
    int depth = 0;
    for (std::size_t terms = 0; !lexer_.accept(";"); ++terms) {
      if (lexer_.at_end() || depth < 0 || terms > most_terms) return SyntaxError{first, "a statement has no end"};
      const std::string_view token = lexer_.next();
      if (token == "," && depth == 0) {
        if (operand.empty()) return SyntaxError{token, "an operand is missing"};
        statement.operands.push_back(std::exchange(operand, {}));
        continue;
      }
      if (is_among(token, {"(", "[", "{"})) ++depth;
      if (is_among(token, {")", "]", "}"})) --depth;
      operand.push_back(has_names ? term_of(token) : Term{std::string(token)});
    }
    if (depth != 0) return SyntaxError{first, "a bracket has no partner"};
    if (!operand.empty()) statement.operands.push_back(std::move(operand));
    add(std::move(statement));
    return std::nullopt;
  }

  const Module& module_;
  const Item& item_;
  Body& body_;
  Lexer lexer_;
  std::vector<Scope> scopes_;
  int scope_ = 0;
  std::map<Position, int> positions_;
  int location_ = none;
};

}  // namespace

Term Body::new_register(std::uint32_t bits) {
  const int index = static_cast<int>(registers.size());
  const std::string name = fmt::format("%cs_r{}", index);
  registers.push_back({name, bits});
  declarations += register_declaration(name, bits);
  return {name, Term::Kind::reg, index};
}

std::optional<SyntaxError> read_body(const Module& module, const Item& item, Body& body) {
  return BodyReader(module, item, body).read();
}

std::vector<SourceLine> frames_of(const Module& module, const Body& body, const Statement& statement) {
  const Object& object = module.object_of(*body.item);
  std::vector<SourceLine> frames;
  // What comes before any line belongs to the first.
  int at = statement.location == none && !body.locations.empty() ? 0 : statement.location;
  for (; at != none && frames.size() < Body::most_depth; at = body.locations[at].inlined_at) {
    const Location& location = body.locations[at];
    const auto file = object.files.find(location.file);
    const auto function = object.strings.find(location.function);
    frames.push_back({function != object.strings.end() ? function->second : std::string(),
                      file != object.files.end() ? file->second : std::string(), location.line});
  }
  if (frames.empty()) frames.emplace_back();
  frames.back().function = body.item->name;
  return frames;
}

std::string register_declaration(std::string_view name, std::uint32_t bits) {
  return bits == 1 ? fmt::format(".reg .pred {};\n", name) : fmt::format(".reg .b{} {};\n", bits, name);
}

std::string text_of(const Operand& operand) {
  std::string text;
  bool follows_word = false;
  for (const Term& term : operand) {
    if (follows_word && is_word(term.text)) text += ' ';
    text += term.text;
    follows_word = is_word(term.text);
  }
  return text;
}

std::string guard_of(const Body& body, const Statement& statement) {
  if (statement.guard == none) return {};
  return fmt::format("@{}{} ", statement.is_guard_negated ? "!" : "", body.registers[statement.guard].name);
}

std::string text_of(const Body& body, const Statement& statement) {
  if (statement.kind == Statement::Kind::block_start) return {};
  if (statement.kind == Statement::Kind::label) return statement.name + ":\n";
  std::string text = guard_of(body, statement) + statement.name;
  const char* separator = " ";
  for (const Operand& operand : statement.operands) text += std::exchange(separator, ", ") + text_of(operand);
  return text + ";\n";
}

}  // namespace cusleuth::ptx
