#pragma once

#include <cuComplex.h>

#include <bit>
#include <cstdarg>
#include <initializer_list>

#include "core/checks/arguments/check.hpp"
#include "core/dispatch/debugger.hpp"
#include "core/dispatch/session.hpp"
#include "core/sources/calls.hpp"
#include "core/state/thread_state.hpp"
#include "preload/hook.hpp"
#include "preload/lookups.hpp"

namespace cusleuth {

// `forward` calls the real function with the arguments that came in. The call holds their words already.
template <typename Forward>
auto observe(Hook& hook, const void* caller, Call& call, Forward forward) {
  using Result = decltype(forward(caller));
  constexpr bool is_word = std::is_same_v<Result, Word>;
  const auto instead = []([[maybe_unused]] Word word) {
    if constexpr (is_word) return word;
    return Result{};
  };
  hook.address(call, caller);
  if (call.real == nullptr) return instead(hook.answer_alone());
  if (this_thread.depth() > 0) {
    debugger::resume_if_stopped(caller);
    return forward(call.real);
  }
  note_call(Channel::hook);
  const RecursionGuard recursion_guard;
  Operation operation(*call.function, Channel::hook);
  if (!begin_call(operation, call)) return instead(refusal_of(operation));
  // A personality routine hears of an exception or a cancellation that passes this frame, and needs no landing pad.
  asm volatile(".cfi_personality 0x1b, cusleuth_call_is_unwound");
  const Result result = forward(call.real);
  if constexpr (is_word) {
    end_call(operation, result);
  } else {
    end_call(operation, 0);
  }
  return result;
}

// Fills Call::words. Of a complex number it keeps a part that is not zero, which is all that the checks ask.
class WordWriter {
 public:
  explicit WordWriter(Call& call) : next_(call.words.data()), floats_(next_ + max_words) {}

  void operator()(Word word) { *next_++ = word; }
  void operator()(double real) { *--floats_ = std::bit_cast<Word>(real); }
  void operator()(float real) {
    // Converting a signalling NaN would raise a floating-point exception.
    const auto bits = std::bit_cast<std::uint32_t>(real);
    *--floats_ = bits << 1 == 0 ? 0 : std::bit_cast<Word>(1.0);
  }
  template <typename Complex>
  void operator()(const Complex& number) {
    (*this)(number.x);
    if (*floats_ << 1 != 0) return;
    ++floats_;
    (*this)(number.y);
  }

 private:
  Word* next_;
  Word* floats_;
};

template <typename Result, typename... Arguments>
[[gnu::noinline]] Result intercept(Hook& hook, const void* caller, Arguments... arguments) {
  Call call;
  [[maybe_unused]] WordWriter write(call);
  (write(arguments), ...);
  return observe(hook, caller, call, [&](const void* real) {
    return reinterpret_cast<Result (*)(Arguments...)>(const_cast<void*>(real))(arguments...);
  });
}

// For a function that takes `more` further ints.
Word intercept_variadic(Hook& hook, const void* caller, std::initializer_list<Word> fixed, int more, std::va_list rest);

}  // namespace cusleuth
