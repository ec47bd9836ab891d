#include "core/ledger/facts.hpp"

#include <mutex>

#include "core/ledger/ledger.hpp"

namespace cusleuth {

constinit Facts facts;

void Facts::Cell::store(const Fact& fact) {
  value.store(fact.value, std::memory_order_release);
  set_by.store(fact.set_by, std::memory_order_release);
  stack.store(fact.stack, std::memory_order_release);
}

Fact Facts::fact(std::uintptr_t handle, int field) const {
  const Fields* fields = fields_of(handle);
  return fields == nullptr ? Fact{} : (*fields)[field].load();
}

// An address keeps its fields for good: allocators hand out the same few again and again.
void Facts::set(std::uintptr_t handle, int field, const Fact& fact) {
  Fields* fields = fields_of(handle);
  if (fields == nullptr) {
    const std::lock_guard guard(ledger.writers());
    fields = fields_of(handle);
    if (fields == nullptr) fields = fields_.take();
    if (fields == nullptr) return;
    index_.put({.start = handle, .bytes = 1, .owner = reinterpret_cast<std::uintptr_t>(fields)});
  }
  (*fields)[field].store(fact);
}

void Facts::clear(std::uintptr_t handle) {
  if (Fields* fields = fields_of(handle)) {
    for (Cell& cell : *fields) cell.store({});
  }
}

Fact Facts::answer(Value question) const {
  const Answer& answer = answers_[slot_of(question)];
  if (answer.question.load() != question) return {};
  const Fact fact = answer.cell.load();
  return answer.question.load() == question ? fact : Fact{};
}

void Facts::remember(Value question, const Fact& answer) {
  const std::lock_guard guard(ledger.writers());
  Answer& slot = answers_[slot_of(question)];
  slot.question.store(0);
  slot.cell.store(answer);
  slot.question.store(question);
}

}  // namespace cusleuth
