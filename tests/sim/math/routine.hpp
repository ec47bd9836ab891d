// What the generated routines are made of. They take each integer or address as a word, and ignore the rest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "model/handles.hpp"

namespace sim {

using Word = uintptr_t;

struct FloatPair {
  float x, y;
};

struct DoublePair {
  double x, y;
};

// The statuses that a library gives, in its own numbering.
struct MathLibrary {
  int unusable;
  int bad_handle;
  int invalid_value;
  int not_supported;
  bool numbers_handles = false;
};

inline constexpr MathLibrary cublas{13, 1, 7, 15};
inline constexpr MathLibrary cublaslt{13, 1, 7, 15};
inline constexpr MathLibrary cusolver{6, 1, 3, 9};
inline constexpr MathLibrary cusparse{6, 1, 3, 10};
inline constexpr MathLibrary cufft{6, 1, 4, 16, true};

// A handle, plan or descriptor.
struct Settable : Object {
  static constexpr Kind kind = Kind::math;
  Word stream = 0;
  int pointer_mode = 0;
};

// The status with no device, after a sticky error or under SIM_FAIL. Otherwise 0.
int refusal(const MathLibrary& library, const char* function);
// What cublasGetError gives next.
int& legacy_status();

int make(const MathLibrary& library, Word result);
int destroy(const MathLibrary& library, Word handle);
// Null for a handle that is not live.
Settable* state_of(const MathLibrary& library, Word handle);

template <class Value>
int set(const MathLibrary& library, Word handle, Value Settable::*setting, Word value) {
  Settable* state = state_of(library, handle);
  if (state) state->*setting = static_cast<Value>(value);
  return state ? 0 : library.bad_handle;
}

template <class Value>
int get(const MathLibrary& library, Word handle, Value Settable::*setting, Word result) {
  const Settable* state = state_of(library, handle);
  if (!state) return library.bad_handle;
  return store(reinterpret_cast<Value*>(result), state->*setting) ? library.invalid_value : 0;
}

constexpr int workspace_size = 1024;

template <class Size>
void answer_size(Word result) {
  store(reinterpret_cast<Size*>(result), workspace_size);
}

}  // namespace sim
