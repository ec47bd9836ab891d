#include "model/callbacks.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "model/device.hpp"

namespace sim {
namespace {

constinit std::atomic<Tool*> the_tool;
thread_local bool per_thread = false;
thread_local void (*extra_work)() = nullptr;

// A tool that leaves during a call gets no exit callback, and one that comes gets only that.
void tell(const Callback& callback) {
  const DefaultStream for_the_tools_calls(false);
  if (Tool* tool = attached_tool()) tool->call(callback);
}

}  // namespace

bool attach(Tool& tool) {
  Tool* none = nullptr;
  return the_tool.compare_exchange_strong(none, &tool);
}

void detach() { the_tool = nullptr; }

Tool* attached_tool() { return the_tool; }

void load_injected_library() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    const char* path = std::getenv("CUDA_INJECTION64_PATH");
    void* library = path ? dlopen(path, RTLD_NOW) : nullptr;
    if (void* start = library ? dlsym(library, "InitializeInjection") : nullptr) reinterpret_cast<int (*)()>(start)();
  });
}

Status announce(Api api, const Call& call, Body body) {
  alignas(8) char parameters[128];
  const auto for_each_slot = [&](auto visit) {
    size_t offset = 0;
    for (const Argument& argument : call.arguments) {
      offset = (offset + argument.alignment - 1) / argument.alignment * argument.alignment;
      if (offset + argument.bytes > sizeof parameters) std::abort();
      visit(parameters + offset, argument);
      offset += argument.bytes;
    }
  };
  for_each_slot([](char* slot, const Argument& it) { std::memcpy(slot, it.value, it.bytes); });
  const void* shown = call.arguments.size() != 0 ? parameters : nullptr;
  Callback callback{api, call.name, per_thread, shown, call.symbol, current_context(), nullptr};
  const auto work = api == Api::driver ? std::exchange(extra_work, nullptr) : nullptr;
  tell(callback);
  // The driver goes on with what the tool has left there.
  for_each_slot([&](const char* slot, const Argument& it) {
    const bool has_changed = api == Api::driver && std::memcmp(slot, it.value, it.bytes) != 0;
    if (has_changed) std::memcpy(const_cast<void*>(it.value), slot, it.bytes);
  });
  const Status status = body();
  if (work) work();
  callback.context = current_context();
  callback.result = &status;
  tell(callback);
  return status;
}

DefaultStream::DefaultStream(bool is_per_thread) : was_per_thread_(std::exchange(per_thread, is_per_thread)) {}

DefaultStream::~DefaultStream() { per_thread = was_per_thread_; }

bool DefaultStream::is_per_thread() { return per_thread; }

}  // namespace sim

void stand_in_during_next_call(void (*work)()) { sim::extra_work = work; }
