#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Why a process can use no GPU. It serves a run and `cusleuth doctor` alike.
namespace cusleuth::starting {

// What came of the attempt to start the driver.
struct DriverStart {
  std::string path{};  // empty if there is no library
  int version = 0;     // zero if it does not say, as the stub does not
  int status = 0;      // of cuInit, or the runtime's in its place
};

struct NoGpu {
  enum class Cause : std::uint8_t {
    machine,     // it has no GPU or no driver, as a login node may not
    setting,     // a variable or the batch system keeps the GPUs from this process
    driver,      // it is there, and does not start
    old_driver,  // for the program's runtime
  };

  Cause cause = Cause::machine;
  std::string text{};
  std::string fix{};
};

// `runtime_major` may be zero.
NoGpu why_no_gpu(const DriverStart& driver, int runtime_major);

// How far a program that calls a function counts on a GPU.
enum class Need : std::uint8_t {
  asks,      // about devices, or to clean up
  prepares,  // chooses a device, or tries for pinned memory
  tries,     // for device memory or a handle, and may do without
  uses,
};

Need need_of(std::string_view function);

// These two ask only the device files and the environment, so they start nothing.
bool is_gpu_in_reach();
NoGpu why_none_is_in_reach();

}  // namespace cusleuth::starting
