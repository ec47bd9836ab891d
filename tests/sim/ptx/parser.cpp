#include "ptx/parser.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdlib>
#include <utility>

namespace sim::ptx {
namespace {

using Kind = Operand::Kind;

bool is_in_word(char letter) { return std::isalnum(letter) || std::string_view("_$%").find(letter) < 3; }

// A directive ends at the next dot, and an opcode does not.
size_t token_length(std::string_view text) {
  if (text[0] == '"') return std::min(text.find('"', 1), text.size() - 1) + 1;
  if (text[0] != '.' && !is_in_word(text[0])) return 1;
  size_t length = 1;
  while (length < text.size()) {
    const bool is_qualifier = text.substr(length).starts_with("::");
    if (!is_qualifier && !is_in_word(text[length]) && (text[length] != '.' || text[0] == '.')) break;
    length += is_qualifier ? 2 : 1;
  }
  return length;
}

class Parser {
 public:
  Parser(std::string_view text, Program& program) : rest_(text), program_(program) { take(); }

  void read_object(Symbols& own, Symbols& visible) {
    while (!next_.empty()) {
      if (accept(".section")) {
        skip_past("}");
      } else if (accept(".pragma")) {
        skip_past(";");
      } else if (accept(".alias")) {
        const std::string_view name = take();
        expect(",");
        own[name] = visible[name] = own[take()];
        expect(";");
      } else {
        read_definition(own, visible);
      }
    }
  }

 private:
  struct Scope {
    unsigned parent = 0;
    std::map<std::string, Operand, std::less<>> names{};
  };

  void skip_to(std::string_view end) { rest_.remove_prefix(std::min(rest_.find(end), rest_.size())); }

  std::string_view scan() {
    while (!rest_.empty()) {
      if (rest_.starts_with("//")) {
        skip_to("\n");
      } else if (rest_.starts_with("/*")) {
        skip_to("*/");
        rest_.remove_prefix(std::min<size_t>(2, rest_.size()));
      } else {
        const std::string_view it = rest_.substr(0, token_length(rest_));
        rest_.remove_prefix(it.size());
        if (it == ".loc" || it == ".file" || it == ".version" || it == ".target" || it == ".address_size") {
          skip_to("\n");
        } else if (!std::isspace(it[0])) {
          return it;
        }
      }
    }
    return {};
  }

  std::string_view take() { return std::exchange(next_, scan()); }

  bool accept(std::string_view token) { return next_ == token && !take().empty(); }

  // After an error no token is left, so every loop ends.
  void fail(std::string_view problem) {
    if (program_.error.empty()) {
      program_.error.append(problem).append(" at: ").append(next_).append(rest_.substr(0, rest_.find('\n')));
    }
    next_ = rest_ = {};
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail(std::string("expected ").append(token));
  }

  bool is_before(std::string_view closer) {
    if (next_.empty()) fail("the text ends early");
    return !next_.empty() && !accept(closer);
  }

  void skip_past(std::string_view token) {
    while (is_before(token)) take();
  }

  Operand read_number() {
    const bool is_negative = accept("-");
    if (next_.empty() || !std::isdigit(next_[0])) fail("expected a number");
    const std::string text(take());
    const int form = text.size() > 2 && text[0] == '0' ? std::tolower(text[1]) : 0;
    if (form != 'f' && form != 'd' && text.find('.') == text.npos) {
      const std::uint64_t value = std::strtoull(text.c_str(), nullptr, 0);
      return {.value = is_negative ? -value : value};
    }
    if (form == 'f') return {.value = std::strtoull(&text[2], nullptr, 16) ^ std::uint64_t{is_negative} << 31};
    const std::uint64_t bits = form == 'd' ? std::strtoull(&text[2], nullptr, 16)
                                           : std::bit_cast<std::uint64_t>(std::strtod(text.c_str(), nullptr));
    return {.kind = Kind::real, .value = bits ^ std::uint64_t{is_negative} << 63};
  }

  Operand read_list(std::string_view closer) {
    Operand list{.kind = Kind::list};
    while (is_before(closer)) {
      list.items.push_back(read_operand());
      if (next_ != closer) expect(",");
    }
    return list;
  }

