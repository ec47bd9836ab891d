#include "core/rewriter/reach.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/prefixes.hpp"

namespace cusleuth::ptx {

const std::vector<int>& Reach::mentions_of(int item) {
  const auto [entry, is_new] = mentions_.try_emplace(item);
  std::vector<int>& mentions = entry->second;
  if (!is_new) return mentions;
  const Item& owner = module_.items[item];
  for (Lexer lexer(owner.kind == Item::Kind::variable ? owner.variable.initialiser : owner.body); !lexer.at_end();) {
    const std::string_view token = lexer.next();
    const int found = is_name(token) && token[0] != '%' ? module_.find(owner.object, token) : none;
    if (found != none) mentions.push_back(found);
  }
  std::ranges::sort(mentions);
  mentions.erase(std::unique(mentions.begin(), mentions.end()), mentions.end());
  return mentions;
}

std::vector<int> Reach::of(int kernel) {
  std::vector<int> reached{kernel};
  std::unordered_set<int> seen{kernel};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (next > 0 && module_.items[reached[next]].kind != Item::Kind::function) continue;
    for (const int item : mentions_of(reached[next])) {
      if (seen.insert(item).second) reached.push_back(item);
    }
  }
  std::ranges::sort(reached);
  return reached;
}

// Takes away the routines that nothing calls, until only circles are left.
bool Reach::has_recursion(const std::vector<int>& reached) {
  std::unordered_map<int, int> callers;
  for (const int index : reached) {
    const Item& item = module_.items[index];
    if (item.kind == Item::Kind::function && !module_.object_of(item).is_runtime()) callers[index] = 0;
  }
  for (const auto& [routine, count] : callers) {
    for (const int callee : mentions_of(routine)) {
      if (const auto found = callers.find(callee); found != callers.end()) ++found->second;
    }
  }
  std::vector<int> uncalled;
  for (const auto& [routine, count] : callers) {
    if (count == 0) uncalled.push_back(routine);
  }
  for (std::size_t next = 0; next < uncalled.size(); ++next) {
    for (const int callee : mentions_of(uncalled[next])) {
      if (const auto found = callers.find(callee); found != callers.end() && --found->second == 0)
        uncalled.push_back(callee);
    }
  }
  return uncalled.size() < callers.size();
}

bool is_lasting(const Item& item) {
  return item.kind == Item::Kind::variable &&
         (item.variable.space == Space::global || item.variable.space == Space::constant);
}

bool may_be_shared_with_twin(const Item& item) { return is_lasting(item) && !item.is_ambiguous; }

bool may_be_copied(const Module& module, const Item& item) {
  if (!is_lasting(item) || !item.is_defined) return false;
  // The host cannot write a variable that it cannot name, and no kernel writes the compiler's strings and tables.
  if (item.variable.space == Space::constant || module.object_of(item).is_runtime()) return true;
  return !item.variable.initialiser.empty() && starts_with_any(item.name, {"$", "__"}) &&
         !item.name.starts_with("__nv_static_") && !has_part(item.name, "_MOD_");
}

std::string copy_of(const Module& module, const Item& item) {
  std::string values;
  for (Lexer lexer(item.variable.initialiser); !lexer.at_end();) {
    const std::string_view token = lexer.next();
    const int named = is_name(token) ? module.find(item.object, token) : none;
    values += named != none ? std::string_view(module.items[named].unique_name) : token;
  }
  Declaration copy = item.variable;
  copy.initialiser = values;
  return copy.text(Space::global, item.unique_name) + ";\n";
}

}  // namespace cusleuth::ptx
