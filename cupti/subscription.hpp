#pragma once

#include <array>
#include <string>

#include "cupti/library_search.hpp"
#include "cupti/own_calls.hpp"

// The two libraries that deliver callbacks. A process can have one subscriber, to one of them.
namespace cusleuth::tracing {

struct Attachment {
  enum class Result : std::uint8_t { attached, unavailable, taken };

  Result result = Result::unavailable;
  std::string text;  // the library's name once attached, or why it is unavailable
  HeapWatch* heap = nullptr;
  void (*detach)() = nullptr;  // only CUPTI's place can be given up
};

// Once attached, the listener makes way before each call with which a profiler takes or ends CUPTI, also where the
// profiler finds the function with dlsym.
Attachment attach_cupti(const Surroundings& surroundings);
Attachment attach_sanitizer(const Surroundings& surroundings);

// The Sanitizer API accepts a second client, and then never calls it.
bool sanitizer_has_called();

// The driver's callbacks that stay off: cuDeviceGetAttribute, cuCtxGetDevice and its _v2, and cuCtxGetCurrent. Runtimes
// make these calls all the time, and a failure is an answer and no fault.
// No callback may be switched off later. If a driver call has had only its first, CUPTI takes the thread to be inside
// that call for ever, and gives a profiler one correlation id for all of its work.
constexpr std::array<std::uint32_t, 4> unheard_driver_callbacks{9, 16, 795, 304};

// `Data` is either library's struct for a runtime or driver callback.
template <typename Data>
void deliver(Library library, std::uint32_t id, bool entering, const Data& data) {
  if (OwnCalls::are_in_progress() || data.functionName == nullptr) return;
  const Callback call{library,        id, data.functionName, data.functionParams, reinterpret_cast<Word>(data.context),
                      data.symbolName};
  if (entering) return listener->enter(call);
  listener->leave(call, data.functionReturnValue != nullptr ? *static_cast<const int*>(data.functionReturnValue) : 0);
}

}  // namespace cusleuth::tracing
