#pragma once

#include <memory>

#include "model/device.hpp"

namespace sim {

enum class Kind { stream, event, graph, executable_graph, array, mipmapped_array, blas, math };

// Handles carry the major version of the library that made them, and other versions reject them.
// This value is the driver's: all accept its handles, and it accepts theirs.
constexpr int any_owner = 0;

// What a handle stands for. Each derived type names its Kind in a static member `kind`.
struct Object {
  virtual ~Object() = default;
};

void* add_handle(std::unique_ptr<Object> object, Kind kind, int owner);
// 400 for an unknown handle, 709 for one that a reset ended.
Status find_handle(Object*& object, const void* handle, Kind kind, int owner);
Status remove_handle(void* handle, Kind kind, int owner);
void end_context_handles(int device);

template <class Handle, class T>
Status create(Handle* result, std::unique_ptr<T> object, int owner) {
  SIM_TRY(require(result));
  return store(result, static_cast<Handle>(add_handle(std::move(object), T::kind, owner)));
}

template <class T>
Status find(T*& result, const void* handle, int owner) {
  Object* object = nullptr;
  const Status status = find_handle(object, handle, T::kind, owner);
  result = static_cast<T*>(object);
  return status;
}

}  // namespace sim
