// Devices, peer access, versions and errors.
#include <string>

#include "cudart/call.hpp"
#include "model/settings.hpp"

using namespace sim;

cudaError_t cudaGetDeviceCount(int* count) {
  if (count) *count = 0;
  return runtime_call(SIM_CALL(count), Needs::runtime, [&] { return store(count, settings().devices); });
}

cudaError_t cudaGetDevice(int* device) {
  return runtime_call(SIM_CALL(device), Needs::runtime, [&] { return store(device, current_device()); });
}

cudaError_t cudaSetDevice(int device) {
  return runtime_call(SIM_CALL(device), Needs::runtime, [&] {
    if (const Status status = check_device(device)) {
      return because(status, "Invalid device number " + std::to_string(device) +
                                 " provided, must be in the range of 0 to " + std::to_string(settings().devices - 1));
    }
    bind_device(device);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return runtime_call(SIM_CALL(value, attribute, device), Needs::runtime,
                      [&] { return device_attribute(value, attribute, device); });
}

cudaError_t cudaDeviceSynchronize() { return runtime_call(SIM_CALL(), finish_all_work); }

cudaError_t cudaDeviceReset() {
  return runtime_call(SIM_CALL(), Needs::nothing, [] {
    last_error = cudaSuccess;
    return reset_device();
  });
}

cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return runtime_call(SIM_CALL(can_access, device, peer), Needs::runtime, [&] {
    SIM_TRY(check_device(device));
    SIM_TRY(check_device(peer));
    return store(can_access, device != peer);
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return runtime_call(SIM_CALL(peer, flags),
                      [&] { return flags ? cudaErrorInvalidValue : set_peer_access(peer, true); });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return runtime_call(SIM_CALL(peer), [&] { return set_peer_access(peer, false); });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  const bool matches_headers = library_major == CUDART_VERSION / 1000;
  return runtime_call(SIM_CALL(version), Needs::nothing,
                      [&] { return store(version, matches_headers ? CUDART_VERSION : library_major * 1000); });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return runtime_call(SIM_CALL(version), Needs::nothing, [&] { return store(version, CUDART_VERSION); });
}

cudaError_t cudaPeekAtLastError() {
  return runtime_call(SIM_CALL(), Needs::nothing, [] { return sticky_error() ? sticky_error() : last_error; });
}

cudaError_t cudaGetLastError() {
  const Status status =
      runtime_call(SIM_CALL(), Needs::nothing, [] { return sticky_error() ? sticky_error() : last_error; });
  last_error = cudaSuccess;
  return status;
}

namespace {

const char* describe(cudaError_t error, bool as_text) {
  const StatusWords* words = words_for(error);
  if (!words || !words->runtime_name) return "unrecognized error code";
  return as_text && words->text ? words->text : words->runtime_name;
}

// A tool finds the pointer where other functions have their status.
const char* announced_text(const Call& call, const char* text) {
  const auto low_half = static_cast<Status>(reinterpret_cast<std::uintptr_t>(text));
  if (settings().has_tools) announce(Api::runtime, call, [&] { return low_half; });
  return text;
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return announced_text(SIM_CALL(error), describe(error, false)); }

const char* cudaGetErrorString(cudaError_t error) { return announced_text(SIM_CALL(error), describe(error, true)); }
