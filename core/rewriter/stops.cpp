#include "core/rewriter/stops.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/rewriter/instructions.hpp"
#include "core/rewriter/reach.hpp"

namespace cusleuth::ptx {
namespace {

std::optional<Stop::Kind> kind_of_stop(std::string_view routine) {
  using enum Stop::Kind;
  if (is_among(routine, {"__assertfail", "__assert_fail"})) return assertion;
  if (routine == "__assert_func") return library_assertion;
  if (is_among(routine, {"abort", "_gfortran_abort"})) return abort;
  if (is_among(routine, {"exit", "_exit"})) return exit;
  if (routine == "__trap") return trap;
  if (routine.starts_with("_gfortran_stop_")) return stop;
  if (routine.starts_with("_gfortran_error_stop_")) return error_stop;
  if (starts_with_any(routine, {"_gfortran_runtime_error", "_gfortran_os_error"})) return runtime_error;
  return std::nullopt;
}

bool has_word(std::string_view body, std::string_view word) {
  for (Lexer lexer(body); !lexer.at_end();) {
    if (const std::string_view token = lexer.next(); token.substr(0, token.find('.')) == word) return true;
  }
  return false;
}

// Nothing for the user's own routine, even if it has such a name. nvcc -G keeps its headers' wrappers as functions.
std::optional<Stop::Kind> kind_of_stop(const Module& module, const Item& routine) {
  const bool is_users =
      routine.is_defined && !module.object_of(routine).is_runtime() && !routine.name.starts_with("__");
  return routine.kind != Item::Kind::function || is_users ? std::nullopt : kind_of_stop(routine.name);
}

class StopFinder {
 public:
  StopFinder(const Module& module, Body& body) : module_(module), body_(body) {}

  void mark() {
    bool is_dead = false;  // GCC puts a trap behind each call that does not return
    for (Statement& statement : body_.statements) {
      const bool follows_last_call = std::exchange(is_dead, false);
      if (statement.kind == Statement::Kind::block_start) arguments_.clear();
      if (verb_of(statement) == "st" && space_of(statement) == Space::param && statement.operands.size() == 2)
        arguments_.push_back(&statement);
      if (verb_of(statement) == "trap" && !follows_last_call) add(statement, Stop::Kind::trap);
      const Term* callee = callee_of(statement);
      if (callee == nullptr || callee->kind != Term::Kind::item) continue;
      const Item& routine = module_.items[callee->index];
      const std::optional<Stop::Kind> kind = kind_of_stop(module_, routine);
      if (kind && (kind != Stop::Kind::exit || may_trap(callee->index))) describe(add(statement, *kind), routine.name);
      is_dead = statement.guard == none && module_.object_of(*body_.item).is_from_gcc &&
                (kind || (is_before_trap(statement) && routine.is_defined && !has_word(routine.body, "ret")));
    }
  }

 private:
  [[nodiscard]] bool is_before_trap(const Statement& call) const {
    return &call != &body_.statements.back() && verb_of(*(&call + 1)) == "trap";
  }

  // In older libraries of GCC's, exit ends only its thread.
  bool may_trap(int routine) {
    if (!exit_traps_) {
      exit_traps_ = std::ranges::any_of(Reach(module_).of(routine),
                                        [&](int index) { return has_word(module_.items[index].body, "trap"); });
    }
    return *exit_traps_;
  }

  Stop& add(Statement& statement, Stop::Kind kind) {
    statement.stop = static_cast<int>(body_.stops.size());
    return body_.stops.emplace_back(Stop{.kind = kind, .frames = frames_of(module_, body_, statement)});
  }

  void describe(Stop& stop, std::string_view routine) {
    if (stop.kind == Stop::Kind::assertion) {
      stop.text = text_in(0);
      place(stop, text_in(1), number_in(2));
    } else if (stop.kind == Stop::Kind::library_assertion) {
      stop.text = text_in(3);
      place(stop, text_in(0), number_in(1));
    } else if (stop.kind == Stop::Kind::runtime_error) {
      stop.text = text_in(routine.ends_with("_at") ? 1 : 0);
      // "At line 20 of file solver.f90"
      const std::string where = text_in(0);
      const std::vector<std::string_view> words = split(where, ' ');
      if (where.starts_with("At line ") && words.size() > 5)
        place(stop, std::string(words[5].data(), where.data() + where.size()), parse_number<int>(words[2]));
    } else if (routine.ends_with("_string")) {
      const std::string text = text_in(0);
      if (!text.empty()) stop.text = "'" + text + "'";
    } else if (const auto code = number_in(0); code && (routine.ends_with("_numeric") || routine.ends_with("exit"))) {
      stop.text = std::to_string(*code);
    }
  }

