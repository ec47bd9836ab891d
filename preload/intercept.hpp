#pragma once

#include <cstdarg>
#include <initializer_list>

#include "core/observe/observation.hpp"
#include "core/observe/session.hpp"
#include "core/observe/thread_state.hpp"
#include "preload/hook.hpp"

namespace cusleuth {

// `forward` calls the real function with the words that came in. The observation holds those words already.
template <typename Forward>
Word observe(Hook& hook, const void* caller, Observation& observation, Forward forward) {
  hook.address(observation.call, caller);
  if (observation.call.real == nullptr) return hook.answer_alone();
  if (this_thread.depth > 0) return forward(observation.call.real);
  note_call(Source::hook);
  const Nested nested;
  if (!observation.begin()) return observation.refusal();
  const Word result = forward(observation.call.real);
  observation.end(result);
  return result;
}

template <typename... Words>
[[gnu::noinline]] Word intercept(Hook& hook, const void* caller, Words... words) {
  static_assert(sizeof...(words) <= max_words);
  Observation observation;
  [[maybe_unused]] Word* next = observation.call.words.data();
  ((*next++ = words), ...);
  return observe(hook, caller, observation, [&](const void* real) {
    return reinterpret_cast<Word (*)(Words...)>(const_cast<void*>(real))(words...);
  });
}

// For a function that takes `more` further ints.
Word intercept_variadic(Hook& hook, const void* caller, std::initializer_list<Word> fixed, int more, std::va_list rest);

}  // namespace cusleuth
