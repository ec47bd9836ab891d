#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/rewriter/body.hpp"

namespace cusleuth::ptx {

// Works out at one place what registers will hold further on, by copying the integer arithmetic in between. The
// compiler merges the copies with their originals.
class Lookahead {
 public:
  // A register at that place, plus a constant.
  struct Value {
    std::string name;
    std::int64_t offset = 0;
  };

  explicit Lookahead(const Body& body) : body_(body) {}

  // Statements are passed in their order, from that place on.
  void pass(int at);

  // Nothing if it depends on a load, or on anything else that cannot be done early.
  [[nodiscard]] std::optional<Value> value_of(int reg) const;

  // The copies that these values' registers need.
  [[nodiscard]] std::string code_for(std::vector<std::string> names) const;

 private:
  struct Copy {
    std::string name;
    std::uint32_t bits = 0;
    std::vector<std::string> inputs;
    std::string text;
  };

  std::optional<Value> result_of(int at, int target);
  std::optional<std::string> name_of(int reg);
  std::string add_copy(int at, std::uint32_t bits, std::string_view instruction, std::vector<std::string> inputs);

  const Body& body_;
  std::unordered_map<int, std::optional<Value>> changed_;
  std::vector<Copy> copies_;
  int at_ = 0;
};

}  // namespace cusleuth::ptx