  // These statements tell their own place, so they need no line table.
  static void place(Stop& stop, std::string file, std::optional<std::int64_t> line) {
    SourceLine& frame = stop.frames.front();
    if ((frame.line > 0 && !frame.file.empty()) || file.empty() || !line) return;
    frame.file = std::move(file);
    frame.line = static_cast<int>(*line);
  }

  // The statement whose second operand is the argument's constant or variable. A register that is written twice may
  // serve two statements that the compiler has merged.
  const Statement* origin_of(std::size_t argument) {
    constexpr int most_moves = 4;
    if (writers_.empty()) find_writers();
    const Statement* statement = argument < arguments_.size() ? arguments_[argument] : nullptr;
    for (int moves = 0; statement != nullptr && moves < most_moves; ++moves) {
      const int source = register_at(*statement, 1);
      if (source == none) return statement;
      if (writers_[source].size() != 1) return nullptr;
      statement = writers_[source].front();
      if (!is_among(verb_of(*statement), {"mov", "cvta"}) || statement->operands.size() != 2) return nullptr;
    }
    return nullptr;
  }

  void find_writers() {
    writers_.resize(body_.registers.size());
    for (const Statement& statement : body_.statements) {
      for (const int written : registers_written(statement)) writers_[written].push_back(&statement);
    }
  }

  std::optional<std::int64_t> number_in(std::size_t argument) {
    const Statement* origin = origin_of(argument);
    return origin != nullptr ? constant_at(*origin, 1) : std::nullopt;
  }

  // Empty unless it is one of the compiler's literals.
  std::string text_in(std::size_t argument) {
    const Statement* origin = origin_of(argument);
    if (origin == nullptr || origin->operands[1].size() != 1 || origin->operands[1][0].kind != Term::Kind::item)
      return "";
    const Item& literal = module_.items[origin->operands[1][0].index];
    if (!starts_with_any(literal.name, {"$", "__"}) || has_part(literal.name, "_MOD_")) return "";
    std::string text;
    for (Lexer lexer(literal.variable.initialiser); !lexer.at_end();) {
      const std::optional<std::uint64_t> letter = integer_of(lexer.next());
      if (!letter) continue;
      if (*letter == 0 || *letter > UINT8_MAX) break;
      if (text.size() == Stop::most_text_bytes) return text + "...";
      text += static_cast<char>(*letter);
    }
    return text;
  }

  const Module& module_;
  Body& body_;
  std::vector<const Statement*> arguments_;             // the stores for the coming call
  std::vector<std::vector<const Statement*>> writers_;  // by register
  std::optional<bool> exit_traps_;
};

// The hardware gives a trap's status for a mistake with clusters, bulk copies and their barriers too.
bool may_fail_as_a_trap_does(const Statement& statement) {
  return is_among(verb_of(statement), {"mbarrier", "mapa", "wgmma", "tcgen05", "setmaxnreg", "brkpt"}) ||
         (statement.kind == Statement::Kind::instruction &&
          (has_suffix(statement, "bulk") || has_part(statement.name, "cluster")));
}

bool calls_through_pointer(const Statement& statement) {
  const Term* callee = callee_of(statement);
  return callee != nullptr && callee->kind != Term::Kind::item;
}

void add_own_stops(const Module& module, const Item& function, Stops& stops) {
  Body body;
  if (read_body(module, function, body)) {
    stops.is_complete = false;
    return;
  }
  mark_stops(module, body);
  for (Stop& stop : body.stops) stops.statements.push_back(std::move(stop));
  if (std::ranges::any_of(body.statements, calls_through_pointer)) stops.is_complete = false;
  if (std::ranges::any_of(body.statements, may_fail_as_a_trap_does)) stops.may_fail_alike = true;
}

}  // namespace

bool ends_kernel(std::string_view routine) { return kind_of_stop(routine).has_value(); }

void mark_stops(const Module& module, Body& body) {
  if (module.object_of(*body.item).is_runtime() || kind_of_stop(module, *body.item)) return;
  StopFinder(module, body).mark();
}

Stops stops_reached(const Module& module, int kernel) {
  Stops stops;
  Reach reach(module);
  std::unordered_set<int> seen{kernel};
  for (std::vector<int> pending{kernel}; !pending.empty();) {
    const int index = pending.back();
    pending.pop_back();
    const Item& item = module.items[index];
    const bool is_runtime = module.object_of(item).is_runtime();
    if (item.kind != Item::Kind::variable) {
      if (!item.is_defined) {
        stops.is_complete &= is_among(item.name, {"vprintf", "malloc", "free"});
      } else if (is_runtime) {
        stops.runtime_may_trap |= has_word(item.body, "trap");
      } else {
        add_own_stops(module, item, stops);
      }
    }
    for (const int next : reach.mentions_of(index)) {
      if ((is_runtime || !kind_of_stop(module, module.items[next])) && seen.insert(next).second)
        pending.push_back(next);
    }
  }
  return stops;
}

}  // namespace cusleuth::ptx
