#pragma once

#include "model/status.hpp"

namespace sim {

constexpr int no_device = -1;

// What must hold before a function's body runs.
enum class Needs {
  nothing,
  started_driver,   // fails before cuInit
  current_context,  // also fails on a thread without a context, and after a sticky error
  runtime,          // starts the driver; fails after a sticky error
  runtime_context,  // also gives the thread a context
};

// Applies SIM_FAIL, then prepare().
Status enter(const char* function, Needs needs);
Status prepare(Needs needs);
Status start_driver();

// A sticky error fails every later call until a reset.
void raise_sticky_error(Status status);
Status sticky_error();

Status check_device(int device);
// The device of this thread's context, or no_device.
int bound_device();
void bind_device(int device);
// The device that this thread's runtime calls use.
int current_device();
// The device's primary context.
void* context_of(int device);
bool is_primary_context_active(int device);
// A created context shares all with the primary one, but a reset under it does nothing.
void* create_context(int device);
void* current_context();
// Null leaves the thread without one.
Status bind_context(const void* context);
Status device_attribute(int* value, int attribute, int device);

bool has_peer_access(int peer);
Status set_peer_access(int peer, bool enabled);
Status reset_device();

}  // namespace sim
