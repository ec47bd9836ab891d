#pragma once

#include <cstdint>
#include <string_view>

// The calls of a static runtime, and those of the driver's own interface, pass no hook. The tracer would hear them, but
// a driver that fails to start loads none.
namespace cusleuth {

enum class StartOutcome : std::uint8_t { started, failed, open };

// For a call of the runtime that is linked into the object at `caller`. It closes a driver that has failed to start.
StartOutcome hear_static_runtime(const void* caller, bool has_closed_driver);

// For a driver's function that has failed. `then` runs if no GPU is usable.
void hear_driver_failure(std::string_view name, const void* caller, void (*then)() = nullptr);

// For a region that LLVM's runtime has handed back to the host. The device is -1 for the default one.
void hear_refused_region(const char* name, const void* caller, std::int64_t device);

}  // namespace cusleuth
