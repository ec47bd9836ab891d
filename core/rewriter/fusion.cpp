#include "core/rewriter/fusion.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/base/text.hpp"
#include "core/rewriter/code.hpp"
#include "core/rewriter/instructions.hpp"

namespace cusleuth::ptx {
namespace {

// A product, and the sums that use it before its segment ends.
struct Product {
  struct Use {
    int statement = 0;
    std::size_t place = 0;
    bool is_negated = false;
  };

  int statement = 0;
  std::vector<Use> uses{};
  std::vector<int> copies{};  // the statements that move or negate it
  bool has_other_use = false;
};

// A register that holds a product, or its negative.
struct Held {
  std::size_t product = 0;
  bool is_negated = false;
};

// The compiler's own code for these has a branch.
bool has_branch_inside(const Statement& statement) {
  if (!is_among(verb_of(statement), {"div", "rem", "rcp", "sqrt", "rsqrt"})) return false;
  if (has_suffix(statement, "approx") || has_suffix(statement, "full"))
    return verb_of(statement) == "rsqrt" && statement.name.ends_with("approx.f64");
  return type_of(statement).starts_with('f') || bytes_of_type(type_of(statement)) == 8;
}

bool splits(const Statement& statement) { return ends_segment(statement) || has_branch_inside(statement); }

// A quick division ends in a product.
bool is_product(const Statement& statement) {
  if (statement.operands.size() != 3 || has_suffix(statement, "sat")) return false;
  if (verb_of(statement) == "div") return has_suffix(statement, "approx") || has_suffix(statement, "full");
  return verb_of(statement) == "mul" && may_be_fused(statement);
}

class FusionKeeper {
 public:
  FusionKeeper(const Body& body, const std::set<int>& branches)
      : body_(body), branches_(branches), is_exposed_(body.registers.size()) {}

  Fusions keep() {
    find_exposed();
    for (int at = 0; std::cmp_less(at, body_.statements.size()); ++at) {
      read(at);
      if (splits(body_.statements[at])) end_segment();
    }
    end_segment();
    return std::move(result_);
  }

 private:
  // The registers that some segment reads before it writes them.
  void find_exposed() {
    std::vector<int> written_in(body_.registers.size(), none);
    int segment = 0;
    for (const Statement& statement : body_.statements) {
      for (const int reg : registers_read(statement)) {
        if (written_in[reg] != segment) is_exposed_[reg] = true;
      }
      for (const int reg : registers_written(statement)) {
        if (statement.guard == none) written_in[reg] = segment;
      }
      if (splits(statement)) ++segment;
    }
  }

  void read(int at) {
    const Statement& statement = body_.statements[at];
    const std::string_view verb = verb_of(statement);
    const int target = register_at(statement, 0);
    const bool is_plain = statement.guard == none && target != none;
    const bool is_arithmetic = may_be_fused(statement) && statement.operands.size() == 3;
    const auto source = held_.find(register_at(statement, 1));
    if (is_plain && is_among(verb, {"mov", "neg"}) && source != held_.end()) {
      products_[source->second.product].copies.push_back(at);
      held_[target] = {source->second.product, source->second.is_negated != (verb == "neg")};
      return;
    }
    for (const int reg : registers_read(statement)) {
      const auto held = held_.find(reg);
      if (held == held_.end()) continue;
      Product& product = products_[held->second.product];
      const std::size_t place = register_at(statement, 1) == reg ? 1 : 2;
      const Statement& maker = body_.statements[product.statement];
      const bool is_sum = is_arithmetic && verb != "mul" && type_of(statement) == type_of(maker) &&
                          has_suffix(statement, "ftz") == has_suffix(maker, "ftz");
      product.has_other_use |= !is_sum || register_at(statement, 1) == register_at(statement, 2);
      product.uses.push_back({at, place, held->second.is_negated});
    }
    for (const int reg : registers_written(statement)) {
      const auto held = held_.find(reg);
      if (held == held_.end()) continue;
      products_[held->second.product].has_other_use |= statement.guard != none;
      held_.erase(held);
    }
    if (is_plain && is_product(statement)) {
      held_[target] = {products_.size()};
      products_.push_back({at});
    }
  }

  [[nodiscard]] bool has_check_between(int earlier, int later) const {
    const auto branch = branches_.upper_bound(earlier);
    return branch != branches_.end() && *branch <= later;
  }

