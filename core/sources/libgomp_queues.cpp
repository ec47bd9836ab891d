// The order that libgomp's queues make. Another runtime's directives pass no hook, so its order is left unknown.
#include <algorithm>
#include <bit>
#include <span>

#include "core/sources/libgomp.hpp"
#include "core/state/vendor/offload_device.hpp"

namespace cusleuth {
namespace {

constexpr int no_value = -1;  // as a queue it is the default one, and as something to wait for it is every queue
constexpr int synchronous = -2;

struct Clauses {
  int queue = synchronous;
  std::span<const Word> waited;
  const Word* end = nullptr;  // of a compute construct's tags
};

const Word* further_words(const Call& call) { return reinterpret_cast<const Word*>(call.words[rest_slot]); }

// A compute construct's last arguments are tags, each with its own words after it, and then a zero.
Clauses launch_clauses(const Word* next) {
  enum Code : std::uint8_t { dimensions = 1, async, wait };
  constexpr std::uint16_t in_next_word = 0xffff;
  constexpr unsigned all_dimensions = 7;
  Clauses clauses;
  for (;;) {
    const auto tag = static_cast<std::uint32_t>(*next++);
    const auto operand = static_cast<std::uint16_t>(tag);
    switch (tag >> 28) {
      case dimensions:
        next += std::popcount(operand & all_dimensions);
        break;
      case async:
        clauses.queue = operand == in_next_word ? static_cast<int>(*next++) : operand;
        break;
      case wait:
        clauses.waited = {next, operand};
        next += operand;
        break;
      default:
        clauses.end = next;
        return clauses;
    }
  }
}

Value value_or(const Call& call, int parameter, Value otherwise) {
  return parameter == Behaviour::absent ? otherwise : call.values[parameter];
}

Clauses clauses_of(const Call& call) {
  const Behaviour& behaviour = call.function->behaviour;
  if (call.function->effect == Effect::computes) return launch_clauses(further_words(call));
  Clauses clauses{static_cast<int>(value_or(call, behaviour.queue, synchronous)), {}};
  if (const Value count = value_or(call, behaviour.wait_count, 0); count > 0) {
    clauses.waited = {further_words(call), static_cast<std::size_t>(count)};
  }
  return clauses;
}

Word stream_for(Value queue) { return queue == synchronous ? legacy_stream : stream_of_queue(static_cast<int>(queue)); }

Step waiting(int queue, Word awaited) {
  if (queue == synchronous) return {Verb::finishes_stream, awaited};
  return {Verb::awaits_stream, stream_for(queue), awaited};
}

// The queue that a routine waits for or asks about. The legacy stream stands for all.
Word awaited_by(const Call& call) {
  return stream_for(value_or(call, call.function->behaviour.awaited_queue, synchronous));
}

bool is_task(const Call& call) {
  constexpr Value nowait_flag = 1;
  const auto flags = call.function->behaviour.task_flags;
  return call.function->behaviour.is_task ||
         (flags != Behaviour::absent && ((call.values[flags] & nowait_flag) != 0 || call.values[flags + 1] != 0));
}

}  // namespace

void translate_queues(Operation& operation) {
  const Call& call = *operation.call;
  if (!is_libgomps(*call.function)) return;
  if (call.function->library == Library::openmp) {
    if (!is_task(call)) operation.stream = legacy_stream;
    return;
  }
  const Clauses clauses = clauses_of(call);
  operation.stream = stream_for(clauses.queue);
  if (call.function->behaviour.queue_use == QueueUse::waits && clauses.waited.empty()) {
    operation.waits.push_back(waiting(clauses.queue, awaited_by(call)));
  }
  for (const Word word : clauses.waited) {
    const int queue = static_cast<int>(word);
    operation.waits.push_back(waiting(clauses.queue, queue == no_value ? legacy_stream : stream_for(queue)));
  }
}

int words_of_construct(const Call& call) {
  const int fixed = call.function->parameter_count();
  // GOMP_target_ext's last argument is not in the catalogue.
  if (call.function->library == Library::openmp) return fixed + 1;
  return fixed + static_cast<int>(launch_clauses(further_words(call)).end - further_words(call));
}

void translate_answer(Operation& operation) {
  const Call& call = *operation.call;
  const QueueUse use = call.function->behaviour.queue_use;
  if (!operation.stream) return;
  if (use == QueueUse::tests && static_cast<int>(operation.result) != 0) {
    operation.step = {Verb::finishes_stream, awaited_by(call)};
  } else if (use == QueueUse::gives_stream && operation.result != 0) {
    operation.step = {Verb::shares_stream, *operation.stream, operation.result};
  } else if (use == QueueUse::takes_stream) {
    operation.step = {Verb::shares_stream, *operation.stream, explicit_stream(call.address(1), false)};
  } else if (use == QueueUse::ends_all) {
    operation.step = {Verb::may_finish_all};
  }
}

}  // namespace cusleuth