  Operand read_operand() {
    if (accept("{")) return read_list("}");
    if (accept("(")) return read_list(")");
    Operand it;
    if (accept("[")) {
      Operand address = read_list("]");
      return address.items.size() == 1 ? std::move(address.items[0]) : address;
    }
    const bool is_negated = accept("!");
    if (next_.empty() || next_ == "-" || std::isdigit(next_[0])) {
      it = read_number();
    } else if (!is_in_word(next_[0])) {
      fail("expected an operand");
    } else {
      it = {.kind = Kind::name, .name = take()};
      if (it.name == "generic" && accept("(")) {
        it.name = take();
        expect(")");
      }
    }
    it.is_negated = is_negated;
    while (accept("+") || next_ == "-") it.value += read_number().value;
    if (accept("|")) return {.kind = Kind::list, .items = {it, read_operand()}};
    return it;
  }

  static void narrow(Operand& operand, Type type) {
    if (operand.kind != Kind::real || type.bits != 32) return;
    operand = {.value = std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(operand.value)))};
  }

  static void initialize(Variable& variable, Operand& value, Type type) {
    for (Operand& item : value.items) initialize(variable, item, type);
    if (value.kind == Kind::list) return;
    if (value.kind == Kind::name) variable.pointers.push_back({variable.initial.size(), value});
    narrow(value, type);
    variable.initial.append(reinterpret_cast<const char*>(&value.value), type.bits / 8);
  }

  // All that stands before a declaration's name.
  Variable read_qualifiers(Type& type) {
    Variable it;
    size_t count = 1;
    bool is_pointer = false;  // what follows .ptr describes the target
    while (next_.starts_with('.')) {
      const std::string_view word = take().substr(1);
      if (word == "align") {
        const size_t alignment = read_number().value;
        if (!is_pointer) it.alignment = alignment;
      } else if (word == "attribute") {
        it.is_managed = true;
        skip_past(")");
      } else if (word == "ptr" || is_pointer) {
        is_pointer = true;
      } else if (word == "v2" || word == "v4") {
        count = word[1] - '0';
      } else if (word == "global" || word == "const") {
        it.space = word == "global" ? Space::global : Space::constant;
      } else if (word == "shared" || word == "local" || word == "param") {
        it.space = word == "shared" ? Space::shared : Space::local;
      } else if (word != "reg" && (type = type_named(word)).bits == 0) {
        fail(std::string("cannot declare .").append(word));
      }
    }
    it.bytes = count * type.bits / 8;
    it.alignment = std::max(it.alignment, it.bytes);
    return it;
  }

  Variable read_declarator(Variable it, Type type) {
    it.name = take();
    while (accept("[")) {
      it.bytes *= next_ == "]" ? 0 : read_number().value;
      expect("]");
    }
    if (accept("=")) {
      Operand value = read_operand();
      initialize(it, value, type);
      it.bytes = std::max(it.bytes, it.initial.size());
    }
    return it;
  }

  Operand define(Variable variable) {
    program_.variables.push_back(std::move(variable));
    return {.kind = Kind::variable, .index = static_cast<std::uint32_t>(program_.variables.size() - 1)};
  }

  Operand bind(std::string name, const Operand& meaning) {
    if (!scopes_[scope_].names.emplace(name, meaning).second) fail(name + " is declared twice");
    return meaning;
  }

  Operand define_local(const std::string& name, const Variable& it, Type type) {
    if (it.space == Space::local) {
      const auto offset = static_cast<std::uint32_t>(aligned(function_.frame_bytes, it.alignment));
      function_.frame_bytes = offset + it.bytes;
      return bind(name, {.kind = Kind::frame, .index = offset, .bytes = static_cast<std::uint32_t>(it.bytes)});
    }
    if (it.space != Space::generic) return bind(name, define(it));
    if (it.bytes * 8 <= type.bits) return bind(name, {.kind = Kind::reg, .index = function_.registers++});
    Operand vector{.kind = Kind::list};
    for (size_t i = 0; i < it.bytes * 8 / type.bits; ++i)
      vector.items.push_back(bind(name + '.' + "xyzw" [i], { .kind = Kind::reg, .index = function_.registers++ }));
    return bind(name, vector);
  }

  Operand read_local(const Variable& qualifiers, Type type) {
    const Variable it = read_declarator(qualifiers, type);
    const std::string name(it.name);
    if (!accept("<")) return define_local(name, it, type);
    for (size_t i = 0, count = read_number().value; i < count; ++i) define_local(name + std::to_string(i), it, type);
    expect(">");
    return {};
  }

  std::vector<Operand> read_parameters() {
    std::vector<Operand> parameters;
    if (!accept("(")) return parameters;
    while (is_before(")")) {
      Type type;
      const Variable qualifiers = read_qualifiers(type);
      parameters.push_back(read_local(qualifiers, type));
      if (next_ != ")") expect(",");
    }
    return parameters;
  }

