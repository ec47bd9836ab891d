#include "core/state/twins/sections.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <span>

#include "core/base/host_memory.hpp"
#include "core/state/host/extents.hpp"
#include "core/state/present_table.hpp"

namespace cusleuth::twins {
namespace {

// By the sections' host addresses.
struct Biases {
  static constexpr std::size_t least_limit = 1024;

  Lock lock;
  std::map<std::uintptr_t, std::uint64_t> all;
  std::size_t limit = least_limit;  // at which those that are no longer mapped are dropped
};

Biases& biases() {
  static Biases& known = *new Biases;
  return known;
}

// gfortran's next clause has the pointer, or a descriptor that starts with it. C's pointer is not passed.
std::uintptr_t whole_start_of(const Access& section, const Access* next) {
  if (next != nullptr && next->host_is_pointer) {
    std::uintptr_t pointer = 0;
    return read_host_scalar(next->address, &pointer, sizeof pointer) ? pointer : 0;
  }
  const auto array = section.is_member ? std::nullopt : host_array_around(section.address);
  return array ? array->start : 0;
}

void drop_unmapped() {
  Biases& known = biases();
  const std::lock_guard guard(known.lock);
  if (known.all.size() < known.limit) return;
  std::erase_if(known.all, [](const auto& each) { return !present_table.find(each.first); });
  known.limit = std::max(2 * known.all.size(), Biases::least_limit);
}

}  // namespace

void note_sections(const Operation& operation) {
  const std::span<const Access> clauses(operation.accesses.begin(), operation.accesses.end());
  drop_unmapped();
  for (std::size_t i = 0; i < clauses.size(); i++) {
    const Access& clause = clauses[i];
    if (clause.use != Use::maps || clause.bytes == 0 || present_table.find(clause.address)) continue;
    const std::uintptr_t whole = whole_start_of(clause, i + 1 < clauses.size() ? &clauses[i + 1] : nullptr);
    const std::lock_guard guard(biases().lock);
    if (whole != 0 && whole < clause.address) {
      biases().all[clause.address] = clause.address - whole;
    } else {
      biases().all.erase(clause.address);
    }
  }
}

std::uint64_t bias_of(const Region& mapping) {
  if (mapping.kind != Kind::mapping) return 0;
  const std::lock_guard guard(biases().lock);
  const auto found = biases().all.find(mapping.twin);
  return found != biases().all.end() ? found->second : 0;
}

}  // namespace cusleuth::twins