  // As the compiler does it: a sum takes a product that has no other use, and prefers its first operand. Then a product
  // with several uses is fused if none of them is taken.
  [[nodiscard]] std::vector<const Product*> fused_with_several() const {
    std::set<int> taken;
    std::vector<const Product*> candidates;
    for (const Product& product : products_) {
      if (product.uses.size() == 1) {
        taken.insert(product.uses.front().statement);
      } else {
        candidates.push_back(&product);
      }
    }
    std::ranges::sort(candidates, {}, [](const Product* product) {
      return std::pair(product->uses.front().statement, product->uses.front().place);
    });
    std::vector<const Product*> fused;
    for (const Product* product : candidates) {
      if (std::ranges::any_of(product->uses, [&](const Product::Use& use) { return taken.contains(use.statement); }))
        continue;
      for (const Product::Use& use : product->uses) taken.insert(use.statement);
      fused.push_back(product);
    }
    return fused;
  }

  void end_segment() {
    for (const auto& [reg, held] : held_) products_[held.product].has_other_use |= is_exposed_[reg];
    std::erase_if(products_, [](const Product& product) { return product.has_other_use || product.uses.empty(); });
    const auto is_spread = [&](const Product& product) {
      return has_check_between(product.uses.front().statement, product.uses.back().statement);
    };
    for (const Product& product : products_) {
      if (!is_spread(product) && has_check_between(product.statement, product.uses.front().statement))
        postpone(product);
    }
    for (const Product* product : fused_with_several()) {
      if (is_spread(*product) && verb_of(body_.statements[product->statement]) == "mul") fuse(*product);
    }
    for (const auto& [at, sum] : sums_) result_.statements[at] += text_of(body_, sum);
    sums_.clear();
    products_.clear();
    held_.clear();
  }

  // Puts an instruction before a statement's own text, and gives its result.
  Operand compute(int at, const std::string& instruction, std::vector<Operand> operands) {
    Statement statement{.name = instruction, .operands = std::move(operands)};
    Operand result{{fmt::format("%cs_f{}", register_count_++)}};
    result_.declarations += register_declaration(result.front().text, bytes_of_type(type_of(statement)) * 8);
    statement.operands.insert(statement.operands.begin(), result);
    result_.statements[at] += text_of(body_, statement);
    return result;
  }

  Operand with_sign(int at, const Operand& value, bool is_negated) {
    return is_negated ? compute(at, fmt::format("neg.{}", type_of(body_.statements[at])), {value}) : value;
  }

  // Removes the product, and keeps its factors for later.
  std::vector<Operand> take_factors(const Product& product) {
    const Statement& statement = body_.statements[product.statement];
    result_.statements[product.statement].clear();
    for (const int copy : product.copies) result_.statements[copy].clear();
    std::vector<Operand> factors{statement.operands[1], statement.operands[2]};
    for (Operand& factor : factors) {
      if (factor.front().kind != Term::Kind::reg) continue;
      factor = compute(product.statement, fmt::format("mov.b{}", bytes_of_type(type_of(statement)) * 8), {factor});
    }
    return factors;
  }

  Statement& sum_at(int at) { return sums_.try_emplace(at, body_.statements[at]).first->second; }

  // The compiler then has the same choice as in the original.
  void postpone(const Product& product) {
    const Operand value =
        compute(product.uses.front().statement, body_.statements[product.statement].name, take_factors(product));
    for (const Product::Use& use : product.uses)
      sum_at(use.statement).operands[use.place] = with_sign(use.statement, value, use.is_negated);
  }

  void fuse(const Product& product) {
    const std::vector<Operand> factors = take_factors(product);
    for (const auto& [at, place, is_negated] : product.uses) {
      Statement& sum = sum_at(at);
      const bool is_difference = verb_of(sum) == "sub";
      const Operand factor = with_sign(at, factors[0], is_negated != (is_difference && place == 2));
      const Operand addend = with_sign(at, sum.operands[3 - place], is_difference && place == 1);
      sum.name.replace(0, verb_of(sum).size(), "fma.rn");
      sum.operands = {sum.operands[0], factor, factors[1], addend};
    }
  }

  const Body& body_;
  const std::set<int>& branches_;
  std::vector<bool> is_exposed_;
  std::vector<Product> products_;  // these three are of the segment
  std::unordered_map<int, Held> held_;
  std::map<int, Statement> sums_;  // that have changed
  int register_count_ = 0;
  Fusions result_;
};

}  // namespace

Fusions keep_fusions(const Body& body, const std::set<int>& branches) { return FusionKeeper(body, branches).keep(); }

}  // namespace cusleuth::ptx