  void read_instruction() {
    Instruction it;
    it.scope = scope_;
    if (accept("@")) it.guard = read_operand();
    it.opcode = take();
    if (accept(":")) {
      bind(std::string(it.opcode), {.value = function_.code.size()});
      if (next_ == ".callprototype" || next_ == ".branchtargets" || next_ == ".calltargets") skip_past(";");
      return;
    }
    decode(it);
    it.operands = read_list(";").items;
    for (Operand& operand : it.operands) narrow(operand, it.source);
    if (it.operation == Word::call && !it.operands.empty()) {
      if (it.operands[0].kind != Kind::list) it.operands.insert(it.operands.begin(), Operand{});
      it.operands.resize(3);
    }
    function_.code.push_back(std::move(it));
  }

  void read_block() {
    while (is_before("}")) {
      if (accept("{")) {
        scopes_.push_back({scope_});
        scope_ = scopes_.size() - 1;
        read_block();
        scope_ = scopes_[scope_].parent;
      } else if (accept(".pragma")) {
        skip_past(";");
      } else if (next_.starts_with('.')) {
        Type type;
        const Variable qualifiers = read_qualifiers(type);
        do read_local(qualifiers, type);
        while (accept(","));
        expect(";");
      } else {
        read_instruction();
      }
    }
  }

  void resolve(Operand& operand, unsigned scope) {
    for (Operand& item : operand.items) resolve(item, scope);
    if (operand.kind != Kind::name) return;
    const auto found = scopes_[scope].names.find(operand.name);
    if (found == scopes_[scope].names.end()) return scope == 0 ? void() : resolve(operand, scopes_[scope].parent);
    operand.kind = found->second.kind;
    operand.index = found->second.index;
    operand.bytes = found->second.bytes;
    operand.items = found->second.items;
    operand.value += found->second.value;
  }

  // False for a declaration.
  bool read_function() {
    function_ = {.name = {}, .is_kernel = take() == ".entry"};
    scopes_ = {Scope{}};
    function_.results = read_parameters();
    function_.name = take();
    function_.parameters = read_parameters();
    while (next_.starts_with('.')) {
      const std::string_view directive = take();
      if (directive == ".pragma") skip_past(";");
      size_t product = 1;
      while (!next_.empty() && std::isdigit(next_[0])) {
        product *= read_number().value;
        accept(",");
      }
      if (directive == ".maxntid" || directive == ".reqntid") function_.most_threads = product;
    }
    if (accept(";")) return false;
    expect("{");
    bind("_", {.kind = Kind::reg, .index = function_.registers++});
    read_block();
    function_.code.emplace_back().operation = Word::ret;
    for (Instruction& instruction : function_.code) {
      resolve(instruction.guard, instruction.scope);
      for (Operand& operand : instruction.operands) resolve(operand, instruction.scope);
    }
    return true;
  }

  void read_definition(Symbols& own, Symbols& visible) {
    const bool is_extern = accept(".extern");
    const bool is_weak = accept(".weak") || accept(".common");
    const bool is_visible = accept(".visible");
    const auto publish = [&](std::string_view name, const Operand& meaning) {
      if (!is_weak && !own.emplace(name, meaning).second) fail(std::string(name) + " is defined twice");
      if (is_weak) visible.emplace(name, meaning);
      if (is_visible) visible[name] = meaning;
    };
    if (next_ == ".entry" || next_ == ".func") {
      if (!read_function()) return;
      publish(function_.name, {.kind = Kind::function, .index = static_cast<std::uint32_t>(program_.functions.size())});
      program_.functions.push_back(std::move(function_));
      return;
    }
    if (!next_.starts_with('.')) return fail("expected a definition");
    Type type;
    const Variable qualifiers = read_qualifiers(type);
    do {
      const Variable it = read_declarator(qualifiers, type);
      if (!is_extern || (it.space == Space::shared && it.bytes == 0)) publish(it.name, define(it));
    } while (accept(","));
    expect(";");
  }

  std::string_view rest_;
  std::string_view next_;
  Program& program_;
  Function function_;
  std::vector<Scope> scopes_;
  unsigned scope_ = 0;
};

}  // namespace

void parse(std::string_view text, Program& program, Symbols& own, Symbols& visible) {
  Parser(text, program).read_object(own, visible);
}

}  // namespace sim::ptx
