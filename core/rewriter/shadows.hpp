#pragma once

#include <set>
#include <string>

#include "core/rewriter/code.hpp"
#include "core/rewriter/function.hpp"

namespace cusleuth::ptx {

// Registers with a root and its bounds. In a shadow, an end of 0 means that they are still to be searched for.
struct BoundsRegisters {
  std::string root;
  std::string start;
  std::string end;
  std::string holds_all{};  // a predicate, which stands for the bounds of a holder with a fixed extent
};

// Writes the code that gives each holder its bounds. It has no branch: a root that starts no array is left for a check
// to search for.
class Shadows {
 public:
  Shadows(const Surroundings& surroundings, const Function& function)
      : surroundings_(surroundings), function_(function) {}

  void write_start(Code& code) const;

  // These two go before and after the flow's statement.
  void write_before(Code& code, const Flow& flow);
  void write_after(Code& code, const Flow& flow);

  // Shadows are filled as late as can be, to spare registers. This must come before any branch or label.
  void fill_all(Code& code);

  // For a holder in global memory.
  BoundsRegisters load(Code& code, const Holder& holder);

  // After a change to the bounds that load() gave.
  void keep(Code& code, const Holder& holder) const;

  // Loads a word of TwinArguments or RoutineArguments, where the two agree.
  void load_argument(Code& code, std::string_view target, std::size_t offset) const;

 private:
  [[nodiscard]] std::optional<Holder> needed_shadow(int reg) const;
  BoundsRegisters bounds_from(Code& code, const std::optional<Holder>& holder, std::string_view value);
  void write_copy(Code& code, const Flow& flow, const Holder& target);
  void write_lookup_if_changed(Code& code, const Holder& holder) const;
  void write_broadcast(Code& code, const Flow& flow, const Holder& holder);
  [[nodiscard]] std::string beside_broadcast(const Operand& place) const;

  const Surroundings& surroundings_;
  const Function& function_;
  std::set<Holder> unfilled_;
};

}  // namespace cusleuth::ptx
