#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/rewriter/body.hpp"

namespace cusleuth::ptx {

// A copy of an instruction, with a result of its own.
struct Step {
  std::string instruction;
  std::vector<std::string> inputs;
  std::uint32_t bits = 0;
  int pointer = none;  // the input that it adds something to, if that is an address

  [[nodiscard]] std::string text(std::string_view result) const;  // with the result's declaration
};

// Works out at one place what registers will hold further on, by copying the integer arithmetic in between.
//
// The compiler merges a copy with its original, and then keeps the result in a register until that is reached. So the
// steps from a pointer to an address are set apart: a check takes them from a shifted pointer, and nothing is kept.
class Lookahead {
 public:
  // A register at that place, plus a constant.
  struct Value {
    std::string name;
    std::int64_t offset = 0;
  };

  explicit Lookahead(const Body& body) : body_(body) {}

  // Statements are passed in their order, from that place on, each with its operand that is an address, or none.
  void pass(int at, int pointer);

  // Nothing if it depends on a load, or on anything else that cannot be done early.
  [[nodiscard]] std::optional<Value> value_of(int reg) const;

  // Asks for a value's register; or, for an address, only for what its steps need.
  void want(const std::string& name, bool is_address);

  // How many registers the wanted values take.
  [[nodiscard]] std::uint32_t cost() const { return cost_; }

  [[nodiscard]] std::string code() const;
  [[nodiscard]] std::map<std::string, Step> take_address_steps() { return std::move(address_steps_); }

 private:
  std::optional<Value> result_of(int target, int pointer);
  [[nodiscard]] std::optional<Value> sum_with_constant(const Statement& statement, std::uint32_t bits) const;
  std::optional<std::string> name_of(int reg);
  std::string add_step(Step step);

  const Body& body_;
  int at_ = 0;
  std::unordered_map<int, std::optional<Value>> changed_;
  std::vector<std::string> order_;
  std::unordered_map<std::string, Step> steps_;
  std::map<std::string, Step> address_steps_;
  std::unordered_set<std::string> wanted_;
  std::uint32_t cost_ = 0;
};

}  // namespace cusleuth::ptx
